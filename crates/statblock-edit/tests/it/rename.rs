//! After any rename, a pack's values and odds are the same.

use std::path::Path;

use statblock_core::Analysis;
use statblock_core::index::Symbol;
use statblock_core::load::{Input, load_all};
use statblock_core::model::{Pack, Type, Value};
use statblock_core::odds::Evaluator;
use statblock_core::source::SourceFile;
use statblock_disk::Disk;
use statblock_edit::rename::{Analysed, OldKey, find, rename};

/// What a new name has that the old one lacks. After a key, it leaves the order of keys alone.
const MARKS: [&str; 2] = ["0zq", "éq0"];

fn argument(pack: &Pack, ty: &Type, seed: usize) -> Option<Value> {
    Some(match ty.required() {
        Type::Bool => Value::Bool(seed.is_multiple_of(2)),
        Type::Int(_) => Value::Int(seed as i128 * 3),
        Type::Entry(id) => Value::Entry(seed.checked_rem(pack[*id].entries.len())?),
        Type::Enum(id) if pack[*id].is_plain() => {
            Value::Variant(seed % pack[*id].variants.len(), None)
        }
        _ => return None,
    })
}

/// Every value, and the odds of every rule at a few arguments, in the old names.
fn meaning(pack: &Pack) -> Vec<String> {
    let mut lines = Vec::new();
    for table in &pack.tables {
        for entry in &table.entries {
            lines.extend(table.fields.iter().zip(&entry.values).map(|(field, value)| {
                format!(
                    "{}.{}.{} = {}",
                    table.key,
                    entry.key,
                    field.key,
                    pack.value_text(value, &field.ty)
                )
            }));
        }
    }
    lines.extend(
        pack.consts.iter().map(|it| format!("{} = {}", it.key, pack.value_text(&it.value, &it.ty))),
    );
    let mut evaluator = Evaluator::new(pack);
    evaluator.set_budget(20_000);
    for (id, rule) in pack.callable_rules() {
        for seed in 0..3 {
            let params = &rule.locals[..rule.params.len()];
            let args: Option<Vec<_>> =
                params.iter().map(|it| argument(pack, &it.ty, seed)).collect();
            let Some(odds) = args.and_then(|args| evaluator.call(id, &args).ok()) else { continue };
            lines.extend(odds.outcomes().iter().map(|(value, odds)| {
                format!(
                    "{}#{seed} is {} at {odds}",
                    rule.key,
                    pack.value_text(value, &rule.returns)
                )
            }));
        }
    }
    lines.iter_mut().for_each(|line| *line = line.replace(MARKS[0], "").replace(MARKS[1], ""));
    lines.sort();
    lines
}

fn rename_everything_in(folder: &str) {
    let inputs = load_all(
        &Disk,
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder).canonicalize().unwrap(),
    )
    .unwrap();
    let proved = |input: Input| Analysis::new(input).into_pack().unwrap();
    let before: Vec<_> = inputs.iter().map(|input| meaning(&proved(input.clone()))).collect();
    let packs: Vec<Analysed> = inputs.into_iter().map(Analysed::new).collect();
    let (packs, mut count) = (packs.iter().collect::<Vec<_>>(), 0);
    let last = packs.last().unwrap();
    for (span, symbol) in last.analysis.index().declarations() {
        let (key, path) = (symbol.key(last.analysis.model()), symbol.path(last.analysis.model()));
        count += 1;
        // Draws go through a table in order of key, so only an entry has to keep its place.
        let keeps_place = count % 2 == 0 || matches!(symbol, Symbol::Entry(..));
        let new = if keeps_place { [key, MARKS[0]] } else { [MARKS[1], key] }.concat();
        let renamed = rename(&packs, &last.site(span), &new, OldKey::Keep)
            .unwrap_or_else(|why| panic!("{path}: {why:?}"));
        for (pack, before) in packs.iter().zip(&before) {
            let mut input = pack.input.clone();
            for (id, file) in pack.input.sources.iter() {
                if let Some(change) = renamed.changes.iter().find(|it| it.path == file.path) {
                    let text = change.spliced.text.clone();
                    input.sources[id] =
                        SourceFile::new(file.path.clone(), file.relative.clone(), file.layer, text);
                }
            }
            let is_renamed =
                |(_, file): (_, &SourceFile)| MARKS.iter().any(|mark| file.text().contains(mark));
            assert!(input.sources.iter().any(is_renamed) || !std::ptr::eq(pack, last), "{path}");
            let after = Analysis::new(input);
            // A use that was missed would be a former key, which only warns.
            assert_eq!(
                after.diagnostics().len(),
                pack.analysis.diagnostics().len(),
                "{path}: {}",
                after.faults()
            );
            assert_eq!(&meaning(&after.into_pack().unwrap()), before, "{path}");
        }
    }
    assert!(count > 20 && before[0].len() > 20);
}

#[test]
fn everything_in_the_samples() {
    rename_everything_in("../../samples");
}

