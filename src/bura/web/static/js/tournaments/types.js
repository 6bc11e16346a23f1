// The shapes that the API sends of a tournament.

/** @import {Person, Rules} from "../types.js" */

/**
 * @typedef {object} Figures
 * @property {number} place
 * @property {number} score
 * @property {number} buchholz
 * @property {number} sonneborn_berger
 * @property {string} prize
 * @property {"active" | "absent" | "withdrawn" | "expelled"} state
 */
/** @typedef {Person & Figures} Placed */

/**
 * @typedef {object} Board
 * @property {number} number
 * @property {Person[]} players one for a bye
 * @property {string | null} game
 * @property {boolean} is_dealt
 * @property {string | null} result
 */

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {number} version
 * @property {string} name
 * @property {"open" | "playing" | "over" | "cancelled"} status
 * @property {Rules} rules
 * @property {number} round
 * @property {number} rounds
 * @property {number} entrants
 * @property {number | null} starts_ms
 * @property {number} sit_seconds
 * @property {string | null} organiser
 * @property {boolean} is_organiser
 * @property {string[]} purses by place
 * @property {Placed[]} standings
 * @property {Board[]} boards of the present round
 * @property {Placed | null} you
 * @property {Board | null} your_board
 * @property {string | null} game
 * @property {string | null} next
 */

export {};
