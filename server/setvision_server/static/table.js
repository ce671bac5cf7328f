// The camera page: where the picture comes from, and what the player has asked to be told.

import { snapshot, startCamera, stopCamera } from "./camera.js";
import { $, api, cardButton, counted, el, findingList, remember, reportErrorsIn, tell, trio } from "./common.js";
import { editCard } from "./editor.js";
import { drawMarks, setColour, setLetter } from "./marks.js";
import { showReferee } from "./referee.js";

const [video, photo, status] = [$("video"), $("photo"), $("status")];
const HINTS = ["Hint", "How many?", "Show one card", "Show two cards"];

let reading = null;
let pictures = 0; // counts changes of picture, so that a late answer about an old one is dropped
let trying = false; // whether a tap picks a card rather than corrects it
// What has been asked for: {}, {hint: 1 to 4}, {set: number or null for all}, {verdict} or {picked}.
let asked = {};

const isLive = () => Boolean(video.srcObject) && !video.paused;
const isAsking = () => asked.verdict || asked.hint || "set" in asked;
const tableOf = (some) => some?.cards.map(({ name }) => name).sort().join();
const blocking = () => reading.doubts.find(({ blocks }) => blocks);

function litGroups() {
  if (asked.picked) return [asked.picked];
  if (asked.hint > 2 && reading.verdict === "set") return [reading.sure_sets[0].slice(0, asked.hint - 2)];
  return "set" in asked ? reading.sets.map((set, n) => (asked.set === null || asked.set === n ? set : [])) : [];
}

function drawTable() {
  const groups = litGroups();
  const ringed = isAsking() && blocking();
  const loose = [];
  const marks = reading.cards.flatMap(({ name, corners }, index) => {
    const within = groups.flatMap((group, n) => (group.includes(index) ? [n] : []));
    if (corners.length < 4) {
      loose.push(Object.assign(cardButton(name, () => tapCard(index)), { ariaPressed: String(within.length > 0) }));
      return [];
    }
    const doubted = reading.doubts.some(({ card }) => card === index);
    const lettered = "set" in asked && within.length > 0;
    const classes = { lit: within.length, dim: !within.length && !asked.picked && groups.flat().length, doubted: doubted && !within.length, ringed: ringed?.card === index };
    return {
      key: reading.ids?.[index] ?? `card ${index}`, corners, name, onTap: () => tapCard(index),
      label: `${name}${doubted ? ", in doubt" : ""}`,
      classes: Object.keys(classes).filter((key) => classes[key]),
      text: lettered ? within.map(setLetter).join(" ") : doubted ? "?" : "",
      colour: lettered ? (within.length > 1 ? "#fff" : setColour(within[0])) : "",
    };
  });
  reading.doubts.forEach((doubt, index) => {
    if (doubt.card !== null || !doubt.corners) return;
    const classes = [doubt === ringed ? "ringed" : "doubted"];
    marks.push({ key: `doubt ${index}`, corners: doubt.corners, label: doubt.message, classes, text: "?", onTap: () => answer(doubt) });
  });
  $("view").style.setProperty("--ratio", reading.width / reading.height);
  drawMarks(reading.width, reading.height, marks, isLive());
  $("loose").replaceChildren(...loose);
}

function tellDoubt() {
  const doubt = blocking();
  const fix = doubt.kind === "count" ? "The count is right" : doubt.corners ? "Check it" : "The cards are read right";
  const button = el("button", { id: "answer", onclick: () => answer(doubt) }, fix);
  tell(status, "unsure", doubt.corners ? "Check this card" : "Not sure", doubt.message, el("div", { className: "row" }, button));
}

function tellStatus() {
  const cards = counted(reading.cards.length, "card");
  if (asked.picked) return;
  if (reading.verdict === "no_cards") tell(status, "", "No cards in view", "Get the whole table in the picture, in good light.");
  else if (!isAsking()) tell(status);
  else if (reading.verdict === "unsure") tellDoubt();
  else if (reading.verdict === "no_set") tell(status, "good", asked.verdict ? "Upheld: no SET" : "No SET", `None among these ${cards}.`);
  else if (asked.verdict) tell(status, "bad", "Overruled", `There is a SET among these ${cards}. Keep looking!`);
  else if (asked.hint === 1) tell(status, "", "There is a SET");
  else if (asked.hint === 2) tell(status, "", `${reading.doubts.length ? "At least " : ""}${counted(reading.sure_sets.length, "SET")}`);
  else if (asked.hint) tell(status, "", asked.hint === 3 ? "One card of a SET" : "Two cards of a SET", litGroups()[0].map((i) => reading.cards[i].name).join(", "));
  else tell(status, "", asked.set === null ? counted(reading.sets.length, "SET") : `SET ${setLetter(asked.set)} of ${reading.sets.length}`);
}

let lastTold = "";

function render() {
  $("controls").hidden = !reading;
  $("camera").hidden = Boolean(video.srcObject) || $("view").hidden;
  if (!reading) return drawMarks(1, 1, []);
  drawTable();
  $("freeze").hidden = !video.srcObject;
  $("freeze").textContent = isLive() ? "Freeze" : "Go live";
  // Live frames mostly repeat themselves, and must not rebuild buttons under a finger.
  const told = JSON.stringify([pictures, asked, trying, reading.cards.map(({ name }) => name), reading.verdict, blocking()?.message]);
  if (told === lastTold) return;
  lastTold = told;
  tellStatus();
  $("count").textContent = counted(reading.cards.length, "card");
  $("hint").textContent = HINTS[asked.hint ?? 0] ?? "Hide the hint";
  $("show-all").textContent = "set" in asked ? "Hide SETs" : "Show all";
  $("stepper").hidden = !("set" in asked && reading.sets.length);
  const names = reading.sets[asked.set]?.map((index) => reading.cards[index].name);
  $("shown-set").replaceChildren(names ? trio(names) : "Step through them one at a time");
  $("mode-fix").ariaPressed = String(!trying);
  $("mode-try").ariaPressed = String(trying);
  if (reading.cards.length) remember("table", { cards: reading.cards.map(({ name }) => name) });
}

