// The menu: one's own seat, the links, and the host's powers.

import { button, draw, make, question, toggle } from "./dom.js";
import { closeSheet, confirmFirst, openSheet } from "./sheet.js";
import { link, send } from "./socket.js";

/** @typedef {import("./types.js").State} State */

const CLOCKS = [null, 15, 30, 60, 120];

/** @param {() => State} latest */
export function openMenu(latest) {
  const [own, host, rules, players, links] = Array.from({ length: 5 }, () => make("section"));
  openSheet("Menu", (body) => {
    const state = latest();
    const people = state.seats.map(({ name, away, awaited, taken, live, status }) => [
      name,
      away,
      awaited,
      taken,
      live,
      status,
    ]);
    if (!body.firstChild) body.append(host, own, rules, players, links);
    draw(own, [state.may, state.you, people], () => ownSeat(state));
    draw(host, [state.may, state.turn, people], () => hostPowers(state));
    draw(players, [state.may, state.turn, people], () => playerList(state));
    draw(rules, [state.may.includes("clock"), state.clock, state.rotation, state.free_rebuys], () => house(state));
    draw(links, null, () => [make("h3", {}, "links"), ...invitation(state), otherPages(state)]);
  });
}

/** @param {State} state */
export function invitation({ join_url }) {
  if (!join_url) return [];
  const code = make("img", { class: "qr", src: `/qr/${link}`, alt: "QR code of the link to join" });
  return [code, make("p", { class: "url" }, "Friends join at ", make("a", { href: join_url }, join_url))];
}

/** @param {State} state */
function otherPages({ watch_url, referee_url }) {
  const pages = { "Table screen, for a TV": watch_url, "Referee, for real cards": referee_url };
  return make(
    "div",
    { class: "buttons" },
    Object.entries(pages).map(([label, href]) => make("a", { href, target: "_blank", class: "button" }, label)),
  );
}

/** @param {State} state */
function ownSeat({ may, seats, you }) {
  const seat = seats.find((each) => each.name === you);
  if (!seat || !may.includes("leave")) return [];
  const leave = () =>
    confirmFirst("You leave the table. Your chips count when the night is settled.", "Cash out", () => send("leave"));
  return [
    make("h3", {}, "your seat"),
    make(
      "div",
      { class: "buttons" },
      toggle("Sit out", seat.away, (on) => send("away", { on })),
      button("Cash out", leave),
    ),
  ];
}

/**
 * A button that asks before it gives its order.
 * @param {string} label
 * @param {string} asked
 * @param {string} word
 * @param {Record<string, string>} fields
 * @param {string} name for a screen reader
 */
function grave(label, asked, word, fields, name = label) {
  return button(label, () => confirmFirst(asked, label, () => send(word, fields)), { "aria-label": name });
}

/** @param {State} state */
function hostPowers({ may, seats, turn, you }) {
  if (!may.includes("add-bot")) return [];
  /** @param {string} player */
  const actFor = (player) =>
    button(`Check or fold for ${player}`, () => {
      closeSheet();
      send("act-for", { turn, player });
    });
  const late = seats.filter((seat) => seat.awaited && !seat.bot && seat.name !== you);
  const buttons = [
    button("Add a bot", () => send("add-bot")),
    may.includes("call-off") && grave("Call off the deal", "Every chip of this deal goes back.", "call-off", { turn }),
    may.includes("end") && grave("End the night", "Everybody sees who pays whom.", "end", {}),
  ];
  return [make("h3", {}, "host"), ...late.map((seat) => actFor(seat.name)), make("div", { class: "buttons" }, buttons)];
}

/** @param {State} state */
function playerList({ may, seats, turn }) {
  if (!may.includes("remove") || !seats.length) return [];
  const rows = seats.map(({ name: player, away, taken, live }) => {
    const powers = [
      live &&
        may.includes("misdeal") &&
        grave(
          "Misdeal",
          `The last down card of ${player} is shown, mucked and replaced.`,
          "misdeal",
          { turn, player },
          `Misdeal for ${player}`,
        ),
      toggle("Sit out", away, (on) => send("send-away", { player, on }), { "aria-label": `Sit out ${player}` }),
      taken &&
        grave(
          "Free seat",
          `Whoever next types ${player} gets this seat and its cards.`,
          "release",
          { player },
          `Free seat of ${player}`,
        ),
      grave("Cash out", `${player} leaves the table.`, "remove", { player }, `Cash out ${player}`),
    ];
    return make("li", {}, make("bdi", {}, player), make("div", { class: "sizes" }, powers));
  });
  return [make("h3", {}, "players"), make("ul", { class: "people" }, rows)];
}

/** @param {State} state */
function house({ may, clock, rotation, free_rebuys }) {
  if (!may.includes("clock")) return [];
  const clocks = CLOCKS.map((seconds) =>
    toggle(seconds ? `${seconds} s` : "No clock", seconds === clock, () => send("clock", { seconds })),
  );
  const hint = { value: rotation.join(", "), placeholder: "HORSE, or holdem, razz", autocapitalize: "none" };
  return [
    make("h3", {}, "house rules"),
    make("div", { class: "sizes", role: "group", "aria-label": "Time to act" }, clocks),
    question("Rotation", hint, "Set", (games) => send("rotation", { games })),
    make(
      "div",
      { class: "buttons" },
      toggle("Re-buy any amount, at any time", free_rebuys, (on) => send("free-rebuys", { on })),
    ),
  ];
}
