//! A value of the tree.

use std::borrow::Cow;
use std::fmt;

use statblock_core::source::Span;
use statblock_edit::Literal;

/// A value, and where it is written.
#[derive(Clone, Debug)]
pub struct Node {
    pub kind: Kind,
    pub span: Span,
    /// How YAML spells a number or a truth value. That is what a text field gets, so `no` stays `no`.
    pub spelling: Option<Box<str>>,
}

/// What a value is.
#[derive(Clone, Debug)]
pub enum Kind {
    Null,
    Bool(bool),
    /// A number in decimal, with every digit that was written.
    Number(String),
    Text(String),
    /// An array or a tuple.
    List(Vec<Node>),
    /// An object, a map or a struct. No two of its members have one name.
    Object(Vec<Member>),
    /// RON's `Name(…)` or YAML's `!Name …`, which is a variant or names a type. RON's `(5)` has an empty name.
    Named(String, Box<Node>),
}

/// A member of an object.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    /// Where its name is written.
    pub span: Span,
    pub value: Node,
}

impl Member {
    /// A member that is written where its value is.
    pub fn new(name: &str, value: Node) -> Self {
        Self { name: name.to_owned(), span: value.span, value }
    }

    /// Its name as a value, such as the key of a map.
    pub fn key(&self) -> Node {
        Node::text(&self.name, self.span)
    }

    /// Whether it is like `"//"` or `"//2"`, which stand for comments where JSON has none.
    pub fn is_comment(&self) -> bool {
        self.name.strip_prefix("//").is_some_and(|rest| !rest.contains(['/', '.']))
    }
}

impl Node {
    pub fn new(kind: Kind, span: Span) -> Self {
        Self { kind, span, spelling: None }
    }

    pub fn text(text: &str, span: Span) -> Self {
        Self::new(Kind::Text(text.to_owned()), span)
    }

    /// A TOML value, all of whose parts are at `span`.
    pub fn of(literal: &Literal, span: Span) -> Self {
        let kind = match literal {
            Literal::Null => Kind::Null,
            Literal::Bool(truth) => Kind::Bool(*truth),
            Literal::Number(number) => Kind::Number(number.clone()),
            Literal::Text(text) => Kind::Text(text.clone()),
            Literal::List(items) => {
                Kind::List(items.iter().map(|item| Self::of(item, span)).collect())
            }
            Literal::Table(pairs) => Kind::Object(
                pairs
                    .iter()
                    .map(|(name, value)| Member::new(name, Self::of(value, span)))
                    .collect(),
            ),
        };
        Self::new(kind, span)
    }

    /// The nearest TOML, whose tables leave out what is null.
    pub fn literal(&self) -> Literal {
        match &self.bare().kind {
            Kind::Null => Literal::Null,
            Kind::Bool(truth) => Literal::Bool(*truth),
            Kind::Number(number) => Literal::Number(number.clone()),
            Kind::Text(text) => Literal::Text(text.clone()),
            Kind::List(items) => Literal::List(items.iter().map(Self::literal).collect()),
            Kind::Object(members) => {
                let present = members.iter().filter(|member| !member.value.is_null());
                Literal::Table(
                    present.map(|member| (member.name.clone(), member.value.literal())).collect(),
                )
            }
            Kind::Named(name, inner) => Literal::Table(vec![(name.clone(), inner.literal())]),
        }
    }

    /// What is inside any parentheses that have no name.
    pub fn bare(&self) -> &Self {
        match &self.kind {
            Kind::Named(name, inner) if name.is_empty() => inner.bare(),
            _ => self,
        }
    }

    /// What is inside any parentheses and names of types.
    pub fn unnamed(&self) -> &Self {
        if let Kind::Named(_, inner) = &self.kind { inner.unnamed() } else { self }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.bare().kind, Kind::Null)
    }

    /// The text of a string.
    pub fn as_text(&self) -> Option<&str> {
        if let Kind::Text(text) = &self.kind { Some(text) } else { None }
    }

    /// The text of a string, or of anything that YAML writes without quotes.
    pub fn as_word(&self) -> Option<&str> {
        self.as_text().or(self.spelling.as_deref())
    }

    /// How a value without parts is spelled.
    pub fn scalar(&self) -> Option<&str> {
        self.as_word().or(match &self.kind {
            Kind::Number(number) => Some(number),
            Kind::Bool(truth) => Some(if *truth { "true" } else { "false" }),
            _ => None,
        })
    }

    /// The elements of a list. Anything else has none.
    pub fn elements(&self) -> &[Self] {
        if let Kind::List(elements) = &self.kind { elements } else { &[] }
    }

    /// The members of an object. Anything else has none.
    pub fn members(&self) -> &[Member] {
        if let Kind::Object(members) = &self.kind { members } else { &[] }
    }

    /// What an object has under exactly this name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        self.members().iter().find(|member| member.name == name).map(|member| &member.value)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.kind, Kind::List(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self.kind, Kind::Object(_))
    }

    /// The name and payload of what looks like a variant: `{ "heal": 5 }` or `Heal(5)`.
    pub fn as_variant(&self) -> Option<(&str, &Self)> {
        match (&self.kind, self.members()) {
            (Kind::Named(name, payload), _) => Some((name, payload)),
            (_, [only]) => Some((&only.name, &only.value)),
            _ => None,
        }
    }

    /// The values directly inside it.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let inner = if let Kind::Named(_, inner) = &self.kind { Some(&**inner) } else { None };
        self.elements().iter().chain(self.members().iter().map(|member| &member.value)).chain(inner)
    }

    /// Whether it is text that passes `test`, or has such text inside.
    pub fn has_text(&self, test: &dyn Fn(&str) -> bool) -> bool {
        self.as_text().is_some_and(test) || self.parts().any(|part| part.has_text(test))
    }

    /// How many values it is made of.
    pub fn size(&self) -> usize {
        1 + self.parts().map(Self::size).sum::<usize>()
    }

    /// Takes out the members that are comments, at any depth, and adds them to `comments`.
    pub fn take_comments(&mut self, comments: &mut Vec<(Span, String)>) {
        match &mut self.kind {
            Kind::Object(members) => members.retain_mut(|member| {
                if member.is_comment() {
                    comments.push((member.span, member.value.shown().into_owned()));
                } else {
                    member.value.take_comments(comments);
                }
                !member.is_comment()
            }),
            Kind::List(elements) => {
                elements.iter_mut().for_each(|element| element.take_comments(comments));
            }
            Kind::Named(_, inner) => inner.take_comments(comments),
            Kind::Null | Kind::Bool(_) | Kind::Number(_) | Kind::Text(_) => {}
        }
    }

    /// What a person reads: text without its quotes, or else TOML.
    pub fn shown(&self) -> Cow<'_, str> {
        self.unnamed().scalar().map_or_else(|| self.to_string().into(), Cow::from)
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.literal().fmt(f)
    }
}
