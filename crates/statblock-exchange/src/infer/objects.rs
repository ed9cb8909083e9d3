//! Whether the objects of a tree are a struct, a map, or the values of an enum.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexMap;
use statblock_core::name::key;

use super::guess::{Guesser, Subject};
use super::share::share;
use crate::cell::{Sort, TAGS};
use crate::schema::{Definition, Part, Ty};
use crate::tree::{Kind, Member, Node};
use crate::words::{enum_keys, field_keys, singular};

/// The most names that objects with values of one shape have between them, and are no map.
const MOST_NAMES: usize = 32;

/// The values under each name, in the order that the names first appear.
type Columns<'n> = IndexMap<&'n str, Vec<&'n Node>>;

fn columns<'n>(objects: &[&'n Node], except: Option<&str>) -> Columns<'n> {
    let mut columns = Columns::new();
    for Member { name, value, .. } in objects.iter().flat_map(|object| object.members()) {
        if Some(name.as_str()) != except {
            columns.entry(name).or_default().push(value);
        }
    }
    columns
}

fn names<'n>(columns: &Columns<'n>) -> Vec<&'n str> {
    columns.keys().copied().collect()
}

/// The object inside, where `value` is one with or without the name of its type.
fn object_of(value: &Node) -> Option<&Node> {
    Some(value.unnamed()).filter(|inner| {
        inner.is_object() && value.parts().all(|part| value.is_object() || part.bare().is_object())
    })
}

