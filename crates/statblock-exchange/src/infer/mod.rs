//! Proposing a schema for a table from the rows of a sheet.

mod cells;
mod guess;
mod objects;
mod order;
mod share;
mod trees;

use std::borrow::Cow;
use std::collections::HashSet;

use indexmap::IndexMap;
use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::model::{Model, Type};
use statblock_syntax::keys;

use self::guess::{Guesser, Origin, Subject};
use crate::cell::text::{is_null, unguard, unprotect};
use crate::cell::{Content, Fault, Literal, Mark, Numeral, argument, quote, snake_case};
use crate::read::{Cell, Sheet};
use crate::schema::{Definition, Override, Part, Roster, Schema, Ty};
use crate::tree::{Kind, Node};
use crate::words::singular;

/// What a schema is inferred from.
pub struct Inference<'a> {
    pub sheet: &'a Sheet,
    /// The columns that hold values.
    pub columns: &'a [usize],
    pub table: &'a str,
    /// The key of each row's entry.
    pub keys: &'a [&'a str],
    /// The pack, whose enums a column may fit.
    pub pack: &'a Model,
    /// The tables that a column may refer to.
    pub rosters: &'a [Roster],
    pub overrides: &'a [Override],
    pub mark: Option<Mark>,
}

/// What one column holds.
struct Sample<'a> {
    column: usize,
    /// The field that it would fill.
    name: String,
    /// That field's and its own name, if its heading is dotted.
    dotted: Option<(String, String)>,
    refers_to: Option<&'a str>,
    origin: Origin,
    /// A value for each row that has the column.
    values: Vec<(usize, Cow<'a, Node>)>,
}

impl Sample<'_> {
    fn subject<'a>(&'a self, name: &'a str) -> Subject<'a> {
        let Self { origin, refers_to, .. } = *self;
        Subject { name, origin, is_label: false, is_element: false, refers_to, depth: 0 }
    }

    fn values(&self) -> Vec<&Node> {
        self.values.iter().map(|(_, value)| &**value).collect()
    }

    fn filled(&self) -> impl Iterator<Item = (usize, &Node)> {
        self.values
            .iter()
            .map(|(row, value)| (*row, &**value))
            .filter(|(_, value)| !value.is_null())
    }
}

