//! The places of one name in several packs.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use statblock_core::Analysis;
use statblock_core::load::Input;
use statblock_core::source::{FileId, Span};

/// A pack's analysis, with its files known by paths that are the same for every pack.
#[derive(Debug)]
pub struct Analysed {
    /// What was analysed.
    pub input: Input,
    /// What came of it.
    pub analysis: Analysis,
    paths: Vec<PathBuf>,
    files: HashMap<PathBuf, FileId>,
}

/// A stretch of a file, whichever pack reads it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    /// The file, below the real path of its pack's folder.
    pub file: PathBuf,
    /// The first byte.
    pub start: usize,
    /// The byte after the last.
    pub end: usize,
}

impl Site {
    /// The bytes covered.
    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

impl Analysed {
    /// Analyses a pack.
    pub fn new(input: Input) -> Self {
        let analysis = Analysis::new(input.clone());
        let paths: Vec<PathBuf> = (analysis.sources().iter())
            .map(|(_, file)| input.layers[file.layer.0].real.join(&file.relative))
            .collect();
        let files = paths.iter().cloned().zip((0..).map(FileId)).collect();
        Self { analysis, input, paths, files }
    }

    /// A file's path below the real path of its pack's folder.
    pub fn path(&self, file: FileId) -> &Path {
        &self.paths[file.0 as usize]
    }

    /// The file with such a path, if this pack reads it.
    pub fn file(&self, path: &Path) -> Option<FileId> {
        self.files.get(path).copied()
    }

    /// The site of one of this pack's spans.
    pub fn site(&self, span: Span) -> Site {
        let Range { start, end } = span.range();
        Site { file: self.path(span.file).to_owned(), start, end }
    }

    /// Where the name at `site` is declared, as this pack sees it.
    pub fn declaration(&self, site: &Site) -> Option<Span> {
        let found = self.analysis.index().at(self.file(&site.file)?, site.start)?;
        Some(found.declared)
    }
}

/// Every place of the name at `site`, and whether it declares the name.
///
/// There may be several declarations, as where an overlay lists the values of an enum again.
pub fn sites(packs: &[&Analysed], site: &Site) -> BTreeMap<Site, bool> {
    let (mut found, mut followed) = (BTreeMap::new(), HashSet::new());
    let mut pending = vec![site.clone()];
    while let Some(site) = pending.pop() {
        for (position, pack) in packs.iter().enumerate() {
            let declared = pack.declaration(&site);
            let Some(declared) = declared.filter(|span| followed.insert((position, *span))) else {
                continue;
            };
            for occurrence in pack.analysis.index().occurrences_of(declared) {
                let site = pack.site(occurrence.span);
                let is_declaration = found.entry(site.clone()).or_insert_with(|| {
                    pending.push(site);
                    false
                });
                *is_declaration |= occurrence.span == declared;
            }
        }
    }
    found
}
