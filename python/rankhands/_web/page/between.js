// Between deals: the next game, and who plays it. Every control is there because `state.may` lists it.

import { button, make, question, toggle } from "./dom.js";
import { upOrDown } from "./money.js";
import { pickGame } from "./picker.js";
import { closeSheet, openSheet } from "./sheet.js";
import { send } from "./socket.js";

/** @typedef {import("./types.js").State} State */

let isCalling = false;

/** The list of games stays open until the server has taken the game, so that a refusal can be put right. */
export function gameWasCalled() {
  if (isCalling) closeSheet();
  isCalling = false;
}

function chooseGame() {
  pickGame((game) => {
    isCalling = true;
    send("call", { game });
  });
}

/** @param {State} state */
export function between({ next, may, turn, seats, you, buy_in, free_rebuys }) {
  const seat = seats.find((each) => each.name === you);
  if (!next) return [];
  /** @param {string} [amount] */
  const buy = (amount) => send("buy-in", { turn, amount });
  const askAmount = () => {
    const form = question("Amount", { inputmode: "decimal", value: buy_in }, "Buy", (amount) => {
      closeSheet();
      buy(amount);
    });
    openSheet("Buy chips", (body) => body.replaceChildren(form));
  };
  const isBroke = may.includes("donate");
  const look = { class: isBroke ? "main" : null };
  const chips = [
    may.includes("buy-in") &&
      (free_rebuys ? button("Buy chips", askAmount, look) : button(`Buy in ${buy_in}`, () => buy(), look)),
    isBroke && toggle("Ask for my ante", Boolean(seat?.donated), (on) => send("donate", { on })),
  ];
  const extras = [
    ...(isBroke ? [] : chips),
    may.includes("skip") &&
      (!isBroke || seat?.donated) &&
      toggle("Skip this game", Boolean(seat?.skipping), (on) => send("skip", { on })),
    may.includes("call") && button("Change game", chooseGame),
  ];
  return [
    make("p", { class: "next" }, "Next: ", make("b", {}, next.game), make("small", {}, next.about)),
    isBroke && make("div", { class: "buttons" }, chips),
    extras.some(Boolean) && make("div", { class: "buttons" }, extras),
    may.includes("deal") &&
      make(
        "div",
        { class: "buttons" },
        button("Deal", () => send("deal", { turn }), { class: "main", disabled: next.why_not !== null }),
      ),
  ];
}

/** @param {State} state */
export function door({ may, left }) {
  if (!may.includes("sit")) return [];
  const box = { maxlength: 24, required: true, autocomplete: "nickname", value: left?.name ?? "" };
  return [
    left && make("p", { class: "have" }, `You cashed out with ${left.stack}, ${upOrDown(left.net)}.`),
    question("Name", box, "Sit down", (name) => send("sit", { name })),
  ];
}
