/** @file Dragging pieces with a mouse, a finger or a pen. */

/** How many pixels a press must move to be a drag, and no longer a tap. */
const SLACK = 6;

/**
 * @param {(source: HTMLElement) => void} onLift
 * @param {(source: HTMLElement, square: string | undefined) => void} onDrop
 */
export function listenForDrags(onLift, onDrop) {
  document.addEventListener("pointerdown", (press) => {
    const source = press.target instanceof Element && press.target.closest(".movable");
    if (!(source instanceof HTMLElement) || press.button !== 0 || !press.isPrimary) return;
    const listening = new AbortController();
    const { signal } = listening;
    /** @type {HTMLElement | undefined} */
    let carried;

    /** @param {PointerEvent} move */
    const follow = (move) => {
      if (!carried && Math.hypot(move.x - press.x, move.y - press.y) > SLACK) {
        carried = lift(source);
        onLift(source);
      }
      if (carried) Object.assign(carried.style, { left: `${move.x}px`, top: `${move.y}px` });
    };

    /** @param {PointerEvent} release */
    const letGo = (release) => {
      listening.abort();
      if (!carried) return;
      carried.remove();
      document.body.classList.remove("carrying");
      source.querySelector(".art")?.classList.remove("lifted");
      if (release.type === "pointercancel") return;
      swallowClick();
      const square = document.elementFromPoint(release.x, release.y)?.closest("#board .square");
      onDrop(source, square instanceof HTMLElement ? square.dataset.square : undefined);
    };

    document.addEventListener("pointermove", follow, { signal });
    document.addEventListener("pointerup", letGo, { signal });
    document.addEventListener("pointercancel", letGo, { signal });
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
