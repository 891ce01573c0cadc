// The table's page, for a player, the host and a TV alike. It draws each state that the server sends, and knows no game.

import { between, door, gameWasCalled } from "./between.js";
import { sentence } from "./cards.js";
import { button, byId, draw, listed, make } from "./dom.js";
import { invitation, openMenu } from "./menu.js";
import { moves } from "./moves.js";
import { settlementPanel, showdownPanel } from "./outcome.js";
import { refreshSheet, showRules } from "./sheet.js";
import { connect, on } from "./socket.js";
import { hand, middle, seats, winnings } from "./table.js";

/** @typedef {import("./types.js").State} State */

/** More seats than this are listed, not set around the table. */
const MOST_AROUND = 10;

/** @type {State} */
let state;
// When the clock runs out, by `performance.now`.
/** @type {?number} */
let deadline = null;

/** @param {State} latest */
function show(latest) {
  const before = /** @type {State | undefined} */ (state);
  state = latest;
  const { deal, result, choices, next, you, turn, may } = state;
  const names = state.seats.map((seat) => seat.name);
  const own = state.seats.find((seat) => seat.name === you);
  const felt = deal && { ...deal, story: null, told: null, seconds_left: null };
  document.body.dataset.link = state.link;
  byId("table").classList.toggle("around", names.length <= MOST_AROUND);
  byId("dock").classList.toggle("yours", choices.length > 0);
  byId("dock").hidden = Boolean(result);

  draw(byId("top"), [deal?.game, deal?.number, deal?.over, next?.game, result], heading);
  draw(byId("seats"), [state.seats, you, deal?.over, result], () => seats(state));
  draw(byId("middle"), [felt, winnings(state.seats), names.length, result, state.called_off], () => middle(state));
  draw(byId("outcome"), [deal?.showdown, deal?.over, result], () => outcome(names));
  draw(byId("invite"), Boolean(deal || result), () =>
    deal || result || state.link !== "host" ? [] : invitation(state),
  );
  draw(byId("story"), [deal?.story, result], () => (result ? [] : story(names)));
  draw(byId("hand"), [own, deal?.you_have, deal?.over, deal?.showdown && deal.pot, choices, result], () => hand(state));
  draw(byId("moves"), [turn, choices, next && [next, may, own, state.free_rebuys]], () =>
    choices.length ? moves(state) : between(state),
  );
  draw(byId("door"), [may.includes("sit"), state.left], () => door(state));
  draw(byId("whose"), whoseTurn(), () => [whoseTurn()]);
  byId("moves").dataset.turn = turn;
  refreshSheet();

  deadline = typeof deal?.seconds_left === "number" ? performance.now() + 1000 * deal.seconds_left : null;
  tick();
  document.title = choices.length ? "Your turn · Poker night" : "Poker night";
  if (before) announce(before, names);
}

function heading() {
  const { deal, next, result } = state;
  const title =
    deal && !result ? [deal.game, make("small", { class: "count" }, ` No.\u00a0${deal.number}`)] : ["Poker night"];
  return [
    make("h1", {}, title),
    !result && (deal || next) && button("Rules", () => showRules()),
    button("Menu", () => openMenu(() => state)),
  ];
}

/** @param {string[]} names */
function outcome(names) {
  if (state.result) return settlementPanel(state.result);
  const { showdown, over } = state.deal ?? {};
  // If nobody had to show a hand, the middle of the table says all that there is to say.
  return showdown && (showdown.hands.length || !over) ? showdownPanel(showdown, names, !over) : [];
}

/**
 * The latest line comes first.
 * @param {string[]} names
 */
function story(names) {
  return (state.deal?.story ?? []).map((line) => make("li", {}, sentence(line, names))).reverse();
}

function whoseTurn() {
  const { choices, at_once, next, may } = state;
  const awaited = state.seats.filter((seat) => seat.awaited).map((seat) => seat.name);
  if (choices.length) return at_once ? "Your turn: all choose in secret" : "Your turn";
  if (awaited.length) return `Waiting for ${listed(awaited)}`;
  if (next && state.seats.length < 2) return "It takes two to play";
  if (next?.why_not) return next.why_not[0].toUpperCase() + next.why_not.slice(1);
  return next?.dealer && !may.includes("deal") ? `Waiting for ${next.dealer} to start the next game` : "";
}

/**
 * Tells a screen reader what has happened, and brings what is new into sight.
 * @param {State} before
 * @param {string[]} names
 */
function announce(before, names) {
  const { deal } = state;
  const fresh = (deal?.told ?? 0) - (deal?.number === before.deal?.number ? (before.deal?.told ?? 0) : 0);
  if (deal && fresh > 0)
    byId("news").replaceChildren(make("p", {}, sentence(deal.story.slice(-fresh).join(". "), names)));
  const hasNews =
    JSON.stringify([deal?.showdown, state.result]) !== JSON.stringify([before.deal?.showdown, before.result]);
  if (hasNews) byId(byId("outcome").firstChild ? "outcome" : "middle").scrollIntoView({ block: "nearest" });
  const isCalledOn = state.choices.length > 0 && !before.choices.length;
  if (!hasNews && (isCalledOn || deal?.over !== before.deal?.over)) byId("middle").scrollIntoView({ block: "nearest" });
  if (state.choices.length && state.turn !== before.turn && document.activeElement === document.body) {
    // The panel takes the focus, not a button, so that a stray key makes no move.
    byId("moves").tabIndex = -1;
    byId("moves").focus({ preventScroll: true });
  }
}

function tick() {
  byId("clock").textContent =
    deadline === null ? "" : `${Math.max(0, Math.ceil((deadline - performance.now()) / 1000))} s`;
}

/**
 * The first tap may be answered so fast that the second lands on the next turn's button, or on Deal.
 * @param {MouseEvent} event
 */
function dropSecondTap(event) {
  if (event.detail > 1 && /** @type {Element} */ (event.target).closest(".buttons")) event.stopPropagation();
}

byId("moves").addEventListener("click", dropSecondTap, { capture: true });
on("state", show);
on("called", gameWasCalled);
setInterval(tick, 250);
connect();
