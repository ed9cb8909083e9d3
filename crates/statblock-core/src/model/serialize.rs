//! The model for serde. Values are spelled as the command's JSON spells them.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{About, Fields, Model, Pack, Record, Typed, View};

/// JSON has no infinity, so that is the text `inf` or `-inf`.
impl Serialize for Typed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.view() {
            View::None => serializer.serialize_none(),
            View::Bool(truth) => serializer.serialize_bool(truth),
            View::Int(int) if int < 0 => serializer.serialize_i64(int as i64),
            View::Int(int) => serializer.serialize_u64(int as u64),
            View::F32(float) if float.is_finite() => {
                // Widened as it is, 0.1 would print as 0.10000000149011612.
                serializer.serialize_f64(float.to_string().parse().unwrap_or(float.into()))
            }
            View::F64(float) if float.is_finite() => serializer.serialize_f64(float),
            View::F32(float) => serializer.collect_str(&float),
            View::F64(float) => serializer.collect_str(&float),
            View::Rational(number) => serializer.collect_str(&number),
            View::Char(c) => serializer.collect_str(&c),
            View::Str(text) => serializer.serialize_str(text),
            View::Dice(dice) => serializer.collect_str(&dice),
            View::Chance(chance) => serializer.collect_str(&chance),
            View::Variant(_, variant, None) => serializer.serialize_str(&variant.key),
            View::Variant(_, variant, Some(payload)) => {
                serializer.collect_map([(&variant.key, payload)])
            }
            View::Entry(_, entry) => serializer.serialize_str(&entry.key),
            View::Struct(record) => record.serialize(serializer),
            View::Tuple(parts) => serializer.collect_seq(parts),
            View::List(items) | View::Set(items) => serializer.collect_seq(items.iter()),
            View::Map(pairs) => serializer.collect_map(pairs),
        }
    }
}

/// A map with every field.
impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(field, value)| (&field.key, value)))
    }
}

/// A map of whatever an iterator of pairs gives.
struct Map<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Map<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// A definition: its `doc` and `cite` if it has them, and two more keys.
struct Described<'m, A, B>(&'m About, (&'static str, A), Option<(&'static str, B)>);

impl<A: Serialize, B: Serialize> Serialize for Described<'_, A, B> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(About { doc, cite }, first, second) = self;
        let mut map = serializer.serialize_map(None)?;
        if let Some(doc) = doc {
            map.serialize_entry("doc", doc)?;
        }
        if !cite.is_empty() {
            map.serialize_entry("cite", cite)?;
        }
        map.serialize_entry(first.0, &first.1)?;
        if let Some((key, value)) = second {
            map.serialize_entry(key, value)?;
        }
        map.end()
    }
}

fn fields<'m>(model: &'m Model, fields: &'m Fields) -> impl Serialize + 'm {
    Map(fields.iter().map(move |field| {
        let default =
            field.default.as_ref().map(|value| ("default", model.typed(value, &field.ty)));
        (&field.key, Described(&field.about, ("type", model.type_text(&field.ty)), default))
    }))
}

/// A map of `name`, `enums`, `structs`, `tables`, `consts` and `rules`, the last five by key. Types
/// are spelled as in a schema, and a rule has its signature alone.
impl Serialize for Model {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        const ALONE: Option<(&str, ())> = None;
        let enums = self.enums.iter().map(|def| {
            let values = def.variants.iter().map(|variant| {
                let payload = variant.payload.as_ref().map(|ty| self.type_text(ty));
                let inline = variant
                    .payload
                    .as_ref()
                    .filter(|ty| self.is_inline(ty))
                    .and_then(|ty| self.fields(ty));
                let named = inline.map(|inline| ("fields", fields(self, inline)));
                (&variant.key, Described(&variant.about, ("payload", payload), named))
            });
            (&def.key, Described(&def.about, ("values", Map(values)), ALONE))
        });
        let structs = self.structs.iter().filter(|def| def.inline_in.is_none()).map(|def| {
            (&def.key, Described(&def.about, ("fields", fields(self, &def.fields)), ALONE))
        });
        let tables = self.tables.iter().map(|table| {
            let entries = table
                .entries
                .iter()
                .map(|entry| (&entry.key, self.record(&table.fields, &entry.values)));
            (
                &table.key,
                Described(
                    &table.about,
                    ("fields", fields(self, &table.fields)),
                    Some(("entries", Map(entries))),
                ),
            )
        });
        let consts = self.consts.iter().map(|constant| {
            let value = Some(("value", self.typed(&constant.value, &constant.ty)));
            (
                &constant.key,
                Described(&constant.about, ("type", self.type_text(&constant.ty)), value),
            )
        });
        let rules = self.rules.iter().filter(|rule| rule.owner.is_none()).map(|rule| {
            let given = rule.locals[..rule.params.len()]
                .iter()
                .map(|param| (&param.key, self.type_text(&param.ty)));
            let returns = Some(("returns", self.type_text(&rule.returns)));
            (&rule.key, Described(&rule.about, ("given", Map(given)), returns))
        });
        let mut map = serializer.serialize_map(Some(6))?;
        map.serialize_entry("name", &self.name)?;
        map.serialize_entry("enums", &Map(enums))?;
        map.serialize_entry("structs", &Map(structs))?;
        map.serialize_entry("tables", &Map(tables))?;
        map.serialize_entry("consts", &Map(consts))?;
        map.serialize_entry("rules", &Map(rules))?;
        map.end()
    }
}

impl Serialize for Pack {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Model::serialize(self, serializer)
    }
}
