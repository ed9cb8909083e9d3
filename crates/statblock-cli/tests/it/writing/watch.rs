//! `statblock watch`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::support::{Sandbox, tree};

/// A running `watch`, and the lines that it prints.
struct Watch(Child, Receiver<String>);

impl Watch {
    fn start(sandbox: &Sandbox, args: &[&str]) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let child =
            sandbox.command(args).stdout(writer.try_clone().unwrap()).stderr(writer).spawn();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Self(child.unwrap(), lines)
    }

    #[track_caller]
    fn expect(&self, text: &str) {
        while !self.1.recv_timeout(Duration::from_secs(60)).expect(text).contains(text) {}
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Saves as many editors do: to a new file, which then takes the old one's place.
fn save(sandbox: &Sandbox, path: &str, text: &str) {
    sandbox.write(&format!("{path}~"), text);
    fs::rename(sandbox.path(&format!("{path}~")), sandbox.path(path)).unwrap();
}

#[test]
fn it_follows_saves_through_errors_new_folders_and_bases() {
    let sandbox = Sandbox::with_samples();
    let watch = Watch::start(&sandbox, &["watch", "data/crypt-hard"]);
    let assert_built = || {
        watch.expect("wrote");
        sandbox.run(&["build", "data/crypt-hard", "--check"]).success();
    };
    assert_built();

    let (items, text) = ("data/crypt/items.toml", sandbox.read("data/crypt/items.toml"));
    save(&sandbox, items, &text.replace("price = 20", "price = -1"));
    watch.expect("found 1 error");
    save(&sandbox, items, &text.replace("price = 20", "price = 21"));
    assert_built();

    let new = "data/crypt-hard/new/deep/rope.toml";
    for price in [1, 2] {
        save(&sandbox, new, &format!("[item.rope]\nname = \"rope\"\nprice = {price}\n"));
        assert_built();
    }
    fs::remove_file(sandbox.path(new)).unwrap();
    assert_built();

    // Windows renames no folder above one that is watched.
    if cfg!(windows) {
        return;
    }
    fs::rename(sandbox.path("data"), sandbox.path("away")).unwrap();
    watch.expect("can't read");
    sandbox.edit("away/crypt/items.toml", "price = 21", "price = 22");
    fs::rename(sandbox.path("away"), sandbox.path("data")).unwrap();
    assert_built();
}

#[test]
fn its_own_output_and_other_files_start_no_build() {
    let sandbox = Sandbox::with_pack("");
    let watch = Watch::start(&sandbox, &["watch", "--out", "data/game/out"]);
    watch.expect("wrote");
    sandbox.write("data/game/notes.txt", "");
    sandbox.write("data/game/.#content.toml", "");
    assert_eq!(watch.1.recv_timeout(Duration::from_secs(1)).ok(), None);
}

#[test]
fn a_new_project_is_imported_into_renamed_and_built_while_it_is_watched() {
    let sandbox = Sandbox::new();
    sandbox.run(&["init", "."]).success();
    sandbox.write(
        "data/game/deep/er/gems.toml",
        "table.gem.fields.price = 'u8'\ngem.opal.price = 1\n",
    );
    let watch = Watch::start(&sandbox, &["watch"]);
    watch.expect("wrote");
    let assert_built = |text: &str| {
        watch.expect("wrote");
        sandbox.run(&["build", "--check"]).success();
        let mut files = tree(&sandbox.path("generated")).into_values();
        assert!(files.any(|code| String::from_utf8_lossy(&code).contains(text)), "no {text}");
    };

    sandbox.write("gem.csv", "key,price\r\nopal,2\r\nzircon,3\r\n");
    sandbox.run(&["import", "data/game", "gem.csv", "--table", "gem"]).success();
    assert_built("Zircon");
    sandbox.run(&["rename", "data", "gem.opal", "quartz"]).success();
    assert_built("Quartz");
    fs::rename(sandbox.path("data/game/deep"), sandbox.path("data/game/mine")).unwrap();
    assert_built("mine");

    sandbox.edit("data/game/mine/er/gems.toml", "quartz.price = 2", "quartz.price = 177");
    sandbox.run(&["build"]).success();
    sandbox.run(&["build", "--check"]).success();
    drop(watch);
    sandbox.run(&["build"]).success();
    let files = tree(&sandbox.path("")).into_keys();
    let litter =
        Vec::from_iter(files.filter(|path| path.to_string_lossy().contains(".statblock-")));
    assert!(litter.is_empty(), "{litter:?}");
}
