//! Reading a sheet's cells as the values of entries.

use statblock_core::model::{Model, Table, TableId, Type, Value};
use statblock_core::text::counted;

use super::Options;
use super::columns::{self, Targets, type_at};
use super::computed::{self, Overrides};
use super::jobs::{Job, Log};
use super::written::Written;
use crate::cell::text::{is_conversion, is_rounded};
use crate::cell::{Content, Fault, Part, Reader, Step};
use crate::read::{self, Place, Sheet};

/// What a row says of its entry.
pub struct Row {
    /// The entry's present key.
    pub key: String,
    /// The cell that names it.
    pub place: Place,
    /// Its values, in order of field.
    pub given: Vec<Given>,
    /// The changed cells that are left to their formulas.
    pub computed: Vec<Given>,
    /// The fields of an heir whose cells are as their formulas gave them, and may not follow its parent.
    pub untouched: Vec<usize>,
}

/// What some cells say of a field.
pub struct Given {
    /// The field's position.
    pub field: usize,
    pub value: Value,
    /// The first of the cells.
    pub place: Place,
    /// Whether they have percentages, as the TOML then should.
    pub is_percentage: bool,
    /// Whether the parts that are as before follow their formulas, or the entry's parent.
    pub follows_in_part: bool,
}

impl Row {
    /// What the row says of a field.
    pub fn given(&self, field: usize) -> Option<&Given> {
        self.given.binary_search_by_key(&field, |given| given.field).ok().map(|at| &self.given[at])
    }
}

/// A reader for a sheet whose columns have these types.
pub fn reader<'a>(
    pack: &'a Model,
    sheet: &Sheet,
    options: &Options,
    ty: impl Fn(usize) -> Option<&'a Type>,
) -> Reader<'a> {
    let is_numeric = |column| {
        matches!(
            ty(column).map(Type::required),
            Some(Type::Int(_) | Type::Rational | Type::Float(_) | Type::Chance)
        )
    };
    Reader { pack, mark: options.mark.or_else(|| sheet.decimal_mark(is_numeric)) }
}

/// The cells of a row that fill something.
pub fn parts<'a>(row: &'a read::Row, targets: &'a Targets) -> Vec<Part<'a, Place>> {
    let parts = row.cells.iter().filter_map(|cell| {
        let path = targets[cell.column].as_ref()?;
        Some(Part { path, content: &cell.content, place: row.place(cell) })
    });
    parts.collect()
}

/// The rows as values. Each has an entry in `pack`, if only one that stands in.
pub fn read(
    job: &Job,
    (pack, id): (&Model, TableId),
    options: &Options,
    overrides: &Overrides,
    log: &mut Log,
) -> Vec<Row> {
    let (sheet, table) = (&job.sheet, &pack[id]);
    let targets = columns::targets(
        sheet,
        &options.value_columns(sheet),
        pack,
        (&table.key, &table.fields),
        log,
    );
    let reader = reader(pack, sheet, options, |column| {
        type_at(pack, &table.fields, targets[column].as_ref()?)
    });
    let mut rows = Vec::new();
    for (row, key) in sheet.rows.iter().zip(&job.keys) {
        let Some(position) = key.as_ref().and_then(|key| table.index.get(key)) else { continue };
        let (entry, mut parts) = (&table.entries[position], parts(row, &targets));
        let (mut given, mut computed, mut untouched) = (Vec::new(), Vec::new(), Vec::new());

        parts.sort_by_key(|part| &part.path[0]);
        for parts in parts.chunk_by_mut(|one, next| one.path[0] == next.path[0]) {
            if log.is_full() {
                return rows;
            }
            let (Step::Field(field), place) = (parts[0].path[0].clone(), parts[0].place) else {
                continue;
            };
            parts.iter_mut().for_each(|part| part.path = &part.path[1..]);
            let (declared, old) = (&table.fields[field], &entry.values[field]);
            let known = Some(old).filter(|old| **old != Value::None || declared.ty.is_option());
            let is_computed = computed::is_computed(pack, id, position, field);
            let is_blank = || parts.iter().all(|part| part.content.text().trim().is_empty());
            if is_computed && declared.varies() && is_blank() {
                continue;
            }
            let follows = options.follow && entry.like.is_some();
            match reader.parts(declared, known, parts) {
                Err((place, fault)) => log.faults.push(sheet.diagnostic(place, fault)),
                Ok(value) if follows && known == Some(&value) => {}
                Ok(value)
                    if is_computed
                        && (known == Some(&value)
                            || log.exported.had(pack, (table, entry), field, &value)) =>
                {
                    if overrides.holds(id, &entry.key, field) {
                        let value = old.clone();
                        given.push(Given {
                            field,
                            value,
                            place,
                            is_percentage: false,
                            follows_in_part: false,
                        });
                    } else if entry.like.is_some() && !follows {
                        untouched.push(field);
                    }
                }
                Ok(value) if let Some(fault) = conversion(parts[0].content, old, &value) => {
                    log.faults.push(sheet.diagnostic(place, fault));
                }
                Ok(value) => {
                    let is_percentage = parts.iter().any(|part| part.content.has_percentages());
                    let follows_in_part = is_computed || (follows && !parts[0].path.is_empty());
                    let is_left = declared.is_computed()
                        || (is_computed && !overrides.has(id, &entry.key, field));
                    if is_left { &mut computed } else { &mut given }.push(Given {
                        field,
                        value,
                        place,
                        is_percentage,
                        follows_in_part,
                    });
                }
            }
        }
        rows.push(Row {
            key: entry.key.clone(),
            place: sheet.key_place(row),
            given,
            computed,
            untouched,
        });
    }
    rows
}

/// The fault of a cell without a guard whose text is probably a spreadsheet's work.
fn conversion(content: &Content, old: &Value, new: &Value) -> Option<Fault> {
    fn only_text(value: &Value) -> Option<&str> {
        match (value, value.elements()) {
            (Value::Str(text), _) | (_, [Value::Str(text)]) => Some(text),
            _ => None,
        }
    }
    let text = only_text(new).filter(|_| old != new && !matches!(content, Content::Json(_)))?;
    let is_converted =
        is_rounded(text) || only_text(old).is_some_and(|old| is_conversion(old, text));
    (is_converted && content.text() == text).then(|| Fault::converted(text))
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
