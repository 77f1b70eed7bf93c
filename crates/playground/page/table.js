/**
 * @file The game in play: sends what the player does to the solvers, and shows what comes back.
 *
 * Only `show` changes the view, the game, its history or the address, and it needs an answer. So a
 * request that fails changes nothing.
 */

/** @import { Pixels } from "./request.js" */
/** @import { Action, Fields, Scene } from "./scene.js" */

import { addressIn, readAddress, writeAddress } from "./address.js";
import { showBoard } from "./board.js";
import { showExtras } from "./extras.js";
import { showFields } from "./fields.js";
import { History } from "./history.js";
import { follow, turn, withLesson } from "./lesson.js";
import { lookAhead, stopLookingAhead } from "./outlook.js";
import { showBusy, showPanel } from "./panel.js";
import { post, Refusal } from "./request.js";
import { showError, showToast } from "./toast.js";

/** The milliseconds for which each step of a playback is shown. */
const PACE = /** @type {Record<string, number>} */ ({ cover: 350, swap: 650, coins: 1300 });

/** The milliseconds after which the player is told that an answer is late. */
const LATE = 1000;

/** Empty until the first game is shown. */
let view = "";
/** @type {{game: Fields, look?: unknown}} */
let state = { game: {} };
/** @type {Scene | undefined} The last answer. */
let latest;
/** Whether the last answer changed the game. */
let moved = false;

/** @type {Promise<unknown>} Quick requests go one at a time, each from the game that the last left. */
let queue = Promise.resolve();
/** How often the solvers have not answered. The actions that waited behind such a one are dropped. */
let outages = 0;
/** Ends the question or the playback that the player is waiting for. */
let pending = new AbortController();

/**
 * @param {() => Promise<Scene | undefined>} step
 * @param {(refusal: Refusal) => void} [onRefusal] tells the player of a refusal
 * @returns {Promise<Scene | undefined>} the scene that was shown, if the step came to one
 */
function enqueue(step, onRefusal = showError) {
  const outagesBefore = outages;
  const done = queue.then(async () => {
    if (outages > outagesBefore) return undefined;
    const timer = setTimeout(() => showToast("Waiting for an answer…", "plain"), LATE);
    try {
      return await step();
    } catch (error) {
      showToast("");
      if (error instanceof Refusal) onRefusal(error);
      else {
        outages++;
        showError(error);
      }
      // The player may have changed the address for a game that did not open.
      if (view) writeAddress(view, state.game);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  });
  queue = done;
  return done;
}

/** Ends the question or playback in progress. Whatever the player does next does so too. */
function stop() {
  pending.abort();
  pending = new AbortController();
  showBusy("");
  return pending.signal;
}

/** Stops all that the player is waiting for, the second figure included. */
export function giveUp() {
  stop();
  stopLookingAhead();
}

/**
 * Opens the game in an address. For a view's bare name that is its last game, or its first.
 * @param {string} hash
 * @param {{isStale?: boolean, isNewEntry?: boolean}} how `isStale` is for an address to which Back
 *   or Forward has led. The view's game may have gone on since, and is opened in its place.
 */
export function open(hash, { isStale = false, isNewEntry = false }) {
  const address = readAddress(hash);
  stop();
  enqueue(async () => {
    const last = History.of(address.view).peek(0);
    const asked = Object.keys(address.game).length && !(isStale && last) ? address.game : undefined;
    const stays = address.view === view;
    /** @type {unknown} */
    let refusal = address.fault;
    for (const game of [asked, last, {}]) {
      if (!game) continue;
      const look = stays && game === last ? state.look : undefined;
      const scene = await fetchScene(address.view, { game, look }).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        refusal ??= error;
      });
      if (!scene) continue;
      show(address.view, scene, isNewEntry && !stays);
      if (refusal) showError(refusal, "The game in the address cannot be opened");
      else if (isStale && stays)
        showToast("Back leaves your game as it is. Undo takes a step back.", "plain");
      return scene;
    }
    throw refusal;
  });
}

/**
 * @param {Action} action
 * @param {(refusal: Refusal) => void} [onRefusal]
 */
