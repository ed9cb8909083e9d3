//! Where each header, key and value of a TOML file is, whatever is left unclosed in it.
//!
//! The tree from [`parse`](crate::parse) has what a file says. An [`Outline`] has how the file says
//! it, for the tools that point at the text or change it.
//!
//! ```
//! use statblock_syntax::outline::{Outline, Role, Step};
//!
//! let text = "[monster.\"Rat king\"]\ntraits = ['lord', 'fl";
//! let outline = Outline::new(text);
//! let last = outline.items().iter().rfind(|item| item.role == Role::Scalar).unwrap();
//! assert_eq!(&text[last.unquoted()], "fl");
//! let key = |key: &str| Step::Key(key.to_owned());
//! assert_eq!(outline.path(last), [key("monster"), key("rat_king"), key("traits"), Step::Index(1)]);
//! ```

pub(crate) mod grammar;
mod headers;
mod reader;

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops::Range;

pub use headers::{is_header, section_around};
use toml_parser::decoder::{Encoding, ScalarKind};
use toml_parser::{ParseError, Raw};

use crate::name::canonical;

/// The items of a text. Each comes before the items inside it, so they are in order of their starts.
#[derive(Debug)]
pub struct Outline<'t> {
    text: &'t str,
    items: Vec<Item>,
    /// For each [`Address`] but the top, the address that holds it and the way from there.
    links: Vec<(Address, Link)>,
    /// Whether something was nested too deeply to be read.
    is_cut: bool,
}

/// A stretch of the text.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    /// What it is.
    pub role: Role,
    /// The value that it names or writes.
    pub address: Address,
    start: u32,
    end: u32,
    /// How many of the following items are inside it.
    inside: u32,
    comma: Option<NonZeroU32>,
    /// The quotes of a key or a scalar.
    encoding: Option<Encoding>,
    lacks_closing_quote: bool,
}

/// What an [`Item`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A header, and the pairs under it.
    Section,
    /// The `[header]` of a table, which holds its keys.
    Header,
    /// The `[[header]]` of an element of an array, which holds its keys.
    ArrayHeader,
    /// One name in a header.
    HeaderKey,
    /// The keys before an `=`, and the value after it.
    Pair,
    /// One name before an `=`.
    Key,
    /// A string, number, truth value or date. It is empty where a value is missing.
    Scalar,
    /// An inline table, which holds pairs.
    Table,
    /// An inline array, which holds values.
    Array,
}

/// One value of the document. Headers and dotted keys may write it in several places, which then
/// have the same address. Addresses are numbered from 0 in the order in which they first appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address(pub u32);

impl Address {
    /// The top-level table.
    pub const TOP: Self = Self(0);
}

#[derive(Clone, Copy, Debug)]
enum Link {
    /// The position among the items of the key that first names it.
    Key(u32),
    /// Its position in an array.
    Index(u32),
}

/// One step of the path to a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// A canonical key.
    Key(String),
    /// A position in an array.
    Index(usize),
}

/// What a scalar says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scalar {
    /// A string without its quotes and escapes, or a date.
    Text(String),
    /// A truth value.
    Bool(bool),
    /// The digits of a decimal number.
    Float(String),
    /// The digits of a whole number, and their radix.
    Integer(String, u32),
}

impl Step {
    /// The key, unless this is a position.
    pub fn key(&self) -> Option<&str> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }
}

impl Item {
    /// Its bytes.
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Its bytes without any quotes.
    pub fn unquoted(&self) -> Range<usize> {
        let opening = quotes(self.encoding).len();
        let closing = if self.lacks_closing_quote { 0 } else { opening };
        self.start as usize + opening..self.end as usize - closing
    }

    /// Whether it is a key or a scalar in quotes.
    pub fn is_quoted(&self) -> bool {
        self.encoding.is_some()
    }

