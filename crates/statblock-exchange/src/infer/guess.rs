//! The type that some values most likely have.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};
use statblock_core::limits;
use statblock_core::model::Model;
use statblock_core::name::{KeyIndex, ident, key};

use super::declare::Declarations;
use super::order::common_order;
use super::scalar::{is_damage, quantity};
use crate::cell::{Literal, Mark, find_name, quote, snake_case, words};

/// The last words of the names of columns that hold prose, however often it repeats.
const PROSE: &str =
    "name names title text description desc note notes label appearance flavor flavour";
/// The most keys that objects have between them and are still taken for a struct.
const MOST_FIELDS: usize = 32;

/// Where a string was found, which decides what it may stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It fills a cell, so it may be a list.
    Cell,
    /// It is between the `|` of a cell, so it may be a struct.
    Element,
    /// It is one word of such a struct.
    Word,
    /// It is a string of JSON or TOML.
    Json,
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
}

pub struct Guesser<'a> {
    pub pack: &'a Model,
    /// The new table's name.
    pub table: &'a str,
    /// Its entries.
    pub keys: &'a KeyIndex,
    /// The sheet's decimal mark, if it is known.
    pub mark: Option<Mark>,
    pub declarations: Declarations<'a>,
    pub notes: Vec<String>,
}

fn is_collection(ty: &str) -> bool {
    ["list<", "set<", "map<"].iter().any(|prefix| ty.starts_with(prefix))
}

pub fn singular(name: &str) -> String {
    match name.strip_suffix('s') {
        Some(stem) if stem.ends_with("ie") => format!("{}y", &stem[..stem.len() - 2]),
        Some(stem) if ["sse", "xe", "che", "she"].iter().any(|end| stem.ends_with(end)) => {
            stem[..stem.len() - 1].to_owned()
        }
        Some(stem) if stem.len() > 2 && !stem.ends_with(['s', 'u', '_']) => stem.to_owned(),
        _ => name.to_owned(),
    }
}

fn is_prose(name: &str) -> bool {
    PROSE.split(' ').any(|word| name.rsplit('_').next() == Some(word))
}

/// The key of the enum's value or the entry that `text` would name.
fn spell(text: &str) -> String {
    match text.chars().all(char::is_alphanumeric) {
        true => snake_case(text),
        false => key(text).unwrap_or_default().into_owned(),
    }
}

fn is_one_character(text: &str) -> bool {
    text.parse::<char>().is_ok()
}

