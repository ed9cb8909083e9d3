//! The values that a sweep gives its names.

use std::str::FromStr;

use statblock_core::diagnostic::{Code, Faults};
use statblock_core::limits::Limit;
use statblock_core::model::{ExprKind, Pack, Query, QueryName, Type, Value};
use statblock_core::name;
use statblock_core::odds::Evaluator;

use crate::failure::Failure;
use crate::query::cell::Cell;
use crate::query::expression::{self, Refusal};

/// Combinations of values in one sweep.
const SWEEP_CASES: Limit = Limit { name: "sweep cases", max: 250_000 };

const COLLECTIONS: &str =
    "give a range like `1..=12`, a table, a plain enum, a list, a set or a map";

/// A name and the collection that it goes through, read from `depth=1..=12`.
#[derive(Clone, Debug)]
pub struct Axis {
    name: String,
    collection: String,
}

impl FromStr for Axis {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let axis = text.split_once('=').and_then(|(name, collection)| {
            let name = name::key(name).filter(|key| !key.starts_with(|c: char| c.is_ascii_digit()));
            Some(Self { name: name?.into_owned(), collection: collection.to_owned() })
        });
        axis.ok_or("write a name, `=` and its values, like `depth=1..=12` or `m=monster`")
    }
}

/// Every combination of the values of some axes.
pub struct Cases {
    pub names: Vec<QueryName>,
    /// A value for each name, with the last name changing fastest.
    pub values: Vec<Vec<Value>>,
    /// How many values the second name has, if there are two and neither depends on the other.
    pub grid_width: Option<usize>,
    /// For each name, whether the values of a later one depend on it.
    are_read: Vec<bool>,
}

impl Cases {
    /// The cases of `axes`, each of which may read the names before it.
    pub fn of(pack: &Pack, axes: &[Axis]) -> Result<Self, Refusal> {
        let mut cases = Self {
            names: Vec::new(),
            values: vec![Vec::new()],
            grid_width: None,
            are_read: Vec::new(),
        };
        for axis in axes {
            cases.add(pack, axis)?;
        }
        Ok(cases)
    }

    fn add(&mut self, pack: &Pack, Axis { name, collection }: &Axis) -> Result<(), Refusal> {
        if self.names.iter().any(|other| other.key == *name) {
            return Err(Failure::Usage(format!("`--for` gives `{name}` twice")).into());
        }
        let query = self.collection(pack, collection)?;
        note_reads(&query, &mut self.are_read);
        self.are_read.push(false);
        expression::expect_fixed(pack, &query, "--for", COLLECTIONS)?;
        let ty = match query.expr.ty.required() {
            Type::List(element) | Type::Set(element) => (**element).clone(),
            Type::Map(key, value) => Type::Tuple(vec![(**key).clone(), (**value).clone()]),
            other => {
                let message =
                    format!("`--for` needs a collection, and this is `{}`", pack.type_text(other));
                return Err(expression::fault(&query, Code::WrongType, message, COLLECTIONS));
            }
        };

        let (mut evaluator, mut cases) = (Evaluator::new(pack), Vec::new());
        let (mut first, mut is_always_alike) = (None, true);
        for earlier in &self.values {
            let elements = elements(&expression::value(&mut evaluator, &query, earlier)?);
            if cases.len() + elements.len() > SWEEP_CASES.max {
                let (what, help) = ("with this, the sweep", "sweep fewer values");
                return Err(expression::past_limit(&query, SWEEP_CASES, what, help));
            }
            cases.extend(elements.iter().map(|it| [earlier, std::slice::from_ref(it)].concat()));
            is_always_alike &= *first.get_or_insert_with(|| elements.clone()) == elements;
        }
        if cases.is_empty() {
            return Err(Failure::Usage(format!("`--for {name}={collection}` has no values")).into());
        }
        let values = cases.iter().map(|case| case[self.names.len()].clone()).collect();
        self.names.push(QueryName { key: name.clone(), ty, values });
        self.grid_width =
            first.filter(|_| is_always_alike && self.names.len() == 2).map(|it| it.len());
        self.values = cases;
        Ok(())
    }

    /// Reads a collection, or else a list of keys or values as people type it: `rat,bat` or `1,2,5`.
    fn collection(&self, pack: &Pack, text: &str) -> Result<Query, Faults> {
        let parts = text.trim().trim_start_matches('[').trim_end_matches(']').split(',');
        let scopes =
            pack.tables.iter().map(|it| &it.key).chain(pack.enums.iter().map(|it| &it.key));
        let list = |scope: &str| {
            let parts: Vec<String> =
                parts.clone().map(|it| format!("{scope}{}", it.trim())).collect();
            pack.query_with(&format!("[{}]", parts.join(", ")), &self.names).ok()
        };
        pack.query_with(text, &self.names).or_else(|faults| {
            if text.trim() == "bool" {
                return pack.query("[false, true]");
            }
            let mut lists = scopes.filter_map(|scope| list(&format!("{scope}::")));
            list("").or_else(|| lists.next().filter(|_| lists.next().is_none())).ok_or(faults)
        })
    }

    /// Refuses a name that is also a constant's if nothing reads it, since rules go on reading the constant.
    pub fn expect_read(&self, pack: &Pack, query: &Query) -> Result<(), Refusal> {
        let mut are_read = self.are_read.clone();
        note_reads(query, &mut are_read);
        let mut unread = self.names.iter().zip(are_read).filter(|(_, is_read)| !is_read);
        match unread.find(|(name, _)| pack.find_const(&name.key).is_some()) {
            None => Ok(()),
            Some((QueryName { key, .. }, _)) => Err(Failure::Usage(format!(
                "`--for` can't change the constant `{key}`; give the rule a parameter, and pass `{key}` to that"
            ))
            .into()),
        }
    }

    /// The value of each name in one case.
    pub fn cells(&self, pack: &Pack, case: usize) -> Vec<Cell> {
        let values = self.values[case].iter().zip(&self.names);
        values.map(|(value, name)| Cell::value(pack, value, &name.ty)).collect()
    }

    /// One case, like `depth = 3 and m = rat`.
    pub fn text(&self, pack: &Pack, case: usize) -> String {
        let cells = self.cells(pack, case).into_iter().zip(&self.names);
        let each: Vec<String> =
            cells.map(|(it, name)| format!("{} = {}", name.key, it.text)).collect();
        each.join(" and ")
    }
}

/// Marks the names that `query` reads, which are its first locals.
fn note_reads(query: &Query, are_read: &mut [bool]) {
    query.expr.walk(&mut |expr| {
        if let ExprKind::Local(local) = expr.kind
            && let Some(is_read) = are_read.get_mut(local.0)
        {
            *is_read = true;
        }
    });
}

fn elements(collection: &Value) -> Vec<Value> {
    match collection {
        Value::List(elements) | Value::Set(elements) => elements.to_vec(),
        Value::Map(pairs) => {
            pairs.iter().map(|(key, it)| Value::Struct([key.clone(), it.clone()].into())).collect()
        }
        _ => Vec::new(),
    }
}
