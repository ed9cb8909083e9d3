//! The text of a pack and of its bases.

use std::path::PathBuf;

use super::{decode, find};
use crate::diagnostic::Diagnostic;
use crate::model::{AssetFolder, Use};
use crate::source::{LayerId, SourceFile, Sources, Span};

/// The text of one pack and of those that it extends.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The files, by pack and then by path.
    pub sources: Sources,
    /// The packs, bases first; the one that was asked for is last.
    pub layers: Vec<Layer>,
    /// The packs that are named in a `uses`.
    pub uses: Vec<Use>,
    /// What was wrong with the files as files.
    pub faults: Vec<Diagnostic>,
    /// The files of translations, bases first.
    pub catalogs: Vec<super::Catalog>,
    /// For each `under` and the pack that writes it, the folders that exist.
    pub assets: std::collections::BTreeMap<(LayerId, String), Vec<AssetFolder>>,
    /// What happens where two packs, of which neither extends the other, disagree.
    pub conflicts: Conflicts,
    /// The first of the packs that a player has loaded, whose checks share one limit on work.
    pub first_mod: Option<LayerId>,
}

/// How a disagreement between unrelated packs is settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Conflicts {
    /// It is an error.
    #[default]
    Refused,
    /// The later pack has the last word, with a warning.
    LaterWins,
}

/// One pack's folder.
#[derive(Clone, Debug)]
pub struct Layer {
    /// The name in its manifest, if that has been read.
    pub name: Option<String>,
    /// The folder, as the user would type it.
    pub folder: PathBuf,
    /// Its real path, which is one and the same however the folder is reached.
    pub real: PathBuf,
    /// The packs that it extends or uses, directly or not.
    pub bases: Vec<LayerId>,
}

impl Input {
    /// A pack in `folder` that has no files yet.
    pub fn empty(folder: PathBuf) -> Self {
        let layer = Layer { name: None, real: folder.clone(), folder, bases: Vec::new() };
        Self { layers: vec![layer], ..Self::default() }
    }

    /// A pack of these paths and texts that extends nothing.
    pub fn in_memory(files: &[(&str, &str)]) -> Self {
        let mut input = Self::empty(".".into());
        for (relative, text) in files {
            input.put(relative, text);
        }
        input
    }

    /// Puts `text` in place of the file at `relative` in the last pack, or adds it, in memory only.
    pub fn put(&mut self, relative: &str, text: &str) {
        let layer = LayerId(self.layers.len() - 1);
        let path = find::join(&self.layers[layer.0].folder, relative);
        let file =
            SourceFile::new(path, relative.to_owned(), layer, decode::normalise(text.to_owned()));
        let old =
            self.sources.iter().find(|(_, old)| old.layer == layer && old.relative == relative);
        match old.map(|(id, _)| id) {
            Some(id) => {
                self.sources[id] = file;
                self.faults.retain(|fault| fault.span.file != id);
            }
            None => _ = self.sources.add(file),
        }
    }

    /// The pack that a span lies in.
    pub fn layer(&self, span: Span) -> LayerId {
        self.sources[span.file].layer
    }

    /// Whether the pack that `later` lies in extends the one that `earlier` lies in.
    pub fn inherits(&self, later: Span, earlier: Span) -> bool {
        self.layers[self.layer(later).0].bases.contains(&self.layer(earlier))
    }
}
