//! Saving a pack's structs, and its enums that have payloads.
//!
//! Serde's own structs and variants go by position in binary formats, which an edit to the pack
//! would silently shift. These go by key in every format.

use alloc::string::String;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::member::{KeyToSave, LoadedKey, Member, ValueToSave};
use super::saved::{Depth, Saved, Seed, Serde, Text};

/// A struct that is saved as a map.
pub trait SavedStruct: Sized {
    /// Its name in the pack.
    const NAME: &'static str;
    /// The keys that its fields have or had.
    const KEYS: &'static [&'static str];

    /// Reads all its fields.
    fn read<'de, M: MapAccess<'de>>(fields: Fields<M>) -> Result<Self, M::Error>;
}

/// The saved fields of a struct.
#[derive(Debug)]
pub struct Fields<M> {
    map: M,
    depth: Depth,
    /// Whether the value after the last key is wrapped.
    is_wrapped: bool,
}

/// A field that has been read, and whether that was under its own key and not a former one.
type Slot<T> = Option<(T, bool)>;

impl<'de, M: MapAccess<'de>> Fields<M> {
    /// The key of the next field.
    pub fn next_key(&mut self) -> Result<Option<String>, M::Error> {
        let Some(LoadedKey { key, is_wrapped }) = self.map.next_key()? else { return Ok(None) };
        self.is_wrapped = is_wrapped;
        Ok(Some(key))
    }

    /// Reads the value after `key`, for the field that is now called `own`. That name wins over a
    /// former one, which a save may have too if two fields have become one.
    pub fn read<T: Saved>(
        &mut self,
        key: &str,
        own: &str,
        slot: &mut Slot<T>,
    ) -> Result<(), M::Error> {
        let member = Member { seed: self.depth.seed(), is_wrapped: self.is_wrapped };
        let value = self.map.next_value_seed(member)?;
        match (&slot, key == own) {
            (Some((_, true)), true) => {
                return Err(de::Error::custom(format_args!("duplicate field `{key}`")));
            }
            (Some(_), false) => {}
            (_, is_own) => *slot = Some((value, is_own)),
        }
        Ok(())
    }
}

/// The value of a field, or else its default, or else the empty one of its type.
pub fn required<T: Saved, E: de::Error>(
    read: Slot<T>,
    default: Option<T>,
    key: &'static str,
) -> Result<T, E> {
    read.map(|(value, _)| value).or(default).or(T::LEFT_OUT).ok_or_else(|| E::missing_field(key))
}

struct StructVisitor<T>(Seed<T>);

impl<'de, T: SavedStruct> Visitor<'de> for StructVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of `{}`", T::NAME)
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<T, M::Error> {
        T::read(Fields { map, depth: self.0.depth, is_wrapped: false })
    }
}

/// Whether `D` reads a field that has `#[serde(flatten)]`. It offers the keys of the field's
/// siblings too, unless it is asked for a struct, which other formats would read as other syntax.
fn is_flattened<D>() -> bool {
    let path = core::any::type_name::<D>().split('<').next();
    path.is_some_and(|path| path.ends_with("::FlatMapDeserializer"))
}

/// Loads a struct.
pub fn load_struct<'de, T: SavedStruct, D: Deserializer<'de>>(
    from: D,
    depth: Depth,
) -> Result<T, D::Error> {
    if is_flattened::<D>() {
        from.deserialize_struct(T::NAME, T::KEYS, StructVisitor(depth.seed()))
    } else {
        from.deserialize_map(StructVisitor(depth.seed()))
    }
}

/// An enum with payloads. In text formats a value is `"key"` or `{"key": payload}`, and in binary
/// ones a pair of the key and the payload or `()`.
pub trait SavedEnum: Sized {
    /// Its name in the pack.
    const NAME: &'static str;
    /// The keys that its values have or had.
    const KEYS: &'static [&'static str];

    /// Reads the value that has or had this key.
    fn read<'de, P: Payload<'de>>(key: &str, payload: P) -> Result<Self, P::Error>;
}

/// What follows the key of a saved enum value.
pub trait Payload<'de> {
    /// The format's error.
    type Error: de::Error;

    /// Reads the payload.
    fn present<T: Saved>(self, key: &str) -> Result<T, Self::Error>;

    /// Makes sure that there is none.
    fn absent(self, key: &str) -> Result<(), Self::Error>;
}

