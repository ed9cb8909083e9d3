//! Saving through the user's own impls, which may not exist.
//!
//! Whatever holds such a type is saved `where for<'a> Type: OwnSerde`. The idle lifetime keeps
//! rustc from refusing a bound that is false, so the holder then simply has no impls.

use core::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize, Serializer};

use super::home::Unshared;
use super::saved::{Depth, Saved};

/// A type that has both of serde's traits.
pub trait OwnSerde: Serialize + DeserializeOwned {}

impl<T: Serialize + DeserializeOwned> OwnSerde for T {}

/// A field of the user's type.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Own<T>(pub T);

impl<T: OwnSerde + Copy + Debug + PartialEq + 'static> Saved for Own<T> {
    type Home = Unshared;

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D, _: Depth) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self)
    }
}
