//! Saving a field or payload after its key.
//!
//! `bitcode` stores all the values of a map in one column, and panics unless they are of one type.
//! It has a column for each variant of an enum, so there each member is wrapped in a variant of its
//! own. A mark on the key says so, which keeps a save without the mark loading.

use alloc::string::String;
use core::fmt;

use serde::de::{DeserializeSeed, EnumAccess, VariantAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::saved::{Saved, Serde, Text};

/// What starts the key of a wrapped member. No key of a pack has it.
const MARK: char = '#';

/// The key of a member that is being saved.
pub(super) struct KeyToSave<'k>(pub &'k str);

/// A member that is being saved, with its position among those of its type.
pub(super) struct ValueToSave<T>(pub usize, pub T);

/// Whether a serializer or deserializer is that of `bitcode`. Serde has no other way to ask.
fn has_columns<S>() -> bool {
    core::any::type_name::<S>().contains("bitcode::")
}

impl Serialize for KeyToSave<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if has_columns::<S>() {
            serializer.serialize_str(&alloc::format!("{MARK}{}", self.0))
        } else {
            serializer.serialize_str(self.0)
        }
    }
}

impl<T: Serialize> Serialize for ValueToSave<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if has_columns::<S>() {
            serializer.serialize_newtype_variant("", self.0 as u32, "", &self.1)
        } else {
            self.1.serialize(serializer)
        }
    }
}

/// The fields of a struct that is being saved.
#[derive(Debug)]
pub struct FieldsToSave<M> {
    map: M,
    count: usize,
}

impl<M: SerializeMap> FieldsToSave<M> {
    /// Starts to save a struct of `len` fields.
    pub fn new<S: Serializer<SerializeMap = M>>(to: S, len: usize) -> Result<Self, S::Error> {
        Ok(Self { map: to.serialize_map(Some(len))?, count: 0 })
    }

    /// Saves the next field.
    pub fn field<T: Saved>(&mut self, key: &str, value: T) -> Result<(), M::Error> {
        self.count += 1;
        self.map.serialize_entry(&KeyToSave(key), &ValueToSave(self.count - 1, Serde(value)))
    }

    /// Ends the struct.
    pub fn end(self) -> Result<M::Ok, M::Error> {
        self.map.end()
    }
}

/// The key of a member that has been loaded.
pub(super) struct LoadedKey {
    pub key: String,
    pub is_wrapped: bool,
}

impl<'de> Deserialize<'de> for LoadedKey {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Text(mut key) = Text::deserialize(from)?;
        let is_wrapped = key.starts_with(MARK) && has_columns::<D>();
        if is_wrapped {
            key.remove(0);
        }
        Ok(Self { key, is_wrapped })
    }
}

/// What loads a member, with the seed for its value.
pub(super) struct Member<S> {
    pub seed: S,
    pub is_wrapped: bool,
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Member<S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<S::Value, D::Error> {
        if self.is_wrapped {
            from.deserialize_enum("", &[], self)
        } else {
            self.seed.deserialize(from)
        }
    }
}

impl<'de, S: DeserializeSeed<'de>> Visitor<'de> for Member<S> {
    type Value = S::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field or payload")
    }

    fn visit_enum<A: EnumAccess<'de>>(self, wrapper: A) -> Result<S::Value, A::Error> {
        wrapper.variant::<u32>()?.1.newtype_variant_seed(self.seed)
    }
}
