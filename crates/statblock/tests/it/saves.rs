use serde_json::{from_str, to_string};
use statblock::{Chance, Dice, List, StrMap};

#[test]
fn dice_and_chances_are_saved_as_they_display() {
    for dice in ["0d6", "-5", "2d4+1", "-1d4+2", "1d8+2d6-1", "2d1000000000-1000000000"] {
        let json = format!("\"{dice}\"");
        assert_eq!(to_string(&from_str::<Dice>(&json).unwrap()).unwrap(), json);
    }
    assert_eq!(from_str::<Dice>("\"2d4+1\"").unwrap(), Dice::new(2, 4).plus(1));
    assert_eq!(from_str::<Chance>("\"2/6\"").unwrap(), Chance::new(1, 3));
}

#[test]
fn a_save_takes_what_a_pack_takes() {
    let dice = from_str::<List<Dice, 4>>(r#"["1d8 + 2", "D8", 5, -5]"#).unwrap();
    assert_eq!(dice, [Dice::new(1, 8).plus(2), Dice::new(1, 8), Dice::fixed(5), Dice::fixed(-5)]);
    let chances = from_str::<List<Chance, 4>>(r#"["1 in 10", "10%", 0.1, 1]"#).unwrap();
    assert_eq!(chances, [10, 10, 10, 1].map(|out_of| Chance::new(1, out_of)));
    assert!(from_str::<Dice>("1.5").is_err() && from_str::<Chance>("25").is_err());
}

#[test]
fn what_is_past_a_limit_is_an_error() {
    for dice in
        ["", "d", "2d", "1d6+", "--1", "2d1000000000", "2000000000", "é", &"+1d2".repeat(65)]
    {
        let error = from_str::<Dice>(&format!("\"{dice}\"")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("invalid dice `{dice}`")), "{error}");
    }
    for chance in ["1/0", "0/0", "3/2", "-1/2", "half"] {
        assert!(from_str::<Chance>(&format!("\"{chance}\"")).is_err(), "{chance}");
    }
    assert!(from_str::<List<u8, 2>>("[1, 2, 3]").unwrap_err().to_string().contains("at most 2"));
    assert!(
        from_str::<StrMap<u8>>(r#"{"a": 1, "a": 2}"#)
            .unwrap_err()
            .to_string()
            .contains("duplicate")
    );
}

#[test]
fn loading_again_takes_no_more_memory() {
    let load = |json| from_str::<StrMap<&[f32]>>(json).unwrap();
    let (first, again) = (load(r#"{"b": [0.5], "a": []}"#), load(r#"{"a": [], "b": [0.5]}"#));
    assert_eq!(first.as_slice(), [("a", &[][..]), ("b", &[0.5])]);
    assert!(std::ptr::eq(first.as_slice(), again.as_slice()));
    assert_ne!(first, load(r#"{"a": [], "b": [0.25]}"#));
}

#[test]
fn tuples_arrays_and_references_are_saved_as_what_they_hold() {
    let json = r#"{"a":[[1,"2d4"],[0.5,"inf"],7]}"#;
    let map = from_str::<StrMap<((u8, Dice), [f32; 2], &u8)>>(json).unwrap();
    assert_eq!(map.get("a"), Some(((1, Dice::new(2, 4)), [0.5, f32::INFINITY], &7)));
    assert_eq!(to_string(&map).unwrap(), json);
    for wrong in [r#"{"a":[1]}"#, r#"{"a":[1,2,3]}"#] {
        assert!(
            from_str::<StrMap<[u8; 2]>>(wrong).is_err()
                && from_str::<StrMap<(u8, u8)>>(wrong).is_err()
        );
    }
}
