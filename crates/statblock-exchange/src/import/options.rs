//! What the user asks of an import.

use std::path::Path;
use std::str::FromStr;

use encoding_rs::Encoding;

use crate::Mark;
use crate::read::{Keys, Sheet};

/// What the user asked for.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// The file of rows, or the workbook.
    pub file: &'a Path,
    /// The table that is filled. Without one, each sheet of a workbook fills that of its name.
    pub table: Option<&'a str>,
    /// The one sheet of a workbook to take.
    pub sheet: Option<&'a str>,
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
    /// The import of `file` with no flags.
    pub fn new(file: &'a Path) -> Self {
        let (table, sheet, key, nesting, comment, mark, encoding) = Default::default();
        let (references, ignore, infer, prune, follow) = Default::default();
        Self {
            file,
            table,
            sheet,
            key,
            references,
            nesting,
            ignore,
            comment,
            infer,
            prune,
            follow,
            mark,
            encoding,
        }
    }

    pub(super) fn keys(&self) -> Keys<'a> {
        self.nesting.map(|nesting| nesting.parent).or(self.key).map_or(Keys::Usual, Keys::Named)
    }

    /// The columns that may fill fields.
    pub(super) fn value_columns(&self, sheet: &Sheet) -> Vec<usize> {
        let is_left_out = |column: &usize| {
            self.ignore.iter().any(|name| sheet.columns[*column].is_called(name))
                || (self.nesting.is_some() && sheet.key_columns.contains(column))
        };
        (0..sheet.columns.len()).filter(|column| !is_left_out(column)).collect()
    }
}
