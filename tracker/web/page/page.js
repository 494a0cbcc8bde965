// The players' page: each state that the tracker sends is shown whole.

import { byId, callAttention, element, setText, wideScreen } from "./dom.js";
import { listen } from "./link.js";
import { drawMap } from "./map.js";
import { showOrder } from "./order.js";
import { showOwnPart } from "./own.js";

let latest = null;

function show(state) {
  latest = state;
  const { fight } = state;
  if (!fight.combatants) return;
  const me = showOwnPart(state, showAgain);
  setText("title", fight.title || "The fight");
  setText("stage", fight.stage);
  showTurn(fight, me);
  byId("map-section").hidden = !fight.map;
  if (fight.map) drawMap(fight.map, wideScreen.matches ? fight.map.wide : fight.map.narrow, measuredFrom(fight, me));
  showStory(fight);
  showOrder(fight, me); // Last, since it has the room that the rest leaves.
}

function showAgain() {
  if (latest) show(latest);
}

// The player's own character, or else whoever is acting, if that one is on the map.
function measuredFrom(fight, me) {
  const placed = fight.combatants.filter((who) => who.label);
  return (placed.find((who) => who.party && who.name === me) ?? placed.find((who) => who.acting))?.name;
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
  if (mine && mine !== byId("turn").className) callAttention(byId("turn"));
  byId("turn").className = mine;
  setText("turn", words);
  document.title = mine ? words : fight.title || "The fight";
}

function showStory(fight) {
  const lines = [...fight.story].reverse();
  const place = lines.indexOf(fight.result);
  setText("result", fight.result);
  byId("story").replaceChildren(...lines.filter((_, n) => n !== place).map((line) => element("li", "", line)));
  setText("latest", fight.story.at(-1) ?? "");
  // On a television, a line that has no room is left out whole.
  const bottom = byId("story-section").getBoundingClientRect().bottom;
  for (const line of wideScreen.matches ? [...byId("story").children] : []) {
    if (line.getBoundingClientRect().bottom > bottom) line.classList.add("no-room");
  }
}

addEventListener("resize", showAgain);
listen(show);
