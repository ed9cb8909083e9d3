//! Gold dragon scales.

use statblock::Explorer;
use statblock_bestiary::nethack::Beatitude::{Blessed, Cursed, Uncursed};
use statblock_bestiary::nethack::scales::*;
use statblock_bestiary::nethack::{
    Answer, GoldArmor, Hero, ItemClass, ItemId, ItemSource, Level, Material, MonsterId, Reading,
    Slot, Wear, WornEffect, random_item,
};

use crate::support::{certain, lowest, odds_that, possible};

fn worn() -> Armor {
    Armor::default().wear(Wear::Worn)
}

#[test]
fn the_scales_are_body_armor_of_dragon_hide() {
    let scales = ItemId::GoldDragonScales.get();
    assert_eq!((scales.slot, scales.material), (Some(Slot::Body), Material::DragonHide));
}

#[test]
fn scales_come_from_wishes_and_bones_but_never_at_random() {
    let sources = [ItemSource::Wish, ItemSource::Bones, ItemSource::Random];
    let answers = sources.map(|source| Armor::default().comes_from(source));
    assert_eq!(answers, [Answer::Yes, Answer::Yes, Answer::No]);
    let drawn = ItemClass::ALL.iter().flat_map(|&class| possible(|rng| random_item(class, rng)));
    let drawn: Vec<ItemId> = drawn.flatten().collect();
    assert!(drawn.contains(&ItemId::Dagger) && !drawn.contains(&ItemId::GoldDragonScales));
}

#[test]
fn both_forms_have_their_figures_and_are_never_random() {
    let figures = [GoldArmor::Scales, GoldArmor::Mail].map(|form| {
        let item = worn().form(form).item().get();
        (item.ac, item.price, item.weight, item.probability, item.appearance)
    });
    assert_eq!(figures, [(Some(3), 500, 40, 0, None), (Some(9), 900, 40, 0, None)]);
}

#[test]
fn by_the_page_only_disintegration_leaves_nothing() {
    let death = Death::default().cloned(true).in_solid_terrain(true);
    let level = Level::default().rogue(true).tutorial(true);
    let left = |cause, rng: &mut Explorer| remains(&death.cause(cause), &level, Reading::Page, rng);
    for cause in [Cause::Slain, Cause::SlainUnderBoulder, Cause::Digested] {
        assert!(certain(|rng| matches!(left(cause, rng), Remains::Corpse(_))));
        assert_eq!(odds_that(|rng| left(cause, rng).scales().is_some()), "1/3");
    }
    assert_eq!(certain(|rng| left(Cause::Disintegrated, rng)), Remains::Nothing);
}

#[test]
fn in_the_game_many_deaths_leave_no_corpse() {
    let (death, level) = (Death::default(), Level::default());
    let corpse = |death: Death, level: Level| {
        odds_that(|rng| matches!(remains(&death, &level, Reading::Game, rng), Remains::Corpse(_)))
    };
    assert_eq!([corpse(death, level), corpse(death.cloned(true), level)], ["1/1", "1/3"]);
    for cause in [Cause::Disintegrated, Cause::Digested, Cause::Petrified, Cause::SlainUnderBoulder]
    {
        assert_eq!(corpse(death.cause(cause), level), "0/1");
    }
    assert_eq!(corpse(death.in_solid_terrain(true), level), "0/1");
    assert_eq!([corpse(death, level.rogue(true)), corpse(death, level.tutorial(true))], ["0/1"; 2]);
}

#[test]
fn only_adults_leave_scales_and_those_are_plain() {
    let (death, level) = (Death::default(), Level::default());
    let scales = remains(&death, &level, Reading::Page, &mut lowest()).scales().unwrap();
    assert_eq!(
        (scales.item(), scales.beatitude, scales.enchantment),
        (ItemId::GoldDragonScales, Uncursed, 0)
    );
    assert_eq!(
        certain(|rng| remains(&death.baby(true), &level, Reading::Page, rng)),
        Remains::Corpse(None)
    );
    let stoned = death.cause(Cause::Petrified).revived(true);
    let in_statue = Remains::Statue(Some(scales));
    assert_eq!(odds_that(|rng| remains(&stoned, &level, Reading::Page, rng) == in_statue), "1/20");
}

