/** @file Sends what the player chooses, types or pastes in the form. */

/** @import { Action } from "./scene.js" */
/** @import { TextField } from "./fields.js" */

import { goToBoard, revealBoard } from "./board.js";
import { all, byId, onClick } from "./dom.js";
import { CHOICES, dropDraft, isTextField, showFault } from "./fields.js";
import { act } from "./table.js";

const position = /** @type {HTMLTextAreaElement} */ (byId("position"));
const moves = /** @type {HTMLTextAreaElement} */ (byId("move-list"));

/** @type {WeakSet<EventTarget>} The fields that were typed in since they were last sent. */
const unsent = new WeakSet();
/** Whether the last key steps through a closed list, which reports each step as a choice. */
let isBrowsing = false;

export function listenToForm() {
  onClick("#load", () => submit(position, { do: "paste", text: position.value }).then(goToBoard));
  onClick("#play-moves", () =>
    submit(moves, { do: "paste", text: moves.value, as: "moves" }).then(goToBoard),
  );
  onClick("#discard", () => dropDraft(position));
  document.addEventListener("input", ({ target }) => target && unsent.add(target));
  document.addEventListener("change", ({ target }) => isChoice(target) && set(target));
  document.addEventListener(
    "focusout",
    ({ target }) => isDraft(target) && unsent.has(target) && set(target),
  );
  document.addEventListener("keydown", press);
  document.addEventListener("pointerdown", () => {
    isBrowsing = false;
  });
}

/**
 * Takes the action of a note's button. If that settles a text which waits in its box, the box is done.
 * @param {Action} action
 */
export function answer(action) {
  const box = all("textarea.edited")
    .filter(isTextField)
    .find(({ value }) => value === action.text);
  return box ? submit(box, action) : act(action);
}

/**
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement | HTMLSelectElement}
 */
function isChoice(target) {
  return target instanceof Element && target.matches(CHOICES);
}

/**
 * Whether it is a setting whose typed text the game has not taken.
 * @param {EventTarget | null} target
 * @returns {target is HTMLInputElement}
 */
function isDraft(target) {
  return target instanceof Element && target.matches("input.edited");
}

/** @param {KeyboardEvent} event */
function press({ target, key, repeat, isComposing }) {
  isBrowsing = target instanceof HTMLSelectElement && key !== "Enter";
  if (!isDraft(target) || repeat || isComposing) return;
  if (key === "Enter") set(target);
  if (key === "Escape") dropDraft(target);
}

/** @param {HTMLInputElement | HTMLSelectElement} control */
async function set(control) {
  const isOff = control.matches("[type=checkbox]:not(:checked)");
  const action = { do: "set", name: control.name, value: isOff ? "" : control.value };
  const scene = await (isTextField(control) ? submit(control, action) : act(action));
  if (action.name === "preset" && !isBrowsing) goToBoard(scene);
  // A change that is told, or a question, must not go unseen.
  else if (scene?.notes.some(({ tone, buttons }) => buttons.length && tone !== "good"))
    revealBoard();
}

/**
 * Sends what is typed in a field. If that is refused it stays there, with the reason.
 * @param {TextField} field
 * @param {Action} action
 */
async function submit(field, action) {
  const sent = field.value;
  unsent.delete(field);
  showFault(field, "");
  const scene = await act(action, ({ message }) => showFault(field, message));
  // A note that asks about the text has not taken it yet.
  const isAsking = scene?.notes.some(
    ({ tone, buttons }) => tone === "bad" && buttons.some(({ action }) => action?.text === sent),
  );
  if (scene && field.value === sent && !isAsking) dropDraft(field);
  return scene;
}
