//! The keys of the language, with a line on each.

/// A key and what it is for.
pub type Key = (&'static str, &'static str);

pub const TOP: &[Key] = &[
    ("pack", "The pack's name and format, in `pack.toml`."),
    ("enum", "Declares an enum."),
    ("struct", "Declares a struct."),
    ("table", "Declares a table of entries."),
    ("const", "Declares a constant."),
    ("rule", "Declares a rule, which becomes a function."),
    ("check", "Asserts something of the pack."),
    ("patch", "Changes what an extended pack defines."),
];
pub const ABOUT: &[Key] = &[
    ("doc", "A description, which reaches the generated docs."),
    ("cite", "A source, or a list of them."),
];
pub const MANIFEST: &[Key] = &[
    ("name", "The name of the generated module."),
    ("format", "The version of the language."),
    ("uses", "Packs whose Rust is generated elsewhere, each with `path` and `rust`."),
    ("extends", "The folder of a pack that this one builds on, or a list of them."),
    ("locales", "The languages, like `[\"en\", \"de\"]`; the entries are written in the first."),
];
pub const ASSET: &[Key] = &[
    ("under", "The folder that a `path` is relative to, from that of the pack."),
    ("extensions", "The endings that a `path` may have."),
];
pub const TABLE: &[Key] = &[("open", "Lets mods add entries to a running game.")];
pub const ENUM: &[Key] = &[("values", "Its values, like `\"fire\"` or `\"heal: dice\"`.")];
pub const VARIANT: &[Key] = &[
    ("name", "Its name, and after a colon the type of any payload."),
    ("number", "A fixed discriminant, for all values or none."),
    WAS,
];
pub const RECORD: &[Key] = &[("fields", "The type of each field.")];
pub const RUST: &[Key] = &[
    ("derive", "More derives for the Rust type, by their full paths."),
    ("attributes", "Attributes for the Rust type, like `\"repr(C)\"`."),
    ("serde", "With `false`, serde's traits are left to your own code."),
];
pub const RUST_ID: &[Key] =
    &[("id_derive", "More derives for the id."), ("id_attributes", "Attributes for the id.")];
pub const BOUNDED: &[Key] = &[
    ("type", "Its type."),
    ("min", "The least number, or roll of dice."),
    ("max", "The greatest number, or roll of dice."),
    ("min_len", "The least length."),
    ("max_len", "The greatest length."),
];
pub const FIELD: &[Key] = &[
    ("default", "The value when it is left out."),
    ("value", "An expression that always computes it, so that nothing may set it."),
    ("rust", "Your own Rust `type` for it, and the `const fn` that it is made `from`."),
    WAS,
];
pub const TABLE_FIELD: &[Key] =
    &[("unique", "No two entries share a value, and a lookup is generated.")];
pub const CONST: &[Key] = &[("value", "Its value.")];
pub const PARAM: &[Key] = &[
    ("name", "Its name."),
    ("usual", "The argument that hints, hovers and tools take unless told otherwise."),
];
pub const REPEAT: &[Key] = &[
    ("at_most", "The most rounds."),
    ("until", "What ends the rounds sooner; tested before each."),
    ("step", "Assignments to `let`s that have a type, made in order."),
];
pub const ENTRY: &[Key] = &[
    ("like", "Starts from another entry or template of this table."),
    ("unset", "Puts fields back to their defaults, before this entry's own values."),
    WAS,
];
pub const OWN_ENTRY: &[Key] =
    &[("abstract", "Makes a template, which may be incomplete and is not emitted.")];
pub const PATCH: &[Key] = &[("remove", "Drops what is inherited.")];
pub const RULE: &[Key] = &[
    ("given", "Its parameters, like `\"level: u8\"`."),
    ("returns", "The type of its result."),
    ("let", "Bindings, like `\"sides = 6\"`, evaluated once and in order."),
    ("value", "A body that is one result."),
    ("match", "A body that takes the first of `rows` whose pattern fits this."),
    ("rows", "The rows of `match`."),
    ("first", "A body that takes the first row that applies."),
    ("one_of", "A body that takes one row at random."),
    ("all_of", "A body that lists what every row gives."),
    ("pick", "Makes `one_of` draw this many different rows."),
    ("repeat", "Rounds that come after the `let`s and before the body."),
    ("max_len", "Reserves room for mods in the list that it returns."),
    ("private", "Makes it a helper, which only other rules can call."),
    ("hidden", "Keeps it out of what readers are shown as a source."),
];
pub const ROW: &[Key] =
    &[WHEN, ("then", "The row's result."), ("id", "A name by which an overlay finds the row.")];
