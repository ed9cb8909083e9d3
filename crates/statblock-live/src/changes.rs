//! What a reload has changed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt;

use statblock_compare::{Difference, Pairing, Same, Spans, ValueEdit, differences};
use statblock_core::diagnostic::Faults;
use statblock_core::model::{Model, Pack, Rule, TableId, Type, Value};

/// The changes that `Display` lists. Nobody reads more in a game's console.
const MOST_SHOWN: usize = 20;
/// The characters of a value that `Display` shows.
const LONGEST_SHOWN: usize = 100;

/// One difference. Each is named as in the TOML, like `monster.rat.level` or `rule.treasure`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Change {
    /// An entry, constant or rule is new.
    Added(String),
    /// An entry, constant or rule is gone.
    Removed(String),
    /// A field or constant, or a part of one, has another value.
    Value {
        /// The smallest part that differs, like `monster.rat.attacks[1].damage`.
        name: String,
        /// What it was.
        old: String,
        /// What it is.
        new: String,
    },
    /// A list, set or map has a new element.
    Gained {
        /// The list or set, or the map with the key.
        name: String,
        /// The element.
        value: String,
    },
    /// A list, set or map no longer has an element.
    Lost {
        /// The list or set, or the map with the key.
        name: String,
        /// The element.
        value: String,
    },
    /// The elements of this list are in another order.
    Reordered(String),
    /// A rule reads otherwise, or an entry's body for one does, as in `monster.goblin.loot`.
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
    /// `of_packs` has the changes of each pack of a family, after those of the packs that it uses.
    pub(crate) fn new(
        of_packs: Vec<Vec<Change>>,
        warnings: Faults,
        has_new_warnings: bool,
    ) -> Self {
        let mut list: Vec<Change> = Vec::new();
        for mut changes in of_packs {
            // The change of a used pack is one of its users too.
            let known: HashSet<&Change> = list.iter().collect();
            changes.retain(|change| !known.contains(change));
            list.extend(changes);
        }
        Self { list, warnings, has_new_warnings }
    }

    /// The changes from one version of a pack to another. Both fit the game's types.
    pub(crate) fn between(old: &Pack, new: &Pack) -> Vec<Change> {
        let mut finder = Finder { pairing: &Pairing::new(old, new), list: Vec::new() };
        for table in (0..new.tables.len()).map(TableId) {
            finder.entries(table);
            finder.bodies(table);
        }
        finder.constants();
        finder.rules();
        finder.translations();
        let (before, after) = (assets(old), assets(new));
        let files: BTreeSet<_> =
            before.symmetric_difference(&after).map(|(.., path)| *path).collect();
        finder.list.extend(files.into_iter().map(|path| Change::Asset(path.to_owned())));
        finder.list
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

struct Finder<'p> {
    pairing: &'p Pairing<'p>,
    list: Vec<Change>,
}

