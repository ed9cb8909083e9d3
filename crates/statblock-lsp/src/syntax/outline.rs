//! The path of each key and value of a TOML file, whatever is left unclosed in it.

use std::collections::HashMap;
use std::ops::Range;

use statblock_core::limits::VALUE_NESTING;
use statblock_core::name::canonical;
use statblock_edit::section::is_header;
use toml_parser::Source;
use toml_parser::lexer::{Token, TokenKind as Kind};

/// One step of a path.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A canonical key.
    Key(String),
    /// A position in an array.
    Index(usize),
}

impl Step {
    pub fn key(&self) -> Option<&str> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A key in a `[header]`.
    HeaderKey,
    /// A key before `=`.
    Key,
    /// A string, number or truth value.
    Scalar,
    /// A header with the lines under it.
    Section,
    /// A key with its value.
    Pair,
    /// An inline table.
    Table,
    /// An inline array.
    Array,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// The way to it. That of a key ends with the key.
    pub path: Vec<Step>,
    pub role: Role,
    /// Its text, without any quotes.
    pub range: Range<usize>,
    pub is_quoted: bool,
}

/// Everything in a text, each part before the whole that holds it.
pub struct Outline {
    pub items: Vec<Item>,
}

impl Outline {
    pub fn new(text: &str) -> Self {
        let is_kept = |token: &Token| !matches!(token.kind(), Kind::Whitespace | Kind::Comment);
        let tokens = Source::new(text).lex().filter(is_kept).collect();
        let mut parser =
            Parser { text, tokens, next: 0, end: 0, path: Vec::new(), items: Vec::new() };
        parser.document();
        Self { items: parser.items }
    }

    /// The scalars at and below `key` of the table at `owner`.
    pub fn scalars<'o>(&'o self, owner: &[Step], key: &str) -> Vec<&'o Item> {
        let is_below = |item: &&Item| {
            let rest = item.path.strip_prefix(owner).filter(|_| item.role == Role::Scalar);
            rest.and_then(|rest| rest.first()?.key()) == Some(key)
        };
        self.items.iter().filter(is_below).collect()
    }
}

struct Parser<'t> {
    text: &'t str,
    tokens: Vec<Token>,
    next: usize,
    /// Where the last token ended that was no line end.
    end: usize,
    path: Vec<Step>,
    items: Vec<Item>,
}

fn is_word(kind: Kind) -> bool {
    use Kind::{Atom, BasicString, LiteralString, MlBasicString, MlLiteralString};
    matches!(kind, Atom | BasicString | LiteralString | MlBasicString | MlLiteralString)
}

