//! Reading a repository's objects. Nothing here touches its working tree, index or references.

use std::cell::RefCell;
use std::collections::HashSet;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread;

use statblock_disk::failure::{Failure, Outcome};

/// A checkout, or a submodule that isn't checked out.
#[derive(Clone)]
pub struct Repository {
    /// The real path of its top folder.
    pub root: PathBuf,
    /// Where its objects are, if that folder doesn't say.
    git_dir: Option<PathBuf>,
}

/// Something in a commit or in the index.
pub struct Item {
    pub kind: Kind,
    pub blob: Blob,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Link,
    Submodule,
}

/// An object under one path.
pub struct Blob {
    /// The path below the root, with `/`.
    pub path: String,
    /// The name of the object, which for a submodule is a commit.
    pub id: String,
}

fn unavailable(cause: io::Error) -> Failure {
    Failure::Io(format!("can't run `git`: {cause}"))
}

/// What a command prints when it is given `input`, or else its complaint.
fn run(command: &mut Command, input: &str) -> io::Result<Result<Vec<u8>, String>> {
    let mut child = command.stderr(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take();
    let output = thread::scope(|scope| {
        // A command that stops reading has failed, which its status tells.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let complaint = complaint.trim().trim_start_matches("fatal: ").to_owned();
    Ok(if output.status.success() { Ok(output.stdout) } else { Err(complaint) })
}

/// What a command prints, as text without the last line end, or else its complaint.
fn text(command: &mut Command, input: &str) -> Outcome<Result<String, String>> {
    Ok(run(command, input).map_err(unavailable)?.map(|bytes| {
        let text = String::from_utf8_lossy(&bytes);
        text.strip_suffix('\n').unwrap_or(&text).to_owned()
    }))
}

impl Repository {
    /// The checkout whose top folder is `root`.
    pub fn at(root: PathBuf) -> Self {
        Self { root, git_dir: None }
    }

    /// The checkout that `folder` lies in.
    pub fn around(folder: &Path) -> Outcome<Self> {
        let up = Self::at(folder.to_owned()).ask(&["rev-parse", "--show-cdup"])?;
        let up = up.map_err(|complaint| {
            let folder = folder.display();
            Failure::Usage(format!(
                "`--git` needs a checkout, but at `{folder}` git says: {complaint}"
            ))
        })?;
        folder
            .join(up)
            .canonicalize()
            .map(Self::at)
            .map_err(|error| Failure::io("read", folder, error))
    }

    fn git(&self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        // A hook sets these relative to its own folder, and for its own repository.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        match &self.git_dir {
            Some(folder) => command.current_dir(folder).args(["--git-dir=.", "--work-tree=."]),
            None => command.current_dir(&self.root),
        };
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
        command
    }

    /// A command that takes attributes from `commit`. Before git 2.41 they are the working tree's.
    fn git_as_of(&self, commit: Option<&str>, args: &[&str]) -> Command {
        let mut command = self.git(args);
        command.envs(commit.map(|commit| ("GIT_ATTR_SOURCE", commit)));
        command
    }

    fn ask(&self, args: &[&str]) -> Outcome<Result<String, String>> {
        text(&mut self.git(args), "")
    }

    /// The checkout that has this one as a submodule.
    pub fn superproject(&self) -> Outcome<Option<Self>> {
        let root = self.ask(&["rev-parse", "--show-superproject-working-tree"])?.ok();
        Ok(root.and_then(|root| Path::new(&root).canonicalize().ok()).map(Self::at))
    }

    /// The name of the commit that `rev` stands for, if there is one.
    pub fn commit(&self, rev: &str) -> Outcome<Option<String>> {
        let resolve = |rev: &str| -> Outcome<Option<String>> {
            let id = self.ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", rev])?;
            Ok(id.ok().filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit())))
        };
        // A suffix on `rev` itself would become part of a search such as `:/text`.
        resolve(rev)?.map_or(Ok(None), |id| resolve(&format!("{id}^{{commit}}")))
    }

    /// Everything in a commit. Without one, the submodules in the index and the files that a
    /// sparse checkout leaves out.
    pub fn list(&self, commit: Option<&str>) -> Outcome<Vec<Item>> {
        let listing = match commit {
            Some(commit) => self.ask(&["ls-tree", "-r", "-z", "--full-tree", commit])?,
            None => self.ask(&["ls-files", "-z", "-t", "--stage"])?,
        };
        let listing = listing.map_err(|complaint| Failure::io("list", &self.root, complaint))?;
        let item = |line: &str| {
            let (head, path) = line.split_once('\t')?;
            let (mode, id) = match head.split(' ').collect::<Vec<_>>()[..] {
                [mode, _, id] | ["S", mode, id, _] | [_, mode @ "160000", id, _] => (mode, id),
                _ => return None,
            };
            let kind = match mode {
                "120000" => Kind::Link,
                "160000" => Kind::Submodule,
                _ => Kind::File,
            };
            let is_inside =
                Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
            is_inside
                .then(|| Item { kind, blob: Blob { path: path.to_owned(), id: id.to_owned() } })
        };
        Ok(listing.split('\0').filter_map(item).collect())
    }

    /// A repository that has the commit of a submodule of `commit`, or of the index. Git keeps the
    /// objects of one that has been moved or removed under its name.
    pub fn submodule(&self, link: &Blob, commit: Option<&str>) -> Outcome<Option<Self>> {
        let root = self.root.join(&link.path);
        let mut candidates = vec![Self::at(root.clone())];
        candidates.retain(|candidate| candidate.root.join(".git").exists());
        let modules = format!("{}:.gitmodules", commit.unwrap_or_default());
        let paths = self.ask(&["config", "-z", "--blob", &modules, "--list"])?.unwrap_or_default();
        let ending = format!(".path\n{}", link.path);
        let name = paths
            .split('\0')
            .find_map(|line| line.strip_prefix("submodule.")?.strip_suffix(&ending));
        if let Some(name) = name.filter(|name| !name.contains(".."))
            && let Ok(kept) = self.ask(&["rev-parse", "--git-path", &format!("modules/{name}")])?
        {
            let kept = self.git_dir.as_ref().unwrap_or(&self.root).join(kept);
            candidates.extend(kept.is_dir().then_some(Self { root, git_dir: Some(kept) }));
        }
        for candidate in candidates {
            if candidate.commit(&link.id)?.is_some() {
                return Ok(Some(candidate));
            }
        }
        Ok(None)
    }

    /// A reader of `items`, which are those of `commit` or of the index.
    pub fn blobs(&self, items: &[Item], commit: Option<&str>) -> Outcome<Blobs> {
        self.prefetch(items)?;
        let files = items.iter().filter(|item| item.kind == Kind::File);
        let paths: String = files.map(|item| format!("{}\0", item.blob.path)).collect();
        let mut command =
            self.git_as_of(commit, &["check-attr", "-z", "--stdin", "filter", "ident"]);
        let answers = text(&mut command, &paths)?;
        let answers =
            answers.map_err(|error| Failure::io("read the attributes in", &self.root, error))?;
        let answers: Vec<&str> = answers.split('\0').collect();
        let filtered =
            answers.chunks_exact(3).filter(|answer| !matches!(answer[2], "unspecified" | "unset"));
        Ok(Blobs {
            repository: self.clone(),
            commit: commit.map(str::to_owned),
            filtered: filtered.map(|answer| answer[0].to_owned()).collect(),
            batch: RefCell::new(self.git(&["cat-file", "--batch"]).spawn().map_err(unavailable)?),
        })
    }

    /// Has a partial clone fetch what packs are made of in one go, and not once for each file.
    fn prefetch(&self, items: &[Item]) -> Outcome {
        let is_wanted = |item: &&Item| {
            let path = item.blob.path.to_ascii_lowercase();
            let is_read = [".toml", ".gitattributes", ".gitmodules"]
                .iter()
                .any(|ending| path.ends_with(ending));
            item.kind == Kind::Link || item.kind == Kind::File && is_read
        };
        let ids: String =
            items.iter().filter(is_wanted).map(|item| format!("{}\n", item.blob.id)).collect();
        let partial = r"^(remote\..*\.promisor|extensions\.partialclone)$";
        if !ids.is_empty() && self.ask(&["config", "--get-regexp", partial])?.is_ok() {
            // This asks for all that it lacks at once. If it fails, reading says which file and why.
            let mut command = self.git(&["pack-objects", "--stdout", "--quiet", "--window=0"]);
            let _ = run(command.stdout(Stdio::null()), &ids);
        }
        Ok(())
    }
}

