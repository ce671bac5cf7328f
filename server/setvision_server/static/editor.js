// The dialog in which a person says what a card really is.

import { $, ATTRIBUTE_NAMES, cardButton, el } from "./common.js";

const CHOICES = {
  number: ["1", "2", "3"],
  color: ["red", "green", "purple"],
  shading: ["solid", "striped", "open"],
  shape: ["oval", "diamond", "squiggle"],
};

/** Resolves to {action, card}: action is "save", "remove", or empty if cancelled. */
export function editCard(title, name = "1 red solid oval", removable = true) {
  const words = name.split(" ");
  const draw = () => $("editor-rows").replaceChildren(...Object.entries(CHOICES).map(([attribute, values], row) => {
    const buttons = values.map((value) => {
      const button = cardButton(words.with(row, value).join(" "), () => {
        words[row] = value;
        draw();
        $(button.id).focus();
      });
      return Object.assign(button, { id: `choose-${value}`, ariaPressed: String(words[row] === value) });
    });
    const legend = el("legend", { className: "small" }, `${ATTRIBUTE_NAMES[attribute]}: ${words[row]}`);
    return el("fieldset", {}, legend, el("div", { className: "trio" }, buttons));
  }));
  draw();
  const dialog = $("editor");
  $("editor-title").textContent = title;
  $("editor-remove").hidden = !removable;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve({ action: dialog.returnValue, card: words.join(" ") });
  });
}
