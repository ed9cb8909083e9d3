//! Compiles and runs emitted code, in a crate of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use statblock_build::Disk;
use statblock_build::emit::emit;
use statblock_core::Analysis;
use statblock_core::load::{Input, load};
use statblock_core::model::Pack;

use crate::support::repository;

/// The pack that `input` compiles to. Warnings are let through.
#[track_caller]
pub fn checked(input: Input) -> Pack {
    Analysis::new(input).into_pack().unwrap()
}

/// The pack in a folder below the workspace's root.
#[track_caller]
pub fn pack_at(folder: &str) -> Pack {
    checked(load(&Disk, &repository(folder)).unwrap())
}

/// A pack called `name`, of one data file.
#[track_caller]
pub fn pack_of(name: &str, toml: &str) -> Pack {
    let manifest = format!("[pack]\nname = \"{name}\"\nformat = 1\n");
    checked(Input::in_memory(&[("pack.toml", &manifest), ("data.toml", toml)]))
}

fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("nested")
}

/// A package that depends on `statblock`.
///
/// Its sources bring a pack in with `include!("<pack name>/mod.rs")`.
pub struct Scratch {
    folder: PathBuf,
}

impl Scratch {
    /// A package in edition 2024 with every feature of `statblock`, `serde_json` and `bincode`.
    /// No two tests may use one name.
    pub fn new(name: &str) -> Self {
        let dependencies = r#"
            bincode = "1"
            serde_json = "1"
        "#;
        Self::with(name, "2024", &["odds", "rand", "serde"], dependencies)
    }

    /// A package in `edition` with these features of `statblock`, and more lines of dependencies.
    pub fn with(name: &str, edition: &str, features: &[&str], dependencies: &str) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scratch").join(name);
        let _ = fs::remove_dir_all(&folder);
        let statblock = repository("crates/statblock");
        let manifest = format!(
            r#"
            package = {{ name = "scratch_{name}", edition = "{edition}" }}
            workspace = {{}}
            profile.dev = {{ debug = false, incremental = false }}
            [dependencies]
            statblock = {{ path = {statblock:?}, features = {features:?} }}
            {dependencies}
            "#
        );
        let scratch = Self { folder };
        scratch.file("Cargo.toml", &manifest);
        // The workspace's versions are the ones that are there to be had offline.
        fs::copy(repository("Cargo.lock"), scratch.folder.join("Cargo.lock")).unwrap();
        scratch
    }

    /// Has Cargo call the dependency `statblock` by another name.
    pub fn rename_dependency(&self, name: &str) -> &Self {
        let manifest = fs::read_to_string(self.folder.join("Cargo.toml")).unwrap();
        let renamed = format!("{name} = {{ package = 'statblock',");
        self.file("Cargo.toml", &manifest.replace("statblock = {", &renamed))
    }

    /// Writes a file of the package.
    pub fn file(&self, path: &str, text: &str) -> &Self {
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    /// Writes a pack's generated files under `src/<pack name>`.
    pub fn pack(&self, pack: &Pack) -> &Self {
        for file in emit(pack) {
            self.file(&format!("src/{}/{}", pack.name, file.path), &file.text);
        }
        self
    }

    /// Runs a program, and gives what it printed.
    #[track_caller]
    pub fn run(&self, main: &str) -> String {
        self.file("src/main.rs", main).cargo("run")
    }

    /// Whether Clippy is installed, which it isn't in a minimal toolchain.
    pub fn has_clippy() -> bool {
        let version = Command::new(env!("CARGO")).args(["clippy", "--version"]).output();
        version.is_ok_and(|output| output.status.success())
    }

    /// A page that `cargo doc` has written for the package.
    pub fn documentation(&self, page: &str) -> String {
        let name = self.folder.file_name().unwrap().display();
        fs::read_to_string(target().join(format!("doc/scratch_{name}/{page}"))).unwrap()
    }

    /// Runs Cargo with these words, and gives its standard output. It must succeed without a warning.
    #[track_caller]
    pub fn cargo(&self, words: &str) -> String {
        let output = Command::new(env!("CARGO"))
            .args(words.split(' '))
            .args(["--offline", "--quiet"])
            .env("CARGO_TARGET_DIR", target())
            .current_dir(&self.folder)
            .output()
            .unwrap();
        let (stdout, stderr) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let folder = self.folder.display();
        assert!(
            output.status.success() && stderr.is_empty(),
            "`cargo {words}` in {folder}:\n{stderr}{stdout}"
        );
        stdout.into_owned()
    }
}
