//! Bringing an output folder up to date, for build scripts and the command alike.
//!
//! A file is ours if it starts with [`MARKER`]. No other is ever replaced or removed.

mod compare;
mod neighbours;

use std::io;
use std::path::Path;

pub use neighbours::Neighbours;

use crate::emit;
#[cfg(doc)]
use crate::emit::MARKER;
use crate::folders::is_device_name;
use statblock_core::model::Pack;
use statblock_disk::output::{Difference, Mismatch, OutputError};
use statblock_disk::writer::{self, Writer};

/// The generated code of some packs.
#[derive(Debug)]
pub struct Output {
    packs: Vec<(String, Vec<emit::File>)>,
}

/// What follows the name of a pack's folder if Windows would take it for a device. No pack's own
/// name has a hyphen. `statblock::include_pack!` knows this too.
const DEVICE_SUFFIX: &str = "-pack";

/// The folder, in an output folder, that holds the code of the pack with this name.
pub fn pack_folder(name: &str) -> String {
    format!("{name}{}", if is_device_name(name) { DEVICE_SUFFIX } else { "" })
}

impl Output {
    /// Generates the code of `packs`.
    pub fn new(packs: &[Pack]) -> Self {
        Self::in_mode(packs, emit::Mode::Static)
    }

    /// Generates the code of `packs`, for a game that can or can't reload it.
    pub fn in_mode(packs: &[Pack], mode: emit::Mode) -> Self {
        let files = |pack: &Pack| (pack.name.clone(), emit::emit_as(pack, mode));
        Self { packs: packs.iter().map(files).collect::<Vec<_>>() }
    }

    /// A copy in which each of `packs`, as it was made from, tells its users what it was compiled from.
    pub(crate) fn stamped(&self, packs: &[Pack], mode: emit::Mode) -> Self {
        let mut stamped = Self { packs: self.packs.clone() };
        for (pack, (_, files)) in packs.iter().zip(&mut stamped.packs) {
            let root = files.iter_mut().filter(|file| file.path == "mod.rs");
            root.for_each(|file| file.text += &emit::stamp(pack, mode));
        }
        stamped
    }

    /// How the folder `out` differs, line ends aside, once any write there has ended.
    pub fn compare(&self, out: &Path, others: &Neighbours) -> Result<Vec<Difference>, OutputError> {
        writer::settle(out)?;
        Ok(compare::compare(self, out, others)?.differences)
    }

    /// Brings the folder `out` up to date, and tells how it differed. If a file can't be written,
    /// none is.
    pub fn write(&self, out: &Path, others: &Neighbours) -> Result<Vec<Difference>, OutputError> {
        let writer = Writer::create(out)?;
        let comparison = compare::compare(self, out, others)?;
        if let Some(foreign) =
            comparison.differences.iter().find(|difference| difference.kind == Mismatch::Foreign)
        {
            let cause = "it is not a generated file; move it, or choose another output folder";
            return Err(OutputError::of("replace", &foreign.path)(io::Error::other(cause)));
        }
        writer.regenerate(&comparison.writes, &comparison.removals)?;
        Ok(comparison.differences)
    }
}
