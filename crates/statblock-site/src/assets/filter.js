// A table's filter. Each term says how it was read, or why it can't be.

/**
 * @typedef {object} Term
 * @property {string} words What it means, or what is wrong with it.
 * @property {(row: Row) => boolean} [test] Absent if it is wrong or unfinished.
 */

/** @type {Record<string, { words: string, holds: (a: number, b: number) => boolean }>} */
const RELATIONS = {
  "<": { words: "is below", holds: (a, b) => a < b },
  "<=": { words: "is at most", holds: (a, b) => a <= b },
  ">": { words: "is above", holds: (a, b) => a > b },
  ">=": { words: "is at least", holds: (a, b) => a >= b },
  "=": { words: "is", holds: (a, b) => a === b },
};

/** @type {Record<string, string | undefined>} */
const RESPELLED = {
  "==": "=",
  "=>": ">=",
  "=<": "<=",
  "≥": ">=",
  "≤": "<=",
  "<>": "!=",
  "≠": "!=",
};

const RELATION = /^(?:[<>=!]=|=[<>]|<>|[<>=:≥≤≠])$/;
const TOKEN = /"[^"]*"?|[<>=!]=|=[<>]|<>|[<>=:≥≤≠,;]|(?:[^\s"<>=:≥≤≠,;!]|!(?!=)|(?<=\d),(?=\d))+/g;
const SEPARATOR = /^(?:,|;|and|&&?)$/i;
const TRUTHS = new Map(Object.entries({ true: "yes", false: "no" }));
const NEGATION = /^(?:not|no|without)$/i;
/** What a reader calls an empty cell. */
const EMPTY = new Set(["none", "nothing", "empty", "-"]);
const MOST_SUGGESTED = 12;

/**
 * A number, a fraction, a percentage, a chance like `1 in 4`, or the mean of dice like `2d6+1`.
 * @param {string} text
 */
function numberIn(text) {
  const dice = /^(\d*)d(\d+)([+-]\d+)?$/.exec(text);
  if (dice) return (Number(dice[1] || 1) * (Number(dice[2]) + 1)) / 2 + Number(dice[3] ?? 0);
  const [top, bottom = 1] = text.replace(/%$/, "/100").split(/\/| in /);
  return top ? Number(top) / Number(bottom) : NaN;
}

/** @param {Column} column */
function textsOf(column) {
  return (column.texts ??= column.cells.map((cell) => fold(phraseText(cell))));
}

/**
 * The values in a column, and the members of those that are collections.
 * @param {Column} column
 */
function valuesOf(column) {
  return [...new Set(textsOf(column).flatMap((cell) => cell.split(", ")))].filter(Boolean);
}

/**
 * @param {string} wrong
 * @param {string[]} known
 */
function suggestion(wrong, known) {
  const near = known.filter((it) => it.startsWith(wrong) || editsBetween(wrong, it) <= 2);
  near.sort((a, b) => editsBetween(wrong, a) - editsBetween(wrong, b));
  if (near.length) return `Did you mean “${near[0]}”?`;
  return `Try ${known.slice(0, MOST_SUGGESTED).join(", ")}${known.length > MOST_SUGGESTED ? ", …" : "."}`;
}

/**
 * For each cell of a column, whether it stands in a relation to `wanted`; or else why it can't.
 * @param {Column} column
 * @param {string} relation
 * @param {string} typed
 * @returns {{ words: string, passes?: boolean[] }}
 */
