//! Keeping generated text in `OUT_DIR` from one run of a build script to the next.

use std::fs;
use std::path::Path;

use crate::emit::{self, File, Memo};
use crate::model::Pack;

/// The files of a pack's module, made again only where the pack has changed.
pub fn emit(pack: &Pack, out: &Path) -> Vec<File> {
    let Some(compiler) = compiler() else { return emit::emit(pack) };
    let path = out.join(format!(".{}.statblock-memo", pack.name));
    let earlier = fs::read(&path).unwrap_or_default();
    let mut memo = Memo::new(&compiler, &earlier);
    let files = emit::emit_with(pack, &mut memo);
    if memo.made() > 0 {
        // A memo that is missing or half written only slows the next build.
        let _ = fs::write(&path, memo.into_bytes());
    }
    files
}

/// What tells this build script from any other. A version alone would miss a patched compiler.
fn compiler() -> Option<String> {
    let script = fs::metadata(std::env::current_exe().ok()?).ok()?;
    Some(format!("{} {} {:?}", env!("CARGO_PKG_VERSION"), script.len(), script.modified().ok()?))
}
