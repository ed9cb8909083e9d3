// The data that the Rust side writes for the scripts. This file is only for type-checking them.

/** `Phrase::json`: each piece is a text, or a text and its address. */
type Phrase = (string | [string, string])[];

/** `search::index`. */
interface SearchData {
  kinds: [label: string, standing: number, scope: string][];
  pages: [title: string, aliases: string[], kind: number, address: string, text: string][];
}

/** `Column::json`. */
interface Column {
  key: string;
  class: string | null;
  cells: Phrase[];
  numbers?: (number | null)[];
  /** How many members each cell has, if they are collections. */
  sizes?: number[];
  order?: string[];
  keys?: string[];
  /** The cells as they are matched, once they have been. */
  texts?: string[];
}

/** A position among the cells of each column. */
type Row = number[];

/** `table::data`. */
interface TableData {
  pageSize: number;
  columns: Column[];
  /** The fields that no entry has a value for. */
  empty: string[];
  rows: Row[];
}

type Bar = [label: number, odds: number, length: number];
type Chart = [caption: string, className: string | null, bars: Bar[], note: string];

/** `chart::json`. */
interface Answers {
  labels: Phrase[];
  odds: [percent: string, fraction: string, oneIn: string, share: number][];
  answers: Chart[][];
  means: (number | null)[];
  /** The bars that a curve follows, where those are not the first chart's. */
  curves: (Bar[] | null)[];
  /** The positions of the answers that are not exact. */
  numeric: number[];
}

/** `rule::files`. */
interface OddsData extends Answers {
  rows: Record<string, number[] | undefined>;
}

/** What is drawn for the dials as they are set. `ask::call` and `ask::expression` send one. */
interface Reply extends Answers {
  /** The position of the answer, if it is not the first. */
  shown?: number;
  points?: [x: number, answer: number][];
  call?: Phrase;
}

type Control = HTMLSelectElement | HTMLInputElement;

interface Window {
  statblockSearch?: SearchData;
  statblockRows?: TableData;
  statblockOdds?: OddsData;
}
