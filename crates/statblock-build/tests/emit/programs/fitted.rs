use rich::*;
use statblock::{Id, IdMap, IdSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hue(u8);

impl Hue {
    const fn new(hue: Option<u8>) -> Self {
        Self(if let Some(hue) = hue { hue } else { 255 })
    }
}

pub fn run() {
    let cap = ItemId::Cap.get();
    assert_eq!((cap.glow.unwrap().hue, cap.shade, glows()[1].hue), (Hue(9), 9, Hue(2)));
    assert_eq!((Glow::default().hue, Glow::default().reach[0].max()), (Hue(255), 5));
    assert_eq!((Slot::default(), Effect::default()), (Slot::Head, Effect::Nothing));
    assert_eq!(shout(9), Speech { volume: 9, ..Speech::default() });
    assert_eq!(seat(GuestId::Ann), 1);
    assert_eq!((more::ChairId::from_owner(GuestId::Ann), more::ChairId::from_heir(GuestId::Ann)), (Some(more::ChairId::Throne), None));
    assert!(Tag::default() < Tag { slot: Slot::Hand });

    assert_eq!(Slot::ALL.iter().map(|it| it.number()).collect::<Vec<i32>>(), [900, -2, 7]);
    assert_eq!((Slot::from_number(-2), Slot::Foot.key(), Slot::from_index(2)), (Some(Slot::Hand), "foot", Some(Slot::Foot)));
    assert!(cap.slots.iter().eq([Slot::Head, Slot::Foot]) && !cap.slots.contains(Slot::Hand));
    assert_eq!([Slot::Head, Slot::Hand, Slot::Foot].map(|slot| cover(ItemId::Cap, slot)), [3, 0, 0]);
    assert_eq!(serde_json::from_str::<SlotMap<u8>>(r#"{"foot":1,"head":3}"#).unwrap(), cap.armor);

    let kit: Kit = serde_json::from_str(r#"{"tags":[{"SLOT":"hand"}]}"#).unwrap();
    assert_eq!(kit.tags, [Tag { slot: Slot::Hand }]);

    let owned = (IdMap::from(cap.armor), IdSet::from(cap.slots));
    let bytes = bincode::serialize(&owned).unwrap();
    assert_eq!(bincode::deserialize::<(IdMap<Slot, u8>, IdSet<Slot>)>(&bytes).unwrap(), owned);
    let load = |json| serde_json::from_str::<IdMap<Slot, u8>>(json).map_err(|it| it.to_string());
    assert_eq!(load(r#"{"foot":1,"head":3}"#), Ok(owned.0));
    assert!(load(r#"{"foot":1,"foot":3}"#).unwrap_err().contains("duplicate key"));
    assert!(load(r#"{"tail":1}"#).unwrap().orphans().eq([("tail", &1)]));

    let hatter = more::ShopId::Hatter.get();
    assert!(hatter.stock.contains(ItemId::Cap) && hatter.slots.is_subset(cap.slots));
    assert_eq!((hatter.prices.get(ItemId::Cap), more::best()), (Some(12), MOST));
}
