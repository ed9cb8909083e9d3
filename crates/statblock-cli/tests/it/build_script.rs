//! A `no_std` crate outside the checkout that compiles its packs from `build.rs`.

use std::fs;
use std::path::Path;

use crate::support::{Sandbox, cargo, checkout, code_blocks, printed, tree};

const SCHEMA: &str = "[table.item.fields]\nprice = \"u8\"\nupgrade = \"option<item>\"\n";

struct Crate(Sandbox);

impl Crate {
    /// A crate whose build script runs `script`, with the pack `game`, which has one item.
    fn new(name: &str, script: &str) -> Self {
        let sandbox = Sandbox::with_pack(SCHEMA);
        sandbox.write("data/game/rod.toml", "item.rod.price = 1");
        let path = |name| checkout().join("crates").join(name);
        let (runtime, compiler) = (path("statblock"), path("statblock-build"));
        let manifest = format!(
            "package = {{ name = {name:?}, edition = \"2024\" }}\n\
             dependencies.statblock.path = {runtime:?}\n\
             build-dependencies.statblock-build.path = {compiler:?}\n\
             dev-dependencies.statblock-build.path = {compiler:?}\n\
             [workspace]\n"
        );
        sandbox.write("Cargo.toml", manifest);
        sandbox.write("build.rs", format!("fn main() {{ {script} }}"));
        let this = Self(sandbox);
        this.claim("game", "true");
        this
    }

    /// Makes the crate include `pack`, and assert `claim` in a constant.
    fn claim(&self, pack: &str, claim: &str) {
        let lib = format!(
            "#![no_std]\n\
             pub mod game {{ statblock::include_pack!({pack:?}); }}\n\
             pub use game::*;\n\
             const _: () = assert!({claim});\n"
        );
        self.0.write("src/lib.rs", lib);
    }

    #[track_caller]
    fn passes(&self) -> String {
        printed(cargo(&self.0.path(""), &["check"]).success())
    }

    #[track_caller]
    fn fails(&self) -> String {
        printed(cargo(&self.0.path(""), &["check"]).failure())
    }

    #[track_caller]
    fn assert_nothing_to_do(&self) {
        let log = self.passes();
        assert!(!log.contains("Compiling") && !log.contains("Checking"), "{log}");
    }
}

