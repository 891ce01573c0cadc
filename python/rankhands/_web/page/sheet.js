// The one dialog, which slides over the page: the rules, the list of games, the menu.

import { button, byId, draw, make } from "./dom.js";
import { complain, on, send } from "./socket.js";

const sheet = /** @type {HTMLDialogElement} */ (byId("sheet"));
/** @type {?() => void} */
let redraw = null;

/**
 * @param {string} title
 * @param {(body: HTMLElement) => void} paint fills the sheet; it is called again by `refreshSheet`
 */
export function openSheet(title, paint) {
  complain("");
  document.body.prepend(byId("trouble"));
  const body = make("div", { class: "body" });
  const heading = make("h2", { id: "sheet-title", tabindex: -1 }, title);
  sheet.replaceChildren(make("header", {}, heading, button("Close", closeSheet)), body);
  redraw = () => paint(body);
  redraw();
  if (!sheet.open) sheet.showModal();
  // One sheet may follow another, and must not start where that one was left.
  sheet.scrollTop = 0;
  heading.focus();
}

export function closeSheet() {
  sheet.close();
}

export function refreshSheet() {
  if (sheet.open) redraw?.();
}

/**
 * Asks before something that cannot be undone.
 * @param {string} asked
 * @param {string} verb
 * @param {() => void} onYes
 */
export function confirmFirst(asked, verb, onYes) {
  const yes = () => {
    closeSheet();
    onYes();
  };
  openSheet("Are you sure?", (body) =>
    draw(body, null, () => [
      make("p", {}, asked),
      make("div", { class: "buttons" }, button("Go back", closeSheet), button(verb, yes, { class: "grave" })),
    ]),
  );
}

/** @param {string} [game] by default, the one in play or the next */
export function showRules(game) {
  on("rules", (/** @type {import("./types.js").Rules} */ page) => {
    const terms = page.rules.flatMap(([heading, words]) => [make("dt", {}, heading), make("dd", {}, words)]);
    openSheet(page.game, (body) => draw(body, null, () => [make("p", {}, page.about), make("dl", {}, terms)]));
  });
  send("rules", { game });
}

sheet.addEventListener("close", () => document.body.prepend(byId("trouble")));
sheet.addEventListener("pointerdown", (event) => event.target === sheet && closeSheet());
