//! Which file a new entry goes in, and the comments above it.

use std::collections::HashMap;

use statblock_core::model::{Model, Table, Type, Value};
use statblock_core::name::closest;
use statblock_core::source::FileId;
use statblock_disk::failure::{Failure, Outcome};

use super::filling::{Filling, Row};
use super::written::Kind;
use crate::cell::{Literal, find_name, key_for, quote};

/// The most bytes of a value that go into the name of its file.
const LONGEST_NAME: usize = 60;

/// Where a new entry goes.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub enum Home {
    /// With all the others of its table, or in the file that is named after it.
    #[default]
    Usual,
    /// In the file of this entry's parent or neighbour.
    Beside(FileId),
    /// In the file for this value of the field that `--split` names.
    Split(String),
}

/// The position of the field that `--split` names, if `table` has it.
fn split_field(table: &Table, name: &str) -> Option<usize> {
    find_name(&table.fields.index, name)
}

/// Refuses a `--split` that no table has a fitting field for.
pub fn check_split(name: &str, pack: &Model, fillings: &[Filling]) -> Outcome {
    let tables = || fillings.iter().map(|filling| &pack[filling.id]);
    let mut fields =
        tables().filter_map(|table| Some(&table.fields[split_field(table, name)?])).peekable();
    if fields.peek().is_none() {
        let keys = tables().flat_map(|table| table.fields.iter()).map(|field| field.key.as_str());
        let guess =
            closest(name, keys).map(|key| format!("; did you mean `{key}`?")).unwrap_or_default();
        return Err(Failure::Usage(format!(
            "there is no field {} for `--split`{guess}",
            quote(name)
        )));
    }
    let has_parts = |ty: &Type| matches!(ty, Type::Struct(_)) || !ty.arguments().is_empty();
    match fields.find(|field| has_parts(field.ty.required())) {
        Some(field) => Err(Failure::Usage(format!(
            "`--split` needs a field with one plain value, but `{}` is a `{}`",
            field.key,
            pack.type_text(&field.ty)
        ))),
        None => Ok(()),
    }
}

/// The home of each new entry of `filling`, by its key.
pub fn homes<'f>(
    pack: &Model,
    filling: &'f Filling,
    split: Option<&str>,
) -> HashMap<&'f str, Home> {
    let table = &pack[filling.id];
    let new =
        filling.rows.iter().enumerate().filter(|(_, row)| filling.job.new_keys.contains(&row.key));
    if let Some(at) = split.and_then(|name| split_field(table, name)) {
        let field = &table.fields[at];
        let home = |row: &Row| {
            let value = row.given(at).map(|given| &given.value).or(field.default.as_ref());
            let word = match (value.filter(|value| **value != Value::None)?, field.ty.required()) {
                (Value::Variant(position, _), Type::Enum(id)) => {
                    pack[*id].variants[*position].key.clone()
                }
                (value, ty) => key_for(&Literal::word(pack, value, ty)),
            };
            (!word.is_empty())
                .then(|| Home::Split(word[..word.floor_char_boundary(LONGEST_NAME)].to_owned()))
        };
        return new
            .map(|(_, row)| (row.key.as_str(), home(row).unwrap_or(Home::Split(String::new()))))
            .collect();
    }
    let file_of = |key: &str| {
        let mut definitions = filling.written.get(key)?.iter();
        definitions.find(|found| found.is_own && found.kind == Kind::Entry).map(|found| found.file)
    };
    let parent_file = |row: &Row| {
        row.given.iter().find_map(|given| {
            match (&given.value, table.fields[given.field].ty.required()) {
                (Value::Entry(parent), Type::Entry(id)) if *id == filling.id => {
                    file_of(&table.entries[*parent].key)
                }
                _ => None,
            }
        })
    };
    // The file of the nearest row above that has one, or of the first row that has one.
    let mut last = filling.rows.iter().find_map(|row| file_of(&row.key));
    let neighbours = filling.rows.iter().map(|row| {
        last = file_of(&row.key).or(last);
        last
    });
    let neighbours: Vec<Option<FileId>> = neighbours.collect();
    new.map(|(at, row)| {
        (row.key.as_str(), parent_file(row).or(neighbours[at]).map_or(Home::Usual, Home::Beside))
    })
    .collect()
}

/// The comments of a row, as lines of TOML.
pub fn comments(filling: &Filling, row: &Row) -> String {
    let texts = filling.sheet().comments.get(&row.place.row).into_iter().flatten();
    let lines = texts.flat_map(|text| text.lines()).map(|line| line.replace(char::is_control, " "));
    lines.map(|line| format!("# {}", line.trim()).trim_end().to_owned() + "\n").collect()
}
