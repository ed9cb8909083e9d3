// The search box. Its index is a script, loaded on first use, since a page on disk can't fetch.

const MOST_FOUND = 30;
const EXCERPT_LENGTH = 160;

/**
 * What shows why a page was found.
 * @param {ReturnType<typeof hitOf>} hit
 * @param {Name} query
 */
function excerptOf({ page, rank, name }, query) {
  if (rank < RANK.TEXT) {
    const alias = name === page.names[0] ? "" : `Also “${name.written}”. `;
    return alias + page.text.split("\n")[0].slice(0, EXCERPT_LENGTH);
  }
  /** @param {string} clause */
  const found = (clause) => query.words.filter((word) => fold(clause).includes(word));
  const best = clausesOf(page.text).reduce((a, b) => (found(b).length > found(a).length ? b : a));
  const at = fold(best).indexOf(found(best)[0] ?? "");
  const start = at > 40 ? best.lastIndexOf(" ", at - 24) + 1 : 0;
  return (start ? "… " : "") + best.slice(start, start + EXCERPT_LENGTH);
}

/**
 * @param {SearchData} data
 * @returns {Indexed[]}
 */
function indexOf({ kinds, pages }) {
  return pages.map(([title, aliases, kindAt, address, text]) => {
    const [kind, standing, within] = kinds[kindAt];
    const body = fold([title, ...aliases, within, text].join("\n"));
    const [names, scope] = [[title, ...aliases].map(nameOf), nameOf(within).stems];
    return { title, kind, standing, address, text, body, names, scope };
  });
}

whenReady("search", HTMLInputElement, (input) => {
  const found = byId("found", HTMLElement);
  const [list, status] = found.children;
  /** @type {Indexed[] | undefined} */
  let pages;
  /** @type {HTMLAnchorElement[]} */
  let options = [];
  let waitingText = "";
  let active = 0;
  /** Whether Enter was pressed before there were results. */
  let isEager = false;

  function load() {
    if (waitingText) return;
    waitingText = "Loading…";
    const script = make("script", { src: `${root}search.js` });
    script.onload = script.onerror = () => {
      pages = window.statblockSearch && indexOf(window.statblockSearch);
      waitingText = "The search index is missing.";
      if (document.activeElement !== input) return;
      show();
      if (isEager) follow();
    };
    document.head.append(script);
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    found.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
  }

  /** @param {number} position */
  function activate(position) {
    active = position;
    options.forEach((option, at) => (option.ariaSelected = String(at === active)));
    options[active]?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", options[active]?.id ?? "");
  }

  function follow() {
    isEager = !pages;
    if (!options[active]) return;
    options[active].click();
    input.blur();
  }

  function show() {
    const query = nameOf(input.value);
    setOpen(query.folded !== "");
    const hits = pages && query.folded ? hitsOf(pages, query) : [];
    options = hits
      .slice(0, MOST_FOUND)
      .map((hit, position) =>
        make(
          "a",
          { href: root + hit.page.address, role: "option", id: `found-${position}`, tabindex: -1 },
          make("b", {}, hit.page.title),
          make("small", {}, hit.page.kind),
          make("small", {}, excerptOf(hit, query)),
        ),
      );
    list.replaceChildren(...options);
    if (!pages) status.textContent = waitingText;
    else if (hits.length > MOST_FOUND) status.textContent = `${MOST_FOUND} of ${hits.length} found`;
    else status.textContent = hits.length ? `${hits.length} found` : "Nothing found";
    activate(0);
  }

  for (const kind of ["focus", "input"]) {
    input.addEventListener(kind, () => {
      isEager = false;
      load();
      show();
    });
  }
  input.addEventListener("blur", () => setOpen(false));
  // A press on a result must not close the list before the click lands.
  found.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const count = options.length;
    if (event.key === "ArrowDown" && count) activate((active + 1) % count);
    else if (event.key === "ArrowUp" && count) activate((active + count - 1) % count);
    else if (event.key === "Enter") follow();
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  });
  document.addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    const isTyping = event.target instanceof HTMLInputElement;
    if (isCommand ? event.key !== "k" : event.key !== "/" || isTyping) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
});
