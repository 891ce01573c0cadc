// The referee: tap in hands that were played with real cards. The server says who won, or what the odds are.

import { face, spoken } from "./cards.js";
import { button, byId, draw, make, toggle } from "./dom.js";
import { showdownPanel, whoWins } from "./outcome.js";
import { pickGame } from "./picker.js";
import { closeSheet, showRules } from "./sheet.js";
import { complain, connect, on, send } from "./socket.js";

/** @typedef {{label: string, size: number, cards: string[]}} Pile */
/** @typedef {{name: string, bet: string, folded: boolean, declared: string, piles: Pile[]}} Entry */

const RANKS = "AKQJT98765432";
/** The most cards that a hand can grow to. */
const MOST_CARDS = 16;
const HOW_TO_GO_ON = "Hands differ in size, so tap an empty place to start the next.";

let spec = "holdem";
let wanted = spec;
/** @type {import("./types.js").Shape} */
let shape;
/** @type {Entry[]} */
const entries = [];
/** @type {Pile[]} */
let boards = [];
// Where the next card goes.
/** @type {Pile | undefined} */
let current;
let follows = "";
let asking = 0;

const allPiles = () => [...entries.flatMap((entry) => entry.piles), ...boards];

function addPlayer() {
  const names = entries.map((entry) => entry.name);
  let number = 1;
  while (names.includes(`Player ${number}`)) number++;
  entries.push({ name: `Player ${number}`, bet: "", folded: false, declared: "", piles: [] });
}

/** @param {string} game */
function askShape(game = spec) {
  wanted = game;
  send("shape", { game, players: entries.length });
}

/** @param {import("./types.js").Shape} latest */
function takeShape(latest) {
  const isNewGame = !shape || wanted !== spec;
  [shape, spec] = [latest, wanted];
  if (isNewGame) closeSheet();
  while (entries.length < shape.min_seats) addPlayer();
  const apart = shape.down_matters && shape.down > 0;
  const sizes = apart ? { down: shape.down, up: shape.up } : { cards: shape.down + shape.up };
  for (const entry of entries) {
    if (isNewGame || !entry.piles.length) {
      entry.piles = Object.entries(sizes).flatMap(([label, size]) =>
        size || shape.grows ? [{ label, size, cards: [] }] : [],
      );
    }
  }
  const labels = shape.board ? shape.board_labels : [];
  boards = labels.map((label, place) => ({
    label,
    size: shape.board,
    cards: isNewGame ? [] : (boards[place]?.cards ?? []),
  }));
  current = allPiles().find((pile) => pile.cards.length < pile.size);
  changed();
}

function clear() {
  for (const entry of entries) Object.assign(entry, { bet: "", folded: false, declared: "", piles: [] });
  [boards, follows] = [[], ""];
  takeShape(shape);
}

/** @param {string} card */
function addCard(card) {
  if (!current || current.cards.length >= (shape.grows ? MOST_CARDS : current.size)) return;
  current.cards.push(card);
  const piles = allPiles();
  const later = [...piles.slice(piles.indexOf(current)), ...piles];
  if (current.cards.length === current.size && !shape.grows)
    current = later.find((pile) => pile.cards.length < pile.size);
  changed();
}

function changed() {
  show();
  askSoon();
}

/** Waits for a pause in the tapping. */
function askSoon() {
  clearTimeout(asking);
  byId("outcome").classList.add("stale");
  asking = setTimeout(ask, 250);
}

function ask() {
  if (!allPiles().some((pile) => pile.cards.length)) return tell("Tap in the cards, from the dealer's left.");
  const isBlank = (/** @type {Entry} */ entry) => !entry.folded && entry.piles.every((pile) => !pile.cards.length);
  if (shape.grows && entries.some(isBlank)) return tell(HOW_TO_GO_ON);
  const players = entries.map(({ piles, ...rest }) => {
    const texts = piles
      .filter((pile) => pile.cards.length)
      .map(({ label, cards }) => (label === "down" ? `(${cards.join(" ")})` : cards.join(" ")));
    return { ...rest, cards: texts.join(" ") };
  });
  const board = boards.some((pile) => pile.cards.length) ? boards.map((pile) => pile.cards.join(" ")).join(" / ") : "";
  send("referee", { game: spec, players, board, follows });
}

/**
 * @param {string} gist one line above the deck, which stays in sight while cards are tapped in
 * @param {import("./dom.js").Child[]} children the whole of it, below the hands
 */
function tell(gist, children = []) {
  byId("gist").textContent = gist;
  byId("outcome").classList.remove("stale");
  draw(byId("outcome"), performance.now(), () => children);
}

/** @param {import("./types.js").Ruling} ruling */
function takeRuling({ showdown, odds, notes }) {
  if (showdown) {
    const names = entries.map((entry) => entry.name);
    tell(whoWins(showdown.winners), showdownPanel(showdown, names));
    if (!current && !document.activeElement?.matches("input, select")) byId("outcome").scrollIntoView();
    return;
  }
  const rows = (odds ?? []).map(({ name, equity }) => {
    const bar = make("meter", { min: 0, max: 100, value: equity.replace("%", ""), "aria-hidden": "true" });
    return make("tr", {}, make("th", { scope: "row" }, name), make("td", {}, bar), make("td", {}, equity));
  });
  tell((odds ?? []).map(({ name, equity }) => `${name}: ${equity}`).join(" · "), [
    make("h2", {}, "The odds"),
    make("table", {}, make("tbody", {}, rows)),
    ...notes.map((note) => make("small", {}, `${note} `)),
  ]);
}

