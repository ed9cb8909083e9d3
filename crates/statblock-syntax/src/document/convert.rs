//! The `toml` crate's tree as [`Node`]s: keys in the order written and canonical, and a mark on what
//! a fault has spoiled.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};

use super::repeats::Renamed;
use super::scalars::Slip;
use super::structure::Loss;
use crate::diagnostic::{Code, Diagnostics};
use crate::limits::VALUE_NESTING;
use crate::node::{Kind, Node, Pair, Table};
use crate::source::{FileId, Span};

/// Makes text of the parsed document, which lives for `'d`, last as long as the file's.
type Keep<'s, 'd, 'c> = &'c dyn Fn(Cow<'d, str>) -> Cow<'s, str>;

pub struct Converter<'s, 'd, 'c> {
    text: &'s str,
    file: FileId,
    keep: Keep<'s, 'd, 'c>,
    report: &'c mut Diagnostics,
    renamed: Option<&'c Renamed>,
    /// In order of place, each with whether it has been reported.
    slips: Vec<(Slip, bool)>,
    losses: Vec<Loss>,
    has_reported_repeat: bool,
}

impl<'s, 'd, 'c> Converter<'s, 'd, 'c> {
    pub fn new(
        text: &'s str,
        file: FileId,
        keep: Keep<'s, 'd, 'c>,
        report: &'c mut Diagnostics,
    ) -> Self {
        Self {
            text,
            file,
            keep,
            report,
            renamed: None,
            slips: Vec::new(),
            losses: Vec::new(),
            has_reported_repeat: false,
        }
    }

    /// For a document that was parsed, with `errors`, from a mended copy of the text.
    pub fn of_mended(
        mut self,
        renamed: &'c Renamed,
        errors: &'c [Error],
        losses: Vec<Loss>,
    ) -> Self {
        self.renamed = Some(renamed);
        let slips = Slip::all(&renamed.text, errors, |range| self.span(range));
        let slips = slips.into_iter().map(|slip| (slip, false)).collect();
        Self { slips, losses, ..self }
    }

    pub fn document(mut self, root: DeTable<'d>) -> Node<'s> {
        let span = Span::new(self.file, 0..0);
        let kind = Kind::Table(self.table(root, span, 0));
        for (slip, _) in self.slips.iter().filter(|(_, is_reported)| !is_reported) {
            self.report.push(slip.fault.clone());
            self.report.excuse_all();
        }
        if let Some(key) =
            self.renamed.and_then(Renamed::first).filter(|_| !self.has_reported_repeat)
        {
            let message = "this adds to a table that is defined elsewhere";
            self.report.add(Code::Duplicate, Span::new(self.file, key), message);
        }
        Node { span, kind }
    }

    fn span(&self, range: Range<usize>) -> Span {
        let place = |offset| {
            self.text.floor_char_boundary(
                self.renamed.map_or(offset, |renamed| renamed.original(offset)),
            )
        };
        Span::new(self.file, place(range.start)..place(range.end))
    }

    /// The position of the first slip in a key or scalar. The others there follow from it.
    fn slip_in(&mut self, span: Span) -> Option<usize> {
        self.slips.first()?;
        let first = self.slips.partition_point(|(slip, _)| slip.fault.span.start < span.start);
        let end = self.slips.partition_point(|(slip, _)| slip.fault.span.start <= span.end);
        self.slips[first..end].iter_mut().for_each(|(_, is_reported)| *is_reported = true);
        (first < end).then_some(first)
    }

    /// Whether the table at `span` may have lost a line.
    fn is_damaged(&self, span: Span) -> bool {
        let range = span.range();
        let later = self.losses.partition_point(|loss| loss.section.end <= range.start);
        self.losses.get(later).is_some_and(|Loss { section, lost }| {
            let is_inline = self.text[range.clone()].starts_with('{');
            section.contains(&range.start) && (!is_inline || range.contains(&lost.start))
        })
    }

    fn table(&mut self, table: DeTable<'d>, span: Span, depth: usize) -> Table<'s> {
        let (mut pairs, mut has_repeats) = (Vec::with_capacity(table.len()), false);
        for (key, value) in table {
            let is_repeat =
                self.renamed.is_some_and(|renamed| renamed.is_new_key(key.span().start));
            let span = self.span(key.span());
            let (raw, mut written) = (&self.text[span.range()], (self.keep)(key.into_inner()));
            if is_repeat {
                (written, has_repeats) = (raw.trim_matches(['"', '\'']).into(), true);
            }
            if let Some(slip) = self.slip_in(span) {
                self.slips[slip].0.of_key(raw, span, self.report);
            }
            if depth < VALUE_NESTING.max {
                pairs.push(Pair::new(written, span, self.value(value, depth + 1)));
            } else {
                self.report.past_limit(VALUE_NESTING, span, "this key");
            }
        }
        pairs.sort_unstable_by_key(|pair| pair.span.start);
        if has_repeats {
            self.report_repeats(&pairs);
        }
        Table { pairs, is_damaged: self.is_damaged(span) }
    }

    /// Both stay in the tree, so that the resolver sees what each would have defined.
    fn report_repeats(&mut self, pairs: &[Pair<'_>]) {
        let mut firsts: HashMap<&str, Span> = HashMap::new();
        for pair in pairs {
            let first = *firsts.entry(&pair.written).or_insert(pair.span);
            if first != pair.span {
                self.report.duplicate(&format!("`{}`", pair.written), pair.span, first);
                self.has_reported_repeat = true;
            }
        }
    }

    fn value(&mut self, value: Spanned<DeValue<'d>>, depth: usize) -> Node<'s> {
        let span = self.span(value.span());
        let written = &self.text[span.range()];
        let kind = match value.into_inner() {
            DeValue::Table(table) => Kind::Table(self.table(table, span, depth)),
            DeValue::Array(_) if depth > VALUE_NESTING.max + 1 => {
                self.report.past_limit(VALUE_NESTING, span, "this value");
                Kind::Broken
            }
            DeValue::Array(elements) => Kind::Array(
                elements.into_iter().map(|element| self.value(element, depth + 1)).collect(),
            ),
            _ if let Some(slip) = self.slip_in(span) => {
                self.slips[slip].0.of_value(written, span, self.report);
                Kind::Broken
            }
            DeValue::String(text) => Kind::Str((self.keep)(text), written),
            DeValue::Boolean(truth) => Kind::Bool(truth),
            DeValue::Float(float) => Kind::Float(float.as_str().to_owned().into()),
            DeValue::Datetime(_) => Kind::Date,
            DeValue::Integer(int) => match i128::from_str_radix(int.as_str(), int.radix()) {
                Ok(int) if int.unsigned_abs() < 1 << 100 => Kind::Int(int),
                _ => {
                    self.report.add(Code::InvalidValue, span, "no integer type holds this number");
                    Kind::Broken
                }
            },
        };
        Node { span, kind }
    }
}
