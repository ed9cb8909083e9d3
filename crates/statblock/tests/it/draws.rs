//! The calls of `below` that each method makes. Seeded games depend on these never changing.

use statblock::__private::{Weights, guide_slots};
use statblock::{Chance, Dice, Roller, Term, from_fn};

/// What `run` gives when its draws are answered from `answers`, and the bounds that it asked for.
fn scripted<T>(answers: &[u64], run: impl FnOnce(&mut dyn Roller) -> T) -> (T, Vec<u64>) {
    let mut asked = Vec::new();
    let result = run(&mut from_fn(|n| {
        asked.push(n);
        answers[asked.len() - 1]
    }));
    (result, asked)
}

#[test]
fn a_die_is_one_draw_plus_one() {
    assert_eq!(scripted(&[0], |rng| rng.die(6)), (1, vec![6]));
    assert_eq!(scripted(&[0], |rng| rng.die(1)), (1, vec![1]));
    assert_eq!(scripted(&[5, 0, 2], |rng| rng.dice(3, 6)), (10, vec![6, 6, 6]));
}

#[test]
fn no_dice_or_no_sides_make_no_draw() {
    for (count, sides) in [(0, 6), (-1, 6), (3, 0), (i64::MAX, -1)] {
        assert_eq!(scripted(&[], |rng| rng.dice(count, sides)), (0, vec![]));
    }
}

#[test]
fn terms_are_rolled_as_written() {
    const DICE: Dice = Dice::sum(&[Term::plus(1, 8), Term::plus(0, 4), Term::minus(2, 6)], 20);
    assert_eq!(scripted(&[7, 0, 2], |rng| rng.roll(DICE)), (8 - 4 + 20, vec![8, 6, 6]));
}

#[test]
fn a_chance_draws_below_its_reduced_denominator() {
    assert_eq!(scripted(&[1], |rng| rng.chance(Chance::new(40, 100))), (true, vec![5]));
    assert_eq!(scripted(&[2], |rng| rng.chance(Chance::new(40, 100))), (false, vec![5]));
    assert_eq!(scripted(&[], |rng| rng.chance(Chance::new(0, 7))), (false, vec![]));
    assert_eq!(scripted(&[], |rng| rng.chance(Chance::new(7, 7))), (true, vec![]));
}

#[test]
fn a_weighted_pick_is_one_draw_below_the_total() {
    for (ticket, row) in [(0, 1), (1, 1), (2, 3), (5, 3)] {
        assert_eq!(scripted(&[ticket], |rng| rng.weighted(&[0, 2, 0, 4, 0])), (Some(row), vec![6]));
    }
    assert_eq!(scripted(&[], |rng| rng.weighted(&[0, 0])), (None, vec![]));
}

#[test]
fn a_draw_out_of_range_counts_as_the_highest() {
    let mut wild = from_fn(|_| u64::MAX);
    assert_eq!(wild.roll(Dice::new(3, 6)), 18);
    assert_eq!(wild.dice(3, i64::MAX), i64::MAX);
    assert_eq!(wild.weighted(&[1, 2, 0]), Some(1));
    assert!(!wild.chance(Chance::new(99, 100)));
}

#[test]
fn a_constant_table_picks_as_its_weights_do() {
    macro_rules! check {
        ($weights:expr) => {{
            const WEIGHTS: [u64; $weights.len()] = $weights;
            let table = Weights::<_, { guide_slots(&WEIGHTS) }>::new(&WEIGHTS);
            let ends = (1..=WEIGHTS.len()).map(|rows| WEIGHTS[..rows].iter().sum());
            let edges = ends.flat_map(|end: u64| [end.saturating_sub(1), end]);
            for ticket in edges.chain(0..2000).chain([u64::MAX]) {
                let expected = scripted(&[ticket], |rng| rng.weighted(&WEIGHTS));
                assert_eq!(scripted(&[ticket], |rng| table.pick(rng)), expected, "{ticket}");
            }
        }};
    }
    check!([0, 0]);
    check!([0, 3, 0, 1, 20, 0]);
    check!([1, 0, 999, 1, 1, 0, 500]);
    check!([1u64, 1 << 62, 1, 1, (1 << 62) - 4]);
}
