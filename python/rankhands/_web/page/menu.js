// The menu: one's own seat, the links, and the host's powers.

import { button, draw, make, question, toggle } from "./dom.js";
import { closeSheet, confirmFirst, openSheet } from "./sheet.js";
import { link, send } from "./socket.js";

/** @typedef {import("./types.js").State} State */

const CLOCKS = [null, 15, 30, 60, 120];

/** @param {() => State} latest */
export function openMenu(latest) {
  const parts = [make("section"), make("section"), make("section"), make("section")];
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
    if (!body.firstChild) body.append(...parts);
    draw(parts[0], [state.may, state.you, people], () => ownSeat(state));
    draw(parts[1], [state.may, state.turn, people], () => players(state));
    draw(parts[2], [state.may.includes("clock"), state.clock, state.rotation, state.free_rebuys], () => house(state));
    draw(parts[3], null, () => [make("h3", {}, "links"), ...invitation(state), otherPages(state)]);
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

/** @param {State} state */
function players({ may, seats, turn }) {
  if (!may.includes("add-bot")) return [];
  /** @type {(label: string, asked: string, word: string, fields?: object, name?: string) => HTMLElement} */
  const grave = (label, asked, word, fields = {}, name = label) =>
    button(label, () => confirmFirst(asked, label, () => send(word, { turn, ...fields })), { "aria-label": name });
  const rows = seats.map(({ name: player, bot, away, awaited, taken, live }) => {
    const actFor = () => {
      closeSheet();
      send("act-for", { turn, player });
    };
    const powers = [
      awaited && !bot && button("Check or fold", actFor, { "aria-label": `Check or fold for ${player}` }),
      live &&
        may.includes("misdeal") &&
        grave(
          "Misdeal",
          `The last down card of ${player} is shown, mucked and replaced.`,
          "misdeal",
          { player },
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
  const buttons = [
    button("Add a bot", () => send("add-bot")),
    may.includes("call-off") && grave("Call off the deal", "Every chip of this deal goes back.", "call-off"),
    may.includes("end") && grave("End the night", "Everybody sees who pays whom.", "end"),
  ];
  return [make("h3", {}, "host"), make("div", { class: "buttons" }, buttons), make("ul", { class: "people" }, rows)];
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
