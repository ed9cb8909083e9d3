//! The manual against the compiler.

use std::fs;

use statblock_build::Disk;
use statblock_build::emit::emit;
use statblock_core::Analysis;
use statblock_core::load::{Input, load};

use crate::support::{MANIFEST, clean, compile_layers, rendered, repository};

fn page(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

/// The code blocks of a page that have this tag.
fn blocks<'p>(page: &'p str, tag: &str) -> Vec<&'p str> {
    let fence = format!("\n```{tag}\n");
    page.split(&fence).skip(1).map(|rest| &rest[..rest.find("\n```").unwrap()]).collect()
}

/// A pack with a file for each block.
fn pack(blocks: &[&str]) -> Input {
    let mut input = Input::in_memory(&[("pack.toml", MANIFEST)]);
    for (number, block) in blocks.iter().enumerate() {
        input.put(
            &if block.contains("[pack]") {
                "pack.toml".to_owned()
            } else {
                format!("{number}.toml")
            },
            block,
        );
    }
    input
}

#[test]
fn the_toml_of_each_page_is_a_pack_that_compiles() {
    for entry in fs::read_dir(repository("docs")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        // These hold several packs each or a part of one, and have tests of their own.
        if name.ends_with(".md")
            && !["migration.md", "overlays.md", "rust.md"].contains(&name.as_str())
        {
            let analysis = Analysis::new(pack(&blocks(&page(&format!("docs/{name}")), "toml")));
            assert_eq!(rendered(&analysis), "", "in docs/{name}");
        }
    }
}

#[test]
fn the_overlay_page_patches_its_base() {
    let page = page("docs/overlays.md");
    let [base, _manifest, patches @ ..] = &blocks(&page, "toml")[..] else {
        panic!("too few blocks")
    };
    let pack =
        clean(compile_layers(&[("base", &[], base), ("hard", &["base"], &patches.join("\n"))]));
    assert_eq!(crate::support::value(&pack, "monster.rat_king.level"), "5");
}

/// Asserts that each paragraph of `excerpts` has lines of one of `files`, in their order.
#[track_caller]
fn assert_excerpts(excerpts: &str, files: &[String]) {
    for excerpt in excerpts.split("\n\n") {
        let is_in = |file: &String| {
            let mut lines = file.lines().map(str::trim);
            excerpt.lines().all(|wanted| lines.any(|line| line == wanted.trim()))
        };
        assert!(
            files.iter().any(is_in),
            "the README has lines that the bestiary lacks:\n{excerpt}"
        );
    }
}

#[test]
fn the_readme_quotes_the_bestiary() {
    let readme = page("README.md");
    let [gnomes, items] = ["monsters/gnomes.toml", "rules/defensive_items.toml"];
    let sources = [gnomes, items].map(|path| page(&format!("data/nethack/{path}")));
    assert_excerpts(blocks(&readme, "toml")[0], &sources);

    let generate = |gnomes_text: &str| -> Vec<String> {
        let mut input = load(&Disk, &repository("data/nethack")).unwrap();
        input.put(gnomes, gnomes_text);
        emit(&clean(Analysis::new(input))).into_iter().map(|file| file.text).collect()
    };
    let before = generate(&sources[0]);
    assert_excerpts(blocks(&readme, "rust")[0], &before);

    let (earlier, leader) = sources[0].split_at(sources[0].find("[monster.gnome_leader]").unwrap());
    let after = generate(&(earlier.to_owned() + &leader.replacen("speed = 8", "speed = 9", 1)));
    let (before, after) = (before.concat(), after.concat());
    let changed = before.lines().zip(after.lines()).filter(|(old, new)| old != new);
    let diff: Vec<String> = changed.map(|(old, new)| format!("-{old}\n+{new}")).collect();
    assert_eq!(diff, blocks(&readme, "diff"));
}

#[test]
fn the_limits_page_has_every_limit() {
    let (page, source) = (
        page("docs/limits.md").replace(',', ""),
        include_str!("../../../../statblock-syntax/src/limits.rs"),
    );
    let limits: Vec<&str> = source.split("Limit::new(\"").skip(1).collect();
    assert!(limits.len() > 10);
    for limit in limits {
        let (name, max) = limit[..limit.find(");").unwrap()].split_once("\", ").unwrap();
        let row = format!("| `{name}` | {} |", max.replace('_', "").replace(" << 20", " MiB"));
        assert!(page.contains(&row), "docs/limits.md lacks {row}");
    }
}
