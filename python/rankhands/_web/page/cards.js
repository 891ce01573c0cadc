// Playing cards. Each suit has its own shape as well as its own colour, and a wild card has a star.

import { make } from "./dom.js";

/** @type {Record<string, [string, string]>} */
const SUITS = { s: ["♠", "spades"], h: ["♥", "hearts"], d: ["♦", "diamonds"], c: ["♣", "clubs"] };
/** @type {Record<string, string>} */
const RANKS = { A: "ace", K: "king", Q: "queen", J: "jack", T: "10" };
/** Asks for a plain glyph, where a phone would draw an emoji. */
const AS_TEXT = "\uFE0E";

/**
 * `ace of spades`.
 * @param {string} card
 */
export function spoken(card) {
  if (card === "??") return "hidden card";
  return card === "Jk" ? "joker" : `${RANKS[card[0]] ?? card[0]} of ${SUITS[card[1]][1]}`;
}

/** @param {import("./types.js").Card} card */
export function face({ card, down, wild }) {
  const label = spoken(card) + (wild ? ", wild" : "") + (down && card !== "??" ? ", face down" : "");
  if (card === "??") return make("span", { class: "card back", role: "img", "aria-label": label });
  const [sign, suit] = card === "Jk" ? ["✦", "joker"] : SUITS[card[1]];
  const rank = card === "Jk" ? "Jk" : card[0].replace("T", "10");
  const kind = `card ${suit}${wild ? " wild" : ""}${down ? " down" : ""}`;
  return make(
    "span",
    { class: kind, role: "img", "aria-label": label },
    make("b", {}, rank),
    make("i", {}, sign + AS_TEXT),
  );
}

/**
 * Cards side by side. They overlap if there is no room.
 * @param {import("./types.js").Card[]} cards
 */
export function row(cards) {
  const mixed = cards.some((each) => each.down) && cards.some((each) => !each.down);
  return make(
    "span",
    { class: `cards${mixed ? " mixed" : ""}` },
    cards.map((each) => make("span", { class: each.card === "??" ? "thin" : null }, face(each))),
  );
}

/**
 * A sentence from the server, with `Ah` as a small A♥. Names are left alone, even one such as `As`.
 * @param {string} text
 * @param {string[]} names
 */
export function sentence(text, names) {
  const escaped = [...names]
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const pieces = text.split(
    new RegExp(`(${[...escaped.map((name) => `(?:^|\\b)${name}\\b`), "\\b[2-9TJQKA][shdc]\\b"].join("|")})`),
  );
  return pieces.map((piece, place) => {
    if (place % 2 === 0 || names.includes(piece)) return piece;
    const [sign, suit] = SUITS[piece[1]];
    return make(
      "span",
      { class: `word ${suit}`, role: "img", "aria-label": spoken(piece) },
      piece[0].replace("T", "10") + sign + AS_TEXT,
    );
  });
}
