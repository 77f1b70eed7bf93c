/** @file The second figure, which a search fills in after each move. */

/** @import { Scene } from "./scene.js" */

import { showOutlook } from "./panel.js";
import { post, Refusal } from "./request.js";

/** The search behind the figure, and the game that it is about. */
let outlook = { search: new AbortController(), about: "", running: false };

/**
 * Fills in the figure, with a search if the scene has none and the game has changed.
 * @param {string} view
 * @param {Scene} scene
 */
export async function lookAhead(view, scene) {
  const about = JSON.stringify([view, scene.game]);
  if (about === outlook.about && !scene.outlook) return;
  outlook.search.abort();
  outlook = { search: new AbortController(), about, running: !scene.outlook };
  showOutlook(scene.outlook);
  if (scene.outlook) return;
  const { signal } = outlook.search;
  const figure = await post(`${view}/outlook`, { game: scene.game }, signal).catch((error) => {
    // The same request would be refused again, but one that was lost is worth repeating.
    if (!signal.aborted && !(error instanceof Refusal)) outlook.about = "";
    return { value: "?", label: error.message, tone: "plain" };
  });
  if (signal.aborted) return;
  outlook.running = false;
  showOutlook(figure);
}

export function stopLookingAhead() {
  if (!outlook.running) return;
  outlook.search.abort();
  outlook.running = false;
  showOutlook({ value: "?", label: "the search was stopped", tone: "plain" });
}
