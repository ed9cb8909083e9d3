//! The enums and structs that a proposal declares, under names that are free.

use std::collections::HashSet;

use indexmap::{IndexMap, IndexSet};
use statblock_core::model::{Model, Type};
use statblock_core::name::ident;

use crate::cell::{Literal, toml_key};
use statblock_edit::statement;

/// Words that the language gives a meaning where a type is named.
const KEYWORDS: [&str; 6] = ["option", "list", "set", "map", "none", "some"];

const ORDER: &str = "\n# An enum's values compare in the order that they are listed in.\n";

pub struct Declarations<'a> {
    pack: &'a Model,
    table: &'a str,
    /// The Rust identifiers of all types.
    taken: HashSet<String>,
    enums: IndexMap<String, IndexSet<String>>,
    structs: String,
}

impl<'a> Declarations<'a> {
    pub fn new(pack: &'a Model, table: &'a str) -> Self {
        let tables = pack.tables.iter().map(|table| table.key.as_str());
        let names = (pack.enums.iter().map(|declared| declared.key.as_str()))
            .chain(pack.structs.iter().map(|declared| declared.key.as_str()))
            .chain(tables.clone())
            .chain(Type::BUILT_IN.map(|(name, _)| name))
            .chain(KEYWORDS);
        let taken = names.map(ident::pascal).chain(tables.map(ident::id_type)).collect();
        Self { pack, table, taken, enums: IndexMap::new(), structs: String::new() }
    }

    /// `wish`, or else that after the table's name.
    fn free_name(&mut self, wish: &str) -> String {
        let qualified = format!("{}_{wish}", self.table);
        let numbered = (2..).map(|number| format!("{qualified}_{number}"));
        let mut names = [wish.to_owned(), qualified.clone()].into_iter().chain(numbered);
        names.find(|name| self.taken.insert(ident::pascal(name))).expect("the numbers never end")
    }

    /// An enum of the pack that is called `wish` and has all of `values`.
    pub fn existing_enum(&self, wish: &str, values: &IndexSet<String>) -> Option<String> {
        let declared = &self.pack[self.pack.find_enum(wish)?];
        let has_all = values.iter().all(|value| declared.index.get(value).is_some());
        (declared.is_plain() && has_all).then(|| wish.to_owned())
    }

    /// Whether `name` is an enum without payloads, new or old.
    pub fn is_plain_enum(&self, name: &str) -> bool {
        match self.enums.get(name) {
            Some(values) => values.iter().all(|value| !value.contains(':')),
            None => self.pack.find_enum(name).is_some_and(|id| self.pack[id].is_plain()),
        }
    }

    /// The position of a value in the enum called `name`, new or old.
    pub fn position(&self, name: &str, value: &str) -> Option<usize> {
        match self.enums.get(name) {
            Some(values) => values.get_index_of(value),
            None => self.pack[self.pack.find_enum(name)?].index.get(value),
        }
    }

    /// The name of an enum of `values`, which columns with the same values share.
    pub fn enumeration(&mut self, wish: &str, values: IndexSet<String>) -> String {
        if let Some((name, _)) = self.enums.iter().find(|(_, known)| **known == values) {
            return name.clone();
        }
        let name = self.free_name(wish);
        self.enums.insert(name.clone(), values);
        name
    }

    /// The name of a new struct with these fields and types.
    pub fn structure(&mut self, wish: &str, fields: &[(String, String)]) -> String {
        let name = self.free_name(wish);
        self.structs += &format!("\n[struct.{}.fields]\n", toml_key(&name));
        for (field, ty) in fields {
            self.structs += &format!("{} = \"{ty}\"\n", toml_key(field));
        }
        name
    }

    /// The declarations, each after an empty line.
    pub fn text(&self) -> String {
        let enums = self.enums.iter().map(|(name, values)| {
            let values = Literal::List(values.iter().cloned().map(Literal::Text).collect());
            format!("\n[enum.{}]\n{}\n", toml_key(name), statement("values", &values))
        });
        let advice = if self.enums.is_empty() { "" } else { ORDER };
        format!("{}{advice}{}", self.structs, enums.collect::<String>())
    }
}
