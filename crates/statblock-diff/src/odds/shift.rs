//! How the result of one call differs between the versions.

use std::collections::BTreeMap;

use statblock_compare::{Pairing, Side};
use statblock_core::model::{Type, Value};
use statblock_core::odds::{Figure, Fraction, Method};
use statblock_inspect::{Answer, EntryId, is_list, total};

/// Numeric work may drop an outcome whose odds are below this, so a smaller move tells nothing.
const NEGLIGIBLE: f64 = 1e-12;

/// Something about a result whose odds moved.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    pub event: Event,
    old: (Fraction, Method),
    new: (Fraction, Method),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Event {
    /// The result is this value, of the new version unless only the old has it.
    Is { value: Value, is_new: bool },
    /// The list holds this entry, named likewise.
    Holds { entry: EntryId, is_new: bool },
    /// The list is this long.
    Length(i128),
}

impl Move {
    /// The old odds and the new.
    pub fn figures(&self) -> [Figure; 2] {
        [&self.old, &self.new].map(|(odds, method)| Figure::new(odds.clone(), *method))
    }

    /// How far the odds moved, from 0 to 1.
    pub fn size(&self) -> f64 {
        (self.new.0.to_f64() - self.old.0.to_f64()).abs()
    }

    /// Whether it is more than the noise of numeric work.
    fn is_real(&self) -> bool {
        let [old, new] = self.figures();
        let is_exact = old.method.max(new.method) == Method::Exact;
        old.differs_from(&new) && (is_exact || self.size() >= NEGLIGIBLE)
    }
}

/// The events of both versions, by a form that they share.
#[derive(Default)]
struct Tally<'a>(BTreeMap<Value, (Option<Event>, [Vec<&'a Fraction>; 2])>);

impl<'a> Tally<'a> {
    fn add(&mut self, key: Value, event: Event, is_new: bool, odds: &'a Fraction) {
        let (known, terms) = self.0.entry(key).or_default();
        if known.is_none() || is_new && terms[1].is_empty() {
            *known = Some(event);
        }
        terms[usize::from(is_new)].push(odds);
    }

    fn moves(self, methods: [Method; 2]) -> Vec<Move> {
        let moved = self.0.into_values().filter(|(_, [old, new])| old != new);
        let mut moves: Vec<Move> = moved
            .filter_map(|(event, [old, new])| {
                Some(Move {
                    event: event?,
                    old: (total(&old), methods[0]),
                    new: (total(&new), methods[1]),
                })
            })
            .filter(Move::is_real)
            .collect();
        // Rounded, so that moves of one size stay in the order of their keys.
        moves.sort_by_cached_key(|moved| std::cmp::Reverse((moved.size() as f32).to_bits()));
        moves
    }
}

/// What moved between two results of the given types, largest first.
///
/// Lists are told by what they hold and then by length. Only if neither moved are they compared
/// whole, in whatever order their elements come.
pub fn moves(pairing: &Pairing, old: (&Answer, &Type), new: (&Answer, &Type)) -> Vec<Move> {
    let sides = [(&pairing.old, old, false), (&pairing.new, new, true)];
    let methods = [old.0.method(), new.0.method()];
    let are_lists = is_list(old.1) && is_list(new.1);
    if are_lists {
        let parts =
            sides.map(|(side, (answer, ty), _)| (answer.holdings(side.pack, ty), answer.lengths()));
        let (mut holds, mut lengths) = (Tally::default(), Tally::default());
        for ((side, _, is_new), (holdings, own_lengths)) in sides.into_iter().zip(&parts) {
            for &(entry, ref held) in holdings.iter() {
                let table = match (is_new, side.others.table(entry.table)) {
                    (false, Some(table)) => Value::Entry(table.0),
                    (true, Some(_)) => Value::Entry(entry.table.0),
                    (_, None) => Value::None,
                };
                let key = side.neutral(&Value::Entry(entry.position), &Type::Entry(entry.table));
                let event = Event::Holds { entry, is_new };
                holds.add(Value::Struct([table, key].into()), event, is_new, &held.odds);
            }
            for (length, odds) in own_lengths.iter() {
                let event = Event::Length(length.as_int().unwrap_or(0));
                lengths.add(length.clone(), event, is_new, odds);
            }
        }
        let mut moves = holds.moves(methods);
        moves.extend(lengths.moves(methods));
        if !moves.is_empty() {
            return moves;
        }
    }
    let mut tally = Tally::default();
    for (side, (answer, ty), is_new) in sides {
        let Some(outcomes) = answer.outcomes() else { return Vec::new() };
        for (value, odds) in outcomes {
            tally.add(
                unordered(side, value, ty),
                Event::Is { value: value.clone(), is_new },
                is_new,
                odds,
            );
        }
    }
    tally.moves(methods)
}

fn unordered(side: &Side, value: &Value, ty: &Type) -> Value {
    match side.neutral(value, ty) {
        Value::List(elements) => {
            let mut elements = elements.to_vec();
            elements.sort();
            Value::List(elements.into())
        }
        other => other,
    }
}
