//! The author's descriptions as comments, in which they stay plain text.

use proc_macro2::TokenStream;
use quote::quote;

use super::BANG;
use statblock_core::model::About;

/// `text` with a visible escape for each character that rustc refuses in a comment, or that could
/// make a line read as other than it is.
pub(super) fn visible(text: &str) -> String {
    let mut visible = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => visible.push(' '),
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | BANG => {
                visible.extend(c.escape_unicode())
            }
            c if c.is_control() => visible.extend(c.escape_unicode()),
            c => visible.push(c),
        }
    }
    visible
}

/// A line of text as Markdown that shows it as written, but for `code spans`.
fn markdown(line: &str) -> String {
    let line: Vec<char> = line.trim().chars().collect();
    let has_spans = line.iter().filter(|&&c| c == '`').count() % 2 == 0
        && !line.windows(2).any(|pair| pair == ['`', '`']);
    let after_digits = line.iter().take_while(|c| c.is_ascii_digit()).count();
    let (mut markdown, mut in_span) = (String::new(), false);
    for (at, &c) in line.iter().enumerate() {
        let is_in_word = || {
            at > 0
                && line[at - 1].is_alphanumeric()
                && line.get(at + 1).is_some_and(|c| c.is_alphanumeric())
        };
        let is_markup = match c {
            '`' if has_spans => {
                in_span = !in_span;
                false
            }
            _ if in_span => false,
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '~' | '|' | '&' => true,
            '_' => !is_in_word(),
            '#' | '-' | '+' | '=' | ':' => at == 0,
            '.' | ')' => at > 0 && at == after_digits,
            _ => false,
        };
        if is_markup {
            markdown.push('\\');
        }
        markdown.push(c);
    }
    markdown
}

fn lines(about: &About, escape: fn(&str) -> String) -> Vec<String> {
    let line = |lead: &str, text: &str| format!(" {lead}{}", escape(&visible(text)));
    let doc = about.doc.iter().flat_map(|doc| doc.trim().lines());
    let mut lines = doc.map(|text| line("", text)).collect::<Vec<_>>();
    if !lines.is_empty() && !about.cite.is_empty() {
        lines.push(String::new());
    }
    let lead = if about.cite.len() > 1 {
        lines.push(" Sources:".to_owned());
        "- "
    } else {
        "Source: "
    };
    let cites = about.cite.iter().map(|cite| cite.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.extend(cites.map(|cite| line(lead, &cite)));
    lines
}

/// The lines of a doc comment.
pub(in crate::emit) fn doc_lines(about: &About) -> Vec<String> {
    lines(about, markdown)
}

/// A doc comment as attributes.
pub(in crate::emit) fn docs(about: &About) -> TokenStream {
    let lines = doc_lines(about);
    quote!(#(#[doc = #lines])*)
}

/// An ordinary comment, which `prettyplease` prints for this attribute.
pub(in crate::emit) fn comments(about: &About) -> TokenStream {
    let mut lines = lines(about, str::to_owned);
    lines.retain(|line| !line.trim().is_empty());
    quote!(#(#[comment = #lines])*)
}
