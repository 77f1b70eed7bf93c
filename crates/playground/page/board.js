/** @file Draws a board, and moves the keyboard about it. */

/** @import { Cell, Grid, Line, Scene } from "./scene.js" */

import { all, art, byId, make, makeSvg } from "./dom.js";

const board = byId("board");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Grid} */
let shown = { ranks: [], files: [], cells: [], lines: [], borders: "" };
/** @type {HTMLElement[]} */
let squares = [];
let shownSmall = "";

/** @param {Grid} grid */
export function showBoard(grid) {
  const resized = `${grid.ranks} ${grid.files}` !== `${shown.ranks} ${shown.files}`;
  if (resized) layOut(grid);
  for (const [index, cell] of grid.cells.entries()) {
    const square = squares[index];
    if (square && (resized || JSON.stringify(cell) !== JSON.stringify(shown.cells[index]))) {
      paint(square, cell).ariaLabel = cell.label;
    }
  }
  const marks = grid.cells.flatMap((cell) => cell.marks);
  board.classList.toggle("picking", marks.includes("picked"));
  board.classList.toggle("blocking", marks.includes("blocker"));
  const columns = grid.files.length;
  const lines = grid.lines.map((line) => draw(line, columns));
  if (grid.borders) lines.push(makeSvg("path", { class: "borders", d: grid.borders }));
  board.classList.toggle("fenced", Boolean(grid.borders));
  board.querySelector(".lines")?.replaceChildren(...lines);
  if (!resized && !stillness.matches) animate(shown, grid);
  shown = grid;
}

/**
 * Scrolls to the board, its figures and the choices that its notes offer, since the controls that
 * change it are far below.
 */
export function revealBoard() {
  const bottom = all("#notes p:has(button)").at(-1)?.getBoundingClientRect().bottom;
  const top = bottom === undefined ? 0 : Math.ceil(scrollY + bottom - innerHeight) + 4;
  window.scrollTo({ top, behavior: stillness.matches ? "auto" : "smooth" });
}

/** @param {Scene | undefined} scene a new puzzle or position, unless its request failed */
export function goToBoard(scene) {
  if (!scene) return;
  focusBoard();
  revealBoard();
}

/** Gives the keyboard to the board. */
export function focusBoard() {
  squares.find((square) => square.tabIndex === 0)?.focus({ preventScroll: true });
}

/**
 * Draws a board that is only looked at.
 * @param {HTMLElement} element
 * @param {Grid} grid
 */
export function showSmallBoard(element, grid) {
  if (JSON.stringify(grid) === shownSmall) return;
  shownSmall = JSON.stringify(grid);
  measure(element, grid);
  element.replaceChildren(...grid.cells.map((cell) => paint(make("div", {}), cell)));
  const filled = grid.cells.filter((cell) => cell.label !== cell.name);
  element.ariaLabel = filled.map((cell) => cell.label).join("; ");
}

/**
 * @param {HTMLElement} element
 * @param {Grid} grid
 */
function measure(element, grid) {
  element.style.setProperty("--rows", `${grid.ranks.length}`);
  element.style.setProperty("--columns", `${grid.files.length}`);
}

/** @param {Grid} grid */
function layOut(grid) {
  const [rows, columns] = [grid.ranks.length, grid.files.length];
  const hadFocus = board.matches(":focus-within");
  squares = grid.cells.map((_, index) =>
    make("div", { role: "gridcell", tabIndex: index ? -1 : 0 }),
  );
  const ranks = grid.ranks.map((_, row) =>
    make("div", { role: "row" }, ...squares.slice(row * columns, (row + 1) * columns)),
  );
  /** @type {(className: string, names: string[]) => HTMLElement} */
  const edge = (className, names) =>
    make("div", { className, ariaHidden: "true" }, ...names.map((name) => make("span", {}, name)));
  measure(board, grid);
  board.replaceChildren(
    edge("ranks", grid.ranks),
    make("div", { role: "grid", className: "squares", ariaLabel: "Board" }, ...ranks),
    makeSvg("svg", { class: "lines", viewBox: `0 0 ${columns} ${rows}`, "aria-hidden": "true" }),
    edge("files", grid.files),
  );
  if (hadFocus) squares[0]?.focus();
}

