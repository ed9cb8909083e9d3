//! Each operation against `num-bigint`'s.

use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{Integer, Natural};

/// Digits at the edges make the long carries and the wrong guesses that random ones never do.
fn numbers() -> impl Strategy<Value = BigUint> {
    const EDGES: &[u64] = &[0, 1, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, u64::MAX - 1, u64::MAX];
    let lengths = prop_oneof![6 => 0..5usize, 1 => 0..150usize];
    let digits = lengths.prop_flat_map(|len| {
        let of = |digit: BoxedStrategy<u64>| prop::collection::vec(digit, len);
        let mixed = prop_oneof![select(EDGES), any::<u64>()];
        prop_oneof![of(select(EDGES).boxed()), of(mixed.boxed()), Just(vec![u64::MAX; len])]
    });
    digits.prop_map(|digits| digits.iter().fold(BigUint::ZERO, |high, low| (high << 64) + low))
}

fn ours(number: &BigUint) -> Natural {
    Natural::from_halves(&number.to_u32_digits())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases * 12,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arithmetic_is_the_librarys(a in numbers(), b in numbers()) {
        let (x, y) = (ours(&a), ours(&b));
        prop_assert_eq!(x.cmp(&y), a.cmp(&b));
        let mut sum = x.clone();
        sum += &y;
        prop_assert_eq!(&sum, &ours(&(&a + &b)));
        prop_assert_eq!(&(&sum - &y), &x);
        let product = &a * &b;
        prop_assert_eq!(&x * &y, ours(&product));
        if !y.is_zero() {
            for a in [&product + &b - 1u8, product, a] {
                prop_assert_eq!(ours(&a).div_rem(&y), (ours(&(&a / &b)), ours(&(&a % &b))));
            }
        }
    }

    #[test]
    fn conversions_are_the_librarys(a in numbers(), lowest in 0..400usize, exponent in 0..6u32) {
        let x = ours(&a);
        prop_assert_eq!(x.to_string(), a.to_string());
        prop_assert_eq!(x.to_halves(), a.to_u32_digits());
        prop_assert_eq!(x.bits() as u64, a.bits());
        prop_assert_eq!(x.to_u128(), u128::try_from(&a).ok());
        prop_assert_eq!(Natural::new(x.bits_from(lowest)), ours(&((&a >> lowest) & BigUint::from(u128::MAX))));
        prop_assert_eq!(x.pow(exponent), ours(&a.pow(exponent)));
    }

    #[test]
    fn signs_are_the_librarys(a in "[-+]?[0-9]{1,2}|[-+]?[0-9]{38,40}", b in "-?[0-9]{1,2}|-?[0-9]{39}") {
        let [x, y] = [&a, &b].map(|text| Integer::parse(text).unwrap());
        let [a, b] = [a, b].map(|text| text.parse::<BigInt>().unwrap());
        prop_assert_eq!(x.to_i128(), i128::try_from(&a).ok());
        prop_assert_eq!(x.times(&y).to_string(), (&a * &b).to_string());
        let mut sum = x;
        sum += &y;
        prop_assert_eq!(sum.to_string(), (a + b).to_string());
    }
}

#[test]
fn only_figures_are_a_number() {
    assert_eq!(["", "-", "--1", "1.0", "inf"].map(Integer::parse), [const { None }; 5]);
}
