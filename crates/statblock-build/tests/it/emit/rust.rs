//! Derives, numbers, the user's types, `uses` and `inspect`: what docs/rust.md describes.

use std::path::Path;
use std::process::Command;
use std::{env, fs, panic};

use statblock_build::emit::{Mode, emit, emit_as};
use statblock_build::model::{Pack, View};
use statblock_build::{Builder, Disk};
use statblock_core::load::load;

use super::fixture;
use crate::scratch::{Scratch, checked, pack_of};
use crate::support::repository;

/// The code blocks of the page that start with `opening`.
fn blocks(opening: &str) -> Vec<String> {
    let page = fs::read_to_string(repository("docs/rust.md")).unwrap();
    let rests = page.split(opening).skip(1);
    let blocks: Vec<_> = rests.map(|rest| rest.split("```").next().unwrap().to_owned()).collect();
    assert!(!blocks.is_empty());
    blocks
}

/// A folder with the page's packs.
fn packs() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for block in blocks("```toml\n# ") {
        let (path, text) = block.split_once('\n').unwrap();
        fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        fs::write(folder.path().join(path), text).unwrap();
    }
    folder
}

fn modules(names: &[&str]) -> String {
    names.iter().map(|it| format!("pub mod {it} {{ include!(\"{it}/mod.rs\"); }}\n")).collect()
}

fn scratch(name: &str) -> Scratch {
    let dependencies =
        "bincode = '1'\nserde_json = '1'\nserde = { version = '1', features = ['derive'] }";
    Scratch::with(name, "2024", &["odds", "rand", "serde"], dependencies)
}

#[test]
fn the_examples_run() {
    let (folder, scratch) = (packs(), scratch("fitting"));
    for name in ["game", "dlc"] {
        scratch.pack(&checked(load(&Disk, &folder.path().join(name)).unwrap()));
    }
    let (items, steps): (Vec<_>, Vec<_>) =
        blocks("```rust\n").into_iter().partition(|block| block.starts_with("// src"));
    let steps: String = steps.iter().map(|block| format!("{{ {block} }}")).collect();
    let (modules, items) = (modules(&["game", "dlc"]), items.concat());
    scratch.run(&format!("{modules} use game::*; {items} fn main() {{ {steps} }}"));
}

#[test]
fn the_keys_work_together() {
    let more = fixture("fitted/more");
    assert!(emit(&more).iter().all(|file| !file.text.contains("pub struct Item")));
    let program = include_str!("../../emit/programs/fitted.rs");
    let main = format!("{}{program} fn main() {{ run() }}", modules(&["rich", "more"]));
    scratch("fitted").pack(&fixture("fitted/rich")).pack(&more).run(&main);
}

#[test]
#[ignore = "slow to compile; .ci/run runs it"]
fn the_keys_work_together_in_live_mode() {
    let live = format!(
        "serde = {{ version = '1', features = ['derive'] }}\nserde_json = '1'\nbincode = '1'
         statblock-live = {{ path = {:?} }}",
        repository("crates/statblock-live")
    );
    let scratch = Scratch::with("fitted_live", "2024", &["odds", "rand", "serde"], &live);
    for pack in [fixture("fitted/rich"), fixture("fitted/more")] {
        for file in emit_as(&pack, Mode::Live) {
            scratch.file(&format!("src/{}/{}", pack.name, file.path), &file.text);
        }
    }
    let program = include_str!("../../emit/programs/fitted.rs");
    let main = "fn main() {
        run();
        more::LIVE_2.patch('').unwrap().scope(run);
        let weak = rich::LIVE_2.patch('patch.item.cap.armor = { head = 1 }').unwrap();
        assert_eq!((more::best(), weak.scope(more::best)), (3, 1));
    }";
    scratch.run(&(modules(&["rich", "more"]) + program + &main.replace('\'', "\"")));
}

/// Not a test, but the build script that the others run, since it needs an environment of its own.
#[test]
#[ignore = "other tests run it"]
fn build_script() {
    let Ok(pack) = env::var("STATBLOCK_TEST_PACK") else { return };
    let builder = Builder::new(pack).inspect(|pack, findings| {
        for (entry, level) in pack.column("monster", "level").into_iter().flatten() {
            match level.value.view() {
                View::Int(9..) => _ = findings.error(level.span, "no art").help("draw some"),
                View::Int(3..) => _ = findings.warning(entry.span, "little art"),
                _ => {}
            }
        }
    });
    if let Err(error) = builder.try_build() {
        println!("{error}");
    }
}

