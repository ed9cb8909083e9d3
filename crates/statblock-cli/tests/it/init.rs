//! `statblock init`. The tutorial's test builds and runs what it makes.

use snapbox::str;

use crate::support::{Sandbox, cargo, checkout, code_blocks, printed, tree};

#[test]
fn the_new_project_is_clean_and_fresh() {
    let sandbox = Sandbox::new();
    sandbox.run(&["init", "."]).success();
    sandbox.run(&["check", "--deny-warnings"]).success();
    sandbox.run(&["build", "--check"]).success();
    assert_eq!(sandbox.read("schemas/game.json"), sandbox.stdout(&["schema", "data/game"]));
}

#[test]
fn editors_are_set_up_as_the_manual_says() {
    let sandbox = Sandbox::new();
    sandbox.run(&["init", "."]).success();
    let [.., tombi, taplo] = &code_blocks("editors.md")[..] else { panic!("untested block") };
    assert!(sandbox.read("tombi.toml").contains(&tombi.1));
    assert!(sandbox.read(".taplo.toml").contains(&taplo.1));
}

#[test]
fn nothing_is_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("game/src/main.rs", "mine");
    sandbox.write("game/README.md", "mine");
    let before = tree(&sandbox.path(""));
    sandbox.run(&["init", "game"]).code(2).stderr_eq(str![[r#"
error: `init` overwrites nothing, and these are in the way:
  game/src/main.rs

"#]]);
    assert!(tree(&sandbox.path("")) == before);

    std::fs::remove_file(sandbox.path("game/src/main.rs")).unwrap();
    sandbox.run(&["init", "game"]).success().stderr_eq("kept your `game/README.md`\n");
    assert_eq!(sandbox.read("game/README.md"), "mine");
}

#[test]
fn a_failure_halfway_leaves_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("game/schemas", "a file");
    sandbox.run(&["init", "game"]).code(2);
    assert_eq!(std::fs::read_dir(sandbox.path("game")).unwrap().count(), 1);
}

#[test]
fn the_dependencies_come_from_where_the_user_says() {
    let sandbox = Sandbox::new();
    let dependency = |folder: &str, args: &[&str]| {
        sandbox.run(&[&["init", folder], args].concat()).success();
        let manifest = sandbox.read(&format!("{folder}/Cargo.toml"));
        let manifest: toml_edit::DocumentMut = manifest.parse().unwrap();
        let table = manifest["build-dependencies"]["statblock-build"].as_inline_table().unwrap();
        table.iter().map(|(key, it)| format!("{key} {}", it.as_str().unwrap())).collect::<String>()
    };
    let here = format!("path {}/crates/statblock-build", checkout().display()).replace('\\', "/");
    assert_eq!(dependency("a", &[]), here);
    assert_eq!(dependency("b", &["--path", checkout().to_str().unwrap()]), here);
    assert_eq!(dependency("c", &["--git", "file:///a \"b\""]), "git file:///a \"b\"");

    for name in ["statblock", "statblock-build"] {
        let manifest = format!("vendor/{name}-{}/Cargo.toml", env!("CARGO_PKG_VERSION"));
        sandbox.write(&manifest, format!("package.name = {name:?}"));
    }
    let unpacked = format!("path ../../vendor/statblock-build-{}", env!("CARGO_PKG_VERSION"));
    assert_eq!(dependency("d/e", &["--path", "vendor"]), unpacked);

    sandbox.run(&["init", "f", "--path", "nowhere"]).code(2);
    assert!(!sandbox.path("f").exists());
}

#[test]
fn it_fits_inside_another_workspace() {
    let sandbox = Sandbox::new();
    sandbox.write("Cargo.toml", "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"3\"\n");
    for (folder, root) in [("crates/member", "."), ("games/stranger", "games/stranger")] {
        sandbox.run(&["init", folder]).success();
        let run = cargo(&sandbox.path(folder), &["metadata", "--no-deps", "--format-version=1"]);
        let metadata: serde_json::Value = serde_json::from_str(&printed(run.success())).unwrap();
        let found = std::fs::canonicalize(metadata["workspace_root"].as_str().unwrap()).unwrap();
        assert_eq!(found, sandbox.path(root).canonicalize().unwrap());
    }
}

#[test]
fn a_new_crate_has_the_editors_project_files() {
    let sandbox = Sandbox::new();
    sandbox.command(&["init", "."]).output().unwrap();
    for file in
        [".helix/config.toml", ".helix/languages.toml", ".nvim.lua", ".vscode/settings.json"]
    {
        let published = std::fs::read_to_string(checkout().join("editors/project").join(file));
        assert_eq!(sandbox.read(file), published.unwrap().replace("\r\n", "\n"), "{file}");
    }
}
