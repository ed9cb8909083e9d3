//! Matching a sheet's columns to fields and its rows to entries, and reading its cells.

use std::collections::HashMap;

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::limits;
use statblock_core::model::{Model, Table, TableId, Type, Value};
use statblock_core::name::{self, canonical};
use statblock_core::text::counted;

use super::Options;
use super::written::Written;
use crate::sheet::cell::text::{is_error_value, unguard};
use crate::sheet::cell::{Fault, Literal, Mark, Reader, find_name, quote, snake_case};
use crate::sheet::read::{self, Content, KEY, Place, SPARE_KEY, Sheet, is_named};

/// Reading stops after this many faults, each of which may weigh a whole table for a suggestion.
const MOST_FAULTS: usize = 100;

type Faults = Vec<Diagnostic>;

/// What a row says of its entry.
pub struct Row {
    /// The entry's present key.
    pub key: String,
    /// The cell that names it.
    pub place: Place,
    /// Its values, in order of field.
    pub given: Vec<Given>,
}

/// What a cell says of a field.
pub struct Given {
    /// The field's position.
    pub field: usize,
    pub value: Value,
    pub place: Place,
    /// Whether the cell ends in `%`, as its TOML then should.
    pub is_percentage: bool,
}

impl Row {
    /// What the row says of a field.
    pub fn given(&self, field: usize) -> Option<&Given> {
        self.given.binary_search_by_key(&field, |given| given.field).ok().map(|at| &self.given[at])
    }
}

/// `value`, unless there are faults.
pub fn checked<T>(value: T, mut faults: Faults) -> Result<T, Faults> {
    faults.sort_by_key(|fault| fault.span);
    if let Some(last) = faults.get_mut(MOST_FAULTS - 1) {
        last.note("the rest of the sheet was not read");
        faults.truncate(MOST_FAULTS);
    }
    if faults.is_empty() { Ok(value) } else { Err(faults) }
}

pub fn is_ignored(sheet: &Sheet, column: usize, options: &Options) -> bool {
    options.ignore.iter().any(|name| is_named(&sheet.columns[column].name, name))
}

/// Whether a column holds the keys, and by its name no field.
pub fn is_only_key(sheet: &Sheet, column: usize) -> bool {
    column == sheet.key_column && is_named(&sheet.columns[column].name, KEY)
}

/// For each column, the field that it fills.
pub fn match_columns(
    sheet: &Sheet,
    table: &Table,
    options: &Options,
    faults: &mut Faults,
) -> Vec<Option<usize>> {
    let mut fields = Vec::new();
    let mut first = HashMap::new();
    for (position, column) in sheet.columns.iter().enumerate() {
        let (name, index) = (unguard(&column.name), &table.fields.index);
        let is_key = position == sheet.key_column;
        let is_skipped = is_ignored(sheet, position, options) || (is_key && name == SPARE_KEY);
        let field = find_name(index, name).or_else(|| index.get(&snake_case(name)));
        let field = field.filter(|_| !is_skipped);
        if let Some(earlier) = field.and_then(|field| first.insert(field, column.span)) {
            let message = format!("the column {} appears twice", quote(name));
            faults
                .push_mut(Diagnostic::new(Code::Duplicate, column.span, message))
                .related(earlier, "first here");
        } else if field.is_none() && !is_key && !is_skipped {
            let message = format!("the column {} is no field of `{}`", quote(name), table.key);
            let keys = table.fields.iter().map(|field| field.key.as_str());
            let Fault { code, message, help } =
                Fault::new(Code::UnknownKey, message).suggest(name, keys);
            let fault =
                faults.push_mut(Diagnostic { help, ..Diagnostic::new(code, column.span, message) });
            fault.note("`--ignore` leaves a column out");
        }
        fields.push(field);
    }
    fields
}

/// For each row, the present key of its entry, unless that has a fault.
pub fn keys(
    sheet: &Sheet,
    table: &Table,
    written: &Written,
    options: &Options,
    faults: &mut Faults,
) -> Vec<Option<String>> {
    let mut keys = Vec::new();
    let mut first: HashMap<String, Place> = HashMap::new();
    // A column of names may have the punctuation that keys can't.
    let is_label = options.key.is_some() && !is_only_key(sheet, sheet.key_column);
    for row in &sheet.rows {
        let cell = sheet.key_cell(row);
        let place = row.place(cell);
        let key =
            spelled_key(&cell.content, is_label).and_then(|key| match table.index.get(&key) {
                Some(entry) => Ok(table.entries[entry].key.clone()),
                None => new_key(key, row, sheet, table, written),
            });
        keys.push(key.as_ref().ok().filter(|key| !first.contains_key(*key)).cloned());
        match key.map(|key| (*first.entry(key.clone()).or_insert(place), key)) {
            Ok((earlier, _)) if earlier.row == place.row => {}
            Ok((earlier, key)) => {
                let fault = Fault::new(Code::Duplicate, format!("`{key}` has a row already"));
                faults
                    .push_mut(sheet.diagnostic(place, fault))
                    .related(earlier.span, format!("row {}", earlier.row));
            }
            Err(fault) => faults.push(sheet.diagnostic(place, fault)),
        }
    }
    keys
}

