// One column of a table against another, with the entries that stray from the trend named.

const MOST_OUTLIERS = 6;

/** An outlier is this many standard deviations off the trend. */
const OUTLYING = 2;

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
  const [meanX, meanY] = [sum((it) => it.x) / sum(() => 1), sum((it) => it.y) / sum(() => 1)];
  const slope =
    sum((it) => (it.x - meanX) * (it.y - meanY)) / sum((it) => (it.x - meanX) ** 2) || 0;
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
  const xs = points.map((it) => it.x).sort((a, b) => a - b);
  const { svg, x, y, width } = graphOf(
    within,
    { label: xLabel, values: xs },
    { label: yLabel, values: points.map((it) => it.y) },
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

  /** @param {Point} point */
  const namesOf = ({ names }) =>
    phraseText(names[0]) + (names.length > 1 ? ` and ${names.length - 1} more` : "");
  for (const point of points) {
    const [[piece]] = point.names;
    const isOutlier = outliers.includes(point);
    const mark = shape(
      "a",
      { href: root + piece[1], tabindex: -1, class: isOutlier && "outlier" },
      shape(
        "title",
        {},
        `${namesOf(point)}: ${xLabel} ${figure(point.x)}, ${yLabel} ${figure(point.y)}`,
      ),
      shape("circle", { cx: x(point.x), cy: y(point.y), r: Math.min(9, 3 + point.names.length) }),
    );
    if (isOutlier) {
      const isRight = x(point.x) > width / 2;
      const place = {
        x: x(point.x) + (isRight ? -9 : 9),
        y: y(point.y) + 4,
        "text-anchor": isRight && "end",
      };
      mark.append(shape("text", place, namesOf(point)));
    }
    svg.append(mark);
  }
  const named = outliers.flatMap((point, at) => [
    at ? ", " : " Furthest from the trend: ",
    ...phraseNodes(point.names[0]),
    ` (${figure(point.x)}, ${figure(point.y)})`,
  ]);
  return [svg, make("p", { class: "note" }, `${entries(count)}.`, ...named)];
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
