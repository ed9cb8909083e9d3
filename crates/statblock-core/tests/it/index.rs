//! The index of symbols, and what a broken pack keeps.

use std::collections::BTreeMap;

use statblock_build::Disk;
use statblock_core::Analysis;
use statblock_core::diagnostic::Fix;
use statblock_core::index::{PhraseKind, Symbol};
use statblock_core::load::{Input, load};
use statblock_core::model::Type;
use statblock_core::source::{FileId, SourceFile, Span};

use crate::support::{codes, compile_text, rendered, repository};

const CONTENT: FileId = FileId(1);

fn replaced(mut input: Input, edits: Vec<(Span, String)>) -> Input {
    let mut texts: BTreeMap<FileId, String> = BTreeMap::new();
    for (span, new) in edits.into_iter().collect::<BTreeMap<_, _>>().into_iter().rev() {
        let text = texts.entry(span.file).or_insert_with(|| input.sources[span.file].text().into());
        text.replace_range(span.range(), &new);
    }
    for (id, text) in texts {
        let SourceFile { path, relative, layer, .. } = input.sources[id].clone();
        input.sources[id] = SourceFile::new(path, relative, layer, text);
    }
    input
}

/// A use that the index missed would be left naming nothing.
#[test]
fn giving_every_symbol_another_name_leaves_no_fault() {
    for folder in [
        "samples/crypt-hard",
        "data/nethack",
        "data/omega",
        "crates/statblock-build/tests/emit/packs/gauntlet",
    ] {
        let input = load(&Disk, &repository(folder)).unwrap();
        let before = Analysis::new(input.clone());
        let names = before.sources().iter().flat_map(|(file, _)| before.index().occurrences(file));
        let new = |span: Span| format!("n{}_{}", span.file.0, span.start);
        let edits =
            names.flat_map(|it| [(it.span, new(it.declared)), (it.declared, new(it.declared))]);
        let after = Analysis::new(replaced(input, edits.collect()));
        assert!(!after.has_errors(), "{folder}: {}", after.faults());
    }
}

#[test]
fn a_half_typed_line_costs_that_line_alone() {
    let analysis = compile_text(
        "[table.monster.fields]\nlevel = 'u8'\nspe\nfears = 'option<monster>'\n\
         [monster.rat]\nlevel = 1\nfears = 'cat'\n[monster.cat]\nlev\n\
         [rule.r]\ngiven = ['m: monster']\nreturns = 'u8'\nvalue = 'm.level + '",
    );
    assert_eq!(codes(&analysis), ["E001", "E001", "E040"], "{}", rendered(&analysis));
    let (model, index) = (analysis.model(), analysis.index());
    assert_eq!((model.tables[0].fields.len(), model.tables[0].entries.len()), (2, 2));
    assert_eq!(model.tables[0].entries[1].values.len(), 2);

    let text = analysis.sources()[CONTENT].text();
    let cat = index.at(CONTENT, text.find("cat'").unwrap()).unwrap();
    assert!(matches!(index.symbol(cat.declared), Some(Symbol::Entry(_, 0))));
    let table = index.at(CONTENT, text.find("monster.cat").unwrap()).unwrap();
    assert_eq!(index.occurrences_of(table.declared).count(), 5);
}

#[test]
fn values_types_and_patterns_have_places() {
    let analysis = compile_text(
        "const.c = { type = 'list<bool>', value = [true] }\n\
         rule.r = { returns = 'u8', match = 'c.get(0)', rows = [{ on = 'some(_)', then = 1 }, { on = 'none', then = 2 }] }",
    );
    let of = |kind: PhraseKind| -> Vec<String> {
        let phrases = analysis.index().phrases(CONTENT).iter().filter(|it| it.kind == kind);
        phrases
            .map(|it| {
                format!(
                    "{}: {}",
                    analysis.sources().text(it.span),
                    analysis.model().type_text(&it.ty)
                )
            })
            .collect()
    };
    assert_eq!(of(PhraseKind::Value), ["[true]: list<bool>", "true: bool"]);
    assert_eq!(of(PhraseKind::Type), ["list<bool>: list<bool>", "bool: bool", "u8: u8",]);
    assert_eq!(of(PhraseKind::Pattern), ["some: option<bool>", "_: bool", "none: option<bool>"]);
}

#[test]
fn taking_each_suggestion_mends_the_pack() {
    let text = "table.monster.fields = { hp = 'u8', level = 'u8', fears = 'option<monstr>' }\n\
        monster.rat = { hitpoints = 4, level = 1, unset = [] }\n\
        monster.cat = { hp = 1, levle = 2, like = 'rta' }\n\
        rule.r = { given = ['m: monster'], returns = 'u8', value = 'max(level, m.hpp)' }";
    let mut input =
        Input::in_memory(&[("pack.toml", crate::support::MANIFEST), ("content.toml", text)]);
    for _ in 0..2 {
        let analysis = Analysis::new(input.clone());
        let edits = analysis.diagnostics().iter().map(|found| match &found.fixes[..] {
            [Fix::Replace { span, text }, ..] => (*span, text.clone()),
            _ => panic!("no fix for {found:?}"),
        });
        input = replaced(input, edits.collect());
    }
    assert_eq!(rendered(&Analysis::new(input)), "");
}

#[test]
fn a_probe_tells_what_a_place_wants() {
    let analysis = compile_text(
        "table.t.fields.n = 'u8'\nt.a.n = 1\nrule.r = { given = ['t: t'], returns = 'u8', value = 1 }",
    );
    let probe = analysis.model().probe("r(zzz) + 1", &[], None);
    assert!(
        matches!(&probe.gaps[..], [gap] if gap.span.range() == (2..5) && matches!(gap.wanted, Some(Type::Entry(_))))
    );
}
