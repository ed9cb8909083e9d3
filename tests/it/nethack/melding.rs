//! Dragon-scaled armor.

use statblock_bestiary::nethack::Beatitude::{Blessed, Cursed, Uncursed};
use statblock_bestiary::nethack::VariantId::{Evilhack, Fourk, Hackem, Xnethack};
use statblock_bestiary::nethack::scales::{Armor, Melding, Suit, meld};
use statblock_bestiary::nethack::*;

use crate::support::{certain, odds_that};

fn cloak() -> Armor {
    Armor::default().wear(Wear::Worn)
}

fn plate() -> Suit {
    Suit::default().base_ac(7).enchantment(2)
}

fn read(scales: Armor, suit: Option<Suit>, scroll: Beatitude, hero: Hero) -> Melding {
    certain(|rng| meld(Evilhack, &scales, suit, scroll, &hero, Reading::Page, rng))
}

#[track_caller]
fn scaled(variant: VariantId, suit: Suit, scroll: Beatitude, reading: Reading) -> Suit {
    let hero = Hero::default();
    match certain(|rng| meld(variant, &cloak(), Some(suit), scroll, &hero, reading, rng)) {
        Melding::Scaled(suit) => suit,
        other => panic!("{other:?}"),
    }
}

#[test]
fn only_four_variants_meld() {
    for &variant in VariantId::ALL {
        let (suit, hero) = (Some(plate()), Hero::default());
        let result =
            certain(|rng| meld(variant, &cloak(), suit, Uncursed, &hero, Reading::Page, rng));
        let melds = [Fourk, Xnethack, Evilhack, Hackem].contains(&variant);
        assert_eq!(result != Melding::NoScaledArmor, melds, "{variant}");
    }
}

#[test]
fn the_suit_gains_the_armor_class_of_one_set_of_scales() {
    let points = |reading| {
        [Fourk, Xnethack, Evilhack, Hackem].map(|it| scaled(it, plate(), Uncursed, reading).ac())
    };
    assert_eq!(plate().ac(), 9);
    assert_eq!([points(Reading::Page), points(Reading::Game)], [[12; 4], [12, 12, 14, 12]]);
    let once = scaled(Evilhack, plate(), Uncursed, Reading::Page);
    assert_eq!(scaled(Evilhack, once, Uncursed, Reading::Page), once);
}

#[test]
fn the_suit_gains_the_effects_of_the_scales() {
    use Answer::{No, Unspecified, Yes};
    use WornEffect::*;
    let confers = |suit: Suit| {
        [Light, HallucinationResistance, Infravision, Clairvoyance].map(|it| suit.confers(it))
    };
    let after = |variant| confers(scaled(variant, plate(), Uncursed, Reading::Page));
    assert_eq!(confers(plate()), [No; 4]);
    assert_eq!(after(Evilhack), [Yes, No, Yes, Yes]);
    assert_eq!(after(Hackem), [Yes, Unspecified, Yes, Yes]);
    assert_eq!([Fourk, Xnethack].map(after), [[Yes, Yes, Unspecified, Unspecified]; 2]);
}

#[test]
fn the_scroll_sets_the_beatitude_and_only_a_cursed_one_the_enchantment() {
    let after = |scroll| {
        [Cursed, Uncursed, Blessed]
            .map(|before| scaled(Hackem, plate().beatitude(before), scroll, Reading::Page))
            .map(|suit| (suit.beatitude, suit.enchantment))
    };
    assert_eq!(after(Blessed), [(Blessed, 2); 3]);
    assert_eq!(after(Uncursed), [(Uncursed, 2), (Uncursed, 2), (Blessed, 2)]);
    assert_eq!(after(Cursed), [(Cursed, 1); 3]);
}

#[test]
fn only_a_cursed_scroll_can_destroy_the_suit() {
    let lost = |variant, suit, scales, scroll| {
        let (scales, suit) = (cloak().enchantment(scales), Some(plate().enchantment(suit)));
        odds_that(|rng| {
            meld(variant, &scales, suit, scroll, &Hero::default(), Reading::Page, rng)
                == Melding::Destroyed
        })
    };
    assert_eq!([-3, -4, -128].map(|suit| lost(Hackem, suit, 0, Cursed)), ["0/1", "3/4", "126/127"]);
    assert_eq!([lost(Xnethack, -5, 0, Cursed), lost(Xnethack, 0, -5, Cursed)], ["0/1", "4/5"]);
    assert_eq!(lost(Hackem, 7, 7, Blessed), "0/1");
}

#[test]
fn confusion_or_the_lack_of_a_suit_makes_the_hero_a_dragon() {
    let (hero, suit) = (Hero::default(), scaled(Evilhack, plate(), Uncursed, Reading::Page));
    let embedded = cloak().wear(Wear::Embedded);
    assert_eq!(read(cloak(), None, Uncursed, hero), Melding::Polymorphed(embedded));
    assert_eq!(read(cloak(), None, Uncursed, hero.unchanging(true)), Melding::Unchanged);
    let confused = hero.confused(true);
    for scroll in [Cursed, Uncursed] {
        let result = read(cloak(), Some(plate()), scroll, confused);
        assert_eq!(result, Melding::ScaledAndPolymorphed(suit));
    }
    let result = read(cloak(), Some(plate()), Uncursed, confused.unchanging(true));
    assert_eq!(result, Melding::Scaled(suit));
}

#[test]
fn only_worn_scales_meld() {
    for armor in [Armor::default(), cloak().wear(Wear::Embedded), cloak().form(GoldArmor::Mail)] {
        assert_eq!(read(armor, Some(plate()), Blessed, Hero::default()), Melding::Unchanged);
    }
}
