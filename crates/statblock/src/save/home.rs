//! Where loaded lists and maps live, since generated types hold them as `'static` slices.

use alloc::vec::Vec;
use core::any::Any;
use core::fmt::Debug;

use crate::intern::intern;

/// What equal values must be, to share one copy.
pub trait Shareable: Any + Copy + Debug + PartialEq + Send + Sync {}

impl<T: Any + Copy + Debug + PartialEq + Send + Sync> Shareable for T {}

/// A way to keep values of `T` for the life of the program.
pub trait Home<T> {
    /// Keeps a list.
    fn list(elements: Vec<T>) -> &'static [T];

    /// Keeps a map.
    fn pairs<K: Shareable>(pairs: Vec<(K, T)>) -> &'static [(K, T)];
}

/// A kind of [`Home`].
pub trait Sharing {
    /// The home of a tuple that has a part with this home, and a part with `Other`.
    type Beside<Other: Sharing>: Sharing;
}

impl Sharing for Shared {
    type Beside<Other: Sharing> = Other;
}

impl Sharing for Unshared {
    type Beside<Other: Sharing> = Self;
}

/// Equal values share one copy.
#[derive(Debug)]
pub struct Shared;

impl<T: Shareable> Home<T> for Shared {
    fn list(elements: Vec<T>) -> &'static [T] {
        intern(&elements).as_slice()
    }

    fn pairs<K: Shareable>(pairs: Vec<(K, T)>) -> &'static [(K, T)] {
        intern(&pairs).as_slice()
    }
}

/// Each value has its own copy. It is for types that nest too deeply for rustc to prove `Sync`.
#[derive(Debug)]
pub struct Unshared;

impl<T> Home<T> for Unshared {
    fn list(elements: Vec<T>) -> &'static [T] {
        elements.leak()
    }

    fn pairs<K: Shareable>(pairs: Vec<(K, T)>) -> &'static [(K, T)] {
        pairs.leak()
    }
}
