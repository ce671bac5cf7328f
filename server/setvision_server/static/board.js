// The cards of an on-screen game: picking them by touch or key, and how they look.

import { $, cardButton, el, preferences, remember } from "./common.js";

// One per place, leaving H, V and N free for their own jobs.
const KEYS = "qazwsxedcrfgtyujikolp";
const board = $("board");

let table = [];
let picked = [];
let hinted = [];
let onThree = () => {};

function mark() {
  for (const button of board.children) {
    button.ariaPressed = String(picked.includes(button.dataset.card));
    button.classList.toggle("hinted", hinted.includes(button.dataset.card));
  }
  $("undo").disabled = !picked.length;
}

function pick(name) {
  picked = picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name];
  if (picked.length === 3) onThree(picked.splice(0));
  mark();
}

function undo() {
  picked.pop();
  mark();
}

function draw(restyle = false) {
  board.style.setProperty("--size", preferences.size);
  board.classList.toggle("upright", preferences.upright);
  table.forEach((name, place) => {
    const old = board.children[place];
    if (old?.dataset.card === name && !restyle) return;
    const button = cardButton(name, () => pick(name), preferences.upright);
    button.classList.toggle("new", !restyle);
    if (preferences.keys) button.append(el("span", { className: "tag" }, KEYS[place].toUpperCase()));
    const focused = old === document.activeElement;
    if (old) old.replaceWith(button);
    else board.append(button);
    if (focused) button.focus();
  });
  while (board.children.length > table.length) board.lastChild.remove();
  mark();
}

export function showTable(names) {
  if (names.join() !== table.join()) hinted = [];
  table = names;
  picked = picked.filter((name) => table.includes(name));
  draw();
}

export function showHint(names) {
  hinted = names;
  mark();
}

export function whenThreePicked(callback) {
  onThree = callback;
}

function prefer(key, value) {
  $(key)[key === "size" ? "value" : "checked"] = value;
  preferences[key] = key === "size" ? $(key).valueAsNumber : value; // the slider knows the limits
  remember("preferences", preferences);
  draw(true);
}

for (const key of ["size", "upright", "colourBlind", "keys", "rightClickUndo"]) {
  const property = key === "size" ? "value" : "checked";
  $(key)[property] = preferences[key];
  $(key).oninput = () => prefer(key, $(key)[property]);
}
$("undo").onclick = undo;
board.oncontextmenu = (event) => {
  if (!preferences.rightClickUndo) return;
  event.preventDefault();
  undo();
};
addEventListener("keydown", (event) => {
  if ($("game").hidden || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const grow = (by) => () => prefer("size", preferences.size + by);
  const card = preferences.keys && key.length === 1 && table[KEYS.indexOf(key)];
  const action = card ? () => pick(card) : {
    backspace: undo, n: () => $("no-set").click(), "+": grow(10), "=": grow(10), "-": grow(-10),
    h: () => prefer("upright", false), v: () => prefer("upright", true),
  }[key];
  if (!action) return;
  event.preventDefault();
  action();
});
