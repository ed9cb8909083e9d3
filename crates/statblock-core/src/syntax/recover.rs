//! Reading a file so that a fault in one section costs only that section.

use std::borrow::Cow;
use std::ops::Range;

use super::build::Stretch;
use super::node::{Kind, Node, Opened, Table};
use super::tables::Key;
use crate::diagnostic::Report;
use crate::limits::{TOKENS, VALUE_NESTING};
use crate::name::is_key_char;
use crate::source::{FileId, Span};

/// The tree of a TOML file. Each section that doesn't parse is one error and a broken node.
pub fn parse<'s>(text: &'s str, file: FileId, report: &mut Report) -> Node<'s> {
    parse_within(text, file, &mut { TOKENS.max }, report)
}

/// The trees of the files that could be read.
pub fn parse_all<'s>(input: &'s crate::load::Input, report: &mut Report) -> Vec<Node<'s>> {
    for fault in &input.faults {
        report.push(fault.clone());
        report.excuse_all();
    }
    let is_whole = |id| {
        !input
            .faults
            .iter()
            .any(|fault| fault.span.file == id && fault.code == crate::diagnostic::Code::Encoding)
    };
    let mut allowance = TOKENS.max;
    let files = input.sources.iter().filter(|(id, _)| is_whole(*id));
    files.map(|(id, file)| parse_within(file.text(), id, &mut allowance, report)).collect()
}

/// Like [`parse`], for one of several files that share an `allowance` of tokens.
pub fn parse_within<'s>(
    text: &'s str,
    file: FileId,
    allowance: &mut usize,
    report: &mut Report,
) -> Node<'s> {
    let mut root = Table::default();
    if let Err(first) =
        Stretch::new(text, file, 0..text.len()).read_into(&mut root, allowance, report)
    {
        // What comes before the first fault is sound, and may hold lines that only look like headers.
        let sound =
            first.related.iter().map(|(span, _)| span.start).fold(first.span.start, u32::min);
        let mut starts = header_lines(text);
        starts.drain(..starts.partition_point(|&start| start <= sound as usize).saturating_sub(1));
        let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
        let mut faults = Vec::new();
        for section in bounds.windows(2).map(|ends| ends[0]..ends[1]) {
            if let Err(fault) =
                Stretch::new(text, file, section.clone()).read_into(&mut root, allowance, report)
            {
                faults.push(*fault);
                abandon(text, file, section, &mut root, report);
            }
        }
        if faults.is_empty() {
            faults.push(*first);
        }
        for fault in faults {
            report.push(fault);
        }
    }
    Node { span: Span::new(file, 0..0), kind: Kind::Table(root) }
}

/// Where the lines start that look like a header, and not like an element of an array.
fn header_lines(text: &str) -> Vec<usize> {
    let is_header = |line: &&str| {
        let inside = line.trim_start().trim_start_matches('[');
        line.trim_start().starts_with('[')
            && inside.trim_start().starts_with(char::is_alphabetic)
            && !line.trim_end().ends_with(',')
    };
    text.lines()
        .filter(is_header)
        .map(|line| line.as_ptr().addr() - text.as_ptr().addr())
        .collect::<Vec<_>>()
}

/// Leaves a broken node where a section's header points, and excuses each name in the section.
fn abandon<'s>(
    text: &'s str,
    file: FileId,
    section: Range<usize>,
    root: &mut Table<'s>,
    report: &mut Report,
) {
    let body = &text[section.clone()];
    body.split(|c: char| "\"=:.[]{}\n".contains(c)).for_each(|phrase| report.excuse(phrase));
    body.split(|c| !is_key_char(c)).for_each(|word| report.excuse(word));

    let line = body.lines().next().unwrap_or_default();
    let Some(header) = line.trim_start().strip_prefix('[') else { return };
    let header = header.split([']', '#']).next().unwrap_or_default();
    let span = Span::new(file, section.start..section.start + line.len());
    let key = |part: &'s str| (Cow::Borrowed(part.trim_matches(['[', '"', '\'', ' ', '\t'])), span);
    let mut path: Vec<Key<'s>> = header.split('.').take(VALUE_NESTING.max).map(key).collect();
    path.retain(|(key, _)| crate::name::key(key).is_some());
    if let Some(last) = path.pop() {
        root.descend(path, Opened::OnTheWay, report).insert(
            last,
            Node { span, kind: Kind::Broken },
            report,
        );
    }
}
