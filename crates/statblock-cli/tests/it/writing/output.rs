//! `statblock build`: what it does to the output folder.

use std::fs;
use std::process::Stdio;

use snapbox::str;

use crate::support::{Sandbox, printed, tree};

const ITEMS: &str = "data/crypt/items.toml";

fn built_samples() -> Sandbox {
    let sandbox = Sandbox::with_samples();
    sandbox.run(&["build"]).success();
    sandbox
}

/// Builds, and requires the result to be that of a build into an empty folder.
#[track_caller]
fn assert_builds_clean(sandbox: &Sandbox) {
    sandbox.run(&["build"]).success();
    sandbox.run(&["build", "--out", "clean"]).success();
    assert!(tree(&sandbox.path("generated")) == tree(&sandbox.path("clean")));
}

#[test]
fn only_changed_files_are_written() {
    let sandbox = built_samples();
    let times = || {
        let paths = tree(&sandbox.path("generated")).into_keys();
        let time = |path| sandbox.path("generated").join(path).metadata()?.modified();
        paths.map(|path| time(path).unwrap()).collect::<Vec<_>>()
    };
    let before = times();
    sandbox.run(&["build"]).stdout_eq("built crypt, crypt_hard in `generated`: nothing changed\n");
    sandbox.edit(ITEMS, "price = 20", "price = 21");
    sandbox.run(&["build"]).stdout_eq("built crypt, crypt_hard in `generated`: wrote 2 files\n");
    assert_eq!(before.iter().zip(times()).filter(|(old, new)| *old != new).count(), 2);
}

