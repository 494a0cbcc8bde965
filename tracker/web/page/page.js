// The players' page. Whatever the tracker sends goes into it as text, and never as markup.

import { drawMap } from "./map.js";

const SILENCE = 12000; // Milliseconds. The tracker sends a beat far more often.
const RETRY = 1000;
const LONG_ORDER = 10; // More than this stand in two columns on a television.
const NATURAL_MARK = "!"; // After a total, as the GM would type it.

const byId = (id) => document.getElementById(id);
const token = remembered("token") ?? remember("token", newToken());
let wanted = remembered("character"); // It is asked for again after the tracker restarts.
let latest = null;
let source = null;
let timer = null;
let isSitting = false;

// Storage may be switched off, and then the page only forgets at a reload.
function remembered(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {}
  return value;
}

function newToken() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function element(tag, looks, ...children) {
  const made = document.createElement(tag);
  made.className = looks;
  made.append(...children);
  return made;
}

// A screen reader speaks a live region again whenever it is written.
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// The connection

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
  setText("connection", "");
  document.body.classList.remove("cut-off");
  expectWithin(SILENCE);
}

function lost(wait) {
  source.close();
  setText("connection", "Waiting for the tracker…");
  document.body.classList.add("cut-off");
  clearTimeout(timer);
  timer = setTimeout(connect, wait);
}

// Returns whether the tracker took it.
async function send(where, fields) {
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

function notify(text, refused = false) {
  setText("notice", text);
  byId("notice").classList.toggle("refused", refused);
}

// The fight

function show(state) {
  const before = latest;
  latest = state;
  const { fight, own } = state;
  if (!fight.combatants) return;
  keepSeat(fight, own);
  const me = own.takes_offers ? own.seat : wanted;
  setText("title", fight.title || "The fight");
  setText("stage", fight.stage);
  showTurn(fight, me);
  showSeats(fight, own, me);
  showAsk(own.ask, before?.own.ask);
  showOrder(fight, me);
  byId("map-section").hidden = !drawMap(byId("map"), fight);
  byId("story").replaceChildren(...[...fight.story].reverse().map((line) => element("li", "", line)));
  setText("latest", fight.story.at(-1) ?? "");
}

function showTurn(fight, me) {
  const takesTurns = (who) => who.party || !who.down; // A dying character still rolls.
  const those = (state) => fight.combatants.filter((who) => who[state] && takesTurns(who)).map((who) => who.name);
  const inShort = (names) => (names.length > 3 ? `${names[0]} and ${names.length - 1} more` : names.join(", "));
  const [now, next] = [those("acting"), those("next")];
  let words = [now.length && `Now: ${inShort(now)}`, next.length && `Next: ${inShort(next)}`].filter(Boolean).join(" · ");
  let mine = "";
  if (now.includes(me)) [words, mine] = [`Your turn, ${me}`, "now"];
  else if (next.includes(me)) [words, mine] = [`You are next, ${me}`, "next"];
  if (mine && mine !== byId("turn").className) buzz();
  byId("turn").className = mine;
  setText("turn", words);
  document.title = mine ? words : fight.title || "The fight";
}

// A browser allows it only after a touch.
function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
}

function showOrder(fight, me) {
  const fuses = fight.fuses.map((fuse) => element("li", "fuse", element("span", "name", `✹ ${fuse.name}`)));
  const order = byId("order");
  order.replaceChildren(...fight.combatants.map((who) => row(who, me)), ...fuses);
  order.classList.toggle("long", order.children.length > LONG_ORDER);
  // On a television nobody can scroll.
  if (getComputedStyle(byId("first")).overflowY === "auto" && byId("ask").hidden) {
    order.querySelector(".acting")?.scrollIntoView({ block: "nearest" });
  }
}

