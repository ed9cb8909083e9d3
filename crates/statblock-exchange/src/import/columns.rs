//! Matching a sheet's columns to fields, and to their parts.

use std::collections::BTreeMap;

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::model::{Field, Fields, Model, Type};

use super::Options;
use super::jobs::Log;
use crate::cell::{Fault, Part, Reader, Step, argument, find_part, quote};
use crate::read::{self, Column, Place, SPARE_KEY, Sheet};

/// For each column, the way to what it fills, if it fills anything.
pub type Targets = Vec<Option<Vec<Step>>>;

/// The type at the end of `path`, which starts at one of `fields`.
pub fn type_at<'a>(pack: &'a Model, fields: &'a [Field], path: &[Step]) -> Option<&'a Type> {
    let [Step::Field(first), rest @ ..] = path else { return None };
    rest.iter().try_fold(&fields[*first].ty, |ty, step| match (step, ty.required()) {
        (Step::Field(position), ty) => Some(&pack.field_list(ty)[*position].ty),
        (Step::Key(_), Type::Map(_, ty)) => Some(&**ty),
        (Step::Key(_), _) => None,
    })
}

/// The way to what `column` fills among the `fields` of `owner`.
fn find(
    pack: &Model,
    owner: &str,
    fields: &Fields,
    column: &Column,
    is_repeated: bool,
) -> Result<Vec<Step>, Fault> {
    let find = |name: &str| find_part(Reader { pack, mark: None }, owner, fields, name);
    let Some(table) = &column.refers_to else {
        if let Some(field) = column.field.as_ref().and_then(|key| fields.index.get(key)) {
            return Ok(vec![Step::Field(field)]);
        }
        let grouped = column.group.as_ref().map(|group| find(&format!("{group}.{}", column.name)));
        let has_parts = |group: &String| {
            let ty = find(group).ok().and_then(|path| type_at(pack, fields, &path));
            matches!(ty.map(Type::required), Some(Type::Struct(_) | Type::Map(..)))
        };
        let is_part = column.is_merged_under && column.group.as_ref().is_some_and(has_parts);
        return match (find(&column.name), grouped) {
            (_, Some(part)) if is_part => part,
            (Ok(path), _) if !is_repeated => Ok(path),
            (found, grouped) => grouped.and_then(Result::ok).map_or(found, Ok),
        };
    };
    let refers = |path: &Vec<Step>| {
        type_at(pack, fields, path).is_some_and(|ty| pack.type_text(ty.innermost()) == *table)
    };
    let found = [find(&column.name), find(&column.name_without_id())];
    match found.iter().flatten().find(|path| refers(path)) {
        Some(path) => Ok(path.clone()),
        None => {
            let [whole, stem] = found;
            whole.or(stem)?;
            let message =
                format!("{} has a `--ref`, but its field is no `{table}`", quote(&column.name));
            Err(Fault::new(Code::WrongType, message))
        }
    }
}

/// What each of `columns` fills among the `fields` of `owner`. A column of keys need fill nothing.
pub fn targets(
    sheet: &Sheet,
    columns: &[usize],
    pack: &Model,
    (owner, fields): (&str, &Fields),
    log: &mut Log,
) -> Targets {
    let mut targets = vec![None; sheet.columns.len()];
    let mut first = BTreeMap::new();
    let mut counts = BTreeMap::new();
    sheet.columns.iter().for_each(|column| *counts.entry(&column.name).or_insert(0) += 1);
    for &position in columns {
        let (column, is_key) = (&sheet.columns[position], sheet.key_columns.contains(&position));
        let tab =
            sheet.tab.as_ref().map(|tab| format!("sheet {}: ", quote(tab))).unwrap_or_default();
        match find(pack, owner, fields, column, counts[&column.name] > 1) {
            _ if is_key && column.name == SPARE_KEY => {}
            Ok(path) => {
                let outer = (1..=path.len()).find_map(|length| first.get(&path[..length]));
                let next = first.range(path.clone()..).next();
                let inner = next.filter(|(other, _): &(&Vec<Step>, _)| other.starts_with(&path));
                if let Some(earlier) = outer.or(inner.map(|(_, span)| span)) {
                    let what = if first.contains_key(&path) {
                        "appears twice"
                    } else {
                        "overlaps another"
                    };
                    let message = format!("{tab}the column {} {what}", quote(&column.name));
                    let fault = Diagnostic::new(Code::Duplicate, column.span, message);
                    log.faults.push_mut(fault).related(*earlier, "first here");
                } else {
                    first.insert(path.clone(), column.span);
                    targets[position] = Some(path);
                }
            }
            Err(_) if is_key => {}
            Err(Fault { code, message, help, .. }) => {
                let heading = quote(&column.name);
                let message = match message.starts_with(&heading) {
                    true => format!("{tab}the column {message}"),
                    false => format!("{tab}in the column {heading}, {message}"),
                };
                let fault = Diagnostic { help, ..Diagnostic::new(code, column.span, message) };
                log.faults
                    .push_mut(fault)
                    .note(format!("`--ignore {}` leaves it out", argument(&column.name)));
                if log.is_full() {
                    break;
                }
            }
        }
    }
    targets
}

/// A reader for a sheet whose columns have these types.
pub fn reader<'a>(
    pack: &'a Model,
    sheet: &Sheet,
    options: &Options,
    ty: &dyn Fn(usize) -> Option<&'a Type>,
) -> Reader<'a> {
    let is_numeric = |column| ty(column).is_some_and(|ty| ty.required().is_number());
    Reader { pack, mark: options.mark.or_else(|| sheet.decimal_mark(&is_numeric)) }
}

/// The cells of a row that fill something.
pub fn parts<'a>(row: &'a read::Row, targets: &'a Targets) -> Vec<Part<'a, Place>> {
    let parts = row.cells.iter().filter_map(|cell| {
        let path = targets[cell.column].as_ref()?;
        Some(Part { path, content: &cell.content, place: row.place(cell) })
    });
    parts.collect()
}

/// The fault of a column whose field has the sheet `other` too.
pub fn overlap(sheet: &Sheet, column: usize, other: &Sheet) -> Diagnostic {
    let Column { name, span, .. } = &sheet.columns[column];
    let message = format!("the column {} has a sheet of its own too", quote(name));
    let mut fault = Diagnostic::new(Code::Duplicate, *span, message);
    fault.related(other.heading().span, "here").help("remove one of the two");
    fault
}
