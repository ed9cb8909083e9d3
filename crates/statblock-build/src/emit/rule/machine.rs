//! Rust's integer types.

use proc_macro2::TokenStream;
use quote::ToTokens;
use statblock_core::model::{IntType, Interval, Type};

use crate::emit::syntax::ident;

/// A Rust integer type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Machine {
    Declared(IntType),
    /// `i128`, for an operation that mixes `u64` with negative numbers.
    Wide,
}

impl Machine {
    pub(super) const I32: Self = Self::Declared(IntType::I32);
    pub(super) const I64: Self = Self::Declared(IntType::I64);
    pub(super) const U64: Self = Self::Declared(IntType::U64);

    pub(super) fn range(self) -> Interval {
        match self {
            Self::Declared(ty) => ty.range(),
            Self::Wide => Interval::new(i128::MIN, i128::MAX),
        }
    }

    pub(super) fn name(self) -> &'static str {
        let Self::Declared(ty) = self else { return "i128" };
        Type::BUILT_IN
            .iter()
            .find(|(_, known)| *known == Type::Int(ty))
            .map_or("", |(name, _)| name)
    }

    /// The first of `preferred`, or else of the usual types, that holds `range`.
    pub(super) fn holding(range: Interval, preferred: impl IntoIterator<Item = Self>) -> Self {
        let mut candidates = preferred.into_iter().chain([Self::I32, Self::I64, Self::U64]);
        candidates.find(|machine| machine.range().covers(range)).unwrap_or(Self::Wide)
    }
}

impl ToTokens for Machine {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        ident(self.name()).to_tokens(tokens);
    }
}
