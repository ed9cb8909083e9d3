//! Parsing a pattern. Names in it are spelled as freely as outside expressions.

use super::Text;
use super::ast::Word;
use super::expression::unknown_escape;
use super::token::{quoted_len, unquote};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::EXPRESSION_NESTING;
use crate::source::Span;

/// A pattern as written.
#[derive(Debug)]
pub enum PatternAst<'t> {
    /// A name, a number, a range or `_`; which, the subject's type tells.
    Atom(Word<'t>),
    /// Text or a character, with its escapes read.
    Quoted(String, Span),
    /// `name(pattern)`.
    Wrapped(Word<'t>, Box<PatternAst<'t>>),
    /// `name { field, field = pattern, .. }`. A field that stands alone is bound by its name.
    Record(Word<'t>, Vec<(Word<'t>, Option<PatternAst<'t>>)>),
    /// `(a, b)`.
    Tuple(Vec<PatternAst<'t>>, Span),
    /// `a | b`.
    Or(Vec<PatternAst<'t>>, Span),
}

impl<'t> PatternAst<'t> {
    /// Parses `part` of `text`, up to its first fault.
    pub fn parse(text: &Text<'_>, part: &'t str) -> Result<Self, Box<Diagnostic>> {
        let mut parser = Parser { text, rest: part };
        let pattern = parser.alternatives(0)?;
        if parser.rest.is_empty() {
            Ok(pattern)
        } else {
            Err(parser.expected("`|` or the end of the pattern"))
        }
    }

    /// Where it is written. Of a name with parts, that is the name.
    pub fn span(&self) -> Span {
        match self {
            Self::Atom(word) | Self::Wrapped(word, _) | Self::Record(word, _) => word.span,
            Self::Quoted(_, span) | Self::Tuple(_, span) | Self::Or(_, span) => *span,
        }
    }
}

struct Parser<'p, 't> {
    text: &'p Text<'p>,
    rest: &'t str,
}

impl<'t> Parser<'_, 't> {
    fn here(&self) -> Span {
        self.text.span_of(&self.rest[..self.rest.chars().next().map_or(0, char::len_utf8)])
    }

    fn expected(&self, what: &str) -> Box<Diagnostic> {
        Box::new(Diagnostic::new(Code::ExpressionSyntax, self.here(), format!("expected {what}")))
    }

    fn take(&mut self, len: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest.trim_start();
        taken.trim_end()
    }

    fn eat(&mut self, symbol: char) -> bool {
        self.rest.starts_with(symbol) && !self.take(1).is_empty()
    }

    fn alternatives(&mut self, depth: usize) -> Result<PatternAst<'t>, Box<Diagnostic>> {
        self.take(0);
        if depth >= EXPRESSION_NESTING.max {
            return Err(Box::new(Diagnostic::past_limit(
                EXPRESSION_NESTING,
                self.here(),
                "this pattern",
            )));
        }
        let mut choices = vec![self.single(depth)?];
        while self.eat('|') {
            choices.push(self.single(depth)?);
        }
        let span = choices[0].span().to(choices[choices.len() - 1].span());
        Ok(if choices.len() == 1 { choices.remove(0) } else { PatternAst::Or(choices, span) })
    }

    fn single(&mut self, depth: usize) -> Result<PatternAst<'t>, Box<Diagnostic>> {
        if self.rest.starts_with('(') {
            return self.parenthesised(depth);
        }
        if self.rest.starts_with('\'') {
            let quoted = self.take(
                quoted_len(self.rest).ok_or_else(|| self.expected("this quote to be closed"))?,
            );
            let text = unquote(quoted).map_err(|escape| unknown_escape(self.text, escape))?;
            return Ok(PatternAst::Quoted(text, self.text.span_of(quoted)));
        }
        // Outside parentheses a comma is part of a name.
        let end = self
            .rest
            .find(|c| "|(){}".contains(c) || (c == ',' && depth > 0))
            .unwrap_or(self.rest.len());
        if end == 0 {
            return Err(self.expected("a pattern"));
        }
        let text = self.take(end);
        let word = Word { text, span: self.text.span_of(text) };
        Ok(if self.rest.starts_with('(') {
            PatternAst::Wrapped(word, Box::new(self.parenthesised(depth)?))
        } else if self.eat('{') {
            PatternAst::Record(word, self.fields(depth)?)
        } else {
            PatternAst::Atom(word)
        })
    }

    /// What follows a `{`, up to its `}`.
    fn fields(
        &mut self,
        depth: usize,
    ) -> Result<Vec<(Word<'t>, Option<PatternAst<'t>>)>, Box<Diagnostic>> {
        let mut fields = Vec::new();
        while !self.eat('}') {
            let name = self.take(self.rest.find([',', '}', '=', ':']).unwrap_or(self.rest.len()));
            if name.is_empty() {
                return Err(self.expected("the name of a field, `..` or `}`"));
            }
            if name != ".." {
                let has_pattern = self.eat('=') || self.eat(':');
                let pattern = has_pattern.then(|| self.alternatives(depth + 1)).transpose()?;
                fields.push((Word { text: name, span: self.text.span_of(name) }, pattern));
            }
            if !self.eat(',') && !self.rest.starts_with('}') {
                return Err(self.expected("`,` or `}`"));
            }
        }
        Ok(fields)
    }

    fn parenthesised(&mut self, depth: usize) -> Result<PatternAst<'t>, Box<Diagnostic>> {
        let start = self.here();
        self.eat('(');
        let mut parts = vec![self.alternatives(depth + 1)?];
        while self.eat(',') {
            parts.push(self.alternatives(depth + 1)?);
        }
        let span = start.to(self.here());
        if !self.eat(')') {
            return Err(self.expected("`,` or `)`"));
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { PatternAst::Tuple(parts, span) })
    }
}
