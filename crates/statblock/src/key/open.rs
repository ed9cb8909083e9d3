//! The ids of an open table, which are numbers in a struct so that a running game can add more.

/// Gives an open table's id what it has with and without live content.
#[doc(hidden)]
#[macro_export]
macro_rules! __open_id {
    ($ty:ident, $name:literal, |$index:ident| $exists:expr $(, with $more:tt)? $(, serde = $serde:tt)?) => {
        impl $ty {
            /// A small number that is this id's alone, for the life of the process. It differs
            /// from one build or run to the next, so a save should hold the [`key`](Self::key).
            #[inline]
            pub const fn index(self) -> usize {
                self.index as usize
            }
        }

        impl ::core::cmp::PartialOrd for $ty {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                Some(::core::cmp::Ord::cmp(self, other))
            }
        }

        /// In order of key.
        impl ::core::cmp::Ord for $ty {
            #[inline]
            fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                if self.index().max(other.index()) < Self::ALL.len() {
                    ::core::cmp::Ord::cmp(&self.index, &other.index)
                } else {
                    ::core::cmp::Ord::cmp(self.key(), other.key())
                }
            }
        }

        $crate::__key_traits!(
            $ty, $name, open = true, Self::all(),
            |$index| ($exists).then_some(Self { index: $index as u16 })
            $(, with $more)? $(, serde = $serde)?
        );
    };
}

/// [`keyed!`](crate::keyed) for an open table, where there is no live content.
#[doc(hidden)]
#[macro_export]
macro_rules! open_keyed {
    ($ty:ident, $name:literal $(, serde = $serde:tt)?) => {
        const _: () = {
            static __KEYS: &[&str] = $ty::ALL_KEYS;

            impl $ty {
                /// The canonical key.
                #[inline]
                pub const fn key(self) -> &'static str {
                    __KEYS[self.index()]
                }

                /// The one that has or had this canonical key. [`str::parse`] also takes the
                /// other spellings of a name.
                #[inline]
                pub fn from_key(key: &str) -> ::core::option::Option<Self> {
                    $crate::__from_key!($ty, __KEYS, key)
                }

                /// Every current id, in order of key. Without live content it is `ALL`.
                #[inline]
                pub const fn all() -> &'static [Self] {
                    Self::ALL
                }
            }
        };

        $crate::__open_id!($ty, $name, |index| index < Self::ALL.len() $(, serde = $serde)?);
    };
}

/// Whether a key's position tells its order, as that of an entry added at run time doesn't.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_ranked {
    ($key:expr, $ty:ident) => {
        true
    };
    ($key:expr, $ty:ident, $position:ident) => {
        $key.$position() < $ty::ALL.len()
    };
}
