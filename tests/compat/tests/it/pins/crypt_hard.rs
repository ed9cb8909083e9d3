//! The items generated for `crypt_hard`.

use statblock::{Chance, Dice, List};
use statblock_compat::crypt_hard::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

keys! {
    Element: Physical Fire Cold;
    Size: Tiny Small Medium Large;
    Trait: Animal Flies Undead Timid Lord Elite;
    ItemId: EmberRod Lens Pebble Relic Salve Sling Torch;
    MonsterId: AshGhoul Ghoul GhoulLord Rat RatKing;
}

structs! {
    Attack { damage: Dice, element: Element }
    Bolt { range: u8, damage: Dice }
    Drop { item: ItemId, chance: Chance }
    Stack { item: ItemId, count: u8 }
    Item { name: &'static str, price: u16, mass: f32, effect: Option<Effect> }
    Monster { name: &'static str, glyph: char, level: u8, hp: Dice, size: Size, frequency: u8,
        traits: TraitSet, attacks: &'static [Attack], resists: ElementMap<u8>,
        drops: &'static [Drop], fears: MonsterSet, grows_into: Option<MonsterId>, bounty: u16 }
}

variants! {
    Effect { Identify, Heal(Dice), Bolt(Bolt) }
}

signatures! {
    ItemId::get => fn(ItemId) -> &'static Item;
    MonsterId::get => fn(MonsterId) -> &'static Monster;
    ChestList::new() => List<Stack, 8>;
    RemainsList::new() => List<ItemId, 4>;
    ItemId::from_name => fn(&str) -> Option<ItemId>;
    MonsterId::from_name => fn(&str) -> Option<MonsterId>;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    note_keys(&mut transcript);
    constants! { transcript;
        MAX_DEPTH: u8;
        TORCH_CHANCE: Chance;
    }
    const_functions! { transcript;
        supply_die: (level: u8) -> u8;
        damage_taken: (monster: MonsterId, element: Element, amount: u8) -> u16;
        is_chilling: (monster: MonsterId) -> bool;
    }
    random_functions! { transcript;
        chest: (depth: u8) -> ChestList;
        remains: (monster: MonsterId) -> RemainsList;
        supply: (monster: MonsterId, warded: bool) -> Option<ItemId>;
        treasure: (depth: u8) -> ItemId;
        trinket: () -> ItemId;
        greeting: (monster: MonsterId) -> &'static str;
        healing: (item: ItemId) -> i32;
        spawn: (depth: u8) -> Option<MonsterId>;
    }
    transcript.assert_released("crypt_hard");
}
