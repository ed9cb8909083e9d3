//! An author's `doc` and `cite`. Blank lines part paragraphs, backticks mark code and web
//! addresses become links; all else is plain text.

use maud::{Markup, html};
use statblock_core::model::About;

/// The longest summary, in characters.
const SUMMARY_LENGTH: usize = 200;

/// The description and the sources.
pub fn about(about: &About) -> Markup {
    html! {
        @if let Some(doc) = &about.doc {
            .prose { @for paragraph in paragraphs(doc) { p { (inline(&paragraph)) } } }
        }
        @if !about.cite.is_empty() {
            ul.cites aria-label="Sources" { @for cite in &about.cite { li { (linked(cite)) } } }
        }
    }
}

/// The first sentence of the description, as plain text.
pub fn summary(about: &About) -> String {
    let first = about.doc.iter().flat_map(|doc| paragraphs(doc)).next().unwrap_or_default();
    let sentence = first.split_inclusive(". ").next().unwrap_or_default().trim_end();
    shortened(sentence.replace('`', ""), SUMMARY_LENGTH)
}

/// Each paragraph and source as one line of plain text.
pub fn lines(about: &About) -> Vec<String> {
    about.doc.iter().flat_map(|doc| paragraphs(doc)).chain(about.cite.iter().cloned()).collect()
}

/// At most `length` characters of `text`, with a sign if there were more.
pub fn shortened(text: String, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn paragraphs(doc: &str) -> Vec<String> {
    let lines: Vec<&str> = doc.lines().map(str::trim).collect();
    let runs = lines.split(|line| line.is_empty()).filter(|run| !run.is_empty());
    runs.map(|run| run.join(" ")).collect()
}

fn inline(text: &str) -> Markup {
    if text.matches('`').count() % 2 == 1 {
        return linked(text);
    }
    html! {
        @for (position, part) in text.split('`').enumerate() {
            @if position % 2 == 1 { code { (part) } } @else { (linked(part)) }
        }
    }
}

fn linked(text: &str) -> Markup {
    html! {
        @for word in text.split_inclusive(char::is_whitespace) {
            @if let Some((before, url, after)) = web_address(word) {
                (before) a href=(url) rel="noreferrer" { (url) } (after)
            } @else { (word) }
        }
    }
}

/// A word parted into an `http` or `https` address and the punctuation around it.
fn web_address(word: &str) -> Option<(&str, &str, &str)> {
    let rest = word.trim_start_matches(['(', '<']);
    if !rest.starts_with("https://") && !rest.starts_with("http://") {
        return None;
    }
    let url = rest.split(['"', '<', '>']).next()?;
    let is_closing = |c: char| ".,;:!?'".contains(c) || (c == ')' && !rest.contains('('));
    let url = url.trim_end_matches(|c: char| c.is_whitespace() || is_closing(c));
    Some((&word[..word.len() - rest.len()], url, &rest[url.len()..]))
}
