// The referee's panel. The journal lives in this browser; the server replays it and rules.

import { $, api, counted, el, recall, remember, tell, trio } from "./common.js";

let game = recall("referee", { players: [], journal: [], announce: false, open: false });
let lastLook = "";
let queue = Promise.resolve();

/** Apply a change to the game, keeping it only if the server accepts the result. */
function update(change) {
  queue = queue.then(async () => {
    const next = { ...game, ...change(game) };
    const sheet = await api("referee", next);
    game = next;
    remember("referee", game);
    draw(sheet);
  }).catch((error) => {
    if (!error.status) lastLook = "";
    tell($("ruling"), "bad", "That did not work", error.message);
  });
}

const record = (entry) => update(({ journal }) => ({ journal: [...journal, entry] }));

function eventItem({ event, cards, message, warnings, player }, index) {
  const item = el("li", {}, el("span", {}, player ? `${player} took a SET.` : message));
  item.dataset.event = event;
  if (cards.length === 3 && event !== "deal") item.append(trio(cards));
  item.append(...warnings.map((warning) => el("p", { className: "notice unsure" }, warning)));
  if (event === "set_taken" && !player && game.players.length) {
    const buttons = game.players.map((name) => el("button", { onclick: () => record({ kind: "credit", player: name, event: index }) }, name));
    item.append(el("div", { className: "row" }, "Who took it?", buttons));
  }
  return item;
}

function draw({ events, scores, ruling, seen, taken, left, last_card }) {
  const [title, ...rest] = ruling.split(": ");
  tell($("ruling"), "", title, rest);
  $("players").replaceChildren(...game.players.map((player) => el("li", { className: "row" },
    el("span", {}, player),
    el("b", {}, String(scores[player])),
    el("button", { ariaLabel: `${player} calls No Set`, onclick: () => record({ kind: "call", player }) }, "Calls No Set"),
  )));
  $("deck").textContent = `${counted(seen, "card")} seen, ${taken} taken, ${left} to come.${last_card ? ` The last card is ${last_card}.` : ""}`;
  const told = events.map(eventItem).filter((item) => game.announce || item.dataset.event !== "no_set");
  $("events").replaceChildren(...told.reverse());
  $("undo").disabled = !game.journal.length;
}

/** Offer a reading to the referee. A `corrected` one replaces the look that it corrects. */
export function showReferee(reading, { live = false, corrected = false } = {}) {
  if (!$("referee").open || !reading || (live && !reading.settled)) return;
  const look = { kind: "look", cards: reading.cards.map(({ name }) => name).sort(), sure: reading.verdict !== "unsure", live };
  const key = JSON.stringify([look.cards, look.sure]);
  if (key === lastLook) return;
  const replaced = corrected && lastLook;
  lastLook = key;
  update(({ journal }) => {
    const last = journal.at(-1);
    const stale = last?.kind === "look" && replaced === JSON.stringify([last.cards, last.sure]);
    return { journal: [...(stale ? journal.slice(0, -1) : journal), look] };
  });
}

$("new-player").onsubmit = (event) => {
  event.preventDefault();
  const name = $("player-name").value.trim().replace(/\s+/g, " ");
  $("player-name").value = "";
  update(({ players }) => ({ players: [...players, name] }));
};
$("undo").onclick = () => update(({ journal }) => ({ journal: journal.slice(0, -1) }));
$("new-game").onclick = () => {
  const started = game.journal.length > 0;
  if (!confirm(started ? "Start a new game with the same players? The scores will be cleared." : "Remove the players?")) return;
  lastLook = "";
  update(() => (started ? { journal: [] } : { players: [] }));
};
$("announce").checked = game.announce;
$("announce").onchange = () => update(() => ({ announce: $("announce").checked }));
$("referee").addEventListener("toggle", () => update(() => ({ open: $("referee").open })));
$("referee").open = game.open;
