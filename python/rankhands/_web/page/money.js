// Amounts are decimal text. Sums are done on big integers, so no amount is ever rounded.

import { make } from "./dom.js";

const PLACES = 30;
const MOST_DISCS = 5;

/**
 * "1.50" as a whole number of the smallest unit that there can be.
 * @param {string} amount
 */
export function exact(amount) {
  const [whole, fraction = ""] = amount.split(".");
  return BigInt(whole + fraction.padEnd(PLACES, "0"));
}

/**
 * The other way, with as many decimal places as `like` has.
 * @param {bigint} units
 * @param {string} like
 */
export function written(units, like) {
  const digits = units.toString().padStart(PLACES + 1, "0");
  const places = like.split(".")[1]?.length ?? 0;
  return digits.slice(0, -PLACES) + (places ? `.${digits.slice(-PLACES).slice(0, places)}` : "");
}

/**
 * "-0.25" as `down 0.25`.
 * @param {string} net
 */
export function upOrDown(net) {
  if (exact(net) === 0n) return "even";
  return net.startsWith("-") ? `down ${net.slice(1)}` : `up ${net}`;
}

/**
 * An amount as piles of chips, the dearest first: 1.30 is a black, a red and a blue.
 * @param {string} amount
 * @param {import("./types.js").Chip[]} chips
 */
export function piles(amount, chips) {
  let left = exact(amount);
  const drawn = [];
  for (const { colour, value } of [...chips].reverse()) {
    const count = left / exact(value);
    left -= count * exact(value);
    const discs = Array.from({ length: Math.min(Number(count), MOST_DISCS) }, () => make("i"));
    if (count) drawn.push(make("span", { class: `pile ${colour}`, title: `${count} ${colour}` }, discs));
  }
  return make("span", { class: "piles", "aria-hidden": "true" }, drawn);
}
