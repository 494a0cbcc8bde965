// The map. The tracker has framed it and laid it out, in cells from the top left. This draws it.

import { byId, element } from "./dom.js";

const CELL = 40; // Units of the drawing.
const HEX_ROW = Math.sqrt(3) / 2;
const GAP = 0.07; // Of a cell, around a token.
// Each tint has a pattern of its own, so that no colour is needed to tell them apart.
const OF_ZONES = ["M0 10L10 0", "M0 0L10 10", "M0 5H10", "M5 0V10", "M0 5H10M5 0V10"];
const OF_A_BLAST = "M4 5H6";
const OF_A_FUSE = "M0 0L10 10M0 10L10 0";

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function drawMap({ hexes, cell }, map, origin) {
  const width = (map.columns + (hexes ? 0.5 : 0)) * CELL;
  const height = (hexes ? (map.rows - 1) * HEX_ROW + 1 : map.rows) * CELL;
  const outline = (place) => (hexes ? hex(place, map.odd) : square(place));
  const everyCell = Array.from({ length: map.columns * map.rows }, (_, n) => [n % map.columns, Math.floor(n / map.columns)]);
  const tints = map.tints.map((each, n) => tint(each, n, outline));
  const far = map.far.map((each) => ({ ...each, away: new Map(each.away_from).get(origin) ?? each.away }));
  const svg = byId("map");
  svg.setAttribute("viewBox", `-4 -4 ${width + 8} ${height + 8}`);
  svg.setAttribute("aria-label", inWords(map.tokens, far));
  svg.replaceChildren(
    shape("path", { class: "grid", d: everyCell.map(outline).join("") }),
    ...tints,
    ...map.tokens.filter((each) => each.really_at).map(tie),
    ...map.tokens.map(token),
    ...far.map(edgeMark),
  );
  const from = far.some((each) => each.name !== origin) ? `Distances are from ${origin ?? "the nearest in view"}` : "";
  const notes = [cell, from, map.more ? `${map.more} more are out of view` : ""].filter(Boolean);
  byId("map-key").replaceChildren(...map.tints.map(keyOfATint), ...notes.map((each) => element("li", "", each)));
}

function square([column, row]) {
  return `M${column * CELL} ${row * CELL}h${CELL}v${CELL}h${-CELL}z`;
}

function hex([column, row], odd) {
  const x = (column + 0.5 + ((row + odd) % 2) / 2) * CELL;
  const y = (row * HEX_ROW + 0.5) * CELL;
  const corner = (n) => [Math.sin, Math.cos].map((part, axis) => ((axis ? y : x) + (part((n * Math.PI) / 3) * CELL) / Math.sqrt(3)).toFixed(1));
  return `M${[0, 1, 2, 3, 4, 5].map(corner).join("L")}z`;
}

function tint({ kind, cells, number }, place, outline) {
  const strokes = { blast: OF_A_BLAST, fuse: OF_A_FUSE }[kind] ?? OF_ZONES[number % OF_ZONES.length];
  const tile = { id: `tint-${place}`, width: 10, height: 10, patternUnits: "userSpaceOnUse" };
  const pattern = shape("pattern", tile, shape("rect", { width: 10, height: 10 }), shape("path", { d: strokes }));
  return shape("g", { class: `tint ${kind}` }, pattern, shape("path", { d: cells.map(outline).join(""), fill: `url(#tint-${place})` }));
}

function keyOfATint({ name }, place) {
  const sample = shape("svg", { viewBox: "0 0 20 20" }, shape("rect", { width: 20, height: 20, fill: `url(#tint-${place})` }));
  return element("li", "", sample, name);
}

// From one who is drawn beside its place, which another has, to that place.
function tie({ at, really_at }) {
  return shape("path", { class: "tie", d: `M${at.map((each) => each * CELL)}L${really_at.map((each) => each * CELL)}` });
}

function placed(kind, { at, looks, name }, ...parts) {
  const attributes = { class: [kind, ...looks].join(" "), transform: `translate(${at.map((each) => each * CELL)})` };
  return shape("g", attributes, shape("title", {}, name), ...parts);
}

// The party's are round, and the others have corners.
function body(looks, across, down = across) {
  const [width, height] = [across, down].map((each) => (each - 2 * GAP) * CELL);
  const rx = looks.includes("party") ? height / 2 : CELL / 8;
  return shape("rect", { class: "body", x: -width / 2, y: -height / 2, width, height, rx });
}

function token(each) {
  const { looks, across, heading } = each;
  const half = (across / 2 - GAP) * CELL;
  const parts = [body(looks, heading === null ? across : across - GAP)];
  if (looks.includes("down")) parts.push(shape("path", { class: "cross", d: `M${-half * 0.7} ${half * 0.7}L${half * 0.7} ${-half * 0.7}` }));
  else if (heading !== null) parts.push(shape("path", { class: "nose", d: `M-6 ${6 - half}l6 -8l6 8z`, transform: `rotate(${heading})` }));
  const size = CELL * 0.46 * Math.sqrt(across);
  return placed("token", each, ...parts, shape("text", { "font-size": size }, each.label));
}

function edgeMark(each) {
  const words = shape("text", { "font-size": CELL * 0.42 }, `${each.label} ${each.arrow} ${each.away}`);
  return placed("far", each, body(each.looks, each.across, 0.95), words);
}

function inWords(tokens, far) {
  const near = tokens.map(({ name, at }) => `${name}, ${Math.ceil(at[0])} from the left and ${Math.ceil(at[1])} down`);
  return [...near, ...far.map(({ name, away }) => `${name}, ${away} off`)].join("; ");
}
