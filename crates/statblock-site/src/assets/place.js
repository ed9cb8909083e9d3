// The reader's place in a page: what is open, scrolled to and in focus. It is kept over Back,
// Forward and reload, which the browser can't do for what scripts draw.

/**
 * @typedef {object} Place
 * @property {number} top
 * @property {[number, number][]} sheets How far each table is scrolled.
 * @property {boolean[]} open Whether each `details` is.
 * @property {[string, number]} focus The mark of what has it, and which of those with that mark.
 */

const placeKey = () => `statblock-place ${location.href}`;

/**
 * What tells a control from others, even after the content has been edited.
 * @param {Element} element
 */
function markOf(element) {
  return element.id || element.getAttribute("href") || element.textContent;
}

/** @param {string} mark */
function marked(mark) {
  const all = document.querySelectorAll("main :is(a, button, input, select, summary)");
  return [...all].filter((element) => markOf(element) === mark);
}

addEventListener("pagehide", () => {
  const focused = document.activeElement ?? document.body;
  const mark = focused.closest("main") ? markOf(focused) : "";
  /** @type {Place} */
  const place = {
    top: scrollY,
    sheets: [...document.querySelectorAll(".sheet")].map((it) => [it.scrollLeft, it.scrollTop]),
    open: [...document.querySelectorAll("details")].map((it) => it.open),
    focus: [mark, marked(mark).indexOf(focused)],
  };
  try {
    sessionStorage.setItem(placeKey(), JSON.stringify(place));
  } catch {
    // Without storage the browser does what it can.
  }
});

/** @returns {Place | null} */
function placeToReturnTo() {
  const [visit] = performance.getEntriesByType("navigation");
  if (!(visit instanceof PerformanceNavigationTiming) || visit.type === "navigate") return null;
  try {
    return JSON.parse(sessionStorage.getItem(placeKey()) ?? "null");
  } catch {
    return null;
  }
}

addEventListener("load", async () => {
  const place = placeToReturnTo();
  await Promise.all(starting);
  if (place) {
    document.querySelectorAll("details").forEach((it, at) => (it.open = place.open[at] ?? it.open));
    const focused = marked(place.focus[0])[place.focus[1]];
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    document
      .querySelectorAll(".sheet")
      .forEach((it, at) => it.scrollTo(...(place.sheets[at] ?? [0, 0])));
    scrollTo(0, place.top);
  }
  site.classList.add("settled");
});

// Following the link would put its target in the address, in the place of the view.
whenReady("skip", HTMLAnchorElement, (link) => {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const row = document.querySelector("#list tbody a");
    (row instanceof HTMLElement ? row : byId("content", HTMLElement)).focus();
  });
});
