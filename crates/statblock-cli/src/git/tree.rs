//! A commit, or the working tree, as files that packs can be loaded from.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use statblock_core::load::{Files, Item, MANIFEST};
use statblock_disk::Disk;
use statblock_disk::failure::{Failure, Outcome};

use super::repository::{Blob, Blobs, Kind, Repository};

/// The most links that one path may lead through, as on Linux.
const MOST_LINKS: usize = 40;

/// The files of one version under their real paths. Outside the checkout, they are the disk's.
pub struct Tree {
    root: PathBuf,
    /// Where relative paths start.
    here: PathBuf,
    /// Whether the disk comes first inside the checkout too, and git only has what it lacks.
    is_working: bool,
    nodes: BTreeMap<PathBuf, Node>,
    /// A reader for the repository, and one for each submodule.
    readers: Vec<Blobs>,
    /// The submodules whose commits are nowhere to be had.
    lacking: HashMap<PathBuf, String>,
    /// Those of them that have been looked into.
    gaps: RefCell<BTreeSet<(PathBuf, String)>>,
}

enum Node {
    Folder,
    /// A file, with the position of its reader.
    File(usize, Blob),
    Link(PathBuf),
}

impl Tree {
    /// The files of a commit, and of its submodules.
    pub fn of_commit(repository: Repository, commit: &str) -> Outcome<Self> {
        let mut tree = Self::new(&repository.root, &repository.root, false);
        tree.add(repository, Some(commit))?;
        Ok(tree)
    }

    /// The disk, and from the index whatever is not checked out.
    pub fn working(repository: Repository, here: &Path) -> Outcome<Self> {
        let mut tree = Self::new(&repository.root, here, true);
        tree.add(repository, None)?;
        Ok(tree)
    }

    fn new(root: &Path, here: &Path, is_working: bool) -> Self {
        Self {
            root: root.to_owned(),
            here: here.to_owned(),
            is_working,
            nodes: BTreeMap::from([(root.to_owned(), Node::Folder)]),
            readers: Vec::new(),
            lacking: HashMap::new(),
            gaps: RefCell::default(),
        }
    }

    /// Adds the files of a commit, or without one those that are only in the index.
    fn add(&mut self, repository: Repository, commit: Option<&str>) -> Outcome {
        let items = repository.list(commit)?;
        let reader = self.readers.len();
        self.readers.push(repository.blobs(&items, commit)?);
        for item in items {
            let path = repository.root.join(&item.blob.path);
            let node = match item.kind {
                Kind::File => Node::File(reader, item.blob),
                Kind::Link => {
                    let target = self.readers[reader].read(&item.blob, usize::MAX);
                    let target = target.map_err(|cause| Failure::io("read", &path, cause))?;
                    Node::Link(String::from_utf8_lossy(&target).into_owned().into())
                }
                Kind::Submodule if commit.is_none() && path.join(".git").exists() => {
                    self.add(Repository::at(path), None)?;
                    continue;
                }
                Kind::Submodule => {
                    match repository.submodule(&item.blob, commit)? {
                        Some(inner) => self.add(inner, Some(&item.blob.id))?,
                        None => _ = self.lacking.insert(path.clone(), item.blob.id),
                    }
                    Node::Folder
                }
            };
            for folder in path.ancestors().skip(1) {
                if self.nodes.insert(folder.to_owned(), Node::Folder).is_some() {
                    break;
                }
            }
            self.nodes.insert(path, node);
        }
        Ok(())
    }

    /// The folders in which git has a manifest.
    pub fn pack_folders(&self) -> Vec<PathBuf> {
        let is_manifest = |path: &&PathBuf| {
            path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST))
        };
        self.nodes
            .keys()
            .filter(is_manifest)
            .filter_map(|manifest| Some(manifest.parent()?.into()))
            .collect()
    }

    /// The folder and commit of each submodule that was looked into, and couldn't be read.
    pub fn gaps(&self) -> BTreeSet<(PathBuf, String)> {
        self.gaps.borrow().clone()
    }

    fn is_on_disk(&self, real: &Path) -> bool {
        !real.starts_with(&self.root) || self.is_working && real.symlink_metadata().is_ok()
    }

    /// What git has directly in a folder.
    fn children<'a>(&'a self, real: &'a Path) -> impl Iterator<Item = (&'a Path, &'a Node)> {
        let below = self.nodes.range(real.to_owned()..).map(|(path, node)| (&**path, node));
        let below = below.take_while(move |(path, _)| path.starts_with(real));
        below.filter(move |(path, _)| path.parent() == Some(real) && path.starts_with(&self.root))
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.real_path(path).is_ok_and(|real| match self.is_on_disk(&real) {
            true => real.is_dir(),
            false => matches!(self.nodes.get(&real), Some(Node::Folder)),
        })
    }
}

impl Files for Tree {
    fn list(&self, folder: &Path) -> io::Result<Vec<Item>> {
        let real = self.real_path(folder)?;
        let mut items = match self.nodes.get(&real) {
            _ if self.is_on_disk(&real) => Disk.list(&real)?,
            Some(Node::Folder) => Vec::new(),
            _ => return Err(io::ErrorKind::NotADirectory.into()),
        };
        items.extend(self.children(&real).filter(|(path, _)| !self.is_on_disk(path)).map(
            |(path, node)| Item {
                name: path.file_name().unwrap_or_default().to_owned(),
                is_folder: match node {
                    Node::Link(_) => self.is_folder(path),
                    node => matches!(node, Node::Folder),
                },
            },
        ));
        Ok(items)
    }

    fn read(&self, file: &Path, most: usize) -> io::Result<Vec<u8>> {
        let real = self.real_path(file)?;
        match self.nodes.get(&real) {
            _ if self.is_on_disk(&real) => Disk.read(&real, most),
            Some(Node::File(reader, blob)) => self.readers[*reader].read(blob, most),
            _ => Err(io::ErrorKind::IsADirectory.into()),
        }
    }

    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        let mut path = self.here.join(path);
        'links: for _ in 0..=MOST_LINKS {
            let (mut real, mut parts) = (PathBuf::new(), path.components());
            while let Some(part) = parts.next() {
                match part {
                    Component::ParentDir => _ = real.pop(),
                    part => real.push(part),
                }
                if !matches!(part, Component::Normal(_)) {
                    continue;
                }
                if let Some(commit) = self.lacking.get(&real) {
                    self.gaps.borrow_mut().insert((real.clone(), commit.clone()));
                }
                let target = match self.nodes.get(&real) {
                    _ if self.is_on_disk(&real) => match real.symlink_metadata()?.is_symlink() {
                        true => fs::read_link(&real)?,
                        false => continue,
                    },
                    Some(Node::Link(target)) => target.clone(),
                    Some(_) => continue,
                    None => return Err(io::ErrorKind::NotFound.into()),
                };
                real.pop();
                path = real.join(target).join(parts.as_path());
                continue 'links;
            }
            return Ok(real);
        }
        Err(io::Error::other("its links lead in a circle"))
    }
}
