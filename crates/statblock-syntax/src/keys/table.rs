//! The rows. Each is a key's name, what it holds and what it means.

use super::Holds::{
    Assignment, Binding, Bool, Choice, Declaration, Each, EditableList, Entry, Expression,
    FieldPath, FormerNames, Formula, Integer, Length, List, Named, Number, OneOrMany, Parent,
    Patches, Pattern, Source, Table, TableName, Template, Text, Type, Value,
};
use super::Presence::{Alternative, NotInPatch, OnlyInPatch, Optional, Required};
use super::{Holds, Key, Keys, Presence, Wanted};

const fn key(name: &'static str, presence: Presence, holds: Holds, doc: &'static str) -> Key {
    Key { name, holds, doc, presence }
}

/// Declares each kind of table as `NAME: what, place, shorthand, groups of keys`, and lists them all.
macro_rules! tables {
    ($($name:ident: $what:literal, $place:literal, $shorthand:expr, $groups:expr;)*) => {
        $(
            #[doc = concat!("The keys of ", $what, ".")]
            pub static $name: Keys =
                Keys { what: $what, place: $place, shorthand: $shorthand, groups: &$groups };
        )*

        /// Every kind of table, in the order of the manual.
        pub static ALL: &[&Keys] = &[$(&$name),*];
    };
}

