//! Compiling small packs, and reading what came of them.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use statblock_build::compile::{Compilation, compile};
use statblock_build::diagnostic::{Style, render};
use statblock_build::load::{Input, load};
use statblock_build::model::Pack;

pub const MANIFEST: &str = "[pack]\nname = \"test\"\nformat = 1\n";

/// A path below the top of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Compiles a pack of one file.
pub fn compile_text(text: &str) -> Compilation {
    compile(Input::in_memory(&[("pack.toml", MANIFEST), ("content.toml", text)]))
}

/// Compiles the last of some packs, each given as its name, what it extends, and its content.
pub fn compile_layers(layers: &[(&str, &[&str], &str)]) -> Compilation {
    let root = tempfile::tempdir().unwrap();
    for (name, bases, content) in layers {
        let bases: Vec<String> = bases.iter().map(|base| format!("../{base}")).collect();
        let text = format!("[pack]\nname = {name:?}\nformat = 1\nextends = {bases:?}\n{content}");
        fs::create_dir(root.path().join(name)).unwrap();
        fs::write(root.path().join(name).join("pack.toml"), text).unwrap();
    }
    compile(load(&root.path().join(layers.last().unwrap().0)).unwrap())
}

/// Every diagnostic, as the user sees it.
pub fn rendered(compilation: &Compilation) -> String {
    let each = compilation
        .diagnostics
        .iter()
        .map(|found| render(found, compilation.sources(), Style::Plain) + "\n");
    each.collect::<Vec<_>>().join("\n")
}

/// The code of every diagnostic.
pub fn codes(compilation: &Compilation) -> Vec<&'static str> {
    compilation.diagnostics.iter().map(|found| found.code.id()).collect()
}

/// The pack, which must have compiled without a warning.
#[track_caller]
pub fn clean(compilation: Compilation) -> Pack {
    assert!(compilation.diagnostics.is_empty(), "{}", rendered(&compilation));
    compilation.result.unwrap()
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
