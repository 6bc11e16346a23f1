// The shapes that the API sends. A card is its text, such as "As", and an unseen one is "??".

/** @typedef {{kind: string, seat: number, cards: string[]}} DealEvent */

/**
 * A game's name, and its options as they are written. A single deal has no `to`.
 * @typedef {object} Rules
 * @property {string} name
 * @property {number} [seats]
 * @property {string} [discards]
 * @property {string} [bura_wins]
 * @property {number} [to]
 * @property {string} [raises]
 */

/**
 * What the rules make of the table, so that a page need not know them.
 * @typedef {object} Form
 * @property {number[]} sides by seat
 * @property {number} hand_size
 * @property {"claim" | "reach" | "count"} deal_end
 * @property {boolean} has_open_discards
 * @property {boolean} has_penalties whether the score is penalties, and the lowest wins
 */

/** @typedef {{winner: number | null, reason: string, points: number[]}} Result */

/**
 * A raise, until it is answered. The prospects are those of the seat that must answer.
 * @typedef {{seat: number, value: number, if_folded: Prospect, if_lost: Prospect}} Offer
 */
/** @typedef {{score: number[], ends_match: boolean}} Prospect what an answer could lead to */

/**
 * One deal of a match. Its score is by side, and includes it.
 * @typedef {object} DealSummary
 * @property {number} number counted from 1
 * @property {number} leader
 * @property {Result | null} result null if the game was given up during it
 * @property {number} value
 * @property {number[]} score
 * @property {boolean} is_crawford
 */

/**
 * @typedef {object} View
 * @property {number} seat
 * @property {Rules} rules
 * @property {Form} form
 * @property {number} target
 * @property {string[]} hand
 * @property {string} trump_card
 * @property {number} stock
 * @property {string[]} table
 * @property {number | null} turn
 * @property {number[]} points by side, as are `face_down` and `piles`
 * @property {number[]} face_down
 * @property {string[]} legal
 * @property {Record<string, string>} objections by selection of cards, and for "raise"
 * @property {DealEvent[]} history of the present deal
 * @property {Result | null} result
 * @property {string[][] | null} hands
 * @property {string[][] | null} piles
 * @property {DealEvent[]} trick
 * @property {number} leader of the deal's first trick
 * @property {number} deal_number
 * @property {number[]} score by side, with this deal once it has a result
 * @property {number[]} score_before without it
 * @property {number} value what the deal is worth
 * @property {Offer | null} offer
 * @property {number | null} last_raiser
 * @property {boolean} is_crawford
 */

/** @typedef {Pick<View, "value" | "offer">} Bidding */

/**
 * @typedef {object} Outcome
 * @property {number | null} winner a side
 * @property {number[]} winners seats
 * @property {string} reason the last deal's, or "resigned" or "timeout"
 * @property {number | null} forfeited_by the seat that resigned or ran out of time
 * @property {string} payout
 * @property {number[]} score
 * @property {DealSummary[]} deals
 */

/** @typedef {{server_seed: string, seeds: string[], deck: string[], decks: string[][]}} Proof */
/** @typedef {{wins: number[], draws: number}} Series a chain of rematches, with wins by seat */

/** @typedef {{name: string | null, is_bot: boolean, rating?: number | null}} Person */
/** @typedef {Person & {is_computer: boolean, is_creator: boolean, is_invited: boolean}} Sitter */
/** @typedef {{move_ms: number, reserve_ms: number[], left_ms: number | null}} Clock */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} version
 * @property {"open" | "playing" | "over" | "cancelled"} status
 * @property {"computer" | "friend" | "anyone" | "tournament"} kind
 * @property {"creator" | "opponent" | "invited" | "spectator"} role
 * @property {number | null} seat
 * @property {string} stake
 * @property {Rules} rules
 * @property {string} commitment
 * @property {string | null} bot
 * @property {boolean} assisted
 * @property {boolean} unrated by its players' choice
 * @property {string | null} tournament
 * @property {Person} creator
 * @property {number | null} creator_seat
 * @property {Person[] | null} players
 * @property {(Sitter | null)[] | null} seats at a table of three or four; null is an empty one
 * @property {string | null} invited
 * @property {number | null} expires_in_ms
 * @property {Clock | null} clock
 * @property {string | null} rematch_of
 * @property {string | null} rematch
 * @property {Series | null} series
 * @property {View} view null until the game is dealt
 * @property {number | null} next_deal_in_ms set between deals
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
 * @property {string[] | null} plays the rules that a bot account may be challenged to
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
 * @property {Person | null} opponent at a larger table, its host or else the first other
 * @property {number} empty_seats
 * @property {boolean} has_just_begun
 * @property {string | null} rematch_of
 * @property {string | null} tournament
 * @property {boolean} has_clock
 * @property {boolean} is_your_turn
 * @property {number} left_ms
 * @property {number | null} seat
 * @property {number[] | null} score by side
 */

/** @typedef {Profile & {games: Item[]}} Inbox */

/**
 * @typedef {object} Terms
 * @property {string} opponent
 * @property {string} stake
 * @property {Partial<Rules> | string} rules
 */

/**
 * The least that the table needs of a game.
 * @typedef {object} Position
 * @property {View} view
 * @property {number} [version] a source's position that is no newer than the last one is dropped
 * @property {string} [stake]
 * @property {{winners: number[]} | null} [outcome] the winning seats
 * @property {number | null} [next_deal_in_ms] set if another deal will follow by itself
 * @property {Clock | null} [clock]
 * @property {Game["kind"]} [kind]
 */

/**
 * Where the table's games come from. With no `act`, the table is only watched.
 * @typedef {object} Source
 * @property {(string | null)[]} [names] by seat; null is "You" below and "Opponent" above
 * @property {number[]} [computers] the seats that the computer plays
 * @property {boolean} [isOpen] whether to show the faces of known cards that lie face down
 * @property {(game: any, action: string) => Promise<Position>} [act] may throw a Refusal
 * @property {(game: any) => Promise<Position>} [resign]
 * @property {(show: (game: Position) => void, signal: AbortSignal) => void} [follow]
 * @property {(game: any) => void} [end] called once the whole game is over and counted
 */

export {};
