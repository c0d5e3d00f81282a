// The plot whose points can be added, moved and removed. Each change rewrites the table in the form.
import { all, byId } from "./page.js";
import { editProblem, problem, setProblem } from "./problem.js";

const svg = document.querySelector("#plane svg");
const BOX = [{ from: 38, to: 308 }, { from: 224, to: 12 }];
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };
const earlier = [];
// A row is a label and two numbers as text, so that a point that is not moved keeps every digit.
let [variables, rows, axes, chosen, drag] = [[], [], null, null, null];

const numberOf = (text) => text.split("/").map(Number).reduce((top, bottom) => top / bottom);
const written = (value) => String(Number(value.toPrecision(12)));
const pixel = (axis, value) => axis.from + ((value - axis.low) / (axis.high - axis.low)) * (axis.to - axis.from);
const snapped = (axis, value) => written(Math.round(value / axis.snap) * axis.snap);

function axisFor(v) {
  const values = rows.map((row) => numberOf(row[v + 1]));
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const whole = values.every(Number.isInteger);
  const span = Math.max(most - least, whole ? 4 : 0) || 1;
  const unit = 10 ** Math.floor(Math.log10(span / 5));
  const tick = Math.max(unit * [1, 2, 5, 10].find((size) => unit * size >= span / 6), whole ? 1 : 0);
  const low = (Math.ceil(least / tick) - 1) * tick;
  const high = Math.max((Math.floor(most / tick) + 1) * tick, low + 4 * tick);
  return { ...BOX[v], low, high, tick, snap: Math.max(10 ** Math.floor(Math.log10(tick / 2.5)), whole ? 1 : 0) };
}

function add(parent, name, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS(svg.namespaceURI, name));
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
  element.textContent = text;
  return element;
}

function drawAxes() {
  const [x, y] = axes;
  const ticks = ({ low, high, tick }) =>
    Array.from({ length: Math.min(Math.round((high - low) / tick), 12) + 1 }, (_, i) => low + i * tick);
  const grid = add(svg, "g", { "aria-hidden": true });
  for (const value of ticks(x)) {
    add(grid, "path", { class: "rule", d: `M${pixel(x, value)} ${y.from}V${y.to}` });
    add(grid, "text", { x: pixel(x, value), y: y.from + 14, "text-anchor": "middle" }, snapped(x, value));
  }
  for (const value of ticks(y)) {
    add(grid, "path", { class: "rule", d: `M${x.from} ${pixel(y, value)}H${x.to}` });
    add(grid, "text", { x: x.from - 4, y: pixel(y, value) + 4, "text-anchor": "end" }, snapped(y, value));
  }
  add(grid, "text", { x: 173, y: 253, "text-anchor": "middle" }, variables[0]);
  add(grid, "text", { transform: "translate(11 118) rotate(-90)", "text-anchor": "middle" }, variables[1]);
}

function place() {
  all(".point", svg).forEach((point, i) => {
    const [label, ...at] = rows[i];
    point.setAttribute("transform", `translate(${axes.map((axis, v) => pixel(axis, numberOf(at[v])))})`);
    point.setAttribute("aria-label", `${label} (${at.join("; ")})`);
    point.classList.toggle("chosen", i === chosen);
  });
  byId("remove-point").setAttribute("aria-disabled", chosen === null || rows.length <= 2);
  byId("undo-point").setAttribute("aria-disabled", !earlier.length);
}

function draw(focused = svg.contains(document.activeElement)) {
  if (!(chosen in rows)) chosen = null;
  // The axes hold still while the points stay well inside them.
  const fits = (axis, v) => rows.every((row) => numberOf(row[v + 1]) > axis.low && numberOf(row[v + 1]) < axis.high);
  axes = BOX.map((_, v) => (axes && earlier.length && fits(axes[v], v) ? axes[v] : axisFor(v)));
  svg.replaceChildren();
  drawAxes();
  rows.forEach(([label], i) => {
    const point = add(svg, "g", { class: "point", tabindex: 0, role: "button", "data-row": i });
    add(point, "circle", { class: "reach", r: 12 });
    add(point, "circle", { class: "dot", r: 4.5 });
    add(point, "text", { x: 7, y: -6 }, label);
  });
  place();
  if (focused) all(".point", svg)[chosen]?.focus({ preventScroll: true });
}

