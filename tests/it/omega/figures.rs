//! The figures in the two pages' tables.

use statblock_bestiary::omega::{Colour, Harm, MonsterId};

#[test]
fn the_fnord_is_a_purple_f_that_anything_kills() {
    let fnord = MonsterId::Fnord.get();
    assert_eq!((fnord.glyph, fnord.colour), ('f', Colour::Purple));
    assert_eq!((fnord.level, fnord.hp, fnord.hit, fnord.defense), (1, 1, 0, 0));
    assert!(fnord.immunities.is_empty());
}

#[test]
fn the_phantom_is_a_grey_p_with_four_immunities() {
    let phantom = MonsterId::Phantom.get();
    assert_eq!((phantom.glyph, phantom.colour), ('p', Colour::Grey));
    assert_eq!((phantom.level, phantom.hp, phantom.hit, phantom.defense), (2, 1, 20, 0));
    let immunities = [Harm::Physical, Harm::Poison, Harm::Fear, Harm::Sleep];
    assert_eq!(phantom.immunities, immunities.into_iter().collect());
}
