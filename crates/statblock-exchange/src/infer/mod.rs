//! Proposing a schema for a table from the rows of a sheet.

mod declare;
mod guess;
mod order;
mod scalar;

use std::collections::HashSet;

use indexmap::IndexMap;
use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::model::{Model, Type};
use statblock_core::name::KeyIndex;

use statblock_syntax::keys;

use self::declare::Declarations;
use self::guess::{Guesser, Origin, Subject, singular};
use super::cell::text::{is_null, unguard, unprotect};
use super::cell::{Content, Fault, Literal, Mark, Numeral, key_for, quote, snake_case, toml_key};
use super::read::Sheet;

/// A schema for the user to edit.
pub struct Proposal {
    /// The declarations of the new fields.
    pub fields: Vec<(String, Literal)>,
    /// The TOML of the types that those need.
    pub types: String,
    /// Guesses that deserve a look.
    pub notes: Vec<String>,
}

impl Proposal {
    /// The TOML of it all.
    pub fn text(&self, table: &str) -> String {
        let fields = self.fields.iter().map(|(name, ty)| format!("{} = {ty}\n", toml_key(name)));
        format!("[table.{}.fields]\n{}{}", toml_key(table), fields.collect::<String>(), self.types)
    }
}

/// What a schema is inferred from.
pub struct Inference<'a> {
    pub sheet: &'a Sheet,
    /// The columns that hold values.
    pub columns: &'a [usize],
    pub table: &'a str,
    /// The key of each row's entry.
    pub keys: &'a [&'a str],
    /// What new types must not collide with, and may refer to.
    pub pack: &'a Model,
    pub mark: Option<Mark>,
}

/// What one column holds.
struct Sample<'a> {
    /// The field that it would fill.
    name: String,
    /// That field's and its own name, if its heading is dotted.
    dotted: Option<(String, String)>,
    refers_to: Option<&'a str>,
    origin: Origin,
    /// A value for each row that has the column.
    values: Vec<(usize, Literal)>,
}

impl Sample<'_> {
    fn subject<'a>(&'a self, name: &'a str) -> Subject<'a> {
        Subject {
            name,
            origin: self.origin,
            is_label: false,
            is_element: false,
            refers_to: self.refers_to,
        }
    }

    fn values(&self) -> Vec<&Literal> {
        self.values.iter().map(|(_, value)| value).collect()
    }
}

impl<'a> Inference<'a> {
    /// A field for each column, or for each group of dotted ones.
    pub fn table(&self) -> Result<Proposal, Vec<Diagnostic>> {
        let mut faults = check_headings(self.sheet, self.columns);
        faults.extend(self.columns.iter().filter_map(|column| self.list_or_number(*column)));
        if !faults.is_empty() {
            return Err(faults);
        }
        let (samples, index) = (self.samples(), self.keys.iter().copied().collect());
        let mut guesser = self.guesser(&samples, &index);
        let fields = self.fields(&mut guesser, &samples).into_iter().map(|(name, ty)| {
            let values = samples.iter().find(|sample| sample.name == name).map(Sample::values);
            let is_unique = ((name == "name" && ty == "str")
                || (name == "id"
                    && Type::BUILT_IN
                        .iter()
                        .any(|(own, kind)| *own == ty && matches!(kind, Type::Int(_)))))
                && values.is_some_and(|values| {
                    values.iter().collect::<HashSet<_>>().len() == values.len()
                });
            let unique = [
                ("type".to_owned(), ty.as_str().into()),
                ("unique".to_owned(), Literal::Bool(true)),
            ];
            (name, if is_unique { Literal::Table(unique.into()) } else { Literal::Text(ty) })
        });
        Ok(Proposal {
            fields: fields.collect(),
            types: guesser.declarations.text(),
            notes: guesser.notes,
        })
    }

