//! For random Rust types and values, what serde writes as JSON, RON or YAML imports with `--rust`, and
//! reads back equal from the generated code.

mod types;

use std::fs;
use std::ops::Range;
use std::path::Path;

use serde_json::Value as Json;
use snapbox::cmd::Command;

use self::types::Generator;
use crate::support::{Sandbox, checkout};

const FORMATS: [&str; 4] = ["json", "ron", "named.ron", "yaml"];
const ROWS: usize = 3;

/// Writes a file in each format that serde itself reads back equal.
const WRITE: &str = r#"
fn write<T: serde::Serialize + serde::de::DeserializeOwned + PartialEq>(name: &str, rows: &T) {
    let named = ron::ser::PrettyConfig::new().struct_names(true);
    let from_ron = |text: &str| ron::from_str(text).ok();
    let formats: [(&str, Option<String>, &dyn Fn(&str) -> Option<T>); 4] = [
        ("json", serde_json::to_string(rows).ok(), &|text| serde_json::from_str(text).ok()),
        ("ron", ron::to_string(rows).ok(), &from_ron),
        ("named.ron", ron::ser::to_string_pretty(rows, named).ok(), &from_ron),
        ("yaml", serde_saphyr::to_string(rows).ok(), &|text| serde_saphyr::from_str(text).ok()),
    ];
    for (format, text, read) in formats {
        if let Some(text) = text.filter(|text| read(text).as_ref() == Some(rows)) {
            std::fs::write(format!("{name}.{format}"), text).unwrap();
        }
    }
}
"#;

/// The seeds in `STATBLOCK_SEEDS`, like `100..200`, or else the usual ones.
fn seeds() -> Range<u64> {
    let given = std::env::var("STATBLOCK_SEEDS").unwrap_or("0..30".into());
    let (first, end) = given.split_once("..").expect("a range");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Runs a program of the crate, and gives what it prints. Cargo may fetch the libraries that write the formats.
fn run(sandbox: &Sandbox, program: &str) -> String {
    let run = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--bin", program])
        .current_dir(sandbox.path(""))
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("nested"))
        .assert();
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

fn package() -> Sandbox {
    let (sandbox, statblock) = (Sandbox::new(), checkout().join("crates/statblock"));
    let manifest = format!(
        r#"
        package = {{ name = "serde_game", edition = "2024" }}
        bin = [{{ name = "write_files", path = "write.rs" }}, {{ name = "read_packs", path = "read.rs" }}]
        workspace = {{}}
        profile.dev = {{ debug = false, incremental = false }}
        [dependencies]
        statblock = {{ path = {statblock:?}, features = ["serde"] }}
        ron = "0.12"
        serde = {{ version = "1", features = ["derive"] }}
        serde_json = "1"
        serde-saphyr = "=3.2.0"
        "#
    );
    sandbox.write("Cargo.toml", manifest);
    fs::copy(checkout().join("Cargo.lock"), sandbox.path("Cargo.lock")).unwrap();
    sandbox
}

#[test]
#[ignore = "compiles two programs"]
fn what_serde_writes_comes_back_from_the_generated_code() {
    let (sandbox, mut cases) = (package(), Vec::new());
    let (mut modules, mut calls) = (String::new(), String::new());
    for seed in seeds() {
        let (mut generator, name) = (Generator::new(seed), format!("case{seed}"));
        let ty = generator.record("", 3);
        let values: Vec<_> = (0..ROWS).map(|_| generator.value(&ty)).collect();
        let rows: String = values
            .iter()
            .zip(0..)
            .map(|(value, at)| format!("(\"e{at}\".to_owned(), {}),\n", value.rust))
            .collect();
        let source = format!(
            "use std::collections::*;\nuse serde::*;\n{}\ntype Rows = BTreeMap<String, {}>;\n\
             pub fn write() {{ crate::write({name:?}, &Rows::from([\n{rows}])) }}\n",
            generator.declarations,
            ty.text()
        );
        sandbox.write(&format!("{name}.rs"), source);
        modules += &format!("mod {name};\n");
        calls += &format!("{name}::write();\n");
        cases.push((name, values.into_iter().map(|value| value.saved).collect::<Json>()));
    }
    sandbox
        .write("write.rs", format!("#![allow(warnings)]\n{modules}{WRITE}fn main() {{\n{calls}}}"));
    run(&sandbox, "write_files");

    let (mut modules, mut calls, mut expected, mut files) =
        (String::new(), String::new(), Vec::new(), 0);
    let mut refusals = String::new();
    for (name, saved) in &cases {
        let (rust, mut first) = (format!("{name}.rs"), None);
        let context =
            |file: &str| format!("{}\n{file}:\n{}", sandbox.read(&rust), sandbox.read(file));
        for file in FORMATS
            .map(|format| format!("{name}.{format}"))
            .iter()
            .filter(|file| sandbox.path(file).exists())
        {
            let pack = format!("{}/{name}", file.replace('.', "_"));
            let import =
                ["import", &pack, file, "--table", "row", "--rust", &rust, "--type", "Rows"];
            let output = sandbox.command(&import).output().unwrap();
            if !output.status.success() {
                refusals +=
                    &format!("{}{}\n", String::from_utf8_lossy(&output.stderr), context(file));
                break;
            }
            // Packs with the same entries have the same code, so one of them is compiled.
            let (_, first) =
                first.get_or_insert_with(|| (pack.clone(), sandbox.json(&["export", &pack])));
            assert_eq!(sandbox.json(&["export", &pack]), *first, "{}", context(file));
            files += 1;
        }
        let Some((pack, _)) = first else { continue };
        sandbox.run(&["build", &pack, "--out", "generated"]).success();
        modules += &format!("mod {name} {{ include!(\"generated/{name}/mod.rs\"); }}\n");
        calls +=
            &format!("print(&{name}::RowId::ALL.iter().map(|id| id.get()).collect::<Vec<_>>());\n");
        expected.push((rust, saved));
    }
    assert!(refusals.is_empty(), "{refusals}");
    assert!(files >= cases.len() * 2, "serde itself read back only {files} files");
    let print = "fn print(rows: &impl serde::Serialize) { println!(\"{}\", serde_json::to_string(rows).unwrap()) }";
    sandbox.write(
        "read.rs",
        format!("#![allow(warnings)]\n{modules}{print}\nfn main() {{\n{calls}}}"),
    );
    let printed = run(&sandbox, "read_packs");
    assert_eq!(printed.lines().count(), expected.len());
    for (line, (rust, saved)) in printed.lines().zip(expected) {
        assert_eq!(serde_json::from_str::<Json>(line).unwrap(), *saved, "{}", sandbox.read(&rust));
    }
}
