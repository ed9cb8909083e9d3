//! `diff --git`.

use std::process::Command;

use snapbox::cmd::OutputAssert;
use snapbox::{assert_data_eq, str};

use crate::support::{Sandbox, printed, tree};

const VERMIN: &str = "data/crypt/monsters/vermin.toml";
const HARD: &str = "crypt_hard: 1 value changed; no breaks\n\nValues\n  item.torch.price: 2 → 3\n";

impl Sandbox {
    fn git(&self, folder: &str, args: &[&str]) {
        let mut git = Command::new("git");
        git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        git.env("GIT_CONFIG_NOSYSTEM", "1").current_dir(self.path(folder));
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        let _ = snapbox::cmd::Command::from_std(git).args(args).assert().success();
    }

    /// Commits everything in a folder to `main`, in a new repository if need be.
    pub(super) fn commit(&self, folder: &str) {
        self.git(folder, &["init", "--quiet", "--initial-branch=main"]);
        self.git(folder, &["add", "--all"]);
        self.git(folder, &["commit", "--quiet", "--message=Save the packs"]);
    }

    fn diff_in(&self, folder: &str, args: &[&str]) -> OutputAssert {
        let mut command = self.command(&[&["diff", "--git"], args].concat());
        command.current_dir(self.path(folder));
        snapbox::cmd::Command::from_std(command).assert()
    }
}

/// The samples, committed, with one price changed since.
fn edited() -> Sandbox {
    let sandbox = Sandbox::with_samples();
    sandbox.commit("");
    sandbox.edit("data/crypt/items.toml", "price = 2\n", "price = 3\n");
    sandbox
}

#[test]
fn it_works_from_any_folder_and_touches_nothing() {
    let sandbox = edited();
    sandbox.git("", &["add", "--all"]);
    let before = tree(&sandbox.path(""));
    let both = format!("{}\n{HARD}", HARD.replace("crypt_hard", "crypt"));
    for folder in ["", "data", "data/crypt/rules"] {
        sandbox.diff_in(folder, &["HEAD"]).success().stdout_eq(&both).stderr_eq("");
    }
    let whole = sandbox.path("data/crypt-hard/pack.toml");
    for path in ["../crypt-hard", whole.to_str().unwrap()] {
        sandbox.diff_in("data/crypt", &[":/Save", path]).success().stdout_eq(HARD);
    }
    sandbox.diff_in("data/crypt-hard", &["main", "."]).success().stdout_eq(HARD);
    assert!(tree(&sandbox.path("")) == before);
}

