//! The law of live content: loading a random mod on a random pack gives the lookups, results and
//! draws of compiling the two together.

use statblock_build::emit::{Mode, emit_as};
use statblock_compare::admit::admit;
use statblock_core::Analysis;
use statblock_core::load::{MemoryFiles, load_with};
use statblock_core::model::{Bounds, Pack, Table, Type, Value, Visibility};
use statblock_core::name::ident::{id_type, screaming, snake};

use super::exprs::Author;
use super::growth::RULE_NAMES;
use super::program::{literal, mirrors, show_functions, show_of};
use super::schema::Draft;
use super::seeded::Names;
use super::values::Origin;
use super::written::{self, pair, section, string};
use super::{rules, seeds};
use crate::scratch::Scratch;
use crate::support::repository;

const RULES_TRIED: usize = 24;

/// A game, and the same with its mod.
fn compiled(base: &str, overlay: &str) -> Option<[Pack; 2]> {
    let files = MemoryFiles::from_iter([("base/pack.toml", base), ("mod/pack.toml", overlay)]);
    let pack = |folder: &str| {
        Analysis::new(load_with(&files, folder.as_ref(), &["base".into()]).unwrap())
            .into_pack()
            .ok()
    };
    Some([pack("base")?, pack("mod")?]).filter(|[game, modded]| admit(game, modded).is_ok())
}

/// A base of which most tables are open, and a mod that changes its entries and constants and adds
/// entries at both ends of the order.
fn sources(draft: &mut Draft) -> (String, String) {
    let (mut base, overlay) = written::layers(draft);
    let mut overlay = overlay.replace("'../base'", "{ pack = 'base' }");
    let pack = &draft.pack.clone();
    for table in &pack.tables {
        if draft.seeded.one_in(4) {
            continue;
        }
        base += &section(&["table", &table.key], &["open = true".to_owned()]);
        for key in ["a0_added", "zz_added"] {
            let values = draft.record(&table.fields, Origin::Model, 3);
            overlay += &section(&[&table.key, key], &written::record(pack, &table.fields, &values));
        }
    }
    for constant in pack.consts.iter().filter(|it| matches!(it.ty, Type::Int(_) | Type::Bool)) {
        let value = draft.value(&constant.ty, &Bounds::NONE, Origin::Model, 3);
        let line = format!("value = {}", pack.value_text(&value, &constant.ty));
        overlay += &section(&["patch", "const", &constant.key], &[line]);
    }
    (base, overlay)
}

/// Gives a table a field that holds a rule, and has the mod give some entries bodies of their own.
fn with_entry_rule(
    draft: &mut Draft,
    table: &Table,
    (base, overlay): (&str, &str),
) -> (String, String) {
    let returns = draft.ty();
    let ty = string(&draft.pack.type_text(&returns));
    let mut body = || string(&Author::new(draft, &[]).expr(&returns, 2));
    let field = [pair("returns", &ty), pair("default", &body()), pair("random", "true")];
    let base = base.to_owned() + &section(&["table", &table.key, "fields", "own_rule"], &field);
    let mut overlay = overlay.to_owned();
    if table.is_open {
        overlay += &section(&[&table.key, "zz_added", "own_rule"], &[pair("value", &body())]);
    }
    let path = ["patch", &table.key, &table.entries[0].key, "own_rule"];
    (base, overlay + &section(&path, &[pair("value", &body())]))
}

/// Stands for a rule's last argument, which it loses if a compiled mod takes its draws away.
fn roller_of(rule: &str) -> String {
    format!("/* roller of {rule} */")
}

