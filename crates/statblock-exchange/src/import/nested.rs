//! Reading a long table, whose rows are the elements of a collection in each entry.

use std::collections::HashMap;

use indexmap::IndexMap;
use statblock_core::diagnostic::Code;
use statblock_core::model::{Field, Model, TableId, Type, Value};

use super::Options;
use super::columns::{self, Targets, type_at};
use super::jobs::{Job, Log};
use super::rows::{self, Given, Row};
use crate::cell::{Fault, Literal, Reader, find_name, find_part, quote};
use crate::read::{Place, Sheet};
use statblock_disk::failure::{Failure, Outcome};

/// What one row adds: a map's key, the element, and where that starts.
type Element = (Option<Value>, Value, Place);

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

/// For each entry that has rows, the value of the field called `name`. With `--prune` the others
/// get an empty one.
pub fn read(
    job: &Job,
    (pack, id): (&Model, TableId),
    name: &str,
    options: &Options,
    log: &mut Log,
) -> Outcome<Vec<Row>> {
    let (sheet, table) = (&job.sheet, &pack[id]);
    let position = find_name(&table.fields.index, name).ok_or_else(|| {
        Failure::Usage(format!("`{}` has no field `{name}`\n`--infer` proposes one", table.key))
    })?;
    let (field, columns) = (&table.fields[position], options.value_columns(sheet));
    let described = format!("`{}` is a `{}`", field.key, pack.type_text(&field.ty));
    let (key, ty, rest) = match (field.ty.required(), &columns[..]) {
        (Type::Map(key_ty, ty), [key, rest @ ..]) => (Some((*key, &**key_ty)), &**ty, rest),
        (Type::Map(_, ty) | Type::List(ty) | Type::Set(ty), all) => (None, &**ty, all),
        _ => {
            return Err(Failure::Usage(format!(
                "`--into` needs a list, set or map, but {described}"
            )));
        }
    };
    let targets = targets(sheet, rest, pack, ty, log).ok_or_else(|| {
        let wanted = if field.ty.required().element().is_some() {
            "one column"
        } else {
            "a column of keys and one of values"
        };
        let names: Vec<String> =
            columns.iter().map(|column| quote(&sheet.columns[*column].name)).collect();
        let found = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
        let takes = format!("{described}, so it takes {wanted} besides the parent's");
        Failure::Usage(format!("{takes}; the sheet has {found}\n`--ignore` leaves a column out"))
    })?;
    let reader = rows::reader(pack, sheet, options, |column| match targets[column].as_deref()? {
        [] => Some(ty),
        path => type_at(pack, pack.field_list(ty), path),
    });
    let part_of = |ty: &Type| Field { ty: ty.clone(), default: None, ..field.clone() };
    let (key, element) = (key.map(|(column, ty)| (column, part_of(ty))), part_of(ty));

    let mut groups: IndexMap<&str, (Place, bool, Vec<Element>)> = IndexMap::new();
    for (row, parent) in sheet.rows.iter().zip(&job.keys) {
        let (parts, place) = (rows::parts(row, &targets), sheet.key_place(row));
        let Some(parent) = parent.as_ref().filter(|_| !log.is_full()) else { continue };
        let lacking = || (place, Fault::new(Code::MissingKey, "the row lacks a key or a value"));
        let read = || -> Result<Element, (Place, Fault)> {
            let first = parts.first().ok_or_else(lacking)?.place;
            let value = reader.parts(&element, None, &parts)?;
            let Some((column, field)) = &key else { return Ok((None, value, first)) };
            let cell = row.cell(*column).ok_or_else(lacking)?;
            let key =
                reader.content(&cell.content, field).map_err(|fault| (row.place(cell), fault))?;
            Ok((Some(key), value, row.place(cell)))
        };
        let (_, has_percentages, elements) =
            groups.entry(parent).or_insert((place, false, Vec::new()));
        *has_percentages |= parts.iter().any(|part| part.content.has_percentages());
        match read() {
            Ok(element) => elements.push(element),
            Err((place, fault)) => log.faults.push(sheet.diagnostic(place, fault)),
        }
    }
    for entry in table.entries.iter().filter(|_| options.prune) {
        groups.entry(&entry.key).or_insert((sheet.heading(), false, Vec::new()));
    }
    let rows = groups.into_iter().map(|(key, (place, is_percentage, elements))| {
        let value = collect(sheet, pack, &field.ty, elements, log);
        let entry = table.index.get(key).map(|entry| &table.entries[entry]);
        let follows = entry.is_some_and(|entry| {
            options.follow && entry.like.is_some() && entry.values[position] == value
        });
        let given = Given { field: position, value, place, is_percentage, follows_in_part: false };
        Row {
            key: key.to_owned(),
            place,
            given: Vec::from_iter((!follows).then_some(given)),
            computed: Vec::new(),
            untouched: Vec::new(),
        }
    });
    Ok(rows.collect())
}

/// The collection of type `ty` that has `elements`.
fn collect(
    sheet: &Sheet,
    pack: &Model,
    ty: &Type,
    mut elements: Vec<Element>,
    log: &mut Log,
) -> Value {
    let values = |elements: Vec<Element>| elements.into_iter().map(|(_, value, _)| value).collect();
    let key_ty = match ty.required() {
        _ if elements.is_empty() => return ty.empty().unwrap_or(Value::None),
        Type::Map(key_ty, _) | Type::Set(key_ty) => key_ty,
        _ => return Value::List(values(elements)),
    };
    let mut first = HashMap::new();
    for (key, value, place) in &elements {
        let key = key.as_ref().unwrap_or(value);
        if let Some(earlier) = first.insert(key, *place) {
            let message =
                format!("the entry has {} already", quote(&Literal::word(pack, key, key_ty)));
            let fault =
                log.faults.push_mut(sheet.diagnostic(*place, Fault::new(Code::Duplicate, message)));
            fault.related(earlier.span, format!("row {}", earlier.row));
        }
    }
    elements.sort_by(|one, other| (&one.0, &one.1).cmp(&(&other.0, &other.1)));
    match ty.required() {
        Type::Set(_) => Value::Set(values(elements)),
        _ => Value::Map(
            elements.into_iter().filter_map(|(key, value, _)| Some((key?, value))).collect(),
        ),
    }
}