impl Parser<'_> {
    fn peek(&self, ahead: usize) -> Kind {
        self.tokens.get(self.next + ahead).map_or(Kind::Eof, Token::kind)
    }

    fn start(&self) -> usize {
        self.tokens.get(self.next).map_or(self.text.len(), |token| token.span().start())
    }

    fn bump(&mut self) {
        if !matches!(self.peek(0), Kind::Newline | Kind::Eof) {
            self.end = self.tokens[self.next].span().end();
        }
        self.next += 1;
    }

    fn eat(&mut self, kind: Kind) -> bool {
        (self.peek(0) == kind).then(|| self.bump()).is_some()
    }

    fn close(&mut self, role: Role, start: usize) {
        let range = start..self.end.max(start);
        self.items.push(Item { path: self.path.clone(), role, range, is_quoted: false });
    }

    fn starts_line(&self) -> bool {
        self.next.checked_sub(1).is_none_or(|last| self.tokens[last].kind() == Kind::Newline)
    }

    /// Whether a header comes next, which ends all that is open.
    fn at_header(&self) -> bool {
        self.peek(0) == Kind::LeftSquareBracket && self.starts_line() && {
            let line_start = self.text[..self.start()].trim_end_matches([' ', '\t']).len();
            self.text[line_start..].lines().next().is_some_and(is_header)
        }
    }

    fn document(&mut self) {
        let (mut section, mut lengths) = (None, HashMap::new());
        while self.peek(0) != Kind::Eof {
            if self.peek(0) == Kind::LeftSquareBracket && self.starts_line() {
                section.replace(self.start()).inspect(|start| self.close(Role::Section, *start));
                self.header(&mut lengths);
            } else if is_word(self.peek(0)) {
                self.pair();
            } else {
                self.bump();
            }
        }
        section.inspect(|start| self.close(Role::Section, *start));
    }

    /// `lengths` has the last position in each array of tables so far.
    fn header(&mut self, lengths: &mut HashMap<Vec<Step>, usize>) {
        self.bump();
        let is_array = self.eat(Kind::LeftSquareBracket);
        self.path.clear();
        while is_word(self.peek(0)) && self.path.len() < VALUE_NESTING.max {
            self.word(Role::HeaderKey);
            let is_last = !self.eat(Kind::Dot);
            if is_last && is_array {
                lengths.entry(self.path.clone()).and_modify(|last| *last += 1).or_default();
            }
            self.path.extend(lengths.get(&self.path).map(|last| Step::Index(*last)));
            if is_last {
                break;
            }
        }
    }

    fn word(&mut self, role: Role) {
        let (start, is_quoted) = (self.start(), self.peek(0) != Kind::Atom);
        let width =
            if matches!(self.peek(0), Kind::MlBasicString | Kind::MlLiteralString) { 3 } else { 1 };
        self.bump();
        // The lexer cuts `1.5` at its dot.
        while role == Role::Scalar && !is_quoted && matches!(self.peek(0), Kind::Dot | Kind::Atom) {
            self.bump();
        }
        let mut range = start..self.end;
        if is_quoted {
            let (quotes, rest) = self.text[range].split_at(width);
            range = start + width..start + width + rest.strip_suffix(quotes).unwrap_or(rest).len();
        }
        if role != Role::Scalar {
            self.path.push(Step::Key(canonical(&self.text[range.clone()]).into_owned()));
        }
        self.items.push(Item { path: self.path.clone(), role, range, is_quoted });
    }

    fn pair(&mut self) {
        let (start, depth) = (self.start(), self.path.len());
        self.word(Role::Key);
        while self.path.len() < VALUE_NESTING.max && self.eat(Kind::Dot) && is_word(self.peek(0)) {
            self.word(Role::Key);
        }
        if self.eat(Kind::Equals) {
            self.value();
        }
        self.close(Role::Pair, start);
        self.path.truncate(depth);
    }

    fn value(&mut self) {
        match self.peek(0) {
            _ if self.path.len() >= VALUE_NESTING.max => self.bump(),
            Kind::LeftSquareBracket => self.array(),
            Kind::LeftCurlyBracket => self.table(),
            kind if is_word(kind) => self.word(Role::Scalar),
            _ => {}
        }
    }

    fn array(&mut self) {
        let (start, mut position) = (self.start(), 0);
        self.bump();
        while !(self.eat(Kind::RightSquareBracket) || self.at_header()) {
            match self.peek(0) {
                Kind::Eof => break,
                kind if is_word(kind) && self.peek(1) == Kind::Equals => break,
                kind if is_word(kind)
                    || matches!(kind, Kind::LeftSquareBracket | Kind::LeftCurlyBracket) =>
                {
                    self.path.push(Step::Index(position));
                    self.value();
                    self.path.pop();
                    position += 1;
                }
                _ => self.bump(),
            }
        }
        self.close(Role::Array, start);
    }

    fn table(&mut self) {
        let start = self.start();
        self.bump();
        // A table goes on over lines only from a line that ends in `{` or a comma, or to its `}`.
        let mut may_go_on = true;
        while !self.eat(Kind::RightCurlyBracket) {
            match self.peek(0) {
                Kind::Eof
                | Kind::LeftCurlyBracket
                | Kind::LeftSquareBracket
                | Kind::RightSquareBracket => break,
                kind if is_word(kind) && self.starts_line() && !may_go_on => break,
                kind if is_word(kind) => {
                    self.pair();
                    may_go_on = false;
                }
                kind => {
                    may_go_on |= kind == Kind::Comma;
                    self.bump();
                }
            }
        }
        self.close(Role::Table, start);
    }
}
