//! Keeping a [`Memo`] in `OUT_DIR` from one run of a build script to the next.

use std::fs;
use std::path::{Path, PathBuf};

use crate::memo::{Fingerprint, Memo};

/// The saved memo of the packs at one path.
pub struct Memory {
    file: PathBuf,
    compiler: Option<String>,
    bytes: Vec<u8>,
}

impl Memory {
    pub fn open(packs: &Path, out: &Path) -> Self {
        let name = Fingerprint::default().with(packs.as_os_str().as_encoded_bytes()).0 as u64;
        let file = out.join(format!(".{name:x}.statblock-memo"));
        Self { compiler: compiler(), bytes: fs::read(&file).unwrap_or_default(), file }
    }

    pub fn memo(&self) -> Memo<'_> {
        match &self.compiler {
            Some(compiler) => Memo::new(compiler, &self.bytes),
            None => Memo::default(),
        }
    }

    pub fn save(&self, memo: Memo<'_>) {
        // A memo that is missing or half written only slows the next build.
        let _ = fs::write(&self.file, memo.into_bytes());
    }
}

/// What tells this build script from any other. A version alone would miss a patched compiler.
fn compiler() -> Option<String> {
    let script = fs::metadata(std::env::current_exe().ok()?).ok()?;
    Some(format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), script.len(), script.modified().ok()?))
}
