//! Reading a long table, whose rows are the elements of a collection in each entry.

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexMap;
use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::model::{Field, Model, Table, Type, Value};

use super::Options;
use super::columns::{self, Targets, type_at};
use super::jobs::{Job, Log};
use crate::cell::{Content, Fault, Literal, Reader, find_name, find_part, quote};
use crate::read::{Place, Row, Sheet};
use statblock_disk::failure::{Failure, Outcome};

/// A sheet whose columns have been matched to the elements of a list, set or map.
pub struct Elements<'a> {
    pub sheet: &'a Sheet,
    /// The rows of each entry that has some.
    pub groups: IndexMap<&'a str, Vec<&'a Row>>,
    reader: Reader<'a>,
    /// The type of the collection.
    ty: &'a Type,
    /// The column of a map's keys, and what it is read as.
    key: Option<(usize, Field)>,
    /// What the other columns are read as, and the part of it that each fills.
    element: (Field, Targets),
}

/// What each of `columns` fills in an element of type `ty`, unless they are too many or too few.
fn targets(
    sheet: &Sheet,
    columns: &[usize],
    pack: &Model,
    ty: &Type,
    log: &mut Log,
) -> Option<Targets> {
    let declared = if let Type::Struct(id) = ty { Some(&pack[*id]) } else { None };
    let names_field = |column: usize| {
        let (reader, column) = (Reader { pack, mark: None }, &sheet.columns[column]);
        let names = [column.name.clone(), column.name_without_id()];
        declared.is_some_and(|declared| {
            names.iter().any(|name| find_part(reader, "", &declared.fields, name).is_ok())
        })
    };
    match (columns, declared) {
        ([], _) => None,
        ([only], _) if !names_field(*only) => {
            Some((0..sheet.columns.len()).map(|column| (column == *only).then(Vec::new)).collect())
        }
        (_, Some(declared)) => {
            Some(columns::targets(sheet, columns, pack, (&declared.key, &declared.fields), log))
        }
        (_, None) => None,
    }
}

impl<'a> Elements<'a> {
    /// The position of the field that `job` fills, and its rows.
    pub fn new(
        job: &'a Job,
        (pack, table): (&'a Model, &'a Table),
        options: &Options,
        log: &mut Log,
    ) -> Outcome<(usize, Self)> {
        let (sheet, name) = (&job.sheet, job.field());
        let position = find_name(&table.fields.index, name).ok_or_else(|| {
            Failure::Usage(format!("`{}` has no field `{name}`\n`--infer` proposes one", table.key))
        })?;
        let (field, columns) = (&table.fields[position], job.value_columns(options));
        let described = format!("`{}` is a `{}`", field.key, pack.type_text(&field.ty));
        let (key, ty, rest) = match (field.ty.required(), &columns[..]) {
            (Type::Map(key_ty, ty), [key, rest @ ..]) => (Some((*key, &**key_ty)), &**ty, rest),
            (Type::Map(_, ty), all) => (None, &**ty, all),
            (other, all) if let Some(ty) = other.element() => (None, ty, all),
            _ => {
                let what =
                    if options.nesting.is_some() { "`--into`" } else { "a field's own sheet" };
                let message = format!("{what} needs a list, set or map, but {described}");
                return Err(Failure::Usage(message));
            }
        };
        let targets = targets(sheet, rest, pack, ty, log).ok_or_else(|| {
            let wanted = match field.ty.required().element() {
                Some(_) => "one column",
                None => "a column of keys and one of values",
            };
            let names: Vec<String> =
                columns.iter().map(|column| quote(&sheet.columns[*column].name)).collect();
            let found = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            let takes = format!("{described}, so it takes {wanted} besides the parent's");
            Failure::Usage(format!(
                "{takes}; the sheet has {found}\n`--ignore` leaves a column out"
            ))
        })?;
        let type_of = |column: usize| match targets[column].as_deref()? {
            [] => Some(ty),
            path => type_at(pack, pack.field_list(ty), path),
        };
        let reader = columns::reader(pack, sheet, options, &type_of);
        let part_of = |ty: &Type| Field { ty: ty.clone(), default: None, ..field.clone() };
        let mut groups: IndexMap<&str, Vec<&Row>> = IndexMap::new();
        for (row, parent) in sheet.rows.iter().zip(&job.keys) {
            parent.iter().for_each(|parent| groups.entry(parent).or_default().push(row));
        }
        let key = key.map(|(column, ty)| (column, part_of(ty)));
        let element = (part_of(ty), targets);
        Ok((position, Self { sheet, groups, reader, ty: &field.ty, key, element }))
    }

