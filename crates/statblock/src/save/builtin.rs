//! Saving the language's own types.

use alloc::format;
use core::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::home::{Home, Shared};
use super::saved::{Depth, Saved, Seed, Serde, Text, load_all};
use crate::List;
use crate::intern::intern;

macro_rules! saved_as_serde_does {
    ($($ty:ty)*) => {$(
        impl Saved for $ty {
            type Home = Shared;

            fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.serialize(serializer)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D, _: Depth) -> Result<Self, D::Error> {
                Self::deserialize(deserializer)
            }
        }
    )*};
}

saved_as_serde_does!(bool char u8 u16 u32 u64 i8 i16 i32 i64);

impl Saved for &'static str {
    type Home = Shared;

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D, _: Depth) -> Result<Self, D::Error> {
        Ok(intern(&Text::deserialize(deserializer)?.0).as_str())
    }
}

/// Its key and wordings, so that it loads whole whatever has become of the pack.
impl Saved for crate::Text {
    type Home = Shared;

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.parts().save(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D, _: Depth) -> Result<Self, D::Error> {
        Saved::load(deserializer, Depth::TOP).map(Self::new)
    }
}

impl Serialize for crate::Text {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.save(serializer)
    }
}

impl<'de> Deserialize<'de> for crate::Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::load(deserializer, Depth::TOP)
    }
}

impl<T: Saved> Saved for Option<T>
where
    T::Home: Home<Self>,
{
    type Home = T::Home;

    const LEFT_OUT: Option<Self> = Some(None);

    fn is_none(&self) -> bool {
        Option::is_none(self)
    }

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.map(Serde).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D, depth: Depth) -> Result<Self, D::Error> {
        deserializer.deserialize_option(Optional(depth.seed()))
    }
}

struct Optional<T>(Seed<T>);

impl<'de, T: Saved> Visitor<'de> for Optional<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("option")
    }

    fn visit_none<E: Error>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_unit<E: Error>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Option<T>, D::Error> {
        T::load(deserializer, self.0.depth).map(Some)
    }
}

impl<T: Saved> Saved for &'static [T]
where
    T::Home: Home<Self>,
{
    type Home = T::Home;

    const LEFT_OUT: Option<Self> = Some(&[]);

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().copied().map(Serde))
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D, depth: Depth) -> Result<Self, D::Error> {
        load_all(deserializer, depth).map(<T::Home as Home<T>>::list)
    }
}

impl<T: Saved, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().copied().map(Serde))
    }
}

impl<'de, T: Saved, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match load_all(deserializer, Depth::TOP)? {
            elements if elements.len() <= N => Ok(Self::of(&elements)),
            elements => {
                let expected = format!("at most {N} elements");
                Err(D::Error::invalid_length(elements.len(), &expected.as_str()))
            }
        }
    }
}