/// Reads files as a checkout would write them.
pub struct Blobs {
    repository: Repository,
    commit: Option<String>,
    /// The paths whose stored bytes are not their content, as with Git LFS or git-crypt.
    filtered: HashSet<String>,
    /// A `git cat-file --batch`.
    batch: RefCell<Child>,
}

impl Blobs {
    /// The first `most` bytes of a file.
    pub fn read(&self, Blob { path, id }: &Blob, most: usize) -> io::Result<Vec<u8>> {
        // With filters, a batch would give the sizes of the stored bytes.
        if self.filtered.contains(path) {
            let args = ["cat-file", "--filters", &format!("--path={path}"), id];
            let mut command = self.repository.git_as_of(self.commit.as_deref(), &args);
            let mut bytes = run(&mut command, "")?.map_err(io::Error::other)?;
            bytes.truncate(most);
            return Ok(bytes);
        }
        let Child { stdin: Some(asking), stdout: Some(answers), .. } =
            &mut *self.batch.borrow_mut()
        else {
            unreachable!("both streams are piped")
        };
        writeln!(asking, "{id}")?;
        answer(&mut BufReader::new(answers), most as u64)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.batch.get_mut().wait();
    }
}

/// One whole answer of `git cat-file --batch`, of which `most` bytes are kept.
fn answer(answers: &mut impl BufRead, most: u64) -> io::Result<Vec<u8>> {
    let mut head = String::new();
    answers.read_line(&mut head)?;
    let size: Option<u64> = head.trim_end().rsplit(' ').next().and_then(|size| size.parse().ok());
    let size = size.ok_or_else(|| io::Error::other("the repository lacks its content"))?;
    let (mut bytes, kept) = (Vec::new(), size.min(most));
    answers.take(kept).read_to_end(&mut bytes)?;
    if io::copy(&mut answers.take(size - kept + 1), &mut io::sink())? <= size - kept {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}
