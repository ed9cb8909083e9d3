// One column of a table against another, with the entries that stray from the trend named.

const MOST_OUTLIERS = 6;

/** An outlier is this many standard deviations off the trend. */
const OUTLYING = 2;

/** The entries at one point that its tooltip names. */
const MOST_IN_TOOLTIP = 20;

/** About how wide a letter of a label is, and how high a line, in pixels. */
const LETTER = 7;
const LINE = 14;

/** @typedef {{ left: number, right: number, y: number }} Box */
/** @typedef {{ x: number, y: number, names: Phrase[] }} Point */

/**
 * The line of least squares, as a function.
 * @param {Point[]} points
 * @returns {(x: number) => number}
 */
function trendOf(points) {
  /** @param {(point: Point) => number} term */
  const sum = (term) =>
    points.reduce((total, point) => total + term(point) * point.names.length, 0);
  const [meanX, meanY] = [
    sum((point) => point.x) / sum(() => 1),
    sum((point) => point.y) / sum(() => 1),
  ];
  const slope =
    sum((point) => (point.x - meanX) * (point.y - meanY)) /
      sum((point) => (point.x - meanX) ** 2) || 0;
  return (x) => meanY + slope * (x - meanX);
}

/**
 * The rows that have both numbers. Those that coincide are one point.
 * @param {Column[]} columns
 * @param {Row[]} rows
 * @param {number} across
 * @param {number} up
 */
function pointsOf(columns, rows, across, up) {
  /** @type {Map<string, Point>} */
  const points = new Map();
  for (const row of rows) {
    const [x, y] = [across, up].map((at) => columns[at].numbers?.[row[at]]);
    if (typeof x !== "number" || typeof y !== "number") continue;
    const point = points.get(`${x} ${y}`) ?? { x, y, names: [] };
    point.names.push(columns[0].cells[row[0]]);
    points.set(`${x} ${y}`, point);
  }
  return [...points.values()];
}

/**
 * The nearest place for the label of a point that is clear of the labels already `taken`.
 * @param {string} label
 * @param {{ x: number, y: number }} point In pixels.
 * @param {number} width That of the graph.
 * @param {Box[]} taken
 * @returns {Box}
 */
function placeLabel(label, point, width, taken) {
  const length = LETTER * label.length;
  const wanted = point.x > width / 2 ? point.x - 12 - length : point.x + 12;
  const left = Math.max(0, Math.min(wanted, width - length));
  const lines = Array.from({ length: 4 * MOST_OUTLIERS }, (_, at) => (at % 2 ? at + 1 : -at) / 2);
  const places = lines.map((line) => ({ left, right: left + length, y: point.y + line * LINE }));
  /** @param {Box} box */
  const isFree = (box) =>
    box.y >= GRAPH_MARGIN.top - LINE / 2 &&
    box.y <= GRAPH_HEIGHT - GRAPH_MARGIN.bottom &&
    taken.every(
      (other) =>
        Math.abs(other.y - box.y) >= LINE || other.right < box.left || box.right < other.left,
    );
  return places.find(isFree) ?? places[0];
}

/**
 * Links to the entries at a point, and where it is.
 * @param {Point} point
 */
function pointNodes({ x, y, names }) {
  const links = names.flatMap((name, at) => [at ? ", " : "", ...phraseNodes(name)]);
  return [...links, ` (${figure(x)}, ${figure(y)})`];
}

/**
 * @param {Element} within
 * @param {Column[]} columns
 * @param {Row[]} rows
 * @param {number} across
 * @param {number} up
 */
