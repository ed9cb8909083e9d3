//! What the user asks of an import.

use std::path::PathBuf;
use std::str::FromStr;

use encoding_rs::Encoding;

use crate::Mark;
use crate::read::Keys;
use crate::schema::Override;

/// What the user asked for.
#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The files and folders of rows, or the workbooks.
    pub sources: &'a [PathBuf],
    /// The table that is filled. Without one, each sheet of a workbook fills that of its name.
    pub table: Option<&'a str>,
    /// The one sheet of a workbook to take.
    pub sheet: Option<&'a str>,
    /// The dotted path of the rows in each tree, if they are not to be looked for.
    pub rows: Option<&'a str>,
    /// The game's own types, if the schema and the spelling of the data are theirs.
    pub rust: Option<Rust<'a>>,
    /// The types that fields get in place of the proposed ones.
    pub overrides: &'a [Override],
    /// The field whose value picks the file of each new entry.
    pub split: Option<&'a str>,
    /// The column of keys, or several between commas, if that is not the usual one.
    pub key: Option<&'a str>,
    /// Columns that refer to entries by a field.
    pub references: &'a [Reference],
    /// Where the rows go, if they are parts of entries.
    pub nesting: Option<Nesting<'a>>,
    /// Columns to pass over.
    pub ignore: &'a [String],
    /// What starts the rows to pass over. If that is empty, no row is taken for a comment.
    pub comment: Option<&'a str>,
    /// The number of the header's row, if it is not to be looked for.
    pub header: Option<usize>,
    /// The numbers of the rows to pass over.
    pub skip: &'a [usize],
    /// Whether the sheet wins where it would discard a change or a formula of the pack.
    pub overwrite: bool,
    /// Whether a table or field that isn't declared gets a schema.
    pub infer: bool,
    /// Whether entries without a row are removed, or with [`nesting`](Self::nesting) emptied.
    pub prune: bool,
    /// Whether heirs follow their parents where their own cells are untouched.
    pub follow: bool,
    /// The decimal mark, if the user named it.
    pub mark: Option<Mark>,
    /// The encoding, if the user named it.
    pub encoding: Option<&'static Encoding>,
}

/// A type of Rust that serde reads the data as.
#[derive(Clone, Copy)]
pub struct Rust<'a> {
    /// The files and folders that declare it and its parts.
    pub paths: &'a [PathBuf],
    /// Its name.
    pub name: &'a str,
}

/// Each row is an element of a list or set, or a key and a value of a map.
#[derive(Clone, Copy)]
pub struct Nesting<'a> {
    /// The field that holds the collection.
    pub field: &'a str,
    /// The column that names the entry, or several between commas.
    pub parent: &'a str,
}

/// A column that names entries by the values of one of their fields: `COLUMN=TABLE.FIELD`.
#[derive(Clone, Debug)]
pub struct Reference {
    /// The column's heading.
    pub column: String,
    /// The table of the entries.
    pub table: String,
    /// The field, in which no two of them have the same value.
    pub field: String,
}

impl FromStr for Reference {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts =
            text.rsplit_once('=').and_then(|(column, to)| Some((column, to.split_once('.')?)));
        let (column, (table, field)) = parts.ok_or("write it like `monster_id=monster.id`")?;
        Ok(Self { column: column.into(), table: table.into(), field: field.into() })
    }
}

impl<'a> Options<'a> {
    /// Whether a table that isn't declared gets a schema.
    pub fn proposes(&self) -> bool {
        self.infer || self.rust.is_some()
    }

    pub(super) fn keys(&self) -> Keys<'a> {
        self.nesting.map(|nesting| nesting.parent).or(self.key).map_or(Keys::Usual, Keys::Named)
    }
}
