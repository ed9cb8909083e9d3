//! The items generated for `computed`, and for `expansion`, which uses it.

use statblock::{Dice, Id, IdMap, IdSet, List, Rational, Text};
use statblock_compat::Rgb;
use statblock_compat::computed::*;
use statblock_compat::expansion::{self, Boss, BossId, escort};

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

keys! {
    BossId: OgreKing;
    Element: Fire Cold;
    MonsterId: Imp Ogre OgreMage;
    SpellId: Spark Stench;
}

structs! {
    Boss { minion: MonsterId, hunts: MonsterSet, immune: expansion::ElementSet, level: u16 }
    Monster { name: Text, cry: Text, sprite: &'static str, level: u8, hp: u16, xp: u32,
        speed: Rational, bite: Dice, reach: Reach, resists: ElementMap<u8>, spells: SpellSet,
        tint: Rgb }
    Reach { near: u8, far: u8 }
    Spell { cost: u8, casters: MonsterSet }
}

implement!(Element, MonsterId: Id);
implement!(Reach: Default + PartialOrd);
implement!(IdMap<Element, u8>: From<ElementMap<u8>> + Clone + Default + Eq + std::hash::Hash);
implement!(IdSet<SpellId>: From<SpellSet> + Clone + Default + Eq + std::hash::Hash);
signatures! {
    expansion::MonsterId::Imp => MonsterId;
    MonsterId::all => fn() -> &'static [MonsterId];
    MonsterId::compiled => fn(MonsterId) -> &'static Monster;
    Element::number => fn(Element) -> u8;
    Element::from_number => fn(u8) -> Option<Element>;
    Locale::from_tag => fn(&str) -> Option<Locale>;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    note_keys(&mut transcript);
    transcript.value("numbers", &Vec::from_iter(Element::ALL.iter().map(|value| value.number())));
    for &locale in Locale::ALL {
        transcript.value(locale.tag(), &MonsterId::OgreMage.get().name.get(locale));
    }
    constants! { transcript;
        BASE_LEVEL: u8;
        TOUGHNESS: Rational;
    }
    const_functions! { transcript;
        pace: (foe: MonsterId, load: u8) -> Rational;
        price: (gold: u16) -> i64;
        strongest_caster: (spell: SpellId) -> Option<u8>;
        title: (foe: MonsterId) -> Text;
        warding: (foe: MonsterId) -> i64;
    }
    functions! { transcript;
        falloff: (distance: u8) -> f64;
    }
    random_functions! { transcript;
        band: (size: u8) -> List<MonsterId, 8>;
        bites: (foe: MonsterId, bonus: u8) -> i64;
        escort: (boss: BossId, depth: u8) -> MonsterId;
        omen: () -> Element;
        rounds_to_slay: (foe: MonsterId) -> u8;
        spawn: (depth: u8) -> Option<MonsterId>;
    }
    transcript.assert_released("computed");
}
