// The map: a token for each combatant that has a position.

const WIDTH = 480;
const HEIGHT = 280;
const MARGIN = 30;
const LEAST_SPAN = 10; // In the game's unit, so that two who stand close are not drawn far apart.

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// "Goblin 2" is G2, and "Mara" is Ma.
function initials(name) {
  const number = name.match(/ (\d+)$/);
  const letters = [...name];
  return number ? letters[0] + number[1] : letters.slice(0, 2).join("");
}

// The length of a square of the grid: a round number of the game's steps.
function squareFor(scale, step) {
  const least = Math.max(40 / scale / step, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return step * [1, 2, 5, 10].map((times) => times * power).find((steps) => steps >= least);
}

function grid(middle, scale, square) {
  const lines = [];
  const gap = square * scale;
  for (let x = (WIDTH / 2 - middle[0] * scale) % gap; x < WIDTH; x += gap) lines.push(`M${x} 0V${HEIGHT}`);
  for (let y = (HEIGHT / 2 + middle[1] * scale) % gap; y < HEIGHT; y += gap) lines.push(`M0 ${y}H${WIDTH}`);
  return shape("path", { class: "grid", d: lines.join("") });
}

// Returns whether there is anything on it.
export function drawMap(svg, fight) {
  const fuses = fight.fuses.map((fuse) => ({ ...fuse, sign: "✹" }));
  const tokens = [...fight.combatants, ...fuses].filter((each) => each.at);
  if (!tokens.length) return false;

  const ends = [0, 1].map((axis) => tokens.map((each) => each.at[axis])).map((all) => [Math.min(...all), Math.max(...all)]);
  const middle = ends.map(([low, high]) => (low + high) / 2);
  const spans = ends.map(([low, high]) => Math.max(high - low, LEAST_SPAN));
  const scale = Math.min((WIDTH - 2 * MARGIN) / spans[0], (HEIGHT - 2 * MARGIN) / spans[1]);
  const square = squareFor(scale, fight.step);

  const drawn = tokens.map((each) => {
    const x = WIDTH / 2 + (each.at[0] - middle[0]) * scale;
    const y = HEIGHT / 2 - (each.at[1] - middle[1]) * scale;
    const looks = ["party", "acting", "down"].filter((look) => each[look]).join(" ");
    const sign = shape("text", {}, each.sign ?? initials(each.name));
    return shape("g", { class: looks, transform: `translate(${x} ${y})` }, shape("circle", { r: 15 }), sign);
  });
  const legend = shape("text", { class: "scale", x: 8, y: HEIGHT - 12 }, `A square is ${square} ${fight.unit}`);
  const inWords = tokens.map((each) => `${each.name}, ${each.at[0]} east and ${each.at[1]} north`);
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  svg.setAttribute("aria-label", `In ${fight.unit}: ${inWords.join("; ")}`);
  svg.replaceChildren(grid(middle, scale, square), ...drawn, legend);
  return true;
}