function row(who, me) {
  const looks = ["party", "acting", "down"].filter((look) => who[look]).join(" ");
  const made = element("li", looks, element("span", "name", who.name + (who.party && who.name === me ? " (you)" : "")));
  if (who.acting) made.setAttribute("aria-current", "true");
  if (who.acting || who.next) made.append(" ", element("span", "badge", who.acting ? "now" : "next"));
  const health = element("span", "health", who.health);
  if (["hurt", "battered"].includes(who.health)) health.classList.add(who.health);
  made.append(" ", health);
  if (who.share !== null) made.append(bar(who.share));
  if (who.conditions.length) made.append(element("ul", "conditions", ...who.conditions.map(condition)));
  return made;
}

function bar(share) {
  const filled = element("span", "");
  filled.style.width = `${Math.round(100 * share)}%`;
  const made = element("span", share > 0.5 ? "bar" : "bar low", filled);
  made.setAttribute("aria-hidden", "true");
  return made;
}

function condition({ tag, means }) {
  return element("li", "", element("strong", "", tag), element("span", "means", means && ` ${means}`));
}

// The player's own part

const characters = (fight) => fight.combatants.filter((who) => who.party).map((who) => who.name);

function keepSeat(fight, own) {
  if (own.freed && wanted) {
    wanted = remember("character", "");
    notify("The GM has freed your seat.", true);
    byId("seats").open = true;
  }
  const isFree = characters(fight).includes(wanted) && !own.taken.includes(wanted);
  if (own.takes_offers && !own.seat && isFree && !isSitting) sit(wanted);
}

async function sit(name) {
  isSitting = true;
  wanted = remember("character", "");
  const isSeated = !latest.own.takes_offers || (await send("seat", { name }));
  isSitting = false;
  if (!isSeated) return;
  wanted = remember("character", name);
  notify("");
  byId("seats").open = !name;
  if (!latest.own.takes_offers) show(latest);
}

function showSeats(fight, own, me) {
  const seats = byId("seats");
  const names = characters(fight);
  const party = JSON.stringify([...names].sort());
  if (seats.dataset.party !== party) {
    seats.dataset.party = party;
    seats.open = !names.includes(me || wanted) && !matchMedia("(min-width: 900px)").matches;
  }
  seats.hidden = !names.length;
  setText("seat", names.includes(me) ? `You are ${me}` : "Pick your character");
  // The buttons stay as they are unless they must change, so that the focus stays too.
  const state = JSON.stringify([names, own.taken, me]);
  if (seats.dataset.state === state) return;
  seats.dataset.state = state;
  byId("characters").replaceChildren(...names.map((name) => seatButton(name, own, me)));
}

function seatButton(name, own, me) {
  const button = element("button", "", name);
  button.disabled = own.taken.includes(name);
  button.setAttribute("aria-pressed", String(name === me));
  button.onclick = () => sit(name === me ? "" : name);
  return button;
}

function showAsk(ask, before) {
  const input = byId("ask-value");
  byId("ask").hidden = !ask;
  if (ask && ask.id !== before?.id) {
    setText("ask-label", ask.dice ? `${ask.label}: ${ask.dice}` : ask.label);
    setText("ask-chance", ask.chance);
    setText("ask-wants", ask.wants);
    input.inputMode = ask.takes_letters ? "text" : "tel"; // Digits, with a minus and a comma.
    input.value = "";
    byId("ask-natural").hidden = ask.natural === null;
    byId("is-natural").checked = false;
    setText("natural-words", `The die shows ${ask.natural}`);
    input.focus();
    buzz();
  }
  if (ask?.problem) notify(`Not taken: ${ask.problem}.`, true);
  else if (ask?.sent) notify(`You sent ${ask.sent}. It counts when the GM takes it.`);
  else if (ask?.id !== before?.id || before?.sent) notify("");
}

byId("ask").onsubmit = (event) => {
  event.preventDefault();
  const mark = byId("is-natural").checked ? NATURAL_MARK : "";
  send("offer", { ask: latest.own.ask?.id ?? "", value: byId("ask-value").value + mark });
};

// A phone that has slept has a connection that only looks alive.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
connect();