impl Guesser<'_> {
    /// The type of objects, of which some may have names, or be only a name. There is always one
    /// for objects alone.
    pub fn objects(&mut self, subject: Subject, values: &[&Node]) -> Option<Ty> {
        let tags = values.iter().filter_map(|value| match &value.kind {
            Kind::Named(name, _) => Some(name),
            _ => None,
        });
        let tags: HashSet<&String> = tags.collect();
        let objects: Option<Vec<&Node>> = values.iter().map(|value| object_of(value)).collect();
        let Some(objects) = objects.filter(|_| tags.len() <= 1) else {
            return self.variants(subject, values);
        };
        let columns = columns(&objects, None);
        if !self.have_data_as_keys(subject, &objects, &columns) {
            // The name of a type around a value would be read as a variant's.
            let is_bare = tags.is_empty();
            let typed = (is_bare.then(|| self.tagged(subject, &objects)).flatten())
                .or_else(|| {
                    (is_bare && columns.len() > 1).then(|| self.variants(subject, values))?
                })
                .or_else(|| {
                    let fields = self.fields(subject, &columns, objects.len())?;
                    Some(share(self.schema, Definition::structure(subject.name, fields)))
                });
            if typed.is_some() {
                return typed;
            }
        }
        let members = || objects.iter().flat_map(|object| object.members());
        let keys: Vec<Node> = members().map(Member::key).collect();
        let values: Vec<&Node> = members().map(|member| &member.value).collect();
        let name = singular(subject.name);
        Some(self.map(subject.part(&name, false), &keys.iter().collect::<Vec<_>>(), &values))
    }

    /// Whether the names in `objects` are numbers, entries or other data, and no fields.
    fn have_data_as_keys(&self, subject: Subject, objects: &[&Node], columns: &Columns) -> bool {
        let names = names(columns);
        if names.iter().filter(|name| name.parse::<i64>().is_ok()).count() * 2 >= names.len() {
            return true;
        }
        let values = || columns.values().flatten().filter(|value| !value.is_null());
        let sorts: BTreeSet<Sort> = values().map(|value| Sort::of(value)).collect();
        let is_sparse = columns.values().all(|given| given.len() < objects.len());
        let is_thin =
            columns.values().map(Vec::len).sum::<usize>() * 3 <= names.len() * objects.len();
        let shapes: HashSet<BTreeSet<&str>> = values()
            .map(|value| value.unnamed().members().iter().map(|member| &*member.name).collect())
            .collect();
        let are_alike = sorts.len() <= 1 && shapes.len() * 2 <= names.len().max(2);
        are_alike
            && (names.len() > MOST_NAMES
                || names.iter().any(|name| key(name).is_none())
                || (is_sparse && (is_thin || sorts.contains(&Sort::Number)))
                || (names.len() > 1 && self.reference(subject, &names).is_some()))
    }

    /// A field for each of `columns`, which come from so many `places`, unless their names won't do.
    fn fields(&mut self, subject: Subject, columns: &Columns, places: usize) -> Option<Vec<Part>> {
        let keys = field_keys(&names(columns))?;
        let fields = keys.iter().zip(columns.values()).map(|(key, given)| {
            Part::new(key, Some(self.field(subject.part(key, false), given, places)))
        });
        Some(fields.collect())
    }

    /// An enum, where a member such as `type` tells which other members each object has.
    fn tagged(&mut self, subject: Subject, objects: &[&Node]) -> Option<Ty> {
        let tag =
            TAGS.into_iter().find(|tag| objects.iter().any(|object| object.get(tag).is_some()))?;
        let mut groups = Columns::new();
        for object in objects {
            groups.entry(object.get(tag)?.as_text()?).or_default().push(object);
        }
        let keys = enum_keys(&names(&groups), true)?;
        let members: Vec<Columns> =
            groups.values().map(|group| columns(group, Some(tag))).collect();
        // Some value must always have a member that another never has.
        let is_telling = |(own, group): (&Columns, &Vec<&Node>)| {
            own.iter().any(|(name, given)| {
                given.len() == group.len() && members.iter().any(|other| !other.contains_key(name))
            })
        };
        let seems_a_shape = keys.iter().any(|key| Sort::of_key(key) == Some(Sort::Object));
        let is_sound = members.iter().zip(groups.values()).any(is_telling)
            && !seems_a_shape
            && !keys.contains(&crate::cell::snake_case(tag))
            && members.iter().all(|own| field_keys(&names(own)).is_some());
        if !is_sound {
            return None;
        }
        let variants =
            keys.iter().zip(members.iter().zip(groups.values())).map(|(key, (own, group))| {
                let fields = self.fields(subject.part(key, false), own, group.len());
                Part::new(
                    key,
                    fields
                        .filter(|fields| !fields.is_empty())
                        .map(|fields| self.inline(key, fields)),
                )
            });
        let variants = variants.collect();
        Some(self.schema.define(Definition::enumeration(subject.name, variants)))
    }

    fn inline(&mut self, name: &str, fields: Vec<Part>) -> Ty {
        self.schema.define(Definition { is_inline: true, ..Definition::structure(name, fields) })
    }

    /// An enum, where each value is a name, or a name with a payload, as serde writes one.
    pub fn variants(&mut self, subject: Subject, values: &[&Node]) -> Option<Ty> {
        let (mut payloads, mut bare) = (Columns::new(), HashSet::new());
        for value in values {
            match (value.as_text(), value.as_variant()) {
                (Some(name), _) => _ = (bare.insert(name), payloads.entry(name).or_default()),
                (_, Some((name, payload))) => {
                    payloads.entry(name).or_default().push(payload.bare())
                }
                _ => return None,
            }
        }
        let has_names = values.iter().any(|value| matches!(value.kind, Kind::Named(..)));
        let is_word = |name: &&str| key(name).is_some() && !name.contains(' ');
        if !payloads.keys().all(is_word) || (bare.len() > MOST_NAMES && !has_names) {
            return None;
        }
        let keys = enum_keys(&names(&payloads), true)?;
        let variants = keys.iter().zip(&payloads).map(|(key, (name, given))| {
            let present: Vec<&Node> =
                given.iter().copied().filter(|value| !value.is_null()).collect();
            let is_whole = present.len() == given.len() && !bare.contains(name);
            let inner = subject.part(key, false);
            let payload = (!given.is_empty()).then(|| match is_whole {
                true => {
                    self.named_fields(inner, &present).unwrap_or_else(|| self.tree(inner, &present))
                }
                false => self.tree(inner, &present).optional(),
            });
            Part::new(key, payload)
        });
        let variants = variants.collect();
        Some(self.schema.define(Definition::enumeration(subject.name, variants)))
    }

    /// The named fields of an enum's value, if its `payloads` are objects that all have some member.
    fn named_fields(&mut self, subject: Subject, payloads: &[&Node]) -> Option<Ty> {
        let columns = columns(payloads, None);
        let is_record = payloads.iter().all(|payload| payload.is_object())
            && columns.values().any(|given| given.len() == payloads.len())
            && !self.have_data_as_keys(subject, payloads, &columns)
            && subject.depth < super::trees::DEEPEST;
        let fields = is_record.then(|| self.fields(subject, &columns, payloads.len()))??;
        Some(self.inline(subject.name, fields))
    }
}
