//! Sets of a table's entries, as sorted slices, so that they cost by their members.

/// The element of a sorted slice for which `order` gives `Equal`, by binary search. Where
/// `$is_ranked` fails, `order` tells only whether they are equal, and the search goes one by one.
#[doc(hidden)]
#[macro_export]
macro_rules! __search {
    ($slice:expr, |$element:ident| $order:expr, $is_ranked:expr) => {{
        let (mut low, mut high) = (0, $slice.len());
        loop {
            if low == high {
                break None;
            }
            let middle = (low + high) / 2;
            let $element = &$slice[middle];
            if !$is_ranked {
                let mut rest = $slice;
                break loop {
                    let [$element, later @ ..] = rest else { break None };
                    if $order.is_eq() {
                        break Some($element);
                    }
                    rest = later;
                };
            }
            match $order {
                ::core::cmp::Ordering::Less => low = middle + 1,
                ::core::cmp::Ordering::Equal => break Some($element),
                ::core::cmp::Ordering::Greater => high = middle,
            }
        }
    }};
}

/// Declares the set type of a table.
#[doc(hidden)]
#[macro_export]
macro_rules! entry_set {
    ($set:ident, $id:ident $(, by $position:ident)? $(, needs $need:ty)?) => {
        #[doc = ::core::concat!("A set of [`", ::core::stringify!($id), "`] values, which costs by its members.")]
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        pub struct $set {
            members: &'static [$id],
        }

        impl $set {
            /// The set with no members.
            pub const EMPTY: Self = Self { members: &[] };
            /// The set of every entry.
            pub const ALL: Self = Self { members: $id::ALL };

            /// The set of these members. `statblock::of!` takes them in any order.
            ///
            /// # Panics
            /// Unless they are in order of key, without repeats.
            pub const fn of(members: &'static [$id]) -> Self {
                let mut rest = members;
                while let [a, later @ ..] = rest {
                    if let [b, ..] = later {
                        ::core::assert!(
                            $crate::__position!(*a $(, $position)?) < $crate::__position!(*b $(, $position)?)
                                $(|| !$crate::__is_ranked!(a, $id, $position))?,
                            "list each member once, and in order of key unless `statblock::of!` sorts them"
                        );
                    }
                    rest = later;
                }
                Self { members }
            }

            #[doc(hidden)]
            pub const fn __sorted<const __N: usize>(mut members: [$id; __N]) -> [$id; __N] {
                $crate::__sort!(members, |a, b| {
                    $crate::__compare!($crate::__position!(a $(, $position)?), $crate::__position!(b $(, $position)?))
                })
            }

            /// Whether `member` is in the set.
            #[inline]
            pub const fn contains(&self, member: $id) -> bool {
                $crate::__search!(
                    self.members,
                    |id| $crate::__compare!($crate::__position!(*id $(, $position)?), $crate::__position!(member $(, $position)?)),
                    $crate::__is_ranked!(id, $id $(, $position)?) && $crate::__is_ranked!(member, $id $(, $position)?)
                ).is_some()
            }

            /// How many members it has.
            #[inline]
            pub const fn len(&self) -> usize {
                self.members.len()
            }

            /// Whether all its members are in `other`.
            pub const fn is_subset(&self, other: Self) -> bool {
                $crate::all!(self.members, |member| other.contains(member))
            }

            /// The members, in order of key.
            pub fn iter(&self) -> ::core::iter::Copied<::core::slice::Iter<'static, $id>> {
                self.members.iter().copied()
            }

            /// The members, in order of key.
            #[inline]
            pub const fn as_slice(&self) -> &'static [$id] {
                self.members
            }
        }

        $crate::__if_alloc! {
            /// Each distinct set that is collected keeps its memory until the program ends.
            impl ::core::iter::FromIterator<$id> for $set {
                fn from_iter<__I: ::core::iter::IntoIterator<Item = $id>>(members: __I) -> Self {
                    Self { members: $crate::__private::intern_set(members) }
                }
            }
        }

        $crate::__any_set!($set, $id, ::core::iter::Copied<::core::slice::Iter<'static, $id>> $(, $need)?);
    };
}
