//! Faults in the structure of TOML, such as an unclosed bracket. Each costs at most its section.

use std::ops::Range;

use toml_parser::{Expected, ParseError};

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::limits::VALUE_NESTING;
use crate::name::is_key_char;
use crate::outline::grammar::{TOO_DEEP, first_fault};
use crate::outline::is_header;
use crate::source::{FileId, Span};

/// Text that was blanked.
pub struct Loss {
    /// From the header before it to the next.
    pub section: Range<usize>,
    pub lost: Range<usize>,
}

/// A copy of `text` with spaces in place of what doesn't parse, and where those are.
pub fn mend(text: &str, file: FileId, report: &mut Diagnostics) -> (String, Vec<Loss>) {
    let Some(first) = first_fault(text) else { return (text.to_owned(), Vec::new()) };
    // What comes before the first fault is sound, and may hold lines that only look like headers.
    let mut starts = header_lines(text);
    starts
        .drain(..starts.partition_point(|&start| start <= origin(text, &first)).saturating_sub(1));
    let bounds: Vec<usize> = [0].into_iter().chain(starts).chain([text.len()]).collect();
    let (mut mended, mut losses) = (String::with_capacity(text.len()), Vec::new());
    for section in bounds.windows(2).map(|ends| ends[0]..ends[1]) {
        let body = &text[section.clone()];
        let Some(error) = first_fault(body) else {
            mended += body;
            continue;
        };
        report.push(explain(body, &error, |range| {
            Span::new(file, section.start + range.start..section.start + range.end)
        }));
        let lost = least_loss(body, origin(body, &error));
        let words = &body[lost.clone()];
        words.split(|c: char| "\"=:.[]{}\n".contains(c)).for_each(|phrase| report.excuse(phrase));
        words.split(|c| !is_key_char(c)).for_each(|word| report.excuse(word));
        mended += &blanked(body, &lost);
        losses.push(Loss { lost: section.start + lost.start..section.start + lost.end, section });
    }
    (mended, losses)
}

fn place(text: &str, error: &ParseError) -> Range<usize> {
    let at = error.unexpected().or(error.context()).unwrap_or_default();
    let start = text.floor_char_boundary(at.start());
    start..text.ceil_char_boundary(at.end()).max(start)
}

fn opening(text: &str, error: &ParseError) -> Option<Range<usize>> {
    let range = error.context().map(|at| at.start()..at.end())?;
    matches!(text.get(range.clone()), Some("[" | "{")).then_some(range)
}

/// Where the trouble starts.
fn origin(text: &str, error: &ParseError) -> usize {
    opening(text, error).unwrap_or(place(text, error)).start
}

fn blanked(text: &str, lost: &Range<usize>) -> String {
    let spaces = text[lost.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    [&text[..lost.start], &spaces.collect::<String>(), &text[lost.end..]].concat()
}

/// What a section must lose to parse: the line at `fault`, all after its header, or everything.
fn least_loss(body: &str, fault: usize) -> Range<usize> {
    let line_end = |from: usize| body[from..].find('\n').map_or(body.len(), |end| from + end);
    let line = body[..fault].rfind('\n').map_or(0, |end| end + 1)..line_end(fault);
    let is_in_header = line.start == 0
        && (body.trim_start().starts_with('[') || lacks_its_bracket(&body[line.clone()]));
    let mut choices = [line, line_end(0)..body.len()].into_iter().filter(|_| !is_in_header);
    choices.find(|lost| first_fault(&blanked(body, lost)).is_none()).unwrap_or(0..body.len())
}

/// Whether a line is like `monster.rat]`.
fn lacks_its_bracket(line: &str) -> bool {
    let key = line.trim_end().strip_suffix(']').filter(|key| !["true", "false"].contains(key));
    key.is_some_and(|key| key.starts_with(char::is_alphabetic) && !key.contains(['=', ',', '[']))
}

/// Where the lines start that look like a header, be it one that lacks its opening bracket.
fn header_lines(text: &str) -> Vec<usize> {
    let headers = text.lines().filter(|line| is_header(line) || lacks_its_bracket(line));
    headers.map(|line| line.as_ptr().addr() - text.as_ptr().addr()).collect()
}

/// A fault in the parser's own words, with what it expected as the label.
pub fn in_parsers_words(error: &ParseError, span: Span) -> Diagnostic {
    let mut fault = Diagnostic::new(Code::Syntax, span, error.description());
    let expected = error.expected().unwrap_or_default().iter().filter_map(|choice| match choice {
        Expected::Literal("\n") => Some("a new line".to_owned()),
        Expected::Literal(text) => Some(format!("`{text}`")),
        Expected::Description(text) => Some((*text).to_owned()),
        _ => None,
    });
    let expected: Vec<String> = expected.collect();
    if !expected.is_empty() {
        fault.label(format!("expected {}", expected.join(" or ")));
    }
    fault
}

fn explain(text: &str, error: &ParseError, span: impl Fn(Range<usize>) -> Span) -> Diagnostic {
    let at = place(text, error);
    if error.description() == TOO_DEEP {
        return Diagnostic::past_limit(VALUE_NESTING, span(at), "this value");
    }
    let mut fault = in_parsers_words(error, span(at.clone()));
    let line = text[..at.start].rsplit('\n').next().unwrap_or_default();
    let is_in_key = !line.contains('=')
        && text[at.start..].trim_start_matches([' ', '\'']).starts_with(char::is_alphanumeric);
    if is_in_key && line.trim_start().starts_with('[') {
        fault.help("a key with spaces or apostrophes goes in quotes, like `[item.\"long sword\"]`");
    }
    if line.starts_with("```") {
        fault.help("this line is a Markdown fence; delete it");
    }
    if let Some(opening) = opening(text, error) {
        fault.related(span(opening), "opened here");
    }
    fault
}
