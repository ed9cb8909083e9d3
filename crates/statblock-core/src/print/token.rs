//! Text whose pieces know what they are.

use std::borrow::Cow;
use std::fmt;
use std::ops::Add;

use crate::model::{ConstId, EnumId, LocalId, Model, RuleId, StructId, TableId};

/// Something that a pack declares. A number is a position among its owner's parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Definition {
    /// An enum.
    Enum(EnumId),
    /// A value of an enum.
    Variant(EnumId, usize),
    /// A struct.
    Struct(StructId),
    /// A field of a struct.
    StructField(StructId, usize),
    /// A table.
    Table(TableId),
    /// A field of a table.
    TableField(TableId, usize),
    /// An entry of a table.
    Entry(TableId, usize),
    /// A constant.
    Const(ConstId),
    /// A rule.
    Rule(RuleId),
}

impl Definition {
    /// Its canonical name.
    pub fn key(self, model: &Model) -> &str {
        match self {
            Self::Enum(id) => &model[id].key,
            Self::Variant(id, at) => &model[id].variants[at].key,
            Self::Struct(id) => &model[id].key,
            Self::StructField(id, at) => &model[id].fields[at].key,
            Self::Table(id) => &model[id].key,
            Self::TableField(id, at) => &model[id].fields[at].key,
            Self::Entry(id, at) => &model[id].entries[at].key,
            Self::Const(id) => &model[id].key,
            Self::Rule(id) => &model[id].key,
        }
    }
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    /// Operators, brackets, separators and the spaces around them.
    Punctuation,
    /// A word of the language, like `if`, `none` or `weight`.
    Keyword,
    /// A type, function or method of the language, like `u8` or `clamp`.
    BuiltIn,
    /// A number, dice or a chance.
    Number,
    /// A character or text.
    Text,
    /// A parameter or binding.
    Local(LocalId),
    /// The name of an alias.
    Alias,
    /// The name of a definition.
    Name(Definition),
}

/// One piece of printed text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Token<'m> {
    /// What it is.
    pub kind: TokenKind,
    /// What it reads.
    pub text: Cow<'m, str>,
}

impl Token<'_> {
    /// The definition that it names, for a link.
    pub fn definition(&self) -> Option<Definition> {
        match self.kind {
            TokenKind::Name(definition) => Some(definition),
            _ => None,
        }
    }
}

/// A run of tokens, which displays as its plain text. `+` appends tokens or punctuation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tokens<'m>(pub(super) Vec<Token<'m>>);

impl<'m> Tokens<'m> {
    pub(super) fn one(kind: TokenKind, text: impl Into<Cow<'m, str>>) -> Self {
        Self(vec![Token { kind, text: text.into() }])
    }

    pub(super) fn punctuation(text: &'static str) -> Self {
        Self::one(TokenKind::Punctuation, text)
    }

    pub(super) fn keyword(word: &'static str) -> Self {
        Self::one(TokenKind::Keyword, word)
    }

    pub(super) fn built_in(name: &'static str) -> Self {
        Self::one(TokenKind::BuiltIn, name)
    }

    pub(super) fn number(number: impl ToString) -> Self {
        Self::one(TokenKind::Number, number.to_string())
    }

    pub(super) fn joined(parts: impl IntoIterator<Item = Self>, separator: &'static str) -> Self {
        // `reduce` would be compiled anew, with all its helpers, for each of many callers.
        let mut parts = parts.into_iter();
        let mut whole = parts.next().unwrap_or_default();
        for part in parts {
            whole = whole + separator + part;
        }
        whole
    }

    /// `parts` with commas between them, inside a pair of brackets.
    pub(super) fn listed(
        open: &'static str,
        parts: impl IntoIterator<Item = Self>,
        close: &'static str,
    ) -> Self {
        Self::joined(parts, ", ").between(open, close)
    }

    /// An inline table.
    pub(super) fn braced(pairs: impl IntoIterator<Item = (Self, Self)>) -> Self {
        let inside = Self::joined(pairs.into_iter().map(|(key, value)| key + " = " + value), ", ");
        if inside.is_empty() { Self::punctuation("{}") } else { inside.between("{ ", " }") }
    }

    pub(super) fn between(self, open: &'static str, close: &'static str) -> Self {
        Self::punctuation(open) + self + close
    }
}

impl<'m> std::ops::Deref for Tokens<'m> {
    type Target = [Token<'m>];

    fn deref(&self) -> &[Token<'m>] {
        &self.0
    }
}

impl Add for Tokens<'_> {
    type Output = Self;

    fn add(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }
}

impl Add<&'static str> for Tokens<'_> {
    type Output = Self;

    fn add(mut self, punctuation: &'static str) -> Self {
        self.0.push(Token { kind: TokenKind::Punctuation, text: punctuation.into() });
        self
    }
}

impl fmt::Display for Tokens<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|token| f.write_str(&token.text))
    }
}