    /// A fault if a column holds numbers whose commas may as well separate the elements of a list.
    fn list_or_number(&self, column: usize) -> Option<Diagnostic> {
        let cells = self.sheet.rows.iter().filter_map(|row| Some((row, row.cell(column)?)));
        let mut cells = cells.filter(|(_, cell)| !cell.content.is_blank());
        let is_grouped = |text: &str| {
            text.contains(',')
                && !text.contains('.')
                && matches!(
                    Numeral::new(text),
                    Numeral::Only(Mark::Point, _) | Numeral::Either { .. }
                )
        };
        let (row, cell) = cells.clone().find(|(_, cell)| {
            matches!(cell.content, Content::Text(_)) && is_grouped(&cell.content.bare())
        })?;
        // A spreadsheet formats no cell that is typed as text. In CSV, ids of one length give a list away.
        let is_workbook = self.sheet.tab.is_some();
        let is_id = |part: &str| (is_workbook || part.len() == 3) && part.parse::<u64>().is_ok();
        let is_list = cells.all(|(_, cell)| cell.content.bare().split(',').all(is_id));
        let message = format!("{} may be one number or several", quote(&cell.content.bare()));
        let fault = Fault::new(Code::AmbiguousCell, message)
            .help("separate the elements of a list by `|`, or pass `--decimal point` for a number");
        let is_open =
            self.mark.is_none() && (is_workbook || self.sheet.usual_mark != Some(Mark::Comma));
        (is_list && is_open).then(|| self.sheet.diagnostic(row.place(cell), fault))
    }

    /// One field called `name`, for a collection that each row is an element of.
    pub fn collection(&self, name: &str) -> Proposal {
        let (samples, index) = (self.samples(), KeyIndex::default());
        let (mut guesser, element) = (self.guesser(&samples, &index), singular(name));
        let ty = if let [only] = &samples[..] {
            let mut lists: IndexMap<&str, Vec<Literal>> = IndexMap::new();
            for (row, value) in only.values.iter().filter(|(_, value)| *value != Literal::Null) {
                lists.entry(self.keys[*row]).or_default().push(value.clone());
            }
            let subject = Subject { is_element: true, ..only.subject(&only.name) };
            guesser.sequence(subject, &lists.into_values().collect::<Vec<_>>())
        } else if let [keys, values] = &samples[..]
            && let Some(names) = self.map_keys(keys)
            && values.values.iter().all(|(_, value)| *value != Literal::Null)
        {
            let key_ty =
                guesser.named(Subject { is_element: true, ..keys.subject(&keys.name) }, &names);
            let value_ty = guesser.value(values.subject(&values.name), &values.values());
            format!("map<{}, {value_ty}>", key_ty.as_deref().unwrap_or("str"))
        } else {
            let fields = self.fields(&mut guesser, &samples);
            format!("list<{}>", guesser.declarations.structure(&element, &fields))
        };
        let fields = vec![(name.to_owned(), Literal::Text(ty))];
        Proposal { fields, types: guesser.declarations.text(), notes: guesser.notes }
    }

