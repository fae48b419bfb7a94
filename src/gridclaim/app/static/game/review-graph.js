import { h, svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, PAD] = [320, 84, 7];

/**
 * Where best play leads after each move: the first seat's margin, or in Flood-It the game's length.
 * Solid lines are proved, and dashed ones estimated.
 * @param {Review} review
 * @param {GameState} state
 * @param {number} at the number of moves played in the position on show
 * @param {(played: number) => void} onPick
 */
export function reviewGraph({ grades, outlook }, { board, seats }, at, onPick) {
  const isFlood = board.game === "flood";
  const values = [outlook, ...grades.map((grade) => grade.outlook)];
  const reach = Math.max(1, ...values.map(Math.abs));
  const [low, high] = isFlood ? [Math.min(...values), Math.max(outlook + 1, ...values)] : [-reach, reach];
  const x = (/** @type {number} */ index) => PAD + (index / grades.length) * (WIDTH - 2 * PAD);
  const y = (/** @type {number} */ value) =>
    HEIGHT - PAD - ((value - low) / (high - low)) * (HEIGHT - 2 * PAD);
  const base = isFlood ? low : 0;
  const area = (/** @type {(a: number, b: number) => number} */ side, /** @type {string} */ color) => {
    const outline = values.map((value, index) => `L${x(index)} ${y(side(value, base))}`).join("");
    return svg("path", {
      class: "area",
      "data-color": color,
      d: `M${x(0)} ${y(base)}${outline}V${y(base)}z`,
    });
  };
  const line = (/** @type {boolean} */ proved) => {
    const steps = grades.map(
      (grade, index) => `${grade.proved === proved ? "L" : "M"}${x(index + 1)} ${y(grade.outlook)}`,
    );
    return svg("path", {
      class: proved ? "proved" : "estimated",
      d: `M${x(0)} ${y(outlook)}${steps.join("")}`,
    });
  };
  const title = isFlood
    ? "Length of the game with best play from each move"
    : `Margin with best play: ${seats[0].name} above, ${seats[1].name} below`;
  const graph = svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    isFlood ? area(Math.max, "orange") : [area(Math.max, seats[0].color), area(Math.min, seats[1].color)],
    svg("path", { class: "axis", d: `M0 ${y(base)}H${WIDTH}M${x(at)} 0V${HEIGHT}` }),
    [line(true), line(false)],
    grades.map(
      (grade) =>
        grade.loss > 0 && svg("circle", { class: "slip", cx: x(grade.number), cy: y(grade.outlook), r: 2.5 }),
    ),
  );
  graph.onclick = (event) => {
    const share = ((event.offsetX / graph.clientWidth) * WIDTH - PAD) / (WIDTH - 2 * PAD);
    onPick(Math.round(share * grades.length));
  };
  const range = isFlood ? `${values[0]} to ${values.at(-1)} moves` : `up to ${reach} points`;
  return h("figure", {}, graph, h("figcaption", {}, `${title} (${range}). Dashes are estimates.`));
}
