//! Parsing an expression.

mod template;

use std::borrow::Cow;

use super::ast::{Ast, AstKind, Member, Word};
use super::token::{Class, Token, integer, tokens, unquote};
use super::{Kind, Node, PatternAst, Text};
use crate::diagnostic::{Code, Diagnostic};
use crate::limits::EXPRESSION_NESTING;
use crate::source::Span;

type Parsed<T> = Result<T, Box<Diagnostic>>;

const COMPARISON: u8 = 3;

/// How tightly a binary operator binds.
fn precedence(operator: &str) -> Option<u8> {
    match operator {
        "..=" => Some(0),
        "||" => Some(1),
        "&&" => Some(2),
        "==" | "!=" | "<" | "<=" | ">" | ">=" => Some(COMPARISON),
        "+" | "-" => Some(4),
        "*" | "/" | "%" | "in" => Some(5),
        _ => None,
    }
}

impl<'t> Ast<'t> {
    /// A TOML value in which every string is an expression.
    pub fn of(node: &'t Node<'t>) -> Self {
        let kind = match &node.kind {
            Kind::Str(text, source) => {
                return Self::source(&Text::quoted(text, source, node.span), text);
            }
            Kind::Int(int) => AstKind::Int(*int),
            Kind::Float(digits) => AstKind::Decimal(digits),
            Kind::Bool(truth) => AstKind::Bool(*truth),
            Kind::Array(elements) => {
                AstKind::List(elements.iter().map(Self::of).collect::<Vec<_>>())
            }
            Kind::Table(table) => AstKind::Record(
                table
                    .pairs
                    .iter()
                    .map(|pair| Member {
                        key: Cow::Borrowed(&pair.written),
                        span: pair.span,
                        value: Self::of(&pair.value),
                    })
                    .collect::<Vec<_>>(),
                None,
            ),
            Kind::Date | Kind::Broken => AstKind::Unusable(node),
        };
        Self { kind, span: node.span, height: 0 }
    }

    /// The expression in `part` of `text`.
    pub fn source(text: &Text<'_>, part: &'t str) -> Self {
        Self {
            kind: AstKind::Source(part, parse(text, part).map(Box::new)),
            span: text.span_of(part.trim()),
            height: 0,
        }
    }
}

/// Parses `part` of `text`, up to its first fault.
fn parse<'t>(text: &Text<'_>, part: &'t str) -> Parsed<Ast<'t>> {
    let mut parser = Parser { text, source: part, tokens: tokens(part), at: 0, depth: 0 };
    let ast = parser.binary(0)?;
    if parser.peek().class == Class::End { Ok(ast) } else { Err(parser.unexpected("an operator")) }
}

struct Parser<'p, 't> {
    text: &'p Text<'p>,
    /// What the tokens are slices of.
    source: &'t str,
    tokens: Vec<Token<'t>>,
    at: usize,
    depth: usize,
}

