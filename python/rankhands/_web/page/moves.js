// A player's moves, drawn from the choices that the server lists: a tap, an amount, or some cards.

import { face } from "./cards.js";
import { button, draw, fill, make, toggle } from "./dom.js";
import { exact, piles, written } from "./money.js";
import { confirmFirst } from "./sheet.js";
import { send } from "./socket.js";

/** @typedef {import("./types.js").State} State */
/** @typedef {import("./types.js").Choice} Choice */
/** @typedef {(action: string, isAllIn?: boolean) => void} Mover */

/** A slider with more stops than this skips some. */
const MOST_STOPS = 100000n;

/** @param {State} state */
export function moves(state) {
  /** @type {Mover} */
  const move = (action, isAllIn) => {
    const go = () => send("move", { turn: state.turn, action });
    const stack = state.seats.find((seat) => seat.name === state.you)?.stack;
    if (isAllIn) confirmFirst(`This stakes all of your ${stack}.`, "Confirm all in", go);
    else go();
  };
  /** @type {HTMLElement[]} */
  const controls = [];
  const buttons = state.choices.map((choice) => {
    if (choice.cards || choice.step) {
      const [control, go] = choice.cards ? cardPicker(choice, state, move) : amountPicker(choice, state, move);
      controls.push(...control);
      return go;
    }
    const label = [choice.label, choice.price && make("span", { class: "price" }, ` ${choice.price}`)];
    return button(label, () => move(choice.kind, choice.is_all_in), { "data-kind": choice.kind });
  });
  return [...controls, make("div", { class: "buttons" }, buttons)];
}

/**
 * The amounts that a choice allows, as stops on a slider.
 * @param {Choice} choice
 * @returns {{last: number, at: (stop: number) => string, of: (amount: string) => number}}
 */
function stopsOf({ min = "0", max = "0", step = "1", amounts }) {
  if (amounts)
    return { last: amounts.length - 1, at: (stop) => amounts[stop], of: (amount) => amounts.indexOf(amount) };
  const steps = (exact(max) - exact(min)) / exact(step);
  const stride = exact(step) * (1n + steps / MOST_STOPS);
  const last = Number((exact(max) - exact(min)) / stride);
  return {
    last,
    at: (stop) => (stop === last ? max : written(exact(min) + BigInt(stop) * stride, step)),
    of: (amount) => Number((exact(amount) - exact(min)) / stride),
  };
}

/**
 * @param {Choice} choice
 * @param {State} state
 * @param {Mover} move
 * @returns {[HTMLElement[], HTMLElement]} the controls, and the button that makes the move
 */
function amountPicker(choice, state, move) {
  const stops = stopsOf(choice);
  let amount = stops.at(0);
  const slider = make("input", { type: "range", min: 0, max: stops.last, value: 0, "aria-label": "Amount" });
  const [chips, price] = [make("span"), make("span", { class: "price" })];
  /** @param {string} chosen */
  const choose = (chosen) => {
    amount = chosen;
    slider.value = String(stops.of(amount));
    slider.setAttribute("aria-valuetext", amount);
    price.textContent = ` ${amount}`;
    fill(chips, [piles(amount, state.chips)]);
  };
  /** @param {number} by */
  const nudge = (by) => choose(stops.at(Math.max(0, Math.min(stops.last, Number(slider.value) + by))));
  slider.addEventListener("input", () => nudge(0));
  choose(amount);
  const isAllIn = () => exact(amount) === exact(choice.all_in_at ?? "0");
  const go = button([choice.label, price], () => move(`${choice.kind} ${amount}`, isAllIn()), { class: "main" });
  const sizes = (choice.sizes ?? []).map((size) => button(size.label, () => choose(size.amount)));
  const less = button("−", () => nudge(-1), { "aria-label": "Less" });
  const more = button("+", () => nudge(1), { "aria-label": "More" });
  const controls = [
    make("div", { class: "sizes" }, sizes),
    make("div", { class: "slider" }, less, slider, more, chips),
  ];
  return [stops.last ? controls : [], go];
}

/**
 * @param {Choice} choice
 * @param {State} state
 * @param {Mover} move
 * @returns {[HTMLElement[], HTMLElement]} the controls, and the button that makes the move
 */
function cardPicker(choice, state, move) {
  const { cards = [], players = [], min_cards: least = 1, max_cards: most = 1 } = choice;
  const own = state.seats.find((seat) => seat.name === state.you)?.cards ?? [];
  const inSight = [...own, ...(state.deal?.boards.flatMap((board) => board.cards) ?? [])];
  // Places in `cards`, since two jokers look alike.
  /** @type {number[]} */
  let picked = [];
  let target = players.length === 1 ? players[0] : "";
  const action = () => [choice.kind, target, ...picked.map((place) => cards[place])].filter(Boolean).join(" ");
  const label = [choice.label, choice.price && make("span", { class: "price" }, ` ${choice.price}`)];
  const go = button(label, () => move(action(), choice.is_all_in), { class: "main" });
  const control = make("div", { class: "picker" });

  /** @type {(card: string, place: number) => HTMLElement} */
  const pickable = (card, place) =>
    toggle(
      face({ card, down: false, wild: inSight.some((each) => each.card === card && each.wild) }),
      picked.includes(place),
      (isOn) => {
        picked = isOn ? [...picked, place].slice(-most) : picked.filter((each) => each !== place);
        show();
      },
      { "data-key": place },
    );
  /** @param {string} name */
  const person = (name) =>
    toggle(name, name === target, () => {
      target = name;
      show();
    });
  const count = least === most ? `${most} card${most > 1 ? "s" : ""}` : `up to ${most} cards`;
  const others = cards.every((card) => own.some((each) => each.card === card))
    ? own.filter((each) => !cards.includes(each.card))
    : [];
  const show = () => {
    go.disabled = picked.length < least || (players.length > 0 && !target);
    draw(control, [picked, target], () => [
      make("p", {}, `Tap ${count} to ${choice.label.toLowerCase()}${players.length > 1 ? ", and a player" : ""}`),
      make(
        "div",
        { class: "cards" },
        cards.map(pickable),
        others.map((each) => make("span", { class: "fixed" }, face(each))),
      ),
      players.length > 0 && make("div", { class: "sizes" }, players.map(person)),
    ]);
  };
  show();
  return [[control], go];
}
