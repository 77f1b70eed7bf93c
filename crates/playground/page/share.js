/** @file Taking a game away: as a link, a position, its moves, a picture, or a file that plays by itself. */

import { addressOf, OPENING } from "./address.js";
import { all, byId, make, onClick } from "./dom.js";
import { postForBytes } from "./request.js";
import { present } from "./table.js";
import { showError, showToast } from "./toast.js";

/** Must be called before anything changes the document. */
export function offerSharing() {
  // Only the single file holds its solvers, and so can be saved whole.
  const original = document.querySelector(OPENING) && document.documentElement.cloneNode(true);
  byId("save-file").hidden = !original;
  byId("server-only").hidden = Boolean(original);
  if (original instanceof HTMLElement) onClick("#save-file", () => saveFile(original));
  onClick("#copy", async () => copy((await present()).scene.position, "The position is copied."));
  onClick("#copy-moves", copyMoves);
  onClick("#copy-link", copyLink);
  onClick("[data-save]", ({ dataset }) => savePicture(`${dataset.save}`).catch(showError));
}

/** What a link, a file or a picture is to hold: the game, or the puzzle alone. */
async function shared() {
  const { view, scene } = await present();
  const { [scene.progress]: played, ...puzzle } = scene.game;
  const hasMoves = Boolean(played) && all("#extent [value=game]:checked").length > 0;
  return { view, game: hasMoves ? scene.game : puzzle, hasMoves };
}

async function copyLink() {
  const { view, game, hasMoves } = await shared();
  const holds = hasMoves ? "your moves too" : "the puzzle alone";
  const isLocal = ["", "127.0.0.1", "localhost"].includes(location.hostname);
  const limit = isLocal ? " It opens only on this computer." : "";
  const link = new URL(addressOf(view, game), location.href);
  await copy(link.href, `The link is copied, and holds ${holds}.${limit}`);
}

async function copyMoves() {
  await present();
  const moves = all("#moves li").map((move, index) => `${index + 1}. ${move.textContent}`);
  await copy(moves.join(" "), "The moves are copied.");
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
  const { view, game } = await shared();
  original.querySelector(OPENING)?.setAttribute("content", addressOf(view, game));
  const page = new Blob(["<!doctype html>\n", original.outerHTML], { type: "text/html" });
  download(page, `sixtyfour-${view}.html`);
}

/** @param {string} extension */
async function savePicture(extension) {
  const { view, game } = await shared();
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
