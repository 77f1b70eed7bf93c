/** @file Undo and redo. Each view of each file has its own history, which outlives a reload. */

/** @import { Fields } from "./scene.js" */

import { savedAddress } from "./address.js";

const MOST_STEPS = 500;

export class History {
  /** @type {string[]} The games so far, as JSON. */
  #games = [];
  #at = -1;
  /** Its name in the storage, which all the files of a host or a disk share. */
  #name;

  /** @type {Map<string, History>} */
  static #all = new Map();

  /** @param {string} view */
  static of(view) {
    const history = History.#all.get(view) ?? new History(view);
    History.#all.set(view, history);
    return history;
  }

  /** @param {string} view */
  constructor(view) {
    this.#name = JSON.stringify([location.pathname, savedAddress(), view]);
    try {
      const saved = sessionStorage.getItem(this.#name);
      if (saved) ({ games: this.#games, at: this.#at } = JSON.parse(saved));
    } catch {
      // Without storage the history lasts until the page is reloaded.
    }
  }

  /**
   * The game so many steps from the present one.
   * @param {number} steps
   * @returns {Fields | undefined}
   */
  peek(steps) {
    const game = this.#games[this.#at + steps];
    return game && JSON.parse(game);
  }

  /** @param {number} steps */
  move(steps) {
    this.#at += steps;
    this.#save();
  }

  /**
   * Makes a game the present one, in place of all that could be redone.
   * @param {Fields} game
   * @returns {boolean} whether it is another game
   */
  record(game) {
    const text = JSON.stringify(game);
    if (text === this.#games[this.#at]) return false;
    this.#games = [...this.#games.slice(0, this.#at + 1), text].slice(-MOST_STEPS);
    this.#at = this.#games.length - 1;
    this.#save();
    return true;
  }

  #save() {
    try {
      sessionStorage.setItem(this.#name, JSON.stringify({ games: this.#games, at: this.#at }));
    } catch {
      // The address still holds the present game.
    }
  }
}
