/** @file Turns clicks, drags, keys and pastes into actions. */

import { focusBoard, goToBoard, revealBoard } from "./board.js";
import { all, byId, onClick } from "./dom.js";
import { listenForDrags, listenForSweeps } from "./drag.js";
import { isTextField } from "./fields.js";
import { answer, listenToForm } from "./form.js";
import { lessonAction } from "./lesson.js";
import { act, actAgain, ask, giveUp, open, travel, turnCard } from "./table.js";
import { showToast } from "./toast.js";

/** The buttons after whose click something else lies under the pointer. */
const SHIFTING =
  "[data-ask=solve], [data-act=count], [data-generate], #load, #play-moves, #notes button, .markable.hint";

/** @type {?Element} What the last single click was on. */
let clicked = null;
let wasShifting = false;

export function listen() {
  document.addEventListener("click", guardDoubleClick, { capture: true });
  onClick("nav a", visit);
  onClick("#board .square", tap);
  onClick("#tray button", hold);
  onClick("#sections button", (button) =>
    act({ do: "lay", section: Number(button.getAttribute("value")) }).then(keepBoardInSight),
  );
  onClick("#notes button", follow);
  onClick("[data-act]", ({ dataset }) => act({ do: `${dataset.act}` }).then(keepBoardInSight));
  onClick("[data-ask]", ({ dataset }) => ask({ do: `${dataset.ask}` }).then(keepBoardInSight));
  onClick("[data-turn]", ({ dataset }) => turnCard(`${dataset.turn}`).then(keepBoardInSight));
  onClick("[data-generate]", ({ dataset }) =>
    ask({ do: "generate", difficulty: dataset.generate }).then(goToBoard),
  );
  onClick("#undo", () => travel(-1));
  onClick("#redo", () => travel(1));
  onClick("#stop", (_, { detail }) => detail < 2 && giveUp());
  onClick("#toast", () => showToast(""));
  listenForDrags(lift, drop);
  listenForSweeps(
    (squares) => act({ do: "sweep", squares }),
    (square) => act(tapOn(square)),
  );
  listenToForm();
  document.addEventListener("keydown", press);
  document.addEventListener("paste", paste);
}

/** @param {MouseEvent} event */
function guardDoubleClick(event) {
  if (event.detail > 1 && wasShifting) event.stopPropagation();
  if (event.detail < 2 && event.target instanceof Element) {
    clicked = event.target.closest("button, .square");
    wasShifting = Boolean(clicked?.matches(SHIFTING));
  }
}

/**
 * @param {HTMLElement} link
 * @param {MouseEvent} event
 */
function visit(link, event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  open(`${link.getAttribute("href")}`, { isNewEntry: true });
}

/**
 * @param {HTMLElement} square
 * @param {MouseEvent} event
 */
function tap(square, { detail }) {
  const action = tapOn(square);
  // Two quick taps on a square that takes marks make a star.
  if (detail > 1 && square === clicked && !square.matches(".markable")) actAgain(action);
  else act(action);
}

/** @param {HTMLElement} square */
function tapOn(square) {
  return lessonAction(square) ?? { do: "tap", square: square.dataset.square };
}

/**
 * Does what a button in a note offers. The note then goes, so the keyboard moves to the board.
 * @param {HTMLElement} button
 */
function follow(button) {
  const [route, action] = [
    button.getAttribute("name"),
    JSON.parse(`${button.getAttribute("value")}`),
  ];
  focusBoard();
  if (route === "undo") travel(-1);
  else (route === "ask" ? ask(action) : answer(action)).then(goToBoard);
}

function keepBoardInSight() {
  const tops = ["board", "outlook"].map((id) => byId(id).getBoundingClientRect().top);
  if (Math.min(...tops) < 0) revealBoard();
}

/** @param {HTMLElement} button */
function hold(button) {
  act({ do: "hold", tool: button.getAttribute("value") });
}

/** @param {HTMLElement} source */
function lift(source) {
  const { square } = source.dataset;
  if (square) act({ do: "pick", square });
  else hold(source);
}

/**
 * @param {HTMLElement} source
 * @param {string | undefined} square where it was let go, if that was on the board
 */
function drop(source, square) {
  const from = source.dataset.square;
  if (!from && square) act({ do: "put", tool: source.getAttribute("value"), square });
  if (from) act(square ? { do: "move", from, to: square } : { do: "remove", square: from });
}

function letGo() {
  giveUp();
  turnCard("close");
  act({ do: "release" });
}

/** @param {ClipboardEvent} event */
function paste({ target, clipboardData }) {
  const text = clipboardData?.getData("text/plain").replaceAll("\r\n", "\n");
  if (text && !isForTyping(target)) act({ do: "paste", text }).then(goToBoard);
}

/** @param {EventTarget | null} target */
function isForTyping(target) {
  return isTextField(target) || target instanceof HTMLSelectElement;
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (isForTyping(event.target) || event.altKey) return;
  const key = event.key.toLowerCase();
  const command =
    event.ctrlKey || event.metaKey ? chord(key, event.shiftKey) : plain(key, event.target);
  if (!command) return;
  event.preventDefault();
  command();
}

/**
 * @param {string} key
 * @param {boolean} shift
 */
function chord(key, shift) {
  if (key === "y" || (key === "z" && shift)) return () => travel(1);
  return key === "z" ? () => travel(-1) : undefined;
}

/**
 * @param {string} key
 * @param {EventTarget | null} target
 * @returns {(() => void) | undefined}
 */
function plain(key, target) {
  const square = target instanceof HTMLElement ? target.dataset.square : undefined;
  const tool = all("#tray button")[Number(key) - 1];
  if (tool) return () => hold(tool);
  switch (key) {
    case "enter":
    case " ":
      return square ? () => act(tapOn(/** @type {HTMLElement} */ (target))) : undefined;
    case "delete":
    case "backspace":
      return square ? () => act({ do: "remove", square }) : undefined;
    case "escape":
      return letGo;
    case "h":
      return () => all(".lesson [data-turn=next], body:not(.lesson) [data-ask=hint]")[0]?.click();
    case "b":
      return () => all("[data-turn=back]")[0]?.click();
    case "u":
      return () => travel(-1);
    case "r":
      return () => travel(1);
    default:
      return undefined;
  }
}
