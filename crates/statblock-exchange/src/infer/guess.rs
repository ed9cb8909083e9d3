//! The type that some values most likely have. Values with parts are in [`cells`](super::cells)
//! and [`trees`](super::trees).

use std::collections::{HashMap, HashSet};

use statblock_core::model::Model;
use statblock_core::name::key;

use super::order::common_order;
use crate::cell::{Mark, quote};
use crate::schema::{Definition, Leaf, Mention, Part, Roster, Schema, Ty, likely_target};
use crate::tree::Node;
use crate::words::scalar::{is_damage, quantity};
use crate::words::{enum_keys, exact_quantity, is_prose, seem_choices, spell};

/// Where a string was found, which decides what it may stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It fills a cell, so it may be a list.
    Cell,
    /// It is between the `|` of a cell, so it may be a struct.
    Element,
    /// It is one word of such a struct.
    Word,
    /// It is a string in a tree.
    Tree,
}

/// What is being guessed.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// What a type that is declared for it should be called.
    pub name: &'a str,
    pub origin: Origin,
    /// Whether its values mostly spell the keys of their own rows.
    pub is_label: bool,
    /// Whether it is the element of a collection.
    pub is_element: bool,
    /// The table that it is known to refer to.
    pub refers_to: Option<&'a str>,
    /// How many types it is inside of.
    pub depth: usize,
}

impl<'a> Subject<'a> {
    /// A part of it that is called `name`.
    pub fn part(self, name: &'a str, is_element: bool) -> Self {
        Self { name, is_element, is_label: false, depth: self.depth + 1, ..self }
    }
}

pub struct Guesser<'a> {
    pub pack: &'a Model,
    /// The tables that text may refer to, the new one first.
    pub rosters: Vec<&'a Roster>,
    /// The sheet's decimal mark, if it is known.
    pub mark: Option<Mark>,
    pub schema: &'a mut Schema,
    pub notes: &'a mut Vec<String>,
}

fn is_one_character(text: &str) -> bool {
    text.parse::<char>().is_ok()
}

fn texts<'n>(values: &[&'n Node]) -> Vec<&'n str> {
    values.iter().filter_map(|value| value.bare().scalar()).collect()
}