fn lacks_payload<E: de::Error>(key: &str) -> E {
    E::custom(format_args!("`{key}` needs a payload"))
}

struct KeyAlone<E>(PhantomData<E>);

impl<E: de::Error> Payload<'_> for KeyAlone<E> {
    type Error = E;

    fn present<T: Saved>(self, key: &str) -> Result<T, E> {
        T::LEFT_OUT.ok_or_else(|| lacks_payload(key))
    }

    fn absent(self, _: &str) -> Result<(), E> {
        Ok(())
    }
}

struct InMap<'a, M>(&'a mut M, Depth);

impl<'de, M: MapAccess<'de>> Payload<'de> for InMap<'_, M> {
    type Error = M::Error;

    fn present<T: Saved>(self, _: &str) -> Result<T, M::Error> {
        self.0.next_value_seed(self.1.seed())
    }

    fn absent(self, key: &str) -> Result<(), M::Error> {
        Err(de::Error::custom(format_args!("`{key}` takes no payload")))
    }
}

/// The `()` of a pair. Inside a tagged or flattened type serde replays what it has buffered as if
/// it were text, and CBOR's `()` has become a `None` by then.
struct NoPayload;

impl<'de> Deserialize<'de> for NoPayload {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Option::<()>::deserialize(from).map(|_| Self)
        } else {
            <()>::deserialize(from).map(|()| Self)
        }
    }
}

struct InPair<S> {
    pair: S,
    depth: Depth,
    is_wrapped: bool,
}

impl<'de, S: SeqAccess<'de>> Payload<'de> for InPair<S> {
    type Error = S::Error;

    fn present<T: Saved>(mut self, key: &str) -> Result<T, S::Error> {
        let member = Member { seed: self.depth.seed(), is_wrapped: self.is_wrapped };
        self.pair.next_element_seed(member)?.ok_or_else(|| lacks_payload(key))
    }

    fn absent(mut self, _: &str) -> Result<(), S::Error> {
        let member = Member { seed: PhantomData::<NoPayload>, is_wrapped: self.is_wrapped };
        self.pair.next_element_seed(member).map(drop)
    }
}

struct EnumVisitor<T>(Seed<T>);

impl<'de, T: SavedEnum> Visitor<'de> for EnumVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one value of `{}`", T::NAME)
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<T, E> {
        T::read(key, KeyAlone(PhantomData))
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<T, M::Error> {
        let Text(key) = map.next_key()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        let value = T::read(&key, InMap(&mut map, self.0.depth))?;
        match map.next_key::<IgnoredAny>()? {
            Some(_) => Err(de::Error::invalid_length(2, &self)),
            None => Ok(value),
        }
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut pair: S) -> Result<T, S::Error> {
        let LoadedKey { key, is_wrapped } =
            pair.next_element()?.ok_or_else(|| de::Error::invalid_length(0, &self))?;
        T::read(&key, InPair { pair, depth: self.0.depth, is_wrapped })
    }
}

/// Saves a value of an enum that has payloads, whose values have these `keys`.
pub fn save_variant<T: Saved, S: Serializer>(
    serializer: S,
    keys: &[&str],
    key: &str,
    payload: Option<T>,
) -> Result<S::Ok, S::Error> {
    let position = || keys.iter().position(|known| *known == key).unwrap_or_default();
    match (serializer.is_human_readable(), payload) {
        (true, None) => serializer.serialize_str(key),
        (true, Some(payload)) if payload.is_none() => serializer.serialize_str(key),
        (true, Some(payload)) => serializer.collect_map([(key, Serde(payload))]),
        (false, None) => (KeyToSave(key), ValueToSave(position(), ())).serialize(serializer),
        (false, Some(payload)) => {
            (KeyToSave(key), ValueToSave(position(), Serde(payload))).serialize(serializer)
        }
    }
}

/// Loads a value of an enum that has payloads.
pub fn load_enum<'de, T: SavedEnum, D: Deserializer<'de>>(
    from: D,
    depth: Depth,
) -> Result<T, D::Error> {
    if is_flattened::<D>() {
        from.deserialize_struct(T::NAME, T::KEYS, EnumVisitor(depth.seed()))
    } else if from.is_human_readable() {
        from.deserialize_any(EnumVisitor(depth.seed()))
    } else {
        from.deserialize_tuple(2, EnumVisitor(depth.seed()))
    }
}
