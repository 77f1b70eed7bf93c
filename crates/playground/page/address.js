/** @file The game in the page's address: `#cover?army=4Q+B&placed=Qa1,Qg1`. */

/** @import { Fields } from "./scene.js" */

const VIEWS = ["cover", "swap", "coins", "stars"];

/** Only the single file has this element. It holds the address on which a saved copy opens. */
export const OPENING = "meta[name=sixtyfour-opening]";

/**
 * Safari throws at more than 100 writes in 10 seconds. So after a burst of so many, the address is
 * written only once in so many milliseconds.
 */
const [BURST, PAUSE] = [50, 250];

/** @type {{view: string, hash: string, isNewEntry: boolean} | undefined} */
let unwritten;
/** The time from which the next write is allowed. */
let allowedFrom = Number.NEGATIVE_INFINITY;
let timer = 0;

/**
 * @param {string} hash
 * @returns {{view: string, game: Fields, fault?: string}}
 */
export function readAddress(hash) {
  const [, name = "", query = ""] = /^#([^?]*)\??(.*)$/.exec(hash) ?? [];
  const view = name.toLowerCase() || "cover";
  if (!VIEWS.includes(view)) {
    return { view: "cover", game: {}, fault: `it must begin with one of #${VIEWS.join(", #")}` };
  }
  // In an army a plus is a plus, not a space.
  const game = Object.fromEntries(new URLSearchParams(query.replaceAll("+", "%2B")));
  return { view, game };
}

/**
 * The address in a pasted text, if that holds just one link to a game.
 * @param {string} text
 */
export function addressIn(text) {
  const links = text.match(new RegExp(`#(${VIEWS.join("|")})\\?[^\\s<>"')]*`, "gi"));
  return new Set(links).size === 1 ? links?.[0] : undefined;
}

/** The game on which a saved file opens, or nothing. */
export function savedAddress() {
  return document.querySelector(OPENING)?.getAttribute("content") ?? "";
}

/**
 * @param {string} view
 * @param {Fields} game
 */
export function addressOf(view, game) {
  const fields = Object.entries(game).map(([name, text]) => `${name}=${encodeURIComponent(text)}`);
  // Programs that turn text into links leave out a dot at the end.
  const query = fields
    .join("&")
    .replace(/%2[BCF]/g, decodeURIComponent)
    .replace(/\.$/, "%2E");
  return `#${view}?${query}`;
}

/**
 * Puts a game in the address as soon as the browser allows, and marks the entry of its history as
 * written by the page. It never throws.
 * @param {string} view
 * @param {Fields} game
 * @param {boolean} [isNewEntry]
 */
export function writeAddress(view, game, isNewEntry = false) {
  const hash = addressOf(view, game);
  isNewEntry ||= Boolean(unwritten?.isNewEntry);
  const isThere = !isNewEntry && hash === location.hash && wasWritten();
  unwritten = isThere ? undefined : { view, hash, isNewEntry };
  writeWhenAllowed();
}

function writeWhenAllowed() {
  clearTimeout(timer);
  const now = performance.now();
  if (unwritten && now >= allowedFrom) {
    allowedFrom = Math.max(allowedFrom, now - BURST * PAUSE) + PAUSE;
    const { view, hash, isNewEntry } = unwritten;
    try {
      history[isNewEntry ? "pushState" : "replaceState"]({ view }, "", hash);
      unwritten = undefined;
    } catch {
      allowedFrom = now + 4 * PAUSE;
    }
  }
  if (unwritten) timer = setTimeout(writeWhenAllowed, allowedFrom - now);
}

// An address to which the player has gone is not to be overwritten by an older game.
window.addEventListener("popstate", () => {
  unwritten = undefined;
});

/** Whether the page wrote the present address. If not, the player has typed or followed it. */
export function wasWritten() {
  return Boolean(history.state?.view);
}
