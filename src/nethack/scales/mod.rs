//! Gold dragon scales, scale mail and scaled armor: where they come from, and what they do.

mod death;
mod melding;
mod polymorph;
mod scrolls;

pub use self::death::{Cause, Death, Remains, remains};
pub use self::melding::{Melding, Suit, meld};
pub use self::polymorph::{
    HeroPolymorph, MonsterPolymorph, after_form_ends, polymorph_hero, polymorph_monster,
};
pub use self::scrolls::{Enchanting, read_enchant_armor, read_light};
use super::{
    Answer, Beatitude, GOLD_ARMOR_EFFECTS, GoldArmor, ItemId, ItemSource, NEW_SCALES_BEATITUDE,
    NEW_SCALES_ENCHANTMENT, Wear, WornEffect, can_supply, gold_armor_item, gold_armor_light,
};
use crate::input::input;

input! {
    /// One piece of gold dragon armor. The default is the scales as a dragon leaves them.
    pub struct Armor {
        /// Scales or mail.
        form: GoldArmor = GoldArmor::Scales,
        /// Its curse status.
        beatitude: Beatitude = NEW_SCALES_BEATITUDE,
        /// Its enchantment.
        enchantment: i8 = NEW_SCALES_ENCHANTMENT,
        /// How it sits on its owner.
        wear: Wear = Wear::Unworn,
    }
}

impl Armor {
    /// The item that it is.
    pub fn item(&self) -> ItemId {
        gold_armor_item(self.form)
    }

    /// Whether a source other than a dragon can give it.
    pub fn comes_from(&self, source: ItemSource) -> Answer {
        can_supply(source, self.item())
    }

    /// The radius of its light, 0 if it is dark.
    pub fn light_radius(&self) -> u8 {
        gold_armor_light(self.form, self.beatitude, self.wear)
    }

    /// Whether its owner has this effect from it.
    pub fn confers(&self, effect: WornEffect) -> bool {
        self.wear != Wear::Unworn && GOLD_ARMOR_EFFECTS.contains(effect)
    }
}
