//! The tree of a stretch of TOML, built from the parser's events.
//!
//! Building it here, and not taking the `toml` crate's, keeps the order of keys, shows both places
//! of a repeated key, loses only the one value to a malformed scalar, and takes half the time.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source};

use super::node::{Kind, Node, Opened, Pair, Table};
use super::skim;
use super::tables::Key;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::limits::{TOKENS, VALUE_NESTING};
use crate::source::{FileId, Span};

/// A range of a file's text that holds whole statements.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'s> {
    source: Source<'s>,
    file: FileId,
    offset: usize,
}

impl<'s> Stretch<'s> {
    pub fn new(text: &'s str, file: FileId, range: Range<usize>) -> Self {
        Self { offset: range.start, source: Source::new(&text[range]), file }
    }

    fn span(&self, span: toml_parser::Span) -> Span {
        Span::new(self.file, self.offset + span.start()..self.offset + span.end())
    }

    /// Adds the statements to `root`, or adds nothing and gives the first fault of structure.
    /// Their tokens are taken from `allowance`.
    pub fn read_into(
        self,
        root: &mut Table<'s>,
        allowance: &mut usize,
        report: &mut Report,
    ) -> Result<(), Box<Diagnostic>> {
        let mut events = match skim::events(self.source.input(), *allowance) {
            Some(events) => events,
            None => parsed_events(self.source, *allowance)
                .map_err(|error| Box::new(self.fault(&error)))?,
        };
        if let Some(excess) = events.get(*allowance) {
            if *allowance > 0 {
                report.past_limit(TOKENS, self.span(excess.span()), "with this, the pack");
            }
            report.excuse_all();
            events.clear();
            *allowance = 0;
        }
        // One is kept back, so that none are left only after the limit is reported.
        *allowance = allowance.saturating_sub(events.len()).max(usize::from(*allowance > 0));
        Builder { stretch: self, events: &events, spares: Vec::new(), report }.document(root);
        Ok(())
    }

    fn fault(&self, error: &ParseError) -> Diagnostic {
        let text = self.source.input();
        let at = error.unexpected().or(error.context()).unwrap_or_default();
        let (start, end) =
            (text.floor_char_boundary(at.start()), text.ceil_char_boundary(at.end()));
        let span = self.span(toml_parser::Span::new_unchecked(start, end.max(start)));
        if error.description().contains("recurs") {
            return Diagnostic::past_limit(VALUE_NESTING, span, "this value");
        }
        let mut fault = Diagnostic::new(Code::Syntax, span, error.description());
        let expected =
            error.expected().unwrap_or_default().iter().filter_map(|expected| match expected {
                Expected::Literal("\n") => Some("a new line".to_owned()),
                Expected::Literal(text) => Some(format!("`{text}`")),
                Expected::Description(text) => Some((*text).to_owned()),
                _ => None,
            });
        let expected: Vec<String> = expected.collect();
        if !expected.is_empty() {
            fault.label(format!("expected {}", expected.join(" or ")));
        }
        let line = text[..start].rsplit('\n').next().unwrap_or_default();
        let is_in_key = !line.contains('=')
            && text[start..].trim_start_matches([' ', '\'']).starts_with(char::is_alphanumeric);
        if is_in_key && error.description().contains("table") {
            fault.help(
                "a key with spaces or apostrophes goes in quotes, like `[item.\"long sword\"]`",
            );
        }
        if line.starts_with("```") {
            fault.help("this line is a Markdown fence; delete it");
        }
        if let Some(opening) =
            error.context().filter(|at| matches!(text.get(at.start()..at.end()), Some("[" | "{")))
        {
            fault.related(self.span(opening), "opened here");
        }
        fault
    }
}

/// The keys, scalars, brackets and `=` signs of a text, up to one more than `most`, or its first
/// fault of structure.
pub(super) fn parsed_events(source: Source<'_>, most: usize) -> Result<Vec<Event>, ParseError> {
    let tokens = source.lex().into_vec();
    let mut events = Vec::with_capacity(tokens.len() / 2);
    let mut keep = |event: Event| match event.kind() {
        EventKind::Whitespace
        | EventKind::Comment
        | EventKind::Newline
        | EventKind::ValueSep
        | EventKind::KeySep => {}
        _ if events.len() > most => {}
        _ => events.push(event),
    };
    let mut checked = ValidateWhitespace::new(&mut keep, source);
    let mut error: Option<ParseError> = None;
    parse_document(
        &tokens,
        &mut RecursionGuard::new(&mut checked, VALUE_NESTING.max as u32),
        &mut error,
    );
    error.map_or(Ok(events), Err)
}

struct Builder<'s, 'b> {
    stretch: Stretch<'s>,
    events: &'b [Event],
    spares: Vec<Vec<Pair<'s>>>,
    report: &'b mut Report,
}

