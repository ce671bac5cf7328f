// A game on screen: joining it, following its moves, and sending claims for the server to decide.

import { showHint, showTable, whenThreePicked } from "./board.js";
import { $, api, counted, el, noteOffline, preferences, recall, remember, reportErrorsIn, tell, trio } from "./common.js";

const message = $("message");
const query = new URLSearchParams(location.search);
const seats = recall("seats", { games: [] });
let seat = seats.games.find(({ id }) => id === query.get("game"));
let state = null;
let lockTimer;

const route = (id, rest = "") => `games/${encodeURIComponent(id)}${rest}`;

function showLock(until) {
  clearTimeout(lockTimer);
  const left = Math.ceil((until - performance.now()) / 1000);
  $("no-set").disabled = left > 0;
  $("no-set").textContent = left > 0 ? `No Set (${left})` : "No Set";
  if (left > 0) lockTimer = setTimeout(showLock, 250, until);
}

const ranked = (scores) => Object.entries(scores).sort((a, b) => b[1] - a[1]);

function showResult(scores) {
  const ranking = ranked(scores);
  const winners = ranking.filter(([, points]) => points === ranking[0][1]).map(([name]) => name);
  const title = ranking.length === 1 ? "Game over" : `Game over: ${winners.join(" and ")} ${winners.length > 1 ? "tie" : "wins"}`;
  const close = el("button", { onclick: () => tell($("result")) }, "Close");
  const points = ranking.map(([name, score]) => `${name} ${score}`).join(", ");
  tell($("result"), "good", title, `${points}. A new game is dealt.`, el("div", { className: "row" }, close));
}

function showMove({ kind, player, cards }) {
  const did = { joined: "joined", set: "took a SET", no_set: "called No Set, rightly", wrong_call: "called No Set, wrongly" };
  tell(message, "", `${player} ${did[kind]}`, cards.length ? trio(cards) : []);
}

function follow(next) {
  const move = next.moves.at(-1);
  if (state && next.version > state.version && move.player !== seat.name) showMove(move);
  if (state && next.rounds_finished > state.rounds_finished) showResult(next.last_round);
  state = next;
  showTable(state.table);
  $("scores").replaceChildren(...ranked(state.scores).map(([name, points]) =>
    el("li", { className: name === seat.name ? "me" : "" }, name, el("b", {}, String(points)))));
  $("deals").textContent = `${counted(state.deals, "deal")} left`;
  showLock(performance.now() + 1000 * (new Map(Object.entries(state.locked)).get(seat.name) ?? 0));
}

function listen() {
  const events = new EventSource(`/api/${route(seat.id, "/events")}`);
  events.onmessage = ({ data }) => follow(JSON.parse(data));
  events.onerror = () => {
    if (events.readyState !== EventSource.CLOSED) return noteOffline();
    api(route(seat.id)).then(() => setTimeout(listen, 1000), (error) => (error.status ? gameGone(error) : setTimeout(listen, 1000)));
  };
}

function gameGone(error) {
  query.delete("game");
  history.replaceState(null, "", "/play");
  showLobby();
  tell(message, "bad", "That game is over", error.message);
}

async function sitDown() {
  history.replaceState(null, "", `/play?game=${encodeURIComponent(seat.id)}`);
  state = null;
  $("lobby").hidden = true;
  $("game").hidden = $("extras").hidden = false;
  $("invite").hidden = seat.practice;
  tell(message);
  listen();
  if (seat.practice) return tell(message, "", "Practice", "Pick three cards. If you are stuck, No Set gives a hint.");
  const { link, qr, lan } = await api(route(seat.id, "/invitation"));
  $("link").href = $("link").textContent = link;
  $("qr").src = qr;
  $("qr").hidden = !lan;
  $("local-only").hidden = lan;
}

async function join(name, level, practice = false) {
  const id = query.get("game") ?? (await api("games", { level, practice })).id;
  seat = { id, practice, ...(await api(route(id, "/players"), { name })) };
  remember("seats", { games: [seat, ...recall("seats", seats).games].slice(0, 20) });
  await sitDown();
}

function showLobby() {
  const invited = query.has("game");
  $("game").hidden = $("extras").hidden = true;
  $("lobby").hidden = false;
  $("level-label").hidden = invited;
  $("enter").textContent = invited ? "Join the game" : "Start a game";
  $("name").value = preferences.name;
}

async function send(path, body) {
  const { accepted, reason, hint } = await api(route(seat.id, path), { token: seat.token, ...body });
  const [, title, rest] = reason.match(/^(.*?)[.!](.*)$/s);
  tell(message, accepted ? "good" : hint.length ? "" : "bad", title, rest);
  if (hint.length) showHint(hint);
}

whenThreePicked((cards) => send("/claims", { cards }));
$("no-set").onclick = () => send("/no-set", { layout: state.layout });
$("lobby").onsubmit = (event) => {
  event.preventDefault();
  preferences.name = $("name").value;
  remember("preferences", preferences);
  return join($("name").value, $("level").value);
};
reportErrorsIn(message);

if (query.has("practice")) join("You", query.get("practice"), true);
else if (query.has("game")) api(route(query.get("game"))).then(seat ? sitDown : showLobby, gameGone);
else showLobby();
