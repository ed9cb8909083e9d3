mod before {
    include!("before/mod.rs");
}
mod after {
    include!("after/mod.rs");
}

use statblock::{Dice, Term};

const SAVED: before::Pet = {
    use before::{MonsterId::*, *};
    Pet {
        kind: RatLord,
        name: "Rex",
        traits: TraitSet::of(&[Trait::Flies, Trait::Lord]),
        grudges: MonsterMap::of(&[(Rat, 1), (RatLord, 2)]),
        tricks: &[
            Effect::Identify,
            Effect::Heal(Dice::new(2, 4)),
            Effect::Summon(MonsterSet::of(&[Rat, RatLord])),
        ],
    }
};

const LOADED: after::Pet = {
    use after::{MonsterId::*, *};
    Pet {
        kind: KingRat,
        name: "Rex",
        traits: TraitSet::of(&[Trait::Flies, Trait::Noble]),
        grudges: MonsterMap::of(&[(KingRat, 2), (Rat, 1)]),
        tricks: &[
            Effect::Identify,
            Effect::Mend(Dice::new(2, 4)),
            Effect::Summon(MonsterSet::of(&[KingRat, Rat])),
        ],
        rival: None,
        tags: TraitSet::of(&[Trait::Elite]),
        reach: 1,
        r#type: statblock::StrMap::of(&[("bite", &[Dice::sum(&[Term::plus(1, 4), Term::plus(1, 6)], 0)])]),
    }
};

// Saves in players' hands depend on these two never changing.
const JSON: &str = concat!(
    r#"{"kind":"rat_lord","name":"Rex","traits":["flies","lord"],"grudges":{"rat":1,"rat_lord":2},"#,
    r#""tricks":["identify",{"heal":"2d4"},{"summon":["rat","rat_lord"]}]}"#
);
const BINARY_HEAL: &[u8] = b"\x04\0\0\0\0\0\0\0heal\x03\0\0\0\0\0\0\x002d4";

macro_rules! refused {
    ($ty:ty, $json:expr, $message:expr) => {
        let error = serde_json::from_str::<$ty>($json).unwrap_err().to_string();
        assert!(error.starts_with($message), "{error}");
    };
}

fn main() {
    // The rename has moved the king before the rat.
    {
        use after::{MonsterId::*, *};
        assert_eq!(statblock::of!(MonsterMap<u8>, [(Rat, 1), (KingRat, 2)]), LOADED.grudges);
        assert_eq!(statblock::of!(MonsterSet, [Rat, Ant, KingRat]), MonsterSet::ALL);
        assert_eq!(statblock::of!(TraitSet, [Trait::Flies, Trait::Noble]), LOADED.traits);
        assert!(statblock::of!(MonsterSet, []).is_empty());
    }

    assert_eq!(serde_json::to_string(&SAVED).unwrap(), JSON);
    assert_eq!(serde_json::from_str::<after::Pet>(JSON).unwrap(), LOADED);
    assert_eq!(serde_json::from_reader::<_, after::Pet>(JSON.as_bytes()).unwrap(), LOADED);

    assert_eq!(bincode::serialize(&SAVED.tricks[1]).unwrap(), BINARY_HEAL);
    let bytes = bincode::serialize(&SAVED).unwrap();
    assert_eq!(bincode::deserialize::<after::Pet>(&bytes).unwrap(), LOADED);

    let bytes = bincode::serialize(&before::MonsterId::Bat).unwrap();
    let error = bincode::deserialize::<after::MonsterId>(&bytes).unwrap_err();
    assert_eq!(error.to_string(), "unknown monster `bat`");
    refused!(after::MonsterSet, r#"["rat", "bat"]"#, "unknown monster `bat`");
    refused!(after::TraitSet, r#"["swims"]"#, "unknown trait `swims`");
    refused!(after::MonsterId, "1", "invalid type: integer `1`, expected a key of `monster`");
    refused!(after::Effect, r#"{"harm": 1}"#, "unknown effect `harm`");
    refused!(after::Effect, r#""heal""#, "`heal` needs a payload");
    refused!(after::Effect, r#"{"curse": 1}"#, "`curse` takes no payload");
    refused!(after::Pet, r#"{"age": 1}"#, "unknown pet field `age`");
    refused!(after::Pet, r#"{"kind": "rat"}"#, "missing field `name`");

    // An entry's own key wins over a former one, in whichever order they come.
    for json in [r#"{"king_rat": 5, "rat_lord": 0}"#, r#"{"rat_lord": 0, "king_rat": 5}"#] {
        let generated: after::MonsterMap<u8> = serde_json::from_str(json).unwrap();
        assert_eq!(generated.as_slice(), [(after::MonsterId::KingRat, 5)]);
        let owned: statblock::IdMap<after::MonsterId, u8> = serde_json::from_str(json).unwrap();
        assert!(owned[after::MonsterId::KingRat] == 5 && owned.orphans().eq([("rat_lord", &0)]));
    }
    refused!(after::MonsterMap<u8>, r#"{"bat": 1}"#, "unknown monster `bat`");
    refused!(statblock::IdMap<after::MonsterId, u8>, r#"{"rat": 1, "rat": 2}"#, "duplicate key `rat`");

    // In bitcode a member is wrapped by its position, which the edit has moved.
    let bytes = bitcode::serialize(&SAVED).unwrap();
    assert_eq!(bitcode::deserialize::<after::Pet>(&bytes).unwrap(), LOADED);
}