    /// The rows of the entry `key`.
    pub fn rows_of(&self, key: &str) -> &[&'a Row] {
        self.groups.get(key).map_or(&[], Vec::as_slice)
    }

    /// A fault for each entry that has rows here, and is not among those `present` in its table's sheet.
    pub fn strays(&self, present: &HashSet<&str>, table: &str) -> Vec<Diagnostic> {
        let strays = self.groups.iter().filter(|(key, _)| !present.contains(*key));
        let faults = strays.map(|(key, rows)| {
            let message = format!("`{key}` has no row in the sheet of `{table}`");
            let fault =
                Fault::new(Code::MissingKey, message).help("add that row, or remove this one");
            self.sheet.diagnostic(self.sheet.key_place(rows[0]), fault)
        });
        faults.collect()
    }

    /// What the cells of `rows` hold for the elements.
    pub fn contents(&self, rows: &[&'a Row]) -> Vec<&'a Content> {
        let cells = rows.iter().flat_map(|row| &row.cells);
        let is_read = |column: usize| self.element.1[column].is_some();
        cells.filter(|cell| is_read(cell.column)).map(|cell| &cell.content).collect()
    }

    /// What one row adds: the element, a map's key for it, and where that starts.
    fn element(&self, row: &Row) -> Result<(Value, Option<Value>, Place), (Place, Fault)> {
        let (element, targets) = &self.element;
        let lacking = || {
            let fault = Fault::new(Code::MissingKey, "the row lacks a key or a value");
            (self.sheet.key_place(row), fault)
        };
        let parts = columns::parts(row, targets);
        let first = parts.first().ok_or_else(lacking)?.place;
        let value = self.reader.parts(element, None, &parts)?;
        let Some((column, field)) = &self.key else { return Ok((value, None, first)) };
        let cell = row.cell(*column).ok_or_else(lacking)?;
        let key =
            self.reader.content(&cell.content, field).map_err(|why| (row.place(cell), why))?;
        Ok((value, Some(key), row.place(cell)))
    }

    /// The collection that has an element for each of `rows`.
    pub fn value(&self, rows: &[&Row]) -> Result<Value, Vec<Diagnostic>> {
        let key_ty = match self.ty.required() {
            _ if let Some(empty) = self.ty.empty().filter(|_| rows.is_empty()) => return Ok(empty),
            Type::Map(key_ty, _) | Type::Set(key_ty) => Some(key_ty),
            _ => None,
        };
        let (mut list, mut keyed, mut faults) = (Vec::new(), BTreeMap::new(), Vec::new());
        for row in rows {
            match (self.element(row), key_ty) {
                (Err((place, fault)), _) => faults.push(self.sheet.diagnostic(place, fault)),
                (Ok((value, ..)), None) => list.push(value),
                (Ok((value, key, place)), Some(key_ty)) => {
                    let key = key.unwrap_or_else(|| value.clone());
                    if let Some((_, earlier)) = keyed.insert(key.clone(), (value, place)) {
                        let name = quote(&Literal::word(self.reader.pack, &key, key_ty));
                        let fault =
                            Fault::new(Code::Duplicate, format!("the entry has {name} already"));
                        let fault = faults.push_mut(self.sheet.diagnostic(place, fault));
                        fault.related(earlier.span, format!("row {}", earlier.row));
                    }
                }
            }
            if faults.len() == Log::MOST_FAULTS {
                break;
            }
        }
        Ok(match self.ty.required() {
            _ if !faults.is_empty() => return Err(faults),
            Type::Set(_) => Value::Set(keyed.into_keys().collect()),
            Type::Map(..) => {
                Value::Map(keyed.into_iter().map(|(key, (value, _))| (key, value)).collect())
            }
            _ => Value::List(list.into()),
        })
    }
}