    /// The values of a column, if they are names that no entry has twice.
    fn map_keys<'s>(&self, sample: &'s Sample) -> Option<Vec<&'s str>> {
        let mut seen = HashSet::new();
        let names = sample.values.iter().map(|(row, value)| {
            let is_name =
                |text: &&str| sample.refers_to.is_some() || Numeral::new(text) == Numeral::No;
            value
                .as_text()
                .filter(is_name)
                .filter(|text| seen.insert((self.keys[*row], snake_case(text))))
        });
        names.collect()
    }

    fn samples(&self) -> Vec<Sample<'a>> {
        let headings = self.sheet.columns.iter().map(|column| snake_case(&column.name));
        let headings: HashSet<String> = headings.collect();
        let samples = self.columns.iter().map(|&position| {
            let column = &self.sheet.columns[position];
            let stem = Some(column.name_without_id())
                .filter(|stem| column.refers_to.is_some() && !headings.contains(stem));
            let dotted = column.name.split_once('.').filter(|_| !column.name.contains(' '));
            let dotted = dotted.map(|(outer, inner)| (snake_case(outer), snake_case(inner)));
            let cells = self
                .sheet
                .rows
                .iter()
                .enumerate()
                .filter_map(|(at, row)| Some((at, &row.cell(position)?.content)));
            let is_json = cells.clone().any(|(_, content)| matches!(content, Content::Tree(_)));
            let lacks = |content: &Content| matches!(content, Content::Text(text) if is_null(text));
            let is_number = |content: &Content| Numeral::new(&content.text()) != Numeral::No;
            let is_numeric = cells.clone().any(|(_, it)| is_number(it))
                && cells.clone().all(|(_, it)| is_number(it) || lacks(it) || it.is_blank());
            let value = |it| if is_numeric && lacks(it) { Literal::Null } else { literal(it) };
            Sample {
                name: stem.unwrap_or_else(|| snake_case(&column.name)),
                dotted: dotted.filter(|(outer, inner)| {
                    !outer.is_empty() && !inner.is_empty() && !headings.contains(outer)
                }),
                refers_to: column.refers_to.as_deref(),
                origin: if is_json { Origin::Json } else { Origin::Cell },
                values: cells.map(|(row, content)| (row, value(content))).collect(),
            }
        });
        samples.collect()
    }

    fn guesser<'g>(&'g self, samples: &[Sample], keys: &'g KeyIndex) -> Guesser<'g> {
        let is_number = |(_, value): &(_, Literal)| {
            value.as_text().is_none_or(|text| Numeral::new(text) != Numeral::No)
        };
        let numeric = self
            .columns
            .iter()
            .zip(samples)
            .filter(|(_, sample)| sample.values.iter().all(is_number));
        let numeric: HashSet<usize> = numeric.map(|(column, _)| *column).collect();
        let mark =
            self.mark.or_else(|| self.sheet.decimal_mark(&|column| numeric.contains(&column)));
        let Self { pack, table, .. } = *self;
        Guesser {
            pack,
            table,
            keys,
            mark,
            declarations: Declarations::new(pack, table),
            notes: Vec::new(),
        }
    }

    /// The names and types of the fields that hold `samples`.
    fn fields(&self, guesser: &mut Guesser, samples: &[Sample]) -> Vec<(String, String)> {
        let mut groups: IndexMap<&str, Vec<&Sample>> = IndexMap::new();
        for sample in samples {
            let name = sample.dotted.as_ref().map_or(&sample.name, |(outer, _)| outer);
            groups.entry(name).or_default().push(sample);
        }
        let fields = groups.into_iter().map(|(name, group)| match group[..] {
            [only] => (only.name.clone(), self.field(guesser, only, &only.name)),
            _ => (name.to_owned(), self.group(guesser, name, &group)),
        });
        fields.collect()
    }

    fn field(&self, guesser: &mut Guesser, sample: &Sample, name: &str) -> String {
        let is_own_key = |(row, value): &&(usize, Literal)| {
            value.as_text().is_some_and(|text| key_for(text) == self.keys[*row])
        };
        let is_label = sample.values.iter().filter(is_own_key).count() * 2 > sample.values.len();
        guesser.field(
            Subject { is_label, ..sample.subject(name) },
            &sample.values(),
            self.keys.len(),
        )
    }

    /// A map for dotted columns of numbers that all have gaps, or else a struct.
    fn group(&self, guesser: &mut Guesser, name: &str, group: &[&Sample]) -> String {
        let inner =
            group.iter().filter_map(|sample| Some((sample.dotted.as_ref()?.1.as_str(), *sample)));
        let pairs = inner
            .clone()
            .flat_map(|(key, sample)| sample.values.iter().map(move |(_, value)| (key, value)));
        let pairs: Vec<(&str, &Literal)> =
            pairs.filter(|(_, value)| **value != Literal::Null).collect();
        let is_number = |value: &Literal| {
            value
                .as_text()
                .is_none_or(|text| Numeral::new(text.trim_end_matches('%')) != Numeral::No)
        };
        let has_gaps = |sample: &&Sample| {
            let filled = sample.values.iter().filter(|(_, value)| *value != Literal::Null).count();
            (1..self.keys.len()).contains(&filled)
        };
        if group.iter().all(has_gaps) && pairs.iter().all(|(_, value)| is_number(value)) {
            return guesser.map(group[0].subject(&singular(name)), &pairs);
        }
        let fields: Vec<_> = inner
            .map(|(name, sample)| (name.to_owned(), self.field(guesser, sample, name)))
            .collect();
        guesser.declarations.structure(name, &fields)
    }
}

/// A cell as the JSON that would stand for it.
fn literal(content: &Content) -> Literal {
    let cell = match content {
        Content::Text(cell) => cell,
        Content::Tree(literal) => return literal.clone(),
        Content::Number(_) | Content::Percentage(_) => return Literal::Text(content.text().into()),
        Content::Unusable(..) | Content::Missing => return Literal::Null,
    };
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
        let (code, message) = if name.is_empty() || keys::ENTRY.get(&name).is_some() {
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
