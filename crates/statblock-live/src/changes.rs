//! What a reload has changed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;

use statblock_core::diagnostic::Faults;
use statblock_core::model::{Model, Rule, Table, Type, Value};
use statblock_core::print::Printer;

/// The changes that `Display` lists. Nobody reads more in a game's console.
const MOST_SHOWN: usize = 20;

/// One difference. Each is named as in the TOML, like `monster.rat.level` or `rule.treasure`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// An entry, constant or rule is new.
    Added(String),
    /// One is gone.
    Removed(String),
    /// A field or constant has another value.
    Value {
        /// The field or constant.
        name: String,
        /// What it was.
        old: String,
        /// What it is.
        new: String,
    },
    /// A rule reads otherwise.
    Rule(String),
    /// The text with this key has other translations.
    Translation(String),
    /// The file of this `path` has come, gone, or is another pack's.
    Asset(String),
}

/// What a reload has changed. It displays as a line for each change, after the warnings if
/// those differ from the last reload's.
#[derive(Clone, Debug)]
pub struct Changes {
    list: Vec<Change>,
    warnings: Faults,
    has_new_warnings: bool,
}

impl Changes {
    pub(crate) fn new(mut list: Vec<Change>, warnings: Faults, has_new_warnings: bool) -> Self {
        // The change of a used pack is one of its users too.
        let mut seen = HashSet::new();
        list.retain(|change| seen.insert(change.clone()));
        Self { list, warnings, has_new_warnings }
    }

    /// The changes to one pack.
    pub(crate) fn between(old: &Model, new: &Model) -> Vec<Change> {
        let keys_agree = |(a, b): (&Table, &Table)| {
            a.entries.iter().map(|it| &it.key).eq(b.entries.iter().map(|it| &it.key))
        };
        // A reference is a position, which means another entry once one has come or gone.
        let values_compare = old.tables.iter().zip(&new.tables).all(keys_agree);
        let value = |name: &dyn Fn() -> String, before: (&Value, &Type), after: (&Value, &Type)| {
            if before.0 == after.0
                && (values_compare || matches!(after.0, Value::Int(_) | Value::Str(_)))
            {
                return None;
            }
            let (old, new) = (old.value_text(before.0, before.1), new.value_text(after.0, after.1));
            (old != new).then(|| Change::Value { name: name(), old, new })
        };
        let mut list = Vec::new();
        for (before, table) in old.tables.iter().zip(&new.tables) {
            for (a, b) in
                paired(&table.key, &before.entries, &table.entries, |it| &it.key, &mut list)
            {
                for (field, (was, is)) in table.fields.iter().zip(a.values.iter().zip(&b.values)) {
                    let name = || format!("{}.{}.{}", table.key, b.key, field.key);
                    list.extend(value(&name, (was, &field.ty), (is, &field.ty)));
                }
            }
        }
        for (a, b) in paired("const", &old.consts, &new.consts, |it| &it.key, &mut list) {
            list.extend(value(
                &|| format!("const.{}", b.key),
                (&a.value, &a.ty),
                (&b.value, &b.ty),
            ));
        }
        for (a, b) in paired("rule", &old.rules, &new.rules, |it| &it.key, &mut list) {
            list.extend(
                (text(old, a) != text(new, b)).then(|| Change::Rule(format!("rule.{}", b.key))),
            );
        }
        let known: HashMap<_, _> = old.texts.messages.iter().map(|it| (&it.key, it)).collect();
        let reworded = new.texts.messages.iter().filter(|now| {
            known
                .get(&now.key)
                .is_some_and(|was| was.text == now.text && was.translations != now.translations)
        });
        list.extend(reworded.map(|it| Change::Translation(it.key.clone())));
        let (before, after) = (assets(old), assets(new));
        let files: BTreeSet<_> = before.symmetric_difference(&after).map(|it| it.2).collect();
        list.extend(files.into_iter().map(|path| Change::Asset(path.to_owned())));
        list
    }

    /// Each change.
    pub fn iter(&self) -> std::slice::Iter<'_, Change> {
        self.list.iter()
    }

    /// Whether the save changed nothing that a game can see.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The warnings of the new content.
    pub fn warnings(&self) -> &Faults {
        &self.warnings
    }
}

/// The items that two lists, in order of key, both have. The others are noted in `changes`.
fn paired<'a, T>(
    section: &str,
    old: &'a [T],
    new: &'a [T],
    key: fn(&T) -> &String,
    changes: &mut Vec<Change>,
) -> Vec<(&'a T, &'a T)> {
    let find = |list: &'a [T], item: &T| {
        list.binary_search_by(|it| key(it).cmp(key(item))).ok().map(|at| &list[at])
    };
    let name = |item: &T| format!("{section}.{}", key(item));
    changes.extend(
        old.iter().filter(|it| find(new, it).is_none()).map(|it| Change::Removed(name(it))),
    );
    changes
        .extend(new.iter().filter(|it| find(old, it).is_none()).map(|it| Change::Added(name(it))));
    new.iter().filter_map(|it| Some((find(old, it)?, it))).collect()
}

/// The pack, folder and path of each asset.
fn assets(model: &Model) -> BTreeSet<(&str, &str, &str)> {
    let folders =
        model.assets.iter().flat_map(|((_, under), all)| all.iter().map(move |it| (under, it)));
    let files = folders.flat_map(|(under, folder)| {
        folder.files.iter().map(move |file| (&*model.layers[folder.layer.0], &**under, &**file))
    });
    files.collect()
}

fn text(model: &Model, rule: &Rule) -> Vec<String> {
    let printer = Printer::new(model);
    let listing = printer.rule(rule);
    let lines = listing.lines.iter().map(ToString::to_string);
    let rows = listing.rows.iter().map(ToString::to_string);
    lines.chain(rows).chain([printer.bounded_signature(rule).to_string()]).collect()
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added(name) => write!(f, "added {name}"),
            Self::Removed(name) => write!(f, "removed {name}"),
            Self::Value { name, old, new } => write!(f, "{name}: {old} → {new}"),
            Self::Rule(name) => write!(f, "changed {name}"),
            Self::Translation(key) => write!(f, "translated {key} anew"),
            Self::Asset(path) => write!(f, "the file {path} came or went"),
        }
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.has_new_warnings && self.warnings.iter().next().is_some() {
            write!(f, "{}\n\n", self.warnings)?;
        }
        let mut lines: Vec<String> = self.iter().take(MOST_SHOWN).map(Change::to_string).collect();
        match self.list.len() {
            0 => lines.push("reloaded; no value or rule has changed".to_owned()),
            1..=MOST_SHOWN => {}
            all => lines.push(format!("... and {} more", all - MOST_SHOWN)),
        }
        f.write_str(&lines.join("\n"))
    }
}
