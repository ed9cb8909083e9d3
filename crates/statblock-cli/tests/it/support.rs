//! Running the command in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};

use snapbox::cmd::Command;
use tempfile::TempDir;

/// The root of the checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A temporary folder outside the checkout.
pub struct Sandbox(TempDir);

impl Sandbox {
    /// An empty folder.
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder with the sample packs in `data/crypt` and `data/crypt-hard`.
    pub fn with_samples() -> Self {
        let sandbox = Self::new();
        for pack in ["crypt", "crypt-hard"] {
            let to = sandbox.path(&format!("data/{pack}"));
            snapbox::dir::copy_template(checkout().join("samples").join(pack), to).unwrap();
        }
        sandbox
    }

    /// A folder with the pack `game` in `data/game`, whose `content.toml` holds `toml`.
    pub fn with_pack(toml: &str) -> Self {
        let sandbox = Self::new();
        sandbox.write("data/game/pack.toml", "[pack]\nname = \"game\"\nformat = 1\n");
        sandbox.write("data/game/content.toml", toml);
        sandbox
    }

    /// The full path of something in the folder.
    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file, and the folders above it.
    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    /// The text of a file.
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Replaces the first `old` in a file, which must have one.
    pub fn edit(&self, relative: &str, old: &str, new: &str) {
        let text = self.read(relative);
        assert!(text.contains(old), "{relative} has no `{old}`");
        self.write(relative, text.replacen(old, new, 1));
    }

    /// The command with these arguments, ready to run in the folder.
    pub fn command(&self, args: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_statblock"));
        command.current_dir(self.0.path()).args(args);
        command
    }

    /// Runs the command: `sandbox.run(&["check"]).code(1).stderr_eq(str![..])`.
    #[must_use]
    pub fn run(&self, args: &[&str]) -> snapbox::cmd::OutputAssert {
        Command::from_std(self.command(args)).assert()
    }

    /// The standard output of a command that must succeed.
    pub fn stdout(&self, args: &[&str]) -> String {
        String::from_utf8(self.run(args).success().get_output().stdout.clone()).unwrap()
    }

    /// The JSON that a command prints, which must succeed.
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.stdout(args)).unwrap()
    }
}

/// Runs Cargo offline on the crate in `folder`, with the checkout's versions of dependencies.
#[must_use]
pub fn cargo(folder: &Path, args: &[&str]) -> snapbox::cmd::OutputAssert {
    Command::from_std(cargo_command(folder, args)).assert()
}

/// The same, not yet started.
pub fn cargo_command(folder: &Path, args: &[&str]) -> std::process::Command {
    if !folder.join("Cargo.lock").exists() {
        fs::copy(checkout().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    }
    let mut command = std::process::Command::new(env!("CARGO"));
    command
        .current_dir(folder)
        .args(["--offline", "--color", "never"])
        .args(args)
        .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("nested"))
        // Tests and build scripts then share one build of the compiler.
        .env("CARGO_PROFILE_DEV_DEBUG", "0")
        .env("CARGO_INCREMENTAL", "0")
        .env_remove("CARGO_TERM_QUIET")
        .env_remove("RUST_BACKTRACE");
    command
}

/// What a command printed: its standard output, then its standard error.
pub fn printed(run: snapbox::cmd::OutputAssert) -> String {
    let output = run.get_output();
    String::from_utf8([&output.stdout[..], &output.stderr[..]].concat()).unwrap()
}

/// The files below `folder` and their bytes, by relative path.
pub fn tree(folder: &Path) -> std::collections::BTreeMap<PathBuf, Vec<u8>> {
    let files = snapbox::dir::Walk::new(folder).map(Result::unwrap).filter(|path| path.is_file());
    files.map(|path| (path.strip_prefix(folder).unwrap().into(), fs::read(path).unwrap())).collect()
}

/// The language and text of each fenced block in a page of the manual.
pub fn code_blocks(page: &str) -> Vec<(String, String)> {
    let page = fs::read_to_string(checkout().join("docs").join(page)).unwrap();
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.map(|(language, text)| (language.to_owned(), text.to_owned())).collect()
}