    /// Whether it is one name of a key, in a header or not.
    pub fn is_key(&self) -> bool {
        matches!(self.role, Role::HeaderKey | Role::Key)
    }

    /// Where the comma is that follows it in an inline table or array.
    pub fn comma(&self) -> Option<usize> {
        self.comma.map(|comma| comma.get() as usize)
    }

    /// What is wrong with the spelling of a key or a scalar of `text`.
    pub(crate) fn spelling_faults(&self, text: &str) -> Vec<ParseError> {
        let mut faults = Vec::new();
        if self.is_key() {
            self.raw(text).decode_key(&mut (), &mut faults);
        } else if self.role == Role::Scalar {
            _ = self.raw(text).decode_scalar(&mut (), &mut faults);
        }
        faults
    }

    fn raw<'t>(&self, text: &'t str) -> Raw<'t> {
        let span = toml_parser::Span::new_unchecked(self.start as usize, self.end as usize);
        Raw::new_unchecked(&text[self.range()], self.encoding, span)
    }

    fn name<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut name = Cow::Borrowed("");
        self.raw(text).decode_key(&mut name, &mut ());
        name
    }
}

fn quotes(encoding: Option<Encoding>) -> &'static str {
    match encoding {
        None => "",
        Some(Encoding::BasicString) => "\"",
        Some(Encoding::LiteralString) => "'",
        Some(Encoding::MlBasicString) => "\"\"\"",
        Some(Encoding::MlLiteralString) => "'''",
    }
}

impl<'t> Outline<'t> {
    /// Reads any text of less than 4 GiB.
    pub fn new(text: &'t str) -> Self {
        reader::read(text)
    }

    /// Whether the text has the structure of TOML, so that the outline needed no guess. A key may
    /// still be repeated, and a scalar malformed.
    pub fn is_sound(&self) -> bool {
        !self.is_cut && grammar::first_fault(self.text).is_none()
    }

    /// Every item.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The sections, after the pairs that stand under no header.
    pub fn top(&self) -> Branches<'_> {
        Branches(&self.items)
    }

    /// The address of the table or array that holds the value at `address`.
    pub fn holder(&self, address: Address) -> Option<Address> {
        Some(self.links[address.0.checked_sub(1)? as usize].0)
    }

    /// The way from the top to the value that an item names or writes.
    pub fn path(&self, item: &Item) -> Vec<Step> {
        let (mut path, mut address) = (Vec::new(), item.address);
        while address != Address::TOP {
            let (holder, link) = self.links[address.0 as usize - 1];
            path.push(match link {
                Link::Key(key) => {
                    Step::Key(canonical(&self.name(&self.items[key as usize])).into())
                }
                Link::Index(position) => Step::Index(position as usize),
            });
            address = holder;
        }
        path.reverse();
        path
    }

    /// The name that a key spells, without its quotes and escapes.
    pub fn name(&self, key: &Item) -> Cow<'t, str> {
        key.name(self.text)
    }

    /// What a scalar says.
    pub fn scalar(&self, scalar: &Item) -> Scalar {
        let mut text = String::new();
        match scalar.raw(self.text).decode_scalar(&mut text, &mut ()) {
            ScalarKind::String | ScalarKind::DateTime => Scalar::Text(text),
            ScalarKind::Boolean(truth) => Scalar::Bool(truth),
            ScalarKind::Float => Scalar::Float(text),
            ScalarKind::Integer(radix) => Scalar::Integer(text, radix.value()),
        }
    }
}

/// Items that stand side by side, each with the items directly inside it.
#[derive(Clone, Debug)]
pub struct Branches<'o>(&'o [Item]);

impl<'o> Iterator for Branches<'o> {
    type Item = (&'o Item, Branches<'o>);

    fn next(&mut self) -> Option<Self::Item> {
        let (item, later) = self.0.split_first()?;
        let (inside, rest) = later.split_at(item.inside as usize);
        self.0 = rest;
        Some((item, Branches(inside)))
    }
}
