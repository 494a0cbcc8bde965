// The order of turns, and a combatant's row in it.

import { byId, element, wideScreen } from "./dom.js";

const ROWS_OF_A_COLUMN = 12; // On a television.
const MOST_COLUMNS = 3;
const LEAST_ROWS = 7; // So that those of a small fight are not stretched.

const opened = new Set(); // The conditions whose meaning has been tapped open.

export function showOrder(fight, me) {
  const fuses = fight.fuses.map((name) => element("li", "who fuse", element("span", "name", `✹ ${name}`)));
  let rows = [...fight.combatants.map((who) => row(who, me)), ...fuses];
  const order = byId("order");
  if (wideScreen.matches) rows = thoseWithRoom(rows);
  const columns = Math.ceil(rows.length / ROWS_OF_A_COLUMN) || 1;
  order.style.setProperty("--columns", columns);
  order.style.setProperty("--rows", Math.max(Math.ceil(rows.length / columns), LEAST_ROWS));
  order.replaceChildren(...rows);
  if (wideScreen.matches) order.querySelectorAll(".conditions").forEach(countWhatIsCutOff);
}

// Of very many, those from the present turn on.
function thoseWithRoom(rows) {
  const most = ROWS_OF_A_COLUMN * MOST_COLUMNS;
  if (rows.length <= most) return rows;
  const now = Math.max(rows.findIndex((each) => each.classList.contains("acting")), 0);
  const shown = [...rows.slice(now), ...rows.slice(0, now)].slice(0, most - 1);
  return [...shown, element("li", "who", `and ${rows.length - shown.length} more`)];
}

// The last conditions make way for their number.
function countWhatIsCutOff(list) {
  const more = element("li", "more");
  const hasNoRoom = () => list.parentNode.scrollHeight > list.parentNode.clientHeight;
  for (let left = 1; hasNoRoom() && list.children.length > (left > 1 ? 2 : 1); left++) {
    more.remove();
    list.lastChild.remove();
    more.textContent = `+${left}`;
    list.append(more);
  }
}

function row(who, me) {
  const looks = ["party", "acting", "down"].filter((look) => who[look]).join(" ");
  const made = element("li", `who ${looks}`, ...partsOfARow(who, who.party && who.name === me ? " (you)" : "", "order"));
  if (who.acting) made.setAttribute("aria-current", "true");
  if (who.acting || who.next) made.querySelector(".name").after(" ", element("span", "badge", who.acting ? "now" : "next"));
  return made;
}

// `where` tells one list of its conditions from another.
export function partsOfARow(who, remark, where) {
  const health = element("span", "health", who.health);
  if (["hurt", "battered"].includes(who.health)) health.classList.add(who.health);
  const label = who.label ? [element("span", "label", who.label)] : [];
  const line = element("div", "line", ...label, nameOf(who, remark), " ", health);
  if (who.share !== null) line.append(bar(who.share));
  if (!who.conditions.length) return [line];
  const conditions = who.conditions.map((each) => condition(each, `${where} ${who.name}`));
  return [line, element("ul", "conditions", ...conditions)];
}

// A copy's number is the last thing to be cut.
function nameOf(who, remark) {
  const [, stem, number] = who.name.match(/^(.*?)( \d+)?$/s);
  return element("span", "name", element("span", "stem", stem), element("span", "number", (number ?? "") + remark));
}

function bar(share) {
  const filled = element("span", "");
  filled.style.width = `${Math.round(100 * share)}%`;
  const made = element("span", share > 0.5 ? "bar" : "bar low", filled);
  made.setAttribute("aria-hidden", "true");
  return made;
}

function condition({ tag, means }, whose) {
  if (!means) return element("li", "", element("strong", "", tag));
  const key = `${whose} ${tag.replace(/ \(.*/, "")}`; // Without its rounds, which pass.
  const button = element("button", "", tag);
  const made = element("li", "", button, element("span", "means", means));
  const showState = () => {
    button.setAttribute("aria-expanded", String(opened.has(key)));
    made.classList.toggle("open", opened.has(key));
  };
  button.onclick = () => {
    if (!opened.delete(key)) opened.add(key);
    showState();
  };
  showState();
  return made;
}
