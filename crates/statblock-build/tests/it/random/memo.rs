//! After any edit, a build with the last one's memo gives what a clean build does.

use std::fs;

use statblock_build::compile::compile;
use statblock_build::emit::{File, MARKER, Memo, emit_with};
use statblock_build::load::Input;
use statblock_build::model::Pack;
use statblock_build::output::{Neighbours, Output};

use super::schema::{Draft, Origin};
use super::written::{self, section};

const SEEDS: u64 = 8;
const EDITS: usize = 50;

/// Generated files that may be deleted or cut short between builds.
const VICTIMS: &[&str] = &["mod.rs", "pet.ids.rs", "pets.rs", "first.rs"];

/// Definitions that take names which the emitter wants, and so change text far from themselves.
const INTRUDERS: &[&str] = &[
    "enum.option.values = ['a']",
    "enum.term.values = ['a']",
    "enum.str_map.values = ['a']",
    "enum.mood_set.values = ['a']",
    "rule.title = { returns = 'u8', value = 1 }",
    "rule.option = { returns = 'list<u8>', value = [1] }",
    "const.pet_table = { type = 'u8', value = 1 }",
    "const.pet_cat = { type = 'u8', value = 1 }",
];

/// A table beside the random ones, with each choice of wording between `(` and `)`.
const PETS: &str = "
enum.mood.values = [('calm', 'wild'|'wild', 'calm'|'calm', 'wild', 'shy')]
[table.pet.fields]
title = { type = 'str', unique = (true|false) }
mass = '(u8|f32|f64|dice|chance)'
bite = { type = 'dice', default = '1d2 - 1d(3|4)' }
moods = 'set<mood>'
tricks = 'map<str, u8>'
friends = '(list|set)<pet>'
[pet.base]
abstract = true
mass = (0|1)
moods = ['(calm|wild)']
[pet.cat]
like = 'base'
title = '(cat|puss)'
friends = ['yak']
doc = '(Purrs|Hisses).'
was = [(|'kit'|'tom')]
[pet.yak]
like = '(base|cat)'
title = 'yak'
[pet.(ant|dog|zebu)]
like = 'base'
title = 'other'
abstract = (true|false)
";

/// A pack as its author has it between two edits.
struct Workshop {
    draft: Draft,
    /// Which wording each choice in [`PETS`] has.
    choices: Vec<usize>,
    /// Which file each entry is in, by its table and position. File 0 holds the schema too.
    homes: [[usize; 8]; 2],
    pets_file: &'static str,
    intruder: &'static str,
}

impl Workshop {
    fn new(seed: u64) -> Self {
        let choices = vec![0; PETS.matches('(').count()];
        let (draft, homes) = (Draft::new(seed), Default::default());
        Self { draft, choices, homes, pets_file: "pets.toml", intruder: "" }
    }

    fn edit(&mut self, fresh_key: String) {
        let Draft { pack, seeded, .. } = &mut self.draft;
        let id = seeded.below(pack.tables.len());
        let table = &mut pack.tables[id];
        let (entry, field) = (seeded.below(table.entries.len()), seeded.below(table.fields.len()));
        match seeded.below(16) {
            0 => table.entries[entry].key = fresh_key,
            1 => table.fields.list[field].key = fresh_key,
            2 => table.key = fresh_key,
            3 => pack.structs[0].key = fresh_key,
            4 => pack.enums[seeded.below(4)].variants[0].key = fresh_key,
            5 if table.entries.len() < self.homes[id].len() => {
                table.entries.push(table.entries[entry].clone());
                table.entries.last_mut().unwrap().key = fresh_key;
            }
            5 | 6 => self.homes[id][entry] = seeded.below(3),
            7 => self.pets_file = seeded.pick(&["pets.toml", "zoo/pets.toml"]),
            8 | 9 => self.intruder = seeded.pick(INTRUDERS),
            10..=12 => {
                let choice = seeded.below(self.choices.len());
                self.choices[choice] += 1;
            }
            _ => {
                let declared = table.fields[field].clone();
                let value = self.draft.value(&declared.ty, &declared.bounds, Origin::Pack, 3);
                self.draft.pack.tables[id].entries[entry].values[field] = value;
            }
        }
    }