impl<'a> Inference<'a> {
    /// A field for each column, or for each group of dotted ones.
    pub fn table(
        &self,
        schema: &mut Schema,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Part>, Vec<Diagnostic>> {
        if !self.sheet.is_tree {
            let is_settled = |column: usize| {
                let mut names =
                    self.overrides.iter().filter_map(|given| given.path.rsplit('.').next());
                names.any(|name| self.sheet.columns[column].is_called(name))
            };
            let open = self.columns.iter().filter(|column| !is_settled(**column));
            let mut faults = check_headings(self.sheet, self.columns);
            faults.extend(open.filter_map(|column| self.list_or_number(*column)));
            if !faults.is_empty() {
                return Err(faults);
            }
        }
        let samples = self.samples();
        let mut fields = self.fields(&mut self.guesser(&samples, schema, notes), &samples);
        for field in &mut fields {
            let ty = field.ty.as_ref().and_then(|ty| schema.leaf_name(ty)).unwrap_or_default();
            let is_integer =
                Type::BUILT_IN.iter().any(|(own, kind)| *own == ty && matches!(kind, Type::Int(_)));
            let may_be_unique =
                (field.key == "name" && ty == "str") || (field.key == "id" && is_integer);
            let sample = samples.iter().find(|sample| may_be_unique && sample.name == field.key);
            field.is_unique = sample.is_some_and(|sample| {
                let texts = sample.values.iter().map(|(_, value)| value.shown());
                let spelled = |text: Cow<str>| {
                    text.parse::<i128>()
                        .ok()
                        .filter(|_| is_integer)
                        .map_or(text.to_string(), |int| int.to_string())
                };
                texts.map(spelled).collect::<HashSet<_>>().len() == sample.values.len()
            });
        }
        Ok(fields)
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
    pub fn collection(&self, name: &str, schema: &mut Schema, notes: &mut Vec<String>) -> Part {
        let samples = self.samples();
        let mut guesser = self.guesser(&samples, schema, notes);
        let ty = if let [only] = &samples[..] {
            let mut lists: IndexMap<&str, Vec<&Node>> = IndexMap::new();
            only.filled()
                .for_each(|(row, value)| lists.entry(self.keys[row]).or_default().push(value));
            let subject = Subject { is_element: true, ..only.subject(&only.name) };
            guesser.sequence(subject, &lists.into_values().collect::<Vec<_>>())
        } else if let [keys, values] = &samples[..]
            && self.are_map_keys(keys)
            && values.filled().count() == self.keys.len()
        {
            let key = guesser.keys(keys.subject(&keys.name), &keys.values());
            Ty::Map(
                key.into(),
                guesser.value(values.subject(&values.name), &values.values()).into(),
            )
        } else {
            let fields = self.fields(&mut guesser, &samples);
            Ty::List(guesser.schema.define(Definition::structure(&singular(name), fields)).into())
        };
        Part::new(name, Some(ty))
    }

    /// Whether the values of a column are names that no entry has twice.
    fn are_map_keys(&self, sample: &Sample) -> bool {
        let mut seen = HashSet::new();
        sample.values.iter().all(|(row, value)| {
            let is_name =
                |text: &&str| sample.refers_to.is_some() || Numeral::new(text) == Numeral::No;
            value
                .as_text()
                .filter(is_name)
                .is_some_and(|text| seen.insert((self.keys[*row], snake_case(text))))
        })
    }

    fn samples(&self) -> Vec<Sample<'a>> {
        let sheet = self.sheet;
        let headings: HashSet<String> =
            sheet.columns.iter().map(|column| snake_case(&column.name)).collect();
        let mut by_column: Vec<Vec<(usize, &Cell)>> = vec![Vec::new(); sheet.columns.len()];
        for (at, row) in sheet.rows.iter().enumerate() {
            row.cells.iter().for_each(|cell| by_column[cell.column].push((at, cell)));
        }
        let samples = self.columns.iter().map(|&position| {
            let (column, cells) = (&sheet.columns[position], &by_column[position]);
            let stem = Some(column.name_without_id())
                .filter(|stem| column.refers_to.is_some() && !headings.contains(stem));
            let dotted = column
                .name
                .split_once('.')
                .filter(|_| !column.name.contains(' ') && !sheet.is_tree);
            let dotted = dotted.map(|(outer, inner)| (snake_case(outer), snake_case(inner)));
            let contents = || cells.iter().map(|(_, cell)| &cell.content);
            let is_tree = contents().any(|content| matches!(content, Content::Tree(_)));
            let lacks = |content: &Content| matches!(content, Content::Text(text) if is_null(text));
            let is_number = |content: &Content| Numeral::new(&content.text()) != Numeral::No;
            let is_numeric = !is_tree
                && contents().any(is_number)
                && contents()
                    .all(|content| is_number(content) || lacks(content) || content.is_blank());
            let value = |cell: &'a Cell| match is_numeric && lacks(&cell.content) {
                true => Cow::Owned(Node::new(Kind::Null, cell.span)),
                false => node(cell),
            };
            Sample {
                column: position,
                name: stem.or(column.field.clone()).unwrap_or_else(|| snake_case(&column.name)),
                dotted: dotted.filter(|(outer, inner)| {
                    !outer.is_empty() && !inner.is_empty() && !headings.contains(outer)
                }),
                refers_to: column.refers_to.as_deref(),
                origin: if is_tree { Origin::Tree } else { Origin::Cell },
                values: cells.iter().map(|(row, cell)| (*row, value(cell))).collect(),
            }
        });
        samples.collect()
    }

