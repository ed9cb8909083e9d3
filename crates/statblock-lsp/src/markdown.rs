//! Markdown in which a pack's own words stay words.

use lsp_types::{MarkupContent, MarkupKind};
use statblock_core::model::About;

/// Paragraphs in the making.
#[derive(Default)]
pub struct Markdown(Vec<String>);

impl Markdown {
    /// Adds what is Markdown already.
    pub fn raw(&mut self, markdown: &str) -> &mut Self {
        self.0.push(markdown.to_owned());
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        let mut escaped = String::new();
        for line in text.trim().lines().map(str::trim) {
            for (at, c) in line.char_indices() {
                let is_special = "\\`*_[]<>|~&".contains(c) || at == 0 && "#+-=".contains(c);
                escaped.extend(is_special.then_some('\\').into_iter().chain([c]));
            }
            escaped.push('\n');
        }
        self.raw(escaped.trim_end())
    }

    pub fn code(&mut self, language: &str, code: &str) -> &mut Self {
        let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(3.max(longest + 1));
        self.raw(&format!("{fence}{language}\n{}\n{fence}", code.trim_end()))
    }

    pub fn about(&mut self, about: &About) -> &mut Self {
        about.doc.iter().for_each(|doc| _ = self.text(doc));
        about.cite.iter().for_each(|cite| _ = self.text(&format!("Source: {cite}")));
        self
    }

    pub fn finish(&self) -> MarkupContent {
        MarkupContent { kind: MarkupKind::Markdown, value: self.0.join("\n\n") }
    }
}

/// `text`, cut short if it has more than `most` characters.
pub fn brief(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}