impl Guesser<'_> {
    /// The type of a field that has `values`, where there are `places` for one.
    pub fn field(&mut self, subject: Subject, values: &[&Node], places: usize) -> Ty {
        let strings = || values.iter().filter_map(|value| value.bare().as_text());
        let is_glyph = strings().all(is_one_character) && strings().any(|text| text != " ");
        let is_present = |value: &&Node| match value.bare().as_text() {
            Some(text) if subject.origin == Origin::Cell => text != " " || is_glyph,
            Some(text) => !text.is_empty(),
            None => !value.is_null(),
        };
        let (present, absent): (Vec<&Node>, Vec<&Node>) =
            values.iter().copied().partition(is_present);
        let (ty, mut filled) = (self.value(subject, &present), present.len());
        // An empty string of a tree is text, where the others are.
        if let (Ty::Leaf(leaf), Some("str"), Origin::Tree) =
            (&ty, self.schema.leaf_name(&ty), subject.origin)
        {
            let empty: Vec<&Node> = absent.into_iter().filter(|value| !value.is_null()).collect();
            filled += empty.len();
            self.schema.leaves[*leaf].texts.extend(empty.into_iter().map(Mention::of));
        }
        if filled == places { ty } else { ty.omissible() }
    }

    pub fn value(&mut self, subject: Subject, values: &[&Node]) -> Ty {
        match subject.origin {
            Origin::Cell => self.cells(subject, values),
            Origin::Element | Origin::Word => self.words(subject, values),
            Origin::Tree => self.tree(subject, values),
        }
    }

    /// A use of the type `name` that holds `values`.
    pub fn leaf(&mut self, name: &str, values: &[&Node]) -> Ty {
        let texts = values.iter().map(|value| Mention::of(value)).collect();
        self.schema.add_leaf(Leaf { name: name.to_owned(), texts, ..Leaf::default() })
    }

    /// A set if that keeps the order of every one of `lists`, or else a list.
    pub fn sequence(&mut self, element: Subject, lists: &[Vec<&Node>]) -> Ty {
        let word = |item: &Node| item.bare().as_word().map(spell).unwrap_or_default();
        let names: Vec<Vec<String>> =
            lists.iter().map(|list| list.iter().map(|item| word(item)).collect()).collect();
        let mut items: Vec<(&Node, &String)> =
            lists.iter().flatten().copied().zip(names.iter().flatten()).collect();
        // A new enum lists its values as it meets them.
        if let Some(order) = common_order(&names) {
            let ranks: HashMap<&str, usize> = order.into_iter().zip(0..).collect();
            items.sort_by_key(|(_, name)| ranks[name.as_str()]);
        }
        let ty = self.value(element, &items.iter().map(|(item, _)| *item).collect::<Vec<_>>());
        let name = self.schema.leaf_name(&ty).unwrap_or_default();
        let order: Option<HashMap<&str, usize>> = match self.schema.definition(&ty) {
            Some(new) if new.is_plain_enum() => {
                Some(new.parts.iter().map(|part| &*part.key).zip(0..).collect())
            }
            _ => (self.pack.find_enum(name)).map(|id| {
                self.pack[id].variants.iter().map(|variant| &*variant.key).zip(0..).collect()
            }),
        };
        let is_set = match (order, self.rosters.iter().find(|roster| roster.table == name)) {
            (Some(order), _) => names.iter().all(|list| {
                list.iter()
                    .map(|name| order.get(name.as_str()))
                    .is_sorted_by(|one, next| one < next)
            }),
            (_, Some(roster)) => lists.iter().all(|list| {
                texts(list)
                    .into_iter()
                    .map(|text| roster.find(text))
                    .is_sorted_by(|one, next| one < next)
            }),
            _ => false,
        };
        if is_set { Ty::Set(ty.into()) } else { Ty::List(ty.into()) }
    }

    /// The type of a map's `keys`, which are text. Different ones stay different.
    pub fn keys(&mut self, subject: Subject, keys: &[&Node]) -> Ty {
        let (subject, texts) = (Subject { is_element: true, ..subject }, texts(keys));
        let is_integer =
            |text: &&str| text.parse::<i64>().is_ok_and(|int| int.to_string() == *text);
        if subject.refers_to.is_none()
            && let Some(name) = quantity(&texts, None).filter(|_| texts.iter().all(is_integer))
        {
            return self.leaf(name, keys);
        }
        let distinct: HashSet<&str> = texts.iter().copied().collect();
        let keeps_apart = |roster: &&Roster| {
            let found: HashSet<_> = distinct.iter().map(|text| roster.find(text)).collect();
            found.len() == distinct.len()
        };
        let table =
            self.reference(subject, &texts).filter(keeps_apart).map(|roster| roster.table.clone());
        match subject.refers_to.map(str::to_owned).or(table) {
            Some(table) => self.leaf(&table, keys),
            None => self
                .enumeration(Subject { origin: Origin::Tree, ..subject }, &texts)
                .unwrap_or_else(|| self.leaf("str", keys)),
        }
    }

    /// The type of values that are all text. Those of a tree are text even where they spell numbers.
    pub fn words(&mut self, subject: Subject, values: &[&Node]) -> Ty {
        let (texts, is_quoted) = (texts(values), subject.origin == Origin::Tree);
        // Damaged cells don't decide the type. Reading them as that type then reports them.
        let sound: Vec<&str> =
            texts.iter().copied().filter(|text| is_quoted || !is_damage(text)).collect();
        let (name, quantity_name) = (subject.name, quantity(&sound, self.mark));
        let known = if is_quoted { exact_quantity(&texts) } else { quantity_name };
        if let Some(known) = subject.refers_to.or(known) {
            return self.leaf(known, values);
        } else if let Some(ty) = quantity_name.filter(|ty| *ty != "str") {
            self.notes.push(format!("`{name}` would be `{ty}` if its values weren't in quotes"));
        }
        if !texts.is_empty() && texts.iter().all(|text| is_one_character(text)) {
            return self.leaf("char", values);
        }
        let mut odd = texts.iter().filter(|text| quantity(&[text], self.mark).is_none());
        if let Some(first) = odd.next().filter(|_| (odd.count() + 1) * 2 < texts.len()) {
            let first = quote(first);
            self.notes
                .push(format!("`{name}` is proposed as text only because of values like {first}"));
            return self.leaf("str", values);
        }
        if let Some(table) = self.reference(subject, &texts).map(|roster| roster.table.clone()) {
            return self.leaf(&table, values);
        }
        let typed = self.phrase(subject, values).or_else(|| self.enumeration(subject, &texts));
        typed.unwrap_or_else(|| self.leaf("str", values))
    }

    /// The table that has an entry for each of `texts`.
    pub fn reference(&self, subject: Subject, texts: &[&str]) -> Option<&Roster> {
        let may_refer = !(texts.is_empty() || subject.is_label || is_prose(subject.name));
        let mut rosters = self.rosters.iter().copied().filter(|_| may_refer);
        rosters.find(|roster| texts.iter().all(|text| roster.find(text).is_some()))
    }

    fn enumeration(&mut self, subject: Subject, texts: &[&str]) -> Option<Ty> {
        if subject.is_label
            || is_prose(subject.name)
            || texts.iter().any(|text| key(text).is_none())
        {
            return None;
        }
        let keys = enum_keys(texts, subject.origin == Origin::Tree)?;
        let declared = self.pack.find_enum(subject.name).map(|id| &self.pack[id]);
        let has_all = |text: &&str| {
            declared.is_some_and(|found| {
                found
                    .index
                    .get(&spell(text))
                    .is_some_and(|at| found.variants[at].key == spell(text))
            })
        };
        if declared.is_some_and(|found| found.is_plain()) && texts.iter().all(has_all) {
            return Some(self.schema.leaf(subject.name));
        }
        // An enum would hide the few values that name no entry.
        let is_reference = || likely_target(self.rosters.iter().copied(), texts).is_some();
        if !seem_choices(texts, &keys, subject.is_element) || is_reference() {
            return None;
        }
        let is_same = |known: &Definition| {
            known.is_plain_enum()
                && known.parts.len() == keys.len()
                && known.parts.iter().all(|part| keys.contains(&part.key))
        };
        Some(match self.schema.definitions.iter().position(is_same) {
            Some(known) => Ty::Declared(known),
            None => {
                let values = keys.iter().map(|key| Part::new(key, None)).collect();
                self.schema.define(Definition::enumeration(subject.name, values))
            }
        })
    }
}
