//! `diff` and `show`.

mod breaks;
mod formats;
mod formulas;
mod git;
mod manual;
mod odds;
mod roster;
mod scale;
mod show;
mod sources;
mod spelling;
mod values;

pub use formulas::COMPUTED;
use serde_json::Value as Json;

use crate::support::{Sandbox, checkout};

const VERMIN: &str = "monsters/vermin.toml";
const LOOT: &str = "rules/loot.toml";
const SCHEMA: &str = "schema.toml";

/// A pack with usual arguments, a helper of each kind, and a rule that hands back its argument.
pub const LAIR: &str = r#"
table.item.fields.price = "u8"
item.gem.price = 9
table.monster.fields.level = "u8"
monster.rat.level = 1
monster.ogre.level = 4
struct.stack.fields = { item = "item", count = "u8" }
rule.prize = { hidden = true, returns = "item", value = "gem" }
rule.handful = { private = true, returns = "u8", value = "1d4" }
rule.keep = { given = ["found: item"], returns = "item", value = "found" }

[rule.hoard]
given = ["monster: monster", { name = "level: u8", usual = "monster.level" }]
returns = "list<stack>"
all_of = [{ chance = "ratio(level, 10)", then = { item = "prize()", count = "handful()" } }]

[rule.bite]
given = ["monster: monster", { name = "level: u8", usual = "monster.level", doc = "How old it is." }]
returns = "u8"
value = "d(level)"
"#;

/// A file, some text in it, and what takes its place.
type Edit<'a> = (&'a str, &'a str, &'a str);

/// A pack in `old` and in `new`.
struct Versions(Sandbox);

impl Versions {
    /// The sample pack, and a copy with these edits.
    fn of_sample(edits: &[Edit]) -> Self {
        let sandbox = Sandbox::new();
        for folder in ["old", "new"] {
            snapbox::dir::copy_template(checkout().join("samples/crypt"), sandbox.path(folder))
                .unwrap();
        }
        edits.iter().for_each(|(file, old, new)| sandbox.edit(&format!("new/{file}"), old, new));
        Self(sandbox)
    }

    /// Two packs of one file each.
    fn of(old: &str, new: &str) -> Self {
        let sandbox = Sandbox::new();
        for (folder, toml) in [("old", old), ("new", new)] {
            sandbox.write(
                &format!("{folder}/pack.toml"),
                format!("{toml}\n[pack]\nname = 'game'\nformat = 1\n"),
            );
        }
        Self(sandbox)
    }

    /// A pack of one file, and a copy with every `old` replaced.
    fn replacing(toml: &str, edits: &[(&str, &str)]) -> Self {
        let edited = edits.iter().fold(toml.to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "there is no `{old}`");
            text.replace(old, new)
        });
        Self::of(toml, &edited)
    }

    fn print(&self, flags: &[&str]) -> String {
        self.0.stdout(&[&["diff", "old", "new"], flags].concat())
    }

    fn changes(&self) -> Vec<Json> {
        let report = self.0.json(&["diff", "old", "new", "--format", "json"]);
        report["changes"].as_array().unwrap().clone()
    }

    /// The kind and path of each change for which `wanted` holds.
    fn listed(&self, wanted: impl Fn(&Json) -> bool) -> Vec<String> {
        self.changes().iter().filter(|change| wanted(change)).map(headline).collect()
    }

    /// The lines under one heading of the text.
    fn section(&self, title: &str) -> String {
        let text = self.print(&[]);
        let section = text.split("\n\n").find_map(|it| it.strip_prefix(title)?.strip_prefix('\n'));
        let lines = section.unwrap_or_else(|| panic!("no `{title}` in:\n{text}")).lines();
        lines.map(|line| format!("{}\n", &line[2..])).collect()
    }
}

fn headline(change: &Json) -> String {
    format!("{} {}", change["kind"].as_str().unwrap(), change["path"].as_str().unwrap())
}