/**
 * A piece that stays keeps its element, so that it does not flicker.
 * @param {HTMLElement} square
 * @param {Cell} cell
 */
function paint(square, cell) {
  square.className = ["square", cell.dark ? "dark" : "light", ...cell.marks].join(" ");
  square.classList.toggle("filled", Boolean(cell.art));
  square.classList.toggle("foreseen", Boolean(cell.ghost));
  square.classList.toggle("numbered", Boolean(cell.corner));
  square.dataset.square = cell.name;
  square.style.setProperty("--tint", cell.region?.colour ?? null);
  for (const child of all(":scope > *", square)) {
    if (!child.matches(`.art[data-art="${cell.art}"]`)) child.remove();
  }
  if (cell.art && !square.firstChild) square.append(art(cell.art));
  if (cell.ghost) square.append(art(cell.ghost, "ghost"));
  if (cell.struck?.length) {
    const struck = cell.struck.map((name) => make("span", {}, art(name, "")));
    square.append(make("span", { className: "struck" }, ...struck));
  }
  if (cell.corner) square.append(make("span", { className: "corner" }, cell.corner));
  if (cell.badge) {
    const badge = make("span", { className: "badge" }, cell.badge);
    badge.style.setProperty("--order", cell.badge);
    square.append(badge);
  }
  return square;
}

/**
 * The column and the row of a square, and the way from there to another.
 * @param {number} from
 * @param {number} to
 * @param {number} columns
 */
function wayBetween(from, to, columns) {
  const [x, y] = [from % columns, Math.floor(from / columns)];
  return { x, y, across: (to % columns) - x, down: Math.floor(to / columns) - y };
}

/**
 * A line between two squares, which stops short of their middles. The style sheet shows its head.
 * @param {Line} line
 * @param {number} columns
 */
function draw({ kind, from, to }, columns) {
  const { x, y, across, down } = wayBetween(from, to, columns);
  const end = Math.hypot(across, down) - 0.3;
  const degrees = (Math.atan2(down, across) * 180) / Math.PI;
  return makeSvg(
    "g",
    { class: kind, transform: `translate(${x + 0.5} ${y + 0.5}) rotate(${degrees})` },
    makeSvg("path", { class: "shaft", d: `M0.36 0H${end - (kind === "blocked" ? 0.22 : 0.1)}` }),
    makeSvg("path", { class: "head", d: `M${end + 0.12} 0l-0.28 0.17v-0.34z` }),
    makeSvg("path", { class: "bar", d: `M${end - 0.22} -0.15v0.3` }),
  );
}

/**
 * Lets a piece glide, land or turn over, if that is all that changed.
 * @param {Grid} before
 * @param {Grid} after
 */
function animate(before, after) {
  const changed = [...after.cells.keys()].filter(
    (i) => after.cells[i]?.art !== before.cells[i]?.art,
  );
  if (changed.length > 2) return;
  const left = changed.find((index) => !after.cells[index]?.art);
  const columns = after.files.length;
  for (const index of changed) {
    const square = squares[index];
    if (!square || (left !== undefined && square.matches(":hover"))) continue;
    let transform = before.cells[index]?.art ? "scaleX(0)" : "scale(1.25)";
    if (left !== undefined) {
      const { across, down } = wayBetween(index, left, columns);
      transform = `translate(${100 * across}%, ${100 * down}%)`;
    }
    const frames = { transform: [transform, "none"], zIndex: [3, 3] };
    square.querySelector(".art")?.animate(frames, { duration: 220, easing: "ease-out" });
  }
}

board.addEventListener("focusin", ({ target }) => {
  for (const square of squares) square.tabIndex = square === target ? 0 : -1;
});

board.addEventListener("keydown", (event) => {
  const at = squares.findIndex((square) => square.matches(":focus"));
  const columns = shown.files.length;
  const column = at % columns;
  /** @type {Record<string, number>} */
  const steps = {
    ArrowLeft: column > 0 ? -1 : 0,
    ArrowRight: column < columns - 1 ? 1 : 0,
    ArrowUp: -columns,
    ArrowDown: columns,
    Home: -column,
    End: columns - 1 - column,
  };
  const step = steps[event.key];
  if (step === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  squares[at + step]?.focus();
});
