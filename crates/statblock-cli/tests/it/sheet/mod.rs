//! `import`, and `export` as CSV.

mod random;
mod round_trip;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value as Json;
use snapbox::cmd::OutputAssert;

use crate::support::Sandbox;

const GAME: &str = "data/game";
const CONTENT: &str = "data/game/content.toml";

impl Sandbox {
    /// Imports `rows`, saved as `name`, into the table `monster` of `pack`.
    fn import_as(
        &self,
        pack: &str,
        name: &str,
        rows: impl AsRef<[u8]>,
        flags: &[&str],
    ) -> OutputAssert {
        self.write(name, rows);
        let before = self.files(pack);
        let outcome = self.run(&[&["import", pack, name, "--table", "monster"], flags].concat());
        if !outcome.get_output().status.success() {
            assert_eq!(self.files(pack), before, "a failed import changed the pack");
        }
        outcome
    }

    /// Imports CSV into the pack `game`.
    fn import(&self, rows: impl AsRef<[u8]>) -> OutputAssert {
        self.import_as(GAME, "rows.csv", rows, &[])
    }

    fn monsters(&self, pack: &str) -> Json {
        self.json(&["export", pack, "--format", "json"])["monster"].take()
    }

    fn csv(&self, pack: &str) -> String {
        self.stdout(&["export", pack, "--table", "monster", "--format", "csv"])
    }

    /// The bytes of every file below a folder.
    fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        fn add(path: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
            match fs::read_dir(path) {
                Ok(entries) => entries.for_each(|entry| add(&entry.unwrap().path(), files)),
                Err(_) => files.extend(fs::read(path).ok().map(|bytes| (path.to_owned(), bytes))),
            }
        }
        let mut files = BTreeMap::new();
        add(&self.path(folder), &mut files);
        files
    }
}

/// What a command that must exit with 1 prints to standard error.
fn refusal(outcome: OutputAssert) -> String {
    String::from_utf8(outcome.code(1).get_output().stderr.clone()).unwrap()
}
