//! The tokens of an expression, a pattern or a type, finished or not.

use std::ops::Range;

pub use statblock_syntax::Class;
use statblock_syntax::{Token, tokens};

/// A token of the compiler's, and where it starts.
#[derive(Clone, Copy, Debug)]
pub struct Word<'t> {
    pub class: Class,
    pub text: &'t str,
    pub start: usize,
}

impl Word<'_> {
    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

pub fn words<'t>(text: &'t str) -> Vec<Word<'t>> {
    let placed = |token: Token<'t>| {
        let start = token.text.as_ptr().addr() - text.as_ptr().addr();
        Word { class: token.class, text: token.text, start }
    };
    tokens(text).into_iter().filter(|token| token.class != Class::End).map(placed).collect()
}

/// The calls that are still open after `words`, the outermost first: each function's name, and the
/// position of the argument that it has got to. A method or a plain bracket has no name.
pub fn calls<'t>(words: &[Word<'t>]) -> Vec<(&'t str, usize)> {
    let mut open: Vec<(&str, usize)> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        match (word.text, &words[..at]) {
            ("(", [.., dot, _]) if dot.text == "." => open.push(("", 0)),
            ("(", [.., name]) if name.class == Class::Word => open.push((name.text, 0)),
            ("(" | "[" | "{", _) => open.push(("", 0)),
            (")" | "]" | "}", _) => _ = open.pop(),
            (",", _) => open.last_mut().into_iter().for_each(|innermost| innermost.1 += 1),
            _ => {}
        }
    }
    open
}

/// The end of `text` that a dot after it would act on.
pub fn operand(text: &str) -> &str {
    let (mut depth, mut start) = (0usize, text.len());
    for word in words(text).into_iter().rev() {
        match (word.class, word.text) {
            (_, ")" | "]") => depth += 1,
            (_, "(" | "[") if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            (_, "if" | "else") => break,
            (_, "." | "::") => {}
            (Class::Symbol, _) => break,
            _ => {}
        }
        start = word.start;
    }
    &text[start..]
}

/// `text` with what it takes to end its brackets and its `if`s, each of which gets `filler`.
pub fn closed(text: &str, filler: &str) -> String {
    let mut endings: Vec<String> = Vec::new();
    let (branches, last_branch) =
        (format!(" {{ {filler} }} else {{ {filler} }}"), format!(" else {{ {filler} }}"));
    for word in words(text) {
        match word.text {
            "if" => endings.push(branches.clone()),
            "{" if endings.last() == Some(&branches) => {
                endings.pop();
                endings.extend([last_branch.clone(), "}".into()]);
            }
            "else" if endings.last() == Some(&last_branch) => _ = endings.pop(),
            "(" => endings.push(")".into()),
            "[" => endings.push("]".into()),
            "{" => endings.push("}".into()),
            ")" | "]" | "}" => _ = endings.pop(),
            _ => {}
        }
    }
    endings.iter().rev().fold(text.to_owned(), |text, ending| text + ending)
}

/// The length of the end of `text` that is made of `is_part`.
pub fn tail(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_end_matches(is_part).len()
}