/// What [`build_script`] prints.
fn build(pack: &Path, out: &Path) -> String {
    let mut script = Command::new(env::current_exe().unwrap());
    script.args(["--exact", "emit::rust::build_script", "--ignored", "--nocapture"]);
    let output = script.env("STATBLOCK_TEST_PACK", pack).env("OUT_DIR", out).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn replace(file: &Path, old: &str, new: &str) {
    fs::write(file, fs::read_to_string(file).unwrap().replace(old, new)).unwrap();
}

#[test]
fn a_build_script_reports_at_a_value() {
    let folder = packs();
    let (game, out) = (folder.path().join("game"), folder.path().join("out"));
    replace(&game.join("pack.toml"), "level = 1,", "level = 9,");
    let toml = fs::read_to_string(game.join("pack.toml")).unwrap();
    let line = toml.lines().position(|line| line.contains("level = 9,")).unwrap() + 1;
    let (log, place) = (build(&game, &out), format!("pack.toml:{line}:9"));
    assert!(log.contains("error[E061]: no art") && log.contains(&place), "{log}");
    assert!(log.contains("draw some") && !out.exists(), "{log}");

    replace(&game.join("pack.toml"), "level = 9,", "level = 1,");
    let log = build(&game, &out);
    assert!(log.contains("cargo::warning=warning[W015]: little art"), "{log}");
    assert!(out.join("game/mod.rs").exists());
}

#[test]
fn a_stale_pairing_fails_to_compile() {
    let folder = packs();
    let (game, dlc) = (folder.path().join("game"), folder.path().join("dlc"));
    let scratch = scratch("pairing");
    let check = |game_out: &str| {
        let include = |name: &str, out: &str| {
            let path = folder.path().join(out).join(name).join("mod.rs");
            format!("pub mod {name} {{ include!({path:?}); }}\n")
        };
        let items = blocks("```rust\n// src/lib.rs").concat();
        scratch.file("src/lib.rs", &(include("game", game_out) + &include("dlc", "two") + &items));
        panic::catch_unwind(|| scratch.cargo("check"))
            .map_err(|it| *it.downcast::<String>().unwrap())
    };
    build(&game, &folder.path().join("old"));
    replace(&game.join("pack.toml"), "level = 1,", "level = 2,");
    build(&game, &folder.path().join("new"));
    build(&dlc, &folder.path().join("two"));
    check("new").unwrap();
    assert!(check("old").unwrap_err().contains("beside another version of `game`"));
}

#[test]
fn what_cant_be_live_is_a_compile_error_that_says_why() {
    let objection = |pack: &Pack| {
        let code: String = emit_as(pack, Mode::Live).into_iter().map(|file| file.text).collect();
        code.lines().find(|line| line.contains("compile_error!")).map(str::to_owned)
    };
    let tinted = |visibility: &str| {
        let toml = format!(
            "struct.look.fields.tint = {{ type = 'u8', rust = {{ type = 'Rgb', from = 'Rgb::grey' }} }}
             rule.same = {{ given = ['it: look'], returns = 'look', value = 'it', {visibility} }}"
        );
        objection(&pack_of("tinted", &toml))
    };
    assert!(tinted("").unwrap().contains("`same` can't both take and return `look`"));
    assert_eq!(tinted("private = true"), None);
}

#[test]
fn what_check_accepts_of_two_packs_that_each_have_a_set_compiles() {
    let folder = tempfile::tempdir().unwrap();
    let source = repository("crates/statblock-core/tests/ui/uses_twins");
    let names = ["base", "caves", "isles", "top"];
    for name in names {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::copy(source.join(name).join("pack.toml"), folder.path().join(name).join("pack.toml"))
            .unwrap();
    }
    let run = |mixed: bool| {
        let scratch = scratch("twins");
        for name in names {
            scratch.pack(&checked(load(&Disk, &folder.path().join(name)).unwrap()));
        }
        let claims = format!("assert!(!top::apart() && top::mixed() == {mixed});");
        scratch.run(&format!("{} fn main() {{ {claims} }}", modules(&names)));
    };
    let top = folder.path().join("top/pack.toml");
    replace(&top, "scares_troll(kraken_fears)", "kraken_fears.all(|fear| fear == cold)");
    run(false);

    // The error's advice.
    fs::copy(source.join("top/pack.toml"), top).unwrap();
    let advice = "alias.element_sets.type = 'set<element>'\nenum.";
    replace(&folder.path().join("base/pack.toml"), "enum.", advice);
    run(true);
}