/// A function that lists all that a game can see of the pack `p`.
fn survey(game: &Pack, draft: &mut Draft) -> String {
    let all = |table: &str| format!("<p::{} as statblock::Id>::all()", id_type(table));
    let mut code = String::new();
    for (number, table) in game.tables.iter().enumerate() {
        let (all, id) = (all(&table.key), id_type(&table.key));
        code += &format!(
            "assert!({all}.is_sorted());
             for &id in {all} {{
                 assert_eq!(p::{id}::from_key(id.key()), Some(id));
                 seen.push(format!(\"{{id}} {{}}\", entry_{number}(id.get())));
             }}\n"
        );
    }
    for it in &game.consts {
        let current = format!("statblock::live!(p::{})", screaming(&it.key));
        code += &format!("seen.push({});\n", show_of(&current, &it.ty));
    }
    for (table, field) in
        game.tables.iter().flat_map(|table| table.rules.iter().map(move |field| (table, field)))
    {
        let call = show_of(&format!("id.{}(_rng)", field.key), &game[field.rule].returns);
        code += &format!(
            "for &id in {} {{ seen.push(crate::draws::runs(&|_rng| {call})); }}\n",
            all(&table.key)
        );
    }
    let named = game.rules.iter().filter(|rule| rule.owner.is_none());
    for rule in named.filter(|rule| rule.visibility != Visibility::Private) {
        for _ in 0..if rule.params.is_empty() { 1 } else { 2 } {
            let args = rule.params.iter().map(|param| match &rule.locals[param.local.0].ty {
                Type::Entry(table) if draft.seeded.one_in(2) => {
                    format!("{}[0], ", all(&game[*table].key))
                }
                ty => {
                    let value: Value = draft.value(ty, &Bounds::NONE, Origin::Caller, 2);
                    literal(game, &value, ty) + ", "
                }
            });
            let (args, rng): (String, _) = (args.collect(), roller_of(&rule.key));
            let call = show_of(&format!("p::{}({args}{rng})", snake(&rule.key)), &rule.returns);
            code += &format!("seen.push(crate::draws::runs(&|_rng| {call}));\n");
        }
    }
    let functions = show_functions(game);
    // An added entry's index is not its position, so entries are shown by key.
    format!(
        "{functions}pub fn survey() -> Vec<String> {{ let mut seen = Vec::new();\n{code}seen }}"
    )
    .replace(r##"format!("#{}", it.index())"##, "it.key().to_owned()")
}

#[test]
#[ignore = "slow to compile; .ci/run runs it"]
fn loading_a_mod_gives_what_compiling_it_gives() {
    let live = format!("statblock-live = {{ path = {:?} }}", repository("crates/statblock-live"));
    let scratch = Scratch::with("law", "2024", &["odds"], &live);
    let (mut main, mut runs, mut rules) =
        ("#![allow(unused)]\nmod draws;\nmod probe;\n".to_owned(), String::new(), 0);
    let (seeds, mut patched, mut fields) = (seeds().step_by(2), 0, 0);
    for seed in seeds.clone() {
        let draft = &mut Draft::new(seed);
        let (mut base, mut overlay) = sources(draft);
        let mut packs =
            compiled(&base, &overlay).unwrap_or_else(|| panic!("refused:\n{base}\n{overlay}"));
        let mut names = Names::new("r", RULE_NAMES);
        for _ in 0..RULES_TRIED {
            let more =
                base.clone() + &rules::rule(&names.next(&mut draft.seeded), draft, &packs[0].rules);
            if let Some(both) = compiled(&more, &overlay) {
                (base, packs) = (more, both);
            }
        }
        for rule in packs[0].rules.clone().iter().step_by(3) {
            let body = Author::new(draft, &[]).expr(&rule.returns, 2);
            let more = overlay.clone()
                + &section(&["patch", "rule", &rule.key], &[pair("value", &string(&body))]);
            if let Some(both) = compiled(&base, &more) {
                (overlay, packs, patched) = (more, both, patched + 1);
            }
        }
        rules += packs[0].rules.len();
        for table in packs[0].tables.clone().iter().filter(|table| !table.entries.is_empty()) {
            let more = with_entry_rule(draft, table, (&base, &overlay));
            if let Some(both) = compiled(&more.0, &more.1) {
                ((base, overlay), packs, fields) = (more, both, fields + 1);
            }
        }
        let survey = survey(&packs[0], draft);
        main += &mirrors(&draft.pack, &draft.mirrored);
        for (side, pack, mode) in
            [("live", &packs[0], Mode::Live), ("built", &packs[1], Mode::Static)]
        {
            for file in emit_as(pack, mode) {
                scratch.file(&format!("src/{side}_{seed}/{}", file.path), &file.text);
            }
            let random = pack.rules.iter().filter(|rule| rule.random);
            let survey =
                random.fold(survey.clone(), |code, it| code.replace(&roller_of(&it.key), "_rng"));
            main += &format!(
                "mod {side}_{seed} {{ use crate::probe::*;\npub mod p {{ include!(\"{side}_{seed}/mod.rs\"); }}\n{survey} }}\n"
            );
        }
        scratch
            .file(&format!("mods/{seed}/pack.toml"), &overlay)
            .file(&format!("mods/{seed}.txt"), &base);
        runs += &format!(
            "let own = live_{seed}::survey();
             let loaded = live_{seed}::p::LIVE.load(&[\"mods/{seed}\"]).unwrap().scope(live_{seed}::survey);
             let built = built_{seed}::survey();
             assert_eq!(loaded.len(), built.len(), \"seed {seed}\");
             loaded.iter().zip(&built).for_each(|(a, b)| assert_eq!(a, b, \"seed {seed}\"));
             assert_eq!(own, live_{seed}::survey(), \"seed {seed}\");
             println!(\"{{}}\", own != loaded);\n"
        );
    }
    scratch
        .file("src/draws.rs", include_str!("../../random/draws.rs"))
        .file("src/probe.rs", include_str!("../../random/probe.rs"));
    let output = scratch.run(&format!("{main}fn main() {{\n{runs}}}\n"));
    // The test is only as good as the share of mods that change something, and of rules that are kept.
    let (changed, count) = (output.matches("true").count(), seeds.count());
    assert!(
        changed * 2 > count
            && rules * 4 > count * RULES_TRIED
            && patched > count
            && fields * 2 > count,
        "{changed} mods, {rules} rules, {patched} patched, {fields} fields with rules"
    );
}
