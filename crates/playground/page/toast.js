/**
 * @file Messages that are no part of a scene, such as that a link is copied or a request has failed.
 *
 * A message covers nothing: it takes its own room, under the control that was last used or else
 * above the notes.
 */

/** @import { Tone } from "./scene.js" */

import { byId, make } from "./dom.js";
import { showChoices } from "./fields.js";
import { Refusal } from "./request.js";

const toast = byId("toast");

/** @type {?Element} The row of buttons, or else the card, that the player has used last. */
let used = null;

/**
 * Shows a message until the next move or a click on it.
 * @param {string} words
 * @param {Tone} [tone]
 */
export function showToast(words, tone = "good") {
  toast.replaceChildren();
  if (!words) return;
  if (used?.checkVisibility()) used.after(toast);
  else if (byId("notes").checkVisibility()) byId("notes").before(toast);
  toast.append(make("p", { className: tone }, words));
  toast.scrollIntoView({ block: "nearest" });
}

/**
 * @param {unknown} error
 * @param {string} [lead]
 */
export function showError(error, lead = "That did not work") {
  showChoices();
  const cause = error instanceof Error ? error.message : error;
  const comfort =
    error instanceof Error && !(error instanceof Refusal) ? ". Nothing has changed." : "";
  showToast(`${lead}: ${cause}${comfort}`, "bad");
}

for (const type of ["click", "keydown", "hashchange"]) {
  const remember = (/** @type {Event} */ { target }) => {
    const element = target instanceof Element ? target : null;
    used = element?.closest(".card .buttons, .card") ?? null;
  };
  window.addEventListener(type, remember, { capture: true });
}