impl<'s> Builder<'s, '_> {
    fn take(&mut self) -> Option<Event> {
        let (first, rest) = self.events.split_first()?;
        self.events = rest;
        Some(*first)
    }

    fn next_is(&self, kind: EventKind) -> bool {
        matches!(self.events, [next, ..] if next.kind() == kind)
    }

    fn document(&mut self, root: &mut Table<'s>) {
        self.pairs(root, 0);
        while let Some(open) = self.take() {
            let mut path = Vec::new();
            let key = self.key(&mut path, 0);
            let close = self.take().unwrap_or(open);
            let span = self.stretch.span(open.span().append(close.span()));
            let table = self.table(Opened::ByHeader, path.len() + 1);
            let node = Node { span, kind: Kind::Table(table) };
            let Some(key) = key else {
                node.excuse(self.report);
                continue;
            };
            let parent = root.descend(path, Opened::OnTheWay, self.report);
            if open.kind() == EventKind::ArrayTableOpen {
                parent.append(key, node, self.report);
            } else {
                parent.insert(key, node, self.report);
            }
        }
    }

    /// A table of the next pairs. They gather in a spare list, so that its own is made once, to fit.
    fn table(&mut self, opened: Opened, depth: usize) -> Table<'s> {
        let mut table = Table { opened, pairs: self.spares.pop().unwrap_or_default(), index: None };
        self.pairs(&mut table, depth);
        let mut pairs = Vec::with_capacity(table.pairs.len());
        pairs.append(&mut table.pairs);
        self.spares.push(table.pairs);
        Table { pairs, ..table }
    }

    fn pairs(&mut self, table: &mut Table<'s>, depth: usize) {
        while self.next_is(EventKind::SimpleKey) {
            let mut path = Vec::new();
            let key = self.key(&mut path, depth);
            self.take();
            let value = self.value(depth + path.len() + 1);
            if let Some(key) = key {
                table.descend(path, Opened::ByDottedKey, self.report).insert(
                    key,
                    value,
                    self.report,
                );
            }
        }
    }

    /// The last part of a dotted key, with the parts before it put in `path`.
    fn key(&mut self, path: &mut Vec<Key<'s>>, depth: usize) -> Option<Key<'s>> {
        let mut last = None;
        while self.next_is(EventKind::SimpleKey) {
            let event = self.take()?;
            let (mut key, mut error) = (Cow::Borrowed(""), None);
            let raw = self.stretch.source.get(event)?;
            if skim::is_bare_key(raw.as_str()) {
                key = Cow::Borrowed(raw.as_str());
            } else {
                raw.decode_key(&mut key, &mut error);
            }
            if let Some(error) = error {
                let fault = self.report.push(self.stretch.fault(&error));
                if event.encoding().is_none() && !raw.is_empty() {
                    fault.help(format!("put the key in quotes: \"{}\"", raw.as_str()));
                }
            }
            path.extend(last.replace((key, self.stretch.span(event.span()))));
        }
        let key = last?;
        if depth + path.len() >= VALUE_NESTING.max {
            self.report.past_limit(VALUE_NESTING, key.1, "this key");
            return None;
        }
        Some(key)
    }

    fn value(&mut self, depth: usize) -> Node<'s> {
        let Some(first) = self.take() else {
            return Node { span: Span::default(), kind: Kind::Broken };
        };
        let kind = match first.kind() {
            EventKind::ArrayOpen => {
                let mut elements = Vec::new();
                while !self.events.is_empty() && !self.next_is(EventKind::ArrayClose) {
                    elements.push(self.value(depth + 1));
                }
                Kind::Array(elements)
            }
            EventKind::InlineTableOpen => Kind::Table(self.table(Opened::Inline, depth)),
            _ => return Node { span: self.stretch.span(first.span()), kind: self.scalar(first) },
        };
        let close = self.take().unwrap_or(first);
        Node { span: self.stretch.span(first.span().append(close.span())), kind }
    }

    fn scalar(&mut self, event: Event) -> Kind<'s> {
        let Some(raw) = self.stretch.source.get(event) else { return Kind::Broken };
        if let Some(kind) = skim::scalar(raw.as_str()) {
            return kind;
        }
        let (mut text, mut error) = (Cow::Borrowed(""), None);
        let kind = raw.decode_scalar(&mut text, &mut error);
        let span = self.stretch.span(event.span());
        if let Some(error) = error {
            let written = raw.as_str();
            if written.is_empty() {
                self.report.add(Code::Syntax, span, "a value is missing");
            } else if event.encoding().is_some()
                || written.bytes().all(|b| b.is_ascii_digit() || b"+-._".contains(&b))
            {
                self.report.push(self.stretch.fault(&error));
            } else {
                self.unquoted(written, span);
            }
            return Kind::Broken;
        }
        match kind {
            ScalarKind::String => Kind::Str(text, raw.as_str()),
            ScalarKind::Boolean(truth) => Kind::Bool(truth),
            ScalarKind::Float => Kind::Float(text),
            ScalarKind::DateTime => Kind::Date,
            ScalarKind::Integer(radix) => match i128::from_str_radix(&text, radix.value()) {
                Ok(int) if int.unsigned_abs() < 1 << 100 => Kind::Int(int),
                _ => {
                    self.report.add(Code::InvalidValue, span, "no integer type holds this number");
                    Kind::Broken
                }
            },
        }
    }

    fn unquoted(&mut self, written: &str, span: Span) {
        if let Some(space) = written.chars().find(|c| c.is_whitespace() && !c.is_ascii()) {
            let message =
                format!("TOML doesn't take the special space U+{:04X} here", u32::from(space));
            self.report.add(Code::Syntax, span, message).help("type a plain space in its place");
            return;
        }
        let bare = written.trim_matches(['“', '”', '‘', '’']);
        let lower = written.to_ascii_lowercase();
        if lower.parse::<bool>().is_ok() {
            self.report.add(Code::Syntax, span, format!("TOML spells `{lower}` in lower case"));
            return;
        }
        let help = if bare == written {
            format!("put it in quotes: \"{written}\"")
        } else {
            format!("use straight quotes: \"{bare}\"")
        };
        self.report.add(Code::Syntax, span, "this value needs quotes").help(help);
        self.report.excuse(bare);
    }
}