tables! {
    FILE: "a file", "These stand at the top of any file, beside the name of each declared table.", None, [&[
        key("pack", NotInPatch, Table(&MANIFEST), "Names the pack. It stands in `pack.toml`."),
        key("alias", Optional, Named(&Table(&ALIAS)), "Declares a name for a type with its bounds."),
        key("enum", Optional, Named(&Table(&ENUM)), "Declares an enum, which is a type with a fixed list of values."),
        key("struct", Optional, Named(&Table(&STRUCT)), "Declares a struct, which is a type that groups fields."),
        key("table", Optional, Named(&Table(&TABLE)), "Declares a table, whose entries then stand under its name."),
        key("const", Optional, Named(&Table(&CONST)), "Declares a constant."),
        key("rule", Optional, Named(&Table(&RULE)), "Declares a rule, which becomes a function."),
        key("check", Optional, Named(&Table(&CHECK)), "Declares something that must be true of the pack."),
        key("family", Optional, Named(&Table(&FAMILY)), "Makes an entry for each combination of some values."),
        key("patch", NotInPatch, Patches, "Changes what an extended pack defines."),
    ]];

    MANIFEST: "`[pack]`", "It stands once, in `pack.toml`.", None, [&[
        key("name", Required, Text, "The name of the pack, and of its generated module."),
        key("format", Required, Integer(1, 1), "The version of the language."),
        key("extends", Optional, OneOrMany(&Table(&BASE)), "The packs that this one builds on."),
        key("uses", Optional, OneOrMany(&Table(&USED_PACK)), "The packs whose definitions this one names, and whose Rust is generated elsewhere."),
        key("locales", Optional, OneOrMany(&Text), "The languages, like `[\"en\", \"de\"]`. Entries are written in the first."),
    ], ABOUT];

    BASE: "a base", "It stands in `extends`, where a plain string is the folder of a pack.", Some("pack"), [&[
        key("pack", Required, Text, "The name of a pack, as a mod gives it."),
    ]];

    USED_PACK: "a used pack", "It stands in `uses`.", None, [&[
        key("path", Required, Text, "The folder of the pack."),
        key("rust", Required, Text, "The Rust module that includes it, like `::core_content::core`."),
    ]];

    ALIAS: "an alias", "It stands under `[alias.NAME]`.", None, [&[
        key("type", Required, Type, "The type that the name stands for."),
    ], ASSET, BOUNDS, &[OWN_RUST], ABOUT];

    ENUM: "an enum", "It stands under `[enum.NAME]`.", None, [&[
        key("values", Required, EditableList(&Table(&ENUM_VALUE)), "The values in order, like `\"fire\"` or `\"heal: dice\"`."),
        key("mirrors", Optional, Text, "The path of your own Rust enum with the same values, to convert to and from."),
    ], ABOUT, RUST];

    ENUM_VALUE: "an enum's value", "It stands in `values`, where a plain string is its `name`.", Some("name"), [&[
        key("name", Required, Declaration, "Its name, and after a colon the type of any payload."),
        key("fields", Optional, Named(&Table(&STRUCT_FIELD)), "The named fields that it carries, in order."),
        key("number", Optional, Integer(i64::MIN, i64::MAX), "A fixed discriminant. Give one to all of the values or to none."),
        WAS,
    ], ABOUT];

    STRUCT: "a struct", "It stands under `[struct.NAME]`.", None, [&[
        key("fields", Optional, Named(&Table(&STRUCT_FIELD)), "The fields, in order."),
    ], ABOUT, RUST];

    TABLE: "a table's declaration", "It stands under `[table.NAME]`.", None, [&[
        key("fields", Optional, Named(&Table(&FIELD)), "The fields of each entry, in order."),
    ], ABOUT, RUST, &[
        key("id_derive", Optional, EditableList(&Text), "More derives for the table's id type."),
        key("id_attributes", Optional, EditableList(&Text), "Attributes for the table's id type."),
        key("open", Optional, Bool, "Lets mods add entries to a running game."),
    ]];

    FIELD: "a field", "It stands in a table's `fields`, where a plain string is its `type`.", Some("type"), [&[
        key("type", Alternative, Type, "The type of its value."),
    ], FIELD_VALUE, ASSET, BOUNDS, &[
        key("unique", Optional, Bool, "No two entries share a value, and a lookup by value is generated."),
        OWN_RUST,
        key("returns", Alternative, Type, "Makes the field a rule with a result of this type. Each entry gives its own body."),
        key("given", Optional, List(&Table(&PARAMETER)), "The parameters of a field that has `returns`."),
        key("random", Optional, Bool, "Makes a field that has `returns` take a roller, even while no body is random."),
    ], ABOUT, REMOVE];

    STRUCT_FIELD: "a struct's field", "It stands in the `fields` of a struct or of an enum's value, where a plain string is its `type`.", Some("type"), [&[
        key("type", Required, Type, "The type of its value."),
    ], FIELD_VALUE, ASSET, BOUNDS, &[OWN_RUST], ABOUT, REMOVE];

    RUST_TYPE: "a field's `rust`", "It stands in a field or an alias.", None, [&[
        key("type", Required, Text, "Your own type, like `crate::Rgb`."),
        key("from", Required, Text, "The `const fn` that makes it from the plain value."),
    ]];

    CONST: "a constant", "It stands under `[const.NAME]`.", None, [&[
        key("type", Required, Type, "The type of its value."),
        key("value", Optional, Value, "Its value. Only an option may leave it out."),
    ], ASSET, BOUNDS, ABOUT, REMOVE];

    ENTRY: "an entry", "These stand under `[TABLE.NAME]`, beside the table's fields.", None, [&[
        key("like", Optional, OneOrMany(&Parent), "The entries or templates of this table to start from. Later ones apply on top of earlier ones."),
        key("abstract", NotInPatch, Bool, "Makes a template, which may be incomplete and is not emitted."),
        key("unset", Optional, OneOrMany(&FieldPath), "Puts fields back to their defaults, before this entry's own values."),
        WAS,
    ], ABOUT, REMOVE];

    FAMILY: "a family", "It stands under `[family.NAME]`.", None, [&[
        key("table", Required, TableName, "The table that gets the entries."),
        key("each", Required, OneOrMany(&Each), "The names to combine, like `\"plus = 1..=3\"`. A later one may read an earlier one."),
        key("when", Optional, Expression(Wanted::Bool), "Makes an entry only for the combinations where this holds."),
        key("key", Required, Template, "The key of each entry, like `\"{base}_plus_{plus}\"`."),
        key("entry", Required, Entry, "What each entry says. Its strings and formulas see the names of `each`."),
    ], ABOUT, REMOVE];

    RULE: "a rule", "It stands under `[rule.NAME]`.", None, [&[
        key("given", Optional, List(&Table(&PARAMETER)), "The parameters in order, like `\"level: u8\"`."),
        key("returns", Required, Type, "The type of the result."),
        key("max_len", Optional, Integer(0, i64::MAX), "Reserves room for mods in the list that it returns."),
    ], BODY_KEYS, &[
        key("private", Optional, Bool, "Makes it a helper, which only other rules can call."),
        key("hidden", Optional, Bool, "Keeps it out of what readers are shown as a source. Rust can still call it."),
    ], ABOUT, REMOVE];

    BODY: "a body", "An entry gives it for a field that has `returns`. Anything but a table with these keys is its `value`.", Some("value"), [BODY_KEYS, ABOUT];

    PARAMETER: "a parameter", "It stands in `given`, where a plain string is its `name`.", Some("name"), [&[
        key("name", Required, Declaration, "Its name, and after a colon its type."),
        key("type", Optional, Type, "Its type, if `name` doesn't give it."),
        key("usual", Optional, Expression(Wanted::Declared), "The argument that tools take unless told otherwise. It may read earlier parameters."),
    ], BOUNDS, ABOUT];

    REPEAT: "`repeat`", "It stands in a rule.", None, [&[
        key("at_most", Required, Expression(Wanted::Integer), "The most rounds."),
        key("until", Optional, Expression(Wanted::Bool), "Ends the rounds sooner. It is tested before each."),
        key("step", Required, OneOrMany(&Assignment), "Assignments like `\"hp = hp - 1\"` to `let`s that have a type, made in order."),
    ]];

    MATCH_ROW: "a row of `match`", "It stands in `rows`.", None, [&[
        key("on", Required, OneOrMany(&Pattern), "The pattern that the subject must fit, or a list of alternatives."),
        WHEN,
        key("then", Alternative, Expression(Wanted::Result), "The row's result."),
        key("reroll", Alternative, Integer(0, i64::MAX), "Evaluates the subject again, up to this many times in one call."),
    ], ROW];

    FIRST_ROW: "a row of `first`", "It stands in `first`.", None, [&[
        FROM, WHEN, CHANCE,
        key("then", Required, Expression(Wanted::Result), "The row's result."),
    ], ROW];

    ONE_OF_ROW: "a row of `one_of`", "It stands in `one_of`.", None, [&[
        FROM, WHEN,
        key("weight", Optional, Expression(Wanted::Integer), "The row's share of the draw. It is 1 if left out."),
        CHANCE,
        key("then", Required, Expression(Wanted::Drawn), "The row's result."),
    ], ROW];

    ALL_OF_ROW: "a row of `all_of`", "It stands in `all_of`.", None, [&[
        FROM, WHEN, CHANCE,
        key("times", Optional, Expression(Wanted::Integer), "How often `then` is evaluated."),
        key("then", Required, Expression(Wanted::Element), "What the row adds to the list."),
    ], ROW];

    CHECK: "a check", "It stands under `[check.NAME]`.", None, [&[
        key("from", Optional, Source, "Makes the check once for each element of this, which is called `it`."),
        key("when", Optional, Expression(Wanted::Bool), "Makes the check only where this holds."),
        key("require", Alternative, Expression(Wanted::Bool), "A condition that must hold, for every outcome."),
        key("odds", Alternative, Expression(Wanted::Bool), "A condition whose odds are bounded."),
        key("mean", Alternative, Expression(Wanted::Any), "A number whose mean is bounded."),
        key("level", Optional, Choice(&["error", "warning"]), "With `\"warning\"`, a failure doesn't fail the build."),
        key("equals", Optional, Expression(Wanted::Any), "What the odds or the mean must be exactly."),
        key("at_least", Optional, Expression(Wanted::Any), "The least that the odds or the mean may be."),
        key("at_most", Optional, Expression(Wanted::Any), "The most that the odds or the mean may be."),
        key("method", Optional, Choice(&["exact", "numeric", "estimate"]), "How the odds or the mean are worked out. It is `\"exact\"` if left out."),
        key("binding", Optional, Bool, "With `false`, a mod may patch or remove this `require` check."),
    ], ABOUT, REMOVE];

    NUMBER_EDIT: "an edit of a number", "It stands in place of a number that is inherited or has a default.", None, [&[
        ADD, TIMES,
        key("round", Optional, Choice(&["nearest", "down", "up"]), "How the result is rounded. Without it, an integer is cut toward zero."),
    ]];

    CHANCE_EDIT: "an edit of a chance", "It stands in place of a chance that is inherited or has a default.", None, [&[ADD, TIMES]];

    DICE_EDIT: "an edit of dice", "It stands in place of dice that are inherited or have a default.", None, [&[
        key("add", Required, Value, "Adds a number or more dice."),
    ]];

    LIST_EDIT: "an edit of a list", "It stands in place of a list.", None, [&[
        key("add", Optional, Value, "Puts these after what is inherited."),
        key("prepend", Optional, Value, "Puts these before what is inherited."),
        key("remove", Optional, Value, "Takes the first equal element for each of these out of what is inherited."),
    ]];

    SET_EDIT: "an edit of a set", "It stands in place of a set.", None, [&[
        key("add", Optional, Value, "Adds these to what is inherited."),
        key("remove", Optional, Value, "Takes these out of what is inherited."),
    ]];

    NAMED_LIST_EDIT: "an edit of a list", "It stands in place of inherited rows, enum values, derives or attributes.", None, [&[
        key("add", Optional, Value, "Puts these last. A row with a known `id` takes that row's place."),
        key("prepend", Optional, Value, "Puts these first."),
        key("remove", Optional, List(&Text), "The names, or the ids of rows, to take out."),
    ]];
}

