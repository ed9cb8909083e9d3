//! JSON: objects in an array, under their keys, or one after another.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use statblock_core::limits;

use super::{Cell, Column, Content, KEY, Keys, Request, Row, SPARE_KEY, Shaped, Sheet, is_named};
use crate::cell::{Literal, Mark, quote};

/// The members of an object as slices of the file, which tell their places, with repeats kept.
struct Members<'a>(Vec<(&'a RawValue, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

#[derive(Clone, Copy)]
struct Member<'a> {
    name: &'a RawValue,
    value: &'a RawValue,
}

struct Parser<'a> {
    text: &'a str,
    request: Request<'a>,
    sheet: Sheet,
    columns: HashMap<String, usize>,
    cells: usize,
}

pub fn read(text: &str, request: Request) -> Shaped<Sheet> {
    let mut parser =
        Parser { text, request, sheet: Sheet::default(), columns: HashMap::new(), cells: 0 };
    let values = serde_json::Deserializer::from_str(text).into_iter();
    let values = values.collect::<Result<Vec<&RawValue>, _>>();
    match values.map_err(|error| parser.syntax(0, &error))?[..] {
        [value] if !request.has_extension("jsonl") => parser.rows(value, true)?,
        ref values => values.iter().try_for_each(|value| parser.row(None, value))?,
    }
    parser.finish()
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

impl<'a> Parser<'a> {
    fn range(&self, value: &RawValue) -> Range<usize> {
        let start = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        start..start + value.get().len()
    }

    /// The first character of a value, which may fill the file.
    fn start(&self, value: &RawValue) -> Range<usize> {
        let start = self.range(value).start;
        start..start + 1
    }

    /// The fault for an error in the JSON that starts at `origin`.
    fn syntax(&self, origin: usize, error: &serde_json::Error) -> Box<super::Diagnostic> {
        let lines = self.text[origin..].split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = origin + lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let offset = self.text.floor_char_boundary(offset);
        let message = error.to_string();
        let (cause, _) = message.split_once(" at line ").unwrap_or((&message, ""));
        let mut fault = self.request.fault(offset..offset, format!("this is not JSON: {cause}"));
        let (before, after) = self.text.split_at(offset);
        if after.starts_with('/') {
            fault.help("JSON has no comments");
        } else if after.starts_with([']', '}']) && before.trim_end().ends_with(',') {
            fault.help("JSON has no comma after the last item");
        }
        fault
    }

    fn parse<T: Deserialize<'a>>(&self, value: &'a RawValue) -> Shaped<T> {
        serde_json::from_str(value.get()).map_err(|e| self.syntax(self.range(value).start, &e))
    }

    fn members(&self, object: &'a RawValue) -> Shaped<Vec<(String, Member<'a>)>> {
        let mut seen = HashSet::new();
        let members = self.parse::<Members>(object)?.0.into_iter().map(|(name, value)| {
            let text: String = self.parse(name)?;
            if !seen.insert(text.clone()) {
                let message = format!("{} appears twice in one object", quote(&text));
                return Err(self.request.fault(self.range(name), message));
            }
            Ok((text, Member { name, value }))
        });
        members.collect()
    }

    fn rows(&mut self, value: &'a RawValue, may_be_wrapped: bool) -> Shaped<()> {
        if is_array(value) {
            return self
                .parse::<Vec<_>>(value)?
                .into_iter()
                .try_for_each(|row| self.row(None, row));
        }
        let members = if is_object(value) { self.members(value)? } else { Vec::new() };
        let table = self.request.table;
        let wrapped = members.iter().find(|(name, member)| {
            (is_named(name, table) && (is_array(member.value) || is_object(member.value)))
                || (is_array(member.value)
                    && (members.len() == 1 || is_named(name, &format!("{table}s"))))
        });
        match wrapped {
            Some((_, member)) if may_be_wrapped => self.rows(member.value, false),
            _ if is_object(value) && members.iter().all(|(_, member)| is_object(member.value)) => {
                members
                    .into_iter()
                    .try_for_each(|(_, member)| self.row(Some(member.name), member.value))
            }
            _ => Err(self.request.fault(self.start(value), "expected an array of objects")),
        }
    }

    fn row(&mut self, key: Option<&'a RawValue>, object: &'a RawValue) -> Shaped<()> {
        let number = self.sheet.rows.len() + 1;
        self.request.within(self.request.most_rows, number, self.start(object))?;
        if !is_object(object) {
            return Err(self
                .request
                .fault(self.start(object), format!("row {number} is no object")));
        }
        let key = key.filter(|_| self.request.keys == Keys::Usual);
        let key = key.map(|key| (SPARE_KEY.to_owned(), Member { name: key, value: key }));
        let mut cells = Vec::new();
        for (name, member) in key.into_iter().chain(self.members(object)?) {
            let next = self.columns.len();
            let column = *self.columns.entry(name.clone()).or_insert(next);
            if column == next {
                self.request.within(limits::SHEET_COLUMNS, next + 1, self.range(member.name))?;
                let span = self.request.span(self.range(member.name));
                self.sheet.columns.push(Column::new(name, span, next));
            }
            let content = Content::Tree(self.literal(member.value, 0)?);
            cells.push(Cell { column, content, span: self.request.span(self.range(member.value)) });
        }
        if cells.is_empty() {
            return Err(self.request.fault(self.range(object), format!("row {number} is empty")));
        }
        self.sheet.rows.push(Row { number, cells });
        Ok(())
    }

    fn literal(&mut self, value: &'a RawValue, depth: usize) -> Shaped<Literal> {
        self.cells += 1;
        self.request.within(limits::SHEET_CELLS, self.cells, self.start(value))?;
        self.request.within(limits::VALUE_NESTING, depth, self.start(value))?;
        Ok(match value.get() {
            "null" => Literal::Null,
            "true" | "false" => Literal::Bool(value.get() == "true"),
            text if text.starts_with('"') => Literal::Text(self.parse(value)?),
            _ if is_array(value) => {
                let elements = self.parse::<Vec<_>>(value)?.into_iter();
                Literal::List(elements.map(|e| self.literal(e, depth + 1)).collect::<Shaped<_>>()?)
            }
            _ if is_object(value) => {
                let members = self.members(value)?.into_iter();
                let pairs = members.map(|(name, m)| Ok((name, self.literal(m.value, depth + 1)?)));
                Literal::Table(pairs.collect::<Shaped<_>>()?)
            }
            number => Literal::Number(number.to_owned()),
        })
    }

    fn finish(self) -> Shaped<Sheet> {
        let Self { mut sheet, request, .. } = self;
        let Some(first) = sheet.columns.first() else {
            let name = if let Keys::Named(name) = request.keys { name } else { KEY };
            sheet.columns.push(Column::new(name.to_owned(), request.span(0..0), 0));
            return Ok(Sheet { key_columns: vec![0], ..sheet });
        };
        let keys = request.keys.find(sheet.columns.iter().map(|column| column.name.as_str()));
        let key_columns = keys.ok_or_else(|| request.no_key(first.span.range()))?;
        for &key in &key_columns {
            if let Some(row) = sheet.rows.iter().find(|row| row.cell(key).is_none()) {
                let name = quote(&sheet.columns[key].name);
                let message = format!("row {} has no {name}", row.number);
                return Err(request.fault(row.cells[0].span.range(), message));
            }
        }
        Ok(Sheet { key_columns, usual_mark: Some(Mark::Point), ..sheet })
    }
}
