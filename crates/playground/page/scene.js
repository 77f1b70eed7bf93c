/**
 * @file The types of what the solvers send, as `src/scene.rs` has them. No browser loads this file.
 *
 * @typedef {Record<string, string>} Fields
 * @typedef {{do: string} & Record<string, unknown>} Action
 * @typedef {"plain" | "hint" | "good" | "bad" | "change"} Tone
 * @typedef {{value: string, label: string, tone: Tone}} Figure
 * @typedef {{label: string, route: "act" | "ask" | "undo", action: ?Action}} Button
 * @typedef {{text: string, tone: Tone, buttons: Button[]}} Note
 * @typedef {{name: string, label: string, art: ?string, left: ?number, held: boolean}} Tool
 * @typedef {{kind: string, from: number, to: number}} Line
 * @typedef {{ranks: string[], files: string[], cells: Cell[], lines: Line[], borders: string}} Grid
 */

/**
 * @typedef {object} Cell
 * @property {string} name
 * @property {boolean} dark
 * @property {?{colour: string, name: string}} region
 * @property {?string} art
 * @property {?string} ghost
 * @property {string[]} marks
 * @property {string[]} [struck] only a card adds these
 * @property {string} corner
 * @property {string} badge
 * @property {string} label
 */

/**
 * @typedef {{marks: string[], ghost: ?string, struck: string[], words: string[], action: ?Action}} Overlay
 * @typedef {{text: string, guide: string, overlay: Record<string, Overlay>, makes: string[], allows: string[]}} Card
 */

/**
 * @typedef {{index: number, squares: number[], laid: boolean}} Section
 * @typedef {{heading: string, cells: [text: string, standsOut: boolean][]}} Row
 * @typedef {{sections: Section[], groups: {title: string, rows: Row[]}[], plan: string[]}} Working
 */

/**
 * @typedef {object} Scene
 * @property {Fields} game
 * @property {string} progress
 * @property {unknown} look
 * @property {string} title
 * @property {string} task
 * @property {Grid} board
 * @property {Tool[]} tray
 * @property {Figure} status
 * @property {?Figure} outlook
 * @property {Note[]} notes
 * @property {string[]} offers
 * @property {Fields} settings
 * @property {[string, string][]} presets
 * @property {string} position
 * @property {Action[]} script
 * @property {Card[]} lesson
 * @property {string[]} made
 * @property {null | {goal: Grid, moves: string[]} | Working} extra
 */

export {};
