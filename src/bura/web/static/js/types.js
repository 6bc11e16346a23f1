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

/** @typedef {{name: string | null, is_bot: boolean, rating?: number | null}} Person */
/** @typedef {{move_ms: number, reserve_ms: number[], left_ms: number | null}} Clock */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version
 * @property {"open" | "playing" | "over" | "cancelled"} status
 * @property {"computer" | "friend" | "anyone"} kind
 * @property {"creator" | "opponent" | "invited" | "spectator"} role
 * @property {number | null} seat
 * @property {string} stake
 * @property {{name: string, bura_wins: string}} rules
 * @property {string} commitment
 * @property {string | null} bot
 * @property {boolean} assisted
 * @property {Person} creator
 * @property {Person[] | null} players
 * @property {string | null} invited
 * @property {number | null} expires_in_ms
 * @property {Clock | null} clock
 * @property {string | null} rematch_of
 * @property {string | null} rematch
 * @property {View} view null until the game is dealt
 * @property {Outcome | null} outcome
 * @property {Proof | null} proof
 */

/**
 * @typedef {object} Profile
 * @property {string} id
 * @property {string | null} name
 * @property {string} balance
 * @property {string} held
 * @property {string} commitment
 * @property {boolean} can_refill
 * @property {string[]} unfinished
 * @property {string[]} challenges
 */

/**
 * A game or an offer between people, as the player's inbox lists it.
 * @typedef {object} Item
 * @property {string} id
 * @property {number} version
 * @property {Game["kind"]} kind
 * @property {"open" | "playing"} status
 * @property {Game["role"]} role
 * @property {string} stake
 * @property {Game["rules"]} rules
 * @property {Person | null} opponent
 * @property {string | null} rematch_of
 * @property {boolean} has_clock
 * @property {boolean} is_your_turn
 * @property {number} left_ms
 */

/** @typedef {Profile & {games: Item[]}} Inbox */

/**
 * @typedef {object} Terms
 * @property {string} opponent
 * @property {string} stake
 * @property {{bura_wins: string}} rules
 */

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
 * @property {(string | null)[]} [names] by seat; null is "You" below and "Opponent" above
 * @property {boolean} [isOpen] whether to show the faces of known cards that lie face down
 * @property {(game: any, action: string) => Promise<Position>} [act] may throw a Refusal
 * @property {(game: any) => Promise<Position>} [resign]
 * @property {(show: (game: Position) => void, signal: AbortSignal) => void} [follow]
 * @property {(game: any) => void} [end] called once the piles have been counted
 */

export {};
