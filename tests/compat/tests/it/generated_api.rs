//! What `docs/generated-code.md` promises of every pack. `pins` has each pack's own items.

use std::fmt::Debug;
use std::hash::Hash;

use statblock::{Chance, Dice, List, SetIter};
use statblock_compat::crypt::*;
use statblock_compat::kinds::{self, Rank, RowId, RowMap};

type Resists = ElementMap<u8>;

implement!(TraitSet, MonsterSet, Resists, RowMap<u8>: Copy + Eq + Hash + Debug + Default + IntoIterator);
implement!(Monster, Effect, Stack: Eq + Hash + Send + Sync);
implement!(&TraitSet: IntoIterator<Item = Trait>);
implement!(&MonsterSet: IntoIterator<Item = MonsterId>);

signatures! {
    MonsterId::get => fn(MonsterId) -> &'static Monster;
    ItemId::from_name => fn(&str) -> Option<ItemId>;
    RowId::from_number => fn(u16) -> Option<RowId>;
    Effect::Identify.key() => &'static str;
    TraitSet::of => fn(&[Trait]) -> TraitSet;
    TraitSet::contains => fn(&TraitSet, Trait) -> bool;
    TraitSet::insert => fn(&mut TraitSet, Trait) -> bool;
    TraitSet::remove => fn(&mut TraitSet, Trait) -> bool;
    TraitSet::is_subset => fn(&TraitSet, TraitSet) -> bool;
    TraitSet::union => fn(TraitSet, TraitSet) -> TraitSet;
    TraitSet::intersection => fn(TraitSet, TraitSet) -> TraitSet;
    TraitSet::difference => fn(TraitSet, TraitSet) -> TraitSet;
    TraitSet::len => fn(&TraitSet) -> usize;
    TraitSet::iter => fn(&TraitSet) -> SetIter<Trait, 1>;
    TraitSet::to_list => fn(&TraitSet) -> List<Trait, 5>;
    MonsterSet::of => fn(&'static [MonsterId]) -> MonsterSet;
    MonsterSet::contains => fn(&MonsterSet, MonsterId) -> bool;
    MonsterSet::is_subset => fn(&MonsterSet, MonsterSet) -> bool;
    MonsterSet::as_slice => fn(&MonsterSet) -> &'static [MonsterId];
    Resists::of => fn(&'static [(Element, u8)]) -> Resists;
    Resists::get => fn(&Resists, Element) -> Option<u8>;
    Resists::contains_key => fn(&Resists, Element) -> bool;
    Resists::as_slice => fn(&Resists) -> &'static [(Element, u8)];
    // A made-up name gives way to the author's.
    kinds::RankSet_2::of(&[Rank::Low]) => kinds::RankSet_2;
}

const _: () = {
    let king: &'static Monster = MonsterId::RatKing.get();
    assert!(king.level == 4 && MonsterId::RatKing.index() == 4 && MonsterId::ALL.len() == 5);
    assert!(MonsterId::Rat.key().len() == 3 && Size::Small.index() == 1);
    assert!(supply_die(5) == 6 && MAX_DEPTH == 20);

    let mut traits = king.traits;
    assert!(traits.insert(Trait::Flies) && traits.remove(Trait::Lord) && traits.len() == 2);
    assert!(traits.contains(Trait::Animal) && traits.is_subset(TraitSet::ALL));
    assert!(traits.union(king.traits).difference(traits).to_list().len() == 1);
    assert!(traits.intersection(TraitSet::EMPTY).is_empty());

    let fears = MonsterSet::of(&[MonsterId::Bat, MonsterId::Rat]);
    assert!(fears.contains(MonsterId::Rat) && fears.is_subset(MonsterSet::ALL));
    assert!(fears.len() == fears.as_slice().len() && MonsterSet::EMPTY.is_empty());

    let resists = Resists::of(&[(Element::Cold, 50)]);
    assert!(resists.get(Element::Cold).unwrap() == 50 && !resists.contains_key(Element::Fire));
    assert!(resists.len() == resists.as_slice().len() && Resists::EMPTY.is_empty());

    // No generated enum is `non_exhaustive`, or has a value that its pack lacks.
    let (Element::Physical | Element::Fire | Element::Cold) = Element::Cold;
    let (Effect::Identify | Effect::Heal(_) | Effect::Bolt(_)) = Effect::Identify;
    let (RowId::_2hAxe | RowId::Epee | RowId::Self_ | RowId::U706bU9f8d) = RowId::Epee;
};

#[test]
fn ids_are_found() {
    assert_eq!(MonsterId::from_key("rat_lord"), Some(MonsterId::RatKing));
    assert_eq!(MonsterId::from_key("Rat King"), None);
    assert_eq!("Rat King".parse(), Ok(MonsterId::RatKing));
    assert_eq!("TOP".parse(), Ok(Rank::High));
    assert!("wolf".parse::<MonsterId>().unwrap_err().to_string().contains("wolf"));
    assert_eq!(format!("{0} {0:?}", MonsterId::RatKing), "rat_king RatKing");

    assert_eq!(ItemId::from_name("seer's lens"), Some(ItemId::Lens));
    assert_eq!(RowId::from_number(5), Some(RowId::Epee));
    assert_eq!(RowId::from_glyph('火'), Some(RowId::_2hAxe));
    assert_eq!(RowId::from_rank(Rank::High), Some(RowId::_2hAxe));
    assert_eq!(RowId::from_twin(RowId::Epee), Some(RowId::_2hAxe));
    assert_eq!(RowId::from_key_2("self"), None);
}

#[test]
fn collections_iterate_and_combine() {
    let rat = MonsterId::Rat.get();
    let mut traits: TraitSet = [Trait::Lord].into_iter().collect();
    traits.extend([Trait::Animal]);
    assert!((traits | rat.traits).iter().eq([Trait::Animal, Trait::Timid, Trait::Lord]));
    assert!((traits & rat.traits).into_iter().eq([Trait::Animal]));
    assert_eq!(traits - rat.traits, TraitSet::of(&[Trait::Lord]));
    assert_eq!(rat.fears.iter().rev().collect::<MonsterSet>(), rat.fears);

    let resists = MonsterId::AshGhoul.get().resists;
    assert!(resists.iter().eq([(Element::Fire, 100), (Element::Cold, 50)]));
    assert!(resists.into_iter().eq(resists.keys().zip(resists.values())));
}

/// What a method of the game's trait returns, and no other.
struct Mine;

/// A game's trait on every type. A new inherent method of one of its names would take the call.
macro_rules! own_methods {
    ($($method:ident)*) => {
        trait Game {
            $(fn $method(&self) -> Mine {
                Mine
            })*
        }
        impl<T> Game for T {}
        macro_rules! call_each {
            ($value:expr) => {$(let Mine = $value.$method();)*};
        }
    };
}

own_methods!(id label title describe doc cite text localized entry data fields random roll pick
    parse to_json table kind value weight live reload);

const _: fn(MonsterId, Monster, Size, Effect, Stack) = |id, monster, size, effect, stack| {
    call_each!(id);
    call_each!(monster);
    call_each!(size);
    call_each!(effect);
    call_each!(stack);
};

const _: fn(TraitSet, MonsterSet, Resists, Dice, Chance) =
    |traits, fears, resists, dice, chance| {
        call_each!(traits);
        call_each!(fears);
        call_each!(resists);
        call_each!(dice);
        call_each!(chance);
    };
