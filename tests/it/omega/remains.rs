//! Death, meals and alchemy.

use statblock_bestiary::omega::MonsterId::*;
use statblock_bestiary::omega::remains::*;
use statblock_bestiary::omega::*;

use crate::support::{certain, lowest, odds_that};

#[test]
fn experience_needs_a_clear_line() {
    let gained = |kind, clear| {
        certain(|rng| die(&Creature::of(kind), &Scene::default().clear_line(clear), rng).experience)
    };
    assert_eq!([gained(Fnord, true), gained(Phantom, true), gained(Phantom, false)], [5, 90, 0]);
    let blockers: Vec<_> = Terrain::ALL
        .iter()
        .filter(|&&it| blocks_line(it, false, false))
        .map(|it| it.key())
        .collect();
    assert_eq!(blockers, ["wall", "portcullis", "statue", "closed_door", "hedge"]);
    assert!(blocks_line(Terrain::Floor, true, false) && blocks_line(Terrain::Floor, false, true));
}

#[test]
fn a_death_leaves_goods_and_perhaps_remains() {
    let death = |creature: Creature| die(&creature, &Scene::default(), &mut lowest());
    let left = |kind| {
        death(Creature::of(kind)).remains.map(|it| (it.name().unwrap(), it.weight(), it.value()))
    };
    assert_eq!(left(Fnord), Some(("fnord's antennae", 2, 50)));
    assert_eq!(left(Phantom), Some(("hardly anything at all", 10, 0)));
    let archangel = death(Creature::of(Archangel).random_items(3));
    assert_eq!((archangel.starting_item, archangel.random_items), (Some(ItemId::Defender), 3));
    assert_eq!(odds_that(|rng| leaves_remains(Uniqueness::Unique, rng)), "1/1");
}

#[test]
fn antennae_raise_intelligence_and_a_phantoms_remains_do_nothing() {
    let player = Player::default().intelligence(18);
    assert_eq!(eat(&player, Remains(Fnord)), (player.intelligence(19), Meal::Intelligence(1)));
    assert_eq!(eat(&player, Remains(Phantom)), (player, Meal::Nothing));
    assert_eq!(eat(&player, Remains(Wolf)), (player, Meal::Unspecified));
}

#[test]
fn the_alchemist_keeps_hours_and_wants_only_what_he_can_use() {
    let offers = [6, 7, 20, 21].map(|hour| sell(Remains(Fnord), &Visit::default().hour(hour)));
    assert_eq!(offers, [Err(Refusal::Closed), Ok(16), Ok(16), Err(Refusal::Closed)]);
    let rich = Visit::default().gold(9999);
    assert_eq!(sell(Remains(Phantom), &rich), Err(Refusal::NoProduct));
    assert_eq!(transform(Remains(Phantom), &rich), Err(Refusal::NoProduct));
}

#[test]
fn he_transforms_for_a_fee() {
    let with = |kind, gold| transform(Remains(kind), &Visit::default().gold(gold));
    assert_eq!(with(Fnord, 99), Err(Refusal::CannotPay(100)));
    let done = with(Fnord, 100).unwrap();
    let scroll = Product { item: ItemId::ScrollOfSummoning, plus: 1, blessing: 1, charges: 0 };
    assert_eq!((done.fee, done.product), (100, scroll));
    let staff = Product { item: ItemId::StaffOfMissiles, plus: 4, blessing: 1, charges: 20 };
    assert_eq!(with(Manticore, 9999).unwrap().product, staff);
    assert_eq!(alchemist_fee(Hornet), 10);
}

#[test]
fn he_takes_a_whole_stack_for_one_fee_and_one_scroll() {
    for stack in [1, 5] {
        let done = transform(Remains(Fnord), &Visit::default().gold(130).stack(stack)).unwrap();
        assert_eq!((done.product.item, done.fee), (ItemId::ScrollOfSummoning, 100));
        assert_eq!((done.after.gold, done.after.stack), (30, 0));
        assert_eq!(transform(Remains(Fnord), &done.after.gold(100)), Err(Refusal::EmptyStack));
    }
}
