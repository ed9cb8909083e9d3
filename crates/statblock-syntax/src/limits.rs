//! The sizes past which input is refused.

/// A named ceiling on the size of some input.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// What the manual and the error call it.
    pub name: &'static str,
    /// The largest size that is accepted.
    pub max: usize,
}

impl Limit {
    const fn new(name: &'static str, max: usize) -> Self {
        Self { name, max }
    }
}

/// Bytes in one file.
pub const FILE_SIZE: Limit = Limit::new("file size", 16 << 20);
/// Bytes in all the files of a pack and of those that it extends.
pub const PACK_SIZE: Limit = Limit::new("pack size", 32 << 20);
/// Keys, values, brackets and `=` signs in all those files.
pub const TOKENS: Limit = Limit::new("tokens", 8_000_000);
/// Errors and warnings in one run.
pub const FAULTS: Limit = Limit::new("faults", 100_000);
/// Entries and templates in one table, or values in one enum, so that an id fits 16 bits.
pub const ENTRIES: Limit = Limit::new("entries", 65_000);
/// Fields in one table or struct.
pub const FIELDS: Limit = Limit::new("fields", 1_000);
/// Bytes in a declared name.
pub const NAME_LENGTH: Limit = Limit::new("name length", 200);
/// Bytes in one derive, attribute, type or path of Rust.
pub const RUST_LENGTH: Limit = Limit::new("rust length", 500);
/// Derives, or attributes, of one type.
pub const RUST_ITEMS: Limit = Limit::new("rust items", 100);
/// Tables and arrays inside one another.
pub const VALUE_NESTING: Limit = Limit::new("value nesting", 64);
/// Types inside one another.
pub const TYPE_NESTING: Limit = Limit::new("type nesting", 32);
/// Values that one struct holds in place, those of the structs inside it included.
pub const TYPE_SIZE: Limit = Limit::new("type size", 100_000);
/// Expressions or patterns inside one another.
pub const EXPRESSION_NESTING: Limit = Limit::new("expression nesting", 128);
/// Entries that inherit from one another in a row.
pub const LIKE_CHAIN: Limit = Limit::new("like chain", 1_000);
/// Packs that one pack extends, directly or not.
pub const EXTENDS_CHAIN: Limit = Limit::new("extends chain", 100);
/// Rules that call one another in a row.
pub const CALL_CHAIN: Limit = Limit::new("call chain", 100);
/// Bytes in the expressions and patterns of all rules and checks, each TOML value counting for one more.
pub const RULE_SIZE: Limit = Limit::new("rule size", 2 << 20);
/// Parameters and `let`s of one rule.
pub const BINDINGS: Limit = Limit::new("bindings", 1_000);
/// Elements in a list that a rule builds.
pub const LIST_CAPACITY: Limit = Limit::new("list capacity", 10_000);
/// Bytes in such a list, which lives on the stack.
pub const LIST_BYTES: Limit = Limit::new("list size", 400_000);
/// Groups of dice, such as `2d6`, in one sum.
pub const DICE_TERMS: Limit = Limit::new("dice terms", 64);
/// Dice in one roll.
pub const DICE_COUNT: Limit = Limit::new("dice count", 1_000_000);
/// Parts of a tuple, which are as many as Rust has traits for.
pub const TUPLE_PARTS: Limit = Limit::new("tuple parts", 12);
/// Types that one written type is made of, once its aliases are spelled out.
pub const TYPE_PARTS: Limit = Limit::new("type parts", 1_000);
/// Bytes in a `pattern` once it is compiled.
pub const PATTERN_SIZE: Limit = Limit::new("pattern size", 100_000);
/// The distance from zero of any roll of a dice value.
pub const DICE_ROLL: Limit = Limit::new("dice roll", 1_000_000_000);
/// Times that one row may reroll.
pub const REROLLS: Limit = Limit::new("rerolls", 1_000);
/// Rounds of one `repeat`.
pub const ROUNDS: Limit = Limit::new("rounds", 10_000);
/// Steps in the worst case of a rule that a running game loads.
pub const RULE_STEPS: Limit = Limit::new("rule steps", 10_000_000);
/// Expressions and calls inside one another in such a rule, which runs on the game's own stack.
pub const RULE_DEPTH: Limit = Limit::new("rule depth", 150);
/// Values in all resolved entries, inherited ones included.
pub const VALUES: Limit = Limit::new("values", 5_000_000);
/// Files and folders below all the folders of assets.
pub const ASSETS: Limit = Limit::new("assets", 500_000);
/// Languages of one pack.
pub const LOCALES: Limit = Limit::new("locales", 200);
/// Steps in running all formulas.
pub const FORMULA_WORK: Limit = Limit::new("formula work", 100_000_000);
/// Computed values that wait for one another in a row.
pub const FORMULA_CHAIN: Limit = Limit::new("formula chain", 1_000);
/// Steps in proving one `match`.
pub const MATCH_WORK: Limit = Limit::new("match work", 20_000_000);
/// Steps in working out one check, or the odds of one expression.
pub const ODDS_WORK: Limit = Limit::new("odds work", 60_000_000);
/// Bytes in a file to import.
pub const SHEET_SIZE: Limit = Limit::new("sheet size", 32 << 20);
/// Columns in a file to import, empty ones included: as many as a spreadsheet has.
pub const SHEET_COLUMNS: Limit = Limit::new("sheet columns", 16_384);
/// Cells, or JSON values, in a file to import.
pub const SHEET_CELLS: Limit = Limit::new("sheet cells", 1_000_000);
