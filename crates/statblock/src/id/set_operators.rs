//! The operators of an [`IdSet`].

use core::borrow::Borrow;
use core::ops;

use super::{Id, IdSet};

/// Combines two sets word by word, as a method and as operators on sets and references to them.
macro_rules! combine {
    ($name:ident, $doc:literal, $op:ident::$method:ident, $assign:ident::$in_place:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<K: Id> IdSet<K> {
            #[doc = $doc]
            #[must_use]
            pub fn $name(&self, other: &Self) -> Self {
                ops::$op::$method(self.clone(), other)
            }
        }

        impl<K: Id, S: Borrow<Self>> ops::$assign<S> for IdSet<K> {
            fn $in_place(&mut self, other: S) {
                self.combine(other.borrow(), |$a, $b| $word);
            }
        }

        impl<K: Id, S: Borrow<Self>> ops::$op<S> for IdSet<K> {
            type Output = Self;

            fn $method(mut self, other: S) -> Self {
                ops::$assign::$in_place(&mut self, other);
                self
            }
        }

        impl<K: Id, S: Borrow<IdSet<K>>> ops::$op<S> for &IdSet<K> {
            type Output = IdSet<K>;

            fn $method(self, other: S) -> IdSet<K> {
                self.$name(other.borrow())
            }
        }
    };
}

combine!(union, "The members in either set.", BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a
    | b);
combine!(
    intersection,
    "The members in both sets.",
    BitAnd::bitand,
    BitAndAssign::bitand_assign,
    |a, b| a & b
);
combine!(difference, "The members that `other` lacks.", Sub::sub, SubAssign::sub_assign, |a, b| a
    & !b);
combine!(
    symmetric_difference,
    "The members in just one set.",
    BitXor::bitxor,
    BitXorAssign::bitxor_assign,
    |a, b| a ^ b
);

impl<K: Id> ops::Not for &IdSet<K> {
    type Output = IdSet<K>;

    fn not(self) -> IdSet<K> {
        IdSet::all() - self
    }
}

impl<K: Id> ops::Not for IdSet<K> {
    type Output = Self;

    fn not(self) -> Self {
        !&self
    }
}
