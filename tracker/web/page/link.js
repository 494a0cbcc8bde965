// The connection to the tracker: a stream of its states, and what a phone sends back.

import { notify, remember, remembered, setText } from "./dom.js";

const SILENCE = 12000; // Milliseconds. The tracker sends a beat far more often.
const RETRY = 1000;
const LONG_WAIT = 15000; // After this, the tracker may well be at another address.

const token = remembered("token") ?? remember("token", newToken());
let source = null;
let timer = null;
let lostSince = null;
let show = null;

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function listen(onState) {
  show = onState;
  // A phone that has slept has a connection that only looks alive.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  connect();
}

function connect() {
  source?.close();
  source = new EventSource(`events?token=${token}`);
  source.onmessage = (event) => {
    heard();
    show(JSON.parse(event.data));
  };
  source.addEventListener("beat", heard);
  source.onerror = () => lost(RETRY);
  expectWithin(SILENCE);
}

function expectWithin(time) {
  clearTimeout(timer);
  timer = setTimeout(() => lost(0), time);
}

function heard() {
  lostSince = null;
  setText("connection", "");
  document.body.classList.remove("cut-off");
  expectWithin(SILENCE);
}

function lost(wait) {
  source.close();
  if (lostSince === null) setText("connection", "Waiting for the tracker…");
  lostSince ??= Date.now();
  document.body.classList.add("cut-off");
  clearTimeout(timer);
  timer = setTimeout(connect, wait);
  sayWhy();
}

// A stream does not tell why it has failed, but a plain request does.
async function sayWhy() {
  const response = await fetch("page.css", { signal: AbortSignal.timeout?.(SILENCE) }).catch(() => null);
  if (lostSince === null) return;
  if (response?.status === 404) setText("connection", "This address is no longer in use. Scan the GM’s code again.");
  else if (Date.now() - lostSince > LONG_WAIT) setText("connection", "No answer. If the tracker is running, scan its code again.");
}

// Returns whether the tracker took it.
export async function send(where, fields) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(where, { method: "POST", headers, body: JSON.stringify({ token, ...fields }) });
    if (!response.ok) notify(`Not taken: ${(await response.text()) || "scan the code again"}.`, true);
    return response.ok;
  } catch {
    notify("Not sent: the tracker cannot be reached.", true);
    return false;
  }
}
