//! A schema that import proposes, whether it is inferred from rows or read from Rust types.
//!
//! Its types have no names until they are [declared](declare), so they can be shared, widened and
//! overruled first.

pub mod declare;
pub mod existing;
pub mod hints;
mod overrides;
mod paths;
mod roster;

use statblock_core::source::Span;

pub use self::overrides::Override;
pub use self::paths::Slot;
pub use self::roster::{Roster, likely_target};
use crate::tree::Node;

/// A proposed type.
#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    /// A position in [`Schema::leaves`].
    Leaf(usize),
    /// A position in [`Schema::definitions`].
    Declared(usize),
    Option(Box<Ty>),
    List(Box<Ty>),
    Set(Box<Ty>),
    Map(Box<Ty>, Box<Ty>),
    Tuple(Vec<Ty>),
    Array(Box<Ty>, usize),
}

/// One use of a type that is built in, or that the pack has.
#[derive(Default)]
pub struct Leaf {
    pub name: String,
    /// The texts that the data has here.
    pub texts: Vec<Mention>,
    /// Whether the user chose it.
    pub is_chosen: bool,
    /// Where it is in Rust and why it has no type, if it has none.
    pub obstacle: Option<(Span, String)>,
}

/// A text of the data.
#[derive(Clone)]
pub struct Mention {
    pub text: String,
    pub span: Span,
}

/// A struct, the fields of a table, or an enum.
#[derive(Default)]
pub struct Definition {
    /// What it should be called.
    pub wish: String,
    pub doc: Option<String>,
    pub is_enum: bool,
    /// Whether it is only the named fields of an enum's value.
    pub is_inline: bool,
    /// Its fields, or its values.
    pub parts: Vec<Part>,
    /// How the data tells an enum's values apart, if it comes from Rust.
    pub tagging: Option<Tagging>,
}

/// The ways that serde has to tell which variant a value is.
#[derive(Clone, Debug, PartialEq)]
pub enum Tagging {
    External,
    Internal(String),
    Adjacent(String, String),
    Untagged,
    /// By its discriminant, as `serde_repr` has it.
    Numbered,
    /// It is an `Option` in a place where a pack can't have one.
    Optional,
}

/// A field, or a value of an enum.
#[derive(Clone, Default)]
pub struct Part {
    pub key: String,
    pub doc: Option<String>,
    /// The field's type, or the value's payload if it has one.
    pub ty: Option<Ty>,
    pub default: Option<Node>,
    pub is_unique: bool,
    /// Whether its text is the keys of its own entries, and so refers to nothing.
    pub is_label: bool,
    pub serde: Serde,
}

/// How serde finds a part in the data.
#[derive(Clone, Default)]
pub struct Serde {
    /// Its name and aliases.
    pub names: Vec<String>,
    /// Whether a field takes the members that the others leave, or a value goes without its tag.
    pub is_unnamed: bool,
    /// Whether a value stands for every tag that is unknown.
    pub is_other: bool,
    /// Whether a field is read only to be dropped.
    pub is_ignored: bool,
    pub number: Option<i128>,
    /// What works out a field's default, if import can't.
    pub unknown_default: Option<String>,
    /// What `Default::default()` gives for the field's type, if that is known.
    pub natural: Option<Node>,
}

#[derive(Default)]
pub struct Schema {
    pub leaves: Vec<Leaf>,
    pub definitions: Vec<Definition>,
    /// The definitions that paths start from, each with its table's name if it is a table's.
    pub roots: Vec<(String, usize)>,
}

impl Part {
    pub fn new(key: &str, ty: Option<Ty>) -> Self {
        Self { key: key.to_owned(), ty, ..Self::default() }
    }
}

impl Mention {
    pub fn of(node: &Node) -> Self {
        Self { text: node.shown().into_owned(), span: node.span }
    }
}

impl Ty {
    /// What an option holds, or the type itself.
    pub fn required(&self) -> &Self {
        if let Self::Option(inner) = self { inner } else { self }
    }

