//! The values that a rule's selectors offer. Entries, enum values and truth values are there from
//! the start; integers and other open-ended types gain one value at a time while the budget lasts.

use std::collections::{HashSet, VecDeque};

use statblock_core::model::{Interval, Pack, RuleId, Type, Value};

use crate::inspect::{Coverage, Domain, Inputs, boundaries};

/// The most values of an open-ended parameter, which is enough for all of an `option<u8>`.
const MOST_VALUES: usize = 300;

/// The inputs so far, and the values that may join them.
pub struct Choices {
    pub inputs: Inputs,
    /// The parameters that can grow, in turn, with their further values.
    waiting: VecDeque<(usize, std::vec::IntoIter<Value>)>,
}

/// One more value for one parameter.
pub struct Extension {
    param: usize,
    value: Value,
    /// The calls that it adds.
    pub calls: Inputs,
}

impl Choices {
    /// The fewest inputs that are worth having, or a spread of them if they are past `most` calls.
    pub fn new(pack: &Pack, rule: RuleId, most: usize) -> Self {
        let mut inputs = Inputs::at(pack, rule, &boundaries(pack, rule));
        let mut waiting = VecDeque::new();
        for (param, domain) in inputs.domains.iter_mut().enumerate() {
            let mut values = match domain.coverage {
                Coverage::Boundaries(range) => integers(range, &domain.values),
                Coverage::Samples => varied(pack, &domain.values, &pack[rule].locals[param].ty),
                _ => continue,
            };
            values.truncate(MOST_VALUES);
            let mut values = values.into_iter();
            domain.values = values.next().into_iter().collect();
            waiting.push_back((param, values));
        }
        inputs.thin(most);
        Self { inputs, waiting }
    }

    /// The next value that keeps the inputs within `most` calls.
    pub fn propose(&mut self, most: usize) -> Option<Extension> {
        while let Some((param, mut values)) = self.waiting.pop_front() {
            let Some(value) = values.next() else { continue };
            let count = self.inputs.count();
            if count + count / self.inputs.domains[param].values.len() <= most {
                self.waiting.push_back((param, values));
                let mut calls = self.inputs.clone();
                calls.domains[param].values = vec![value.clone()];
                return Some(Extension { param, value, calls });
            }
        }
        None
    }

    pub fn accept(&mut self, Extension { param, value, .. }: Extension) {
        let Domain { values, coverage } = &mut self.inputs.domains[param];
        values.insert(values.partition_point(|other| *other < value), value);
        if let Coverage::Boundaries(range) = *coverage
            && values.iter().filter_map(Value::as_int).count() as i128 > range.max - range.min
        {
            *coverage = Coverage::All;
        }
    }
}

/// The integers that a reader is likeliest to ask about, first to last: round ones, those that the
/// rule names, and small ones, by turns.
fn integers(range: Interval, named: &[Value]) -> Vec<Value> {
    let origin = 0.clamp(range.min, range.max);
    let mut by_size: Vec<i128> = named.iter().filter_map(Value::as_int).collect();
    by_size.sort_by_key(|int| int.abs());
    let tens = (1..5).flat_map(|power| [1, 2, 3, 5].map(|digit| digit * 10i128.pow(power)));
    let round = [10, 5].into_iter().chain(tens).collect();
    let small = (0..MOST_VALUES as i128).flat_map(|step| [origin + step, origin - step]).collect();

    let kinds = [round, by_size, small].map(|mut kind: Vec<i128>| {
        kind.retain(|&int| range.contains(int));
        kind
    });
    let mut seen = HashSet::new();
    let by_turns =
        (0..2 * MOST_VALUES).flat_map(|turn| kinds.iter().filter_map(move |it| it.get(turn)));
    let integers = by_turns.filter(|&&int| seen.insert(int)).map(|&int| Value::Int(int));
    named.iter().filter(|value| **value == Value::None).cloned().chain(integers).collect()
}

/// `samples`, and if they are structs, the first with each truth value or plain enum changed in turn.
fn varied(pack: &Pack, samples: &[Value], ty: &Type) -> Vec<Value> {
    let mut values = samples.to_vec();
    if let Type::Struct(id) = ty.required()
        && let Some(Value::Struct(first)) = samples.iter().find(|value| **value != Value::None)
    {
        for (position, field) in pack[*id].fields.iter().enumerate() {
            let others: Vec<Value> = match field.ty {
                Type::Bool => vec![Value::Bool(false), Value::Bool(true)],
                Type::Enum(id) if pack[id].is_plain() => {
                    (0..pack[id].variants.len().min(MOST_VALUES))
                        .map(|at| Value::Variant(at, None))
                        .collect()
                }
                _ => continue,
            };
            for other in others {
                let mut fields = first.to_vec();
                fields[position] = other;
                let value = Value::Struct(fields.into());
                if values.len() < MOST_VALUES && !values.contains(&value) {
                    values.push(value);
                }
            }
        }
    }
    values
}
