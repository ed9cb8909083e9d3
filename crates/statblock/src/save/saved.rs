//! The trait by which every type that a pack can hold is saved.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::home::{Home, Sharing};

/// Serde's two traits, but also for `&'static str` and `&'static [T]`, which serde can't load.
pub trait Saved: Copy + fmt::Debug + PartialEq + 'static {
    /// Where loaded lists and maps of it live.
    type Home: Home<Self> + Sharing;

    /// The value of a field that a save doesn't have, if the pack gives it no default.
    const LEFT_OUT: Option<Self> = None;

    /// Whether it is an absent option, for which TOML has no value.
    fn is_none(&self) -> bool {
        false
    }

    /// Serializes it.
    fn save<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error>;

    /// Deserializes it.
    fn load<'de, D: Deserializer<'de>>(deserializer: D, depth: Depth) -> Result<Self, D::Error>;
}

/// How many lists, maps and references a value is inside. Only through those can a value hold one of
/// its own type, so counting them keeps a save from overflowing the stack.
#[derive(Clone, Copy, Debug)]
pub struct Depth(usize);

impl Depth {
    /// The depth of a whole value.
    pub const TOP: Self = Self(0);
    /// The compiler's limit `value nesting`.
    pub const MOST: usize = 64;

    /// The depth of what is inside.
    pub(super) fn inner<E: de::Error>(self) -> Result<Self, E> {
        if self.0 < Self::MOST {
            return Ok(Self(self.0 + 1));
        }
        Err(E::custom(format_args!("a value is nested more than {} deep", Self::MOST)))
    }

    pub(super) fn seed<T>(self) -> Seed<T> {
        Seed { depth: self, value: PhantomData }
    }
}

/// What loads a `T` at some depth.
#[derive(Clone, Copy)]
pub(super) struct Seed<T> {
    pub depth: Depth,
    value: PhantomData<T>,
}

impl<'de, T: Saved> DeserializeSeed<'de> for Seed<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        T::load(deserializer, self.depth)
    }
}

/// Gives `Serialize` to what is [`Saved`].
#[derive(Debug)]
pub struct Serde<T>(pub T);

impl<T: Saved> Serialize for Serde<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.save(serializer)
    }
}

/// The error for a key that names nothing.
pub fn unknown<E: de::Error>(kind: &str, key: &str) -> E {
    E::custom(format_args!("unknown {kind} `{key}`"))
}

struct Parse<'a, F>(fmt::Arguments<'a>, F);

impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Parse<'_, F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_fmt(self.0)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.1)(text).map_err(E::custom)
    }
}

/// Loads a string, and parses it.
fn load_text<'de, T, D: Deserializer<'de>>(
    deserializer: D,
    expected: fmt::Arguments<'_>,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    // CBOR lends only short strings.
    deserializer.deserialize_string(Parse(expected, parse))
}

/// A string, which serde loads only with its own feature `alloc`.
pub(super) struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load_text(deserializer, format_args!("a string"), |text| Ok(Self(text.into())))
    }
}

/// Loads an id or plain enum value.
pub fn load_key<'de, T, D: Deserializer<'de>>(
    deserializer: D,
    kind: &str,
    from_key: fn(&str) -> Option<T>,
) -> Result<T, D::Error> {
    load_text(deserializer, format_args!("a key of `{kind}`"), |key| {
        from_key(key).ok_or_else(|| alloc::format!("unknown {kind} `{key}`"))
    })
}

struct Elements<T>(Seed<T>);

impl<'de, T: Saved> Visitor<'de> for Elements<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Vec<T>, A::Error> {
        let mut elements = Vec::new();
        while let Some(element) = sequence.next_element_seed(self.0)? {
            elements.push(element);
        }
        Ok(elements)
    }
}

/// Loads a sequence.
pub fn load_all<'de, T: Saved, D: Deserializer<'de>>(
    deserializer: D,
    depth: Depth,
) -> Result<Vec<T>, D::Error> {
    deserializer.deserialize_seq(Elements(depth.inner()?.seed()))
}