#[test]
fn packs_come_go_move_and_are_renamed() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("data/gone/pack.toml", "pack = { name = 'gone', format = 1 }");
    sandbox.write("data/demo/pack.toml", "pack = { name = 'demo', format = 1 }");
    sandbox.commit("");
    std::fs::remove_dir_all(sandbox.path("data/gone")).unwrap();
    std::fs::rename(sandbox.path("data/crypt-hard"), sandbox.path("data/hard")).unwrap();
    sandbox.write("data/fresh/pack.toml", "pack = { name = 'fresh', format = 1 }");
    sandbox.edit("data/demo/pack.toml", "demo", "trial");
    assert_data_eq!(
        printed(sandbox.diff_in("", &["HEAD"]).success()),
        str![[r#"
crypt: no changes

trial: 1 change; 1 break

Breaks
  the generated module has another name:
    pack renamed: demo → trial

fresh: 1 change; no breaks

Schema
  pack added: fresh

crypt_hard: no changes

gone: 1 change; 1 break

Breaks
  code that names it no longer compiles:
    pack removed: gone

"#]]
    );
    sandbox.diff_in("", &["HEAD", "data/fresh", "--deny-breaking"]).success();
    sandbox.diff_in("", &["HEAD", "data/gone", "--deny-breaking"]).code(1);
    let nowhere = sandbox.diff_in("", &["HEAD", "data/never"]);
    nowhere.code(2).stderr_eq("error: `data/never` holds no pack, now or in `HEAD`\n");
}

#[test]
fn names_that_look_like_options_are_names() {
    let sandbox = Sandbox::new();
    sandbox.write("--all/pack.toml", "pack = { name = 'game', format = 1 }");
    sandbox.write("--all/é: *.toml", "const.cap = { type = 'u8', value = 1 }");
    sandbox.commit("");
    let same = sandbox.diff_in("", &["HEAD", "--", "--all"]);
    same.success().stdout_eq("game: no changes\n");
    for rev in ["--all", "--show-toplevel", "^HEAD", "HEAD..HEAD", "HEAD^{tree}", "absent"] {
        let refused = sandbox.diff_in("", &[rev, "."]).code(2);
        assert!(printed(refused).starts_with(&format!("error: git knows no commit `{rev}`")));
    }
}

#[test]
fn an_old_fault_is_placed_in_its_revision() {
    let sandbox = Sandbox::with_samples();
    sandbox.edit(VERMIN, "level = 2", "level = 200");
    sandbox.commit("");
    sandbox.edit(VERMIN, "level = 200", "level = 2");
    let complaint = printed(sandbox.diff_in("", &["main", "data/crypt"]).code(1));
    assert!(complaint.contains("--> main:data/crypt/monsters/vermin.toml:32:"), "{complaint}");
}

#[test]
fn a_base_in_a_submodule_has_its_old_commit() {
    let sandbox = Sandbox::with_samples();
    sandbox.commit("data/crypt");
    sandbox.commit("");
    sandbox.edit("data/crypt/items.toml", "price = 2\n", "price = 3\n");
    sandbox.commit("data/crypt");
    sandbox.diff_in("", &["HEAD", "data/crypt-hard"]).success().stdout_eq(HARD);
}

#[test]
fn a_base_outside_the_repository_is_read_as_it_is() {
    let sandbox = Sandbox::with_samples();
    sandbox.commit("data/crypt-hard");
    let same = sandbox.diff_in("data/crypt-hard", &["HEAD", "."]).success();
    (same.stdout_eq("crypt_hard: no changes\n"))
        .stderr_eq("note: `[..]/data/crypt` is not in `HEAD`, so it is read as it is now\n");
}

#[cfg(unix)]
#[test]
fn links_lead_to_the_files_of_the_revision() {
    let sandbox = Sandbox::with_samples();
    std::fs::rename(sandbox.path("data/crypt/items.toml"), sandbox.path("items.txt")).unwrap();
    std::os::unix::fs::symlink("../../items.txt", sandbox.path("data/crypt/items.toml")).unwrap();
    sandbox.commit("");
    sandbox.edit("items.txt", "price = 2\n", "price = 3\n");
    sandbox.diff_in("", &["HEAD", "data/crypt-hard"]).success().stdout_eq(HARD);
}

#[test]
fn it_needs_a_checkout() {
    let sandbox = Sandbox::with_samples();
    let mut command = sandbox.command(&["diff", "--git", "HEAD", "data"]);
    command.env("GIT_CEILING_DIRECTORIES", sandbox.path("").parent().unwrap());
    let refused = snapbox::cmd::Command::from_std(command).assert().code(2);
    assert!(printed(refused).starts_with("error: `--git` needs a checkout"));
}

const ITEMS: &str = "pack = { name = 'game', format = 1 }\ntable.item = {}\n";

/// The pack `game` with an urn and a rope in a folder below it, not yet committed.
fn with_items() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("data/game/pack.toml", ITEMS);
    sandbox.write("data/game/more/items.toml", "item.urn = {}\nitem.rope = {}\n");
    sandbox
}

/// Asserts that the gate fails for the loss of the rope, and gives all that it printed.
#[track_caller]
fn misses_the_rope(sandbox: &Sandbox, folder: &str, path: &str) -> String {
    let report = printed(sandbox.diff_in(folder, &["HEAD", path, "--deny-breaking"]).code(1));
    assert!(report.contains("item.rope removed"), "{report}");
    report
}

#[test]
fn a_pack_that_moved_into_the_path_is_compared_with_its_past() {
    let sandbox = with_items();
    sandbox.write("data/gone/pack.toml", "pack = { name = 'gone', format = 1 }");
    sandbox.commit("");
    sandbox.git("", &["mv", "data", "content"]);
    sandbox.diff_in("", &["HEAD", "content", "--deny-breaking"]).success();

    sandbox.edit("content/game/more/items.toml", "item.rope = {}", "");
    sandbox.git("", &["rm", "-rfq", "content/gone"]);
    let report = misses_the_rope(&sandbox, "", "content");
    assert!(report.contains("pack removed: gone"), "{report}");
    assert!(report.contains("game` in `HEAD`"), "{report}");
    assert!(!misses_the_rope(&sandbox, "", "content/game").contains("removed: gone"));

    sandbox.git("", &["mv", "content/game", "content/main"]);
    misses_the_rope(&sandbox, "", "content");
    sandbox.git("", &["mv", "content/main", "content/game"]);
    sandbox.edit("content/game/pack.toml", "game", "quest");
    misses_the_rope(&sandbox, "", "content");
}