function commit(focused) {
  const cell = (text) => (/^[\p{L}\p{N}_./-]*$/u.test(text) ? text : `"${text.replaceAll('"', '""')}"`);
  const table = [["item", ...variables], ...rows].map((row) => `${row.map(cell).join(",")}\n`).join("");
  earlier.push({ before: { ...problem(), example: byId("example").value }, after: table });
  editProblem({ table, columns: "", labels: "", transpose: "" });
  draw(focused);
}

// The next in the labels' own series: E after D, P7 after P6, 11 after 10.
function newLabel() {
  const labels = rows.map(([label]) => label);
  const letters = labels.every((label) => /^[a-z]$/.test(label)) ? "abcdefghijklmnopqrstuvwxyz" : "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const [, stem, number] = labels.at(-1).match(/^(.*?)(\d{1,9})$/) ?? [];
  const numbered = [...labels, ""].map((_, i) => `${stem ?? "P"}${Number(number ?? 0) + i + 1}`);
  return [...(number ? [] : letters), ...numbered].find((label) => !labels.includes(label));
}

function addPoint(at) {
  chosen = rows.push([newLabel(), ...at]) - 1;
  commit(true);
}

function removePoint(focused) {
  if (chosen === null || rows.length <= 2) return;
  rows.splice(chosen, 1);
  chosen = Math.max(chosen - 1, 0);
  commit(focused);
}

function under({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  return axes.map((axis, v) => {
    const share = Math.min(Math.max(([x, y][v] - axis.from) / (axis.to - axis.from), 0), 1);
    return snapped(axis, axis.low + share * (axis.high - axis.low));
  });
}

svg.addEventListener("pointerdown", (event) => {
  const point = event.target.closest(".point");
  if (event.button) return;
  drag = { point, x: event.clientX, y: event.clientY, moved: false };
  if (!point) return;
  chosen = Number(point.dataset.row);
  svg.setPointerCapture(event.pointerId);
  place();
});
svg.addEventListener("pointermove", (event) => {
  if (!drag) return;
  drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > 4;
  if (!drag.point || !drag.moved) return;
  rows[chosen] = [rows[chosen][0], ...under(event)];
  place();
});
svg.addEventListener("pointerup", (event) => {
  const ended = drag;
  drag = null;
  if (ended?.point && ended.moved) commit(true);
  else if (ended && !ended.point && !ended.moved) addPoint(under(event));
});
svg.addEventListener("pointerleave", () => drag?.point || (drag = null));
svg.addEventListener("pointercancel", () => {
  const moved = drag?.point && drag.moved;
  drag = null;
  if (moved) commit(false);
});
// A finger on a point drags it, and anywhere else scrolls the page.
svg.addEventListener("touchstart", (event) => event.target.closest(".point") && event.preventDefault(), { passive: false });
// Not on the plot itself: an SVG element that listens for the focus becomes a stop for the Tab key.
byId("plane").addEventListener("focusin", ({ target }) => {
  if (!target.matches(".point")) return;
  chosen = Number(target.dataset.row);
  place();
});
svg.addEventListener("keydown", (event) => {
  if (["Delete", "Backspace"].includes(event.key)) return removePoint(true);
  if (!(event.key in ARROWS) || event.altKey || chosen === null) return;
  event.preventDefault();
  const [v, by] = ARROWS[event.key];
  rows[chosen][v + 1] = snapped(axes[v], numberOf(rows[chosen][v + 1]) + by * axes[v].snap);
  commit(true);
});
byId("add-point").addEventListener("click", () => addPoint(axes.map((axis) => snapped(axis, (axis.low + axis.high) / 2))));
byId("remove-point").addEventListener("click", () => removePoint(false));
byId("undo-point").addEventListener("click", () => earlier.length && setProblem(earlier.pop().before));

// `plane` is missing unless the table holds a few points in two variables.
export function showPlane(plane) {
  byId("plane").hidden = !plane;
  if (earlier.at(-1)?.after !== byId("table").value) earlier.length = 0;
  if (!plane || drag) return;
  ({ variables, rows } = plane);
  draw();
}
