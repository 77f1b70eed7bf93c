/** @file Dragging pieces, and sweeping over squares, with a mouse, a finger or a pen. */

/** How many pixels a press must move to be a drag, and no longer a tap. */
const SLACK = 6;

/**
 * @typedef {object} Drag
 * @property {(move: PointerEvent) => void} follow
 * @property {(release?: PointerEvent) => void} end without a release if the drag was cancelled
 */

/**
 * Follows each press on what matches a selector, once it has moved.
 * @param {string} selector
 * @param {(source: HTMLElement, press: PointerEvent) => Drag | undefined} begin
 */
function onDrag(selector, begin) {
  document.addEventListener("pointerdown", (press) => {
    const source = press.target instanceof Element && press.target.closest(selector);
    if (!(source instanceof HTMLElement) || press.button !== 0 || !press.isPrimary) return;
    const listening = new AbortController();
    const { signal } = listening;
    /** @type {Drag | undefined} */
    let drag;

    /** @param {PointerEvent} move */
    const follow = (move) => {
      if (!move.isPrimary) return;
      if (Math.hypot(move.x - press.x, move.y - press.y) > SLACK) drag ??= begin(source, press);
      drag?.follow(move);
    };

    /** @param {PointerEvent} release */
    const letGo = (release) => {
      listening.abort();
      if (!drag) return;
      const isCancelled = release.type === "pointercancel";
      if (!isCancelled) swallowClick();
      drag.end(isCancelled ? undefined : release);
    };

    document.addEventListener("pointermove", follow, { signal });
    document.addEventListener("pointerup", letGo, { signal });
    document.addEventListener("pointercancel", letGo, { signal });
  });
}

/**
 * @param {number} x
 * @param {number} y
 */
function squareAt(x, y) {
  const square = document.elementFromPoint(x, y)?.closest("#board .square");
  return square instanceof HTMLElement ? square : undefined;
}

/**
 * @param {(source: HTMLElement) => void} onLift
 * @param {(source: HTMLElement, square: string | undefined) => void} onDrop
 */
export function listenForDrags(onLift, onDrop) {
  onDrag(".movable", (source) => {
    const carried = lift(source);
    if (!carried) return undefined;
    onLift(source);
    return {
      follow: ({ x, y }) => Object.assign(carried.style, { left: `${x}px`, top: `${y}px` }),
      end(release) {
        carried.remove();
        document.body.classList.remove("carrying");
        source.querySelector(".art")?.classList.remove("lifted");
        if (release) onDrop(source, squareAt(release.x, release.y)?.dataset.square);
      },
    };
  });
}

/**
 * A run is sent whole once it ends, and so is undone at one go. One that stays on its square is a tap.
 * @param {(squares: string[]) => void} onSweep
 * @param {(square: HTMLElement) => void} onTap
 */
export function listenForSweeps(onSweep, onTap) {
  onDrag(".markable", (source, press) => {
    const run = new Set([source]);
    let last = press;
    return {
      follow(move) {
        // A quick hand is reported only every few squares.
        const [across, down] = [move.x - last.x, move.y - last.y];
        const steps = Math.ceil(Math.hypot(across, down) / SLACK);
        for (let step = 1; step <= steps; step++) {
          run.add(
            squareAt(last.x + (across * step) / steps, last.y + (down * step) / steps) ?? source,
          );
        }
        last = move;
        for (const square of run) square.classList.add("swept");
      },
      end(release) {
        for (const square of run) square.classList.remove("swept");
        if (!release) return;
        if (run.size > 1) onSweep([...run].map(({ dataset }) => `${dataset.square}`));
        else onTap(source);
      },
    };
  });
}

/**
 * A copy of the piece, the size of a square, to follow the pointer.
 * @param {HTMLElement} source
 */
function lift(source) {
  const piece = source.querySelector(".art");
  const carried = piece?.cloneNode();
  if (!(carried instanceof HTMLElement)) return undefined;
  piece?.classList.add("lifted");
  carried.className = "carried";
  carried.style.width = `${document.querySelector("#board .square")?.clientWidth}px`;
  document.body.append(carried);
  document.body.classList.add("carrying");
  return carried;
}

/** A drag that ends where it began is followed by a click, which must not count as a tap. */
function swallowClick() {
  /** @param {Event} click */
  const swallow = (click) => click.stopPropagation();
  window.addEventListener("click", swallow, { capture: true, once: true });
  setTimeout(() => window.removeEventListener("click", swallow, { capture: true }));
}
