//! Saving the language's own types.

use alloc::format;
use alloc::string::ToString;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::saved::{Saved, Serde, Text, load_all, load_text};
use crate::intern::intern;
use crate::{Chance, Dice, List};

macro_rules! saved_as_serde_does {
    ($($ty:ty)*) => {$(
        impl Saved for $ty {
            fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.serialize(serializer)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::deserialize(deserializer)
            }
        }
    )*};
}

saved_as_serde_does!(bool char u8 u16 u32 u64 i8 i16 i32 i64 f32 f64);

impl Saved for &'static str {
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(intern(&Text::deserialize(deserializer)?.0).as_str())
    }
}

impl<T: Saved> Saved for Option<T> {
    const LEFT_OUT: Option<Self> = Some(None);

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.map(Serde).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.map(|Serde(value)| value))
    }
}

impl<T: Saved> Saved for &'static [T] {
    const LEFT_OUT: Option<Self> = Some(&[]);

    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().copied().map(Serde))
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(intern(&load_all::<T, D>(deserializer)?).as_slice())
    }
}

impl<T: Saved, const N: usize> Serialize for List<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().copied().map(Serde))
    }
}

impl<'de, T: Saved, const N: usize> Deserialize<'de> for List<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match load_all(deserializer)? {
            elements if elements.len() <= N => Ok(Self::of(&elements)),
            elements => {
                let expected = format!("at most {N} elements");
                Err(D::Error::invalid_length(elements.len(), &expected.as_str()))
            }
        }
    }
}

crate::__saved! {
    Dice, empty = None,
    |dice, serializer| serializer.serialize_str(&dice.to_string()),
    |deserializer| load_text(deserializer, format_args!("dice such as \"2d6+1\""), |text| {
        text.parse().map_err(|_| format!("invalid dice `{text}`"))
    }),
}

crate::__saved! {
    Chance, empty = None,
    |chance, serializer| serializer.serialize_str(&chance.to_string()),
    |deserializer| load_text(deserializer, format_args!("a chance such as \"1/3\""), |text| {
        text.parse().map_err(|_| format!("invalid chance `{text}`"))
    }),
}
