// What came of a hand, and of the night.

import { row, sentence } from "./cards.js";
import { listed, make } from "./dom.js";
import { exact, upOrDown } from "./money.js";

/** @param {string[]} winners */
export function whoWins(winners) {
  return winners.length ? `${listed(winners)} ${winners.length > 1 ? "win" : "wins"}` : "The pot stays";
}

/**
 * The fives that won, where every pot went, and then the fives that lost.
 * @param {import("./types.js").Showdown} showdown
 * @param {string[]} names
 * @param {boolean} goesOn whether the deal has gone on to another hand, as guts does
 */
export function showdownPanel({ winners, hands, lines }, names, goesOn = false) {
  const fives = hands.flatMap(({ player, parts }) =>
    parts.map((part) => ({ player, isSplit: parts.length > 1, ...part })),
  );
  /** @param {typeof fives[number]} five */
  const item = ({ player, isSplit, part, words, cards, wins }) => {
    const tag = wins && make("span", { class: "tag" }, winners.includes(player) ? "wins" : "side pot");
    const owner = make("b", {}, make("bdi", {}, player), isSplit && ` · ${part}`, tag);
    return make("li", { class: wins ? "wins" : null }, owner, row(cards), make("small", {}, sentence(words, [])));
  };
  const won = fives.filter((five) => five.wins);
  won.sort((one, other) => Number(winners.includes(other.player)) - Number(winners.includes(one.player)));
  const why = lines.map((line) =>
    make("li", { class: line.startsWith(" ") ? "detail" : null }, sentence(line.trim(), names)),
  );
  return [
    make("h2", {}, goesOn && make("small", {}, "Last hand: "), whoWins(winners)),
    make("ul", { class: "shown" }, won.map(item)),
    make("ul", { class: "why" }, why),
    make("ul", { class: "shown" }, fives.filter((five) => !five.wins).map(item)),
  ];
}

/** @param {import("./types.js").Result} result */
export function settlementPanel({ stacks, net, payments }) {
  const rows = Object.keys(net)
    .sort((one, other) => Number(exact(net[other]) > exact(net[one])) - Number(exact(net[other]) < exact(net[one])))
    .map((name) => {
      const verdict = upOrDown(net[name]);
      return make(
        "tr",
        {},
        make("th", { scope: "row" }, name),
        make("td", {}, stacks[name]),
        make("td", { class: verdict.split(" ")[0] }, verdict),
      );
    });
  const owed = payments.map(({ payer, payee, amount }) =>
    make("li", {}, make("bdi", {}, payer), " pays ", make("bdi", {}, payee), ` ${amount}`),
  );
  return [
    make("h2", {}, "The night is over"),
    make("table", {}, make("tbody", {}, rows)),
    make("h3", {}, owed.length ? "To settle up" : "Nobody owes anything"),
    make("ul", { class: "owed" }, owed),
  ];
}
