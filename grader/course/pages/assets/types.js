// The data that report_data.cpp writes. This file is for the type checker, and is in no page.

/**
 * @typedef {object} Line
 * @property {number} n
 * @property {string} [text] up to the place of interest
 * @property {string} [rest]
 * @property {boolean} [marked]
 */

/** @typedef {{lines: Line[], size: string, continues: boolean}} Excerpt */

/**
 * @typedef {object} Failure
 * @property {Excerpt} input
 * @property {Excerpt} [expected]
 * @property {Excerpt} output
  * @property {Excerpt} errors
 * @property {{heading: string, text: Excerpt}[]} [given]
 * @property {boolean} [dialogue]
 * @property {string[]} hints
 */

/** @typedef {{sample?: string, verdict: string, message?: string, detail?: Failure, explanation?: string}} Case */

/**
 * One student on one problem, as the table needs it.
 * @typedef {object} Mark
 * @property {string} status a key of STATUS
 * @property {number} [score]
 * @property {string} [why]
 * @property {string} [tests] the first letter of each test's verdict
 * @property {number} [time] of the slowest test, in microseconds
 * @property {number} limit
 * @property {boolean} [late]
 * @property {boolean} [lucky]
 * @property {{reason?: string, from?: number}} [adjusted]
 * @property {string[]} notes
 */

/** @typedef {{name: string, text?: string, cut: boolean}} SourceFile */

/**
 * The rest of a mark, which is parsed only when it is shown.
 * @typedef {object} Detail
 * @property {string} [file]
 * @property {string} [language]
 * @property {string} [message]
 * @property {string[]} hints
 * @property {string} [explanation]
 * @property {string} [crashPlace]
 * @property {Failure} [failure] of the first failing test
 * @property {Case} [example]
 * @property {Case} [luck]
 * @property {{name?: string, points: number, of: number}[]} groups
 * @property {number[]} times
 * @property {number[]} kibs
 * @property {(string | number)[]} messages a number stands for that test's message
 * @property {SourceFile[]} sources
 */

/** @typedef {{file: string, reason?: string, key?: string}} Skipped */

/**
 * @typedef {object} Student
 * @property {number} index
 * @property {string} key
 * @property {string} name
 * @property {string} [id]
 * @property {number} [total]
 * @property {Mark[]} marks
 * @property {Skipped[]} skipped
 * @property {HTMLElement} [notes] this and the following are the table's
 * @property {HTMLElement} [row]
 * @property {HTMLElement} [opener]
 * @property {{names: string, nameWords: string[], remarks: string}} [searched]
 */

/** @typedef {{name: string, group?: string}} Test */
/** @typedef {{percent: number, sides: {student: number, lines: number[][]}[]}} SimilarPair */
/** @typedef {{students: number[], example: number, cause?: string}} SharedMistake */

/**
 * @typedef {object} Problem
 * @property {string} name
 * @property {string} [title]
 * @property {string} limits
 * @property {Test[]} tests
 * @property {SharedMistake[]} groups
 * @property {number[][]} identical
 * @property {{pairs: SimilarPair[], tooShort: number}} similar
 */

/** @typedef {{problem: number, inputFile: string, answerFile: string, input: Excerpt, lucky: number[], failing: number}} Challenge */
/** @typedef {{student: number, problem: number, before?: number, after?: number}} Change */

/**
 * @typedef {object} ClassData
 * @property {Problem[]} problems
 * @property {Skipped[]} skipped
 * @property {Challenge[]} challenges
 * @property {Change[]} changes
 * @property {string[]} warnings
 * @property {boolean} challenged
 * @property {boolean} weighted whether an assignment gives the parts their points
 * @property {string[][]} reviews by student
 */