pub const MATCH_ROW: &[Key] = &[
    ("on", "The pattern that the subject must fit."),
    ("reroll", "Evaluates the subject again, up to this many times."),
];
pub const CHOSEN_ROW: &[Key] = &[FROM, ("chance", "How likely the row is to apply.")];
pub const ONE_OF_ROW: &[Key] = &[("weight", "The row's share of the draw; 1 if left out.")];
pub const ALL_OF_ROW: &[Key] = &[("times", "How often `then` is evaluated.")];
pub const CHECK: &[Key] = &[
    FROM,
    WHEN,
    ("require", "A condition that must hold, for every outcome."),
    ("odds", "A condition whose odds are bounded."),
    ("mean", "A number whose mean is bounded."),
    ("level", "`\"warning\"` keeps a failure from failing the build."),
    ("equals", "What it must be exactly."),
    ("at_least", "The least that it may be."),
    ("at_most", "The most that it may be."),
];
pub const ADD: &[Key] = &[("add", "Adds to what is inherited, after any `times`.")];
pub const TIMES: &[Key] = &[("times", "Multiplies what is inherited.")];
pub const ROUND: &[Key] =
    &[("round", "`\"nearest\"`, `\"down\"` or `\"up\"`; toward zero if left out.")];
pub const SET_EDIT: &[Key] = &[
    ("add", "Adds these to what is inherited."),
    ("remove", "Takes these out of what is inherited."),
];
pub const LIST_EDIT: &[Key] = &[("prepend", "Puts these before what is inherited.")];

const WAS: Key = ("was", "Former keys, which still parse and load from saves.");
const FROM: Key = ("from", "Stands once for each element of this, which is called `it`.");
const WHEN: Key = ("when", "Applies only if this holds.");

#[cfg(test)]
mod tests {
    use statblock_core::Analysis;
    use statblock_core::diagnostic::Code;
    use statblock_core::load::Input;

    use crate::syntax::cursor::Cursor;

    #[test]
    fn the_compiler_takes_every_key_that_is_offered() {
        let analyse = |toml: &str| {
            let manifest = "pack = { name = 'game', format = 1 }\ntable.t.fields.n = { type = 'u8', default = 1 }";
            Analysis::new(Input::in_memory(&[("pack.toml", manifest), ("a.toml", toml)]))
        };
        let rule = |body: &str| format!("rule.r = {{ returns = 'list<u8>', {body} }}");
        let places = [
            "enum.e = { @ }",
            "enum.e.values = [{ @ }]",
            "struct.s.fields.f = { @ }",
            "table.u = { @ }",
            "table.u.fields.f = { @ }",
            "const.c = { @ }",
            "rule.r = { @ }",
            "check.c = { @ }",
            "t.e = { @ }",
            "t.e.n = { @ }",
        ];
        let bodies = [
            "given = [{ @ }]",
            "repeat = { @ }",
            "match = '1', rows = [{ @ }]",
            "first = [{ @ }]",
            "one_of = [{ @ }]",
            "all_of = [{ @ }]",
        ];
        let empty = analyse("");
        for place in places.map(str::to_owned).into_iter().chain(bodies.map(rule)) {
            let cursor = Cursor::new(&place.replace('@', ""), place.find('@').unwrap()).unwrap();
            let is_known = |key: &str| {
                let analysis = analyse(&place.replace('@', &format!("{key} = 1")));
                analysis.diagnostics().iter().all(|fault| fault.code != Code::UnknownKey)
            };
            let keys = cursor.place(empty.model()).keys();
            assert!(!keys.is_empty() && !is_known("nonsense"), "{place}");
            keys.iter().for_each(|(key, _)| assert!(is_known(key), "`{key}` in {place}"));
        }
    }
}
