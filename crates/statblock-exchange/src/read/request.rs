//! What the user said about a file, and the faults that keep it from being a table.

use std::ops::Range;
use std::path::Path;

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::limits::Limit;
use statblock_core::name::canonical;
use statblock_core::source::{FileId, Span};

use crate::cell::{quote, snake_case};

/// The usual name of the column of keys.
pub const KEY: &str = "key";
/// Its name where a field has the usual one.
pub const SPARE_KEY: &str = "#key";

/// The advice for a sheet that lacks its column of keys.
pub const KEY_HELP: &str = "name the column that tells the entries apart, as in `--key name`";

/// What the user said about a file.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    /// The file's path.
    pub path: &'a Path,
    /// The file's id, for spans.
    pub file: FileId,

    /// Where the keys are.
    pub keys: Keys<'a>,
    /// What starts the rows to skip. If that is empty, no row is a comment.
    pub comment: Option<&'a str>,
    /// The number of the header's row, if the user gave it.
    pub header: Option<usize>,
    /// The numbers of the rows to leave out.
    pub skip: &'a [usize],
    /// How many rows it may have.
    pub most_rows: Limit,
}

/// Which columns hold the keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keys<'a> {
    /// The one called `key`.
    Usual,
    /// The one of this name, or else those between its commas.
    Named(&'a str),
    /// It doesn't matter, since the sheet is only looked at.
    Unknown,
}

impl Keys<'_> {
    /// The positions among `names` of the columns of keys.
    pub fn find<'a>(self, names: impl Iterator<Item = &'a str> + Clone) -> Option<Vec<usize>> {
        let find = |key: &str| names.clone().position(|name| is_named(name, key));
        match self {
            Self::Usual => Some(vec![find(SPARE_KEY).or_else(|| find(KEY))?]),
            // `is_named` would take `a,b` for `a_b`, and for a row that is split at the wrong mark.
            Self::Named(keys) if keys.contains(',') => {
                (keys.split(',').map(find).collect::<Option<_>>())
                    .or_else(|| Some(vec![find(keys).filter(|_| keys.contains(", "))?]))
            }
            Self::Named(key) => Some(vec![find(key)?]),
            Self::Unknown => Some(vec![0]),
        }
    }
}

impl Request<'_> {
    pub(super) fn span(self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    /// A fault in the shape of the file.
    pub(super) fn fault(self, range: Range<usize>, message: impl Into<String>) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(Code::Sheet, self.span(range), message))
    }

    pub(super) fn no_key(self, range: Range<usize>) -> Box<Diagnostic> {
        let message = match self.keys {
            Keys::Named(keys) if keys.contains(',') => {
                format!("no row has all the columns {}", quote(keys))
            }
            Keys::Named(key) => format!("there is no column {}", quote(key)),
            Keys::Usual | Keys::Unknown => format!("there is no column `{KEY}`"),
        };
        let row = self.header.map(|number| format!(" in row {number}"));
        let mut fault = self.fault(range, message + &row.unwrap_or_default());
        fault.help(KEY_HELP);
        fault
    }

    pub(super) fn within(self, limit: Limit, count: usize, range: Range<usize>) -> Shaped<()> {
        if count <= limit.max {
            return Ok(());
        }
        Err(Box::new(Diagnostic::past_limit(limit, self.span(range), "the sheet")))
    }
}

/// A result, or the one fault that keeps a file from being a table.
pub type Shaped<T> = Result<T, Box<Diagnostic>>;

/// Whether a heading is a spelling of `name`.
pub fn is_named(heading: &str, name: &str) -> bool {
    canonical(heading) == canonical(name) || snake_case(heading) == canonical(name)
}

/// Refuses `text` if it is empty, or was copied with the fence around it.
pub fn check_text(text: &str, request: Request) -> Shaped<()> {
    let start = text.trim_start();
    if start.is_empty() {
        return Err(request.fault(0..0, "the file is empty"));
    } else if start.starts_with("```") {
        let offset = text.len() - start.len();
        let mut fault = request.fault(offset..offset + 3, "the file starts with a code fence");
        fault.help("remove the first and last lines");
        return Err(fault);
    }
    Ok(())
}