#[test]
fn added_edited_and_deleted_files_are_picked_up_and_nothing_else() {
    let user = Crate::new("edits", r#"statblock_build::build("data");"#);
    user.claim("game", "ItemId::Rod.get().price == 1 && ItemId::ALL.len() == 1");
    let before = tree(&user.0.path("data"));
    assert!(!user.passes().contains("warning"));
    assert!(tree(&user.0.path("data")) == before);
    user.0.write("notes.txt", "");
    user.assert_nothing_to_do();

    // The claim stays, so that only the data can be what starts each build.
    user.0.write("data/game/new/cap.toml", "item.cap.price = 2");
    assert!(user.fails().contains("assertion failed"));
    fs::remove_file(user.0.path("data/game/new/cap.toml")).unwrap();
    user.passes();
    user.0.write("data/game/rod.toml", "item.rod.price = 2");
    assert!(user.fails().contains("assertion failed"));

    user.0.write("data/game/rod.toml", "item.rod = { price = 1, upgrade = \"rood\" }");
    let log = user.fails();
    for part in ["error[E016]", "data/game/rod.toml:1:", "did you mean `rod`?", "found 1 error"] {
        assert!(log.contains(part), "{log}");
    }
    // The path leads to the file from any folder, such as the root of a workspace.
    let place = log.split("--> ").nth(1).unwrap().split(":1:").next().unwrap();
    assert!(Path::new(place).is_absolute() && Path::new(place).is_file(), "{log}");
    assert!(!log.contains("panicked") && !log.contains("cargo::"), "{log}");

    let entry = "item.rod = { price = 1, was = [\"stick\"], upgrade = \"stick\" }";
    user.0.write("data/game/rod.toml", entry);
    let log = user.passes();
    assert!(log.contains("warning[W002]") && log.contains("data/game/rod.toml:1:"), "{log}");

    // Old output would keep this build going, though a clean one fails.
    user.0.edit("data/game/pack.toml", "\"game\"", "\"world\"");
    assert!(user.fails().contains("game/mod.rs"));
}

#[test]
fn a_base_outside_the_path_and_a_stale_copy_are_noticed() {
    let script = r#"statblock_build::Builder::new("mods").committed("code").try_build().unwrap();"#;
    let user = Crate::new("overlay", script);
    let manifest = "pack = { name = \"hard\", format = 1, extends = \"../../data/game\" }";
    user.0.write("mods/hard/pack.toml", manifest);
    user.claim("hard", "ItemId::ALL.len() == 1");
    let warning = "`code` is stale; refresh it with `statblock build mods --out code`";
    assert!(user.passes().contains(warning));
    user.assert_nothing_to_do();

    let refresh = ["build", "mods", "--out", "code"];
    user.0.run(&refresh).success();
    assert!(!user.passes().contains("warning"));
    user.0.run(&refresh).success();
    user.assert_nothing_to_do();

    user.0.write("data/game/cap.toml", "item.cap.price = 2");
    let log = user.fails();
    assert!(log.contains("assertion failed") && log.contains(warning), "{log}");
}

#[test]
fn a_path_that_holds_the_target_folder_settles() {
    // `OUT_DIR` is redirected so that the shared target folder can stay where it is.
    let script = r#"
        unsafe { std::env::set_var("OUT_DIR", "target/out") };
        statblock_build::build(".");
    "#;
    let user = Crate::new("settles", script);
    user.0.write("src/lib.rs", "");
    user.0.write("target/out/earlier", "");
    user.passes();
    user.0.write("target/out/later", "");
    user.assert_nothing_to_do();
    user.0.write("data/game/new/cap.toml", "item.cap.price = -1");
    assert!(user.fails().contains("cap.toml"));
}

#[test]
fn two_paths_build_side_by_side_unless_their_packs_share_a_name() {
    let script = r#"statblock_build::build("data"); statblock_build::build("mods");"#;
    let user = Crate::new("two_paths", script);
    user.0.write("mods/pack.toml", "pack = { name = \"extra\", format = 1 }");
    user.passes();
    user.0.edit("mods/pack.toml", "extra", "game");
    assert!(user.fails().contains("`data` and `mods` both have a pack named `game`"));
}

#[test]
fn a_pack_named_as_a_windows_device_has_another_folder() {
    let user = Crate::new("device", r#"statblock_build::build("data");"#);
    user.0.edit("data/game/pack.toml", "\"game\"", "\"aux\"");
    user.claim("aux", "ItemId::ALL.len() == 1");
    user.passes();

    user.0.write("generated/aux/mod.rs", "// @generated by Statblock");
    user.0.run(&["build"]).success();
    assert!(user.0.path("generated/aux-pack/mod.rs").exists());
    assert!(!user.0.path("generated/aux").exists());
    // Building another path leaves it alone.
    user.0.write("mods/extra/pack.toml", "pack = { name = \"extra\", format = 1 }");
    user.0.run(&["build", "mods"]).success();
    assert!(user.0.path("generated/aux-pack/mod.rs").exists());
}

#[test]
fn the_manuals_examples_work() {
    let user = Crate::new("manual", "");
    for (_, code) in code_blocks("build-scripts.md").iter().filter(|block| block.0 == "rust") {
        user.0.write(code.lines().next().unwrap().trim_start_matches("// "), code);
        user.passes();
    }
    let test = || cargo(&user.0.path(""), &["test", "--test", "fresh"]);
    let advice = "error: `generated` is stale; refresh it with `statblock build`";
    assert!(printed(test().failure()).contains(advice));
    user.0.run(&["build"]).success();
    test().success();
}

#[test]
fn a_used_pack_is_found_through_links_once_the_path_to_it_leads_nowhere() {
    let script = r#"statblock_build::build("data");"#;
    let (base, dlc) = (Crate::new("linked_base", script), Crate::new("linked_dlc", script));
    // A package is unpacked under another name, and apart from its dependencies.
    let uses = r#"uses = [{ path = "../../../base/data/game", rust = "::linked_base::game" }]"#;
    fs::remove_dir_all(dlc.0.path("data/game")).unwrap();
    let rod = r#"const.prize = { type = "item", value = "rod" }"#;
    dlc.0.write("data/dlc/pack.toml", format!("{rod}\n[pack]\nname = 'dlc'\nformat = 1\n{uses}"));
    let dependency = format!("dependencies.linked_base.path = {:?}\n[workspace]", base.0.path(""));
    dlc.0.edit("Cargo.toml", "[workspace]", &dependency);
    dlc.claim("dlc", "PRIZE.get().price == 1");
    let log = dlc.fails();
    assert!(log.contains("needs a `links` key"), "{log}");

    base.0.edit("Cargo.toml", "edition =", "links = 'linked_base', edition =");
    dlc.passes();
    dlc.assert_nothing_to_do();
    base.0.write("data/game/rod.toml", "item.rod.price = 2");
    assert!(dlc.fails().contains("assertion failed"));
}
