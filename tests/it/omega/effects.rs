//! Hurting a phantom, or failing to.

use statblock_bestiary::omega::MonsterId::*;
use statblock_bestiary::omega::combat::{Blow, land_blow};
use statblock_bestiary::omega::effects::*;
use statblock_bestiary::omega::*;

#[test]
fn one_point_of_anything_that_it_feels_kills_a_phantom() {
    use Harm::*;
    let phantom = Creature::of(Phantom);
    for harm in [Fire, Cold, Electricity, Acid, NegativeEnergy, Unstoppable] {
        assert_eq!([0, 1].map(|amount| damage(&phantom, amount, harm).is_alive()), [true, false]);
    }
    for harm in [Physical, Poison] {
        assert_eq!(damage(&phantom.awake(false).hostile(false), 999, harm), phantom);
    }
}

#[test]
fn a_few_weapons_get_past_its_immunity() {
    use ItemId::*;
    let kills = |blow: Blow| !land_blow(&Creature::of(Phantom), &blow).is_alive();
    let with = |weapon| Blow::default().weapon(Some(weapon));
    assert!([MaceOfDisruption, Victrix, ScytheOfDeath].iter().all(|&it| kills(with(it).damage(0))));
    assert_eq!([0, 1].map(|amount| kills(with(AcidWhip).damage(amount))), [false, true]);
    assert_eq!([false, true].map(|known| kills(with(Lightsabre).identified(known))), [false, true]);
    assert!(!kills(with(Defender).damage(99)) && !kills(Blow::default().damage(99)));
    assert_eq!(land_blow(&Creature::of(Wolf), &with(Lightsabre).identified(true)).hp, 20);
}

#[test]
fn a_dispel_strips_it_if_blessed_enough() {
    let phantom = Creature::of(Phantom);
    assert_eq!(dispel(&phantom, 0), phantom);
    assert_eq!(dispel(&phantom.level(3), 1), phantom.level(3));
    let stripped = dispel(&phantom, 1);
    assert!(!stripped.invisible && !stripped.intangible);
    assert_eq!((stripped.melee, stripped.special), (Melee::Physical, Special::None));
    assert!(!damage(&stripped, 1, Harm::Physical).is_alive());
}

#[test]
fn fear_only_hastens_it() {
    let phantom = Creature::of(Phantom);
    for (before, after) in [(10, 9), (3, 2), (2, 2)] {
        assert_eq!(frighten(&phantom.interval(before)), Fright::Stands(phantom.interval(after)));
    }
    assert!(matches!(frighten(&Creature::of(Goblin)), Fright::Flees(_)));
}

#[test]
fn only_a_blessed_staff_puts_it_to_sleep() {
    let phantom = Creature::of(Phantom);
    assert_eq!(put_to_sleep(&phantom, Sleep::Aimed), phantom);
    assert_eq!(put_to_sleep(&phantom, Sleep::BlessedStaff), phantom.awake(false).wakeup(0));
    assert!(!put_to_sleep(&Creature::of(Fnord), Sleep::Aimed).awake);
}

#[test]
fn it_spurns_every_gift() {
    let spurns = |kind| [true, false].map(|is_food| spurns_gift(kind, is_food));
    assert_eq!([Phantom, Wolf, Goblin].map(spurns), [[true, true], [false, true], [false, false]]);
}
