//! The Rust in the manual's pages about generated code.

use statblock_build::emit::emit;
use statblock_core::name::ident::{pascal, screaming, snake};

use crate::scratch::{Scratch, pack_at, pack_of};
use crate::support::repository;

fn page(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("docs/{name}.md"))).unwrap()
}

/// The pages whose examples use `samples/crypt`.
fn pages_on_the_sample() -> String {
    ["generated-code", "rolling", "saves"].map(page).concat()
}

/// The contents of the code blocks that start with `opening`.
fn blocks<'t>(text: &'t str, opening: &str) -> Vec<&'t str> {
    let rests = text.split(opening).skip(1);
    let blocks: Vec<_> = rests.map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(!blocks.is_empty());
    blocks
}

/// A module with the generated code of a pack, and a function that runs the Rust examples of `text`.
fn examples(pack: &str, text: &str) -> String {
    let steps: String =
        blocks(text, "```rust\n").iter().map(|block| format!("{{ {block} }}")).collect();
    format!(
        r#"mod {pack} {{ include!("{pack}/mod.rs"); }}
        fn run_{pack}() {{ use {pack}::*; {steps} }}"#
    )
}

#[test]
fn the_examples_run() {
    let dependencies = "rand = { version = '0.10', default-features = false }\nserde_json = '1'";
    let scratch = Scratch::with("manual", "2024", &["odds", "rand", "serde"], dependencies);
    scratch.pack(&pack_at("samples/crypt"));
    let mut program = examples("crypt", &pages_on_the_sample());
    let mut calls = "run_crypt();".to_owned();
    for (name, text) in [("recipes", page("data-recipes")), ("own_rules", page("entry-rules"))] {
        scratch.pack(&pack_of(name, &blocks(&text, "```toml\n").concat()));
        program += &examples(name, &text);
        calls += &format!("run_{name}();");
    }
    scratch.run(&format!("{program} fn main() {{ {calls} }}"));
}

#[test]
fn the_excerpts_are_what_is_generated() {
    let files = emit(&pack_at("samples/crypt"));
    for block in blocks(&pages_on_the_sample(), "```rust,ignore\n// generated/crypt/") {
        let (path, excerpt) = block.split_once('\n').unwrap();
        let file = files.iter().find(|file| file.path == path).unwrap();
        assert!(file.text.contains(excerpt), "{excerpt}\nis not in\n{}", file.text);
    }
}

#[test]
fn the_table_of_identifiers_is_right() {
    let page = page("generated-code");
    for key in ["rat_king", "2h_axe", "v1_2", "type", "self", "épée", "火龍"] {
        let row =
            format!("| `{key}` | `{}` | `{}` | `{}` |", pascal(key), snake(key), screaming(key));
        assert!(page.contains(&row), "{row}");
    }
}
