/** @file A picture that is pasted, dropped or chosen. The browser decodes it, and the solvers read it. */

import { goToBoard } from "./board.js";
import { byId, onClick } from "./dom.js";
import { Refusal } from "./request.js";
import { openScreenshot } from "./table.js";

/** A picture is shrunk to so many pixels, which fit the limit on its request. */
const MOST_PIXELS = 1_500_000;

export function listenForScreenshots() {
  const chooser = /** @type {HTMLInputElement} */ (byId("screenshot"));
  onClick("#choose", () => chooser.click());
  chooser.addEventListener("change", () => {
    read(chooser.files?.[0]);
    chooser.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("paste", paste, { capture: true });
}

/** @param {ClipboardEvent} event */
function paste(event) {
  // Cells from a spreadsheet come as a picture too, but their text is surer.
  const hasCells = event.clipboardData?.getData("text/plain").includes("\t");
  if (!hasCells) take(event, event.clipboardData);
}

/**
 * @param {Event} event goes no further if it has brought a file
 * @param {?DataTransfer} brought
 */
function take(event, brought) {
  if (!brought?.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  read(brought.files[0]);
}

/** @param {File | undefined} file */
function read(file) {
  if (file) openScreenshot(() => decode(file)).then(goToBoard);
}

/** @param {File} file */
async function decode(file) {
  const picture = await createImageBitmap(file).catch(() => {
    throw new Refusal("the browser cannot open that as a picture; give a PNG, JPEG or WebP");
  });
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (picture.width * picture.height)));
  const width = Math.floor(scale * picture.width) || 1;
  const height = Math.floor(scale * picture.height) || 1;
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Refusal("the browser has no room to draw that picture");
  canvas.imageSmoothingQuality = "high";
  canvas.drawImage(picture, 0, 0, width, height);
  picture.close();
  const bytes = new Blob([canvas.getImageData(0, 0, width, height).data]);
  return { width, height, pixels: await base64(bytes) };
}

/**
 * @param {Blob} bytes
 * @returns {Promise<string>}
 */
function base64(bytes) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.replace(/^[^,]*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(bytes);
  });
}
