//! Dragon-scaled armor, which some variants have in place of scale mail.

use statblock::Roller;

use super::Armor;
use crate::input::input;
use crate::nethack::{
    Answer, Beatitude, GoldArmor, Hero, MeldedScales, Reading, VariantId, Wear, WornEffect,
    WornEffects, enchantment_after_cursed_melding, melded_beatitude, melded_gold_scales,
    melding_polymorphs,
};

input! {
    /// The body armor that the hero wears, of any kind.
    pub struct Suit {
        /// The points of armor class that its kind grants.
        base_ac: u8 = 0,
        /// Its enchantment.
        enchantment: i8 = 0,
        /// Its curse status.
        beatitude: Beatitude = Beatitude::Uncursed,
        /// The scales melded into it, if any.
        scales: Option<MeldedScales> = None,
    }
}

impl Suit {
    /// The points of armor class that it grants, with its enchantment and its scales.
    pub fn ac(&self) -> i16 {
        let from_scales = self.scales.map_or(0, |scales| scales.ac);
        i16::from(self.base_ac) + i16::from(self.enchantment) + i16::from(from_scales)
    }

    /// Whether its scales give the wearer this effect. Where the page's list is rough or partial,
    /// an effect that is not on it is unspecified.
    pub fn confers(&self, effect: WornEffect) -> Answer {
        use WornEffects::{Absent, AtLeast, Exactly, Roughly, Unspecified};
        match self.scales.map_or(Absent, |scales| scales.effects) {
            Exactly(set) | AtLeast(set) | Roughly(set) if set.contains(effect) => Answer::Yes,
            Exactly(_) | Absent => Answer::No,
            AtLeast(_) | Roughly(_) | Unspecified => Answer::Unspecified,
        }
    }
}

/// What a scroll of enchant armor does to scales that are worn as a cloak.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Melding {
    /// The variant is not known to have dragon-scaled armor. See
    /// [`read_enchant_armor`](super::read_enchant_armor).
    NoScaledArmor,
    /// Nothing: these are not worn scales, or the hero has no suit and is unchanging.
    Unchanged,
    /// The scales are used up, and this is the suit now. Any scales that it had are replaced.
    Scaled(Suit),
    /// The scales melded into this suit, and the confused hero then becomes a gold dragon.
    ScaledAndPolymorphed(Suit),
    /// With no suit to take the scales, the hero becomes a gold dragon, and these are the scales
    /// now.
    Polymorphed(Armor),
    /// The scales melded, and the cursed scroll then destroyed the suit.
    Destroyed,
}

/// Reads a scroll of enchant armor of this beatitude on `scales`, which are worn over `suit`.
pub fn meld(
    variant: VariantId,
    scales: &Armor,
    suit: Option<Suit>,
    scroll: Beatitude,
    hero: &Hero,
    reading: Reading,
    rng: &mut (impl Roller + ?Sized),
) -> Melding {
    let Some(melded) = melded_gold_scales(variant, reading) else {
        return Melding::NoScaledArmor;
    };
    if scales.wear != Wear::Worn || scales.form != GoldArmor::Scales {
        return Melding::Unchanged;
    }
    let polymorphs = melding_polymorphs(suit.is_some(), hero.confused, hero.unchanging);
    let scaled = suit
        .map(|suit| suit.scales(Some(melded)).beatitude(melded_beatitude(suit.beatitude, scroll)));
    match scaled {
        None if polymorphs => Melding::Polymorphed(scales.wear(Wear::Embedded)),
        None => Melding::Unchanged,
        // The suit is part of the dragon by the time that a cursed scroll would harm it.
        Some(suit) if polymorphs => Melding::ScaledAndPolymorphed(suit),
        Some(suit) if scroll == Beatitude::Cursed => {
            enchantment_after_cursed_melding(variant, suit.enchantment, scales.enchantment, rng)
                .map_or(Melding::Destroyed, |left| {
                    Melding::Scaled(suit.enchantment(left).beatitude(Beatitude::Cursed))
                })
        }
        Some(suit) => Melding::Scaled(suit),
    }
}
