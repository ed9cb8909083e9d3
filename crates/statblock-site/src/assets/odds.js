// The dials of a rule, and the box for an expression. A page on disk looks their odds up in its
// data, and a served one asks the server.

/** The name, in the address and to the server, of the dial that the curve is over. */
const CURVE = "@curve";
const TYPING_MS = 150;

/**
 * What `Chart::html` in `chart.rs` writes.
 * @param {Chart} chart
 * @param {Answers} data
 */
function chartNodes([caption, className, bars, note], { labels, odds }) {
  const rows = bars.map(([label, chance, length]) => {
    const [percent, fraction, oneIn] = odds[chance];
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, ...phraseNodes(labels[label])),
      make("td", { class: "bar" }, make("i", { style: `width:${length / 10}%` })),
      make("td", { class: "number", title: oneIn }, percent),
      make("td", { class: "exact" }, fraction),
    );
  });
  const table = make("table", { class: className }, make("tbody", {}, ...rows));
  if (caption) table.prepend(make("caption", {}, caption));
  return note ? [table, make("p", { class: "note" }, note)] : [table];
}

/**
 * The position of the answer for these options, one of each dial, or -1. See `grid.rs`.
 * @param {OddsData} data
 * @param {HTMLSelectElement[]} dials
 * @param {HTMLOptionElement[]} options
 */
function lookUp(data, dials, options) {
  let combination = 0;
  const row = dials.map((dial, at) => {
    const position = Number(options[at].dataset.at);
    if (!("subject" in dial.dataset)) return position;
    combination = combination * dial.length + position;
    return 0;
  });
  return data.rows[row.join(",")]?.[combination] ?? -1;
}

/**
 * Answers from a page's data, and greys out the options that would have no answer.
 * @param {OddsData} data
 * @param {HTMLSelectElement[]} dials
 * @param {string} curve
 * @returns {Reply | { error: string }}
 */
function replyFromData(data, dials, curve) {
  const error =
    "That input is not among those that were worked out. `statblock doc --serve` takes any.";
  if (dials.some((dial) => dial.selectedIndex < 0)) return { error };
  const selected = dials.map((dial) => dial.selectedOptions[0]);
  const shown = lookUp(data, dials, selected);
  /** @type {CurvePoint[]} */
  const points = [];
  dials.forEach((dial, at) => {
    for (const option of dial.options) {
      const answer = lookUp(data, dials, selected.with(at, option));
      option.disabled = answer < 0 && shown >= 0;
      const x = parseFloat(option.value);
      if (dial.name === curve && answer >= 0 && !Number.isNaN(x)) points.push([x, answer]);
    }
  });
  return shown < 0 ? { error } : { ...data, shown, points };
}

/**
 * @param {[string, string][]} form
 * @returns {Promise<Reply | { error: string }>}
 */
async function replyFromServer(form) {
  try {
    return await (await fetch(`/@odds${location.pathname}?${new URLSearchParams(form)}`)).json();
  } catch {
    return { error: "The server gave no answer." };
  }
}

whenReady("dials", HTMLFormElement, (form) => {
  const data = window.statblockOdds;
  const chart = byId("chart", HTMLElement);
  const call = document.getElementById("shown-call");
  /** @type {Control[]} */
  const dials = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
  if (!dials.length) return;
  const firsts = dials.map((dial) => dial.value);
  const numeric = dials.filter((dial) => "numeric" in dial.dataset);
  const over = chooserOf(
    "curve-over",
    "Curve over",
    numeric.map((dial) => dial.name),
  );
  const drawing = make("div");
  const curve = make(
    "div",
    { id: "curve", class: "chart" },
    make("div", { class: "dials" }, over.element),
    drawing,
  );
  if (numeric.length) chart.after(curve);
  over.element.hidden = numeric.length < 2;
  /** The names of the dials that the reader has set. */
  const chosen = new Set();
  let asked = 0;
  let pending = 0;

  /** @returns {[string, string][]} */
  const settings = () => {
    /** @type {[string, string][]} */
    const pairs = dials.map((dial) => [dial.name, dial.value]);
    return numeric.length ? [...pairs, [CURVE, over.select.value]] : pairs;
  };

  async function draw() {
    const turn = ++asked;
    chart.ariaBusy = "true";
    const reply = data
      ? replyFromData(data, [...form.querySelectorAll("select")], over.select.value)
      : await replyFromServer(settings());
    if (turn !== asked) return;
    chart.ariaBusy = "false";
    curve.hidden = "error" in reply;
    if (call) call.hidden = "error" in reply || !reply.call;
    if ("error" in reply)
      return chart.replaceChildren(make("pre", { class: "refusal" }, reply.error));
    call?.replaceChildren("For ", ...phraseNodes(reply.call ?? []), ":");
    chart.replaceChildren(
      ...reply.answers[reply.shown ?? 0].flatMap((one) => chartNodes(one, reply)),
    );
    const dial = numeric[over.select.selectedIndex];
    if (!dial) return;
    const label = dial.labels?.[0].textContent ?? dial.name;
    drawing.replaceChildren(...curveNodes(curve, reply, label, parseFloat(dial.value)));
  }

  /** @param {Event} event */
  function change({ target }) {
    chosen.add(target === over.select ? CURVE : dials.find((dial) => dial === target)?.name);
    // A save may change what the page opens on, so the address keeps all that is in view. Only a
    // usual input that is left alone follows the pack.
    const follows = dials.filter((dial) => "usual" in dial.dataset).map((dial) => dial.name);
    /** @param {string} name */
    const isKept = (name) => chosen.has(name) || !(name === CURVE || follows.includes(name));
    writeState(settings().map(([name, value]) => [name, isKept(name) && value]));
    clearTimeout(pending);
    if (data) void draw();
    else pending = setTimeout(draw, TYPING_MS);
  }

  function restore() {
    const state = readState();
    chosen.clear();
    state.forEach((_, name) => chosen.add(name));
    dials.forEach((dial, at) => (dial.value = state.get(dial.name) ?? firsts[at]));
    over.select.selectedIndex = Math.max(
      0,
      numeric.findIndex((it) => it.name === state.get(CURVE)),
    );
    return draw();
  }

  form.addEventListener("input", change);
  form.addEventListener("submit", (event) => event.preventDefault());
  over.select.addEventListener("input", change);
  addEventListener("hashchange", restore);
  return restore();
});
