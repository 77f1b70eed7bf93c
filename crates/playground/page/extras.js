/** @file Shows what only one view has: the goal and moves of a swap, and the coins' sections. */

/** @import { Grid, Row, Scene, Section, Working } from "./scene.js" */

import { showSmallBoard } from "./board.js";
import { byId, fill, make, makeSvg } from "./dom.js";

/** The most sections that fit side by side on a phone. */
const MOST_COLUMNS = 6;

/** @param {Scene} scene */
export function showExtras({ extra, board }) {
  if (!extra) return;
  if ("goal" in extra) {
    showSmallBoard(byId("goal"), extra.goal);
    const list = byId("moves");
    fill(
      list,
      extra.moves.map((move) => make("li", {}, move)),
    );
    byId("copy-moves").ariaDisabled = `${!extra.moves.length}`;
    // Asking for its height now would lay the page out twice.
    requestAnimationFrame(() => list.scrollTo({ top: list.scrollHeight }));
  } else {
    fill(byId("sections"), tables(extra, board));
    fill(
      byId("plan"),
      extra.plan.map((step) => make("li", {}, step)),
    );
  }
}

/**
 * The sections in one table, or shared evenly among as few as fit.
 * @param {Working} working
 * @param {Grid} board
 */
function tables(working, board) {
  const length = Math.ceil(working.sections.length / MOST_COLUMNS) || 1;
  const width = Math.ceil(working.sections.length / length);
  return Array.from({ length }, (_, at) => table(working, board, at * width, (at + 1) * width));
}

/**
 * A column for each section in a range, and a group of rows for each prisoner who is at work.
 * @param {Working} working
 * @param {Grid} board
 * @param {number} from
 * @param {number} to
 */
function table({ sections, groups }, board, from, to) {
  const buttons = sections.slice(from, to).map((it) => make("td", {}, layButton(it, board)));
  const head = make("tr", {}, make("th", { scope: "row" }, "Section"), ...buttons);
  const bodies = groups.map(({ title, rows }) => {
    const heading = make("th", { scope: "rowgroup", colSpan: buttons.length + 1 }, title);
    const parts = rows.map(({ heading, cells }) => row({ heading, cells: cells.slice(from, to) }));
    return make("tbody", {}, make("tr", {}, heading), ...parts);
  });
  return make("table", {}, make("thead", {}, head), ...bodies);
}

/** @param {Row} row */
function row({ heading, cells }) {
  const data = cells.map(([text, standsOut]) =>
    make("td", {}, standsOut ? make("mark", {}, text) : text),
  );
  return make("tr", {}, make("th", { scope: "row" }, heading), ...data);
}

/**
 * @param {Section} section
 * @param {Grid} board
 */
function layButton({ index, squares, laid }, { ranks, files }) {
  const cells = squares.map(
    (at) => `M${at % files.length} ${Math.floor(at / files.length)}h1v1h-1z`,
  );
  const frame = { viewBox: `0 0 ${files.length} ${ranks.length}`, preserveAspectRatio: "none" };
  return make(
    "button",
    { type: "button", value: `${index}`, ariaPressed: `${laid}`, ariaLabel: `Section ${index}` },
    makeSvg("svg", { ...frame, "aria-hidden": "true" }, makeSvg("path", { d: cells.join("") })),
    `${index}`,
  );
}
