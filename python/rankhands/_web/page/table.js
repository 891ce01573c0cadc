// What everybody at the table looks at: the seats, the middle, and one's own hand.

import { row, sentence } from "./cards.js";
import { make } from "./dom.js";
import { piles } from "./money.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Seat} Seat */

/**
 * The seats from this player's left. Their own comes last, and on a large screen it is at the bottom.
 * @param {State} state
 */
export function seats(state) {
  const after = state.seats.findIndex((seat) => seat.name === state.you) + 1;
  return [...state.seats.slice(after), ...state.seats.slice(0, after)].map((seat, place, all) => {
    const item = make(
      "li",
      { class: classesOf(seat, state) },
      plate(seat, state),
      seat.cards.length > 0 && row(seat.cards),
      doings(seat, state),
    );
    const angle = Math.PI / 2 + (2 * Math.PI * (place + 1)) / all.length;
    // The square root squares off the circle, so that the seats spread along the table's long sides.
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((each) => Math.sign(each) * Math.abs(each) ** 0.75);
    item.style.setProperty("--x", x.toFixed(3));
    item.style.setProperty("--y", y.toFixed(3));
    return item;
  });
}

/**
 * @param {Seat} seat
 * @param {State} state
 */
function classesOf(seat, state) {
  const idle = state.deal && !state.deal.over ? !seat.live : Boolean(seat.status);
  const closed = seat.cards.every((each) => each.card === "??");
  const faces = seat.cards.filter((each) => each.card !== "??").length;
  const marks = { seat: true, closed, awaited: seat.awaited, idle, winner: seat.won, you: seat.name === state.you };
  return Object.entries({ ...marks, crowded: faces > 5, heaped: faces > 7 })
    .flatMap(([name, holds]) => (holds ? [name] : []))
    .join(" ");
}

/**
 * @param {Seat} seat
 * @param {State} state
 */
function plate(seat, state) {
  return make(
    "div",
    { class: "plate" },
    seat.dealer && make("span", { class: "dealer", role: "img", "aria-label": "dealer" }, "D"),
    make("bdi", { class: "name" }, seat.name),
    seat.bot && !seat.name.toLowerCase().startsWith("bot") && make("span", { class: "tag" }, "bot"),
    !seat.here && !state.result && make("span", { class: "tag" }, seat.taken ? "offline" : "free"),
    make("span", { class: "stack" }, seat.stack),
  );
}

/**
 * @param {Seat} seat
 * @param {State} state
 */
function doings(seat, state) {
  // The chips beside it say how much.
  const lastMove = seat.bet ? seat.said.replace(/( to)? [\d.]+$/, "") : seat.said;
  const words = seat.won ? `wins ${seat.won}` : seat.status || (seat.awaited ? "to act" : lastMove);
  const bet =
    seat.bet &&
    make(
      "span",
      { class: "bet" },
      piles(seat.bet, state.chips),
      make("span", { class: "unseen" }, "has bet "),
      seat.bet,
    );
  return make(
    "div",
    { class: "doings" },
    make(
      "span",
      {},
      sentence(
        words,
        state.seats.map((each) => each.name),
      ),
    ),
    bet,
  );
}

/**
 * `Ann wins 0.60`, for each who won something in a deal that is over.
 * @param {Seat[]} seats
 */
export function winnings(seats) {
  return seats.filter((seat) => seat.won).map((seat) => `${seat.name} wins ${seat.won}`);
}

/** @param {State} state */
function whyEmpty({ result, called_off, seats }) {
  if (result) return "Thanks for playing";
  if (called_off) return "The deal was called off, and every chip went back";
  return seats.length < 2 ? "Waiting for players" : "Ready for the first deal";
}

/** @param {State} state */
export function middle(state) {
  const { deal, chips, seats, result } = state;
  if (!deal || result) return [make("p", { class: "empty" }, whyEmpty(state))];
  const labelled = deal.boards.length > 1 || deal.boards[0]?.label !== "board";
  return [
    !deal.over && make("p", { class: "pot" }, piles(deal.pot, chips), "Pot ", make("b", {}, deal.pot)),
    deal.over && make("p", { class: "verdict" }, winnings(seats).join(", ") || "The deal is over"),
    make(
      "div",
      { class: deal.boards.length > 1 ? "boards many" : "boards" },
      deal.boards.map(({ label, cards }) =>
        make("div", { role: "group", "aria-label": label }, labelled && make("small", {}, label), row(cards)),
      ),
    ),
    !deal.over &&
      deal.playing_for.join() !== "high" &&
      make("p", { class: "fact" }, `Playing for ${deal.playing_for.join(", ")}`),
    deal.wild && make("p", { class: "fact wilds" }, `★ Wild: ${deal.wild}`),
  ];
}

/** @param {State} state */
export function hand(state) {
  const seat = state.seats.find((each) => each.name === state.you);
  if (!seat || state.result) return [];
  const isPicking = state.choices.some((choice) =>
    choice.cards?.every((card) => seat.cards.some((own) => own.card === card)),
  );
  const showsCards = seat.cards.length > 0 && !isPicking && !state.deal?.over;
  const has = showsCards || isPicking ? (state.deal?.you_have ?? []) : [];
  return [
    make(
      "div",
      { class: classesOf(seat, state) },
      plate(seat, state),
      showsCards && row(seat.cards),
      has.length > 0 &&
        make("p", { class: "have" }, has.length > 1 ? "You have, for " : "You have: ", sentence(has.join("; "), [])),
      // On a phone, the last hand's result hides the middle of the table.
      state.deal?.showdown && !state.deal.over && make("p", { class: "have" }, `The pot is now ${state.deal.pot}`),
      (seat.bet || seat.status || seat.won) && doings({ ...seat, awaited: false, said: "" }, state),
    ),
  ];
}
