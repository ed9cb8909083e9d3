//! The items generated for `gauntlet`.

use statblock::{Chance, Dice, List, StrMap};
use statblock_compat::gauntlet::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

keys! {
    ItemId: Axe Gem Rod;
    Element: Fire Cold Acid;
}

structs! {
    Item { name: &'static str, price: u16, odds: Chance, mass: f32, effect: Option<Effect>,
        elements: ElementSet, parts: &'static [ItemId], rivals: ItemSet, resists: ElementMap<i8>,
        notes: StrMap<Dice>, upgrade: Option<ItemId>, spares: Option<&'static [ItemId]> }
}

sampled_structs! {
    Stack { item: ItemId, count: u8, tags: &'static [&'static str] }
}

sampled_variants! {
    Effect { Nothing, Heal(Dice), Say(&'static str), Boost(u8), Chain(&'static [Effect]) }
}

signatures! {
    ItemId::get => fn(ItemId) -> &'static Item;
    ComputedList::new() => List<ItemId, 16>;
    RngList::new() => List<ItemId, 4>;
    GroupedList::new() => List<bool, 8>;
    EchoList::new() => List<&'static str, 4>;
    KitList::new() => List<ItemId, 16>;
    LooksList::new() => List<i32, 16>;
    SparesList::new() => List<ItemId, 16>;
    TwinsList::new() => List<bool, 16>;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    note_keys(&mut transcript);
    constants! { transcript;
        RARE: Chance;
        STARTERS: &[ItemId];
    }
    const_functions! { transcript;
        capped: (level: u8, bonus: Option<u8>) -> u8;
        first_of_all: () -> ItemId;
        as_float: (a: u8) -> f32;
        band: (a: u8) -> u8;
        counted: (stack: Stack) -> u8;
        distance: (a: u8, b: u8) -> u8;
        grouped: (a: i8, b: i8, c: bool) -> GroupedList;
        held: (x: f32) -> f64;
        is_below: (a: i64, b: u64) -> bool;
        lesser: (a: i8, b: u64) -> i8;
        literals_alone: (b: bool) -> bool;
        precedence: (a: u8, b: bool) -> i32;
        remainder: (a: i64, b: i64) -> i64;
        share: (a: i8, b: u64) -> Chance;
        small_remainder: (a: i8, b: i8) -> i16;
        first_present: (a: Option<u8>, b: Option<u8>) -> u8;
        reply: (word: &str) -> &'static str;
        strength: (effect: Option<Effect>, element: Element) -> i32;
        cheapest: (above: u16) -> Option<ItemId>;
        constants: (which: bool) -> Effect;
        count_spares: (spares: Option<&[ItemId]>) -> u8;
        echo: (words: &[&'static str], loud: bool) -> EchoList;
        has_number: (list: &[u8], n: i64) -> bool;
        kit: (item: ItemId) -> KitList;
        looks: (item: ItemId, key: &str) -> LooksList;
        same_effect: (a: Option<Effect>, b: Option<Effect>) -> bool;
        same_stack: (a: Stack, b: ItemId) -> bool;
        spares: (item: ItemId, own: bool) -> Option<SparesList>;
        spares_of_kit: () -> u8;
        twins: (a: ItemId, b: ItemId) -> TwinsList;
    }
    random_functions! { transcript;
        by_chance: () -> Option<ItemId>;
        by_price: () -> Option<Stack>;
        computed: (n: u8) -> Option<ComputedList>;
        fixed: () -> ItemId;
        lucky: (item: ItemId) -> Option<ItemId>;
        mixed: () -> Stack;
        rng: (rng: u8, list: u8, fixed_2: u8, r#type: bool) -> RngList;
        salvage: (item: ItemId) -> Option<ItemId>;
        nested_dice: () -> u8;
        once: (a: bool, b: bool) -> bool;
        stubborn: () -> u8;
    }
    transcript.assert_released("gauntlet");
}
