/** @file Shows all that the views share beside the board. */

/** @import { Figure, Note, Scene, Tool } from "./scene.js" */

import { all, art, artAddress, byId, fill, make } from "./dom.js";

/**
 * @param {string} view
 * @param {Scene} scene
 * @param {{undo: boolean, redo: boolean}} can
 */
export function showPanel(view, scene, can) {
  document.title = `${scene.title} · sixtyfour`;
  for (const main of all("main")) main.hidden = false;
  for (const part of all("[data-view]")) part.hidden = !part.dataset.view?.includes(view);
  for (const link of all("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${view}` ? "page" : null;
  }
  say("title", scene.title);
  say("task", scene.task);
  byId("board").classList.toggle("won", scene.status.tone === "good");
  showFigure(byId("status"), scene.status);
  fill(byId("tray"), scene.tray.map(tool));
  const hand = scene.tray.find(({ held, left }) => held && left)?.art;
  byId("board").style.setProperty("--hand", hand ? `url("${artAddress(hand)}")` : "none");
  fill(byId("notes"), scene.notes.map(note));
  showTurns(scene.offers.includes("close"));

  // Unlike `disabled`, this leaves the keyboard where it is.
  for (const button of all("[data-ask], [data-act], [data-turn]")) {
    const { ask, act, turn } = button.dataset;
    button.ariaDisabled = `${!scene.offers.includes(ask ?? act ?? turn ?? "")}`;
  }
  byId("undo").ariaDisabled = `${!can.undo}`;
  byId("redo").ariaDisabled = `${!can.redo}`;
}

/**
 * Puts the buttons of a lesson in the place of those that ask, or back. The keyboard goes along.
 * @param {boolean} isLesson
 */
function showTurns(isLesson) {
  const hadFocus = all(".asks button:focus").length > 0;
  const changes = document.body.classList.contains("lesson") !== isLesson;
  document.body.classList.toggle("lesson", isLesson);
  if (changes && hadFocus) all(isLesson ? "[data-turn=next]" : "[data-ask=hint]")[0]?.focus();
}

/** @param {Note} note */
function note({ tone, text, buttons }) {
  const choices = buttons.map(({ label, route, action }) =>
    make("button", { type: "button", name: route, value: JSON.stringify(action) }, label),
  );
  const words = make("span", {}, text, ...choices.flatMap((choice) => [" ", choice]));
  return make("p", { className: tone }, words);
}

/** @param {Tool} tool */
function tool({ name, label, art: picture, left, held }) {
  const button = make("button", { type: "button", ariaPressed: `${held}`, value: name });
  if (picture) button.append(art(picture));
  if (left === null) {
    button.append(label);
  } else {
    button.className = left ? "movable" : "spent";
    button.ariaLabel = `${label}, ${left} left`;
    button.append(make("b", {}, `×${left}`));
  }
  button.classList.toggle("pictured", Boolean(picture));
  return button;
}

/**
 * @param {HTMLElement} element
 * @param {Figure} figure
 */
function showFigure(element, { value, label, tone }) {
  element.className = `figure ${tone} ${label.length > 30 ? "wordy" : ""}`;
  const className = value.length > 9 ? "long" : "";
  fill(element, [make("b", { className }, value), make("span", {}, ` ${label}`)]);
}

/**
 * Shows the second figure, or that it is being worked out.
 * @param {?Figure} figure
 */
export function showOutlook(figure) {
  byId("outlook").ariaBusy = `${!figure}`;
  if (figure) showFigure(byId("outlook"), figure);
}

/**
 * Says what the player is waiting for, if anything.
 * @param {string} words
 */
export function showBusy(words) {
  byId("busy").hidden = !words;
  say("busy-words", words);
}

/**
 * Words that stay the same are left alone, and so are neither laid out nor read out again.
 * @param {string} id
 * @param {string} words
 */
function say(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}
