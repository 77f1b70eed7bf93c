/** @file Taking a game away: as a link, a position, a picture, or a file that plays by itself. */

import { byId, make, onClick } from "./dom.js";
import { shownPosition } from "./fields.js";
import { showError, showToast } from "./panel.js";
import { postForBytes } from "./request.js";
import { present } from "./table.js";

const OPENING = "meta[name=sixtyfour-opening]";

/** The game on which a saved file opens, or nothing. */
export function savedAddress() {
  return document.querySelector(OPENING)?.getAttribute("content") ?? "";
}

/** Must be called before anything changes the document. */
export function offerSharing() {
  // Only the single file holds its solvers, and so can be saved whole.
  const original = document.querySelector(OPENING) && document.documentElement.cloneNode(true);
  byId("save-file").hidden = !original;
  byId("server-only").hidden = Boolean(original);
  if (original instanceof HTMLElement) onClick("#save-file", () => saveFile(original));
  onClick("#copy", () => copy(shownPosition(), "The position is copied."));
  onClick("#copy-link", copyLink);
  onClick("[data-save]", ({ dataset }) => savePicture(`${dataset.save}`).catch(showError));
}

async function copyLink() {
  await present();
  const isLocal = ["", "127.0.0.1", "localhost"].includes(location.hostname);
  const limit = isLocal ? " It opens only on this computer." : "";
  await copy(location.href, `The link is copied.${limit}`);
}

/**
 * @param {string} text
 * @param {string} success
 */
async function copy(text, success) {
  try {
    await navigator.clipboard.writeText(text);
    showToast(success);
  } catch {
    window.prompt("The browser keeps its clipboard shut. Copy this by hand:", text);
  }
}

/** @param {HTMLElement} original */
async function saveFile(original) {
  const { view } = await present();
  original.querySelector(OPENING)?.setAttribute("content", location.hash);
  const page = new Blob(["<!doctype html>\n", original.outerHTML], { type: "text/html" });
  download(page, `sixtyfour-${view}.html`);
}

/** @param {string} extension */
async function savePicture(extension) {
  const { view, game } = await present();
  const name = `sixtyfour-${view}.${extension}`;
  download(new Blob([await postForBytes(`${view}/picture`, { game, action: name })]), name);
}

/**
 * @param {Blob} content
 * @param {string} name
 */
function download(content, name) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
