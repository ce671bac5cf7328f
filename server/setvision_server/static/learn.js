// The tutorial. The server deals each stage's cards and judges every answer.

import { $, api, cardButton, el, face, findingList, recall, remember, reportErrorsIn, tell, trio } from "./common.js";

const feedback = $("feedback");
reportErrorsIn(feedback);
const stages = await api("lessons");
const progress = recall("lessons", { done: [] });
let visit = 0;

function show(prompt, ...content) {
  $("prompt").textContent = prompt;
  $("drill").replaceChildren(...content);
  $("actions").replaceChildren();
  tell(feedback);
}

/** Offer buttons, and resolve to the index of the one that is pressed. */
function choose(...labels) {
  return new Promise((resolve) => {
    const className = labels.length === 1 ? "primary" : "";
    $("actions").replaceChildren(...labels.map((label, i) => el("button", { className, onclick: () => resolve(i) }, label)));
    $("actions").firstChild.focus({ preventScroll: labels.length > 1 || feedback.hidden });
  });
}

const check = (stage, cards) => api("check", { cards, attributes: stage.judged });

async function example(stage, cards) {
  const { is_set, findings } = await check(stage, cards);
  return async () => {
    show("An example", trio(cards, "felt"));
    tell(feedback, is_set ? "good" : "bad", is_set ? "A SET" : "Not a SET", findingList(findings));
    await choose("Next");
  };
}

async function question(stage, cards) {
  const { is_set, findings } = await check(stage, cards);
  return async () => {
    show("Is this a SET?", trio(cards, "felt"));
    const right = ((await choose("Yes", "No")) === 0) === is_set;
    tell(feedback, right ? "good" : "bad", `${right ? "Right" : "Not quite"}: ${is_set ? "it is a SET" : "it is no SET"}`, findingList(findings));
    await choose("Next");
  };
}

function completion(stage, [pair, candidates]) {
  return () => new Promise((resolve) => {
    const row = trio(pair, "felt");
    row.append(el("div", { className: "blank" }, "?"));
    const buttons = candidates.map((name) => cardButton(name, async () => {
      const { is_set, findings } = await check(stage, [...pair, name]);
      row.lastChild.replaceWith(face(name));
      tell(feedback, is_set ? "good" : "bad", is_set ? "Right" : "Not that one: try again", findingList(findings));
      if (!is_set) return;
      buttons.forEach((button) => { button.disabled = true; });
      resolve(choose("Next"));
    }));
    show("Pick the third card", row, el("div", { className: "choices" }, buttons));
    $("prompt").focus({ preventScroll: true });
  });
}

function drawStages(current) {
  $("stages").replaceChildren(...stages.map(({ title }, i) => {
    const done = progress.done.includes(i + 1);
    const ariaLabel = `${i + 1}. ${title}${done ? ", done" : ""}`;
    return el("a", { className: "button", href: `#${i + 1}`, title, ariaLabel, ariaCurrent: i + 1 === current ? "step" : null }, `${i + 1}${done ? "✓" : ""}`);
  }));
}

async function teach() {
  const mine = ++visit;
  const asked = Number(location.hash.slice(1));
  const number = stages[asked - 1] ? asked : stages.findIndex((_, i) => !progress.done.includes(i + 1)) + 1 || 1;
  const stage = stages[number - 1];
  drawStages(number);
  $("title").textContent = stage.title;
  $("text").textContent = stage.text;
  show("");
  const { examples, questions, completions } = await api(`lessons/${number}`);
  const steps = await Promise.all([
    ...examples.map((cards) => example(stage, cards)),
    ...questions.map((cards) => question(stage, cards)),
    ...completions.map((drill) => completion(stage, drill)),
  ]);
  $("progress").max = steps.length;
  for (const [index, step] of steps.entries()) {
    if (mine !== visit) return;
    $("progress").value = index;
    await step();
  }
  $("progress").value = steps.length;
  progress.done = [...new Set([...progress.done, number])];
  remember("lessons", progress);
  history.replaceState(null, "", `#${number}`);
  drawStages(number);
  show("Stage complete");
  const link = (href, text, className = "") => el("a", { className: `button ${className}`, href }, text);
  $("actions").append(
    number < stages.length ? link(`#${number + 1}`, "Next stage", "primary") : link("/play", "Race other players", "primary"),
    ...(stage.game ? [link(`/play?practice=${stage.game}`, `Play the ${stage.game} game`)] : []),
    el("button", { onclick: teach }, "Once more"),
  );
  $("actions").firstChild.focus();
}

addEventListener("hashchange", teach);
teach();