/**
 * A pile's cards, each of which a tap takes away, and its empty places.
 * @param {Pile} pile
 * @param {string} owner
 */
function pileRow(pile, owner) {
  const title = owner ? `${owner}, ${pile.label}` : pile.label;
  const cards = pile.cards.map((card, place) => {
    const takeAway = () => {
      pile.cards.splice(place, 1);
      current = pile;
      changed();
    };
    return button(face({ card, down: false, wild: false }), takeAway, {
      "aria-label": `Take away the ${spoken(card)}`,
    });
  });
  const empty = Math.max(pile.size - cards.length, shape.grows ? 1 : 0);
  const choose = () => {
    current = pile;
    show();
  };
  const places = Array.from({ length: empty }, () => make("span", { class: "card place" }));
  return make(
    "div",
    { class: "pile-row", role: "group", "aria-label": title },
    pile.label !== "cards" && make("small", {}, pile.label),
    cards,
    empty > 0 && toggle(places, pile === current, choose, { "aria-label": `Add to ${title}`, class: "places" }),
  );
}

/**
 * A box or a list whose value is kept as it is typed.
 * @param {HTMLInputElement | HTMLSelectElement} control
 * @param {string} value
 * @param {(value: string) => void} keep
 */
function bound(control, value, keep) {
  control.value = value;
  control.addEventListener("input", () => {
    keep(control.value);
    askSoon();
  });
  return control;
}

/**
 * @param {string} label
 * @param {string[]} values
 */
function choices(label, values) {
  return make(
    "select",
    { "aria-label": label },
    make("option", { value: "" }, `${label}…`),
    values.map((value) => make("option", {}, value)),
  );
}

/**
 * @param {Entry} entry
 * @param {number} place
 */
function entryRow(entry, place) {
  /** @param {Partial<Entry>} change */
  const set = (change) => Object.assign(entry, change);
  const fold = (/** @type {boolean} */ folded) => {
    set({ folded });
    changed();
  };
  const remove = () => {
    entries.splice(place, 1);
    askShape();
  };
  const name = make("input", { type: "text", "aria-label": `Name of player ${place + 1}`, maxlength: 24 });
  const bet = make("input", {
    type: "text",
    inputmode: "decimal",
    "aria-label": `Put in by player ${place + 1}`,
    placeholder: "put in",
  });
  const fields = [
    bound(name, entry.name, (name) => set({ name })),
    bound(bet, entry.bet, (bet) => set({ bet })),
    toggle("Folded", entry.folded, fold, { "data-key": `folded ${place}` }),
    entries.length > shape.min_seats && button("×", remove, { "aria-label": `Remove player ${place + 1}` }),
  ];
  return make(
    "div",
    { class: "entry" },
    make("div", { class: "fields" }, fields),
    entry.piles.map((pile) => pileRow(pile, `player ${place + 1}`)),
    shape.declares &&
      bound(choices("Declared", ["high", "low", "both"]), entry.declared, (declared) => set({ declared })),
  );
}

function keypad() {
  const used = allPiles().flatMap((pile) => pile.cards);
  /** @param {string} card */
  const key = (card) => {
    const left = shape.deck.filter((each) => each === card).length - used.filter((each) => each === card).length;
    return button(face({ card, down: false, wild: false }), () => addCard(card), {
      disabled: left < 1,
      "data-key": card,
    });
  };
  const naturals = [..."shdc"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  return [
    make(
      "div",
      { class: "keypad", role: "group", "aria-label": "The deck" },
      [...naturals, ...new Set(shape.deck.filter((card) => card === "Jk"))].map(key),
    ),
  ];
}

function show() {
  const more = () => {
    addPlayer();
    askShape();
  };
  const keepFollows = (/** @type {string} */ rank) => {
    follows = rank;
  };
  draw(byId("top"), shape.game, () => [
    make("h1", {}, make("small", {}, "Referee "), shape.game),
    button("Game", () => pickGame(askShape)),
    button("Rules", () => showRules(spec)),
  ]);
  draw(byId("entries"), performance.now(), () => [
    ...entries.map(entryRow),
    boards.length > 0 &&
      make(
        "div",
        { class: "entry" },
        boards.map((pile) => pileRow(pile, "")),
      ),
    shape.follows && bound(choices("Rank that follows", ["none", ...RANKS]), follows, keepFollows),
    make("div", { class: "buttons" }, button("Add a player", more), button("Clear", clear)),
  ]);
  draw(byId("deck"), performance.now(), () => (current ? keypad() : []));
  document.querySelector(".places[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
}

on("open", () => askShape());
on("shape", takeShape);
on("referee", takeRuling);
on("refused", ({ to, reason }) => (to === "referee" ? tell(reason) : complain(reason)));
addPlayer();
addPlayer();
connect();
