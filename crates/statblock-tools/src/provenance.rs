//! Where in its files a pack says something, and in what words.

use statblock_core::model::{Action, Cause, Model, Step, Table};
use statblock_core::source::Span;

/// A place like `data/crypt/items.toml:12`.
pub fn place(pack: &Model, span: Span) -> String {
    let file = &pack.sources[span.file];
    format!("{}:{}", file.path.display(), file.line(span.start as usize))
}

/// Whose line a step is, like `rat`, `template vermin` or `patch of rat`.
pub fn author(pack: &Model, table: &Table, cause: Cause) -> String {
    let key = pack.history.owner(cause);
    let is_template = table.templates.binary_search_by(|other| other.as_str().cmp(key)).is_ok();
    let owner = if is_template { format!("template {key}") } else { key.to_owned() };
    match cause {
        Cause::Entry(_) => owner,
        Cause::Patch(_) => format!("patch of {owner}"),
    }
}

/// The TOML of a step on one line, without comments.
pub fn written(pack: &Model, step: &Step) -> String {
    let text = pack.sources.text(step.span);
    match step.action {
        Action::Unset => format!("unset = {text}"),
        _ if text.contains('=') => one_line(text),
        _ => one_line(&scattered(pack, step.span).join("\n")),
    }
}

/// The lines of a value that is written under headers or dotted keys, of which `span` has only the
/// first key.
fn scattered(pack: &Model, span: Span) -> Vec<&str> {
    let file = &pack.sources[span.file];
    let start = file.line_range(file.line(span.start as usize)).start;
    let lead = file.text()[start..span.end as usize].trim();
    let path = lead.trim_matches(['[', ']']);
    let continues = |line: &str| {
        let rest = line.trim_start_matches('[').strip_prefix(path);
        rest.is_some_and(|rest| rest.trim_start().starts_with(['.', ']']))
    };
    let lines = file.text()[start..].lines().map(str::trim);
    if lead.starts_with('[') {
        lines.take_while(|line| !line.starts_with('[') || continues(line)).collect()
    } else {
        lines.take_while(|line| !line.starts_with('[')).filter(|line| continues(line)).collect()
    }
}

fn one_line(toml: &str) -> String {
    let mut line = String::new();
    let mut quote = None;
    let mut chars = toml.chars();
    while let Some(c) = chars.next() {
        match (c, quote) {
            ('#', None) => {
                chars.find(|&c| c == '\n');
                line += if line.ends_with(' ') { "" } else { " " };
            }
            (' ' | '\t' | '\n', None) => line += if line.ends_with(' ') { "" } else { " " },
            ('\\', Some('"')) => line.extend([c].into_iter().chain(chars.next())),
            _ => {
                quote = match quote {
                    None => matches!(c, '"' | '\'').then_some(c),
                    open => open.filter(|&open| open != c),
                };
                line.push(c);
            }
        }
    }
    printable(line.trim())
}

/// Text with anything escaped that would end its line, or steer a terminal or the order of letters.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
