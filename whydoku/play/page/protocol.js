// The types of docs/protocol.md.

/**
 * @typedef {{example?: string, text?: string, file?: string, rules?: string, ignoreUnknown?: boolean}} Source
 * @typedef {{ask: string, puzzle?: Source, know?: string[], why?: string, technique?: string}} Request
 * @typedef {{seconds: number, done: number | null, stage?: string}} Progress
 * @typedef {{progress?: Progress, result?: unknown, error?: string}} Reply
 *
 * @typedef {{box: number[], ink: string, dots: string, label: string}} Scene
 * @typedef {{layer: string, option: string, name: string, fact: string, ground: string, sign: string}} Option
 *
 * @typedef {object} Marks What is written in one cell.
 * @property {number} [digit]
 * @property {number[]} [centre] The digits that it can still be.
 * @property {number[]} [corner] Notes, which say nothing to the engine.
 * @property {number[]} [colours]
 * @property {Record<string, string>} [options] By layer.
 *
 * @typedef {{cells: Record<string, Marks>, notes: string[]}} Sheet
 *
 * @typedef {object} View
 * @property {Scene} picture
 * @property {Record<string, Marks>} givens
 * @property {string[]} dark
 * @property {string[]} labelled
 * @property {string[][]} groups
 * @property {string[]} rules
 * @property {Scene[]} key
 * @property {boolean} solved
 *
 * @typedef {object} Opening
 * @property {string} id
 * @property {string} title
 * @property {string} author
 * @property {string} rulesText
 * @property {number[]} size
 * @property {number[]} digits
 * @property {Option[]} options
 * @property {Record<string, Marks>} saved
 * @property {string[]} notes
 * @property {View} view
 *
 * @typedef {{text: string, items: Item[]}} Item
 * @typedef {{type: "numbered", number: number, title: string, text: string, items: Item[], after: string[],
 *   badges: string[], picture: Scene | null}} Step
 * @typedef {Step | {type: "heading", text: string, level: number} | {type: "paragraph", text: string}
 *   | {type: "bullets", items: string[]} | {type: "figure", picture: Scene, caption: string}
 *   | {type: "table", header: string[], rows: string[][]}} Block
 * @typedef {{title: string, blocks: Block[], key: Scene[]}} Lesson
 *
 * @typedef {object} Advice
 * @property {string} status
 * @property {string[]} levels
 * @property {Step[]} steps
 * @property {Scene[]} key
 * @property {string[]} [look]
 * @property {string[]} [wrong]
 * @property {string[]} [mistakes]
 * @property {Scene} [prompt]
 * @property {string} [technique]
 * @property {string} [idea]
 * @property {Sheet} [writes]
 * @property {boolean} [lifts]
 *
 * @typedef {{name: string, title: string, size: number[], rules: string[]}} Example
 * @typedef {{served: boolean, examples: Example[]}} Examples
 * @typedef {{runtime?: string, packages?: Record<string, string>, highs?: string,
 *   opening?: Opening, examples?: Examples}} Site
 */

export {};
