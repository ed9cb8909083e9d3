// What the other parts share. Text from a pack enters a page only as text nodes.
"use strict";

const site = document.documentElement;
const root = site.dataset.root ?? "";
site.classList.add("js");

/** @typedef {Record<string, string | number | false | null | undefined>} Attributes */

/**
 * Gives an element the attributes that have a value, and children.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0) element.setAttribute(name, String(value));
  }
  for (const child of children) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * An element that the page is known to have.
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no #${id}`);
}

/** @param {Phrase} pieces */
function phraseNodes(pieces) {
  return pieces.map((piece) =>
    Array.isArray(piece) ? make("a", { href: root + piece[1] }, piece[0]) : piece,
  );
}

/** @param {Phrase} pieces */
function phraseText(pieces) {
  return pieces.map((piece) => (Array.isArray(piece) ? piece[0] : piece)).join("");
}

/** @param {number} count */
function entries(count) {
  return `${count} ${count === 1 ? "entry" : "entries"}`;
}

/** A page keeps its view after the `#`, so that a reload or a shared link shows the same. */
function readState() {
  return new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
}

/** @param {[string, string | false][]} pairs The keys and values, of which `false` is left out. */
function writeState(pairs) {
  const state = new URLSearchParams();
  for (const [key, value] of pairs) if (value !== false) state.set(key, value);
  try {
    history.replaceState(null, "", `#${state}`);
  } catch {
    // Browsers refuse very frequent changes, and the page works without them.
  }
}

/** @type {unknown[]} What the parts of the page are doing to draw their first view. */
const starting = [];

/**
 * Starts a part of the page, if the page has it.
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 * @param {(element: E) => unknown} start
 */
function whenReady(id, type, start) {
  document.addEventListener("DOMContentLoaded", () => {
    if (document.getElementById(id)) starting.push(start(byId(id, type)));
  });
}

try {
  site.dataset.theme = localStorage.getItem("statblock-theme") ?? "";
} catch {
  // Without storage the system's theme holds.
}

whenReady("theme", HTMLButtonElement, (button) => {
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
