//! Names that were defined but aren't in the pack, kept to explain references to them.

use std::collections::HashMap;

use crate::model::Type;
use crate::source::{FileId, Span};

/// Why a name can't be referred to.
#[derive(Clone, Copy, PartialEq)]
pub enum Why {
    Template,
    Removed,
}

pub struct Absent {
    pub key: String,
    pub why: Why,
    pub span: Span,
}

/// A base may name what an overlay removes, as long as a patch takes the name out again. So a
/// reference to a removed thing is read as a position from [`Removed::FIRST`] up, and is an error
/// only if it is still there at the end.
#[derive(Default)]
pub struct Removed {
    absent: Vec<Absent>,
    positions: HashMap<(Type, String), usize>,
    /// Each field that a patch removed, and the first file of that patch's pack.
    fields: Vec<(Type, String, FileId)>,
}

impl Removed {
    const FIRST: usize = usize::MAX / 2;

    /// Records an entry of a table, or a value of an enum.
    pub fn add(&mut self, ty: Type, key: &str, why: Why, span: Span) {
        self.positions.insert((ty, key.to_owned()), Self::FIRST + self.absent.len());
        self.absent.push(Absent { key: key.to_owned(), why, span });
    }

    /// The stand-in position of a key.
    pub fn position(&self, ty: &Type, key: &str) -> Option<usize> {
        self.positions.get(&(ty.clone(), key.to_owned())).copied()
    }

    /// What a position stands in for, unless it is a real one.
    pub fn at(&self, position: usize) -> Option<&Absent> {
        self.absent.get(position.checked_sub(Self::FIRST)?)
    }

    /// Records that files from `from` on may not give a field.
    pub fn add_field(&mut self, owner: Type, key: &str, from: FileId) {
        self.fields.push((owner, key.to_owned(), from));
    }

    /// Whether the field was still there for the file that `span` lies in.
    pub fn had_field(&self, owner: &Type, key: &str, span: Span) -> bool {
        self.fields.iter().any(|field| field.0 == *owner && field.1 == key && span.file < field.2)
    }
}
