//! The lists, maps and structs that the cells of a sheet spell.

use std::collections::HashSet;

use statblock_core::name::key;

use super::guess::{Guesser, Origin, Subject};
use crate::cell::words;
use crate::schema::{Definition, Part, Ty};
use crate::tree::Node;
use crate::words::scalar::quantity;
use crate::words::{is_prose, singular, spell};

/// The most words of a phrase that is taken for a struct.
const MOST_WORDS: usize = 32;

/// The two sides of `key=value`.
fn pair(element: &Node) -> Option<[Node; 2]> {
    let (name, value) = element.as_text()?.split_once('=')?;
    let is_pair = key(name).is_some() && !value.trim().is_empty();
    is_pair.then(|| [name, value].map(|text| Node::text(text.trim(), element.span)))
}

/// The elements of a cell.
fn elements(cell: &Node) -> Vec<Node> {
    match cell.as_text() {
        Some(text) => text.split('|').map(|part| Node::text(part.trim(), cell.span)).collect(),
        None => cell.elements().to_vec(),
    }
}

impl Guesser<'_> {
    /// The type of whole cells, of which those that hold TOML are trees.
    pub fn cells(&mut self, subject: Subject, values: &[&Node]) -> Ty {
        let texts = || values.iter().filter_map(|value| value.as_text());
        let all =
            |test: fn(&Node) -> bool| !values.is_empty() && values.iter().all(|value| test(value));
        let as_tree = Subject { origin: Origin::Tree, ..subject };
        let may_split = texts().all(|text| text.split('|').all(|part| !part.trim().is_empty()));
        if all(Node::is_list) || all(Node::is_object) {
            self.tree(as_tree, values)
        } else if values.iter().any(|value| value.is_object()) {
            self.variants(as_tree, values).unwrap_or_else(|| self.leaf("str", values))
        } else if values.iter().any(|value| value.is_list()) {
            let inline = || values.iter().flat_map(|value| value.elements());
            let parts: Vec<Node> = values.iter().flat_map(|value| elements(value)).collect();
            let parts: Option<Vec<&str>> = parts.iter().map(Node::scalar).collect();
            let number = parts.and_then(|parts| quantity(&parts, self.mark));
            let element = number.filter(|name| *name != "str");
            match element.or(inline().all(|item| item.as_text().is_some()).then_some("str")) {
                Some(name) if may_split => Ty::List(self.leaf(name, &[]).into()),
                _ => self.leaf("str", values),
            }
        } else if may_split
            && !is_prose(subject.name)
            && (texts().any(|text| text.contains('|')) || all(|value| pair(value).is_some()))
        {
            self.split(subject, values)
        } else {
            self.words(subject, values)
        }
    }

    /// A map, a set or a list of what is between the `|` of `cells`.
    fn split(&mut self, subject: Subject, cells: &[&Node]) -> Ty {
        let lists: Vec<Vec<Node>> = cells.iter().map(|cell| elements(cell)).collect();
        let name = singular(subject.name);
        let element = Subject { origin: Origin::Element, ..subject.part(&name, true) };
        let maps = lists.iter().map(|list| {
            let pairs: Vec<[Node; 2]> = list.iter().map(pair).collect::<Option<_>>()?;
            let keys: HashSet<String> = pairs.iter().map(|[key, _]| spell(&key.shown())).collect();
            (keys.len() == pairs.len()).then_some(pairs)
        });
        match maps.collect::<Option<Vec<_>>>() {
            Some(maps) => {
                let [keys, values] = [0, 1]
                    .map(|side| Vec::from_iter(maps.iter().flatten().map(|pair| &pair[side])));
                self.map(element, &keys, &values)
            }
            None => self
                .sequence(element, &Vec::from_iter(lists.iter().map(|list| list.iter().collect()))),
        }
    }

    pub fn map(&mut self, subject: Subject, keys: &[&Node], values: &[&Node]) -> Ty {
        let (key, name) = (self.keys(subject, keys), format!("{}_value", subject.name));
        Ty::Map(key.into(), self.value(Subject { name: &name, ..subject }, values).into())
    }

    /// A struct, where every text has the same number of words and a quantity in the same place.
    pub fn phrase(&mut self, subject: Subject, values: &[&Node]) -> Option<Ty> {
        if !matches!(subject.origin, Origin::Cell | Origin::Element)
            || subject.is_label
            || is_prose(subject.name)
        {
            return None;
        }
        let phrases: Vec<Vec<&str>> = values
            .iter()
            .map(|value| Some(words(value.as_text()?, usize::MAX)))
            .collect::<Option<_>>()?;
        let length = phrases.first()?.len();
        let is_plain = |word: &&str| !word.starts_with(['"', '\'', '[', '{']);
        let is_alike = |phrase: &Vec<&str>| phrase.len() == length && phrase.iter().all(is_plain);
        if !(2..=MOST_WORDS).contains(&length) || !phrases.iter().all(is_alike) {
            return None;
        }
        let column = |at: usize| phrases.iter().map(move |phrase| phrase[at]);
        (0..length).find_map(|at| quantity(&column(at).collect::<Vec<_>>(), None))?;
        let fields = (0..length).map(|at| {
            let key = format!("part_{}", at + 1);
            let name = format!("{}_{key}", subject.name);
            let nodes: Vec<Node> =
                column(at).zip(values).map(|(word, value)| Node::text(word, value.span)).collect();
            let word = Subject { origin: Origin::Word, ..subject.part(&name, true) };
            Part::new(&key, Some(self.words(word, &nodes.iter().collect::<Vec<_>>())))
        });
        let fields = fields.collect();
        Some(self.schema.define(Definition::structure(subject.name, fields)))
    }
}
