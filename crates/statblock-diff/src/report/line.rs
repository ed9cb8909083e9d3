//! A line of a report, in any format.

use statblock_inspect::text::{Length, printable};

/// A line, and those below it.
#[derive(Default)]
pub struct Line {
    pub pieces: Vec<Piece>,
    pub children: Vec<Line>,
}

pub enum Piece {
    /// The report's own words and figures.
    Words(String),
    /// Anything that comes from a pack.
    Code(String),
    /// A space at which a long line may be broken.
    Gap,
}

impl Line {
    pub fn words(mut self, words: impl Into<String>) -> Self {
        self.pieces.push(Piece::Words(words.into()));
        self
    }

    pub fn code(mut self, code: &str) -> Self {
        self.pieces.push(Piece::Code(printable(code)));
        self
    }

    /// Adds names with commas between them, and counts those past `most`.
    pub fn names(mut self, names: &[impl AsRef<str>], most: usize, length: Length) -> Self {
        let shown = length.shown(names.len(), most);
        for (at, name) in names[..shown].iter().enumerate() {
            if at > 0 {
                self = self.words(",");
                self.pieces.push(Piece::Gap);
            }
            self = self.code(name.as_ref());
        }
        if shown < names.len() {
            self.words(format!(" and {} more", names.len() - shown))
        } else {
            self
        }
    }

    pub fn above(self, children: Vec<Self>) -> Self {
        Self { children, ..self }
    }
}