function comparison(column, relation, typed) {
  const [name, texts, known] = [fold(column.key), textsOf(column), valuesOf(column)];
  const isTruth = known.every((it) => it === "yes" || it === "no");
  const wanted = (isTruth && TRUTHS.get(fold(typed))) || fold(typed);
  const { words, holds } = RELATIONS[relation] ?? RELATIONS["="];
  const isOrder = relation !== ":" && relation !== "=";
  if (!isOrder && EMPTY.has(wanted) && !known.includes(wanted))
    return { words: `${name} is empty`, passes: texts.map((cell) => cell === "") };
  // A number is a collection's size, unless it could be one of its members.
  if (
    column.sizes &&
    /^\d+$/.test(wanted) &&
    (isOrder || (relation === "=" && !known.includes(wanted)))
  ) {
    const passes = column.sizes.map((size) => holds(size, Number(wanted)));
    return { words: `the number of ${name} ${words} ${wanted}`, passes };
  }
  if (column.numbers) {
    if (wanted.includes(","))
      return { words: `“${wanted}” could be two numbers. Write it without a comma.` };
    const number = numberIn(wanted);
    // A percentage is shown rounded, and is found as it is shown.
    const slack = !isOrder && /\.\d\d%$/.test(wanted) ? 0.00005 : 0;
    const isDice = !isOrder && /\dd|^d\d/.test(wanted);
    if (!isDice && Number.isNaN(number)) {
      return { words: `${name} is a number, and “${wanted}” is not.` };
    }
    const passes = column.numbers.map((cell, at) =>
      isDice
        ? texts[at] === wanted.replace(/^d/, "1d")
        : cell !== null && (holds(cell, number) || Math.abs(cell - number) < slack),
    );
    return { words: `${name} ${words} ${wanted}`, passes };
  }
  const order = column.order ?? [];
  if (isOrder) {
    if (column.sizes)
      return { words: `${name} is compared by how many it has, and “${wanted}” is no number.` };
    if (!column.order) return { words: `${name} has no order. Use “:” or “=” with it.` };
    const place = order.indexOf(wanted);
    if (place < 0)
      return { words: `${name} has no value “${wanted}”. ${suggestion(wanted, order)}` };
    const passes = texts.map((it) => it !== "" && holds(order.indexOf(it.split(" (")[0]), place));
    return { words: `${name} ${words} ${wanted}`, passes };
  }
  // A glyph `K` is not `k`.
  if (column.class === "char" && [...typed].length === 1) {
    const passes = column.cells.map((cell) => phraseText(cell) === typed);
    return { words: `${name} is “${typed}”`, passes };
  }
  const keys = column.keys?.map(fold);
  const members = texts.map((cell) => [cell, ...cell.split(", ")]);
  const passes = texts.map((cell, at) =>
    relation === ":"
      ? cell.includes(wanted) || Boolean(keys?.[at].includes(wanted))
      : members[at].includes(wanted) || keys?.[at] === wanted,
  );
  const help = passes.includes(true) ? "" : `, which none does. ${suggestion(wanted, known)}`;
  return {
    words: `${name} ${relation === ":" ? "contains" : "is or has"} “${wanted}”${help}`,
    passes,
  };
}

/**
 * @param {TableData} data
 * @param {string} name
 * @param {string} written The relation.
 * @param {string} wanted
 * @param {boolean} isNegated
 * @returns {Term}
 */
function fieldTerm({ columns, empty }, name, written, wanted, isNegated) {
  const names = columns.map((column) => fold(column.key));
  const at = names.indexOf(name);
  if (!name) return { words: `“${written}” needs a field before it.` };
  if (empty.map(fold).includes(name)) {
    // Every entry has none of it, and so nothing else.
    const asksForNone = EMPTY.has(fold(wanted)) !== (isNegated !== /!=|<>|≠/.test(written));
    return { words: `no entry has any ${name}`, test: () => asksForNone };
  }
  if (at < 0) return { words: `There is no field “${name}”. ${suggestion(name, names)}` };
  if (!wanted) return { words: `“${name} ${written}” needs a value after it.` };
  const relation = RESPELLED[written] ?? written;
  const isReversed = isNegated !== (relation === "!=");
  const { words, passes } = comparison(columns[at], relation === "!=" ? "=" : relation, wanted);
  if (!passes) return { words };
  return {
    words: isReversed ? `not: ${words}` : words,
    test: (row) => passes[row[at]] !== isReversed,
  };
}