    fn guesser<'g>(
        &'g self,
        samples: &[Sample],
        schema: &'g mut Schema,
        notes: &'g mut Vec<String>,
    ) -> Guesser<'g> {
        let is_number =
            |value: &Node| value.as_text().is_none_or(|text| Numeral::new(text) != Numeral::No);
        let numeric = samples.iter().filter(|sample| sample.values().into_iter().all(is_number));
        let numeric: HashSet<usize> = numeric.map(|sample| sample.column).collect();
        let mark =
            self.mark.or_else(|| self.sheet.decimal_mark(&|column| numeric.contains(&column)));
        let mut rosters: Vec<&Roster> = self.rosters.iter().collect();
        rosters.sort_by_key(|roster| roster.table != self.table);
        Guesser { pack: self.pack, rosters, mark, schema, notes }
    }

    /// The fields that hold `samples`.
    fn fields(&self, guesser: &mut Guesser, samples: &[Sample]) -> Vec<Part> {
        let mut groups: IndexMap<&str, Vec<&Sample>> = IndexMap::new();
        for sample in samples {
            let name = sample.dotted.as_ref().map_or(&sample.name, |(outer, _)| outer);
            groups.entry(name).or_default().push(sample);
        }
        let fields = groups.into_iter().map(|(name, group)| match group[..] {
            [only] => self.field(guesser, only, &only.name),
            _ => Part::new(name, Some(self.group(guesser, name, &group))),
        });
        fields.collect()
    }

    fn field(&self, guesser: &mut Guesser, sample: &Sample, name: &str) -> Part {
        let is_label = self.sheet.spells_keys(sample.column, self.keys);
        let ty = guesser.field(
            Subject { is_label, ..sample.subject(name) },
            &sample.values(),
            self.keys.len(),
        );
        Part { is_label, ..Part::new(name, Some(ty)) }
    }

    /// A map for dotted columns of numbers that all have gaps, or else a struct.
    fn group(&self, guesser: &mut Guesser, name: &str, group: &[&Sample]) -> Ty {
        let inner =
            group.iter().filter_map(|sample| Some((sample.dotted.as_ref()?.1.as_str(), *sample)));
        let pairs = inner.clone().flat_map(|(key, sample)| {
            sample.filled().map(move |(_, value)| (Node::text(key, value.span), value))
        });
        let (keys, values): (Vec<Node>, Vec<&Node>) = pairs.unzip();
        let is_number = |value: &&Node| {
            value
                .as_text()
                .is_none_or(|text| Numeral::new(text.trim_end_matches('%')) != Numeral::No)
        };
        let has_gaps = |sample: &&Sample| (1..self.keys.len()).contains(&sample.filled().count());
        if group.iter().all(has_gaps) && values.iter().all(is_number) {
            return guesser.map(
                group[0].subject(&singular(name)),
                &keys.iter().collect::<Vec<_>>(),
                &values,
            );
        }
        let fields = inner.map(|(name, sample)| self.field(guesser, sample, name)).collect();
        guesser.schema.define(Definition::structure(name, fields))
    }
}

/// A cell as the tree that would stand for it.
fn node(cell: &Cell) -> Cow<'_, Node> {
    let kind = match &cell.content {
        Content::Tree(node) => return Cow::Borrowed(node),
        Content::Number(_) | Content::Percentage(_) | Content::Zero => {
            Kind::Text(cell.content.text().into())
        }
        Content::Unusable(..) | Content::Missing => Kind::Null,
        Content::Text(text) => match text.trim() {
            "" if text == " " => Kind::Text(text.clone()),
            "" => Kind::Null,
            text => match text.starts_with(['[', '{']).then(|| Literal::parse(text)) {
                Some(Ok(literal)) => Node::of(&literal, cell.span).kind,
                _ => Kind::Text(unprotect(unguard(text))),
            },
        },
    };
    Cow::Owned(Node::new(kind, cell.span))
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
        fault
            .help(format!("rename it, or leave it out with `--ignore {}`", argument(&column.name)));
        Some(fault)
    });
    faults.collect()
}