#[test]
fn everything_in_a_pack_of_every_kind_of_value() {
    rename_everything_in("../../tests/compat/packs/kinds");
}

#[test]
fn everything_in_a_pack_with_formulas() {
    rename_everything_in("../statblock-lsp/tests/packs");
}

#[test]
fn everything_in_a_pack_with_aliases_mixins_and_families() {
    rename_everything_in("tests/packs");
}

#[test]
fn everything_in_a_pack_whose_entries_have_rules() {
    rename_everything_in("../statblock-build/tests/emit/packs/hoards");
}

fn renamed(toml: &str, old: &str, new: &str, old_key: OldKey) -> String {
    let manifest = ("pack.toml", "pack = { name = 'game', format = 1 }");
    let pack = Analysed::new(Input::in_memory(&[manifest, ("a.toml", toml)]));
    assert!(!pack.analysis.has_errors(), "{}", pack.analysis.faults());
    match find(&[&pack], old).and_then(|site| rename(&[&pack], &site, new, old_key)) {
        Ok(mut renamed) => renamed.changes.remove(0).spliced.text,
        Err(failure) => failure.message().unwrap().to_owned(),
    }
}

#[test]
fn each_spelling_keeps_its_manner() {
    let toml = |[key, a, b, c]: [&str; 4]| {
        format!(
            "table.m = {{}}\nm.{key} = {{}} # big_rat\nconst.all = {{ type = 'list<m>', value = ['{a}', '{b}', \"{c}\"] }}"
        )
    };
    let old = toml(["big_rat", "Big rat", "BIG-RAT", "big\\u005frat"]);
    assert_eq!(
        renamed(&old, "m.Big rat", "old_cat", OldKey::Forget),
        toml(["old_cat", "Old cat", "OLD-CAT", "old_cat"])
    );
}

#[test]
fn was_follows_dotted_keys_and_is_dropped_on_the_way_back() {
    let old = "table.m.fields.hp = 'u8'\n[m]\nrat.hp = 1\nbat.hp = 2\n";
    let new = renamed(old, "m.rat", "sewer_rat", OldKey::Keep);
    assert_eq!(new, old.replace("rat.hp = 1", "sewer_rat.hp = 1\nsewer_rat.was = [\"rat\"]"));
    assert_eq!(renamed(&new, "m.sewer_rat", "rat", OldKey::Forget), old);
}

#[test]
fn a_name_that_would_hide_another_is_refused() {
    let toml = "const.five = { type = 'u8', value = 5 }
                [rule.held]
                given = ['maybe: option<u8>']
                returns = 'u8'
                match = 'maybe'
                rows = [{ on = 'some(x)', then = 'x' }, { on = '_', then = 0 }]";
    assert_eq!(
        renamed(toml, "rule.held.x", "five", OldKey::Keep),
        "can't rename `x` to `five`: `five` would mean something else at a.toml:6"
    );
}

#[test]
fn a_field_that_holds_a_rule_is_renamed_in_bodies_and_calls() {
    let toml = |name: &str, was: &str| {
        format!(
            "table.m.fields.{name} = {{ returns = 'u8', default = 1{was} }}
             table.m.fields.twice = {{ returns = 'u16', default = '{name}() + self.{name}()' }}
             m.rat.{name}.one_of = [{{ then = 2 }}, {{ then = 'm::bat.{name}()' }}]
             m.bat = {{ like = 'rat', unset = '{name}' }}"
        )
    };
    let new = renamed(&toml("bite", ""), "table.m.fields.bite", "maul", OldKey::Keep);
    assert_eq!(new, toml("maul", ", was = [\"bite\"]"));
}

#[test]
fn a_named_field_keeps_its_former_name() {
    let toml = |declared: &str, name: &str| {
        format!(
            "enum.effect.values = [{{ name = 'bolt', fields = {{ {declared} }} }}]
             const.zap = {{ type = 'effect', value = {{ bolt = {{ {name} = 2 }} }} }}"
        )
    };
    let old = toml("range = 'u8'", "range");
    assert_eq!(
        renamed(&old, "enum.effect.bolt.fields.range", "far", OldKey::Keep),
        toml("far = { type = 'u8', was = [\"range\"] }", "far")
    );
}

#[test]
fn a_field_and_the_name_that_it_binds_are_renamed_apart() {
    let toml = |field: &str, pattern: &str, bound: &str| {
        format!(
            "enum.effect.values = [{{ name = 'bolt', fields = {{ {field} = 'u8' }} }}]
             [rule.span]
             given = ['effect: effect']
             returns = 'u8'
             match = 'effect'
             rows = [{{ on = 'bolt {{ {pattern} }}', then = '{bound}' }}]"
        )
    };
    let old = toml("range", "range", "range");
    let renamed = |path| renamed(&old, path, "far", OldKey::Forget);
    assert_eq!(renamed("enum.effect.bolt.fields.range"), toml("far", "far = range", "range"));
    assert_eq!(renamed("rule.span.range"), toml("range", "range = far", "far"));
}
