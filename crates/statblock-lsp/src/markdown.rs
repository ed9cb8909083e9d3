//! Text for an editor to show, in which a pack's own words stay words.

use lsp_types::{MarkupContent, MarkupKind};
use statblock_core::model::About;

/// Paragraphs in the making, in Markdown or, for an editor that shows none, in plain text.
pub struct Markdown {
    paragraphs: Vec<String>,
    is_rendered: bool,
}

impl Markdown {
    pub fn new(is_rendered: bool) -> Self {
        Self { paragraphs: Vec::new(), is_rendered }
    }

    /// Adds our own words, whose only Markdown is code in backticks.
    pub fn raw(&mut self, markdown: &str) -> &mut Self {
        self.paragraphs.push(markdown.to_owned());
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        let mut escaped = String::new();
        for line in text.trim().lines().map(str::trim) {
            for (at, c) in line.char_indices() {
                let is_special = "\\`*_[]<>|~&".contains(c) || at == 0 && "#+-=".contains(c);
                escaped.extend((is_special && self.is_rendered).then_some('\\'));
                escaped.push(c);
            }
            escaped.push('\n');
        }
        self.raw(escaped.trim_end())
    }

    pub fn code(&mut self, language: &str, code: &str) -> &mut Self {
        if !self.is_rendered {
            return self.raw(code.trim_end());
        }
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
        let kind = if self.is_rendered { MarkupKind::Markdown } else { MarkupKind::PlainText };
        MarkupContent { kind, value: self.paragraphs.join("\n\n") }
    }
}

/// `text`, cut short if it has more than `most` characters.
pub fn brief(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}
