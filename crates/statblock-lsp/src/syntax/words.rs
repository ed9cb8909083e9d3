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

/// A call, or a plain bracket, that is still open.
#[derive(Clone, Copy, Default)]
pub struct Call<'t> {
    /// The name of the function. A plain bracket has none.
    pub name: &'t str,
    /// Where the dot before the name is, if it is a method's.
    pub dot: Option<usize>,
    /// The position of the argument that it has got to.
    pub argument: usize,
}

/// The calls that are still open after `words`, the outermost first.
pub fn calls<'t>(words: &[Word<'t>]) -> Vec<Call<'t>> {
    let mut open: Vec<Call<'t>> = Vec::new();
    for (at, word) in words.iter().enumerate() {
        match (word.text, &words[..at]) {
            ("(", [before @ .., name]) if name.class == Class::Word => {
                let dot = before.last().filter(|last| last.text == ".").map(|dot| dot.start);
                open.push(Call { name: name.text, dot, argument: 0 });
            }
            ("(" | "[" | "{", _) => open.push(Call::default()),
            (")" | "]" | "}", _) => _ = open.pop(),
            (",", _) => open.last_mut().into_iter().for_each(|innermost| innermost.argument += 1),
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
            (_, "if" | "else" | "let") => break,
            (_, "." | "::") => {}
            (Class::Symbol, _) => break,
            _ => {}
        }
        start = word.start;
    }
    &text[start..]
}

/// Something that an expression has begun, and has yet to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Open {
    /// The condition of an `if`.
    Condition,
    /// An `if` that needs its `else`.
    Else,
    /// The pattern of the `let` that is the word at this position.
    Pattern(usize),
    /// The fields or pairs after the `{` that is the word at this position.
    Record(usize),
    /// Any other bracket, with what closes it.
    Bracket(&'static str),
}

/// What is still open after `words`, the outermost first.
pub fn open(words: &[Word<'_>]) -> Vec<Open> {
    let mut open = Vec::new();
    for (at, word) in words.iter().enumerate() {
        let ahead = |steps: usize| words.get(at + steps).map_or("", |word| word.text);
        let follows_else = at > 0 && words[at - 1].text == "else";
        let has_fields = || matches!(ahead(1), "}" | ".") || ahead(2) == "=";
        match (word.text, open.last()) {
            ("if", _) => open.push(Open::Condition),
            ("let", _) => open.push(Open::Pattern(at)),
            ("=", Some(Open::Pattern(_))) | ("else", Some(Open::Else)) | (")" | "]" | "}", _) => {
                _ = open.pop()
            }
            ("{", Some(Open::Condition)) if !has_fields() => {
                open.pop();
                open.extend([Open::Else, Open::Bracket("}")]);
            }
            ("{", _) if follows_else => open.push(Open::Bracket("}")),
            ("{", _) => open.push(Open::Record(at)),
            ("(", _) => open.push(Open::Bracket(")")),
            ("[", _) => open.push(Open::Bracket("]")),
            _ => {}
        }
    }
    open
}

/// `text` with what it takes to end its brackets, its `let`s and its `if`s, which get `filler`.
pub fn closed(text: &str, filler: &str) -> String {
    let endings = open(&words(text)).into_iter().rev().map(|open| match open {
        Open::Condition => format!(" {{ {filler} }} else {{ {filler} }}"),
        Open::Else => format!(" else {{ {filler} }}"),
        Open::Pattern(_) => format!(" = {filler}"),
        Open::Record(_) => "}".to_owned(),
        Open::Bracket(end) => end.to_owned(),
    });
    endings.fold(text.to_owned(), |text, ending| text + &ending)
}

/// Where the expression starts in a `{…}` that is open at the end of `text`, to be filled in.
pub fn open_hole(text: &str) -> Option<usize> {
    let mut starts = Vec::new();
    for (at, c) in text.char_indices() {
        match c {
            '{' => starts.push(at + 1),
            '}' => _ = starts.pop(),
            _ => {}
        }
    }
    starts.first().copied()
}

/// The length of the end of `text` that is made of `is_part`.
pub fn tail(text: &str, is_part: impl Fn(char) -> bool) -> usize {
    text.len() - text.trim_end_matches(is_part).len()
}