fn spelled_key(content: &Content, is_label: bool) -> Result<String, Fault> {
    let text = match content {
        Content::Text(text) if is_error_value(text.trim()) => {
            return Err(Fault::not_a(text, "a key"));
        }
        Content::Text(text) => unguard(text.trim()),
        Content::Json(Literal::Text(text) | Literal::Number(text)) => text.trim(),
        Content::Json(Literal::Null) => "",
        Content::Json(other) => return Err(Fault::not_a(&other.to_string(), "a key")),
    };
    let (proposal, limit) = (name::propose(text), limits::NAME_LENGTH);
    if text.is_empty() {
        Err(Fault::new(Code::MissingKey, "the row has no key")
            .help("give it one, or remove the row if it is no entry"))
    } else if proposal.len() > limit.max {
        let message = format!("the key is past the `{}` limit of {}", limit.name, limit.max);
        Err(Fault::new(Code::Limit, message))
    } else if proposal.is_empty() {
        Err(Fault::new(Code::InvalidName, format!("{} has no letter or digit", quote(text))))
    } else if is_label || proposal == canonical(text) {
        Ok(proposal)
    } else {
        Err(Fault::new(Code::InvalidName, format!("the key {} has punctuation", quote(text)))
            .help(format!("write `{proposal}`")))
    }
}

/// `key`, if a new entry may have it.
fn new_key(
    key: String,
    row: &read::Row,
    sheet: &Sheet,
    table: &Table,
    written: &Written,
) -> Result<String, Fault> {
    let is_blank =
        |cell: &read::Cell| matches!(&cell.content, Content::Text(text) if text.is_empty());
    let is_total = matches!(key.as_str(), "total" | "totals" | "grand_total" | "sum" | "average")
        && sheet.rows.last().is_some_and(|last| last.number == row.number)
        && row.cells.iter().any(is_blank);
    if table.templates.binary_search(&key).is_ok() {
        Err(Fault::new(Code::Unavailable, format!("`{key}` is a template, which has no row")))
    } else if written.get(&key).is_some() {
        Err(Fault::new(Code::Unavailable, format!("a patch removes `{key}`"))
            .help("remove the row, or the patch"))
    } else if is_total {
        Err(Fault::new(Code::Sheet, "the last row looks like a row of totals")
            .help("remove it, or move it up if it is an entry"))
    } else {
        Ok(key)
    }
}

/// The rows as values. `columns` and `keys` are those that were matched.
pub fn read(
    sheet: &Sheet,
    (pack, table): (&Model, TableId),
    columns: &[Option<usize>],
    keys: Vec<Option<String>>,
    mark: Option<Mark>,
    faults: &mut Faults,
) -> Vec<Row> {
    let fields = &pack[table].fields;
    let is_numeric = |column: usize| {
        let ty = columns[column].map(|field| fields[field].ty.required());
        matches!(ty, Some(Type::Int(_) | Type::Float(_) | Type::Chance))
    };
    let reader = Reader { pack, mark: mark.or_else(|| sheet.decimal_mark(is_numeric)) };
    let mut rows = Vec::new();
    for (row, key) in sheet.rows.iter().zip(keys) {
        let Some(key) = key else { continue };
        let mut given = Vec::new();
        for cell in &row.cells {
            if faults.len() >= MOST_FAULTS {
                return rows;
            }
            let (Some(field), place) = (columns[cell.column], row.place(cell)) else { continue };
            let (read, text) = match &cell.content {
                Content::Text(text) => (reader.cell(text, &fields[field]), Some(text.trim())),
                Content::Json(json) => (reader.member(json, &fields[field]), json.as_text()),
            };
            let is_percentage = text.is_some_and(|text| text.ends_with('%'));
            match read {
                Ok(value) => given.push(Given { field, value, place, is_percentage }),
                Err(fault) => faults.push(sheet.diagnostic(place, fault)),
            }
        }

        given.sort_by_key(|given| given.field);
        rows.push(Row { key, place: row.place(sheet.key_cell(row)), given });
    }
    rows
}

/// A note if some rows are new while some entries have none, as happens when a key is changed.
pub fn unmatched(rows: &[Row], table: &Table, written: &Written) -> Option<String> {
    let new = rows.iter().filter(|row| written.get(&row.key).is_none()).count();
    let is_mostly_whole = (rows.len() - new) * 2 >= table.entries.len() - new;
    let left = table.entries.len() - rows.len();
    (new > 0 && left > 0 && is_mostly_whole).then(|| {
        let entries = counted(left, "entry");
        format!(
            "kept {entries} without a row; to rename one, change its key in the pack and add `was`"
        )
    })
}
