// Axes for plots and curves, as SVG.

const GRAPH_HEIGHT = 300;
const GRAPH_MARGIN = { left: 56, right: 18, top: 34, bottom: 42 };

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {number} number */
function figure(number) {
  return String(Number(number.toPrecision(6)));
}

/**
 * Round numbers that span `values`, about `count` of them.
 * @param {number[]} values
 * @param {number} count
 */
function ticksOf(values, count) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const span = values.reduce((a, b) => Math.max(a, b)) - low || Math.abs(low) || 1;
  const least = Math.max(span / count, values.every(Number.isInteger) ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= least) ?? 10);
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil((low + span) / step) - first + 1);
  return Array.from({ length }, (_, at) => (first + at) * step);
}

/**
 * Empty axes that fit `within` and have room for some points, and where numbers fall on them.
 * @param {Element} within
 * @param {{ label: string, values: number[] }} across
 * @param {{ label: string, values: number[] }} up
 */
function graphOf(within, across, up) {
  const { left, right, top, bottom } = GRAPH_MARGIN;
  const width = Math.max(260, Math.min(within.clientWidth - 16, 1100));
  const [xs, ys] = [ticksOf(across.values, width / 70), ticksOf(up.values, 6)];
  /** @type {(ticks: number[], from: number, to: number) => (value: number) => number} */
  const scale = (ticks, from, to) => (value) =>
    from + ((value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0])) * (to - from);
  const [x, y] = [scale(xs, left, width - right), scale(ys, GRAPH_HEIGHT - bottom, top)];
  const svg = shape(
    "svg",
    {
      class: "graph",
      width,
      viewBox: `0 0 ${width} ${GRAPH_HEIGHT}`,
      role: "group",
      "aria-label": `${up.label} against ${across.label}`,
    },
    ...ys.flatMap((tick) => [
      shape("line", { x1: left, x2: width - right, y1: y(tick), y2: y(tick) }),
      shape("text", { x: left - 8, y: y(tick) + 4, "text-anchor": "end" }, figure(tick)),
    ]),
    ...xs.map((tick) =>
      shape(
        "text",
        { x: x(tick), y: GRAPH_HEIGHT - bottom + 18, "text-anchor": "middle" },
        figure(tick),
      ),
    ),
    shape("text", { x: 6, y: 18, class: "axis" }, up.label),
    shape(
      "text",
      { x: width - right, y: GRAPH_HEIGHT - 4, class: "axis", "text-anchor": "end" },
      across.label,
    ),
  );
  return { svg, x, y, width };
}

/**
 * A labelled choice among keys.
 * @param {string} id
 * @param {string} label
 * @param {string[]} keys
 */
function chooserOf(id, label, keys) {
  const select = make(
    "select",
    { id },
    ...keys.map((key) => new Option(key.replaceAll("_", " "), key)),
  );
  return { select, element: make("div", {}, make("label", { for: id }, label), select) };
}
