// Choosing a game: a list to search, then its modifiers and options. The server says whether they go together.

import { button, draw, fill, make, question, toggle } from "./dom.js";
import { openSheet } from "./sheet.js";
import { on, send } from "./socket.js";

/** @typedef {import("./types.js").Menu} Menu */

/** @param {(spec: string) => void} onPick gets text such as `omaha+hi-lo+ante=0.25`, and closes the sheet if it is taken */
export function pickGame(onPick) {
  on("games", (/** @type {Menu} */ menu) => openList(menu, onPick));
  send("games");
}

/**
 * @param {Menu} menu
 * @param {(spec: string) => void} onPick
 */
function openList(menu, onPick) {
  openSheet("Choose a game", (body) => draw(body, null, () => gameList(menu, onPick)));
}

/** @param {string} text */
function plain(text) {
  return text.toLowerCase().replace(/['’]/g, "").replace(/-/g, " ");
}

/**
 * @param {Menu} menu
 * @param {(spec: string) => void} onPick
 */
function gameList(menu, onPick) {
  const search = make("input", { type: "search", autocomplete: "off", autocapitalize: "none" });
  const list = make("div", { class: "games" });
  /** @param {Menu["games"][number]} game */
  const entry = (game) => {
    const about = game.fits ? game.about : `For ${game.seats.join(" to ")} players.`;
    const label = [make("b", {}, game.name), " ", make("small", {}, about)];
    return button(label, () => addModifiers(menu, game, onPick), { class: game.fits ? null : "unfit" });
  };
  const show = () => {
    const words = plain(search.value).split(" ");
    const found = menu.games.filter((game) =>
      words.every((word) => plain(`${game.name} ${game.about} ${game.family}`).includes(word)),
    );
    const families = [...new Set(found.map((game) => game.family))];
    const groups = families.flatMap((family) => [
      make("h3", {}, family),
      ...found.filter((game) => game.family === family).map(entry),
    ]);
    fill(list, found.length ? groups : [make("p", {}, "No game has those words.")]);
  };
  search.addEventListener("input", show);
  show();
  return [make("label", {}, "Search", search), list];
}

/**
 * @param {Menu} menu
 * @param {Menu["games"][number]} game
 * @param {(spec: string) => void} onPick
 */
function addModifiers(menu, game, onPick) {
  /** @type {Set<string>} */
  const chosen = new Set();
  const list = make("div", { class: "games" });
  /** @param {Menu["modifiers"][number]} modifier */
  const entry = ({ name, about }) =>
    toggle([make("b", {}, name), " ", make("small", {}, about)], chosen.has(name), () => {
      if (!chosen.delete(name)) chosen.add(name);
      show();
    });
  const show = () => draw(list, [...chosen], () => menu.modifiers.map(entry));
  const hint = { placeholder: "ante=0.25", autocapitalize: "none" };
  const form = question("Other options", hint, "Choose", (options) => {
    const settings = options.split(/[,\s]+(?=[\w-]+=)/).map((each) => each.trim());
    onPick([game.name, ...chosen, ...settings.filter(Boolean)].join("+"));
  });
  show();
  form.classList.add("pinned");
  const back = button("All games", () => openList(menu, onPick));
  const about = make("div", { class: "question" }, make("p", {}, game.about), back);
  openSheet(game.name, (body) => draw(body, null, () => [about, make("h3", {}, "modifiers, if any"), list, form]));
}