impl Finder<'_> {
    /// Notes the keys that only one version has. To a game, a renamed entry is a new id.
    fn keys<T>(&mut self, section: &str, old: &[T], new: &[T], key: fn(&T) -> &str) {
        let [old, new] = [old, new].map(|all| BTreeSet::from_iter(all.iter().map(key)));
        self.list
            .extend(old.difference(&new).map(|key| Change::Removed(format!("{section}.{key}"))));
        self.list.extend(new.difference(&old).map(|key| Change::Added(format!("{section}.{key}"))));
    }

    fn entries(&mut self, table: TableId) {
        let (old, new) = (&self.pairing.old.pack[table], &self.pairing.new.pack[table]);
        self.keys(&new.key, &old.entries, &new.entries, |entry| &entry.key);
        for (now, was) in
            new.entries.iter().zip(&self.pairing.new.links(&Type::Entry(table)).others)
        {
            let Some(was) = was.map(|at| &old.entries[at]) else { continue };
            for (field, (before, after)) in
                new.fields.iter().zip(was.values.iter().zip(&now.values))
            {
                let name = || format!("{}.{}.{}", new.key, now.key, field.key);
                self.value(&name, (was.span, now.span), (before, &field.ty), (after, &field.ty));
            }
        }
    }

    fn constants(&mut self) {
        let (old, new) = (self.pairing.old.pack, self.pairing.new.pack);
        self.keys("const", &old.consts, &new.consts, |constant| &constant.key);
        for now in &new.consts {
            let Some(was) = old.find_const(&now.key).map(|id| &old[id]) else { continue };
            let name = || format!("const.{}", now.key);
            self.value(&name, (was.span, now.span), (&was.value, &was.ty), (&now.value, &now.ty));
        }
    }

    fn value(
        &mut self,
        name: &dyn Fn() -> String,
        spans: Spans,
        old: (&Value, &Type),
        new: (&Value, &Type),
    ) {
        for Difference { part, edit } in differences(self.pairing, spans, old, new) {
            let name = name() + &part;
            self.list.push(match edit {
                ValueEdit::Replaced(old, new) => Change::Value { name, old, new },
                ValueEdit::Added(value) => Change::Gained { name, value },
                ValueEdit::Removed(value) => Change::Lost { name, value },
                ValueEdit::Reordered => Change::Reordered(name),
            });
        }
    }

    fn rules(&mut self) {
        let (old, new) = (self.pairing.old.pack, self.pairing.new.pack);
        let [old_rules, new_rules] = [old, new]
            .map(|pack| Vec::from_iter(pack.rules.iter().filter(|rule| rule.owner.is_none())));
        self.keys("rule", &old_rules, &new_rules, |rule| &rule.key);
        for now in new_rules {
            if old.find_rule(&now.key).is_some_and(|was| self.rule_differs(&old[was], now)) {
                self.list.push(Change::Rule(format!("rule.{}", now.key)));
            }
        }
    }

    /// Notes each entry that has another body for one of its table's rules.
    fn bodies(&mut self, table: TableId) {
        let (old, new) = (self.pairing.old.pack, self.pairing.new.pack);
        let section = format!("table.{}.fields", new[table].key);
        self.keys(&section, &old[table].rules, &new[table].rules, |field| &field.key);
        let counterparts = &self.pairing.new.links(&Type::Entry(table)).others;
        for field in &new[table].rules {
            let Some(before) = old[table].rules.iter().find(|before| before.key == field.key)
            else {
                continue;
            };
            let mut known = HashMap::new();
            for ((entry, &now), was) in
                new[table].entries.iter().zip(&field.bodies).zip(counterparts)
            {
                let Some(was) = was.map(|entry| before.bodies[entry]) else { continue };
                if *known
                    .entry((was, now))
                    .or_insert_with(|| self.rule_differs(&old[was], &new[now]))
                {
                    self.list.push(Change::Rule(format!(
                        "{}.{}.{}",
                        new[table].key, entry.key, field.key
                    )));
                }
            }
        }
    }

    fn rule_differs(&self, old: &Rule, new: &Rule) -> bool {
        let same = Same::new(self.pairing, &old.locals, &new.locals);
        !(same.signature(old, new) && same.rule(old, new))
    }

    fn translations(&mut self) {
        let (old, new) = (&self.pairing.old.pack.texts, &self.pairing.new.pack.texts);
        let known: HashMap<_, _> = old.messages.iter().map(|was| (&was.key, was)).collect();
        let reworded = new.messages.iter().filter(|now| {
            let was = known.get(&now.key);
            was.is_some_and(|was| was.text == now.text && was.translations != now.translations)
        });
        self.list.extend(reworded.map(|message| Change::Translation(message.key.clone())));
    }
}

/// The pack, folder and path of each asset.
fn assets(model: &Model) -> BTreeSet<(&str, &str, &str)> {
    let folders = model.assets.iter();
    let folders = folders.flat_map(|((_, under), all)| all.iter().map(move |one| (under, one)));
    let files = folders.flat_map(|(under, folder)| {
        folder.files.iter().map(move |file| (&*model.layers[folder.layer.0], &**under, &**file))
    });
    files.collect()
}

fn shortened(value: &str) -> String {
    match value.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{}…", &value[..end]),
        None => value.to_owned(),
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Added(name) => write!(f, "added {name}"),
            Self::Removed(name) => write!(f, "removed {name}"),
            Self::Value { name, old, new } => {
                write!(f, "{name}: {} → {}", shortened(old), shortened(new))
            }
            Self::Gained { name, value } => write!(f, "{name}: added {}", shortened(value)),
            Self::Lost { name, value } => write!(f, "{name}: removed {}", shortened(value)),
            Self::Reordered(name) => write!(f, "{name}: reordered"),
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