function ask(question) {
  asked = question;
  render();
  if (!question.picked) status.scrollIntoView({ block: "nearest" });
}

function showPicture(element) {
  pictures += 1;
  reading = null;
  $("welcome").hidden = Boolean(element);
  $("view").hidden = !element;
  video.hidden = element !== video;
  photo.hidden = element !== photo;
  tell(status);
  ask({});
}

async function revise(correction, verify = Boolean(asked.verdict)) {
  const picture = pictures;
  const revised = await api("verdict", { ...reading, correction, verify });
  if (picture !== pictures) return;
  reading = revised;
  if (correction && !asked.verdict) asked = {};
  render();
  if (correction) showReferee(reading, { corrected: true });
}

async function tapCard(index) {
  video.pause();
  if (!trying) {
    render();
    const { action, card } = await editCard("Which card is this?", reading.cards[index].name);
    return action && revise(action === "save" ? { action: "change", index, card } : { action, index });
  }
  const before = asked.picked?.length < 3 ? asked.picked : [];
  const picked = before.includes(index) ? before.filter((other) => other !== index) : [...before, index];
  ask({ picked });
  if (picked.length < 3) return tell(status, "", `Tap ${counted(3 - picked.length, "more card")}`);
  const { is_set, findings } = await api("check", { cards: picked.map((i) => reading.cards[i].name) });
  if (asked.picked === picked) tell(status, is_set ? "good" : "bad", is_set ? "A SET!" : "Not a SET", findingList(findings));
}

async function answer({ kind, message, corners }) {
  video.pause();
  // A live reading may have moved on since this doubt was shown.
  const same = (doubt) => doubt.kind === kind && doubt.message === message;
  const doubt = reading.doubts.find((d) => same(d) && d.corners?.join() === corners?.join()) ?? reading.doubts.find(same);
  if (!doubt) return render();
  const dismiss = { action: "dismiss", index: reading.doubts.indexOf(doubt) };
  if (doubt.card !== null) {
    trying = false;
    return tapCard(doubt.card);
  }
  if (!doubt.corners) return revise(dismiss, kind !== "count" && Boolean(asked.verdict));
  const { action, card } = await editCard("Is there a card here?");
  return action && revise(action === "save" ? { action: "add", card, corners: doubt.corners } : dismiss);
}

async function openPhoto(file) {
  if (!file) return;
  stopCamera();
  showPicture(null);
  const picture = pictures;
  tell(status, "", "Reading the cards…");
  // The server's preview is upright and in sRGB, whatever formats this browser knows.
  const [read, preview] = await Promise.all([api("solve", file), api("preview", file)]);
  if (picture !== pictures) return;
  URL.revokeObjectURL(photo.src);
  photo.src = URL.createObjectURL(preview);
  showPicture(photo);
  reading = read;
  render();
  showReferee(reading);
}

async function openCamera() {
  const onReading = (next) => {
    if (tableOf(next) !== tableOf(reading) || asked.picked || asked.verdict) asked = {};
    reading = next;
    render();
    showReferee(reading, { live: true });
  };
  const onTrouble = (title, advice) => {
    stopCamera();
    showPicture(null);
    tell(status, "bad", title, advice);
  };
  if (await startCamera(onReading, onTrouble)) showPicture(video);
}

function step(by) {
  const stops = reading.sets.length + 1; // each SET, and all of them
  const next = ((asked.set ?? stops - 1) + by + stops) % stops;
  ask({ set: next === stops - 1 ? null : next });
}

$("no-set").onclick = async () => {
  if (isLive()) {
    video.pause();
    // While cards are coming or going, the tracked table may lag behind the picture.
    if (!reading.settled) reading = await api("solve", await snapshot(1280));
  }
  await revise(undefined, true);
  ask({ verdict: true });
};
$("hint").onclick = () => ask(asked.hint === HINTS.length ? {} : { hint: (asked.hint ?? 0) + 1 });
$("show-all").onclick = () => ask("set" in asked ? {} : { set: null });
$("previous").onclick = () => step(-1);
$("next").onclick = () => step(1);
$("freeze").onclick = async () => {
  await (isLive() ? video.pause() : video.play());
  render();
};
for (const id of ["mode-fix", "mode-try"]) {
  $(id).onclick = () => {
    trying = id === "mode-try";
    ask({});
  };
}
$("add").onclick = async () => {
  video.pause();
  const { action, card } = await editCard("Which card was missed?", undefined, false);
  await (action ? revise({ action: "add", card }) : render());
};

$("start").onclick = $("camera").onclick = $("cameras").onchange = openCamera;
$("sample").onclick = async () => openPhoto(await (await fetch("/sample.jpg")).blob());
for (const way of ["take", "choose"]) {
  const input = $(`${way}-file`);
  $(way).onclick = () => input.click();
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    return openPhoto(file);
  };
}
addEventListener("paste", (event) => openPhoto(event.clipboardData.files[0]));
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openPhoto(event.dataTransfer.files[0]);
  });
}
$("referee").addEventListener("toggle", () => showReferee(reading, { live: isLive() }));
reportErrorsIn(status);
