// The search box. Its index is a script, loaded on first use, since a page on disk can't fetch.

const MOST_FOUND = 30;

/** How well a page answers a query, lowest first; or nothing if it doesn't. */
function rankOf(page, query, words) {
  if (page.name === query || page.key === query) return 0;
  if (page.name.startsWith(query)) return 1;
  if (words.every((word) => page.name.includes(word) || page.key.includes(word))) {
    return ` ${page.name}`.includes(` ${words[0]}`) ? 2 : 3;
  }
  if (!words.every((word) => page.body.includes(word))) return;
  if (page.body.includes(query)) return 4;
  return clausesOf(page.body).some((clause) => words.every((word) => clause.includes(word)))
    ? 5
    : 6;
}

/** A text's paragraphs, with each of an entry's values apart. */
function clausesOf(text) {
  return text.split(/\n|; /);
}

/** The part of a page's text that shows why it was found. */
function excerptOf(page, words) {
  const found = (clause) => words.filter((word) => fold(clause).includes(word));
  const best = clausesOf(page.text).reduce((a, b) => (found(b).length > found(a).length ? b : a));
  const at = fold(best).indexOf(found(best)[0] ?? "");
  const start = at > 40 ? best.lastIndexOf(" ", at - 24) + 1 : 0;
  return (start ? "… " : "") + best.slice(start, start + 160);
}

whenReady("search", (input) => {
  const found = document.getElementById("found");
  const [list, status] = found.children;
  let script, pages, problem;
  let active = 0;

  function load() {
    if (script) return;
    script = make("script", { src: `${root}search.js` });
    script.onload = () => {
      const { kinds, pages: rows } = window.statblockSearch;
      pages = rows.map(([title, key, kind, address, text]) => ({
        title,
        kind: kinds[kind],
        address,
        text,
        name: fold(title),
        key: fold(key),
        body: fold(`${title}\n${key}\n${kinds[kind]}\n${text}`),
        isNear: address.startsWith(site.dataset.pack ?? ""),
      }));
      if (document.activeElement === input) show();
    };
    script.onerror = () => {
      problem = "The search index is missing.";
      show();
    };
    document.head.append(script);
  }

  function setOpen(isOpen) {
    found.hidden = !isOpen;
    input.setAttribute("aria-expanded", isOpen);
  }

  function activate(position) {
    list.children[active]?.setAttribute("aria-selected", false);
    const option = list.children[(active = position)];
    option?.setAttribute("aria-selected", true);
    option?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  function show() {
    const words = fold(input.value).split(/\s+/).filter(Boolean);
    const query = words.join(" ");
    setOpen(query !== "");
    if (!query) return;
    const hits = (pages ?? [])
      .map((page) => ({ page, rank: rankOf(page, query, words) }))
      .filter((hit) => hit.rank !== undefined)
      .sort(
        (a, b) =>
          a.rank - b.rank ||
          b.page.isNear - a.page.isNear ||
          (a.rank < 4 ? a.page.name.length - b.page.name.length : 0),
      );
    const options = hits
      .slice(0, MOST_FOUND)
      .map(({ page, rank }, position) =>
        make(
          "a",
          { href: root + page.address, role: "option", id: `found-${position}`, tabindex: "-1" },
          make("b", {}, page.title),
          make("small", {}, page.kind),
          make(
            "small",
            {},
            rank < 4 ? page.text.split("\n")[0].slice(0, 160) : excerptOf(page, words),
          ),
        ),
      );
    list.replaceChildren(...options);
    if (!pages) status.textContent = problem ?? "Loading…";
    else if (hits.length > MOST_FOUND) status.textContent = `${MOST_FOUND} of ${hits.length} found`;
    else status.textContent = hits.length ? `${hits.length} found` : "Nothing found";
    activate(0);
  }

  input.addEventListener("focus", () => (load(), show()));
  input.addEventListener("input", () => (load(), show()));
  input.addEventListener("blur", () => setOpen(false));
  // A press on a result must not close the list before the click lands.
  found.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const count = found.hidden ? 0 : list.children.length;
    if (event.key === "ArrowDown" && count) activate((active + 1) % count);
    else if (event.key === "ArrowUp" && count) activate((active + count - 1) % count);
    else if (event.key === "Enter" && count) (list.children[active].click(), input.blur());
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
