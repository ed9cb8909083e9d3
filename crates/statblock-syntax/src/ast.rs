//! Expressions as written, before names and types are known.

use std::borrow::Cow;

use super::{Node, PatternAst};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

/// An expression and its place.
#[derive(Debug)]
pub struct Ast<'t> {
    /// Its form.
    pub kind: AstKind<'t>,
    /// Where it is written.
    pub span: Span,
    /// The longest way down to a leaf, which bounds every later recursion.
    pub(super) height: usize,
}

/// A name and its place.
#[derive(Clone, Copy, Debug)]
pub struct Word<'t> {
    /// The name as it is written.
    pub text: &'t str,
    /// Where it is written.
    pub span: Span,
}

impl<'t> Word<'t> {
    /// A slice of this word. Where escapes make its place unsure, it has that of the whole.
    pub fn part(self, text: &'t str) -> Self {
        let start = self.span.start + (text.as_ptr().addr() - self.text.as_ptr().addr()) as u32;
        let is_verbatim = self.span.range().len() == self.text.len();
        Self {
            text,
            span: if is_verbatim {
                Span { start, end: start + text.len() as u32, ..self.span }
            } else {
                self.span
            },
        }
    }
}

/// `key = value` in a struct or map.
#[derive(Debug)]
pub struct Member<'t> {
    pub(super) key: Cow<'t, str>,
    pub(super) span: Span,
    /// What follows the `=`.
    pub value: Ast<'t>,
}

impl Member<'_> {
    /// What comes before the `=`.
    pub fn key(&self) -> Word<'_> {
        Word { text: &self.key, span: self.span }
    }
}

/// The forms of expression.
#[derive(Debug)]
pub enum AstKind<'t> {
    /// A name, an integer or dice, perhaps after `scope::`.
    Word(Option<Word<'t>>, Word<'t>),
    /// A TOML integer.
    Int(i128),
    /// A TOML boolean.
    Bool(bool),
    /// A number with a point or an exponent.
    Decimal(&'t str),
    /// The number before a `%`.
    Percent(&'t str),
    /// Quoted text, with its escapes read.
    Text(String),
    /// `f'…'`: its pieces of text, and the expressions between them.
    Template(Vec<Ast<'t>>),
    /// `name(a, b)`, perhaps after `scope::`. `name { a = 1 }` has that record for its argument.
    Call(Option<Word<'t>>, Word<'t>, Vec<Ast<'t>>),
    /// `owner.name`.
    Field(Box<Ast<'t>>, Word<'t>),
    /// `receiver.name(a, b)`.
    Method(Box<Ast<'t>>, Word<'t>, Vec<Ast<'t>>),
    /// `|name| result`.
    Closure(Word<'t>, Box<Ast<'t>>),
    /// `[a, b]`.
    List(Vec<Ast<'t>>),
    /// `(a, b)`.
    Tuple(Vec<Ast<'t>>),
    /// `{ a = 1, ..base }`, with or without the base.
    Record(Vec<Member<'t>>, Option<Box<Ast<'t>>>),
    /// `let pattern = subject`, as a condition.
    Let(PatternAst<'t>, Box<Ast<'t>>),
    /// `-a`.
    Negate(Box<Ast<'t>>),
    /// `!a`.
    Not(Box<Ast<'t>>),
    /// The operator as written, and its operands.
    Binary(&'t str, Box<Ast<'t>>, Box<Ast<'t>>),
    /// A condition and its two branches.
    If(Box<Ast<'t>>, Box<Ast<'t>>, Box<Ast<'t>>),
    /// A whole TOML string. What is wrong with one depends on what was expected, so its fault waits.
    Source(&'t str, Result<Box<Ast<'t>>, Box<Diagnostic>>),
    /// A TOML date, or a value lost to a reported fault.
    Unusable(&'t Node<'t>),
}

impl<'t> Ast<'t> {
    /// The expression inside a string that parses, or else this one.
    pub fn inner(&self) -> &Self {
        match &self.kind {
            AstKind::Source(_, Ok(inner)) => inner,
            _ => self,
        }
    }

    /// The word that this is, unless it has a scope.
    pub fn word(&self) -> Option<&'t str> {
        match self.inner().kind {
            AstKind::Word(None, word) => Some(word.text),
            _ => None,
        }
    }
}
