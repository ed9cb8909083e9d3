//! What the scrolls of light and of enchant armor do to the armor.

use statblock::Roller;

use super::Armor;
use crate::nethack::{
    Beatitude, GoldArmor, Hero, Reading, Wear, beatitude_after_light, mail_beatitude,
    mail_enchantment, scales_survive_enchanting,
};

/// The armor after its owner reads a scroll of light of this beatitude.
pub fn read_light(
    armor: &Armor,
    scroll: Beatitude,
    hero: &Hero,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> Armor {
    if hero.confused || armor.wear == Wear::Unworn {
        return *armor;
    }
    armor.beatitude(beatitude_after_light(armor.beatitude, scroll, reading, rng))
}

/// What a scroll of enchant armor does to gold dragon scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Enchanting {
    /// The scroll cannot pick the armor, which is not worn or is under a cloak.
    NotPicked,
    /// The scroll is cursed, the reader is confused, or the armor is mail already. The scroll does
    /// what it would to any armor, which is not covered.
    NotConverted,
    /// The scales were enchanted too highly to take it.
    Destroyed,
    /// The scales became this mail.
    Mail(Armor),
}

/// Reads a scroll of enchant armor of this beatitude, which picks `armor` if it can.
pub fn read_enchant_armor(
    armor: &Armor,
    scroll: Beatitude,
    hero: &Hero,
    rng: &mut (impl Roller + ?Sized),
) -> Enchanting {
    if armor.wear != Wear::Worn || hero.wears_cloak {
        Enchanting::NotPicked
    } else if scroll == Beatitude::Cursed || hero.confused || armor.form == GoldArmor::Mail {
        Enchanting::NotConverted
    } else if !scales_survive_enchanting(armor.enchantment, rng) {
        Enchanting::Destroyed
    } else {
        Enchanting::Mail(
            armor
                .form(GoldArmor::Mail)
                .enchantment(mail_enchantment(armor.enchantment, scroll))
                .beatitude(mail_beatitude(armor.beatitude, scroll)),
        )
    }
}
