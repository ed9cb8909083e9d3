// Comparing what a reader types with what a pack says.

/**
 * Text as it is matched: without case, accents or apostrophes, and with `_` as a space.
 * @param {string} text
 */
function fold(text) {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f'’]/g, "")
    .replaceAll("_", " ")
    .toLowerCase()
    .replaceAll("ß", "ss");
}

/**
 * How many slips turn one word into another: letters added, dropped or changed, and neighbours swapped.
 * @param {string} from
 * @param {string} to
 */
function editsBetween(from, to) {
  const costs = [Array.from({ length: to.length + 1 }, (_, at) => at)];
  for (let row = 0; row < from.length; row++) {
    const [above, next] = [costs[row], [row + 1]];
    for (let at = 0; at < to.length; at++) {
      const isSwap = row > 0 && at > 0 && from[row] === to[at - 1] && from[row - 1] === to[at];
      const swapped = isSwap ? costs[row - 1][at - 1] + 1 : Infinity;
      const changed = above[at] + Number(from[row] !== to[at]);
      next.push(Math.min(next[at] + 1, above[at + 1] + 1, changed, swapped));
    }
    costs.push(next);
  }
  return costs[from.length][to.length];
}
