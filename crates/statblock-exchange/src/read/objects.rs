//! The objects of a tree as the rows of a sheet, with a column for each name.

use std::collections::{HashMap, HashSet};

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::limits::SHEET_COLUMNS;
use statblock_core::source::Span;

use super::rows::{Found, Name, unnamed};
use super::{Cell, Column, Content, KEY, Keys, Request, Row, SPARE_KEY, Shaped, Sheet, is_named};
use crate::cell::{Mark, argument, quote, table_keys};
use crate::tree::{Kind, Member, Node};

/// The column for the names of rows that are variants, as in RON's `[Sword(…), Potion(…)]`.
const VARIANT: &str = "variant";
/// How many rows the advice to skip them lists.
const LISTED: usize = 30;

fn fault(span: Span, message: String) -> Box<Diagnostic> {
    Diagnostic::new(Code::Sheet, span, message).into()
}

fn variant_of(row: &Found) -> Option<&str> {
    if let Kind::Named(name, _) = &row.node.bare().kind { Some(name) } else { None }
}

/// The members of a row, with one for its key first if that comes from outside it.
fn members(row: Found, outer_key: Option<&str>, has_variants: bool) -> Option<Vec<Member>> {
    let variant =
        variant_of(&row).filter(|_| has_variants).map(|name| Node::text(name, row.node.span));
    let Kind::Object(mut members) = unnamed(row.node).kind else { return None };
    if members.iter().all(|member| member.name != VARIANT) {
        members.splice(0..0, variant.map(|name| Member::new(VARIANT, name)));
    }
    let own = members.iter().find(|member| is_named(&member.name, KEY));
    let key = match (row.name, own, outer_key) {
        (Name::Key(key), ..) | (Name::File(key), None, _) => Some(key),
        (_, Some(own), Some(SPARE_KEY)) => Some(own.value.clone()),
        _ => None,
    };
    members.splice(0..0, outer_key.zip(key).map(|(name, key)| Member::new(name, key)));
    Some(members)
}

/// A sheet of `rows`. Each gets those of `comments`, which are in order, that stand inside it.
pub fn objects(rows: Vec<Found>, comments: &[(Span, String)], request: Request) -> Shaped<Sheet> {
    let mut sheet = Sheet { is_tree: true, usual_mark: Some(Mark::Point), ..Sheet::default() };
    let is_keyed = rows.iter().any(|row| matches!(row.name, Name::Key(_)));
    let outer_key = (request.keys == Keys::Usual).then_some(if is_keyed { SPARE_KEY } else { KEY });
    let has_variants = rows.iter().filter_map(variant_of).collect::<HashSet<_>>().len() > 1;
    let mut columns: HashMap<String, usize> = HashMap::new();
    for (row, number) in
        rows.into_iter().zip(1..).filter(|(_, number)| !request.skip.contains(number))
    {
        let (span, start) = (row.node.span, Span { end: row.node.span.start + 1, ..row.node.span });
        if sheet.rows.len() == request.most_rows.max {
            return Err(Diagnostic::past_limit(request.most_rows, start, "the data").into());
        }
        let inside = &comments[comments.partition_point(|(at, _)| *at < span)..];
        let inside =
            inside.iter().take_while(|(at, _)| at.file == span.file && at.start < span.end);
        sheet.comments.extend(
            Some((number, Vec::from_iter(inside.map(|(_, text)| text.clone()))))
                .filter(|(_, all)| !all.is_empty()),
        );
        let members = members(row, outer_key, has_variants);
        let members = members.ok_or_else(|| fault(start, format!("row {number} is no object")))?;
        let mut cells = Vec::with_capacity(members.len());
        for Member { name, span, value } in members {
            let column = columns.get(&name).copied().unwrap_or(sheet.columns.len());
            if column == SHEET_COLUMNS.max {
                return Err(Diagnostic::past_limit(SHEET_COLUMNS, span, "the data").into());
            } else if column == sheet.columns.len() {
                columns.insert(name.clone(), column);
                sheet.columns.push(Column::new(name, span, column));
            }
            cells.push(Cell { column, span: value.span, content: Content::Tree(value) });
        }
        if cells.is_empty() {
            return Err(fault(span, format!("row {number} is empty")));
        }
        sheet.rows.push(Row { number, cells });
    }
    let mut fields: Vec<&mut Column> =
        sheet.columns.iter_mut().filter(|column| column.name != SPARE_KEY).collect();
    let keys = table_keys(fields.iter().map(|column| column.name.as_str()));
    fields.iter_mut().zip(keys).for_each(|(column, key)| column.field = Some(key));
    with_keys(sheet, request)
}

/// `sheet` with its columns of keys, of which every row must have one.
fn with_keys(mut sheet: Sheet, request: Request) -> Shaped<Sheet> {
    let Some(first) = sheet.columns.first() else {
        let name = if let Keys::Named(name) = request.keys { name } else { KEY };
        sheet.columns.push(Column::new(name.to_owned(), request.span(0..0), 0));
        return Ok(Sheet { key_columns: vec![0], ..sheet });
    };
    let keys = request.keys.find(sheet.columns.iter().map(|column| column.name.as_str()));
    let key_columns = keys
        .ok_or_else(|| Request { file: first.span.file, ..request }.no_key(first.span.range()))?;
    let has_key = |row: &&Row| key_columns.iter().any(|key| row.cell(*key).is_some());
    let (keyed, keyless): (Vec<&Row>, Vec<&Row>) = sheet.rows.iter().partition(has_key);
    if let Some(row) = keyless.first().filter(|_| request.keys != Keys::Unknown) {
        let names: Vec<&str> =
            key_columns.iter().map(|key| sheet.columns[*key].name.as_str()).collect();
        let message = format!("row {} has no {}", row.number, quote(&names.join(",")));
        let mut fault = fault(row.cells[0].span, message);
        // A member that only such rows have may be what names them.
        let names_it = |cell: &&Cell| {
            matches!(&cell.content, Content::Tree(node) if node.as_text().is_some())
                && keyed.iter().all(|other| other.cell(cell.column).is_none())
        };
        let other = row.cells.iter().find(names_it).filter(|_| request.keys != Keys::Usual);
        fault.help(match other.map(|cell| &sheet.columns[cell.column].name) {
            Some(other) => {
                let keys = argument(&format!("{},{other}", names.join(",")));
                format!("`--key {keys}` takes whichever of those a row has")
            }
            None => {
                let numbers =
                    keyless.iter().map(|row| row.number).chain(request.skip.iter().copied());
                let numbers: Vec<String> =
                    numbers.take(LISTED).map(|number| number.to_string()).collect();
                format!("give it one, or leave out such rows, as in `--skip {}`", numbers.join(","))
            }
        });
        return Err(fault);
    }
    Ok(Sheet { key_columns, ..sheet })
}