export function act(action, onRefusal) {
  const signal = stop();
  const link = action.do === "paste" && addressIn(`${action.text}`);
  return enqueue(() => (link ? followLink(link) : play(action, signal)), onRefusal);
}

/** @param {string} hash of a pasted link, which may be to any view */
async function followLink(hash) {
  const { view: name, game } = readAddress(hash);
  return show(name, await fetchScene(name, { game }), name !== view);
}

/**
 * Opens the star puzzle in a picture, from any view.
 * @param {() => Promise<Pixels>} decode
 */
export function openScreenshot(decode) {
  stop();
  return enqueue(async () =>
    show("stars", await post("stars/screenshot", await decode()), view !== "stars"),
  );
}

/**
 * The second click of a double click. It counts only if the first has left the game as it was, so
 * that it does not pick up the piece that was just set down.
 * @param {Action} action
 */
export function actAgain(action) {
  const signal = stop();
  enqueue(async () => (moved ? undefined : play(action, signal)));
}

/**
 * Undoes or redoes.
 * @param {-1 | 1} steps
 */
export function travel(steps) {
  stop();
  enqueue(async () => {
    const game = History.of(view).peek(steps);
    if (!game) return undefined;
    const scene = await fetchScene(view, { game, look: state.look, action: { do: "recall" } });
    History.of(view).move(steps);
    return show(view, scene);
  });
}

/**
 * Asks the solver. The board stays live meanwhile, and any move cancels the question.
 * @param {Action} action
 * @returns {Promise<Scene | undefined>}
 */
export async function ask(action) {
  const signal = stop();
  await queue;
  if (signal.aborted) return undefined;
  showBusy("Searching…");
  try {
    const scene = await post(`${view}/ask`, { ...state, action }, signal);
    if (signal.aborted) return undefined;
    showBusy("");
    show(view, scene);
    playBack(scene.script, signal);
    return scene;
  } catch (error) {
    if (signal.aborted) return undefined;
    showBusy("");
    showError(error);
    return undefined;
  }
}

/** The view and its scene, once every action so far has been answered. */
export async function present() {
  await queue;
  return { view, scene: /** @type {Scene} */ (latest) };
}

/**
 * @param {string} name
 * @param {{game: Fields, look?: unknown, action?: Action}} request
 * @returns {Promise<Scene>}
 */
function fetchScene(name, request) {
  return post(`${name}/act`, request);
}

/**
 * @param {Action} action
 * @param {AbortSignal} signal ends the playback of the scene's script
 */
async function play(action, signal) {
  const scene = show(view, await fetchScene(view, { ...state, action }));
  playBack(scene.script, signal);
  return scene;
}

/**
 * @param {string} name
 * @param {Scene} scene
 * @param {boolean} [isNewEntry] of the browser's history
 */
function show(name, scene, isNewEntry = false) {
  const past = History.of(name);
  view = name;
  // First, so that the search runs while the page is drawn.
  lookAhead(view, scene);
  state = { game: scene.game, look: scene.look };
  moved = past.record(scene.game);
  writeAddress(view, scene.game, isNewEntry);
  showToast("");
  latest = scene;
  follow(scene);
  showFields(view, scene);
  showExtras(scene);
  draw(scene);
  return scene;
}

/** @param {Scene} bare without the card of a lesson */
function draw(bare) {
  const [scene, past] = [withLesson(bare), History.of(view)];
  showPanel(view, scene, { undo: Boolean(past.peek(-1)), redo: Boolean(past.peek(1)) });
  showBoard(scene.board);
}

/** @param {string} way to turn the cards of a lesson */
export function turnCard(way) {
  return enqueue(async () => {
    turn(way);
    if (latest) draw(latest);
    return latest;
  });
}

/**
 * Plays a script until it ends, is stopped, or a step fails.
 * @param {Action[]} script
 * @param {AbortSignal} signal
 */
async function playBack(script, signal) {
  for (const [index, action] of script.entries()) {
    if (index > 0) await new Promise((resume) => setTimeout(resume, PACE[view]));
    if (signal.aborted) return;
    showBusy("Playing…");
    if (!(await enqueue(async () => (signal.aborted ? undefined : play(action, signal))))) break;
  }
  if (script.length && !signal.aborted) showBusy("");
}
