//! How the result of one call differs between the versions.

use std::collections::BTreeMap;

use statblock_core::model::{Type, Value};
use statblock_core::odds::{Fraction, TooMuchWork};

use crate::pairing::{Pairing, Side};
use statblock_inspect::{EntryId, EntryOdds, is_list, total};

/// What is known of the result of one call in one version.
#[derive(PartialEq, Eq, Hash)]
pub struct Results {
    /// Every result with its odds, unless they are lists and too many.
    pub outcomes: Option<Vec<(Value, Fraction)>>,
    /// The mean of an integer.
    pub mean: Option<Fraction>,
    /// For a list, the odds that it holds each entry.
    holds: BTreeMap<EntryId, Fraction>,
    /// For a list, the odds of each length.
    lengths: Vec<(Value, Fraction)>,
}

impl Results {
    /// Works out a call. Unless `is_whole`, lists are not listed, which is often far less work.
    pub fn of(
        entry_odds: &mut EntryOdds,
        ty: &Type,
        args: &[Value],
        is_whole: bool,
    ) -> Result<Self, TooMuchWork> {
        let (mut holds, mut lengths) = (BTreeMap::new(), Vec::new());
        let outcomes = if is_list(ty) {
            let outcomes = is_whole.then(|| entry_odds.few_lists(args).ok()).flatten();
            holds = match &outcomes {
                Some(outcomes) => entry_odds.entries_of(outcomes),
                None => entry_odds.one_by_one(args)?,
            };
            lengths = entry_odds.lengths(args)?.outcomes().to_vec();
            outcomes
        } else {
            Some(entry_odds.outcomes(args)?)
        };
        let mean = outcomes.as_ref().and_then(|outcomes| outcomes.mean());
        Ok(Self { outcomes: outcomes.map(|it| it.outcomes().to_vec()), mean, holds, lengths })
    }

    /// The result, if there is only one.
    pub fn certain(&self) -> Option<&Value> {
        match self.outcomes.as_deref() {
            Some([(value, _)]) => Some(value),
            _ => None,
        }
    }
}

/// Something about a result whose odds moved.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move {
    pub event: Event,
    pub old: Fraction,
    pub new: Fraction,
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
    /// How far the odds moved, from 0 to 1.
    pub fn size(&self) -> f64 {
        (self.new.to_f64() - self.old.to_f64()).abs()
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

    fn moves(self) -> Vec<Move> {
        let moved = self.0.into_values().filter(|(_, [old, new])| old != new);
        let mut moves: Vec<Move> = moved
            .filter_map(|(event, [old, new])| {
                Some(Move { event: event?, old: total(&old), new: total(&new) })
            })
            .filter(|it| it.old != it.new)
            .collect();
        // Rounded, so that moves of one size stay in the order of their keys.
        moves.sort_by_cached_key(|it| std::cmp::Reverse((it.size() as f32).to_bits()));
        moves
    }
}

/// What moved between two results of the given types, largest first.
///
/// Lists are told by what they hold and then by length. Only if neither moved are they compared
/// whole, in whatever order their elements come.
pub fn moves(pairing: &Pairing, old: (&Results, &Type), new: (&Results, &Type)) -> Vec<Move> {
    let sides = [(&pairing.old, old, false), (&pairing.new, new, true)];
    let are_lists = is_list(old.1) && is_list(new.1);
    if are_lists {
        let (mut holds, mut lengths) = (Tally::default(), Tally::default());
        for (side, (results, _), is_new) in sides {
            for (&entry, odds) in &results.holds {
                // A table that only one version has may have been renamed.
                let table = side.pack[entry.table].key.as_str();
                let is_shared = sides.iter().all(|it| it.0.pack.find_table(table).is_some());
                let table = Value::Str(if is_shared { table } else { "" }.into());
                let key = side.neutral(&Value::Entry(entry.position), &Type::Entry(entry.table));
                holds.add(
                    Value::Struct([table, key].into()),
                    Event::Holds { entry, is_new },
                    is_new,
                    odds,
                );
            }
            for (length, odds) in &results.lengths {
                lengths.add(
                    length.clone(),
                    Event::Length(length.as_int().unwrap_or(0)),
                    is_new,
                    odds,
                );
            }
        }
        let mut moves = holds.moves();
        moves.extend(lengths.moves());
        if !moves.is_empty() {
            return moves;
        }
    }
    let mut tally = Tally::default();
    for (side, (results, ty), is_new) in sides {
        let Some(outcomes) = &results.outcomes else { return Vec::new() };
        for (value, odds) in outcomes {
            tally.add(
                unordered(side, value, ty),
                Event::Is { value: value.clone(), is_new },
                is_new,
                odds,
            );
        }
    }
    tally.moves()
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
