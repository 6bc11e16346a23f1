// The shapes that the API sends. A card is its text, such as "As", and an unseen one is "??".

/** @typedef {{kind: string, seat: number, cards: string[]}} DealEvent */

/**
 * @typedef {object} View
 * @property {number} seat
 * @property {{name: string, bura_wins: string}} rules
 * @property {number} target
 * @property {string[]} hand
 * @property {string} trump_card
 * @property {number} stock
 * @property {string[]} table
 * @property {number | null} turn
 * @property {number[]} points
 * @property {number[]} face_down
 * @property {string[]} legal
 * @property {Record<string, string>} objections
 * @property {DealEvent[]} history
 * @property {{winner: number | null, reason: string, points: number[]} | null} result
 * @property {string[][] | null} hands
 * @property {string[][] | null} piles
 */

/** @typedef {{winner: number | null, reason: string, payout: string}} Outcome */
/** @typedef {{server_seed: string, seeds: string[], deck: string[]}} Proof */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version
 * @property {string} status
 * @property {number} seat
 * @property {string} stake
 * @property {string} commitment
 * @property {string | null} bot
 * @property {boolean} assisted
 * @property {View} view
 * @property {Outcome | null} outcome
 * @property {Proof | null} proof
 */

/**
 * @typedef {object} Profile
 * @property {string} balance
 * @property {string} held
 * @property {string} commitment
 * @property {boolean} can_refill
 * @property {string[]} unfinished
 */

/** @typedef {{opponent: string, stake: string, rules: {bura_wins: string}}} Terms */

/**
 * The least that the table needs of a game.
 * @typedef {object} Position
 * @property {View} view
 * @property {number} [version] a source's position that is no newer than the last one is dropped
 * @property {string} [stake]
 * @property {{winner: number | null} | null} [outcome]
 */

/**
 * Where the table's games come from. With no `act`, the table is only watched.
 * @typedef {object} Source
 * @property {string[]} [names] by seat
 * @property {boolean} [isOpen] whether to show the faces of known cards that lie face down
 * @property {(game: any, action: string) => Promise<Position>} [act] may throw a Refusal
 * @property {(game: any) => Promise<Position>} [resign]
 * @property {(show: (game: Position) => void, signal: AbortSignal) => void} [follow]
 * @property {(game: any) => void} [end] called once the piles have been counted
 */

export {};
