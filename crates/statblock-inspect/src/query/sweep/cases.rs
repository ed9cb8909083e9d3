//! The values that a sweep gives its names.

use std::str::FromStr;

use statblock_core::diagnostic::{Code, Diagnostic, Faults};
use statblock_core::limits::Limit;
use statblock_core::model::{Pack, Query, QueryName, Type, Value};
use statblock_core::name;
use statblock_core::odds::Evaluator;

use crate::query::cell::Cell;
use crate::query::expression::{self, Refusal};
use statblock_disk::failure::Failure;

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

impl Axis {
    /// The canonical name.
    pub(in crate::query) fn name(&self) -> &str {
        &self.name
    }
}

/// Every combination of the values of some axes.
pub struct Cases {
    pub names: Vec<QueryName>,
    /// A value for each name, with the last name changing fastest.
    pub values: Vec<Vec<Value>>,
    /// How many values the second name has, if there are two and neither depends on the other.
    pub grid_width: Option<usize>,
}

impl Cases {
    /// The cases of `axes`, each of which may read the names before it.
    pub fn of(pack: &Pack, axes: &[Axis]) -> Result<Self, Refusal> {
        let mut cases = Self { names: Vec::new(), values: vec![Vec::new()], grid_width: None };
        for axis in axes {
            cases.add(pack, axis)?;
        }
        Ok(cases)
    }

    fn add(&mut self, pack: &Pack, Axis { name, collection }: &Axis) -> Result<(), Refusal> {
        if self.names.iter().any(|other| other.key == *name) {
            return Err(Failure::Usage(format!("`--for` gives `{name}` twice")).into());
        } else if pack.find_const(name).is_some() {
            let advice = format!("sweep another name, as in `--set 'const.{name} = n' --for n=…`");
            return Err(Failure::Usage(format!(
                "`--for` can't change the constant `{name}`; {advice}"
            ))
            .into());
        }
        let query = self.collection(pack, collection)?;
        let is_doubtful = |fault: &&Diagnostic| fault.code == Code::Lookalike;
        if let Some(doubt) = query.warnings.iter().find(is_doubtful) {
            let help = doubt.help.as_deref().unwrap_or(COLLECTIONS);
            return Err(expression::fault(&query, Code::WrongType, doubt.message.clone(), help));
        }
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
            cases.extend(
                elements.iter().map(|value| [earlier, std::slice::from_ref(value)].concat()),
            );
            is_always_alike &= *first.get_or_insert_with(|| elements.clone()) == elements;
        }
        if cases.is_empty() {
            return Err(Failure::Usage(format!("`--for {name}={collection}` has no values")).into());
        }
        let values = cases.iter().map(|case| case[self.names.len()].clone()).collect();
        self.names.push(QueryName { key: name.clone(), ty, values });
        self.grid_width =
            first.filter(|_| is_always_alike && self.names.len() == 2).map(|across| across.len());
        self.values = cases;
        Ok(())
    }

    /// Reads a collection, or else a list of keys or values as people type it: `rat,bat` or `1,2,5`.
    fn collection(&self, pack: &Pack, text: &str) -> Result<Query, Faults> {
        let (text, read) = (text.trim(), |text: &str| pack.query_with(text, &self.names));
        let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
        let parts: Vec<&str> = inside.split(',').map(str::trim).collect();
        let tables = pack.tables.iter().map(|table| (&table.key, &table.index));
        let scopes = tables.chain(pack.enums.iter().map(|kind| (&kind.key, &kind.index)));
        let scopes: Vec<_> = scopes.filter(|(_, keys)| keys.get(parts[0]).is_some()).collect();
        // `1,000` is one number.
        let is_list = parts.len() > 1 && parts.iter().all(|part| !part.starts_with("00"));
        read(text).or_else(|faults| match scopes[..] {
            [(scope, _)] => read(&format!("[{scope}::{}]", parts.join(&format!(", {scope}::")))),
            _ if text == "bool" => read("[false, true]"),
            _ if is_list => read(&format!("[{inside}]")),
            _ => Err(faults),
        })
    }

    /// The names, with the values that they have in some of the cases.
    pub fn names_in(&self, cases: &[usize]) -> Vec<QueryName> {
        let narrowed = self.names.iter().enumerate().map(|(at, QueryName { key, ty, .. })| {
            let values = cases.iter().map(|&case| self.values[case][at].clone()).collect();
            QueryName { key: key.clone(), ty: ty.clone(), values }
        });
        narrowed.collect()
    }

    /// Drops all but some of the cases.
    pub fn keep(&mut self, cases: &[usize]) {
        self.values = cases.iter().map(|&case| self.values[case].clone()).collect();
        self.grid_width = None;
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
            cells.map(|(cell, name)| format!("{} = {}", name.key, cell.text)).collect();
        each.join(" and ")
    }
}

fn elements(collection: &Value) -> Vec<Value> {
    match collection {
        Value::List(elements) | Value::Set(elements) => elements.to_vec(),
        Value::Map(pairs) => pairs
            .iter()
            .map(|(key, value)| Value::Struct([key.clone(), value.clone()].into()))
            .collect(),
        _ => Vec::new(),
    }
}
