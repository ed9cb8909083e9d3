//! The archive that a workbook is, and what is said of one that can't be read.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use statblock_core::limits::Limit;
use zip::ZipArchive;

/// Bytes in the parts of a workbook once they are unpacked.
pub const UNPACKED_SIZE: Limit = Limit { name: "workbook size", max: 256 << 20 };

pub type Bytes = Cursor<Arc<[u8]>>;

pub fn past(limit: Limit) -> String {
    format!("it is past the `{}` limit of {}", limit.name, limit.max)
}

pub fn damaged(cause: impl Display) -> String {
    format!("it is damaged, or no workbook: {cause}")
}

/// Refuses an archive that unpacks to too much, whatever sizes it states.
pub fn check_size(archive: &mut ZipArchive<Bytes>) -> Result<(), String> {
    let mut left = UNPACKED_SIZE.max as u64;
    let too_large = || past(UNPACKED_SIZE) + " bytes unpacked";
    for position in 0..archive.len() {
        let part = archive.by_index(position).map_err(damaged)?;
        if part.size() > left {
            return Err(too_large());
        }
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}