/**
 * @param {Column[]} columns
 * @param {string} word
 * @param {boolean} isNegated
 * @returns {Term}
 */
function wordTerm(columns, word, isNegated) {
  // The name of a field, like `magic` or `grows into`, asks for the entries that have it.
  const field = columns.findIndex((column, at) => at > 0 && fold(column.key) === word);
  if (field >= 0 && !columns.some((column) => valuesOf(column).includes(word))) {
    const has = textsOf(columns[field]).map((cell) => cell !== "" && cell !== "no");
    return {
      words: `has ${isNegated ? "no " : ""}${word}`,
      test: (row) => has[row[field]] !== isNegated,
    };
  }
  const passes = columns.map((column) =>
    textsOf(column).map(
      (cell, at) => cell.includes(word) || fold(column.keys?.[at] ?? "").includes(word),
    ),
  );
  return {
    words: `${isNegated ? "no" : "any"} field contains “${word}”`,
    test: (row) => passes.some((cells, at) => cells[row[at]]) !== isNegated,
  };
}

/**
 * The terms of a filter, such as `ghoul`, `level >= 5`, `grows into: rat` or `not undead`.
 * @param {string} filter
 * @param {TableData} data
 * @returns {Term[]}
 */
function termsOf(filter, data) {
  const tokens = [...(filter.match(TOKEN) ?? [])];
  const names = [...data.columns.map((column) => column.key), ...data.empty].map(fold);
  /** @param {string[]} parts */
  const typedOf = (parts) => parts.join(" ").replaceAll('"', "").trim();
  /** @param {string[]} parts */
  const textOf = (parts) => fold(typedOf(parts));
  /** @param {string} token */
  const isWord = (token) => !RELATION.test(token) && !/^[,;]$/.test(token);
  const terms = [];
  while (tokens.length) {
    if (SEPARATOR.test(tokens[0])) {
      tokens.shift();
      continue;
    }
    if (/^(?:or|\|\|?)$/i.test(tokens[0])) {
      terms.push({ words: `There is no “${tokens.shift()}”: an entry must meet every term.` });
      continue;
    }
    const startsName = names.some((name) => name.startsWith(textOf(tokens.slice(0, 2))));
    const isDenied =
      NEGATION.test(tokens[0]) && tokens.length > 1 && isWord(tokens[1]) && !startsName;
    if (isDenied) tokens.shift();
    const hasSign =
      /^[-!](?!\d)/.test(tokens[0]) && (tokens[0].length > 1 || tokens[1]?.[0] === '"');
    if (hasSign && !(tokens[0] = tokens[0].slice(1))) tokens.shift();
    const isNegated = isDenied !== hasSign;
    // A field's name may be several words, which run up to the relation.
    const end = tokens.findIndex((token) => !isWord(token));
    const name = textOf(tokens.slice(0, end));
    if (end >= 0 && RELATION.test(tokens[end]) && (end <= 1 || names.includes(name))) {
      const relation = tokens.splice(0, end + 1)[end];
      const isChance =
        tokens[1] === "in" && /^\d+$/.test(tokens[0]) && /^\d+$/.test(tokens[2] ?? "");
      // So may a value, if the field has one of those words.
      const column = data.columns[names.indexOf(name)];
      const values = column ? [...valuesOf(column), ...(column.keys ?? []).map(fold)] : [];
      const last = tokens.findLastIndex((_, at) =>
        values.includes(textOf(tokens.slice(0, at + 1))),
      );
      const length = isChance ? 3 : last + 1 || Number(tokens.length > 0 && isWord(tokens[0]));
      terms.push(fieldTerm(data, name, relation, typedOf(tokens.splice(0, length)), isNegated));
    } else {
      const last = tokens.findLastIndex((_, at) => names.includes(textOf(tokens.slice(0, at + 1))));
      terms.push(wordTerm(data.columns, textOf(tokens.splice(0, last + 1 || 1)), isNegated));
    }
  }
  return terms;
}
