// The selectors of a rule. Its odds were worked out when the site was built, so this only looks up.

/** What `Chart::html` in `chart.rs` writes. */
function chartNodes([caption, className, bars, note], { labels, odds }) {
  const rows = bars.map(([label, fraction, length]) => {
    const [percent, exact, oneIn] = odds[fraction];
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, ...phraseNodes(labels[label])),
      make("td", { class: "bar" }, make("i", { style: `width:${length / 10}%` })),
      make("td", { class: "number", title: oneIn }, percent),
      make("td", { class: "exact" }, make("span", {}, exact)),
    );
  });
  const table = make("table", { class: className }, make("tbody", {}, ...rows));
  if (caption) table.prepend(make("caption", {}, caption));
  return note ? [table, make("p", { class: "note" }, note)] : [table];
}

whenReady("selectors", (form) => {
  const data = window.statblockOdds;
  if (!data) return;
  const chart = document.getElementById("chart");
  const selects = data.params.map(({ key, label, values }) => {
    const select = make("select", { name: key });
    for (const [value, text] of values) select.append(new Option(text, value));
    form.append(make("label", {}, make("span", { class: "capital" }, label), select));
    return select;
  });
  document.getElementById("shown-call").hidden = true;

  const say = (text) => chart.replaceChildren(make("p", { class: "note" }, text));

  function draw() {
    if (selects.some((select) => select.selectedIndex < 0)) {
      return say("That input is not among those that were worked out. Choose another.");
    }
    const call = selects.reduce((at, select) => at * select.length + select.selectedIndex, 0);
    const charts = data.answers[data.picks[call]];
    if (!charts) return say("These odds were left out as too much work. Try `statblock odds`.");
    chart.replaceChildren(...charts.flatMap((one) => chartNodes(one, data)));
  }

  function restore() {
    const state = readState();
    selects.forEach((select, at) => {
      if (state.has(select.name)) select.value = state.get(select.name);
      else select.selectedIndex = data.params[at].first;
    });
    draw();
  }

  form.addEventListener("change", () => {
    draw();
    writeState(selects.map((select) => [select.name, select.value]));
  });
  addEventListener("hashchange", () => location.hash.includes("=") && restore());
  restore();
});
