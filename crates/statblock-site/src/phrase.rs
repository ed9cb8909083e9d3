//! Text with links in it, which goes into a page as markup or into a script as data.

use maud::{Markup, html};
use serde_json::{Value as Json, json};

use super::address::Address;

/// A run of text, parts of which link elsewhere.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Phrase(Vec<(String, Option<Address>)>);

impl Phrase {
    pub fn plain(text: impl AsRef<str>) -> Self {
        Self::default().then(text)
    }

    pub fn link(text: impl Into<String>, to: Address) -> Self {
        Self(vec![(text.into(), Some(to))])
    }

    /// `parts` with `separator` between them.
    pub fn joined(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let joined = parts.into_iter().reduce(|whole, part| whole.then(separator).and(part));
        joined.unwrap_or_default()
    }

    /// This phrase with plain text after it.
    pub fn then(mut self, text: impl AsRef<str>) -> Self {
        match (text.as_ref(), self.0.last_mut()) {
            ("", _) => {}
            (text, Some((last, None))) => *last += text,
            (text, _) => self.0.push((text.to_owned(), None)),
        }
        self
    }

    /// This phrase with another after it.
    pub fn and(self, other: Self) -> Self {
        other.0.into_iter().fold(self, |mut whole, piece| match piece {
            (text, None) => whole.then(text),
            link => {
                whole.0.push(link);
                whole
            }
        })
    }

    pub fn between(self, open: &str, close: &str) -> Self {
        Self::plain(open).and(self).then(close)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text alone.
    pub fn text(&self) -> String {
        self.0.iter().map(|(text, _)| text.as_str()).collect()
    }

    /// The markup for a page that reaches the site's root through `root`.
    pub fn html(&self, root: &str) -> Markup {
        html! {
            @for (text, link) in &self.0 {
                @if let Some(link) = link { a href={ (root) (link.as_str()) } { (text) } }
                @else { (text) }
            }
        }
    }

    /// The form that `phraseNodes` in `frame.js` reads.
    pub fn json(&self) -> Json {
        let piece = |(text, link): &(String, Option<Address>)| match link {
            Some(link) => json!([text, link.as_str()]),
            None => json!(text),
        };
        self.0.iter().map(piece).collect()
    }
}
