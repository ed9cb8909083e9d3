// A table's list. Each column has its distinct cells in order, and a row is a position in each, so
// sorting compares integers and a filter tests each cell once.

/** The rows that are drawn while typing. The rest of a page waits for a pause. */
const FIRST_ROWS = 30;
const PAUSE_MS = 200;

/** @typedef {{ filter: string, sort: number, isDescending: boolean, page: number, plot: string[] }} View */

/**
 * What `row` in `table.rs` writes.
 * @param {Column[]} columns
 * @param {Row} row
 */
function rowElement(columns, row) {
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

/**
 * How each term of a filter was read, and how many entries meet it.
 * @param {Term[]} terms
 * @param {Row[]} rows
 */
function termNodes(terms, rows) {
  return terms.map(({ words, test }) =>
    test
      ? make("li", {}, words, " ", make("small", {}, `(${entries(rows.filter(test).length)})`))
      : make("li", { class: "fault" }, `${words} This term is ignored.`),
  );
}

/**
 * Turns headers into buttons that are one stop for Tab, with the arrow keys moving among them.
 * @param {HTMLElement[]} headers
 * @param {(column: number) => void} sortBy
 */
function sortButtons(headers, sortBy) {
  const buttons = headers.map((header, at) => {
    const button = header.appendChild(make("button", { type: "button" }, ...header.childNodes));
    button.addEventListener("click", () => sortBy(at));
    button.addEventListener("focus", () =>
      buttons.forEach((it) => (it.tabIndex = it === button ? 0 : -1)),
    );
    button.addEventListener("keydown", (event) => {
      const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: headers.length - 1 }[
        event.key
      ];
      if (next === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      buttons[next]?.focus();
    });
    return button;
  });
  return buttons;
}

/**
 * Scrolls a column in from either side, clear of the first one, which stays put.
 * @param {Element} sheet
 * @param {Element} first
 * @param {Element} header
 */
function reveal(sheet, first, header) {
  const box = header.getBoundingClientRect();
  const past = Math.max(0, box.right - sheet.getBoundingClientRect().right + 2);
  if (header !== first)
    sheet.scrollLeft += Math.min(past, box.left - first.getBoundingClientRect().right);
}

whenReady("list", HTMLTableElement, (table) => {
  const data = window.statblockRows;
  if (!data) return;
  const { columns, rows, pageSize } = data;
  const filter = byId("filter", HTMLInputElement);
  const [count, pager, note] = ["count", "pager", "filter-note"].map((id) => byId(id, HTMLElement));
  const sheet = table.parentElement ?? table;
  const headers = [...table.rows[0].cells];
  const firstPage = Number(table.dataset.page);
  let view = viewInAddress();
  let pending = 0;

  const [back, forward] = ["← Previous", "Next →"].map((label, at) => {
    const button = make("button", { type: "button", class: "button" }, label);
    button.addEventListener("click", () => change({ page: view.page + (at ? 1 : -1) }));
    return button;
  });
  pager.replaceChildren(back, forward);
  const buttons = sortButtons(headers, (sort) =>
    change({ sort, isDescending: view.sort === sort && !view.isDescending, page: 0 }),
  );
  const drawPlot = plotterOf(columns, (plot) => change({ plot }));

  /** @param {number} atOnce How many rows to draw before the next pause. */
  const draw = (atOnce) => {
    const terms = termsOf(view.filter, data);
    const tests = terms.flatMap((term) => term.test ?? []);
    const shown = rows.filter((row) => tests.every((test) => test(row)));
    const { sort, isDescending } = view;
    /** @param {Row} row */
    const blankness = (row) => Number(columns[sort].cells[row[sort]].length === 0);
    shown.sort(
      (a, b) => blankness(a) - blankness(b) || (a[sort] - b[sort]) * (isDescending ? -1 : 1),
    );

    const pages = Math.max(1, Math.ceil(shown.length / pageSize));
    view.page = Math.min(view.page, pages - 1);
    const start = view.page * pageSize;
    const page = shown.slice(start, start + pageSize);
    /** @param {Row[]} some */
    const elements = (some) => some.map((row) => rowElement(columns, row));
    table.tBodies[0].replaceChildren(...elements(page.slice(0, atOnce)));
    clearTimeout(pending);
    pending = setTimeout(() => table.tBodies[0].append(...elements(page.slice(atOnce))), PAUSE_MS);

    headers.forEach((header) => header.removeAttribute("aria-sort"));
    headers[sort].ariaSort = isDescending ? "descending" : "ascending";
    buttons.forEach((button, at) => (button.tabIndex = at === sort ? 0 : -1));
    sheet.scrollTop = 0;
    reveal(sheet, headers[0], headers[sort]);
    const range = pages > 1 ? `, showing ${start + 1}–${start + page.length}` : "";
    count.textContent = `${tests.length ? `${shown.length} of ` : ""}${entries(rows.length)}${range}`;
    note.replaceChildren(...termNodes(terms, rows));
    pager.hidden = pages === 1;
    back.disabled = view.page === 0;
    forward.disabled = view.page === pages - 1;
    drawPlot(view.plot, shown);
  };

  /** @param {Partial<View>} changes */
  function change(changes) {
    Object.assign(view, changes);
    draw("filter" in changes ? FIRST_ROWS : pageSize);
    writeState([
      ["filter", view.filter || false],
      ["sort", columns[view.sort].key],
      ["order", view.isDescending && "descending"],
      ["page", view.page !== firstPage && String(view.page + 1)],
      ["plot", view.plot.join(",") || false],
    ]);
  }

  /** @returns {View} */
  function viewInAddress() {
    const state = readState();
    return {
      filter: state.get("filter") ?? "",
      sort: Math.max(
        0,
        columns.findIndex((column) => column.key === state.get("sort")),
      ),
      isDescending: state.get("order") === "descending",
      page: Math.max(0, parseInt(state.get("page") ?? String(firstPage + 1)) - 1 || 0),
      plot: state.get("plot")?.split(",") ?? [],
    };
  }

  function restore() {
    view = viewInAddress();
    filter.value = view.filter;
    draw(pageSize);
  }

  filter.addEventListener("input", () => change({ filter: filter.value, page: 0 }));
  addEventListener("hashchange", restore);
  restore();
});
