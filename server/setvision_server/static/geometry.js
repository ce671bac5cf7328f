// The deck as a 9x9 grid, on which a reader builds caps.

import { $, api, cardButton, counted, el, recall, reportErrorsIn, tell } from "./common.js";

const report = $("report");
reportErrorsIn(report);
const atlas = await api("geometry");
const lastTable = recall("table", { cards: [] }).cards;
const upright = innerWidth < innerHeight; // a tall screen has room for larger cards this way
let picked = [];

const buttons = atlas.grid.map((name, place) => Object.assign(
  cardButton(name, () => load(picked.includes(name) ? picked.filter((other) => other !== name) : [...picked, name]), upright),
  { tabIndex: place ? -1 : 0 },
));

async function load(cards, conic = "") {
  picked = cards;
  $("conic").value = conic;
  const found = await api("geometry/cap", { cards });
  if (picked !== cards) return;
  const inSets = new Set(found.sets.flat());
  for (const button of buttons) {
    const name = button.dataset.card;
    const pairs = found.blocked[name];
    button.ariaPressed = String(cards.includes(name));
    button.ariaLabel = pairs ? `${name}, blocked by ${counted(pairs, "pair")}` : name;
    button.classList.toggle("blocked", Boolean(pairs));
    button.classList.toggle("in-set", inSets.has(name));
    button.replaceChildren(button.firstChild, ...(pairs ? [el("span", { className: "tag" }, String(pairs))] : []));
  }
  const size = counted(cards.length, "card");
  const sum = found.sums_to_zero ? " They sum to zero." : "";
  if (!cards.length) tell(report, "", "Pick a card", "Or load a collection.");
  else if (!found.is_cap) tell(report, "bad", "Not a cap", `These ${size} hold ${counted(found.sets.length, "SET")}.`);
  else if (found.complete) tell(report, "good", `A complete cap of ${size}`, `Every other card is blocked.${sum}`);
  else tell(report, "good", `A cap of ${size}`, `${Object.keys(found.blocked).length} blocked, ${found.extensions.length} free.${sum}`);
}

$("grid").append(...buttons);
$("grid").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 }[event.key];
  if (!step) return;
  event.preventDefault();
  const next = buttons.at((buttons.indexOf(event.target) + step) % buttons.length);
  buttons.forEach((button) => { button.tabIndex = button === next ? 0 : -1; });
  next.focus();
};

const conics = new Map([
  ...Object.entries(atlas.nines).map(([delta, cards]) => [`Nine with δ = ${delta}`, cards]),
  ...atlas.conics.map((cards, i) => [`Half ${"AB"[i]} of the 20-cap`, cards]),
]);
$("conic").append(...[...conics.keys()].map((label) => new Option(label)));
$("conic").onchange = () => load(conics.get($("conic").value) ?? [], $("conic").value);
$("cap").onclick = () => load(atlas.cap);
$("clear").onclick = () => load([]);
$("last").disabled = !lastTable.length;
$("last").onclick = () => load(lastTable);
load(location.hash === "#table" ? lastTable : []);
