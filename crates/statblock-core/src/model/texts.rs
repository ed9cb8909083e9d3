//! The values of type `text`, and their translations.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Model, Type};
use crate::source::Span;

/// One of the `locales`.
#[derive(Clone, Debug)]
pub struct Locale {
    /// Its tag, like `pt-BR`.
    pub tag: String,
    /// Where it is first listed.
    pub span: Span,
}

impl Locale {
    /// The positions among `all` of this language and then of those that stand in for it, such as
    /// `pt-BR` and then `pt`.
    pub fn fallbacks(&self, all: &[Self]) -> Vec<usize> {
        let shorter = self.tag.rmatch_indices(['-', '_']).map(|(end, _)| &self.tag[..end]);
        let position = |tag: &str| all.iter().position(|other| other.tag.eq_ignore_ascii_case(tag));
        [&*self.tag].into_iter().chain(shorter).filter_map(position).collect()
    }
}

/// A text, however many entries inherit it.
#[derive(Clone, Debug)]
pub struct Message {
    /// Like `monster.rat.name`.
    pub key: String,
    /// Its wording in the first language.
    pub text: Arc<str>,
    /// The line that gives it.
    pub span: Span,
    /// The `doc` of its entry and of its field, or that of its constant.
    pub docs: Vec<String>,
    /// Its wording in each later language that has one.
    pub translations: Vec<Option<String>>,
}

impl Message {
    /// Its own wording in the language at this position among the `locales`, if it has one.
    pub fn wording(&self, locale: usize) -> Option<&str> {
        match locale.checked_sub(1) {
            None => Some(&self.text),
            Some(later) => self.translations.get(later)?.as_deref(),
        }
    }

    /// A key without its places in lists.
    pub fn stem(key: &str) -> String {
        let is_place = |name: &str| name.split('#').all(|part| part.parse::<usize>().is_ok());
        let names = key.split('.').enumerate().filter(|(at, name)| *at < 2 || !is_place(name));
        names.map(|(_, name)| name).collect::<Vec<_>>().join(".")
    }
}

impl Model {
    /// The key of a text, given one that may name an entry or its field by a former key.
    pub fn current_text_key(&self, key: &str) -> String {
        let mut parts: Vec<&str> = key.split('.').collect();
        let (owner, names) = match &mut parts[..] {
            ["table", table, "fields", names @ ..] => {
                (self.find_table(table).map(Type::Entry), names)
            }
            ["struct", name, "fields", names @ ..] => {
                (self.find_struct(name).map(Type::Struct), names)
            }
            ["const", name, names @ ..] => {
                (self.find_const(name).map(|id| self[id].ty.clone()), names)
            }
            [table, entry, names @ ..] if let Some(id) = self.find_table(table) => {
                *entry = self[id].index.get(entry).map_or(entry, |at| &self[id].entries[at].key);
                (Some(Type::Entry(id)), names)
            }
            _ => return key.to_owned(),
        };
        let mut fields = owner.map_or(&[][..], |ty| self.field_list(ty.innermost()));
        for name in names {
            if let Some(field) = fields
                .iter()
                .find(|field| field.key == *name || field.was.iter().any(|was| was == name))
            {
                (*name, fields) = (&field.key, self.field_list(field.ty.innermost()));
            }
        }
        parts.join(".")
    }
}

/// The languages and messages of a pack.
#[derive(Clone, Debug, Default)]
pub struct Texts {
    /// The languages. The entries are written in the first.
    pub locales: Vec<Locale>,
    /// The messages.
    pub messages: Vec<Message>,
    /// Inheritance, formulas and rules all pass a text on by sharing its allocation. So its address
    /// tells two that read alike apart, and they are plain strings to everything else. Holding each
    /// keeps its address from being used again.
    by_address: HashMap<usize, (Arc<str>, usize)>,
}

impl Texts {
    /// The message that a value of type `text` in this pack is.
    pub fn message(&self, text: &Arc<str>) -> Option<&Message> {
        self.by_address.get(&text.as_ptr().addr()).map(|(_, position)| &self.messages[*position])
    }

    /// The tag and wording of each translation that such a value has.
    pub fn translations(&self, text: &Arc<str>) -> impl Iterator<Item = (&str, &str)> {
        let all = self.message(text).into_iter().flat_map(|message| &message.translations);
        self.locales
            .iter()
            .skip(1)
            .zip(all)
            .filter_map(|(locale, translation)| Some((&*locale.tag, translation.as_deref()?)))
    }

    /// What [`statblock::Text::new`] takes for such a value.
    pub fn parts<'t>(&'t self, text: &'t Arc<str>) -> Vec<&'t str> {
        let Some(message) = self.message(text) else { return vec!["", text] };
        let translation = |locale: &Locale| {
            let chain = locale.fallbacks(&self.locales).into_iter();
            chain.take_while(|&at| at > 0).find_map(|at| message.wording(at))
        };
        let later = Vec::from_iter(self.locales.iter().skip(1).map(translation));
        let needed = later.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let later = later[..needed].iter().map(|wording| wording.unwrap_or(text));
        [&*message.key, &**text].into_iter().chain(later).collect()
    }

    pub(crate) fn identify(&mut self, text: &Arc<str>, message: usize) {
        self.by_address.insert(text.as_ptr().addr(), (text.clone(), message));
    }
}
