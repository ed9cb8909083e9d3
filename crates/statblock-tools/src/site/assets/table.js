// Sorting and filtering a table. Each column has its distinct cells in order, and a row is a
// position in each, so sorting compares integers and a filter tests each cell once.

/** The rows that are drawn at once. The rest of a page waits for a pause in typing. */
const FIRST_ROWS = 30;
const PAUSE_MS = 200;

const COMPARISONS = {
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "=": (a, b) => a === b,
};

/** A number, a fraction or a percentage. */
function numberIn(text) {
  const [top, bottom = 1] = text.replace(/%$/, "/100").split("/");
  return Number(top) / Number(bottom);
}

/** For each cell of a column, whether it stands in this relation to `wanted`. */
function cellsThatPass(column, relation, wanted) {
  column.texts ??= column.cells.map((cell) => fold(phraseText(cell)));
  const text = fold(wanted);
  if (relation === ":") {
    return column.texts.map(
      (cell, at) => cell.includes(text) || column.keys?.[at].includes(wanted),
    );
  }
  const number = numberIn(wanted);
  if (column.numbers && !Number.isNaN(number)) {
    return column.numbers.map((cell) => cell !== null && COMPARISONS[relation](cell, number));
  }
  if (relation === "=") {
    return column.texts.map((cell) => cell === text || cell.split(", ").includes(text));
  }
  const place = column.order?.indexOf(text) ?? -1;
  return column.texts.map(
    (cell) => cell !== "" && place >= 0 && COMPARISONS[relation](column.order.indexOf(cell), place),
  );
}

/** A test of rows for each term of a filter, such as `ghoul`, `level>=5` or `-traits=undead`. */
function testsOf(filter, columns) {
  const terms = filter.replace(/\s*(<=|>=|[<>=])\s*/g, "$1").match(/(?:[^\s"]|"[^"]*"?)+/g) ?? [];
  return terms.map((written) => {
    const isNegated = /^-\D/.test(written);
    const term = written.slice(isNegated ? 1 : 0).replaceAll('"', "");
    const [, name, relation, wanted] = term.match(/^(.+?)(<=|>=|[<>=:])(.*)$/) ?? [];
    const named = name ? columns.findIndex((column) => fold(column.key) === fold(name)) : -1;
    if (named >= 0 && wanted === "") return () => true;
    const passes =
      named >= 0
        ? [[named, cellsThatPass(columns[named], relation, wanted)]]
        : columns.map((column, at) => [at, cellsThatPass(column, ":", term)]);
    return (row) => passes.some(([at, cells]) => cells[row[at]]) !== isNegated;
  });
}

whenReady("list", (table) => {
  if (!window.statblockRows) return;
  const { columns, rows, pageSize } = window.statblockRows;
  const [filter, count, pager] = ["filter", "count", "pager"].map((id) =>
    document.getElementById(id),
  );
  const headers = [...table.tHead.rows[0].cells];
  const firstPage = Number(table.dataset.page);
  let view, pending;

  const [back, forward] = [
    ["← Previous", -1],
    ["Next →", 1],
  ].map(([label, step]) => {
    const button = make("button", { type: "button", class: "button" }, label);
    button.addEventListener("click", () => change({ page: view.page + step }));
    return button;
  });
  pager.replaceChildren(back, forward);

  headers.forEach((header, at) => {
    header.append(make("button", { type: "button" }, ...header.childNodes));
    header.firstChild.addEventListener("click", () =>
      change({ sort: at, isDescending: view.sort === at && !view.isDescending, page: 0 }),
    );
  });

  function rowElement(row) {
    const cells = columns.map((column, at) => {
      const phrase = column.cells[row[at]];
      const text = phraseText(phrase);
      const attributes = {
        class: column.class,
        title: text.length > 40 && text,
        scope: !at && "row",
      };
      return make(at ? "td" : "th", attributes, ...phraseNodes(phrase));
    });
    return make("tr", {}, ...cells);
  }

  function draw(isDrawn = false) {
    const tests = testsOf(view.filter, columns);
    const shown = rows.filter((row) => tests.every((test) => test(row)));
    const { sort, isDescending } = view;
    const isBlank = (row) => columns[sort].cells[row[sort]].length === 0;
    shown.sort((a, b) => isBlank(a) - isBlank(b) || (a[sort] - b[sort]) * (isDescending ? -1 : 1));

    const pages = Math.max(1, Math.ceil(shown.length / pageSize));
    view.page = Math.min(view.page, pages - 1);
    const start = view.page * pageSize;
    const page = shown.slice(start, start + pageSize);
    if (!isDrawn) {
      const body = table.tBodies[0];
      body.replaceChildren(...page.slice(0, FIRST_ROWS).map(rowElement));
      clearTimeout(pending);
      pending = setTimeout(() => body.append(...page.slice(FIRST_ROWS).map(rowElement)), PAUSE_MS);
    }
    table.parentElement.scrollTop = 0;

    headers.forEach((header) => header.removeAttribute("aria-sort"));
    headers[sort].setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    const total = `${rows.length} ${rows.length === 1 ? "entry" : "entries"}`;
    const range = pages > 1 ? `, showing ${start + 1}–${start + page.length}` : "";
    count.textContent = (tests.length ? `${shown.length} of ${total}` : total) + range;
    pager.hidden = pages === 1;
    back.disabled = view.page === 0;
    forward.disabled = view.page === pages - 1;
  }

  function change(changes) {
    Object.assign(view, changes);
    draw();
    writeState([
      ["filter", view.filter],
      ["sort", columns[view.sort].key],
      ["order", view.isDescending && "descending"],
      ["page", view.page !== firstPage && view.page + 1],
    ]);
  }

  function restore() {
    const state = readState();
    view = {
      filter: (filter.value = state.get("filter") ?? ""),
      sort: Math.max(
        0,
        columns.findIndex((column) => column.key === state.get("sort")),
      ),
      isDescending: state.get("order") === "descending",
      page: state.has("page") ? Math.max(0, parseInt(state.get("page")) - 1 || 0) : firstPage,
    };
  }

  filter.addEventListener("input", () => change({ filter: filter.value, page: 0 }));
  addEventListener("hashchange", () => location.hash.includes("=") && (restore(), draw()));
  restore();
  draw(!location.hash.includes("="));
});
