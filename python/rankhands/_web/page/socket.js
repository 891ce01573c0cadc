// The line to the server. It comes back by itself after a phone sleeps or the server restarts.

import { byId } from "./dom.js";

const [, , token] = location.pathname.split("/");
const SEAT = `seat ${token}`;
/** The server will not have this page, so trying again is no use. */
const FINAL_CODES = [1008, 1013];
const MS_TO_ANSWER = 4000;
const MS_BETWEEN_PINGS = 15000;
const MS_OF_A_NOTICE = 6000;

/** @type {Record<string, (message: any) => void>} */
const listeners = {};
/** @type {?WebSocket} */
let socket = null;
let failures = 0;
let silence = 0;
let notice = 0;
let seat = remembered();

export const link = token;

/** A browser may be set to keep nothing. Then the seat lasts as long as the page. */
function remembered() {
  try {
    return localStorage.getItem(SEAT);
  } catch {
    return null;
  }
}

/** @param {string} given */
function remember(given) {
  seat = given;
  try {
    localStorage.setItem(SEAT, given);
  } catch {
    complain("This browser keeps nothing, so if you reload, the host must free your seat.");
  }
}

/**
 * Shows a line at the top of the page, or of the open sheet. An empty one clears it.
 * @param {string} words
 * @param {boolean} stays
 */
export function complain(words, stays = false) {
  const [line, sheet] = [byId("trouble"), byId("sheet")];
  (sheet.hasAttribute("open") ? sheet : document.body).prepend(line);
  line.textContent = words && words[0].toUpperCase() + words.slice(1);
  clearTimeout(notice);
  if (words && !stays) notice = setTimeout(() => complain(""), MS_OF_A_NOTICE);
}

/**
 * @param {string} type of message; or "open", for each time that the line comes up
 * @param {(message: any) => void} listener
 */
export function on(type, listener) {
  listeners[type] = listener;
}

/**
 * @param {string} word
 * @param {Record<string, unknown>} fields
 */
export function send(word, fields = {}) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify({ do: word, ...fields }));
  // A line that died while the phone slept still looks open. Everything gets an answer, so silence gives it away.
  silence ||= setTimeout(lost, MS_TO_ANSWER);
}

export function connect() {
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}/socket/${token}`);
  socket = opened;
  opened.onopen = () => {
    failures = 0;
    complain("");
    document.body.classList.remove("cut-off");
    send("hello", { seat });
    listeners.open?.(null);
  };
  opened.onmessage = (event) => {
    heard();
    const message = JSON.parse(event.data);
    if (message.type === "seated") remember(message.seat);
    if (message.type === "refused" && !listeners.refused) complain(message.reason);
    listeners[message.type]?.(message);
  };
  opened.onclose = (event) => {
    if (!FINAL_CODES.includes(event.code)) return lost();
    hangUp();
    complain(event.reason, true);
  };
}

function heard() {
  clearTimeout(silence);
  silence = 0;
}

function hangUp() {
  heard();
  document.body.classList.add("cut-off");
  if (!socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  socket = null;
}

function lost() {
  hangUp();
  complain("Reconnecting to the table…", true);
  setTimeout(connect, Math.min(3000, 250 * 2 ** failures++));
}

setInterval(() => send("ping"), MS_BETWEEN_PINGS);
document.addEventListener("visibilitychange", () => send("ping"));
