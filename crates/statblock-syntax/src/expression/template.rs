//! Text with expressions in braces.

use super::{Parsed, Parser, parse, unknown_escape};
use crate::ast::{Ast, AstKind};
use crate::diagnostic::{Code, Diagnostic};
use crate::token::unescape;

impl<'t> Parser<'_, 't> {
    /// `f'text {expression} text'`, in which a doubled brace is one brace of text.
    pub(super) fn template(&mut self) -> Parsed<AstKind<'t>> {
        let quoted = &self.peek().text[1..];
        self.at += 1;
        let (mut parts, mut rest) = (Vec::new(), &quoted[1..quoted.len() - 1]);
        while !rest.is_empty() {
            let (plain, braced) = rest.split_at(first_brace(rest));
            let is_doubled = braced.starts_with("{{") || braced.starts_with("}}");
            let piece = &rest[..plain.len() + usize::from(is_doubled)];
            if !piece.is_empty() {
                let text = unescape(piece).map_err(|escape| unknown_escape(self.text, escape))?;
                parts.push(Ast {
                    kind: AstKind::Text(text),
                    span: self.text.span_of(piece),
                    height: 1,
                });
            }
            rest = match (is_doubled, closing_brace(braced)) {
                (true, _) => &braced[2..],
                _ if braced.is_empty() => braced,
                (_, Some(end)) => {
                    parts.push(parse(self.text, &braced[1..end])?);
                    &braced[end + 1..]
                }
                (_, None) => {
                    let span = self.text.span_of(&braced[..1]);
                    let mut fault =
                        Diagnostic::new(Code::ExpressionSyntax, span, "this brace has no partner");
                    fault.help("for a brace in the text, write it twice");
                    return Err(Box::new(fault));
                }
            };
        }
        Ok(AstKind::Template(parts))
    }
}

/// The offset of the first brace that is no part of an escape, or else the length of `text`.
fn first_brace(text: &str) -> usize {
    let mut chars = text.char_indices();
    while let Some((at, c)) = chars.next() {
        match c {
            '{' | '}' => return at,
            '\\' if chars.next().is_some_and(|(_, letter)| letter == 'u') => {
                _ = chars.find(|(_, c)| *c == '}')
            }
            _ => {}
        }
    }
    text.len()
}

/// The offset of the `}` that closes the `{` with which `text` starts.
fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |c: char| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        depth == 0
    };
    text.find(closes).filter(|_| text.starts_with('{'))
}
