//! The trait of ids, and the owned collections that they index.

#[cfg(feature = "alloc")]
mod absent;
#[cfg(feature = "alloc")]
mod map;
#[cfg(feature = "alloc")]
mod map_iter;
#[cfg(feature = "alloc")]
mod map_traits;
#[cfg(feature = "serde")]
mod saves;
#[cfg(feature = "alloc")]
mod set;
#[cfg(feature = "alloc")]
mod set_operators;

#[cfg(feature = "alloc")]
pub use {
    map::IdMap,
    map_iter::{IdMapIntoIter, IdMapIter, IdMapIterMut},
    set::{IdSet, IdSetIntoIter, IdSetIter},
};

/// The id of a table's entry, or a value of a plain enum, for code that works with any of them.
///
/// ```
/// fn keys<K: statblock::Id>() -> Vec<&'static str> {
///     K::all().iter().map(|id| id.key()).collect()
/// }
/// ```
pub trait Id: Copy + Ord + core::hash::Hash + core::fmt::Debug + Send + Sync + 'static {
    /// Whether a load may bring more of them.
    const IS_OPEN: bool = true;

    /// How many there are in [`all`](Self::all).
    fn count() -> usize {
        Self::all().len()
    }

    /// All that there are now, in order. For an open table that depends on the loaded content.
    fn all() -> &'static [Self];

    /// Its number, which it keeps until the program ends. Numbers start at 0 and have no gaps.
    fn index(self) -> usize;

    /// The one with this [`index`](Self::index), even if a load has removed its entry since.
    fn from_index(index: usize) -> Option<Self>;

    /// The canonical key.
    fn key(self) -> &'static str;

    /// The one that has or had this canonical key.
    fn from_key(key: &str) -> Option<Self>;

    /// Its name in the pack, if it is saved as its key and not by the user's own impls.
    #[doc(hidden)]
    const __SAVED_AS_KEY_OF: Option<&'static str> = None;

    /// What else stands for its entry, since a running game has renamed or merged that.
    #[doc(hidden)]
    #[inline]
    fn __aliases(self) -> Aliases<Self> {
        Aliases::NONE
    }
}

/// The other names of an entry in the current content.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aliases<K: 'static> {
    /// Every id that stands for it, the current one first.
    pub ids: &'static [K],
    /// Its former keys.
    pub keys: &'static [&'static str],
}

impl<K> Aliases<K> {
    /// Those of an entry that has never had another name.
    pub const NONE: Self = Self { ids: &[], keys: &[] };
}

/// The position of an id or enum value. It is a cast, which rustc evaluates quickest, unless the
/// enum has numbers of its own and so names a method.
#[doc(hidden)]
#[macro_export]
macro_rules! __position {
    ($value:expr) => {
        ($value as usize)
    };
    ($value:expr, $method:ident) => {
        $value.$method()
    };
}

/// Gives an enum with fixed numbers its methods, and the order in which its values are declared.
#[doc(hidden)]
#[macro_export]
macro_rules! numbered {
    ($ty:ident, $number:ty $(, $variant:ident)* $(,)?) => {
        impl $ty {
            #[inline]
            const fn __position(self) -> usize {
                enum __Position { $($variant),* }
                match self { $(Self::$variant => __Position::$variant as usize),* }
            }

            /// The number that the pack gives it.
            #[inline]
            pub const fn number(self) -> $number {
                self as $number
            }

            /// The value that has this [`number`](Self::number).
            pub const fn from_number(number: $number) -> ::core::option::Option<Self> {
                match number {
                    $(_ if number == Self::$variant as $number => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }

        impl ::core::cmp::Ord for $ty {
            fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                ::core::cmp::Ord::cmp(&self.index(), &other.index())
            }
        }

        impl ::core::cmp::PartialOrd for $ty {
            fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                Some(::core::cmp::Ord::cmp(self, other))
            }
        }
    };
}
