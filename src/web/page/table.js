import { button, make } from "./dom.js";

/** @typedef {import("./answers").Table} Table */
/** @typedef {(start: import("./answers").Start) => void} Choose */

const MOST_LAYERS = 16;
const MOST_GROUPS = 16;
const MOST_CASES_IN_GROUP = 24;

/**
 * The value along each axis. The last varies fastest.
 * @param {Table} table
 * @param {number} cell
 */
function coordinatesOf(table, cell) {
  const coordinates = [];
  for (const axis of [...table.axes].reverse()) {
    coordinates.unshift(String(BigInt(axis.first) + BigInt(cell % axis.size)));
    cell = Math.floor(cell / axis.size);
  }
  return coordinates;
}

/**
 * @param {string} label
 * @param {string} className
 * @param {import("./answers").Start} start
 * @param {Choose} choose
 */
function startButton(label, className, start, choose) {
  const element = button(label, className, () => {
    for (const other of document.querySelectorAll(".chosen")) other.classList.remove("chosen");
    element.classList.add("chosen");
    choose(start);
  });
  return element;
}

/**
 * @param {Table} table
 * @param {number} cell
 * @param {Choose} choose
 */
function cellOf(table, cell, choose) {
  const outcome = table.outcomes[cell];
  if (!outcome) return make("td", "");
  const coordinates = coordinatesOf(table, cell);
  const grundy = table.grundy[cell];
  const plain = table.axes.length === 1 ? coordinates[0] : "";
  const label = table.shows_grundy && grundy !== null ? String(grundy) : plain;
  const element = startButton(label, outcome, { cell: coordinates.join(" ") }, choose);
  const names = table.axes.map((axis, index) => `${axis.name} = ${coordinates[index]}`);
  element.title = `${names.join(", ")}: ${outcome}`;
  element.setAttribute("aria-label", element.title);
  return make("td", "", element);
}

/**
 * The cells from `first` on, in rows.
 * @param {Table} table
 * @param {{ first: number, size: number, corner: string, headings: string[] }} shape
 * @param {Choose} choose
 */
function mapOf(table, { first, size, corner, headings }, choose) {
  const head = make("tr", "", ...[corner, ...headings].map((text) => make("th", "", text)));
  const rows = [];
  for (let start = first; start < first + size; start += headings.length) {
    const name = coordinatesOf(table, start)[Math.max(table.axes.length - 2, 0)];
    const cells = headings.map((_, column) => cellOf(table, start + column, choose));
    rows.push(make("tr", "", make("th", "", name), ...cells));
  }
  const className = table.axes.length === 1 ? "map line" : "map";
  return make("table", className, make("thead", "", head), make("tbody", "", ...rows));
}

/**
 * @param {Table} table
 * @param {Choose} choose
 * @returns {HTMLElement[]}
 */
function mapsOf(table, choose) {
  const { axes, columns = 1 } = table;
  if (axes.length === 0) {
    const outcome = table.outcomes[0] || "";
    return [make("p", "choices", startButton("The one position", outcome, { cell: "" }, choose))];
  }
  if (axes.length === 1) {
    const headings = Array.from({ length: columns }, (_, column) => `+${column}`);
    const size = Math.min(axes[0].size, Math.max(6, Math.ceil(120 / columns)) * columns);
    return [mapOf(table, { first: 0, size, corner: axes[0].name, headings }, choose)];
  }
  const [down, across] = axes.slice(-2);
  const headings = Array.from({ length: across.size }, (_, column) =>
    String(BigInt(across.first) + BigInt(column)),
  );
  const corner = `${down.name} \\ ${across.name}`;
  const shape = { size: down.size * across.size, corner, headings };
  const count = Math.min(table.outcomes.length / shape.size, MOST_LAYERS);
  return Array.from({ length: count }, (_, layer) => {
    const first = layer * shape.size;
    const map = mapOf(table, { ...shape, first }, choose);
    const coordinates = coordinatesOf(table, first);
    const names = axes.slice(0, -2).map((axis, index) => `${axis.name} = ${coordinates[index]}`);
    if (names.length > 0) map.createCaption().textContent = names.join(", ");
    return map;
  });
}

/** @param {Table} table */
function legendOf(table) {
  const legend = make("p", "quiet", make("span", "key loss"), "the player to move loses");
  legend.append(make("span", "key win"), "wins");
  if (table.outcomes.includes("draw")) legend.append(make("span", "key draw"), "draws");
  if (table.shows_grundy) legend.append(". The numbers are Grundy values.");
  return legend;
}

/**
 * @param {import("./answers").Answers["table"]} answer
 * @param {Choose} choose
 */
export function tableView({ table, smallest_cases: groups }, choose) {
  /** @param {string} lines */
  const onOneLine = (lines) => lines.trim().split("\n").join(" / ") || "(nothing)";
  const parts = table ? [make("div", "layers", ...mapsOf(table, choose)), legendOf(table)] : [];
  if (!groups) return parts;
  parts.push(make("p", "quiet", "The smallest cases, by answer. A slash parts the lines of one."));
  for (const { answer, inputs } of groups.slice(0, MOST_GROUPS)) {
    const cases = inputs
      .slice(0, MOST_CASES_IN_GROUP)
      .map((input) => startButton(onOneLine(input), "", { case: input }, choose));
    parts.push(make("h3", "", onOneLine(answer)), make("div", "choices", ...cases));
  }
  return parts;
}
