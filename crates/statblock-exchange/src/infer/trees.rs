//! The types of the values of JSON, YAML, RON and TOML. Each is one that the reader of trees takes
//! those very values as.

use std::collections::BTreeMap;

use statblock_core::limits::{TUPLE_PARTS, TYPE_NESTING};
use statblock_core::name::KeyIndex;

use super::guess::{Guesser, Subject};
use crate::cell::{Sort, find_name};
use crate::schema::{Definition, Part, Ty};
use crate::tree::{Kind, Node};
use crate::words::scalar::numeric;
use crate::words::{exact_quantity, singular};

/// The depth at which one type that contains itself takes all that is left.
pub const DEEPEST: usize = TYPE_NESTING.max * 2 / 3;

fn by_sort<'n>(values: &[&'n Node]) -> BTreeMap<Sort, Vec<&'n Node>> {
    let mut groups: BTreeMap<Sort, Vec<&Node>> = BTreeMap::new();
    values.iter().for_each(|value| groups.entry(Sort::of(value)).or_default().push(value.bare()));
    groups
}

/// The key for the enum's value that holds a `sort`. None of `values` may seem to name it.
fn key_of(sort: Sort, values: &[&Node]) -> String {
    let names = |value: &&Node, index: &KeyIndex| {
        let tag = value.bare().as_variant().map(|(name, _)| name);
        let name = tag.or(value.bare().as_text().filter(|_| sort == Sort::None));
        name.is_some_and(|name| find_name(index, name).is_some())
    };
    let numbered = (2..).map(|number| format!("{}_{number}", sort.key()));
    let is_free = |key: &String| {
        let index = KeyIndex::from_iter([key.as_str()]);
        !values.iter().any(|value| names(value, &index))
    };
    [sort.key().to_owned()]
        .into_iter()
        .chain(numbered)
        .find(is_free)
        .expect("the numbers never end")
}

impl Guesser<'_> {
    pub fn tree(&mut self, subject: Subject, values: &[&Node]) -> Ty {
        let values: Vec<&Node> = values.iter().map(|value| value.bare()).collect();
        let typed = if values.iter().all(|value| value.scalar().is_some()) {
            self.scalars(subject, &values)
        } else if subject.depth >= DEEPEST {
            Some(self.anything(subject, &values))
        } else if values.iter().all(|value| value.is_list()) {
            Some(self.lists(subject, &values))
        } else {
            self.objects(subject, &values)
        };
        typed.unwrap_or_else(|| self.mixed(subject, &values))
    }

    /// The type of values without parts, if one holds them all.
    fn scalars(&mut self, subject: Subject, values: &[&Node]) -> Option<Ty> {
        let are =
            |sort: Sort| !values.is_empty() && values.iter().all(|value| Sort::of(value) == sort);
        let digits = values.iter().filter_map(|value| match &value.kind {
            Kind::Number(text) | Kind::Text(text) => Some(text),
            _ => None,
        });
        if are(Sort::Flag) {
            Some(self.schema.leaf("bool"))
        } else if are(Sort::Number) {
            let name = numeric(&digits.cloned().collect::<Vec<_>>());
            if name == "str" {
                let note = format!(
                    "`{}` is proposed as text, since no type holds all its numbers",
                    subject.name
                );
                self.notes.push(note);
            }
            Some(self.leaf(name, if name == "str" { values } else { &[] }))
        } else if values.iter().all(|value| value.as_word().is_some()) {
            Some(self.words(subject, values))
        } else {
            // Numbers may stand among dice or chances.
            let texts: Vec<&str> = digits.map(String::as_str).collect();
            let name = exact_quantity(&texts).filter(|_| texts.len() == values.len())?;
            Some(self.leaf(name, values))
        }
    }

    /// A tuple if each position has a shape of its own, and else a list or a set.
    fn lists(&mut self, subject: Subject, values: &[&Node]) -> Ty {
        let (name, first) = (singular(subject.name), values[0].elements());
        let sorts = |list: &[Node]| list.iter().map(Sort::of).collect::<Vec<_>>();
        let is_tuple = (2..=TUPLE_PARTS.max).contains(&first.len())
            && first.iter().all(|part| !part.is_null())
            && first.iter().any(|part| Sort::of(part) != Sort::of(&first[0]))
            && values.iter().all(|value| sorts(value.elements()) == sorts(first));
        if is_tuple {
            let parts = (0..first.len()).map(|at| {
                let name = format!("{name}_part_{}", at + 1);
                let column: Vec<&Node> = values.iter().map(|value| &value.elements()[at]).collect();
                self.tree(subject.part(&name, false), &column)
            });
            return Ty::Tuple(parts.collect());
        }
        let lists: Vec<Vec<&Node>> =
            values.iter().map(|value| value.elements().iter().collect()).collect();
        self.sequence(subject.part(&name, true), &lists)
    }

    /// An enum with a value for each shape among `values`.
    fn mixed(&mut self, subject: Subject, values: &[&Node]) -> Ty {
        let variants = by_sort(values).into_iter().map(|(sort, group)| {
            let name = format!("{}_{}", subject.name, sort.key());
            let inner = subject.part(&name, false);
            let payload = match sort {
                Sort::None => None,
                Sort::Named => {
                    let payloads: Vec<&Node> =
                        group.iter().flat_map(|value| value.parts()).collect();
                    let inner = inner.part(&name, false);
                    Some(Ty::Tuple(vec![self.schema.leaf("str"), self.tree(inner, &payloads)]))
                }
                _ => Some(self.tree(inner, &group)),
            };
            Part::new(&key_of(sort, values), payload)
        });
        let variants = variants.collect();
        self.schema.define(Definition::enumeration(subject.name, variants))
    }

    /// An enum that contains itself, and so holds `values` however deep they go.
    fn anything(&mut self, subject: Subject, values: &[&Node]) -> Ty {
        let (mut all, mut next) = (values.to_vec(), 0);
        while let Some(value) = all.get(next) {
            all.extend(value.bare().parts());
            next += 1;
        }
        let at = self.schema.definitions.len();
        let own = self.schema.define(Definition::enumeration(subject.name, Vec::new()));
        let variants = by_sort(&all).into_iter().map(|(sort, group)| {
            let payload = match sort {
                Sort::None => None,
                Sort::Flag | Sort::Number => self.scalars(subject, &group),
                Sort::Text => Some(self.leaf("str", &group)),
                Sort::List => Some(Ty::List(own.clone().into())),
                Sort::Object => Some(Ty::Map(self.schema.leaf("str").into(), own.clone().into())),
                Sort::Named => Some(Ty::Tuple(vec![self.schema.leaf("str"), own.clone()])),
            };
            Part::new(&key_of(sort, &all), payload)
        });
        self.schema.definitions[at].parts = variants.collect();
        own
    }
}
