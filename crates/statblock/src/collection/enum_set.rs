//! Sets of a plain enum's values, with a bit for each.

/// The members of a set of enum values, in the order of their declaration.
#[derive(Clone, Debug)]
pub struct SetIter<T: 'static, const BYTES: usize> {
    values: &'static [T],
    remaining: [u8; BYTES],
    byte: usize,
}

/// Those of `values` whose bits are set.
pub fn set_iter<T, const BYTES: usize>(
    values: &'static [T],
    bits: [u8; BYTES],
) -> SetIter<T, BYTES> {
    SetIter { values, remaining: bits, byte: 0 }
}

/// How many bits are set.
#[inline]
pub const fn count_bits(bits: &[u8]) -> usize {
    crate::sum!(bits, |byte| byte.count_ones() as usize)
}

impl<T: Copy, const BYTES: usize> Iterator for SetIter<T, BYTES> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        while *self.remaining.get(self.byte)? == 0 {
            self.byte += 1;
        }
        let bits = &mut self.remaining[self.byte];
        let position = self.byte * 8 + bits.trailing_zeros() as usize;
        *bits &= *bits - 1;
        self.values.get(position).copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = count_bits(&self.remaining);
        (len, Some(len))
    }
}

impl<T: Copy, const BYTES: usize> ExactSizeIterator for SetIter<T, BYTES> {}

/// Declares the set type of a plain enum.
#[doc(hidden)]
#[macro_export]
macro_rules! enum_set {
    ($set:ident, $member:ident $(, by $position:ident)? $(, needs $need:ty)?) => {
        #[doc = ::core::concat!("A set of [`", ::core::stringify!($member), "`] values, with a bit for each.")]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $set {
            bits: [u8; $member::ALL.len().div_ceil(8)],
        }

        impl $set {
            /// The set with no members.
            pub const EMPTY: Self = Self { bits: [0; _] };
            /// The set of every value.
            pub const ALL: Self = Self::of($member::ALL);

            /// The set of these members.
            pub const fn of(mut members: &[$member]) -> Self {
                let mut set = Self::EMPTY;
                // rustc runs this for every entry, and calls are what it spends its time on.
                while let [member, rest @ ..] = members {
                    let position = $crate::__position!(*member $(, $position)?);
                    set.bits[position >> 3] |= 1 << (position & 7);
                    members = rest;
                }
                set
            }

            #[doc(hidden)]
            pub const fn __sorted<const __N: usize>(members: [$member; __N]) -> [$member; __N] {
                members
            }

            /// Whether `member` is in the set.
            #[inline]
            pub const fn contains(&self, member: $member) -> bool {
                let position = $crate::__position!(member $(, $position)?);
                self.bits[position >> 3] & (1 << (position & 7)) != 0
            }

            /// How many members it has.
            #[inline]
            pub const fn len(&self) -> usize {
                $crate::__private::count_bits(&self.bits)
            }

            /// Adds a member. Tells whether it is new.
            #[inline]
            pub const fn insert(&mut self, member: $member) -> bool {
                let is_new = !self.contains(member);
                let position = $crate::__position!(member $(, $position)?);
                self.bits[position >> 3] |= 1 << (position & 7);
                is_new
            }

            /// Takes a member out. Tells whether it was there.
            #[inline]
            pub const fn remove(&mut self, member: $member) -> bool {
                let was_there = self.contains(member);
                let position = $crate::__position!(member $(, $position)?);
                self.bits[position >> 3] &= !(1 << (position & 7));
                was_there
            }

            /// Whether all its members are in `other`.
            #[inline]
            pub const fn is_subset(&self, other: Self) -> bool {
                self.difference(other).is_empty()
            }

            /// The members, in the order of their declaration.
            pub fn iter(&self) -> $crate::SetIter<$member, { $member::ALL.len().div_ceil(8) }> {
                $crate::__private::set_iter($member::ALL, self.bits)
            }

            /// The members, in the order of their declaration, for a `const fn`.
            pub const fn to_list(&self) -> $crate::List<$member, { $member::ALL.len() }> {
                let mut list = $crate::List::new();
                $crate::const_for!($member::ALL, |value| if self.contains(value) {
                    list.push(value);
                });
                list
            }
        }

        $crate::__set_operator!($set, union, BitOr::bitor, "in either set", |a, b| a | b);
        $crate::__set_operator!($set, intersection, BitAnd::bitand, "in both sets", |a, b| a & b);
        $crate::__set_operator!($set, difference, Sub::sub, "that `other` lacks", |a, b| a & !b);

        impl ::core::iter::Extend<$member> for $set {
            fn extend<__I: ::core::iter::IntoIterator<Item = $member>>(&mut self, members: __I) {
                for member in members {
                    self.insert(member);
                }
            }
        }

        impl ::core::iter::FromIterator<$member> for $set {
            fn from_iter<__I: ::core::iter::IntoIterator<Item = $member>>(members: __I) -> Self {
                let mut set = Self::EMPTY;
                ::core::iter::Extend::extend(&mut set, members);
                set
            }
        }

        $crate::__any_set!($set, $member, $crate::SetIter<$member, { $member::ALL.len().div_ceil(8) }> $(, $need)?);
    };
}

/// Combines two sets of enum values byte by byte, as a `const fn` and as an operator.
#[doc(hidden)]
#[macro_export]
macro_rules! __set_operator {
    ($set:ident, $name:ident, $operator:ident::$method:ident, $doc:literal, |$a:ident, $b:ident| $byte:expr) => {
        impl $set {
            #[doc = ::core::concat!("The members ", $doc, ".")]
            #[inline]
            #[must_use]
            pub const fn $name(mut self, other: Self) -> Self {
                let mut position = 0;
                while position < self.bits.len() {
                    let ($a, $b) = (self.bits[position], other.bits[position]);
                    self.bits[position] = $byte;
                    position += 1;
                }
                self
            }
        }

        impl ::core::ops::$operator for $set {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                self.$name(other)
            }
        }
    };
}

/// What sets of enum values and sets of entries have alike.
#[doc(hidden)]
#[macro_export]
macro_rules! __any_set {
    ($set:ident, $member:ident, $iter:ty $(, $need:ty)?) => {
        impl $set {
            /// Whether it has no members.
            #[inline]
            pub const fn is_empty(&self) -> bool {
                self.len() == 0
            }
        }

        impl ::core::default::Default for $set {
            fn default() -> Self {
                Self::EMPTY
            }
        }

        impl ::core::fmt::Debug for $set {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }

        impl ::core::iter::IntoIterator for $set {
            type Item = $member;
            type IntoIter = $iter;

            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        impl ::core::iter::IntoIterator for &$set {
            type Item = $member;
            type IntoIter = $iter;

            fn into_iter(self) -> $iter {
                self.iter()
            }
        }

        $crate::__if_alloc! {
            impl ::core::convert::From<$set> for $crate::IdSet<$member> {
                fn from(set: $set) -> Self {
                    ::core::iter::Iterator::collect(set.iter())
                }
            }
        }

        $crate::__saved_set!($set, $member $(, $need)?);
    };
}
