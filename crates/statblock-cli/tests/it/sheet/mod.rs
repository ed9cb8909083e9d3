//! `import`, and `export` as CSV and as a workbook.

mod cells;
mod computed;
mod editing;
mod faults;
mod files;
mod infer;
mod manual;
mod mistakes;
mod random;
mod related;
mod rosters;
mod round_trip;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value as Json;
use snapbox::cmd::OutputAssert;

use crate::support::{Sandbox, tree};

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

    /// The bytes of every file below a folder, if it is there.
    fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let folder = self.path(folder);
        if folder.exists() { tree(&folder) } else { BTreeMap::new() }
    }
}

/// What a command that must succeed prints to standard error.
fn notes(outcome: OutputAssert) -> String {
    String::from_utf8(outcome.success().get_output().stderr.clone()).unwrap()
}

/// What a command that must exit with 1 prints to standard error.
fn refusal(outcome: OutputAssert) -> String {
    String::from_utf8(outcome.code(1).get_output().stderr.clone()).unwrap()
}
