//! The table of keys, and the page of the manual that is made from it.

use std::collections::HashSet;
use std::path::Path;

use snapbox::{Data, assert_data_eq};
use statblock_syntax::keys::{self, Holds, Keys, Presence, Wanted};

const OPENING: &str = "\
# Keys

This page lists every key of the pack language, by the kind of TOML table that it stands in. Any other
key is an error. [The pack language](language.md) and [rules](rules.md) explain them with examples.

A *patch* changes a definition that another pack made; see [overlays](overlays.md). It gives only the keys
that it changes, so \"required\" doesn't apply to it. Of the keys marked \"one of\", a definition has exactly one.

<!-- Made from crates/statblock-syntax/src/keys/table.rs by `SNAPSHOTS=overwrite cargo test -p statblock-syntax`. -->
";

fn heading(keys: &Keys) -> String {
    let what = if *keys == keys::NAMED_LIST_EDIT { "an edit of rows or names" } else { keys.what };
    what[..1].to_uppercase() + &what[1..]
}

fn describe(holds: Holds) -> String {
    let text = match holds {
        Holds::Text => "text",
        Holds::Bool => "`true` or `false`",
        Holds::Integer(least, most) if least == most => return format!("`{least}`"),
        Holds::Integer(..) => "a whole number",
        Holds::Choice(words) => return format!("`\"{}\"`", words.join("\"` or `\"")),
        Holds::Type => "a type",
        Holds::TableName => "a table's name",
        Holds::Declaration => "`name` or `name: type`",
        Holds::Binding | Holds::Assignment => "`name = expression`",
        Holds::Each => "`name = collection`",
        Holds::Pattern => "a pattern",
        Holds::Source => "a collection",
        Holds::Template => "text with `{…}`",
        Holds::Expression(Wanted::Bool) => "a condition",
        Holds::Expression(_) | Holds::Formula => "an expression",
        Holds::Value => "a value",
        Holds::Number => "a number or a formula",
        Holds::Length => "a whole number or a formula",
        Holds::Parent => "an entry's key",
        Holds::FieldPath => "a dotted path of fields",
        Holds::FormerNames => "a name, or a list of them",
        Holds::Entry => return describe(Holds::Table(&keys::ENTRY)),
        Holds::Patches => "the other keys of a file",
        Holds::Table(keys) => {
            let is_kept = |c: &char| c.is_alphanumeric() || " _".contains(*c);
            let anchor: String = keys.what.chars().filter(is_kept).collect();
            return format!("[{}](#{})", keys.what, anchor.replace(' ', "-"));
        }
        Holds::Named(each) => return format!("{} for each name", describe(*each)),
        Holds::List(each) | Holds::EditableList(each) => {
            return format!("a list, each {}", describe(*each));
        }
        Holds::OneOrMany(each) => return format!("{}, or a list of them", describe(*each)),
    };
    text.to_owned()
}

#[test]
fn the_manual_lists_every_key() {
    let mut page = OPENING.to_owned();
    for keys in keys::ALL {
        page += &format!("\n## {}\n\n{}\n\n", heading(keys), keys.place);
        page += "| Key | Holds | Meaning |\n|---|---|---|\n";
        for key in keys.all() {
            let presence = match key.presence {
                Presence::Optional => "",
                Presence::Required => " (required)",
                Presence::Alternative => " (one of)",
                Presence::NotInPatch => " (not in a patch)",
                Presence::OnlyInPatch => " (only in a patch)",
            };
            page +=
                &format!("| `{}`{presence} | {} | {} |\n", key.name, describe(key.holds), key.doc);
        }
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/keys.md");
    assert_data_eq!(page, Data::read_from(&path, None).raw());
}

#[test]
fn no_table_has_a_key_twice_and_each_shorthand_is_a_key() {
    for keys in keys::ALL {
        let mut seen = HashSet::new();
        keys.all().for_each(|key| assert!(seen.insert(key.name), "`{}` in {keys:?}", key.name));
        assert!(keys.shorthand.is_none_or(|name| seen.contains(name)), "{keys:?}");
    }
}