impl<'t> Parser<'_, 't> {
    fn ahead(&self, steps: usize) -> Token<'t> {
        self.tokens[(self.at + steps).min(self.tokens.len() - 1)]
    }

    fn peek(&self) -> Token<'t> {
        self.ahead(0)
    }

    fn here(&self) -> Span {
        self.text.span_of(self.peek().text)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn unexpected(&self, expected: &str) -> Box<Diagnostic> {
        let token = self.peek();
        let message = match token.class {
            Class::End => format!("expected {expected}, but the expression ends"),
            Class::Unclosed => "this quote is never closed".to_owned(),
            _ => format!("expected {expected}, found `{}`", token.text),
        };
        let mut fault = Diagnostic::new(Code::ExpressionSyntax, self.here(), message);
        fault.help = match token.text {
            "=" if self.at == 0 => Some("this is an expression already, so drop the `=`"),
            "=" => Some("to compare, write `==`"),
            ":" if expected == "`=`" => Some("give a field its value with `=`, as TOML does"),
            ":" if self.source.len() < self.text.text.len() && self.text.text.contains("f'") => {
                Some("a value in `f'…'` takes no format; round it first")
            }
            "(" if self.at > 0 && self.tokens[self.at - 1].text == "|" => {
                Some("a closure takes one name; read the parts of a tuple as `.0` and `.1`")
            }
            _ if self.at > 0 && self.tokens[self.at - 1].text == "match" => {
                Some("write `if let pattern = value { … } else { … }`, or give the rule `match` and `rows`")
            }
            _ if self.at > 0 && self.tokens[self.at - 1].text == "let" => {
                Some("test a pattern with one `=`: `let some(x) = value`")
            }
            "and" | "&" => Some("write `&&`"),
            "or" | "|" => Some("write `||`"),
            "\"" => Some("text in an expression goes in single quotes"),
            "." if self.at > 0 && self.tokens[self.at - 1].text == "." => {
                Some("a range includes both its ends: write `1..=3`")
            }
            "^" => Some("write `pow(x, n)`"),
            "?" => Some("write `if condition { a } else { b }`"),
            "[" => Some("to read an element, write `.get(…)`"),
            _ if self.at > 0 && self.tokens[self.at - 1].text == "not" => {
                Some("write `!` for `not`")
            }
            _ => None,
        }
        .map(str::to_owned);
        Box::new(fault)
    }

    /// A node from `start` to the last token taken.
    fn node(&self, start: Span, kind: AstKind<'t>) -> Parsed<Ast<'t>> {
        let tallest = |parts: &[Ast<'_>]| parts.iter().map(|part| part.height).max().unwrap_or(0);
        let below = match &kind {
            AstKind::Call(_, _, parts)
            | AstKind::List(parts)
            | AstKind::Tuple(parts)
            | AstKind::Template(parts) => tallest(parts),
            AstKind::Method(receiver, _, parts) => receiver.height.max(tallest(parts)),
            AstKind::Field(a, _)
            | AstKind::Closure(_, a)
            | AstKind::Let(_, a)
            | AstKind::Negate(a)
            | AstKind::Not(a) => a.height,
            AstKind::Record(pairs, base) => {
                let parts = pairs.iter().map(|pair| &pair.value).chain(base.as_deref());
                parts.map(|part| part.height).max().unwrap_or(0)
            }
            AstKind::Binary(_, a, b) => a.height.max(b.height),
            AstKind::If(a, b, c) => a.height.max(b.height).max(c.height),
            _ => 0,
        };
        if below >= EXPRESSION_NESTING.max {
            return Err(self.too_deep());
        }
        Ok(Ast {
            kind,
            span: start.to(self.text.span_of(self.tokens[self.at - 1].text)),
            height: below + 1,
        })
    }

    fn too_deep(&self) -> Box<Diagnostic> {
        Box::new(Diagnostic::past_limit(EXPRESSION_NESTING, self.here(), "this expression"))
    }

    fn binary(&mut self, loosest: u8) -> Parsed<Ast<'t>> {
        let mut left = self.unary()?;
        let mut has_compared = false;
        while let Some(level) = precedence(self.peek().text).filter(|&level| level >= loosest) {
            if level == COMPARISON && has_compared {
                let mut fault = Diagnostic::new(
                    Code::ExpressionSyntax,
                    self.here(),
                    "comparisons can't be chained",
                );
                fault.help("write `a < b && b < c`");
                return Err(Box::new(fault));
            }
            has_compared = level == COMPARISON;
            let operator = self.peek().text;
            self.at += 1;
            let right = self.binary(level + 1)?;
            left =
                self.node(left.span, AstKind::Binary(operator, Box::new(left), Box::new(right)))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Ast<'t>> {
        if self.depth >= EXPRESSION_NESTING.max {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let start = self.here();
        let ast = if self.eat("-") {
            let operand = self.unary()?;
            self.node(start, AstKind::Negate(Box::new(operand)))
        } else if self.eat("!") {
            let operand = self.unary()?;
            self.node(start, AstKind::Not(Box::new(operand)))
        } else {
            self.postfix()
        };
        self.depth -= 1;
        ast
    }

    fn postfix(&mut self) -> Parsed<Ast<'t>> {
        let mut ast = self.primary()?;
        while self.eat(".") {
            let (start, name) = (ast.span, self.word("the name of a field")?);
            let kind = if self.eat("(") {
                AstKind::Method(Box::new(ast), name, self.sequence(")")?)
            } else {
                AstKind::Field(Box::new(ast), name)
            };
            ast = self.node(start, kind)?;
        }
        Ok(ast)
    }

    fn word(&mut self, expected: &str) -> Parsed<Word<'t>> {
        if self.peek().class != Class::Word {
            return Err(self.unexpected(expected));
        }
        let word = Word { text: self.peek().text, span: self.here() };
        self.at += 1;
        Ok(word)
    }

    /// Whether the token that many steps ahead can start an operand that is not a record.
    fn operand_starts(&self, steps: usize) -> bool {
        let token = self.ahead(steps);
        matches!(token.class, Class::Word | Class::Decimal | Class::Quoted | Class::Template)
            || ["(", "[", "-", "!"].contains(&token.text)
    }

    /// Whether no space follows the next token.
    fn touches_next(&self) -> bool {
        self.peek().text.as_bytes().as_ptr_range().end == self.ahead(1).text.as_ptr()
    }

    /// Whether a `%` follows the next token, and is no remainder.
    fn is_percentage(&self) -> bool {
        self.ahead(1).text == "%"
            && (!self.operand_starts(2)
                || (self.touches_next() && matches!(self.ahead(2).text, "-" | "!")))
    }

    fn primary(&mut self) -> Parsed<Ast<'t>> {
        let (token, start) = (self.peek(), self.here());
        let is_number = token.class == Class::Decimal || integer(token.text).is_some();
        let kind = match (token.class, token.text) {
            _ if is_number && self.is_percentage() => {
                self.at += 2;
                AstKind::Percent(token.text)
            }
            (Class::Decimal, digits) => {
                self.at += 1;
                AstKind::Decimal(digits)
            }
            (Class::Quoted, _) => AstKind::Text(self.quoted()?),
            (_, "if") if self.operand_starts(1) => self.conditional()?,
            (_, "let") if let Some(sign) = self.end_of_pattern() => self.pattern_test(sign)?,
            (Class::Template, _) => self.template()?,
            (Class::Word, _) => self.name()?,
            _ if self.eat("(") => {
                let mut parts = self.sequence(")")?;
                match parts.len() {
                    0 => {
                        return Err(Box::new(Diagnostic::new(
                            Code::ExpressionSyntax,
                            start,
                            "there is nothing in these parentheses",
                        )));
                    }
                    1 => parts.remove(0).kind,
                    _ => AstKind::Tuple(parts),
                }
            }
            _ if self.eat("[") => AstKind::List(self.sequence("]")?),
            _ if self.eat("{") => self.record()?,
            _ if self.eat("|") => {
                let parameter = self.word("a name for each element")?;
                self.expect("|")?;
                AstKind::Closure(parameter, Box::new(self.binary(0)?))
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.node(start, kind)
    }

    fn quoted(&mut self) -> Parsed<String> {
        let text = unquote(self.peek().text).map_err(|escape| unknown_escape(self.text, escape))?;
        self.at += 1;
        Ok(text)
    }

    fn name(&mut self) -> Parsed<AstKind<'t>> {
        let first = self.word("a name")?;
        let (scope, name) =
            if self.eat("::") { (Some(first), self.word("a name")?) } else { (None, first) };
        Ok(if self.eat("(") {
            AstKind::Call(scope, name, self.sequence(")")?)
        } else if self.record_starts() {
            AstKind::Call(scope, name, vec![self.primary()?])
        } else {
            AstKind::Word(scope, name)
        })
    }

    /// Whether a `{` comes next that starts named fields, and not the block of an `if`.
    fn record_starts(&self) -> bool {
        self.peek().text == "{"
            && (matches!(self.ahead(1).text, "}" | ".") || matches!(self.ahead(2).text, "=" | ":"))
    }

    /// The position of the `=` that ends the pattern after a `let`. Without one, `let` is a name.
    fn end_of_pattern(&self) -> Option<usize> {
        let first = self.ahead(1);
        if !matches!(first.class, Class::Word | Class::Quoted)
            && !matches!(first.text, "(" | "-" | "..=")
        {
            return None;
        }
        let mut depth = 0usize;
        for (at, token) in self.tokens.iter().enumerate().skip(self.at + 1) {
            match token.text {
                "(" | "{" => depth += 1,
                ")" | "}" => depth = depth.checked_sub(1)?,
                "=" if depth == 0 => return Some(at),
                "let" if depth == 0 => return None,
                "&&" | "||" => return None,
                _ => {}
            }
        }
        None
    }

    /// `let pattern = subject`, whose `=` is the token at `sign`.
    fn pattern_test(&mut self, sign: usize) -> Parsed<AstKind<'t>> {
        let offset = |token: Token<'_>| token.text.as_ptr().addr() - self.source.as_ptr().addr();
        let written = &self.source[offset(self.ahead(1))..offset(self.tokens[sign])];
        let pattern = PatternAst::parse(self.text, written)?;
        self.at = sign + 1;
        Ok(AstKind::Let(pattern, Box::new(self.binary(COMPARISON)?)))
    }

    fn conditional(&mut self) -> Parsed<AstKind<'t>> {
        self.expect("if")?;
        let (condition, then) = (self.binary(0)?, self.block()?);
        self.expect("else")?;
        let otherwise = if self.peek().text == "if" { self.unary()? } else { self.block()? };
        Ok(AstKind::If(Box::new(condition), Box::new(then), Box::new(otherwise)))
    }

    fn block(&mut self) -> Parsed<Ast<'t>> {
        self.expect("{")?;
        let ast = self.binary(0)?;
        self.expect("}")?;
        Ok(ast)
    }

    /// Takes the comma or the `close` after an item, and says whether that was the last.
    fn ends_item(&mut self, close: &str) -> Parsed<bool> {
        let has_comma = self.eat(",");
        let is_closed = self.eat(close);
        if has_comma || is_closed {
            Ok(is_closed)
        } else {
            Err(self.unexpected(&format!("`,` or `{close}`")))
        }
    }

    fn sequence(&mut self, close: &str) -> Parsed<Vec<Ast<'t>>> {
        let mut parts = Vec::new();
        let mut done = self.eat(close);
        while !done {
            parts.push(self.binary(0)?);
            done = self.ends_item(close)?;
        }
        Ok(parts)
    }

    fn record(&mut self) -> Parsed<AstKind<'t>> {
        let mut pairs = Vec::new();
        let mut done = self.eat("}");
        while !done {
            if self.peek().text == "." && self.ahead(1).text == "." {
                self.at += 2;
                let base = self.binary(0)?;
                self.eat(",");
                self.expect("}")?;
                return Ok(AstKind::Record(pairs, Some(Box::new(base))));
            }
            let mut span = self.here();
            let key = match self.peek().class {
                Class::Quoted => self.quoted()?.into(),
                _ if integer(self.ahead(1).text).is_some() && self.eat("-") => {
                    let digits = self.word("a number")?;
                    span = span.to(digits.span);
                    format!("-{}", digits.text).into()
                }
                _ => self.word("the name of a field")?.text.into(),
            };
            self.expect("=")?;
            pairs.push(Member { key, span, value: self.binary(0)? });
            done = self.ends_item("}")?;
        }
        Ok(AstKind::Record(pairs, None))
    }
}

/// The fault of a backslash that starts no escape.
pub fn unknown_escape(text: &Text<'_>, escape: &str) -> Box<Diagnostic> {
    let mut fault = Diagnostic::new(
        Code::ExpressionSyntax,
        text.span_of(escape),
        format!("there is no escape `{escape}`"),
    );
    fault.help(r"the escapes are `\'`, `\\`, `\n`, `\r`, `\t` and `\u{…}`");
    Box::new(fault)
}
