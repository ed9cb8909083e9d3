//! Our tree of a TOML file, held against the `toml` crate's reading.

use proptest::prelude::*;

use crate::support::{codes, compile_text, seeded};

const LINES: &[&str] = &[
    "[const]",
    "[const.a]",
    "[const.a.value]",
    "[const.a.value.k]",
    "[[const.a.value]]",
    "[[const.a.value.k]]",
    "[const.b]",
    "a = {}",
    "a.value = 1",
    "a.value.k = 1",
    "value = []",
    "value = {}",
    "value.k = 1",
    "value.j = 1",
    "k = 1",
    "k.j = 1",
    "const.a.k = 1",
];

#[test]
fn tables_may_be_extended_just_where_toml_allows() {
    let documents = prop::collection::vec(prop::sample::select(LINES), 1..6);
    let outcome = seeded(3000).run(&documents, |lines| {
        let text = lines.join("\n");
        let is_refused =
            codes(&compile_text(&text)).iter().any(|code| ["E001", "E014"].contains(code));
        prop_assert_eq!(is_refused, text.parse::<toml::Table>().is_err(), "{}", text);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn toml_1_1_is_accepted() {
    let text =
        "[const.a]\ntype = 'map<str, str>'\nvalue = {\n  # a comment\n  k = \"\\e\\x41\",\n}";
    assert_eq!(codes(&compile_text(text)), [""; 0]);
}

#[test]
fn a_lost_bracket_comma_or_quote_is_one_error() {
    let toml = "[rule.a]\nreturns = 'u8'\none_of = [\n  { then = 1 },\n  { then = 2 },\n]\n
[rule.b]\ngiven = ['n: u8']\nreturns = 'u8'\nvalue = 'a() + n / 9'\n
[rule.c]\nreturns = 'u8'\nvalue = 'b(1)'\n
[table.m.fields]\nlevel = 'u8'\n[m.t]\nabstract = true\n[m.rat]\nlike = 't'\nlevel = 2\n";
    for (old, new) in
        [("1 },", "1 }"), ("[rule.b]", "rule.b]"), ("u8']", "u8]"), ("level = 2", "level 2")]
    {
        let analysis = crate::support::compile_text(&toml.replacen(old, new, 1));
        assert_eq!(crate::support::codes(&analysis), ["E001"], "{new}");
    }
}
