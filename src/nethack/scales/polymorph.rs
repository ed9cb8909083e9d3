//! Polymorphing while wearing the armor.

use super::Armor;
use crate::nethack::{GOLD_ARMOR_SPECIES, GoldArmor, Hero, MonsterId, Wear};

/// What a polymorph does to a hero who owns gold dragon armor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeroPolymorph {
    /// Nothing: unchanging blocks it, or genocide has ruled out the dragon.
    Unchanged,
    /// The hero becomes a gold dragon, with no roll for system shock, and this is the armor now:
    /// embedded scales, even if it was mail.
    GoldDragon(Armor),
    /// The hero has control and asks for this other form, by the usual rules.
    Chosen(MonsterId),
    /// The armor is not being worn, so the usual rules apply.
    Ordinary,
}

/// Polymorphs a hero who, given the chance, names the form `wish`.
pub fn polymorph_hero(
    armor: &Armor,
    hero: &Hero,
    wish: Option<MonsterId>,
    genocided: &[MonsterId],
) -> HeroPolymorph {
    let in_control = hero.polymorph_control && !hero.stunned && !hero.unconscious;
    match wish {
        _ if hero.unchanging => HeroPolymorph::Unchanged,
        _ if armor.wear != Wear::Worn => HeroPolymorph::Ordinary,
        Some(form) if in_control && form != GOLD_ARMOR_SPECIES => HeroPolymorph::Chosen(form),
        _ if genocided.contains(&GOLD_ARMOR_SPECIES) => HeroPolymorph::Unchanged,
        _ => HeroPolymorph::GoldDragon(armor.form(GoldArmor::Scales).wear(Wear::Embedded)),
    }
}

/// The armor once the hero's dragon form ends: embedded scales are worn again.
pub fn after_form_ends(armor: &Armor) -> Armor {
    if armor.wear == Wear::Embedded { armor.wear(Wear::Worn) } else { *armor }
}

/// What a polymorph does to a monster that owns gold dragon armor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MonsterPolymorph {
    /// It becomes this species, and the armor is used up.
    Becomes(MonsterId),
    /// The armor is not being worn, so the usual rules apply.
    Ordinary,
}

/// Polymorphs a monster.
pub fn polymorph_monster(armor: &Armor) -> MonsterPolymorph {
    match armor.wear {
        Wear::Worn => MonsterPolymorph::Becomes(GOLD_ARMOR_SPECIES),
        Wear::Unworn | Wear::Embedded => MonsterPolymorph::Ordinary,
    }
}
