//! Compiling small packs, and reading what came of them.

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use statblock_core::Analysis;
use statblock_core::diagnostic::{Style, render};
use statblock_core::load::{Input, MemoryFiles, load};
use statblock_core::model::Pack;

pub const MANIFEST: &str = "[pack]\nname = \"test\"\nformat = 1\n";

/// A path below the top of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Compiles a pack of one file.
pub fn compile_text(text: &str) -> Analysis {
    Analysis::new(Input::in_memory(&[("pack.toml", MANIFEST), ("content.toml", text)]))
}

/// Compiles the last of some packs, each given as its name, what it extends, and its content.
pub fn compile_layers(layers: &[(&str, &[&str], &str)]) -> Analysis {
    let mut files = MemoryFiles::default();
    for (name, bases, content) in layers {
        let bases: Vec<String> = bases.iter().map(|base| format!("../{base}")).collect();
        let text =
            format!("pack = {{ name = {name:?}, format = 1, extends = {bases:?} }}\n{content}");
        files.insert(format!("{name}/pack.toml"), text);
    }
    Analysis::new(load(&files, layers.last().unwrap().0.as_ref()).unwrap())
}

/// Every diagnostic, as the user sees it.
pub fn rendered(analysis: &Analysis) -> String {
    let each = analysis
        .diagnostics()
        .iter()
        .map(|found| render(found, analysis.sources(), Style::Plain) + "\n");
    each.collect::<Vec<_>>().join("\n")
}

/// The code of every diagnostic.
pub fn codes(analysis: &Analysis) -> Vec<&'static str> {
    analysis.diagnostics().iter().map(|found| found.code.id()).collect()
}

/// The pack, which must have compiled without a warning.
#[track_caller]
pub fn clean(analysis: Analysis) -> Pack {
    assert!(analysis.diagnostics().is_empty(), "{}", rendered(&analysis));
    analysis.into_pack().unwrap()
}

/// The value at `table.key.field`, as an expression spells it.
#[track_caller]
pub fn value(pack: &Pack, path: &str) -> String {
    let [table, key, field] = path.split('.').collect::<Vec<_>>()[..] else { panic!("{path}") };
    let table = &pack[pack.find_table(table).unwrap()];
    let field = table.fields.index.get(field).unwrap();
    pack.value_text(
        &table.entries[table.index.get(key).unwrap()].values[field],
        &table.fields[field].ty,
    )
}

/// A property-test runner that makes the same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> TestRunner {
    let cases =
        if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}