// The keys that several kinds of table share.

const ABOUT: &[Key] = &[
    key("doc", Optional, Text, "A description, which reaches the generated documentation."),
    key("cite", Optional, OneOrMany(&Text), "A source, or a list of them."),
];
const REMOVE: &[Key] = &[key("remove", OnlyInPatch, Bool, "Drops the inherited definition.")];
const BOUNDS: &[Key] = &[
    key("min", Optional, Number, "The least number, or the least roll of dice."),
    key("max", Optional, Number, "The greatest number, or the greatest roll of dice."),
    key("min_len", Optional, Length, "The fewest elements, or characters of text."),
    key("max_len", Optional, Length, "The most elements, or characters of text."),
    key("pattern", Optional, Text, "A regular expression that the whole of a `str` must match."),
];
const ASSET: &[Key] = &[
    key("under", Optional, Text, "The folder that a `path` starts from, relative to the pack."),
    key("extensions", Optional, OneOrMany(&Text), "The endings that a `path` may have."),
];
const RUST: &[Key] = &[
    key("derive", Optional, EditableList(&Text), "More derives for the Rust type, by their full paths."),
    key("attributes", Optional, EditableList(&Text), "Attributes for the Rust type, like `\"repr(C)\"`."),
    key("serde", Optional, Bool, "With `false`, serde's traits are left to your own code."),
];
const FIELD_VALUE: &[Key] = &[
    key("default", Optional, Value, "The value when the field is left out."),
    key("value", Optional, Formula, "A formula that always gives the value, so that nothing may set it."),
    WAS,
];
static BODY_KEYS: &[Key] = &[
    key("let", Optional, List(&Binding), "Bindings like `\"sides = 6\"`, each evaluated once and in order."),
    key("value", Alternative, Expression(Wanted::Result), "A body that is one result."),
    key("match", Alternative, Expression(Wanted::Any), "A body that takes the first of `rows` whose pattern fits this subject."),
    key("rows", Optional, EditableList(&Table(&MATCH_ROW)), "The rows of `match`."),
    key("first", Alternative, EditableList(&Table(&FIRST_ROW)), "A body that takes the first row that applies."),
    key("one_of", Alternative, EditableList(&Table(&ONE_OF_ROW)), "A body that takes one row at random."),
    key("all_of", Alternative, EditableList(&Table(&ALL_OF_ROW)), "A body that lists what every row gives."),
    key("repeat", Optional, Table(&REPEAT), "Rounds that come after the `let`s and before the body."),
    key("pick", Optional, Expression(Wanted::Integer), "Makes `one_of` draw this many different rows."),
];
const ROW: &[Key] = &[key("id", Optional, Text, "A name by which a patch finds the row."), ABOUT[0], ABOUT[1]];

const WAS: Key = key("was", Optional, FormerNames, "Former names, which still parse and load from saves.");
const OWN_RUST: Key = key("rust", Optional, Table(&RUST_TYPE), "Your own Rust type for the value.");
const FROM: Key = key("from", Optional, Source, "Makes the row stand once for each element of this, which is called `it`.");
const WHEN: Key = key("when", Optional, Expression(Wanted::Bool), "The row applies only if this holds.");
const CHANCE: Key = key("chance", Optional, Expression(Wanted::Chance), "How likely the row is to apply, like `\"1/3\"` or `\"5%\"`.");
const ADD: Key = key("add", Optional, Number, "Adds to what is inherited, after any `times`.");
const TIMES: Key = key("times", Optional, Number, "Multiplies what is inherited, exactly.");
