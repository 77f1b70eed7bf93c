/**
 * @file Shows the game's settings and position in the form, without touching what is being typed.
 *
 * Typed text is a draft, marked with the class `edited`. It stays, with any error about it, until
 * it is accepted or given up.
 */

/** @import { Fields, Scene } from "./scene.js" */

import { all, byId, fill, make } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextField */

/** The lists and boxes that are settings of the game. */
export const CHOICES = "select, input:not([type=text], [type=file], #extent *)";

/** @type {Fields} What the game has, by the name of each control. */
let values = {};
let shownView = "";

/**
 * @param {unknown} element
 * @returns {element is TextField}
 */
export function isTextField(element) {
  return element instanceof Element && element.matches("input[type=text], textarea");
}

/**
 * @param {string} view
 * @param {Scene} scene
 */
export function showFields(view, { presets, settings, position }) {
  const before = values;
  values = { ...settings, position };
  const own = make("option", { value: "", disabled: true }, "Your own");
  fill(byId("preset"), [own, ...presets.map(([value, title]) => make("option", { value }, title))]);
  showChoices();
  for (const field of all("input, textarea").filter(isTextField)) {
    // A draft of a setting is outdated once that setting has changed in another way.
    const changed = view !== shownView || values[field.name] !== before[field.name];
    const isOutdated = changed && !field.matches("textarea, :focus");
    if (isOutdated || !field.classList.contains("edited")) dropDraft(field);
  }
  byId("key-field").hidden = !settings.key;
  shownView = view;
}

/** Sets the lists and boxes to what the game has, which takes back a choice that was refused. */
export function showChoices() {
  for (const control of all(CHOICES)) {
    const value = values[control.getAttribute("name") ?? ""] ?? "";
    if (control instanceof HTMLInputElement) control.checked = control.value === value;
    if (control instanceof HTMLSelectElement) control.value = value;
  }
}

/**
 * Shows the game's own value again.
 * @param {TextField} field
 */
export function dropDraft(field) {
  const value = values[field.name] ?? "";
  if (field.value !== value) field.value = value;
  field.classList.remove("edited");
  showFault(field, "");
}

/**
 * @param {TextField} field
 * @param {string} words why its text was refused, or nothing
 */
export function showFault(field, words) {
  field.ariaInvalid = words ? "true" : null;
  const fault = byId(`${field.name}-fault`);
  fault.textContent = words;
  if (words) fault.scrollIntoView({ block: "nearest" });
}

document.addEventListener("input", ({ target }) => {
  if (isTextField(target)) target.classList.add("edited");
});

// Text that is pasted into the untouched box is a whole position or list, wherever the tap left the caret.
// A phone's keyboard pastes by inserting many characters at once.
document.addEventListener("beforeinput", (event) => {
  const { target, inputType, data } = event;
  const isPaste = inputType === "insertFromPaste" || inputType === "insertText";
  if (!(target instanceof HTMLTextAreaElement) || !isPaste || !data || data.length < 3) return;
  if (target.classList.contains("edited") && !target.ariaInvalid) return;
  event.preventDefault();
  target.value = data;
  target.classList.add("edited");
  showFault(target, "");
});
