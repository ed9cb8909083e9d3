// A rule's result over one of its numbers: the mean of a number, or else the likeliest odds.

const MOST_SERIES = 6;

/** @typedef {[x: number, answer: number]} CurvePoint */

/**
 * The points worth drawing, in order: those around `here` that lie close together, less most of
 * any flat stretch at the end.
 * @param {CurvePoint[]} points
 * @param {number} here
 * @param {(answer: number) => string} look What tells answers apart.
 */
function stretchOf(points, here, look) {
  const all = points.toSorted((a, b) => a[0] - b[0]);
  const reach = Math.max(10, all.length) + Math.abs(here);
  const near = all.filter(([x]) => Math.abs(x) <= reach);
  const kept = near.length > 2 ? near : all;
  const looks = kept.map(([, answer]) => look(answer));
  const last = looks.findLastIndex(
    (it, at) => it !== looks[looks.length - 1] || kept[at][0] === here,
  );
  const first = looks.findIndex((it, at) => it !== looks[0] || kept[at][0] === here);
  const slack = Math.max(6, Math.ceil((last - first) / 4));
  return first < 0 ? kept : kept.slice(Math.max(0, first - slack), last + slack + 1);
}

/**
 * The lines to draw, each with a height for every answer.
 * @param {Answers} data
 * @param {number[]} shown
 * @returns {{ name: string, heights: number[] }[]}
 */
function seriesOf({ answers, labels, odds, means, curves }, shown) {
  const heights = shown.flatMap((answer) => means[answer] ?? []);
  if (heights.length === shown.length) return [{ name: "", heights }];
  /** @type {Map<string, number[]>} */
  const lines = new Map();
  shown.forEach((answer, at) => {
    for (const [label, fraction] of curves[answer] ?? answers[answer][0][2]) {
      const name = phraseText(labels[label]).split(" × ")[0];
      const line = lines.get(name) ?? shown.map(() => 0);
      line[at] = odds[fraction][3] * 100;
      lines.set(name, line);
    }
  });
  // These are what the others leave over, and would often dwarf them.
  if (lines.size > 1) lines.delete(lines.has("yes") ? "no" : "none");
  return [...lines]
    .map(([name, line]) => ({ name, heights: line }))
    .sort((a, b) => Math.max(...b.heights) - Math.max(...a.heights));
}

/**
 * @param {Element} within
 * @param {Reply} reply
 * @param {string} label The name of the number.
 * @param {number} here Its value on the dial, if it has one.
 */
function curveNodes(within, reply, label, here) {
  const points = stretchOf(reply.points ?? [], here || 0, (at) =>
    JSON.stringify(reply.answers[at]),
  );
  if (points.length < 2)
    return [make("p", { class: "note" }, "Too few inputs were worked out for a curve.")];
  const all = seriesOf(
    reply,
    points.map(([, answer]) => answer),
  );
  const series = all.slice(0, MOST_SERIES);
  const isCertain = points.every(([, answer]) => reply.answers[answer][0][2].length === 1);
  const numberLabel = isCertain ? "result" : "mean result";
  const marks = points.map(([, answer]) => (reply.numeric.includes(answer) ? "≈ " : ""));
  const up = (marks.find(Boolean) ?? "") + (series[0]?.name ? "chance, in per cent" : numberLabel);
  const { svg, x, y } = graphOf(
    within,
    { label, values: points.map(([at]) => at) },
    { label: up, values: [0, ...series.flatMap((line) => line.heights)] },
  );
  if (here >= points[0][0] && here <= points[points.length - 1][0]) {
    const ends = { y1: GRAPH_MARGIN.top, y2: GRAPH_HEIGHT - GRAPH_MARGIN.bottom };
    svg.append(shape("line", { class: "trend", x1: x(here), x2: x(here), ...ends }));
  }
  series.forEach(({ name, heights }, number) => {
    const places = points.map(([at], position) => [x(at), y(heights[position])]);
    const dots = places.map(([cx, cy], at) => {
      const height = marks[at] + figure(heights[at]);
      const title = `${label} ${points[at][0]}: ${name ? `${name} ${height}%` : height}`;
      return shape(
        "circle",
        { cx, cy, r: points.length > 60 ? 1.5 : 3 },
        shape("title", {}, title),
      );
    });
    svg.append(
      shape(
        "g",
        { class: `series-${number}` },
        shape("polyline", { points: places.join(" ") }),
        ...dots,
      ),
    );
  });
  const keys = series
    .filter((it) => it.name)
    .map((it, at) => make("li", { class: `series-${at}` }, it.name));
  if (all.length > series.length)
    keys.push(make("li", {}, `and ${all.length - series.length} less likely`));
  return [svg, make("ul", { class: "legend" }, ...keys)];
}
