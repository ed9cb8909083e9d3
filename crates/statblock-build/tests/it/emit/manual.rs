//! The Rust in the manual's pages about generated code.

use statblock_build::emit::emit;
use statblock_core::name::ident::{pascal, screaming, snake};

use crate::scratch::{Scratch, pack_at};
use crate::support::repository;

fn page(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("docs/{name}.md"))).unwrap()
}

/// The contents of the code blocks that start with `opening`.
fn blocks(opening: &str) -> Vec<String> {
    let pages = ["generated-code", "rolling", "saves"].map(page).concat();
    let blocks =
        pages.split(opening).skip(1).map(|rest| rest.split("```").next().unwrap().to_owned());
    let blocks: Vec<_> = blocks.collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn the_examples_run() {
    let examples: String =
        blocks("```rust\n").iter().map(|block| format!("{{ {block} }}")).collect();
    let dependencies = "rand = { version = '0.10', default-features = false }\nserde_json = '1'";
    Scratch::with("manual", "2024", &["odds", "rand", "serde"], dependencies)
        .pack(&pack_at("samples/crypt"))
        .run(&format!(
            r#"mod crypt {{ include!("crypt/mod.rs"); }} use crypt::*; fn main() {{ {examples} }}"#
        ));
}

#[test]
fn the_excerpts_are_what_is_generated() {
    let files = emit(&pack_at("samples/crypt"));
    for block in blocks("```rust,ignore\n// generated/crypt/") {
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
