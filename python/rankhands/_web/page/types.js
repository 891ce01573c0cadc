// What the server sends. docs/internals/browser.md explains each field. Money is always decimal text.

/** @typedef {{card: string, down: boolean, wild: boolean}} Card */
/** @typedef {{colour: string, value: string}} Chip */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {boolean} bot
 * @property {string} stack
 * @property {string} bought
 * @property {boolean} here
 * @property {boolean} taken
 * @property {boolean} dealer
 * @property {boolean} awaited
 * @property {boolean} live
 * @property {boolean} away
 * @property {boolean} skipping
 * @property {boolean} donated
 * @property {string} status
 * @property {?string} bet
 * @property {string} said
 * @property {?string} won
 * @property {Card[]} cards
 */

/**
 * @typedef {object} Showdown
 * @property {string[]} winners
 * @property {string[]} lines
 * @property {Record<string, string>} payouts
 * @property {{player: string, parts: {part: string, words: string, cards: Card[], wins: boolean}[]}[]} hands
 */

/**
 * @typedef {object} Deal
 * @property {number} number
 * @property {string} game
 * @property {boolean} over
 * @property {string} pot
 * @property {string} wild
 * @property {string[]} playing_for
 * @property {?number} seconds_left
 * @property {{label: string, cards: Card[]}[]} boards
 * @property {string[]} story
 * @property {number} told
 * @property {string[]} you_have
 * @property {?Showdown} showdown
 */

/**
 * @typedef {object} Choice
 * @property {string} kind
 * @property {string} label
 * @property {string} [price]
 * @property {boolean} [is_all_in]
 * @property {string} [min]
 * @property {string} [max]
 * @property {string} [step]
 * @property {string} [all_in_at]
 * @property {string[]} [amounts]
 * @property {{label: string, amount: string}[]} [sizes]
 * @property {string[]} [cards]
 * @property {number} [min_cards]
 * @property {number} [max_cards]
 * @property {string[]} [players]
 */

/**
 * @typedef {object} Result
 * @property {Record<string, string>} stacks
 * @property {Record<string, string>} net
 * @property {{payer: string, payee: string, amount: string}[]} payments
 */

/**
 * @typedef {object} State
 * @property {"join" | "host" | "watch"} link
 * @property {?string} you
 * @property {string[]} may
 * @property {string} turn
 * @property {?string} join_url
 * @property {string} watch_url
 * @property {string} referee_url
 * @property {Chip[]} chips
 * @property {string} buy_in
 * @property {?number} clock
 * @property {string[]} rotation
 * @property {boolean} free_rebuys
 * @property {Seat[]} seats
 * @property {?Deal} deal
 * @property {Choice[]} choices
 * @property {boolean} at_once
 * @property {?{game: string, about: string, dealer: ?string, why_not: ?string}} next
 * @property {?Result} result
 * @property {boolean} called_off
 * @property {?{name: string, stack: string, net: string}} left
 */

/**
 * @typedef {object} Menu
 * @property {{name: string, about: string, family: string, seats: number[], fits: boolean}[]} games
 * @property {{name: string, about: string}[]} modifiers
 */

/** @typedef {{game: string, about: string, rules: [string, string][]}} Rules */

/**
 * @typedef {object} Shape
 * @property {string} game
 * @property {number} min_seats
 * @property {number} down
 * @property {number} up
 * @property {boolean} grows
 * @property {boolean} down_matters
 * @property {string[]} board_labels
 * @property {number} board
 * @property {boolean} declares
 * @property {boolean} follows
 * @property {string[]} deck
 */

/** @typedef {{showdown: ?Showdown, odds: ?{name: string, equity: string}[], notes: string[]}} Ruling */

export {};
