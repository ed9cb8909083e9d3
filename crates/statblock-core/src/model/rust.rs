//! What a pack says about its Rust, beyond the types that follow from its schema.

use std::collections::HashSet;
use std::fmt;

use super::{Field, IntType, Model, Type};
use crate::source::{LayerId, Span};

/// A path, type or attribute that has parsed as Rust. Two are equal if their tokens are.
#[derive(Clone, Debug)]
pub struct RustCode {
    written: String,
    tokens: String,
    /// Where it is written.
    pub span: Span,
}

impl RustCode {
    /// The code that is `written` at `span`, and whose canonical spelling is `tokens`.
    pub fn new(written: &str, tokens: String, span: Span) -> Self {
        Self { written: written.trim().to_owned(), tokens, span }
    }

    /// Its tokens, without comments.
    pub fn tokens(&self) -> &str {
        &self.tokens
    }

    /// The last name of a path.
    pub fn last_name(&self) -> &str {
        self.tokens.rsplit([':', ' ']).next().unwrap_or_default()
    }

    /// Whether it names this derive of the standard library, by itself or by its path.
    pub fn is_standard(&self, name: &str) -> bool {
        let first = self.tokens.split([':', ' ']).find(|part| !part.is_empty());
        self.last_name() == name && (self.tokens == name || matches!(first, Some("core" | "std")))
    }
}

impl PartialEq for RustCode {
    fn eq(&self, other: &Self) -> bool {
        self.tokens == other.tokens
    }
}

impl Eq for RustCode {}

impl fmt::Display for RustCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

/// What a generated type gets besides its own derives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RustOptions {
    /// The paths of derive macros.
    pub derive: Vec<RustCode>,
    /// Attributes, without their `#[` and `]`.
    pub attributes: Vec<RustCode>,
    /// Whether serde's traits are left to the user, by `serde = false`.
    pub has_own_serde: bool,
    /// The game's own enum, which a plain enum converts to and from.
    pub mirrors: Option<RustCode>,
}

impl RustOptions {
    /// Where `Default` is asked for, if it is.
    pub fn derives_default(&self) -> Option<Span> {
        self.derive.iter().find(|path| path.is_standard("Default")).map(|path| path.span)
    }

    /// The type of an enum's numbers: that of its `repr`, or else `i32`.
    pub fn number_type(&self) -> IntType {
        self.integer_repr().unwrap_or(IntType::I32)
    }

    /// The integer type that a `repr` names.
    pub fn integer_repr(&self) -> Option<IntType> {
        let reprs =
            self.attributes.iter().filter_map(|attribute| attribute.tokens.strip_prefix("repr "));
        let mut words = reprs.flat_map(|hints| hints.split(['(', ')', ',', ' ']));
        let integer = |word: &str| match Type::BUILT_IN.iter().find(|(name, _)| *name == word) {
            Some((_, Type::Int(ty))) => Some(*ty),
            _ => None,
        };
        words.find_map(integer)
    }
}

/// The user's own type for a field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RustField {
    /// The type.
    pub ty: RustCode,
    /// The `const fn` that makes one of the plain value.
    pub from: RustCode,
}

/// The `path` of an element of `uses`, and the pack that it leads to.
#[derive(Clone, Copy, Debug)]
pub struct Use {
    /// The pack whose manifest has it.
    pub by: LayerId,
    /// The byte of the manifest at which it starts.
    pub offset: u32,
    /// The used pack.
    pub pack: LayerId,
}

/// A pack in `uses`, whose Rust is generated elsewhere.
#[derive(Clone, Debug)]
pub struct UsedPack {
    /// The pack.
    pub layer: LayerId,
    /// The module that has its Rust.
    pub module: RustCode,
    /// The packs whose definitions are in that module: itself, those that it extends and its mods.
    pub layers: Vec<LayerId>,
}

impl Model {
    /// The used pack whose module has what is defined at `span`, unless this pack generates that.
    pub fn used_pack(&self, span: Span) -> Option<&UsedPack> {
        Some(&self.uses[self.used_position(self.sources.layer(span)?)?])
    }

    /// The place in `uses` of the pack whose module has `layer`, unless this pack generates that.
    pub fn used_position(&self, layer: LayerId) -> Option<usize> {
        self.uses.iter().position(|used| used.layers.contains(&layer))
    }

    /// The options of the Rust type that a value of a declared type has. For a table that is the id.
    pub fn rust_options(&self, ty: &Type) -> Option<&RustOptions> {
        match *ty {
            Type::Enum(id) => Some(&self[id].rust),
            Type::Struct(id) => Some(&self[id].rust),
            Type::Entry(id) => Some(&self[id].id_rust),
            _ => None,
        }
    }

    /// The fields of all structs and tables.
    pub fn all_fields(&self) -> impl Iterator<Item = &Field> {
        let of_structs = self.structs.iter().flat_map(|def| def.fields.iter());
        of_structs.chain(self.tables.iter().flat_map(|def| def.fields.iter()))
    }

    /// `roots`, and each type that the Rust of one holds if `is_opened` holds for it. An id holds
    /// nothing, and neither does a field of the user's type.
    pub fn held_types<'m>(
        &'m self,
        roots: impl IntoIterator<Item = &'m Type>,
        is_opened: impl Fn(&Type) -> bool,
    ) -> Vec<&'m Type> {
        self.held_by(Vec::from_iter(roots), &is_opened)
    }

    /// The work of [`held_types`](Self::held_types), compiled once for all its callers.
    fn held_by<'m>(
        &'m self,
        mut pending: Vec<&'m Type>,
        is_opened: &dyn Fn(&Type) -> bool,
    ) -> Vec<&'m Type> {
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        while let Some(ty) = pending.pop() {
            if !seen.insert(ty) {
                continue;
            }
            found.push(ty);
            match ty {
                _ if !is_opened(ty) => {}
                Type::Enum(id) => {
                    pending.extend(self[*id].variants.iter().flat_map(|variant| &variant.payload))
                }
                Type::Struct(id) => {
                    let plain = self[*id].fields.iter().filter(|field| field.rust.is_none());
                    pending.extend(plain.map(|field| &field.ty));
                }
                _ => pending.extend(ty.arguments()),
            }
        }
        found
    }
}
