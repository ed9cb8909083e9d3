use std::fmt::Debug;

use statblock::{Chance, Dice, Explorer, Fraction, OddsError, Roller, Term, from_fn, odds};

fn shown<T: Debug + PartialEq>(run: impl FnMut(&mut Explorer) -> T) -> String {
    format!("{:?}", odds(run).unwrap())
}

#[test]
fn outcomes_are_grouped_and_reduced() {
    assert_eq!(shown(|_| 'x'), "[('x', 1/1)]");
    assert_eq!(shown(|rng| rng.below(6) % 4), "[(0, 1/3), (1, 1/3), (2, 1/6), (3, 1/6)]");
    assert_eq!(shown(|rng| rng.dice(2, 2)), "[(2, 1/4), (3, 1/2), (4, 1/4)]");
}

#[test]
fn steps_agree_with_single_draws() {
    fn encounter(rng: &mut dyn Roller) -> i64 {
        const DICE: Dice = Dice::sum(&[Term::plus(2, 3), Term::minus(1, 2)], 1);
        match rng.weighted(&[2, 0, 3, 1]) {
            Some(0) => rng.roll(DICE).into(),
            Some(2) if rng.chance(Chance::new(2, 7)) => rng.dice(4, 1),
            _ => {
                let count = rng.die(3);
                rng.dice(count, 4)
            }
        }
    }
    let sorted = |mut odds: Vec<(i64, Fraction)>| {
        odds.sort();
        odds
    };
    let by_draws = sorted(odds(|rng| encounter(&mut from_fn(|n| rng.below(n)))).unwrap());
    assert_eq!(sorted(odds(|rng| encounter(rng)).unwrap()), by_draws);
    assert_eq!(by_draws.iter().map(|(_, odds)| odds).sum::<Fraction>(), Fraction::new(1, 1));
}

#[test]
fn dice_chances_and_picks_are_one_step_each() {
    let mut runs = 0;
    let all = odds(|rng| {
        runs += 1;
        (rng.dice(20, 10), rng.chance(Chance::new(1, u64::MAX)), rng.weighted(&[1 << 60, 1 << 60]))
    });
    assert_eq!(all.unwrap()[0].1.to_string(), format!("1/36893488147419103230{}", "0".repeat(20)));
    // The first path is run again at the end.
    assert_eq!(runs, 181 * 2 * 2 + 1);
}

#[test]
fn denominators_may_be_any_size() {
    let lowest = odds(|rng| rng.dice(400, 10)).unwrap().swap_remove(0).1;
    assert_eq!((lowest.to_string(), lowest.to_parts()), (format!("1/1{}", "0".repeat(400)), None));
    let high = odds(|rng| rng.dice(100, 20) > 1050).unwrap().swap_remove(1).1;
    assert!((0.496..0.497).contains(&high.to_f64()), "{}", high.to_f64());
}

#[test]
fn too_much_is_refused() {
    assert_eq!(odds(|rng| rng.below(u64::MAX)), Err(OddsError::TooManyPaths));
    assert_eq!(odds(|rng| rng.dice(i64::MAX, i64::MAX)), Err(OddsError::TooManyPaths));
    assert_eq!(odds(|rng| rng.dice(100_000, 6)), Err(OddsError::TooMuchWork));
    assert_eq!(odds(|rng| rng.die(2000) < rng.die(2000)), Err(OddsError::TooManyPaths));
}

#[test]
fn endless_closures_are_refused() {
    assert_eq!(odds(|rng| while rng.die(6) == 1 {}), Err(OddsError::PathTooLong));
    assert_eq!(odds(|rng| while rng.die(2) == 2 {}), Err(OddsError::PathTooLong));
    assert_eq!(odds(|rng| while rng.die(6) < 7 {}), Err(OddsError::PathTooLong));
}

#[test]
fn closures_with_state_are_refused() {
    let mut runs = 0;
    let mut count = || {
        runs += 1;
        runs
    };
    assert_eq!(odds(|rng| rng.die(6) + count()), Err(OddsError::NotRepeatable));
    assert_eq!(odds(|rng| rng.die(count())), Err(OddsError::NotRepeatable));
    let mut is_first = true;
    let run = |rng: &mut Explorer| std::mem::take(&mut is_first) && rng.die(2) == 1;
    assert_eq!(odds(run), Err(OddsError::NotRepeatable));
}

#[test]
#[should_panic(expected = "the game's own fault")]
fn a_panic_in_the_closure_comes_through() {
    let _ = odds(|rng| assert!(rng.die(6) < 6, "the game's own fault"));
}