#[test]
fn a_submodule_inside_a_pack_is_on_both_sides() {
    let sandbox = with_items();
    sandbox.commit("data/game/more");
    sandbox.git("", &["init", "--quiet", "--initial-branch=main"]);
    sandbox.git("", &["submodule", "--quiet", "add", "./more", "data/game/more"]);
    sandbox.git("", &["submodule", "--quiet", "absorbgitdirs"]);
    sandbox.commit("");
    let is_same = || sandbox.diff_in("", &["HEAD"]).success().stdout_eq("game: no changes\n");
    is_same();
    sandbox.edit("data/game/more/items.toml", "item.rope = {}", "");
    misses_the_rope(&sandbox, "", "data");

    sandbox.git("", &["submodule", "--quiet", "deinit", "--force", "--all"]);
    is_same();
    sandbox.git("", &["rm", "--quiet", "data/game/more"]);
    misses_the_rope(&sandbox, "", "data");

    std::fs::rename(sandbox.path(".git/modules"), sandbox.path(".git/elsewhere")).unwrap();
    let unsure = printed(sandbox.diff_in("", &["HEAD", "--deny-breaking"]).code(2));
    assert!(unsure.contains("lacks the commit"), "{unsure}");
    sandbox.git("", &["reset", "--quiet", "--hard"]);
    sandbox.diff_in("", &["HEAD", "--deny-breaking"]).success().stderr_eq("");
}

#[test]
fn a_pack_that_is_a_submodule_has_the_commit_that_the_checkout_recorded() {
    let sandbox = with_items();
    sandbox.commit("data/game");
    sandbox.commit("");
    sandbox.edit("data/game/more/items.toml", "item.rope = {}", "");
    sandbox.commit("data/game");
    misses_the_rope(&sandbox, "", "data/game");
    sandbox.diff_in("data/game", &["HEAD", "."]).success().stdout_eq("game: no changes\n");
}

#[test]
fn what_a_sparse_checkout_leaves_out_comes_from_the_index() {
    let sandbox = with_items();
    sandbox.commit("");
    sandbox.edit("data/game/more/items.toml", "item.rope = {}", "");
    sandbox.commit("");
    for kept in ["data/game/other", "src"] {
        sandbox.git("", &["sparse-checkout", "set", kept]);
        assert!(!sandbox.path("data/game/more").exists());
        sandbox.diff_in("", &["HEAD"]).success().stdout_eq("game: no changes\n");
        let report = printed(sandbox.diff_in("", &["HEAD^", "--deny-breaking"]).code(1));
        assert!(report.contains("item.rope removed"), "{report}");
    }
}

#[cfg(unix)]
#[test]
fn old_files_go_through_their_smudge_filter() {
    let sandbox = with_items();
    sandbox.git("", &["init", "--quiet", "--initial-branch=main"]);
    sandbox.git("", &["config", "filter.hidden.clean", "sed 's/^/# /'"]);
    sandbox.git("", &["config", "filter.hidden.smudge", "sed 's/^# //'"]);
    sandbox.write(".gitattributes", "items.toml filter=hidden\n");
    sandbox.commit("");
    sandbox.diff_in("", &["HEAD"]).success().stdout_eq("game: no changes\n");
    sandbox.edit("data/game/more/items.toml", "item.rope = {}", "");
    misses_the_rope(&sandbox, "", "data");
}

#[cfg(unix)]
#[test]
fn a_blobless_clone_fetches_once() {
    let sandbox = Sandbox::new();
    sandbox.write("origin/data/pack.toml", ITEMS);
    for doc in ["old", "new"] {
        for at in 0..6 {
            sandbox.write(&format!("origin/data/{at}.toml"), format!("item.i{at}.doc = '{doc}'"));
        }
        sandbox.commit("origin");
    }
    sandbox.git("origin", &["config", "uploadpack.allowFilter", "true"]);
    let url = format!("file://{}", sandbox.path("origin").display());
    sandbox.git("", &["clone", "--quiet", "--filter=blob:none", &url, "clone"]);
    let fetches = || {
        let files = tree(&sandbox.path("clone/.git/objects/pack"));
        files.keys().filter(|path| path.extension().is_some_and(|it| it == "pack")).count()
    };
    let before = fetches();
    let report = printed(sandbox.diff_in("clone", &["HEAD^"]).success());
    assert!(report.starts_with("game: 6 changes; no breaks"), "{report}");
    assert_eq!(fetches(), before + 1);
}

#[test]
fn a_lone_pack_that_is_moved_and_renamed_keeps_its_past() {
    let sandbox = Sandbox::with_pack("table.item = {}\nitem.gem = {}");
    sandbox.commit(".");
    std::fs::remove_dir_all(sandbox.path("data")).unwrap();
    sandbox
        .write("content/other/pack.toml", "pack = { name = 'other', format = 1 }\ntable.item = {}");
    let run = sandbox.diff_in(".", &["main", "content", "--deny-breaking"]).code(1);
    assert!(crate::support::printed(run).contains("item.gem removed"));
}
