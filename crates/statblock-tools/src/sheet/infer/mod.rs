//! Proposing a schema for a table from the rows of a sheet.

mod declare;
mod guess;
mod scalar;

use std::collections::HashSet;

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::model::Model;
use statblock_core::name::{KeyIndex, propose};

use self::declare::Declarations;
use self::guess::{Guesser, Origin, Subject};
use super::cell::text::{unguard, unprotect};
use super::cell::{Literal, Mark, Numeral, quote, snake_case, toml_key};
use super::read::{Content, Sheet};

/// What an entry may say besides its fields.
const RESERVED: [&str; 7] = ["like", "abstract", "unset", "was", "doc", "cite", "remove"];

/// A schema for the user to edit.
pub struct Proposal {
    /// The TOML of the table and of the types that it needs.
    pub text: String,
    /// Guesses that deserve a look.
    pub notes: Vec<String>,
}

/// Proposes a field for each of `columns`. `keys` are those of the rows, and `pack` has what the
/// new types must not collide with and may refer to.
pub fn propose_schema(
    sheet: &Sheet,
    columns: &[usize],
    (table, keys): (&str, &[String]),
    pack: &Model,
    mark: Option<Mark>,
) -> Result<Proposal, Vec<Diagnostic>> {
    let faults = check_headings(sheet, columns);
    if !faults.is_empty() {
        return Err(faults);
    }
    let mut samples: Vec<Vec<(usize, Literal)>> = vec![Vec::new(); sheet.columns.len()];
    let mut origin = Origin::Json;
    for (position, row) in sheet.rows.iter().enumerate() {
        for cell in &row.cells {
            samples[cell.column].push(match &cell.content {
                Content::Json(literal) => (position, literal.clone()),
                Content::Text(text) => {
                    origin = Origin::Cell;
                    (position, sample(text))
                }
            });
        }
    }
    let is_number = |(_, value): &(_, Literal)| {
        value.as_text().is_none_or(|text| Numeral::new(text) != Numeral::No)
    };
    let is_numeric: Vec<bool> = samples.iter().map(|column| column.iter().all(is_number)).collect();
    let mark = mark
        .or_else(|| sheet.decimal_mark(|column| is_numeric[column] && columns.contains(&column)));
    let index: KeyIndex = keys.iter().map(String::as_str).collect();
    let declarations = Declarations::new(pack, table);
    let mut guesser = Guesser { pack, table, keys: &index, mark, declarations, notes: Vec::new() };
    let mut fields = String::new();
    for &column in columns {
        let name = snake_case(&sheet.columns[column].name);
        let values: Vec<&Literal> = samples[column].iter().map(|(_, value)| value).collect();
        let own_keys = samples[column]
            .iter()
            .filter(|(row, value)| value.as_text().is_some_and(|text| propose(text) == keys[*row]));
        let is_label = own_keys.count() * 2 > values.len();
        let subject = Subject { name: &name, origin, is_label, is_element: false };
        let ty = guesser.field(subject, &values, keys.len());
        let is_unique = ty == "str"
            && name == "name"
            && values.iter().collect::<HashSet<_>>().len() == values.len();
        fields += &match is_unique {
            true => format!("name = {{ type = \"{ty}\", unique = true }}\n"),
            false => format!("{} = \"{ty}\"\n", toml_key(&name)),
        };
    }
    let types = guesser.declarations.text();
    let text = format!("[table.{}.fields]\n{fields}{types}", toml_key(table));
    Ok(Proposal { text, notes: guesser.notes })
}

/// A cell as the JSON that would stand for it.
fn sample(cell: &str) -> Literal {
    match cell.trim() {
        "" if cell == " " => Literal::Text(cell.to_owned()),
        "" => Literal::Null,
        text => match text.starts_with(['[', '{']).then(|| Literal::parse(text)) {
            Some(Ok(literal)) => literal,
            _ => Literal::Text(unprotect(unguard(text))),
        },
    }
}

fn check_headings(sheet: &Sheet, columns: &[usize]) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    let faults = columns.iter().map(|column| &sheet.columns[*column]).filter_map(|column| {
        let (name, heading) = (snake_case(&column.name), quote(&column.name));
        let (code, message) = if name.is_empty() || RESERVED.contains(&name.as_str()) {
            (Code::InvalidName, format!("the column {heading} can't be the name of a field"))
        } else if !seen.insert(name) {
            (Code::Duplicate, format!("the column {heading} appears twice"))
        } else {
            return None;
        };
        let mut fault = Diagnostic::new(code, column.span, message);
        fault.help("rename it, or leave it out with `--ignore`");
        Some(fault)
    });
    faults.collect()
}
