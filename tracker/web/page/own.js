// The player's own part: their seat, what is asked of them, and how their character stands.

import { byId, callAttention, element, notify, remember, remembered, setText, wideScreen } from "./dom.js";
import { send } from "./link.js";
import { partsOfARow } from "./order.js";

const NATURAL_MARK = "!"; // After a total, as the GM would type it.

let wanted = remembered("character"); // It is asked for again after the tracker restarts.
let own = null;
let isSitting = false;
let showAgain = null;

// Returns the name of their character, if they have one.
export function showOwnPart(state, redraw) {
  const before = own;
  own = state.own;
  showAgain = redraw;
  const names = state.fight.characters.map((each) => each.name);
  keepSeat(names);
  const me = own.takes_offers ? own.seat : wanted;
  showSeats(names, me);
  showAsk(own.ask, before?.ask);
  showCharacter(state.fight, me);
  return me;
}

// The seat

function keepSeat(names) {
  if (own.freed && wanted) {
    wanted = remember("character", "");
    notify("The GM has freed your seat.", true);
    byId("seats").open = true;
  }
  if (Object.hasOwn(own.renamed, wanted)) wanted = remember("character", own.renamed[wanted]);
  const isFree = names.includes(wanted) && !own.taken.includes(wanted);
  if (own.takes_offers && !own.seat && isFree && !isSitting) sit(wanted);
}

async function sit(name) {
  isSitting = true;
  wanted = remember("character", "");
  const isSeated = !own.takes_offers || (await send("seat", { name }));
  isSitting = false;
  if (!isSeated) return;
  wanted = remember("character", name);
  notify("");
  byId("seats").open = !name;
  if (!own.takes_offers) showAgain();
}

function showSeats(names, me) {
  const seats = byId("seats");
  const party = JSON.stringify([...names].sort());
  if (seats.dataset.party !== party) {
    seats.dataset.party = party;
    seats.open = !names.includes(me || wanted) && !wideScreen.matches;
  }
  seats.hidden = !names.length;
  seats.classList.toggle("seated", names.includes(me));
  setText("seat", names.includes(me) ? `You are ${me}` : "Pick your character");
  // The buttons stay as they are unless they must change, so that the focus stays too.
  const state = JSON.stringify([names, own.taken, me]);
  if (seats.dataset.state === state) return;
  seats.dataset.state = state;
  byId("characters").replaceChildren(...names.map((name) => seatButton(name, me)));
}

function seatButton(name, me) {
  const button = element("button", "", name);
  button.disabled = own.taken.includes(name);
  button.setAttribute("aria-pressed", String(name === me));
  button.onclick = () => sit(name === me ? "" : name);
  return button;
}

// The character

function showCharacter(fight, me) {
  const character = fight.characters.find((each) => each.name === me);
  const who = fight.combatants.find((each) => each.party && each.name === me);
  byId("own").hidden = !(character && who);
  if (!(character && who)) return;
  setText("own-result", character.result);
  byId("own-row").replaceChildren(...partsOfARow(who, "", "own"));
  const counter = ([name, left]) => element("li", "", `${name} `, element("strong", "", left));
  byId("own-counters").replaceChildren(...character.counters.map(counter));
}

byId("own-result").onclick = () => byId("own-result").classList.toggle("open");

// What is asked

function showAsk(ask, before) {
  byId("ask").hidden = !ask;
  if (ask && ask.id !== before?.id) beginAsk(ask);
  const options = [...byId("ask-options").children];
  const isSound = ask?.sent && !ask.problem;
  options.forEach((each, n) => each.setAttribute("aria-pressed", String(Boolean(isSound) && ask.sent === String(n + 1))));
  byId("ask-send").disabled = Boolean(own.sender);
  const sent = isSound && (ask.options[ask.sent - 1]?.[0] ?? ask.sent);
  if (own.sender && sent) notify(`${own.sender} has sent ${sent} for you all.`);
  else if (ask?.problem) notify(`Not taken: ${ask.problem}.`, true);
  else if (sent) notify(`You sent ${sent}. It counts when the GM takes it.`);
  else if (ask?.id !== before?.id || before?.sent) notify("");
}

function beginAsk(ask) {
  const input = byId("ask-value");
  setText("ask-label", ask.dice ? `${ask.label}: ${ask.dice}` : ask.label);
  setText("ask-chance", ask.chance);
  setText("ask-wants", ask.wants);
  byId("ask-options").replaceChildren(...ask.options.map(optionButton));
  byId("ask-number").hidden = ask.options.length > 0;
  // No phone's pad of digits is sure to have a minus or a space, so those have buttons.
  input.inputMode = ask.takes_letters ? "text" : "decimal";
  byId("ask-minus").hidden = byId("ask-space").hidden = ask.takes_letters;
  input.value = "";
  byId("ask-natural").hidden = ask.natural === null;
  byId("is-natural").checked = false;
  setText("natural-words", `The die shows ${ask.natural}`);
  scrollTo(0, 0);
  if (!ask.options.length) input.focus();
  callAttention(byId("ask"));
}

function optionButton([label, note], place) {
  const button = element("button", "", label, element("small", "", note));
  button.type = "button";
  button.onclick = () => offer(String(place + 1));
  return button;
}

function offer(value) {
  send("offer", { ask: own.ask?.id ?? "", value });
}

function retype(change) {
  const input = byId("ask-value");
  input.value = change(input.value);
  input.focus();
}

byId("ask-minus").onclick = () => retype((text) => (text.startsWith("-") ? text.slice(1) : `-${text}`));
byId("ask-space").onclick = () => retype((text) => `${text.trimEnd()} `);
byId("ask").onsubmit = (event) => {
  event.preventDefault();
  offer(byId("ask-value").value.trim() + (byId("is-natural").checked ? NATURAL_MARK : ""));
};
