//! After any edit, a build with the last one's memo gives what a clean build does.

use std::fs;

use statblock_build::compile::{Compilation, compile, compile_with};
use statblock_build::diagnostic::{Code, Diagnostic};
use statblock_build::emit::MARKER;
use statblock_build::limits::VALUES;
use statblock_build::load::{Input, load};
use statblock_build::memo::Memo;
use statblock_build::model::{Entry, Pack};
use statblock_build::output::{Neighbours, Output};

use super::schema::{Draft, Origin};
use super::written::{self, section};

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

/// A table beside the random ones, with each choice of wording between `(` and `)`, in files
/// that end at `---`.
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
---
[pet.cat]
like = 'base'
title = '(cat|puss)'
friends = ['yak']
doc = '(Purrs|Hisses).'
was = [('kit'|'kit', 'tom'|)]
---
[pet.yak]
like = '(base|cat)'
title = '(yak|ox|cat)'
friends = ['(cat|kit|yak)']
cite = '(Tibet|Nepal)'
bite = '2d6 - (1|2)'
---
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
        let (draft, homes) = (Draft::new(seed), [[1; 8], [2; 8]]);
        Self { draft, choices, homes, pets_file: "pets.toml", intruder: "" }
    }

    fn edit(&mut self, fresh_key: String) {
        let Draft { pack, seeded, .. } = &mut self.draft;
        let id = seeded.below(pack.tables.len());
        let table = &mut pack.tables[id];
        let (entry, field) = (seeded.below(table.entries.len()), seeded.below(table.fields.len()));
        match seeded.below(20) {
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
            10..=15 => {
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

    fn input(&self) -> Input {
        let pack = &self.draft.pack;
        let mut texts = [written::declarations(pack), String::new(), String::new()];
        for (table, homes) in pack.tables.iter().zip(self.homes) {
            for (entry, home) in table.entries.iter().zip(homes) {
                let values = written::record(pack, &table.fields, &entry.values);
                texts[home] += &section(&[&table.key, &entry.key], &values);
            }
        }
        let mut parts = PETS.split(['(', ')']);
        let mut pets = parts.next().unwrap().to_owned();
        for choice in &self.choices {
            pets += parts.next().unwrap().split('|').cycle().nth(*choice).unwrap();
            pets += parts.next().unwrap();
        }
        let [schema, first, second] = &texts;
        let pets: Vec<&str> = pets.split("---").collect();
        Input::in_memory(&[
            ("pack.toml", &**schema),
            ("first.toml", first),
            ("second.toml", second),
            (self.pets_file, pets[0]),
            ("cat.toml", pets[1]),
            ("yak.toml", pets[2]),
            ("other.toml", pets[3]),
            ("intruder.toml", self.intruder),
        ])
    }
}

/// A build with a memo, whose `saved` bytes become this build's.
struct Rebuild {
    diagnostics: Vec<Diagnostic>,
    /// The pack, unless it has an error.
    packs: Vec<Pack>,
    output: Output,
    printed: usize,
}

impl Rebuild {
    /// Builds `input`, and holds what comes of it equal to a clean build's.
    #[track_caller]
    fn new(input: Input, compiler: &str, saved: &mut Vec<u8>) -> Self {
        let (clean, mut memo) = (compile(input.clone()), Memo::new(compiler, saved));
        let Compilation { diagnostics, result } = compile_with(input, &mut memo);
        assert_eq!(format!("{diagnostics:#?}"), format!("{:#?}", clean.diagnostics));
        let [packs, clean] = [result, clean.result].map(Vec::from_iter);
        assert_eq!(entries(&packs), entries(&clean));
        let (output, printed) = (Output::with_memo(&packs, &mut memo), memo.printed());
        assert_eq!(format!("{output:?}"), format!("{:?}", Output::new(&clean)));
        if !packs.is_empty() {
            *saved = memo.into_bytes();
        }
        Self { diagnostics, packs, output, printed }
    }

    /// The keys of the entries whose file was not read.
    fn recalled(&self) -> Vec<&str> {
        let entries = self.packs.iter().flat_map(|pack| &pack.tables).flat_map(|it| &it.entries);
        entries.filter(|entry| entry.origins.is_empty()).map(|entry| &*entry.key).collect()
    }
}

/// All there is to each entry but its history.
fn entries(packs: &[Pack]) -> Vec<String> {
    let entries = packs.iter().flat_map(|pack| &pack.tables).flat_map(|table| &table.entries);
    entries.map(|entry| format!("{:?}", Entry { origins: Vec::new(), ..entry.clone() })).collect()
}

#[test]
fn a_build_with_a_memo_equals_a_clean_one() {
    let (mut compiled, mut shortened) = (0, 0);
    for seed in super::seeds() {
        let (mut shop, mut saved) = (Workshop::new(seed), Vec::new());
        let out = tempfile::tempdir().unwrap();
        for step in 0..EDITS {
            println!("seed {seed}, edit {step}");
            let before = (shop.draft.pack.clone(), shop.choices.clone());
            let fresh_key = format!("{}_{step}", shop.draft.seeded.pick(&["a", "m", "z"]));
            shop.edit(fresh_key);
            let built = Rebuild::new(shop.input(), "", &mut saved);
            let [pack] = &built.packs[..] else {
                ((shop.draft.pack, shop.choices), shop.intruder) = (before, "");
                continue;
            };
            built.output.write(out.path(), &Neighbours::Kept).unwrap();
            assert_eq!(built.output.compare(out.path(), &Neighbours::Kept).unwrap(), []);
            compiled += 1;
            shortened += usize::from(!built.recalled().is_empty());

            let at = shop.draft.seeded.below(saved.len());
            let victim = out.path().join(&pack.name).join(shop.draft.seeded.pick(VICTIMS));
            match shop.draft.seeded.below(20) {
                0 => saved.truncate(at),
                1 => saved[at] ^= 1,
                2 if victim.exists() => fs::remove_file(victim).unwrap(),
                3 if victim.exists() => fs::write(victim, MARKER).unwrap(),
                _ => {}
            }
        }
    }
    let edits = super::seeds().count() * EDITS;
    assert!(compiled > edits * 3 / 4, "only {compiled} edits compiled");
    assert!(shortened > edits / 5, "only {shortened} builds recalled an entry");
}

const SCHEMA: &str = "pack = { name = 'p', format = 1 }
[table.t.fields]
next = 'option<t>'
mark = { type = 'option<u8>', unique = true }";

/// A pack with the table `t`, and a file for each of `entries`.
fn pack_of(entries: &[&str]) -> Input {
    let mut input = Input::in_memory(&[("pack.toml", SCHEMA)]);
    for (number, text) in entries.iter().enumerate() {
        input.put(&format!("{number}.toml"), &format!("[t]\n{text}"));
    }
    input
}

#[test]
fn only_what_changed_is_printed_again() {
    let saved = &mut Vec::new();
    let mut printed = |text, compiler| Rebuild::new(pack_of(&[text]), compiler, saved).printed;
    assert_eq!(printed("b.next = 'c'\nc.next = 'c'", "old"), 3, "two entries and the ids");
    assert_eq!(printed("c.next = 'c'\nb.next = 'C'", "old"), 0);
    assert_eq!(printed("b.next = 'b'\nc.next = 'c'", "old"), 1);
    let grown = "a.next = 'a'\nb.next = 'b'\nc.next = 'c'";
    assert_eq!(printed(grown, "old"), 2, "the new entry and the ids");
    assert_eq!(printed(grown, "new"), 4, "all, for another compiler");
}

#[test]
fn only_files_that_an_edit_can_reach_are_read_again() {
    let saved = &mut Vec::new();
    let mut check = |files: [&str; 3], recalled: &[&str], faults: &[Code]| {
        let built = Rebuild::new(pack_of(&files), "", saved);
        let codes: Vec<Code> = built.diagnostics.iter().map(|fault| fault.code).collect();
        assert_eq!((&*built.recalled(), &*codes), (recalled, faults), "{files:?}");
    };
    let c = "c = { mark = 3, was = 'old' }";
    check(["a.mark = 1", "b.mark = 2", c], &[], &[]);
    check(["a.mark = 1", "b.next = 'c'", c], &["a", "c"], &[]);
    check(["a.mark = 2", "b.next = 'c'", c], &["b", "c"], &[]);
    check(["a.mark = 3", "b.next = 'c'", c], &[], &[Code::NotUnique]);
    check(["a.next = 'old'", "b.next = 'c'", c], &["b", "c"], &[Code::FormerKey]);
    check(["a.next = 'old'", "b.next = 'a'", c], &["c"], &[Code::FormerKey]);
    check(["z.next = 'c'", "b.next = 'c'", c], &[], &[]);
    check(["z.next = 'c'", "b.like = 'z'", c], &[], &[]);
    check(["z.next = 'c'", "b.like = 'z'", "c.was = 'old'"], &["b"], &[]);
    check(["z.next = 'b'", "b.like = 'z'", "c.was = 'old'"], &[], &[]);
}

#[test]
fn a_patched_file_is_read_with_its_patch() {
    let (folder, saved) = (tempfile::tempdir().unwrap(), &mut Vec::new());
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("base/pack.toml", SCHEMA);
    write("base/a.toml", "t.a.mark = 1");
    write("base/b.toml", "t.b.mark = 2");
    write("mod/pack.toml", "pack = { name = 'm', format = 1, extends = ['../base'] }");
    write("mod/patch.toml", "patch.t.a.next = 'c'");
    for (mark, recalled) in [(3, &[][..]), (4, &["b"])] {
        write("mod/c.toml", &format!("t.c.mark = {mark}"));
        let built = Rebuild::new(load(&folder.path().join("mod")).unwrap(), "", saved);
        assert_eq!((built.packs.len(), &*built.recalled()), (1, recalled));
    }
}

#[test]
fn recalled_entries_count_toward_the_limit_on_values() {
    let saved = &mut Vec::new();
    let mut faults = |lengths: [usize; 2]| {
        let schema = "pack = { name = 'p', format = 1 }\ntable.t.fields.text = 'str'";
        let mut input = Input::in_memory(&[("pack.toml", schema)]);
        for (key, length) in ["a", "b"].into_iter().zip(lengths) {
            let heirs: String = (1..1000).map(|n| format!("{key}{n}.like = '{key}'\n")).collect();
            let text = format!("[t]\n{key}.text = '{}'\n{heirs}", "x".repeat(length));
            input.put(&format!("{key}.toml"), &text);
        }
        let mut memo = Memo::new("", saved);
        let diagnostics = compile_with(input, &mut memo).diagnostics;
        *saved = memo.into_bytes();
        diagnostics.iter().map(|fault| fault.code).collect::<Vec<_>>()
    };
    // Sixteen bytes count as a value.
    let most_of_it = VALUES.max * 16 / 1000 * 3 / 5;
    assert_eq!(faults([most_of_it, 1]), []);
    assert_eq!(faults([most_of_it, most_of_it]), [Code::Limit]);
}
