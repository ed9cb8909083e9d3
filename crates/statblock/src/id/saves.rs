//! Saving the owned collections by key, in the forms of the generated maps and sets.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Id, IdMap, IdSet};

impl<K: Id + Serialize, V: Serialize> Serialize for IdMap<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.len()))?;
        self.iter().try_for_each(|(id, value)| map.serialize_entry(&id, value))?;
        map.end()
    }
}

impl<K: Id + Serialize> Serialize for IdSet<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut sequence = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|id| sequence.serialize_element(&id))?;
        sequence.end()
    }
}

struct Load<T>(PhantomData<T>);

impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de> + Default> Visitor<'de>
    for Load<IdMap<K, V>>
{
    type Value = IdMap<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut saved: A) -> Result<Self::Value, A::Error> {
        let (mut map, mut seen) = (IdMap::new(), IdSet::<K>::new());
        while let Some((id, value)) = saved.next_entry()? {
            if !seen.insert(id) {
                return Err(A::Error::custom(format_args!("duplicate key {id:?}")));
            }
            map[id] = value;
        }
        Ok(map)
    }
}

impl<'de, K: Id + Deserialize<'de>> Visitor<'de> for Load<IdSet<K>> {
    type Value = IdSet<K>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut saved: A) -> Result<Self::Value, A::Error> {
        core::iter::from_fn(|| saved.next_element::<K>().transpose()).collect()
    }
}

/// An id that is newer than the save has the default value.
impl<'de, K: Id + Deserialize<'de>, V: Deserialize<'de> + Default> Deserialize<'de>
    for IdMap<K, V>
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Load::<Self>(PhantomData))
    }
}

impl<'de, K: Id + Deserialize<'de>> Deserialize<'de> for IdSet<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Load::<Self>(PhantomData))
    }
}
