//! Reading a repository's objects. Nothing here touches its working tree, index or references.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};

use statblock_core::limits::FILE_SIZE;

use statblock_tools::failure::{Failure, Outcome};

/// A checkout.
pub struct Repository {
    /// The real path of its top folder.
    pub root: PathBuf,
}

/// A file of a commit.
pub struct Item {
    /// Its path below the root.
    pub path: PathBuf,
    pub kind: ItemKind,
    /// The name of its object.
    pub id: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ItemKind {
    File,
    Link,
    Submodule,
}

fn git(folder: &Path) -> Command {
    let mut command = Command::new("git");
    // A hook sets these relative to its own folder, and for its own repository.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    command.current_dir(folder).stdin(Stdio::null());
    command
}

fn unavailable(cause: io::Error) -> Failure {
    Failure::Io(format!("can't run `git`: {cause}"))
}

/// What a command prints, or else its complaint.
fn output(folder: &Path, args: &[&str]) -> Outcome<Result<String, String>> {
    let output = git(folder).args(args).output().map_err(unavailable)?;
    Ok(if output.status.success() {
        let text = String::from_utf8_lossy(&output.stdout);
        Ok(text.strip_suffix('\n').unwrap_or(&text).to_owned())
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned())
    })
}

impl Repository {
    /// The checkout that `folder` lies in.
    pub fn around(folder: &Path) -> Outcome<Self> {
        let up = output(folder, &["rev-parse", "--show-cdup"])?.map_err(|complaint| {
            let folder = folder.display();
            Failure::Usage(format!(
                "`--git` needs a checkout, but at `{folder}` git says: {complaint}"
            ))
        })?;
        let root = folder.join(up).canonicalize().map_err(|it| Failure::io("read", folder, it))?;
        Ok(Self { root })
    }

    /// The name of the commit that `rev` stands for, if there is one.
    pub fn commit(&self, rev: &str) -> Outcome<Option<String>> {
        let resolve = |rev: &str| -> Outcome<Option<String>> {
            let id =
                output(&self.root, &["rev-parse", "--verify", "--quiet", "--end-of-options", rev])?;
            Ok(id.ok().filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit())))
        };
        // A suffix on `rev` itself would become part of a search such as `:/text`.
        resolve(rev)?.map_or(Ok(None), |id| resolve(&format!("{id}^{{commit}}")))
    }

    /// Every file of a commit.
    pub fn list(&self, commit: &str) -> Outcome<Vec<Item>> {
        let listing = output(&self.root, &["ls-tree", "-r", "-z", "--full-tree", commit])?
            .map_err(|complaint| Failure::Io(format!("git can't list `{commit}`: {complaint}")))?;
        let item = |line: &str| {
            let (head, path) = line.split_once('\t')?;
            let (kind, path) = match head.split(' ').next()? {
                "120000" => (ItemKind::Link, PathBuf::from(path)),
                "160000" => (ItemKind::Submodule, PathBuf::from(path)),
                _ => (ItemKind::File, PathBuf::from(path)),
            };
            let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
            is_inside.then_some(Item { path, kind, id: head.rsplit(' ').next()?.to_owned() })
        };
        Ok(listing.split('\0').filter_map(item).collect())
    }

    /// Hands the bytes of each item to `take`, up to one past the limit on a file's size.
    pub fn read(
        &self,
        items: &[&Item],
        mut take: impl FnMut(&Item, Vec<u8>) -> Outcome,
    ) -> Outcome {
        let mut command = git(&self.root);
        command.args(["cat-file", "--batch"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().map_err(unavailable)?;
        let (Some(mut asking), Some(answers)) = (child.stdin.take(), child.stdout.take()) else {
            unreachable!("both streams are piped")
        };
        let mut answers = BufReader::new(answers);
        let outcome = items.iter().try_for_each(|item| {
            let bytes = writeln!(asking, "{}", item.id).and_then(|()| blob(&mut answers));
            take(item, bytes.map_err(|cause| Failure::io("read the old", &item.path, cause))?)
        });
        drop((asking, answers));
        child.wait().map_err(unavailable)?;
        outcome
    }
}

/// One answer of `git cat-file --batch`.
fn blob(answers: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut head = String::new();
    answers.read_line(&mut head)?;
    let size: Option<u64> = head.trim_end().rsplit(' ').next().and_then(|size| size.parse().ok());
    let size = size.ok_or_else(|| io::Error::other("the repository lacks its content"))?;
    let (mut bytes, kept) = (Vec::new(), size.min(FILE_SIZE.max as u64 + 1));
    answers.take(kept).read_to_end(&mut bytes)?;
    if io::copy(&mut answers.take(size - kept + 1), &mut io::sink())? <= size - kept {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(bytes)
}
