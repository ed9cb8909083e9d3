//! Tests of comparisons and their reports, a module for each topic.

mod breaks;
mod entry_rules;
mod families;
mod formats;
mod formulas;
mod numeric;
mod odds;
mod renames;
mod scale;
mod spelling;
#[path = "../../../statblock-inspect/tests/it/support.rs"]
mod support;
mod types;
mod values;

use std::path::PathBuf;

use serde_json::Value as Json;
use statblock_diff::{Comparison, Report, compare};
use statblock_inspect::text::Length;
use support::Folder;

const VERMIN: &str = "monsters/vermin.toml";
const LOOT: &str = "rules/loot.toml";
const SCHEMA: &str = "schema.toml";

/// A file, some text in it, and what takes its place.
type Edit<'a> = (&'a str, &'a str, &'a str);

/// A pack in `old` and in `new`.
struct Versions(Folder);

impl Versions {
    /// The sample pack, and a copy with these edits.
    fn of_sample(edits: &[Edit]) -> Self {
        let mut files = Folder::default();
        for folder in ["old", "new"] {
            files.copy("samples/crypt", folder);
        }
        edits.iter().for_each(|(file, old, new)| files.edit(&format!("new/{file}"), old, new));
        Self(files)
    }

    /// Two packs of one file each.
    fn of(old: &str, new: &str) -> Self {
        let mut files = Folder::default();
        for (folder, toml) in [("old", old), ("new", new)] {
            files.write(
                &format!("{folder}/pack.toml"),
                format!("{toml}\n[pack]\nname = 'game'\nformat = 1\n"),
            );
        }
        Self(files)
    }

    /// A pack of one file, and a copy with every `old` replaced.
    fn replacing(toml: &str, edits: &[(&str, &str)]) -> Self {
        let edited = edits.iter().fold(toml.to_owned(), |text, (old, new)| {
            assert!(text.contains(old), "there is no `{old}`");
            text.replace(old, new)
        });
        Self::of(toml, &edited)
    }

    fn report(&self, print: &dyn Fn(&[Comparison]) -> String) -> String {
        let [old, new] = ["old", "new"].map(|side| {
            let packs = self.0.packs(side).into_iter();
            packs.zip((0..).map(|at| PathBuf::from(format!("{side}{at}")))).collect::<Vec<_>>()
        });
        print(&compare(&old, &new, 1))
    }

    fn text(&self) -> String {
        self.report(&|packs| Report::Text(packs, Length::Brief).to_string())
    }

    fn markdown(&self, length: Length) -> String {
        self.report(&|packs| Report::Markdown(packs, length).to_string())
    }

    fn json(&self) -> String {
        self.report(&|packs| Report::Json(packs).to_string())
    }

    fn changes(&self) -> Vec<Json> {
        let report: Json = serde_json::from_str(&self.json()).unwrap();
        report["changes"].as_array().unwrap().clone()
    }

    /// The kind and path of each change for which `wanted` holds.
    fn listed(&self, wanted: impl Fn(&Json) -> bool) -> Vec<String> {
        self.changes().iter().filter(|change| wanted(change)).map(headline).collect()
    }

    /// The lines under one heading of the text.
    fn section(&self, title: &str) -> String {
        let text = self.text();
        let section = text.split("\n\n").find_map(|it| it.strip_prefix(title)?.strip_prefix('\n'));
        let lines = section.unwrap_or_else(|| panic!("no `{title}` in:\n{text}")).lines();
        lines.map(|line| format!("{}\n", &line[2..])).collect()
    }
}

fn headline(change: &Json) -> String {
    format!("{} {}", change["kind"].as_str().unwrap(), change["path"].as_str().unwrap())
}
