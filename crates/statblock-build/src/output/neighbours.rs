//! Telling the output of a renamed or deleted pack from that of a pack which is built separately.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Disk, folders};
use statblock_core::load;

/// Past this many folders the search gives up, and the pack counts as alive.
const MOST_SEARCHED: usize = 10_000;

/// What becomes of the output of packs that are not being built.
#[derive(Debug)]
pub enum Neighbours {
    /// It stays.
    Kept,
    /// It is removed, unless a pack of that name is among `known` or lies below `root`.
    KeptIfAlive {
        /// Where to look for packs.
        root: PathBuf,
        /// The names of packs that need no looking for.
        known: Vec<String>,
    },
}

impl Neighbours {
    /// The rule for building `path` into `out`. Building one pack says nothing of any other.
    pub fn of(path: &Path, out: &Path) -> Self {
        if path.is_file() || load::manifest_name(&Disk, path).is_ok() {
            Self::Kept
        } else {
            Self::KeptIfAlive { root: folders::parent(out), known: Vec::new() }
        }
    }

    pub(super) fn keeps(&self, name: &str) -> bool {
        match self {
            Self::Kept => true,
            Self::KeptIfAlive { root, known } => {
                known.iter().any(|known| known == name)
                    || folders::walk(root).enumerate().any(|(searched, folder)| {
                        searched == MOST_SEARCHED || may_be_named(&folder, name)
                    })
            }
        }
    }
}

/// A pack whose name can't be read today may have any.
fn may_be_named(folder: &Path, name: &str) -> bool {
    let Ok(manifest) = load::manifest_name(&Disk, folder) else { return false };
    let text = fs::read(folder.join(manifest)).ok().and_then(|bytes| load::decode(&bytes).ok());
    text.and_then(|text| load::declared_name(&text)).is_none_or(|declared| declared == name)
}
