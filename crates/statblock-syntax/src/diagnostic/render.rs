//! Diagnostics as text, with source excerpts.

use annotate_snippets::{AnnotationKind, Group, Renderer, Snippet};

use super::{Diagnostic, Level};
use crate::source::{Sources, Span};

/// Lines longer than this are named but not quoted.
const LONGEST_EXCERPT_LINE: usize = 20_000;

/// Places more bytes apart than this get an excerpt each, since the renderer reads all between.
const FARTHEST_IN_EXCERPT: u32 = 20_000;

/// Whether text is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// No escape codes.
    Plain,
    /// Colours for a terminal.
    Coloured,
}

/// A diagnostic in the manner of rustc, without a final line end.
pub fn render(diagnostic: &Diagnostic, sources: &Sources, style: Style) -> String {
    let level = match diagnostic.level() {
        Level::Error => annotate_snippets::Level::ERROR,
        Level::Warning => annotate_snippets::Level::WARNING,
    };
    let mut group =
        Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.id()));

    let mut marks = vec![(diagnostic.span, AnnotationKind::Primary, diagnostic.label.as_deref())];
    marks.extend(diagnostic.related.iter().map(|(span, text)| {
        (*span, AnnotationKind::Context, Some(text.as_str()).filter(|text| !text.is_empty()))
    }));
    while let Some(&(first, ..)) = marks.first() {
        let (here, elsewhere) = marks.into_iter().partition(|(span, ..)| {
            span.file == first.file && span.start.abs_diff(first.start) < FARTHEST_IN_EXCERPT
        });
        group = excerpt(group, here, sources);
        marks = elsewhere;
    }

    for note in &diagnostic.notes {
        group = group.element(annotate_snippets::Level::NOTE.message(printable(note)));
    }
    if let Some(help) = &diagnostic.help {
        group = group.element(annotate_snippets::Level::HELP.message(printable(help)));
    }
    let renderer = match style {
        Style::Plain => Renderer::plain(),
        Style::Coloured => Renderer::styled(),
    };
    renderer.render(&[group])
}

/// Notes may quote the author, and the renderer passes their escape codes through.
fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// Adds the lines of one file that `marks` touch.
fn excerpt<'a>(
    group: Group<'a>,
    marks: Vec<(Span, AnnotationKind, Option<&'a str>)>,
    sources: &'a Sources,
) -> Group<'a> {
    let first = marks[0].0;
    let file = &sources[first.file];
    let path = file.path.display().to_string();
    let (mut top, mut bottom, mut widest) = (usize::MAX, 1, 0);
    for (span, ..) in &marks {
        let (start, end) = (file.line(span.start as usize), file.line(span.end as usize));
        (top, bottom) = (top.min(start), bottom.max(end));
        widest = widest.max(file.line_range(start).len()).max(file.line_range(end).len());
    }
    if widest > LONGEST_EXCERPT_LINE {
        let position = sources.position(first);
        return group.element(
            annotate_snippets::Origin::path(path).line(position.line).char_column(position.column),
        );
    }
    let start = file.line_range(top).start;
    let text = &file.text()[start..file.line_range(bottom).end];
    let annotations = marks.iter().map(|&(span, kind, label)| {
        kind.span(span.start as usize - start..span.end as usize - start).label(label)
    });
    group.element(Snippet::source(text).line_start(top).path(path).annotations(annotations))
}