impl Guesser<'_> {
    /// The type of a field that has `values`, where there are `places` for one.
    pub fn field(&mut self, subject: Subject, values: &[&Literal], places: usize) -> String {
        let is_glyph = values.iter().filter_map(|value| value.as_text()).all(is_one_character)
            && values.iter().any(|value| value.as_text().is_some_and(|text| text != " "));
        let is_present = |value: &&Literal| match value {
            Literal::Text(text) if subject.origin == Origin::Cell => text != " " || is_glyph,
            Literal::Text(text) => !text.is_empty(),
            other => **other != Literal::Null,
        };
        let present: Vec<&Literal> = values.iter().copied().filter(is_present).collect();
        let ty = self.value(subject, &present);
        // An empty string of JSON is text, where the others are.
        let strings = values.iter().filter(|value| value.as_text().is_some()).count();
        let is_whole = present.len() == places
            || (ty == "str" && subject.origin == Origin::Json && strings == places);
        if is_whole || is_collection(&ty) { ty } else { format!("option<{ty}>") }
    }

    pub fn value(&mut self, subject: Subject, values: &[&Literal]) -> String {
        let texts = || values.iter().filter_map(|value| value.as_text());
        let is_pair = |value: &&Literal| pair(value).is_some();
        let has_bars = subject.origin == Origin::Cell
            && !is_prose(subject.name)
            && (texts().any(|text| text.contains('|'))
                || (!values.is_empty() && values.iter().all(is_pair)))
            && texts().all(|text| text.split('|').all(|part| !part.trim().is_empty()));
        if has_bars || values.iter().any(|value| matches!(value, Literal::List(_))) {
            return self.collection(subject, values);
        }
        if values.iter().any(|value| matches!(value, Literal::Table(_))) {
            return self.object(subject, values);
        }
        let spelled: Vec<String> = (values.iter())
            .map(|value| value.as_text().map_or_else(|| value.to_string(), str::to_owned))
            .collect();
        let texts: Vec<&str> = spelled.iter().map(String::as_str).collect();
        let is_quoted =
            subject.origin == Origin::Json && values.iter().all(|v| v.as_text().is_some());
        self.texts(subject, &texts, is_quoted)
    }

    fn collection(&mut self, subject: Subject, values: &[&Literal]) -> String {
        let lists: Vec<Vec<Literal>> = (values.iter())
            .map(|value| match value.as_text() {
                Some(text) => {
                    text.split('|').map(|part| Literal::Text(part.trim().into())).collect()
                }
                None => value.elements().to_vec(),
            })
            .collect();
        let is_plain =
            subject.origin == Origin::Cell && values.iter().all(|v| v.as_text().is_some());
        let origin = if is_plain { Origin::Element } else { Origin::Json };
        let name = singular(subject.name);
        let element = Subject { name: &name, origin, is_label: false, is_element: true, ..subject };
        if is_plain
            && let Some(pairs) = lists.iter().flatten().map(pair).collect::<Option<Vec<_>>>()
        {
            return self.map(element, &pairs.iter().map(|(k, v)| (*k, v)).collect::<Vec<_>>());
        }
        self.sequence(element, &lists)
    }

    /// A set if that keeps the order of every one of `lists`, or else a list.
    pub fn sequence(&mut self, element: Subject, lists: &[Vec<Literal>]) -> String {
        let name = |item: &Literal| item.as_text().map(spell).unwrap_or_default();
        let names: Vec<Vec<String>> =
            lists.iter().map(|list| list.iter().map(name).collect()).collect();
        let mut items: Vec<(&Literal, &String)> =
            lists.iter().flatten().zip(names.iter().flatten()).collect();
        // A new enum lists its values as it meets them.
        if let Some(order) = common_order(&names) {
            let ranks: HashMap<&str, usize> = order.into_iter().zip(0..).collect();
            items.sort_by_key(|(_, name)| ranks[name.as_str()]);
        }
        let ty = self.value(element, &items.iter().map(|(item, _)| *item).collect::<Vec<_>>());
        let is_table = self.pack.find_table(&ty).is_some();
        let is_plain_enum = self.declarations.is_plain_enum(&ty);
        let is_ascending = |list: &Vec<String>| match is_table {
            true => list.is_sorted_by(|one, next| one < next),
            false => list
                .iter()
                .map(|name| self.declarations.position(&ty, name))
                .is_sorted_by(|one, next| one < next),
        };
        let is_set = (is_table || is_plain_enum) && names.iter().all(is_ascending);
        format!("{}<{ty}>", if is_set { "set" } else { "list" })
    }

    pub fn map(&mut self, subject: Subject, pairs: &[(&str, &Literal)]) -> String {
        let keys: Vec<&str> = pairs.iter().map(|(key, _)| *key).collect();
        let key_ty = self.named(Subject { is_element: true, ..subject }, &keys);
        let name = format!("{}_value", subject.name);
        let values: Vec<&Literal> = pairs.iter().map(|(_, value)| *value).collect();
        let value_ty = self.value(Subject { name: &name, ..subject }, &values);
        format!("map<{}, {value_ty}>", key_ty.as_deref().unwrap_or("str"))
    }

    /// A struct, a map, or an enum with payloads as serde writes one.
    fn object(&mut self, subject: Subject, values: &[&Literal]) -> String {
        let subject = Subject { origin: Origin::Json, is_label: false, ..subject };
        let pairs = values.iter().flat_map(|value| value.pairs());
        let pairs: Vec<(&str, &Literal)> =
            pairs.map(|(key, value)| (key.as_str(), value)).collect();
        let mut members: IndexMap<String, Vec<&Literal>> = IndexMap::new();
        pairs
            .iter()
            .for_each(|(key, value)| members.entry(snake_case(key)).or_default().push(value));

        let bare: Vec<&str> = values.iter().filter_map(|value| value.as_text()).collect();
        let is_tagged = values.iter().all(|v| v.as_text().is_some() || v.pairs().len() == 1);
        let is_alike = pairs.iter().all(|(_, value)| matches!(value, Literal::Number(_)));
        let is_sparse = members.values().all(|given| given.len() < values.len());
        let has_names = pairs.iter().all(|(name, _)| key(name).is_some());
        if !has_names
            || members.is_empty()
            || members.len() > MOST_FIELDS
            || (is_alike && is_sparse && bare.is_empty())
        {
            return self.map(Subject { name: &singular(subject.name), ..subject }, &pairs);
        }
        let is_enum = is_tagged && (members.len() > 1 || !bare.is_empty());
        let typed = members.iter().map(|(name, given)| {
            let places = if is_enum { given.len() } else { values.len() };
            (
                name.clone(),
                self.field(Subject { name, is_element: false, ..subject }, given, places),
            )
        });
        let typed: Vec<(String, String)> = typed.collect();
        if !is_enum {
            return self.declarations.structure(subject.name, &typed);
        }
        let carriers = typed.iter().map(|(name, ty)| format!("{name}: {ty}"));
        let bare = bare.iter().map(|name| snake_case(name));
        let bare = bare.filter(|name| !name.is_empty() && !members.contains_key(name));
        let variants = bare.chain(carriers).collect();
        self.declarations.enumeration(subject.name, variants)
    }

    /// Strings that `is_quoted` are text even where they spell numbers.
    fn texts(&mut self, subject: Subject, texts: &[&str], is_quoted: bool) -> String {
        if let Some(table) = subject.refers_to {
            return table.to_owned();
        }
        // Damaged cells don't decide the type. Reading them as that type then reports them.
        let sound: Vec<&str> = texts.iter().copied().filter(|text| !is_damage(text)).collect();
        match quantity(&sound, self.mark) {
            Some(ty) if !is_quoted || matches!(ty, "dice" | "chance") => return ty.to_owned(),
            Some(ty) => self.notes.push(format!(
                "`{}` would be `{ty}` if its values weren't in quotes",
                subject.name
            )),
            None => {}
        }
        if !texts.is_empty() && texts.iter().all(|text| is_one_character(text)) {
            return "char".to_owned();
        }
        let mut odd = texts.iter().filter(|text| quantity(&[text], self.mark).is_none());
        if let Some(first) = odd.next().filter(|_| (odd.count() + 1) * 2 < texts.len()) {
            let (name, first) = (subject.name, quote(first));
            self.notes
                .push(format!("`{name}` is proposed as text only because of values like {first}"));
            return "str".to_owned();
        }
        let named = self.reference(subject, texts).or_else(|| self.phrase(subject, texts));
        named.or_else(|| self.enumeration(subject, texts)).unwrap_or_else(|| "str".to_owned())
    }

    pub fn named(&mut self, subject: Subject, texts: &[&str]) -> Option<String> {
        self.reference(subject, texts).or_else(|| self.enumeration(subject, texts))
    }

    fn reference(&self, subject: Subject, texts: &[&str]) -> Option<String> {
        if subject.refers_to.is_some()
            || texts.is_empty()
            || subject.is_label
            || is_prose(subject.name)
        {
            return subject.refers_to.map(str::to_owned);
        }
        let others = self.pack.tables.iter().map(|table| (table.key.as_str(), &table.index));
        let mut tables = [(self.table, self.keys)].into_iter().chain(others);
        let found =
            tables.find(|(_, keys)| texts.iter().all(|text| find_name(keys, text).is_some()));
        found.map(|(table, _)| table.to_owned())
    }

    /// A struct, where every text has the same number of words and a quantity in the same place.
    fn phrase(&mut self, subject: Subject, texts: &[&str]) -> Option<String> {
        let phrases: Vec<Vec<&str>> = texts.iter().map(|text| words(text, usize::MAX)).collect();
        let length = phrases.first()?.len();
        let may_be_struct = matches!(subject.origin, Origin::Cell | Origin::Element)
            && !(subject.is_label || is_prose(subject.name))
            && (2..=MOST_FIELDS).contains(&length)
            && phrases.iter().all(|phrase| phrase.len() == length);
        if !may_be_struct {
            return None;
        }
        let parts: Vec<Vec<&str>> =
            (0..length).map(|at| phrases.iter().map(|phrase| phrase[at]).collect()).collect();
        parts.iter().find_map(|words| quantity(words, None))?;
        let fields = parts.iter().zip(1..).map(|(words, number)| {
            let name = format!("{}_part_{number}", subject.name);
            let word = Subject { name: &name, origin: Origin::Word, is_element: true, ..subject };
            (format!("part_{number}"), self.texts(word, words, false))
        });
        let fields: Vec<(String, String)> = fields.collect();
        Some(self.declarations.structure(subject.name, &fields))
    }

    fn enumeration(&mut self, subject: Subject, texts: &[&str]) -> Option<String> {
        let is_name = |text: &&str| {
            text.len() <= limits::NAME_LENGTH.max && !text.contains(',') && key(text).is_some()
        };
        if texts.is_empty()
            || subject.is_label
            || is_prose(subject.name)
            || !texts.iter().all(is_name)
        {
            return None;
        }
        let values: IndexSet<String> = texts.iter().map(|text| spell(text)).collect();
        if let Some(existing) = self.declarations.existing_enum(subject.name, &values) {
            return Some(existing);
        }
        let most_words = texts.iter().map(|text| text.split(' ').count()).max()?;
        let is_code = texts.iter().all(|text| values.contains(*text));
        let is_likely = match most_words {
            1 if subject.is_element || (is_code && texts.iter().any(|text| text.contains('_'))) => {
                true
            }
            1 => values.len() * 3 <= texts.len() * 2,
            2 | 3 => values.len() * 3 <= texts.len(),
            _ => false,
        };
        let idents: HashSet<String> = values.iter().map(|value| ident::pascal(value)).collect();
        (is_likely && idents.len() == values.len() && values.len() <= limits::ENTRIES.max)
            .then(|| self.declarations.enumeration(subject.name, values))
    }
}

/// The two sides of `key=value`.
fn pair(element: &Literal) -> Option<(&str, Literal)> {
    let (name, value) = element.as_text()?.split_once('=')?;
    let value = Some(value.trim()).filter(|value| !value.is_empty())?;
    key(name).map(|_| (name.trim(), Literal::Text(value.to_owned())))
}
