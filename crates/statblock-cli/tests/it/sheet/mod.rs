//! The flags, exit codes and manual pages of `import` and `export`.

mod flags;
mod manual;
mod random;
mod rosters;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value as Json;

use crate::support::{Sandbox, tree};

const CONTENT: &str = "data/game/content.toml";

impl Sandbox {
    fn monsters(&self, pack: &str) -> Json {
        self.json(&["export", pack, "--format", "json"])["monster"].take()
    }

    /// The bytes of every file below a folder, if it is there.
    fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let folder = self.path(folder);
        if folder.exists() { tree(&folder) } else { BTreeMap::new() }
    }
}
