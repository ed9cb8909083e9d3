//! The API of `statblock`, with every feature.

use std::cmp::Ordering;
use std::convert::Infallible;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Sum;
use std::ops::{Add, DerefMut, Mul};

use serde::{Serialize, de::DeserializeOwned};
use statblock::{
    Chance, Dice, Explorer, Fraction, FromFn, List, ListIter, OddsError, Roller, SetIter, StrMap,
    Term, UnknownKey, from_fn, odds,
};

use crate::sample::Seeded;
use crate::transcript::Transcript;

type Bytes = List<u8, 4>;
type Script = fn(u64) -> u64;
type Odds = Result<Vec<(u8, Fraction)>, OddsError>;
type Pairs = &'static [(&'static str, u8)];

implement!(Chance, Dice, Term, Bytes, StrMap<u8>: Copy + Eq + Hash + Debug + Send + Sync + Unpin);
implement!(Chance, Dice, Bytes, StrMap<u8>: Serialize + DeserializeOwned);
implement!(Chance, Fraction: Clone + Ord + Hash + Debug + Display + Send + Sync);
implement!(Fraction: Add<Output = Fraction> + Mul<Output = Fraction> + From<Chance> + Sum);
implement!(Bytes: Default + Ord + DerefMut<Target = [u8]> + AsRef<[u8]> + PartialEq<[u8; 2]>);
implement!(Bytes: IntoIterator<Item = u8, IntoIter = ListIter<u8, 4>> + PartialEq<Vec<u8>>);
implement!(&Bytes: IntoIterator<Item = &'static u8>);
implement!([u8], &[u8], [u8; 2]: ?Sized + PartialEq<Bytes>);
implement!(ListIter<u8, 4>: Clone + Debug + DoubleEndedIterator + ExactSizeIterator);
implement!(SetIter<u8, 1>: Clone + Debug + ExactSizeIterator<Item = u8>);
implement!(StrMap<u8>: Default + IntoIterator<Item = (&'static str, u8)>);
implement!(UnknownKey, OddsError: Clone + Eq + Error + Send + Sync + 'static);
implement!(FromFn<Script>, OddsError: Copy + Debug);
implement!(FromFn<Script>, Explorer: Roller + Debug);

signatures! {
    Chance::new => fn(u64, u64) -> Chance;
    Chance::numerator => fn(Chance) -> u64;
    Chance::denominator => fn(Chance) -> u64;
    Chance::complement => fn(Chance) -> Chance;
    Chance::to_f64 => fn(Chance) -> f64;
    Chance::compare => fn(Chance, Chance) -> Ordering;
    Term::plus => fn(u32, u32) -> Term;
    Term::minus => fn(u32, u32) -> Term;
    Term::count => fn(Term) -> u32;
    Term::sides => fn(Term) -> u32;
    Term::is_negative => fn(Term) -> bool;
    Dice::LIMIT => i32;
    Dice::MAX_TERMS => usize;
    Dice::new => fn(u32, u32) -> Dice;
    Dice::fixed => fn(i32) -> Dice;
    Dice::sum => fn(&'static [Term], i32) -> Dice;
    Dice::plus => fn(Dice, i32) -> Dice;
    Dice::checked_new => fn(u32, u32) -> Option<Dice>;
    Dice::checked_plus => fn(Dice, i32) -> Option<Dice>;
    Dice::terms => fn(&Dice) -> &[Term];
    Dice::bonus => fn(Dice) -> i32;
    Dice::min => fn(Dice) -> i32;
    Dice::max => fn(Dice) -> i32;
    Dice::mean => fn(Dice) -> f64;
    Dice::same => fn(Dice, Dice) -> bool;
    Bytes::CAPACITY => usize;
    Bytes::new => fn() -> Bytes;
    Bytes::of => fn(&[u8]) -> Bytes;
    Bytes::as_slice => fn(&Bytes) -> &[u8];
    Bytes::len => fn(&Bytes) -> usize;
    Bytes::is_empty => fn(&Bytes) -> bool;
    Bytes::push => fn(&mut Bytes, u8) -> bool;
    Bytes::push_all => fn(&mut Bytes, &[u8]) -> bool;
    StrMap::of => fn(Pairs) -> StrMap<u8>;
    StrMap::get => fn(&StrMap<u8>, &str) -> Option<u8>;
    StrMap::contains_key => fn(&StrMap<u8>, &str) -> bool;
    StrMap::as_slice => fn(&StrMap<u8>) -> Pairs;
    Fraction::new => fn(u128, u128) -> Fraction;
    Fraction::to_parts => fn(&Fraction) -> Option<(u128, u128)>;
    Fraction::to_f64 => fn(&Fraction) -> f64;
    OddsError::MAX_PATHS => u64;
    OddsError::MAX_DRAWS => usize;
    OddsError::TooManyPaths => OddsError;
    OddsError::TooMuchWork => OddsError;
    OddsError::NotRepeatable => OddsError;
    from_fn => fn(Script) -> FromFn<Script>;
    odds => fn(fn(&mut Explorer) -> u8) -> Odds;
}

const MIXED: Dice = Dice::sum(&[Term::plus(2, 6), Term::minus(1, 4)], 1);
const MAP: StrMap<u8> = StrMap::of(&[("a", 1), ("b", 2)]);

const _: () = {
    let third = Chance::new(2, 6);
    assert!(third.numerator() == 1 && third.complement().denominator() == 3);
    assert!(Chance::NEVER.compare(third).is_lt() && Chance::ALWAYS.to_f64() == 1.0);

    let dice = MIXED;
    let last = dice.terms()[1];
    assert!(last.is_negative() && last.count() == 1 && last.sides() == 4);
    assert!(dice.min() == -1 && dice.max() == 12 && dice.mean() == 5.5 && dice.bonus() == 1);
    assert!(Dice::new(2, 6).plus(1).same(Dice::checked_new(2, 6).unwrap().plus(1)));
    assert!(Dice::fixed(Dice::LIMIT).checked_plus(1).is_none());
    assert!(Dice::LIMIT == 1_000_000_000 && Dice::MAX_TERMS == 64);

    let mut list = Bytes::of(&[1]);
    assert!(list.push(2) && list.push_all(&[3, 4]) && !list.push(5));
    assert!(list.len() == Bytes::CAPACITY && list.as_slice()[3] == 4 && Bytes::new().is_empty());

    assert!(MAP.get("b").unwrap() == 2 && !MAP.contains_key("B"));
    assert!(MAP.len() == MAP.as_slice().len() && StrMap::<u8>::EMPTY.is_empty());
};

#[test]
fn values_read_as_they_did() {
    assert_eq!(format!("{MIXED} {:>4}", Chance::new(2, 6)), "2d6-1d4+1  1/3");
    assert!(MAP.iter().eq(MAP.keys().zip(MAP.values())));
    assert!(Bytes::of(&[1, 2]).into_iter().rev().eq([2, 1]));
}

/// A `rand_core` generator, and so a roller.
struct Words(Seeded);

impl rand_core::TryRng for Words {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        unreachable!("rollers draw whole words")
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.below(u64::MAX))
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        unreachable!("rollers draw whole words")
    }
}

#[test]
fn rollers_draw_as_they_did() {
    let mut transcript = Transcript::default();
    transcript.calls("methods", &|samples, rng| {
        let n = samples.below(9);
        let rolls: (i64, i64, i32) =
            (rng.die(n as i64), rng.dice(n as i64 - 1, 6), rng.roll(MIXED));
        let picks: (bool, Option<usize>) =
            (rng.chance(Chance::new(n, 8)), rng.weighted(&[n, 0, n]));
        Box::new((rolls, picks))
    });
    transcript.calls("rand", &|samples, _| {
        let mut words = Words(Seeded::new(samples.below(1 << 32)));
        Box::new(([1, 6, 1000, (1 << 63) + 1].map(|n| words.below(n)), words.0.asked.len()))
    });
    transcript.value("too high", &from_fn(|n| n + 5).die(6));
    transcript.assert_released("rollers");
}

#[test]
fn odds_are_exact() {
    let odds = odds(|rng| rng.dice(2, 6) == 7).unwrap();
    let (_, seven) = odds.iter().find(|(is_seven, _)| *is_seven).unwrap();
    assert_eq!((seven.to_string(), seven.to_parts()), ("1/6".to_owned(), Some((1, 6))));
    assert_eq!(odds.iter().map(|(_, chance)| chance).sum::<Fraction>(), Fraction::new(1, 1));
    assert_eq!((seven.clone() + Chance::new(1, 3).into()).to_f64(), 0.5);

    let endless =
        statblock::odds(|rng| (0..=OddsError::MAX_DRAWS).map(|_| rng.die(2)).sum::<i64>());
    assert_eq!(endless, Err(OddsError::PathTooLong));
}
