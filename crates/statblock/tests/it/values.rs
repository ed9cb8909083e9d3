use statblock::{Chance, Dice, List, StrMap, Term};

#[test]
fn dice_know_their_range_and_spelling() {
    const CASES: [(Dice, &str, i32, i32); 5] = [
        (Dice::new(0, 6), "0d6", 0, 0),
        (Dice::new(3, 0).plus(2), "3d0+2", 2, 2),
        (Dice::fixed(-5), "-5", -5, -5),
        (Dice::sum(&[Term::minus(1, 4)], 2), "-1d4+2", -2, 1),
        (Dice::sum(&[Term::plus(1, 8), Term::plus(2, 6)], -1), "1d8+2d6-1", 2, 19),
    ];
    for (dice, spelling, min, max) in CASES {
        assert_eq!((dice.to_string().as_str(), dice.min(), dice.max()), (spelling, min, max));
        for (other, ..) in CASES {
            assert_eq!(dice.same(other), dice == other);
        }
    }
    assert_eq!(Dice::sum(&const { [Term::plus(2, 6)] }, 0), Dice::new(2, 6));
    assert_eq!(format!("{:>5}|{:*^7}", Dice::new(2, 6), Chance::new(1, 2)), "  2d6|**1/2**");
}

#[test]
fn dice_past_the_limit_cannot_be_made() {
    let most = Dice::checked_new(1, 1_000_000_000).unwrap();
    assert_eq!((most.checked_plus(1), most.checked_plus(i32::MIN)), (None, None));
    assert_eq!(Dice::checked_new(u32::MAX, u32::MAX), None);
    assert!(std::panic::catch_unwind(|| Dice::new(2, 500_000_001)).is_err());
    assert!(std::panic::catch_unwind(|| Dice::sum(&const { [Term::plus(1, 2); 65] }, 0)).is_err());
}

#[test]
fn a_ratio_is_held_between_never_and_always() {
    let cases = [
        (5, 2, "1/1"),
        (-1, 2, "0/1"),
        (1, -2, "0/1"),
        (-2, -4, "1/2"),
        (1, 0, "1/1"),
        (-1, 0, "0/1"),
        (0, 0, "0/1"),
    ];
    for (a, b, held) in cases {
        assert_eq!(Chance::ratio(a, b).to_string(), held);
    }
    assert!(Chance::new(u64::MAX - 2, u64::MAX - 1) < Chance::new(u64::MAX - 1, u64::MAX));
}

#[test]
fn a_list_is_its_elements_alone() {
    let mut list = List::<_, 3>::new();
    assert_eq!((list.first(), format!("{list:?}")), (None, "[]".to_owned()));
    assert!(list.push(7) && list.push(2));
    assert_eq!(list, List::<_, 9>::of(&[7, 2]));
    assert_ne!(list, [7, 2, 7]);
    assert!(!list.push_all(&[5, 6]));
    list.sort();
    assert_eq!(list.into_iter().rev().collect::<Vec<_>>(), [7, 5, 2]);
}

#[test]
fn a_map_finds_each_key_and_no_other() {
    const MAP: StrMap<u8> = StrMap::of(&[("", 0), ("a", 1), ("ab", 2), ("b", 3), ("é", 4)]);
    assert!(MAP.iter().all(|(key, value)| MAP.get(key) == Some(value)));
    assert!(["aa", "c", "éé"].iter().all(|key| !MAP.contains_key(key)));
    assert!(std::panic::catch_unwind(|| StrMap::of(&[("b", 0), ("a", 0)])).is_err());
}
