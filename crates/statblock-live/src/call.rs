//! Calling a rule under live content.

use std::sync::{Arc, PoisonError};

use statblock::{Chance, Dice, Roller};
use statblock_compare::admit::Unaffected;
use statblock_core::interpret::RemovedEntries;
use statblock_core::model::Value;

use crate::convert::{Lift, Lower, parts};
use crate::loaded::{Dispatch, Removed, Version};
use crate::member::Member;
use crate::numbers::{Numbers, RawId};

/// What takes a rule's result, and the ids that it is in terms of.
type Taker<'a> = &'a mut dyn FnMut(&Value, &Numbers);

impl Member {
    /// The result of a random rule, or `None` if the compiled function is to give it.
    #[inline]
    pub fn roll<T: Lift>(
        &'static self,
        rule: usize,
        args: &[&dyn Lower],
        rng: &mut (impl Roller + ?Sized),
    ) -> Option<T> {
        if self.state.generation() == 0 {
            return None;
        }
        let mut result = None;
        let take = &mut |value: &Value, numbers: &Numbers| result = Some(T::lift(value, numbers));
        self.evaluate(rule, args, &mut Lent(rng), take);
        result
    }

    /// The result of a rule that is not random, or `None` if the compiled function is to give it.
    #[inline]
    pub fn call<T: Lift>(&'static self, rule: usize, args: &[&dyn Lower]) -> Option<T> {
        self.roll(rule, args, &mut statblock::from_fn(|_| unreachable!("it is not random")))
    }

    fn evaluate(
        &'static self,
        rule: usize,
        args: &[&dyn Lower],
        rng: &mut dyn Roller,
        take: Taker,
    ) {
        let is_compiled = |version: &Version| {
            let Dispatch { unaffected, open_args, .. } = &version.rules[rule];
            let is_unaffected = match unaffected {
                Unaffected::Nowhere => false,
                Unaffected::Everywhere => true,
                Unaffected::ForEntries(entries) => {
                    version.numbers.entry_of(args[0]).is_some_and(|entry| entries[entry])
                }
            };
            is_unaffected && version.numbers.shares_with_compiled(args, open_args)
        };
        let content = self.state.current();
        let version = content.as_ref().map(|content| &content.version).or(self.compiled_if_known());
        if let Some(version) = version.filter(|version| !is_compiled(version)) {
            self.interpret(version, rule, args, rng, take);
        }
    }

    fn interpret(
        &'static self,
        version: &Version,
        rule: usize,
        args: &[&dyn Lower],
        rng: &mut dyn Roller,
        take: Taker,
    ) {
        version.numbers.lend_lowered(args, |values, missed| {
            if !missed.is_empty() {
                let last = self.state.last_contents(missed);
                let last = last.iter().map(|content| &content.version);
                let others = last.chain(self.compiled_if_known());
                let others = others.filter(|&other| !std::ptr::eq(other, version));
                for version in [version].into_iter().chain(others) {
                    let removed = self.removed_from(version);
                    let (values, _) = removed.numbers.lower(args);
                    let called = version.rule(rule);
                    if let Some(result) = removed.entries.call(&version.model, called, &values, rng)
                    {
                        return take(&result, &removed.numbers);
                    }
                }
                // No content had a row for these entries together, so their stand-ins serve.
            }
            take(&version.interpreter.call(version.rule(rule), values, rng), &version.numbers);
        });
    }

    /// The entry, as it last was, of each id that `version` lacks.
    fn removed_from(&'static self, version: &Version) -> Arc<Removed> {
        let epoch = self.homes().map(|home| home.state.epoch()).sum();
        let mut known = version.removed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(removed) = known.as_ref().filter(|removed| removed.epoch == epoch) {
            return removed.clone();
        }
        let mut numbers = version.numbers.clone();
        let mut last_entries = vec![Vec::new(); numbers.tables.len()];
        for home in self.homes() {
            for table in home.built.tables {
                let place = numbers.place(home.state.home(), table.position);
                let last = |number| {
                    let id = RawId { table: table.position, number };
                    Some((number, home.state.last_entry(id).or((table.built_in)(number))?))
                };
                for (number, entry) in (0..).map_while(last) {
                    if numbers.tables[place].position(number).is_none() {
                        numbers.tables[place].push(number as u16);
                        last_entries[place].push(entry as &dyn Lower);
                    }
                }
            }
        }
        let lowered = last_entries.iter().map(|entries| numbers.lower(entries).0);
        let fields =
            lowered.map(|entries| entries.iter().map(|entry| parts(entry).to_vec()).collect());
        let entries = RemovedEntries(fields.collect());
        known.insert(Arc::new(Removed { epoch, numbers, entries })).clone()
    }
}

/// Makes a roller that may be unsized into a `dyn Roller`, with all that it overrides.
struct Lent<'a, R: ?Sized>(&'a mut R);

macro_rules! forward {
    ($($method:ident($($arg:ident: $ty:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $method(&mut self, $($arg: $ty),*) $(-> $result)? {
            self.0.$method($($arg),*)
        }
    )*};
}

impl<R: Roller + ?Sized> Roller for Lent<'_, R> {
    forward! {
        below(n: u64) -> u64;
        die(sides: i64) -> i64;
        dice(count: i64, sides: i64) -> i64;
        roll(dice: Dice) -> i32;
        chance(chance: Chance) -> bool;
        weighted(weights: &[u64]) -> Option<usize>;
        __ticket(total: u64) -> u64;
        __landed(run: u64);
    }
}
