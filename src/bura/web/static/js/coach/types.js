// The shapes that the coach's routes send. A chance runs from 0 to 1, and a draw counts as a half.

/** @import {Rules, View} from "../types.js" */

/**
 * @typedef {object} Fact
 * @property {string} code
 * @property {string} action
 * @property {Record<string, number>} numbers
 * @property {Record<string, number>} chances
 * @property {Record<string, string[]>} cards
 */

/** @typedef {{action: string, win_chance: number, loss: number, is_mistake: boolean, facts: Fact[]}} Choice */

/** @typedef {{swing: number}} Stakes in a match: how much of its chance hangs on this deal */

/** @typedef {{choices: Choice[], stakes?: Stakes}} Hint with `stakes`, the chances are of winning the match */

/** @typedef {{kind: string, grade: string, better: string, loss: number}} Fault */

/**
 * @typedef {object} Decision
 * @property {number} index
 * @property {number} seat
 * @property {string} action
 * @property {string} best
 * @property {number} loss
 * @property {string} grade
 * @property {string | null} mistake
 * @property {Choice[]} choices best first
 * @property {Stakes} [stakes]
 * @property {Fault[]} [faults] in a match, where one move may be a missed raise and a wrong card
 */

/** @typedef {{decisions: number, mistakes: number, mean_loss: number, luck: number, skill: number, guesses: number, forfeit: number, start?: number}} SeatSummary luck and what follows it are its side's */

/** @typedef {{format: number, decisions: Decision[], curve: number[], sides?: {curve: number[]}[], seats: SeatSummary[]}} Review its own curve is side 0's */

/** @typedef {{format: number, seats: SeatSummary[], deals: {review: Review}[]}} MatchReview */

/** @typedef {Pick<View, "stock" | "turn" | "score" | "value" | "offer"> & {events: number}} Stop */

/**
 * @typedef {object} ReplayedDeal
 * @property {string[]} actions
 * @property {Stop[]} stops
 * @property {View[]} views each seat's, at the last stop
 * @property {string} ended
 * @property {number[]} winners seats
 */

/**
 * @typedef {object} Players
 * @property {(string | null)[]} players
 * @property {string | null} bot
 * @property {number[]} computers seats
 * @property {number | null} seat the reader's own
 * @property {number | null} forfeited_by the seat that resigned or ran out of time, if it is known
 * @property {ReplayedDeal[]} [deals] of a match
 */

/** @typedef {Players & ReplayedDeal} Replay in a match, `ended` and `winners` are the whole game's */

/** @typedef {{points: number, face_down: number, target: number, most: number, by_count: number, likely: number | null}} Meter */

/** @typedef {{version: number, hint: Hint | null, meter: Meter | null, places: Record<string, string>}} Help */

/** @typedef {{solved: number, streak: number, run: number}} Standing */

/** @typedef {{action: string, is_solved: boolean, hint: Hint}} Attempt */

/** @typedef {Attempt & {counts: boolean, is_daily: boolean, standing: Standing}} Verdict */

/**
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {string} theme
 * @property {string} [day] the date whose daily puzzle it is
 * @property {View} view
 * @property {Record<string, string>} places
 * @property {Standing} standing
 * @property {Attempt} [attempt] the answer that counted
 */

/** @typedef {{id: string, ended_ms: number, rules: Rules, decisions: number, mistakes: number, loss: number, luck: number, costs: Record<string, number>}} ReviewedGame */

/** @typedef {{games: ReviewedGame[], unreviewed: string[]}} Progress */

export {};
