/**
 * @file A hint of several steps, laid over the scene one card at a time.
 *
 * It is in sight for as long as the player makes only what it proves, and again if she undoes the rest.
 */

/** @import { Action, Card, Cell, Note, Scene } from "./scene.js" */

/** @type {Card[]} */
let cards = [];
let at = 0;
/** @type {string[]} What the player had made when she asked. */
let base = [];
/** @type {string[]} What she has made now. */
let made = [];
/** @type {Card | undefined} */
let shown;

/** @type {(card: Card, all: string[]) => boolean} */
const isDone = ({ makes }, all) => makes.length > 0 && makes.every((it) => all.includes(it));

/**
 * Takes up the scene's lesson if it has one, and moves on if the player has acted on a card.
 * @param {Scene} scene
 */
export function follow(scene) {
  if (scene.lesson.length) [cards, at, base, made] = [scene.lesson, 0, scene.made, scene.made];
  const acted = cards.findLastIndex((card) => isDone(card, scene.made) && !isDone(card, made));
  const undone = cards.findIndex((card) => isDone(card, made) && !isDone(card, scene.made));
  if (acted === at) at++;
  else if (undone >= 0) at = Math.min(at, undone);
  made = scene.made;
}

/**
 * The scene with the present card, if one is in sight.
 * @param {Scene} scene
 * @returns {Scene}
 */
export function withLesson(scene) {
  const allowed = new Set([
    ...base,
    ...cards.flatMap(({ makes, allows }) => [...makes, ...allows]),
  ]);
  const fits = base.every((it) => made.includes(it)) && made.every((it) => allowed.has(it));
  const isOver = cards.every((card) => !card.makes.length || isDone(card, made));
  const isWanted = !isOver && scene.offers.includes("hint");
  shown = fits && isWanted ? cards[Math.min(at, cards.length - 1)] : undefined;
  if (!shown) return scene;
  const turns = [...(at > 0 ? ["back"] : []), ...(at + 1 < cards.length ? ["next"] : [])];
  /** @type {Note[]} */
  const notes = [{ tone: "hint", text: shown.text, buttons: [] }];
  if (shown.guide && !isDone(shown, made))
    notes.push({ tone: "plain", text: shown.guide, buttons: [] });
  return {
    ...scene,
    board: { ...scene.board, cells: scene.board.cells.map(overlaid), lines: [] },
    notes,
    offers: [...scene.offers, ...turns, "close"],
  };
}

/**
 * @param {Cell} cell
 * @returns {Cell}
 */
function overlaid(cell) {
  const marks = cell.marks.filter((mark) => mark !== "uncovered");
  const overlay = shown?.overlay[cell.name];
  if (!overlay) return { ...cell, marks };
  // What the player has set down there is no longer a hint.
  if (cell.art)
    return { ...cell, marks: [...marks, ...overlay.marks.filter((it) => it === "clue")] };
  const { ghost, struck, words } = overlay;
  const label = [cell.name, cell.region?.name, ...words].filter(Boolean).join(", ");
  return { ...cell, ghost, struck, label, marks: [...marks, ...overlay.marks] };
}

/** @param {string} way `back`, `next` or `close` */
export function turn(way) {
  if (way === "close") cards = [];
  at = Math.max(0, Math.min(at + (way === "back" ? -1 : 1), cards.length - 1));
}

/**
 * What a tap on an empty square does, if the card in sight has proved something there.
 * @param {HTMLElement} square
 * @returns {Action | undefined}
 */
export function lessonAction(square) {
  const action = shown?.overlay[`${square.dataset.square}`]?.action;
  return (square.matches(".hint") && action) || undefined;
}
