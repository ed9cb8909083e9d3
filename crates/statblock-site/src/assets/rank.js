// How well a page answers a search.

/** Words that names may have or lack, as "healing potion" and "potion of healing" do. */
const SMALL_WORDS = new Set(["of", "the", "a", "an"]);

/**
 * The ranks, best first. Those from `TEXT` on are not matches of a name. A name that is misspelled
 * ranks as `INSIDE`, and is looked for only if nothing else is found.
 */
const RANK = {
  ENTRY_NAMED: 0,
  ENTRY_WORDS: 1,
  NAMED: 2,
  ENTRY_STARTS: 3,
  STARTS: 4,
  INSIDE: 5,
  TEXT: 6,
  CLAUSE: 7,
  SCATTERED: 8,
};

/**
 * @typedef {object} Indexed
 * @property {string} title
 * @property {string} kind
 * @property {number} standing 0 for an entry, 2 for a helper, and else 1.
 * @property {string} address
 * @property {string} text
 * @property {string} body All of the above, folded.
 * @property {Name[]} names
 * @property {string[]} scope The stems of the names of its pack, and of its table or kind.
 *
 * @typedef {object} Name
 * @property {string} written
 * @property {string} folded
 * @property {string[]} words
 * @property {string[]} stems
 * @property {string} joined Its words without what parts them, so that "kirin" finds "ki-rin".
 */

/**
 * What an English word and its plural have in common.
 * @param {string} word
 */
function stemOf(word) {
  if (word.length < 3) return word;
  return word
    .replace(/ies$/, "y")
    .replace(/([^su])s$/, "$1")
    .replace(/ie$/, "y")
    .replace(/e$/, "")
    .replace(/(ff|v)$/, "f")
    .replace(/men$/, "man");
}

/**
 * @param {string} written
 * @returns {Name}
 */
function nameOf(written) {
  const folded = fold(written).trim().replace(/\s+/g, " ");
  const all = folded.split(/[ ,()-]+/).filter(Boolean);
  const telling = all.filter((word) => !SMALL_WORDS.has(word));
  const words = telling.length ? telling : all;
  return { written, folded, words, stems: words.map(stemOf), joined: words.join("") };
}

/**
 * @param {Name} name
 * @param {Name} query
 * @param {boolean} isEntry
 */
function rankOfName(name, query, isEntry) {
  if (!query.words.length) return Infinity;
  if (stemOf(name.joined) === stemOf(query.joined)) return isEntry ? RANK.ENTRY_NAMED : RANK.NAMED;
  if (query.stems.every((stem) => name.stems.includes(stem))) {
    const isWhole = name.stems.every((stem) => query.stems.includes(stem));
    if (isWhole) return isEntry ? RANK.ENTRY_NAMED : RANK.NAMED;
    if (isEntry) return RANK.ENTRY_WORDS;
  }
  const starts = query.words.every(
    (word, at) =>
      name.stems.includes(query.stems[at]) || name.words.some((own) => own.startsWith(word)),
  );
  if (starts) return isEntry ? RANK.ENTRY_STARTS : RANK.STARTS;
  return query.words.every((word) => name.joined.includes(word)) ? RANK.INSIDE : Infinity;
}

/**
 * The rank of a name that has each word of the query, but for a slip or two.
 * @param {Name} name
 * @param {Name} query
 */
function rankOfMisspelling(name, query) {
  /** @type {(typed: string, word: string) => boolean} */
  const isNear = (typed, word) => {
    const slips = Math.min(2, Math.floor(typed.length / 4));
    return Math.abs(typed.length - word.length) <= slips && editsBetween(typed, word) <= slips;
  };
  const hasAll = query.words.every((typed) => name.words.some((word) => isNear(typed, word)));
  return query.words.length && (hasAll || isNear(query.joined, name.joined))
    ? RANK.INSIDE
    : Infinity;
}

/**
 * A query, and the same without the words that name the pack or table of a page, if it has any.
 * @param {Indexed} page
 * @param {Name} query
 */
function readingsOf(page, query) {
  const rest = query.words.filter((_, at) => !page.scope.includes(query.stems[at]));
  return rest.length && rest.length < query.words.length
    ? [query, nameOf(rest.join(" "))]
    : [query];
}

/**
 * A text's paragraphs, with each of an entry's values apart.
 * @param {string} text
 */
function clausesOf(text) {
  return text.split(/\n|; /);
}

/**
 * A page's rank, which is infinite if it doesn't answer, and the name that earns it.
 * @param {Indexed} page
 * @param {Name} query
 * @param {typeof rankOfName} rankOf
 */
function hitOf(page, query, rankOf) {
  const readings = readingsOf(page, query);
  const ranks = page.names.map((name) =>
    Math.min(...readings.map((reading) => rankOf(name, reading, page.standing === 0))),
  );
  let rank = Math.min(...ranks);
  const name = page.names[ranks.indexOf(rank)];
  /** @param {string} text */
  const hasAll = (text) => query.folded.split(" ").every((word) => text.includes(word));
  if (rank === Infinity && hasAll(page.body)) {
    if (page.body.includes(query.folded)) rank = RANK.TEXT;
    else rank = clausesOf(page.body).some(hasAll) ? RANK.CLAUSE : RANK.SCATTERED;
  }
  return { page, rank, name };
}

/**
 * The pages that answer a query, best first.
 * @param {Indexed[]} pages
 * @param {Name} query
 */
function hitsOf(pages, query) {
  /** @param {typeof rankOfName} rankOf */
  const found = (rankOf) =>
    pages.map((page) => hitOf(page, query, rankOf)).filter((hit) => hit.rank < Infinity);
  const asSpelled = found(rankOfName);
  const hits = asSpelled.length ? asSpelled : found(rankOfMisspelling);
  /** @param {(typeof hits)[number]} hit */
  const keyOf = ({ page, rank, name }) => [
    rank,
    page.standing,
    Number(name.folded !== query.folded),
    Number(!name.folded.startsWith(query.folded)),
    Number(!page.address.startsWith(site.dataset.pack ?? "")),
    rank < RANK.TEXT ? name.folded.length : 0,
  ];
  return hits
    .map((hit) => ({ hit, key: keyOf(hit) }))
    .sort((a, b) => a.key.map((part, at) => part - b.key[at]).find(Boolean) ?? 0)
    .map(({ hit }) => hit);
}
