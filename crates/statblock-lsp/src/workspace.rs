//! The packs that the editor can see, and their latest analyses.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use statblock_core::load::{self, Input, LoadError};
use statblock_core::source::{FileId, LayerId};
use statblock_disk::Disk;
use statblock_disk::folders::walk;
use statblock_edit::rename::Analysed;

use crate::buffers::{Buffers, real_path};
use crate::text::Text;

/// One pack, as it was when it was last analysed.
#[derive(Debug)]
pub struct Pack {
    pub analysed: Analysed,
    /// The real path of each file, by which buffers are known.
    paths: Vec<PathBuf>,
    files: HashMap<PathBuf, FileId>,
    texts: Vec<OnceLock<Text>>,
}

impl std::ops::Deref for Pack {
    type Target = statblock_core::Analysis;

    fn deref(&self) -> &Self::Target {
        &self.analysed.analysis
    }
}

impl Pack {
    fn new(input: Input) -> Self {
        let analysed = Analysed::new(input);
        let files = analysed.analysis.sources().iter();
        let paths: Vec<_> = files.map(|(_, file)| real_path(&file.path)).collect();
        Self {
            files: paths.iter().cloned().zip((0..).map(FileId)).collect(),
            texts: paths.iter().map(|_| OnceLock::new()).collect(),
            analysed,
            paths,
        }
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.paths[file.0 as usize]
    }

    pub fn file(&self, real: &Path) -> Option<FileId> {
        self.files.get(real).copied()
    }

    /// The text of a file as it was analysed.
    pub fn text(&self, file: FileId) -> &Text {
        self.texts[file.0 as usize].get_or_init(|| Text::new(self.sources()[file].text().into()))
    }

    /// Whether a file is this pack's own, and not a base's.
    pub fn owns(&self, file: FileId) -> bool {
        self.sources()[file].layer == LayerId(self.analysed.input.layers.len() - 1)
    }

    fn is_of(&self, input: &Input) -> bool {
        fn files(input: &Input) -> impl Iterator<Item = (&Path, &str)> {
            let catalogs = input.catalogs.iter().map(|catalog| &catalog.file);
            let all = input.sources.iter().map(|(_, file)| file).chain(catalogs);
            all.map(|file| (file.path.as_path(), file.text()))
        }
        let old = &self.analysed.input;
        old.faults.len() == input.faults.len()
            && files(old).eq(files(input))
            && old.assets == input.assets
    }
}

/// What has happened since the last analysis.
#[derive(Debug, Default)]
pub struct Changes {
    /// The real paths of the buffers that were edited.
    pub edited: HashSet<PathBuf>,
    /// Whether files or packs may have come, gone or changed on the disk.
    pub on_disk: bool,
}

/// Every pack, by the real path of its folder.
#[derive(Clone, Debug, Default)]
pub struct Workspace {
    packs: BTreeMap<PathBuf, Arc<Pack>>,
}

/// The size and time of each source and each folder of assets, which tell of a change without reading it.
pub type Stamps = BTreeMap<PathBuf, Option<(u64, SystemTime)>>;

impl Workspace {
    pub fn packs(&self) -> impl Iterator<Item = &Pack> {
        self.packs.values().map(Arc::as_ref)
    }

    /// The pack that a file belongs to.
    pub fn owner(&self, real: &Path) -> Option<(&Pack, FileId)> {
        self.packs().find_map(|pack| Some((pack, pack.file(real).filter(|file| pack.owns(*file))?)))
    }

    /// This workspace after `changes`, and what couldn't be read. A pack whose text is the same
    /// keeps its analysis.
    pub fn updated(
        &self,
        roots: &[PathBuf],
        buffers: &Buffers,
        changes: &Changes,
    ) -> (Self, Vec<LoadError>) {
        let (mut next, mut errors) = (Self::default(), Vec::new());
        let mut folders = Vec::new();
        if changes.on_disk {
            folders = find_packs(roots, buffers, &mut errors);
        } else {
            for (real, pack) in &self.packs {
                if changes.edited.iter().any(|path| pack.file(path).is_some()) {
                    folders.extend(
                        pack.analysed.input.layers.last().map(|layer| layer.folder.clone()),
                    );
                } else {
                    next.packs.insert(real.clone(), pack.clone());
                }
            }
        }
        let mut seen = HashSet::new();
        while let Some(folder) = folders.pop() {
            let real = real_path(&folder);
            if next.packs.contains_key(&real) || !seen.insert(real.clone()) {
                continue;
            }
            match load::load_with(buffers, &folder, roots) {
                Ok(input) => {
                    // A base outside the workspace is analysed alone too, as a rename needs.
                    folders.extend(input.layers.iter().map(|layer| layer.folder.clone()));
                    let same = self.packs.get(&real).filter(|old| old.is_of(&input)).cloned();
                    next.packs.insert(real, same.unwrap_or_else(|| Pack::new(input).into()));
                }
                Err(error) => errors.push(error),
            }
        }
        (next, errors)
    }

    /// Those of these packs, and of any that have come below `roots` since.
    pub fn stamps(&self, roots: &[PathBuf]) -> Stamps {
        let below = roots.iter().flat_map(|root| load::find_packs(&Disk, root).unwrap_or_default());
        let packs: BTreeSet<PathBuf> =
            below.map(|folder| real_path(&folder)).chain(self.packs.keys().cloned()).collect();
        let folders = packs.iter().flat_map(|folder| walk(folder));
        let files = folders.flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
        let is_read =
            |path: &PathBuf| is_toml(path) || path.extension().is_some_and(|ending| ending == "po");
        // A folder's time changes when a file comes or goes.
        let assets = self.packs().flat_map(|pack| pack.analysed.input.assets.values().flatten());
        let assets = assets.flat_map(|folder| walk(&folder.path));
        let paths = files.map(|file| file.path()).filter(is_read).chain(assets);
        let stamp = |path: &Path| {
            path.metadata().and_then(|facts| Ok((facts.len(), facts.modified()?))).ok()
        };
        paths.map(|path| (path.clone(), stamp(&path))).collect()
    }
}

fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The folders of the packs that hold an open file or lie below a root.
fn find_packs(roots: &[PathBuf], buffers: &Buffers, errors: &mut Vec<LoadError>) -> Vec<PathBuf> {
    let open = buffers.iter().filter_map(|(_, buffer)| buffer.uri.to_file_path().ok());
    let holder = |file: PathBuf| {
        let mut above = file.ancestors().skip(1);
        above.find(|folder| load::manifest_name(buffers, folder).is_ok()).map(Path::to_owned)
    };
    let mut folders: Vec<PathBuf> = open.filter(|file| is_toml(file)).filter_map(holder).collect();
    for root in roots {
        match load::find_packs(buffers, root) {
            Ok(found) => folders.extend(found),
            Err(error) if error.cause.kind() == std::io::ErrorKind::NotFound => {}
            Err(error) => errors.push(error),
        }
    }
    folders
}