    /// An option of this type, which an option already is.
    pub fn optional(self) -> Self {
        if let Self::Option(_) = self { self } else { Self::Option(Box::new(self)) }
    }

    /// The type of a field that may be left out, which a collection may be as it is.
    pub fn omissible(self) -> Self {
        if self.is_collection() { self } else { self.optional() }
    }

    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List(_) | Self::Set(_) | Self::Map(..))
    }

    /// The types that are written directly inside it.
    pub fn arguments(&self) -> Vec<&Self> {
        match self {
            Self::Leaf(_) | Self::Declared(_) => Vec::new(),
            Self::Option(inner) | Self::List(inner) | Self::Set(inner) | Self::Array(inner, _) => {
                vec![inner]
            }
            Self::Map(key, value) => vec![key, value],
            Self::Tuple(parts) => parts.iter().collect(),
        }
    }

    /// The leaves and declared types that are written in it.
    pub fn atoms(&self) -> Vec<&Self> {
        match self {
            Self::Leaf(_) | Self::Declared(_) => vec![self],
            _ => self.arguments().into_iter().flat_map(Self::atoms).collect(),
        }
    }

    /// How it is written, where `atom` writes its leaves and declared types.
    pub fn text(&self, atom: &dyn Fn(&Self) -> String) -> String {
        let arguments: Vec<String> = self.arguments().iter().map(|ty| ty.text(atom)).collect();
        let inner = arguments.join(", ");
        match self {
            Self::Leaf(_) | Self::Declared(_) => atom(self),
            Self::Option(_) => format!("option<{inner}>"),
            Self::List(_) => format!("list<{inner}>"),
            Self::Set(_) => format!("set<{inner}>"),
            Self::Map(..) => format!("map<{inner}>"),
            Self::Tuple(_) => format!("({inner})"),
            Self::Array(_, length) => format!("[{inner}; {length}]"),
        }
    }
}

impl Definition {
    pub fn structure(wish: &str, parts: Vec<Part>) -> Self {
        Self { wish: wish.to_owned(), parts, ..Self::default() }
    }

    pub fn enumeration(wish: &str, parts: Vec<Part>) -> Self {
        Self { is_enum: true, ..Self::structure(wish, parts) }
    }

    pub fn is_plain_enum(&self) -> bool {
        self.is_enum && self.parts.iter().all(|part| part.ty.is_none())
    }
}

impl Schema {
    /// A new use of the type `name`.
    pub fn leaf(&mut self, name: &str) -> Ty {
        self.add_leaf(Leaf { name: name.to_owned(), ..Leaf::default() })
    }

    pub fn add_leaf(&mut self, leaf: Leaf) -> Ty {
        self.leaves.push(leaf);
        Ty::Leaf(self.leaves.len() - 1)
    }

    pub fn define(&mut self, definition: Definition) -> Ty {
        self.definitions.push(definition);
        Ty::Declared(self.definitions.len() - 1)
    }

    /// Adds the fields of a table.
    pub fn add_root(&mut self, table: &str, fields: Vec<Part>) -> usize {
        self.roots.push((table.to_owned(), self.definitions.len()));
        self.definitions.push(Definition::structure(table, fields));
        self.definitions.len() - 1
    }

    /// The name of `ty`, if it is a leaf.
    pub fn leaf_name(&self, ty: &Ty) -> Option<&str> {
        if let Ty::Leaf(leaf) = ty { Some(&self.leaves[*leaf].name) } else { None }
    }

    pub fn definition(&self, ty: &Ty) -> Option<&Definition> {
        if let Ty::Declared(at) = ty { Some(&self.definitions[*at]) } else { None }
    }

    /// The position of `ty` among the definitions, if it is a struct.
    pub fn as_struct(&self, ty: &Ty) -> Option<usize> {
        match ty {
            Ty::Declared(at) if !self.definitions[*at].is_enum => Some(*at),
            _ => None,
        }
    }
}
