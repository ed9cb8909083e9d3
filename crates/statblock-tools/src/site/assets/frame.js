// What the other parts share. Text from a pack enters a page only as text nodes.
"use strict";

const site = document.documentElement;
const root = site.dataset.root;
site.classList.add("js");

/** An element with these attributes and children. */
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/** The nodes of a phrase, whose pieces are each a text or a pair of text and address. */
function phraseNodes(pieces) {
  return pieces.map((piece) =>
    Array.isArray(piece) ? make("a", { href: root + piece[1] }, piece[0]) : piece,
  );
}

function phraseText(pieces) {
  return pieces.map((piece) => (Array.isArray(piece) ? piece[0] : piece)).join("");
}

/** Text as it is matched: without case, accents or apostrophes, and with `_` as a space. */
function fold(text) {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .replaceAll("_", " ")
    .toLowerCase();
}

/** A page keeps its state after the `#`, so that a reload or a shared link shows the same. */
function readState() {
  return new URLSearchParams(location.hash.slice(1));
}

function writeState(pairs) {
  const state = new URLSearchParams(pairs.filter(([, value]) => value));
  try {
    history.replaceState(null, "", `#${state}`);
  } catch {
    // Browsers refuse very frequent changes, and the page works without them.
  }
}

function whenReady(id, start) {
  document.addEventListener("DOMContentLoaded", () => {
    const element = document.getElementById(id);
    if (element) start(element);
  });
}

try {
  site.dataset.theme = localStorage.getItem("statblock-theme") ?? "";
} catch {
  // Without storage the system's theme holds.
}

whenReady("theme", (button) => {
  button.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const wanted = (site.dataset.theme || system) === "dark" ? "light" : "dark";
    site.dataset.theme = wanted === system ? "" : wanted;
    try {
      localStorage.setItem("statblock-theme", site.dataset.theme);
    } catch {
      // The choice then lasts for this page.
    }
  });
});