#[test]
fn check_ignores_line_ends_names_the_command_and_writes_nothing() {
    let sandbox = Sandbox::with_samples();
    sandbox.run(&["build", "--check"]).code(1);
    assert!(!sandbox.path("generated").exists());

    sandbox.run(&["build", "data/crypt", "--out", "my code"]).success();
    let root = "my code/crypt/mod.rs";
    sandbox.write(root, sandbox.read(root).replace('\n', "\r\n"));
    let check = ["build", "data/crypt", "--out", "my code", "--check"];
    sandbox.run(&check).success();

    sandbox.edit(ITEMS, "price = 20", "price = 21");
    sandbox.write("my code/crypt/old.rs", sandbox.read(root));
    let before = tree(&sandbox.path(""));
    sandbox.run(&check).code(1).stderr_eq(str![[r#"
error: the output is stale; refresh it with `statblock build data/crypt --out 'my code'`
  my code/crypt/items.rs differs
  my code/crypt/old.rs is left over

"#]]);
    assert!(tree(&sandbox.path("")) == before);
}

#[test]
fn stale_files_go_and_the_users_stay() {
    let sandbox = built_samples();
    let theirs =
        ["generated/crypt/notes.rs", "generated/mine/mod.rs", "generated/crypt/mod.rs.bak"];
    sandbox.write(theirs[0], "// mine");
    sandbox.write(theirs[1], "// mine");
    sandbox.write(theirs[2], sandbox.read("generated/crypt/mod.rs"));
    fs::rename(sandbox.path("data/crypt/monsters"), sandbox.path("data/crypt/foes")).unwrap();
    sandbox.run(&["build"]).success();
    theirs.iter().for_each(|path| fs::remove_file(sandbox.path(path)).unwrap());
    assert_builds_clean(&sandbox);
}

#[test]
fn a_file_that_is_not_ours_is_never_replaced() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("generated/crypt_hard/mod.rs", "// mine");
    let before = tree(&sandbox.path(""));
    sandbox.run(&["build"]).code(2).stderr_eq(str![[r#"
error: can't replace `generated/crypt_hard/mod.rs`: it is not a generated file; move it, or choose another output folder

"#]]);
    assert!(tree(&sandbox.path("")) == before);
}

#[test]
fn the_output_of_a_renamed_or_deleted_pack_goes() {
    let sandbox = built_samples();
    sandbox.edit("data/crypt/pack.toml", "\"crypt\"", "\"tomb\"");
    fs::remove_dir_all(sandbox.path("data/crypt-hard")).unwrap();
    assert_builds_clean(&sandbox);
    assert_eq!(fs::read_dir(sandbox.path("generated")).unwrap().count(), 1);
}

#[test]
fn the_output_of_a_pack_that_is_built_separately_stays() {
    let sandbox = built_samples();
    sandbox.write("mods/extra/pack.toml", "[pack]\nname = \"extra\"\nformat = 1\n");
    sandbox.run(&["build", "mods"]).success();
    let all = tree(&sandbox.path("generated"));
    assert!(all.keys().any(|path| path.starts_with("crypt_hard")));
    sandbox.edit("mods/extra/pack.toml", "[pack]", "[pack");
    for path in ["data", "data/crypt"] {
        sandbox.run(&["build", path, "--check"]).success();
        sandbox.run(&["build", path]).success();
        assert!(tree(&sandbox.path("generated")) == all);
    }
}

#[test]
fn a_fault_in_any_pack_leaves_all_output_as_it_was() {
    let sandbox = built_samples();
    let before = tree(&sandbox.path("generated"));
    sandbox.edit(ITEMS, "price = 20", "price = 21");
    sandbox.edit("data/crypt-hard/pack.toml", "bounty = 500", "bounty = -1");
    sandbox.run(&["build"]).code(1);
    assert!(tree(&sandbox.path("generated")) == before);
}

#[test]
fn builds_at_once_all_succeed() {
    let sandbox = Sandbox::with_samples();
    let start = |_| sandbox.command(&["build"]).stdout(Stdio::null()).spawn().unwrap();
    for mut build in (0..6).map(start).collect::<Vec<_>>() {
        assert!(build.wait().unwrap().success());
    }
    sandbox.run(&["build", "--check"]).success();
}

#[test]
fn an_output_folder_that_is_a_file_is_an_error() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("generated", "mine");
    assert!(
        printed(sandbox.run(&["build"]).code(2)).starts_with("error: can't create `generated`")
    );
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Command, Output};

    use super::*;

    /// Makes one small and one large change, then builds under a limit on file size that only the
    /// first fits. Going past it kills the process, or fails the write if the signal is ignored.
    fn build_past_size_limit(sandbox: &Sandbox, prelude: &str) -> Output {
        sandbox.edit(ITEMS, "price = 20", "price = 21");
        let entry = format!("[item.tome]\nname = \"{}\"\nprice = 1\n", "a".repeat(300_000));
        sandbox.write("data/crypt-hard/new/tome.toml", entry);
        let script = format!("{prelude} ulimit -c 0; ulimit -f 200; exec \"$0\" build");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_statblock")]);
        shell.current_dir(sandbox.path("")).output().unwrap()
    }

    #[test]
    fn a_full_disk_changes_nothing() {
        let sandbox = built_samples();
        let before = tree(&sandbox.path("generated"));
        let output = build_past_size_limit(&sandbox, "trap '' XFSZ;");
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stderr.starts_with(b"error: can't write in `"));
        assert!(tree(&sandbox.path("generated")) == before);
    }

    #[test]
    fn a_kill_in_mid_write_leaves_whole_files_and_litter_that_the_next_build_clears() {
        let sandbox = built_samples();
        let before = tree(&sandbox.path("generated"));
        assert!(build_past_size_limit(&sandbox, "").status.signal().is_some());
        let after = tree(&sandbox.path("generated"));
        assert!(after.len() > before.len());
        assert!(before.iter().all(|(path, bytes)| after[path] == *bytes));

        fs::remove_dir_all(sandbox.path("data/crypt-hard/new")).unwrap();
        assert_builds_clean(&sandbox);
    }

    /// Builds as a user whom permissions bind, as they don't bind root.
    fn build_unprivileged(sandbox: &Sandbox) -> Output {
        if sandbox.path("").metadata().unwrap().uid() != 0 {
            return sandbox.command(&["build"]).output().unwrap();
        }
        // Another process makes the copy, as one that this process has open can't be run.
        let binary = sandbox.path("statblock");
        let copy = Command::new("cp").arg(env!("CARGO_BIN_EXE_statblock")).arg(&binary).status();
        assert!(copy.unwrap().success());
        Command::new(binary).arg("build").current_dir(sandbox.path("")).uid(65534).output().unwrap()
    }

    fn set_mode(sandbox: &Sandbox, path: &str, mode: u32) {
        fs::set_permissions(sandbox.path(path), fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn a_read_only_folder_or_an_unreadable_file_changes_nothing() {
        let sandbox = built_samples();
        let before = tree(&sandbox.path("generated"));
        sandbox.edit(ITEMS, "price = 20", "price = 21");
        for path in snapbox::dir::Walk::new(&sandbox.path("")) {
            set_mode(&sandbox, path.unwrap().to_str().unwrap(), 0o777);
        }
        let hard = sandbox.path("generated/crypt_hard");
        let folders = snapbox::dir::Walk::new(&hard).map(Result::unwrap).filter(|it| it.is_dir());
        let folders: Vec<String> = folders.map(|it| it.to_str().unwrap().to_owned()).collect();

        for (paths, mode, start) in [
            (folders, 0o555, "error: can't write `generated/crypt_hard/"),
            (vec![ITEMS.to_owned()], 0o000, "error: can't read `data/crypt/items.toml`"),
        ] {
            paths.iter().for_each(|path| set_mode(&sandbox, path, mode));
            let output = build_unprivileged(&sandbox);
            paths.iter().for_each(|path| set_mode(&sandbox, path, 0o777));
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.code() == Some(2) && message.starts_with(start), "{message}");
            assert!(tree(&sandbox.path("generated")) == before);
        }
    }

    #[test]
    fn loops_of_links_are_passed_over() {
        let sandbox = built_samples();
        for link in ["data/loop", "data/crypt/monsters/loop", "generated/crypt/loop"] {
            symlink(".", sandbox.path(link)).unwrap();
        }
        let unchanged = "built crypt, crypt_hard in `generated`: nothing changed\n";
        sandbox.run(&["build"]).success().stdout_eq(unchanged);
    }
}
