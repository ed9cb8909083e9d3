//! Many calls of one rule in few words.

use std::collections::HashMap;

use statblock_core::model::{Model, RuleId, Type, Value};
use statblock_core::print::Printer;

use super::{Coverage, Inputs};

/// What stands in a call for a usual argument.
const USUAL: &str = "usual";
/// The most alternatives that are spelled out for one parameter.
const MOST_NAMED: usize = 5;
/// The most values that follow "all but".
const MOST_EXCEPTED: usize = 2;

/// A call whose arguments have these texts, like `supply(rat, false)` or `monster::orc.loot(3)`.
pub fn spelt_call(pack: &Model, rule: RuleId, args: Vec<String>) -> String {
    let (Some(owner), [entry, rest @ ..]) = (&pack[rule].owner, &args[..]) else {
        return format!("{}({})", pack[rule].key, args.join(", "));
    };
    let table = &pack[owner.table];
    let entry = if entry.contains(' ') { format!("({entry})") } else { entry.clone() };
    format!("{}::{entry}.{}({})", table.key, table.rules[owner.field].key, rest.join(", "))
}

/// One call among `inputs`, like `supply(rat, false)` or `supply(rat, usual)`.
pub fn call_text(pack: &Model, inputs: &Inputs, args: &[Value]) -> String {
    let rule = &pack[inputs.rule];
    let args =
        args.iter().zip(&rule.locals).zip(&inputs.domains).map(
            |((arg, local), domain)| match domain.coverage {
                Coverage::Usual => USUAL.to_owned(),
                _ => Printer::new(pack).value(arg, &local.ty).to_string(),
            },
        );
    spelt_call(pack, inputs.rule, args.collect())
}

/// The calls that have every combination of some values for each parameter.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Calls(Vec<Vec<Value>>);

impl Calls {
    /// Covers distinct calls, and no others, with few of these.
    pub fn merge(calls: Vec<&[Value]>) -> Vec<Self> {
        let single = |args: &[Value]| Self(args.iter().map(|arg| vec![arg.clone()]).collect());
        let mut merged: Vec<Self> = calls.into_iter().map(single).collect();
        for param in (0..merged.first().map_or(0, |calls| calls.0.len())).rev() {
            let mut by_others: HashMap<Self, Vec<Value>> = HashMap::new();
            for mut calls in merged {
                let values = std::mem::take(&mut calls.0[param]);
                by_others.entry(calls).or_default().extend(values);
            }
            let rejoined = by_others.into_iter().map(|(mut calls, mut values)| {
                values.sort();
                calls.0[param] = values;
                calls
            });
            merged = rejoined.collect();
        }
        merged.sort();
        merged
    }

    /// The values of each parameter, in ascending order.
    pub fn values(&self) -> &[Vec<Value>] {
        &self.0
    }

    /// The number of calls.
    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).product()
    }

    /// The calls with patterns for arguments, like `supply(bat | rat, _)` or `chest(5..=9)`. Of
    /// many alternatives some are only counted, unless `is_full`.
    pub fn text(&self, pack: &Model, inputs: &Inputs, is_full: bool) -> String {
        let rule = &pack[inputs.rule];
        let printer = Printer::new(pack);
        let params = self.0.iter().zip(&inputs.domains).zip(&rule.locals);
        let args = params.map(|((values, domain), local)| {
            let others =
                || domain.values.iter().filter(|tried| values.binary_search(tried).is_err());
            let is_numeric = matches!(local.ty.required(), Type::Int(_));
            if domain.coverage == Coverage::Usual {
                USUAL.to_owned()
            } else if values.len() > 1 && others().next().is_none() {
                "_".to_owned()
            } else if let Some(pattern) = by_fields(pack, values, &domain.values, &local.ty) {
                pattern
            } else if !is_numeric
                && values.len() > MOST_NAMED
                && others().nth(MOST_EXCEPTED).is_none()
            {
                let others: Vec<Value> = others().cloned().collect();
                format!("all but {}", alternatives(printer, &others, &local.ty, is_full))
            } else {
                alternatives(printer, values, &local.ty, is_full)
            }
        });
        spelt_call(pack, inputs.rule, args.collect())
    }
}

/// A pattern like `{ lit = true, .. }` that picks just `values` from the structs that were `tried`.
fn by_fields(pack: &Model, values: &[Value], tried: &[Value], ty: &Type) -> Option<String> {
    let (Type::Struct(id), Some(Value::Struct(first))) = (ty, values.first()) else { return None };
    let agrees = |value: &Value, at: usize| matches!(value, Value::Struct(fields) if fields[at] == first[at]);
    let picks_only_values = |fields: &[usize]| {
        let picked = tried.iter().filter(|value| fields.iter().all(|&at| agrees(value, at)));
        picked.count() == values.len()
    };
    let mut fields: Vec<usize> =
        (0..first.len()).filter(|&at| values.iter().all(|value| agrees(value, at))).collect();
    if !picks_only_values(&fields) {
        return None;
    }
    for at in fields.clone() {
        let fewer: Vec<usize> = fields.iter().copied().filter(|&other| other != at).collect();
        if picks_only_values(&fewer) {
            fields = fewer;
        }
    }
    let (printer, declared) = (Printer::new(pack), &pack[*id].fields);
    let pairs = fields.iter().map(|&at| {
        format!("{} = {}", declared[at].key, printer.value(&first[at], &declared[at].ty))
    });
    let rest = (fields.len() < first.len()).then(|| "..".to_owned());
    Some(format!("{{ {} }}", pairs.chain(rest).collect::<Vec<_>>().join(", ")))
}

fn alternatives(printer: Printer, values: &[Value], ty: &Type, is_full: bool) -> String {
    let are_neighbours =
        |a: &Value, b: &Value| a.as_int().zip(b.as_int()).is_some_and(|(a, b)| a + 1 == b);
    let runs: Vec<&[Value]> = values.chunk_by(are_neighbours).collect();
    let is_long = matches!(values[0], Value::Struct(_) | Value::List(_) | Value::Map(_));
    let most = if is_long { 2 } else { MOST_NAMED };
    let named = if runs.len() > most && !is_full { most - 1 } else { runs.len() };
    let mut texts: Vec<String> = (runs[..named].iter())
        .map(|run| match run {
            [first, .., last] => {
                format!("{}..={}", printer.value(first, ty), printer.value(last, ty))
            }
            _ => printer.value(&run[0], ty).to_string(),
        })
        .collect();
    if named < runs.len() {
        texts.push(format!("… {} more", runs[named..].iter().map(|run| run.len()).sum::<usize>()));
    }
    texts.join(" | ")
}
