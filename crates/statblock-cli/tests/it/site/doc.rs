//! What `statblock doc` does to its output folder. `statblock-site` tests what the pages say.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use snapbox::str;

use crate::support::Sandbox;

const DOC: [&str; 3] = ["doc", "--out", "site"];
const COINS: &str = "table.coin.fields.worth = 'u8'\ncoin.penny.worth = 1\ncoin.groat.worth = 4\n";

/// The text of every file below `folder`, by its path from there.
fn files(folder: &Path) -> BTreeMap<PathBuf, String> {
    let paths = snapbox::dir::Walk::new(folder).map(Result::unwrap).filter(|path| path.is_file());
    paths
        .map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn documented(sandbox: Sandbox) -> Sandbox {
    sandbox.run(&DOC).success();
    sandbox
}

#[test]
fn only_changed_files_are_written_and_only_its_own_removed() {
    let sandbox = documented(Sandbox::with_pack(COINS));
    let modified =
        || sandbox.path("site/game/coin/penny.html").metadata().unwrap().modified().unwrap();
    let before = modified();
    sandbox.edit("data/game/content.toml", "worth = 4", "worth = 5");
    sandbox.run(&DOC).success().stdout_eq(str![[r#"
documented 1 pack in 10 files: 4 written, 0 removed
open site/index.html

"#]]);
    assert_eq!(modified(), before);

    sandbox.write("site/game/coin/notes.html", "mine");
    sandbox.write("site/game/coin/copy.html", sandbox.read("site/game/coin/groat.html"));
    sandbox.run(&["doc", "--out", "site/v1"]).success();
    sandbox.edit("data/game/pack.toml", "game", "mint");
    sandbox.run(&DOC).success();
    let left: Vec<PathBuf> = files(&sandbox.path("site/game")).into_keys().collect();
    assert_eq!(left, ["coin/copy.html", "coin/notes.html"].map(PathBuf::from));
    assert!(sandbox.path("site/v1/game/coin/groat.html").exists());
}

#[test]
fn a_file_that_is_not_its_own_stops_it_before_anything_is_written() {
    let sandbox = Sandbox::with_pack(COINS);
    sandbox.write("site/index.html", "<!DOCTYPE html>mine");
    sandbox.run(&DOC).code(2).stderr_eq(str![[r#"
error: can't replace `site/index.html`: `statblock doc` didn't write it; move it, or choose another `--out`

"#]]);
    assert_eq!(Vec::from_iter(files(&sandbox.path("site")).into_values()), ["<!DOCTYPE html>mine"]);
}

#[test]
fn a_faulty_pack_leaves_the_site_as_it_was() {
    let sandbox = documented(Sandbox::with_pack(COINS));
    let before = files(&sandbox.path("site"));
    sandbox.edit("data/game/content.toml", "worth = 4", "worth = 400");
    sandbox.run(&DOC).code(1);
    assert!(files(&sandbox.path("site")) == before);
}
