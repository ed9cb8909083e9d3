include!("hoards/mod.rs");

use ItemId::{Amber, Dagger, Ruby};

const DEPTHS: [u8; 3] = [ChestId::Pouch.depth(), ChestId::Casket.depth(), ChestId::Vault.depth()];

fn main() {
    let (least, most) = (&mut statblock::from_fn(|_| 0), &mut statblock::from_fn(|sides| sides - 1));

    // An heir runs the inherited body on its own fields.
    let damage = [MonsterId::Goblin, MonsterId::GoblinScout, MonsterId::GoblinPriest];
    assert_eq!(damage.map(|monster| monster.damage(true, most)), [16, 24, 1]);
    assert_eq!(threat(MonsterId::GoblinKing, least), 12);

    let loot: MonsterLootList = MonsterId::GoblinKing.loot(200, least);
    assert_eq!(loot[..], [Dagger, Amber]);
    assert_eq!(MonsterId::GoblinKing.loot(6, most)[..], [Amber; 3]);
    assert_eq!(MonsterId::GoblinKing.loot(5, least)[..], [Dagger]);
    assert_eq!(MonsterId::GoblinScout.loot(9, least)[..], [Dagger]);
    assert_eq!(MonsterId::GoblinPriest.loot(9, least)[..], [Amber]);
    assert!(MonsterId::Rat.loot(9, least).is_empty());

    assert_eq!([MonsterId::Rat.reward().value, MonsterId::GoblinPriest.reward().value], [1, 60]);
    let taunts = [MonsterId::Rat, MonsterId::GoblinKing, MonsterId::GoblinPriest];
    assert_eq!(taunts.map(|monster| monster.taunt(least)), [None, Some("Snarl"), None]);

    assert_eq!(HoardId::Crown.roll(most)[..], [Ruby, Amber, Amber, Amber]);
    assert_eq!(HoardId::Lucky.roll(least)[..], [Ruby]);
    assert!(HoardId::Bare.roll(most).is_empty());
    assert_eq!(ChestId::Vault.open()[..], [Ruby, Amber, Amber]);
    assert_eq!((DEPTHS, ChestId::Vault.get().levels), ([1, 2, 3], 3));

    assert_eq!((DataId::C.r#type("own", 0, 0.0), DataId::C.r#type("own", 2, 1.0)), ("x", "own"));
    assert_eq!(DataId::C.clone().unwrap()[..], [DataId::A, DataId::B]);
    assert_eq!((DataId::B.cmp(), DataId::A.to_string().get("a")), ((2, DataId::B), Some(1)));
    assert_eq!(ModdedId::ALL.iter().map(|id| id.size(least)).count(), 0);
}
