//! Where a new crate gets Statblock's libraries from.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use toml_edit::{DocumentMut, InlineTable};

use super::package::{manifest, real_path};
use statblock_disk::failure::{Failure, Outcome};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The source of the crates `statblock`, `statblock-build` and `statblock-live`.
#[derive(Debug, PartialEq, Eq)]
pub enum Origin {
    /// Two folders. The third is beside the compiler's, and named like it.
    Path { runtime: PathBuf, compiler: PathBuf },
    /// A Git repository.
    Git { url: String, rev: Option<String> },
    /// The registry that this command came from.
    Registry,
}

impl Origin {
    /// The crates in `folder`. If that is relative, so are the paths to them from `dependent`.
    pub fn in_folder(folder: &Path, dependent: &Path) -> Outcome<Self> {
        let from = folder.is_relative().then(|| real_path(dependent)).transpose()?;
        Self::find_crates(&real_path(folder)?, from.as_deref()).ok_or_else(|| {
            Failure::Usage(format!(
                "`{}` doesn't hold the crates `statblock` and `statblock-build`; \
                 give `--path` the root of a Statblock checkout",
                folder.display()
            ))
        })
    }

    /// Wherever the running command was built from.
    pub fn of_this_binary() -> Outcome<Self> {
        let binary = env::current_exe().unwrap_or_default();
        Self::of_binary(&binary, Path::new(env!("CARGO_MANIFEST_DIR"))).ok_or_else(|| {
            Failure::Usage(
                "the source that this command was built from is gone; \
                 name it with `--path DIR` or `--git URL`"
                    .to_owned(),
            )
        })
    }

    /// What follows `name =` in a manifest.
    pub fn dependency(&self, name: &str) -> String {
        match self {
            Self::Registry => format!("\"{VERSION}\""),
            _ => self.table(name).to_string(),
        }
    }

    /// The dependency on a crate that a feature turns on, as TOML.
    pub fn optional_dependency(&self, name: &str) -> String {
        let mut table = self.table(name);
        table.insert("optional", true.into());
        table.to_string()
    }

    fn table(&self, name: &str) -> InlineTable {
        let mut table = InlineTable::new();
        match self {
            Self::Path { runtime, compiler } => {
                let folder = match name {
                    "statblock" => runtime.clone(),
                    _ => {
                        let own = compiler.file_name().unwrap_or_default().to_string_lossy();
                        compiler.with_file_name(own.replace("statblock-build", name))
                    }
                };
                let path = folder.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                table.insert("path", path.into());
            }
            Self::Git { url, rev } => {
                table.insert("git", url.into());
                table.extend(rev.iter().map(|rev| ("rev", rev)));
            }
            Self::Registry => _ = table.insert("version", VERSION.into()),
        }
        table
    }

    /// Cargo builds from `git/checkouts/<repository>/<rev>/crates/<crate>` or
    /// `registry/src/<registry>/<crate>` in its cache, which it may clear at any time.
    fn of_binary(binary: &Path, source: &Path) -> Option<Self> {
        let above: Vec<&Path> = source.ancestors().collect();
        match above[..] {
            [_, _, checkout, repository, cache, ..] if cache.ends_with("git/checkouts") => {
                Self::as_installed(binary).or_else(|| {
                    let database = cache.with_file_name("db").join(repository.file_name()?);
                    let fetched = fs::read_to_string(database.join("FETCH_HEAD")).ok()?;
                    let url = fetched.lines().next()?.rsplit(['\t', ' ']).next()?.to_owned();
                    Some(Self::Git { url, rev: Some(checkout.file_name()?.to_str()?.to_owned()) })
                })
            }
            [_, _, cache, ..] if cache.ends_with("registry/src") => Some(Self::Registry),
            _ => Self::find_crates(source.parent()?, None),
        }
    }

    /// Reads the record that `cargo install` keeps beside its `bin` folder, whose keys are like
    /// `statblock-cli 0.1.0 (git+URL?branch=main#REV)`.
    fn as_installed(binary: &Path) -> Option<Self> {
        let record = fs::read_to_string(binary.ancestors().nth(2)?.join(".crates.toml")).ok()?;
        let record: DocumentMut = record.parse().ok()?;
        let prefix = format!("{} {VERSION} (git+", env!("CARGO_PKG_NAME"));
        let mut installed = record.get("v1")?.as_table()?.iter();
        let source = installed.find_map(|(key, _)| key.strip_prefix(&prefix)?.strip_suffix(')'))?;
        let (url, rev) = source.rsplit_once('#')?;
        Some(Self::Git { url: url.split('?').next()?.to_owned(), rev: Some(rev.to_owned()) })
    }

    /// Looks in `folder` as a checkout, as unpacked packages, and as one of those packages.
    fn find_crates(folder: &Path, from: Option<&Path>) -> Option<Self> {
        let find = |name: &str| {
            let is_one_crate = manifest(folder).is_some();
            let beside = folder.parent().filter(|_| is_one_crate).map(Path::to_owned);
            let homes = [folder.join("crates"), folder.to_owned()].into_iter().chain(beside);
            let mut places =
                homes.flat_map(|home| [home.join(format!("{name}-{VERSION}")), home.join(name)]);
            let found = places.find(|place| {
                manifest(place).is_some_and(|manifest| {
                    manifest.get("package").and_then(|package| package.get("name")?.as_str())
                        == Some(name)
                })
            })?;
            Some(from.map_or_else(|| found.clone(), |from| relative(&found, from)))
        };
        Some(Self::Path { runtime: find("statblock")?, compiler: find("statblock-build")? })
    }
}

/// The way from `from` to `to`, both real paths.
fn relative(to: &Path, from: &Path) -> PathBuf {
    let shared = to.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.to_owned();
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn write(path: PathBuf, text: &str) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[test]
    fn a_git_install_is_traced_even_if_the_binary_moved() {
        let home = tempfile::tempdir().unwrap();
        let home = home.path();
        let source = home.join("git/checkouts/repo-12ab/abc1234/crates/statblock-cli");
        let origin = || Origin::of_binary(&home.join("bin/statblock"), &source);
        assert_eq!(origin(), None);

        write(
            home.join("git/db/repo-12ab/FETCH_HEAD"),
            "abc1234ff\t\tbranch 'x' of file:///repo\n",
        );
        let dependency = origin().unwrap().dependency("statblock");
        assert_eq!(dependency, r#"{ git = "file:///repo", rev = "abc1234" }"#);

        let key = format!("statblock-cli {VERSION} (git+file:///repo.git?branch=x#abc1234ff)");
        write(home.join(".crates.toml"), &format!("[v1]\n{key:?} = [\"statblock\"]\n"));
        let dependency = origin().unwrap().dependency("statblock");
        assert_eq!(dependency, r#"{ git = "file:///repo.git", rev = "abc1234ff" }"#);
    }

    #[test]
    fn a_registry_install_depends_on_its_version() {
        let source = Path::new("/cargo/registry/src/index-12ab/statblock-cli-0.1.0");
        assert_eq!(Origin::of_binary(Path::new(""), source), Some(Origin::Registry));
    }
}