#[test]
fn light_follows_beatitude_form_and_wear() {
    let radii =
        |armor: Armor| [Cursed, Uncursed, Blessed].map(|it| armor.beatitude(it).light_radius());
    assert_eq!(radii(worn()), [1, 2, 3]);
    assert_eq!(radii(worn().form(GoldArmor::Mail)), [2, 3, 4]);
    assert_eq!(radii(worn().wear(Wear::Embedded)), [1, 1, 1]);
    assert_eq!(radii(Armor::default()), [0, 0, 0]);
    assert!(
        worn().confers(WornEffect::HallucinationResistance) && worn().confers(WornEffect::Light)
    );
    assert!(!worn().confers(WornEffect::Infravision));
    assert!(!Armor::default().confers(WornEffect::HallucinationResistance));
}

#[test]
fn a_scroll_of_light_moves_beatitude_one_step() {
    let after = |armor: Armor, scroll, hero: Hero| {
        let read =
            |it| certain(|rng| read_light(&armor.beatitude(it), scroll, &hero, Reading::Page, rng));
        [Cursed, Uncursed, Blessed].map(|it| read(it).beatitude)
    };
    let (hero, unchanged) = (Hero::default(), [Cursed, Uncursed, Blessed]);
    assert_eq!(after(worn(), Blessed, hero), [Uncursed, Blessed, Blessed]);
    assert_eq!(after(worn().form(GoldArmor::Mail), Cursed, hero), [Cursed, Cursed, Uncursed]);
    assert_eq!(after(worn(), Uncursed, hero), unchanged);
    assert_eq!(after(worn(), Blessed, hero.confused(true)), unchanged);
    assert_eq!(after(Armor::default(), Blessed, hero), unchanged);
}

#[test]
fn enchanting_makes_mail_unless_something_is_in_the_way() {
    let read = |armor: Armor, scroll, hero: Hero| {
        certain(|rng| read_enchant_armor(&armor, scroll, &hero, rng))
    };
    let (hero, mail) = (Hero::default(), worn().form(GoldArmor::Mail));
    let cursed = worn().beatitude(Cursed).enchantment(-2);
    assert_eq!(read(cursed, Uncursed, hero), Enchanting::Mail(mail.enchantment(-2)));
    assert_eq!(
        read(cursed, Blessed, hero),
        Enchanting::Mail(mail.enchantment(-1).beatitude(Blessed))
    );
    assert_eq!(
        read(worn().beatitude(Blessed), Uncursed, hero),
        Enchanting::Mail(mail.beatitude(Blessed))
    );
    assert_eq!(read(worn(), Cursed, hero), Enchanting::NotConverted);
    assert_eq!(read(worn(), Blessed, hero.confused(true)), Enchanting::NotConverted);
    assert_eq!(read(mail, Blessed, hero), Enchanting::NotConverted);
    assert_eq!(read(worn(), Blessed, hero.wears_cloak(true)), Enchanting::NotPicked);
    assert_eq!(read(Armor::default(), Blessed, hero), Enchanting::NotPicked);
}

#[test]
fn polymorphing_embeds_the_armor_as_scales_until_the_form_ends() {
    let mail = worn().form(GoldArmor::Mail).enchantment(4);
    let embedded = worn().enchantment(4).wear(Wear::Embedded);
    assert_eq!(
        polymorph_hero(&mail, &Hero::default(), None, &[]),
        HeroPolymorph::GoldDragon(embedded)
    );
    assert_eq!(after_form_ends(&embedded), worn().enchantment(4));
    assert_eq!(polymorph_monster(&mail), MonsterPolymorph::Becomes(MonsterId::GoldDragon));
    assert_eq!(polymorph_monster(&Armor::default()), MonsterPolymorph::Ordinary);
}

#[test]
fn control_unchanging_and_genocide_change_a_polymorph() {
    let (hero, dragon) = (Hero::default().polymorph_control(true), MonsterId::GoldDragon);
    let merges = HeroPolymorph::GoldDragon(worn().wear(Wear::Embedded));
    let with = |hero: Hero, wish| polymorph_hero(&worn(), &hero, wish, &[]);
    let jackal = Some(MonsterId::Jackal);
    assert_eq!(with(hero, jackal), HeroPolymorph::Chosen(MonsterId::Jackal));
    assert_eq!([with(hero, None), with(hero, Some(dragon))], [merges; 2]);
    for powerless in [Hero::default(), hero.stunned(true), hero.unconscious(true)] {
        assert_eq!(with(powerless, jackal), merges);
    }
    assert_eq!(with(hero.unchanging(true), jackal), HeroPolymorph::Unchanged);
    assert_eq!(polymorph_hero(&worn(), &hero, None, &[dragon]), HeroPolymorph::Unchanged);
    assert_eq!(polymorph_hero(&Armor::default(), &hero, None, &[]), HeroPolymorph::Ordinary);
}
