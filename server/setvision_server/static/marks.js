// The outlines drawn over the photo or video. They glide to each new position.

import { $, faceUrl } from "./common.js";

// Okabe and Ito's colour-blind-safe palette. Every SET also has its letter.
const COLOURS = ["#E69F00", "#56B4E9", "#009E73", "#F0E442", "#0072B2", "#D55E00", "#CC79A7"];
export const setColour = (number) => COLOURS[number % COLOURS.length];
export const setLetter = (number) => (number < 26 ? "" : setLetter(Math.floor(number / 26) - 1)) + String.fromCharCode(65 + (number % 26));

const svg = $("marks");
const shown = new Map();
let gliding = false;

function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
  }
  return element;
}

const node = (tag, attributes = {}) => assign(document.createElementNS(svg.namespaceURI, tag), attributes);

function place({ corners, polygon, image, text }) {
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [x, y] = [xs, ys].map((values) => values.reduce((a, b) => a + b) / values.length);
  const side = (i) => Math.hypot(xs[i] - xs[i + 1], ys[i] - ys[i + 1]);
  const size = Math.sqrt(side(0) * side(1));
  const bottom = (y + 3 * Math.max(...ys)) / 4;
  assign(polygon, { points: corners.join(" ") });
  assign(image, { x: x - size * 0.22, y: bottom - size * 0.08, width: size * 0.44, height: size * 0.28 });
  const fit = Math.min(0.3, 1.1 / (text.textContent.length || 1));
  assign(text, { x, y: Math.min(...ys) + size * 0.2, "font-size": size * fit });
}

function glide() {
  gliding = false;
  for (const mark of shown.values()) {
    mark.corners = mark.corners.map((corner, i) => corner.map((value, axis) => {
      const gap = mark.target[i][axis] - value;
      gliding ||= Math.abs(gap) > 0.5;
      return value + gap * 0.45;
    }));
    place(mark);
  }
  if (gliding) requestAnimationFrame(glide);
}

/** Each mark is {key, corners, label, classes, onTap}, and may have a name, text and colour. */
export function drawMarks(width, height, marks, smooth) {
  assign(svg, { viewBox: `0 0 ${width} ${height}` });
  for (const [key, { group }] of shown) {
    if (!marks.some((mark) => mark.key === key)) {
      group.remove();
      shown.delete(key);
    }
  }
  for (const { key, corners, label, classes, onTap, name, text = "", colour = "" } of marks) {
    if (!shown.has(key)) {
      const parts = { polygon: node("polygon"), image: node("image"), text: node("text") };
      const group = node("g", { role: "button", tabindex: 0 });
      group.append(...Object.values(parts));
      svg.append(group);
      shown.set(key, { group, corners, ...parts });
    }
    const mark = shown.get(key);
    mark.target = corners;
    if (!smooth) mark.corners = corners;
    assign(mark.group, { class: classes.join(" "), "aria-label": label });
    mark.group.style.setProperty("--set", colour);
    if (name) assign(mark.image, { href: faceUrl(name) });
    mark.text.textContent = text;
    mark.group.onclick = onTap;
    mark.group.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      onTap();
    };
  }
  if (!gliding) glide();
}