    /// The pack, unless an edit has left it with an error.
    fn compile(&self) -> Option<Pack> {
        let pack = &self.draft.pack;
        let mut texts = [written::declarations(pack), String::new(), String::new()];
        for (table, homes) in pack.tables.iter().zip(self.homes) {
            for (entry, home) in table.entries.iter().zip(homes) {
                let values = written::record(pack, &table.fields, &entry.values);
                texts[home] += &section(&[&table.key, &entry.key], &values);
            }
        }
        let mut parts = PETS.split(['(', ')']);
        let mut pets = parts.next()?.to_owned();
        for choice in &self.choices {
            pets += parts.next()?.split('|').cycle().nth(*choice)?;
            pets += parts.next()?;
        }
        let [schema, first, second] = &texts;
        let files = [
            ("pack.toml", &**schema),
            ("first.toml", first),
            ("second.toml", second),
            (self.pets_file, &pets),
            ("intruder.toml", self.intruder),
        ];
        compile(Input::in_memory(&files)).result.ok()
    }
}

/// The files, and how many pieces were made afresh. `saved` becomes this build's memo.
fn build(pack: &Pack, compiler: &str, saved: &mut Vec<u8>) -> (Vec<File>, usize) {
    let mut memo = Memo::new(compiler, saved);
    let built = (emit_with(pack, &mut memo), memo.made());
    *saved = memo.into_bytes();
    built
}

#[test]
fn a_build_with_a_memo_equals_a_clean_one() {
    let mut compared = 0;
    for seed in 0..SEEDS {
        let (mut shop, mut saved) = (Workshop::new(seed), Vec::new());
        let out = tempfile::tempdir().unwrap();
        for step in 0..EDITS {
            let before = shop.draft.pack.clone();
            let fresh_key = format!("{}_{step}", shop.draft.seeded.pick(&["a", "m", "z"]));
            shop.edit(fresh_key);
            let Some(pack) = shop.compile() else {
                (shop.draft.pack, shop.intruder) = (before, "");
                continue;
            };
            let at = shop.draft.seeded.below(saved.len().max(1));
            let victim = out.path().join(&pack.name).join(shop.draft.seeded.pick(VICTIMS));
            match shop.draft.seeded.below(20) {
                0 => saved.truncate(at),
                1 if !saved.is_empty() => saved[at] ^= 1,
                2 if victim.exists() => fs::remove_file(victim).unwrap(),
                3 if victim.exists() => fs::write(victim, MARKER).unwrap(),
                _ => {}
            }
            let (files, packs) = (build(&pack, "", &mut saved).0, [pack]);
            Output::by(&packs, &|_| files.clone()).write(out.path(), &Neighbours::Kept).unwrap();
            let differences = Output::new(&packs).compare(out.path(), &Neighbours::Kept).unwrap();
            assert_eq!(differences, [], "seed {seed}, edit {step}");
            compared += 1;
        }
    }
    assert!(compared > SEEDS as usize * EDITS * 3 / 4, "only {compared} edits compiled");
}

#[test]
fn only_what_changed_is_made_again() {
    let made = |entries: &str, compiler, saved: &mut Vec<u8>| {
        let schema = "pack = { name = 'p', format = 1 }\ntable.t.fields.next = 't'\n[t]\n";
        let input = Input::in_memory(&[("pack.toml", &format!("{schema}{entries}"))]);
        build(&compile(input).result.unwrap(), compiler, saved).1
    };
    let saved = &mut Vec::new();
    assert_eq!(made("b.next = 'c'\nc.next = 'c'", "old", saved), 3, "two entries and the ids");
    assert_eq!(made("c.next = 'c'\nb.next = 'C'", "old", saved), 0);
    assert_eq!(made("b.next = 'b'\nc.next = 'c'", "old", saved), 1);
    let grown = "a.next = 'a'\nb.next = 'b'\nc.next = 'c'";
    assert_eq!(made(grown, "old", saved), 2, "the new entry and the ids");
    assert_eq!(made(grown, "new", saved), 4, "all, for another compiler");
}