function plotNodes(within, columns, rows, across, up) {
  const points = pointsOf(columns, rows, across, up);
  const [xLabel, yLabel] = [across, up].map((at) => columns[at].key.replaceAll("_", " "));
  if (!points.length)
    return [make("p", { class: "note" }, `No entry has both ${xLabel} and ${yLabel}.`)];
  const xs = points.map((point) => point.x).sort((a, b) => a - b);
  const { svg, x, y, width } = graphOf(
    within,
    { label: xLabel, values: xs },
    { label: yLabel, values: points.map((point) => point.y) },
  );

  const trend = trendOf(points);
  /** @param {Point} point */
  const off = (point) => Math.abs(point.y - trend(point.x));
  const count = points.reduce((total, it) => total + it.names.length, 0);
  const spread = Math.sqrt(
    points.reduce((total, it) => total + off(it) ** 2 * it.names.length, 0) / count,
  );
  const outliers = points
    .filter((point) => off(point) > OUTLYING * spread + 1e-9 * Math.abs(point.y))
    .sort((a, b) => off(b) - off(a))
    .slice(0, MOST_OUTLIERS);
  const [low, high] = [xs[0], xs[xs.length - 1]];
  svg.append(
    shape("line", {
      class: "trend",
      x1: x(low),
      y1: y(trend(low)),
      x2: x(high),
      y2: y(trend(high)),
    }),
  );

  /** @type {(point: Point, most: number) => string} */
  const namesOf = ({ names }, most) =>
    names.slice(0, most).map(phraseText).join(", ") +
    (names.length > most ? ` and ${names.length - most} more` : "");
  const picked = make("p", { id: "picked", class: "note", role: "status" });
  /** @type {Box[]} */
  const taken = [];
  for (const point of points) {
    const [[piece]] = point.names;
    const [at, isOutlier] = [{ x: x(point.x), y: y(point.y) }, outliers.includes(point)];
    const where = `${xLabel} ${figure(point.x)}, ${yLabel} ${figure(point.y)}`;
    const mark = shape(
      "a",
      { href: root + piece[1], tabindex: -1, class: isOutlier && "outlier" },
      shape("title", {}, `${namesOf(point, MOST_IN_TOOLTIP)}: ${where}`),
      shape("circle", { cx: at.x, cy: at.y, r: Math.min(9, 3 + point.names.length) }),
    );
    if (point.names.length > 1) {
      mark.addEventListener("click", (event) => {
        event.preventDefault();
        picked.replaceChildren("At that point: ", ...pointNodes(point), ".");
      });
    }
    if (isOutlier) {
      const label = namesOf(point, width > 600 && point.names.length <= 3 ? 3 : 1);
      const box = placeLabel(label, at, width, taken);
      taken.push(box);
      const isLeft = box.right < at.x;
      const near = isLeft ? box.right : box.left;
      if (box.y !== at.y) mark.append(shape("line", { x1: at.x, y1: at.y, x2: near, y2: box.y }));
      mark.append(shape("text", { x: near, y: box.y + 4, "text-anchor": isLeft && "end" }, label));
    }
    svg.append(mark);
  }
  const named = outliers.flatMap((point, at) => [
    at ? "; " : " Furthest from the trend: ",
    ...pointNodes(point),
  ]);
  const isShared = points.some((point) => point.names.length > 1);
  picked.append(isShared ? "A larger dot is several entries. Click it to list them." : "");
  return [svg, make("p", { class: "note" }, `${entries(count)}.`, ...named), picked];
}

/**
 * Sets up a table's plot, and gives the function that draws it.
 * @param {Column[]} columns
 * @param {(axes: string[]) => void} choose Takes the keys of the columns, or none to close it.
 * @returns {(axes: string[], rows: Row[]) => void}
 */
function plotterOf(columns, choose) {
  const button = document.getElementById("plot-switch");
  if (!button) return () => {};
  const panel = byId("plot", HTMLElement);
  const keys = columns.filter((column) => column.numbers).map((column) => column.key);
  const choosers = [chooserOf("plot-x", "Across", keys), chooserOf("plot-y", "Up", keys)];
  choosers[1].select.selectedIndex = 1;
  const drawing = make("div");
  panel.append(make("div", { class: "dials" }, ...choosers.map((it) => it.element)), drawing);
  const chosen = () => choosers.map((it) => it.select.value);
  panel.addEventListener("change", () => choose(chosen()));
  button.addEventListener("click", () => choose(panel.hidden ? chosen() : []));
  return (axes, rows) => {
    const isOpen = axes.length === 2 && axes.every((key) => keys.includes(key));
    panel.hidden = !isOpen;
    button.ariaExpanded = String(isOpen);
    if (!isOpen) return;
    choosers.forEach((it, at) => (it.select.value = axes[at]));
    const [across, up] = axes.map((key) => columns.findIndex((column) => column.key === key));
    drawing.replaceChildren(...plotNodes(panel, columns, rows, across, up));
  };
}
