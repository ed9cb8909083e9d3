//! Families, which follow the bases that a load adds, changes and renames.

use serde_json::{from_str, to_string};
use statblock::IdMap;
use statblock_live_tests::lairs::{ItemId, LIVE};

use crate::support::{Folder, alone};

fn item(key: &str) -> ItemId {
    ItemId::from_key(key).unwrap()
}

#[test]
fn a_family_follows_a_mod_s_new_base() {
    let folder = Folder::new();
    let axes = folder.extending(
        "axes",
        "{ pack = 'lairs' }",
        "item.axe = { price = 7, enchantable = true }",
    );
    LIVE.load(&[axes]).unwrap().scope(|| {
        let keys = Vec::from_iter(ItemId::all().iter().map(|id| id.key()));
        assert_eq!(
            keys,
            ["amber", "axe", "axe_plus_1", "axe_plus_2", "sword", "sword_plus_1", "sword_plus_2"]
        );
        assert_eq!((item("axe_plus_2").get().price, item("axe_plus_2").worth()), (21, 23));
    });
    LIVE.patch("patch.item.sword.price = 20")
        .unwrap()
        .scope(|| assert_eq!(ItemId::SwordPlus1.worth(), 41));
}

#[test]
fn a_renamed_base_keeps_what_the_game_has_for_its_family() {
    let _alone = alone();
    let owned = IdMap::from([(ItemId::SwordPlus2, 3)]);
    let save = to_string(&(ItemId::SwordPlus1, &owned)).unwrap();
    let renamed = "
        patch.item.sword.remove = true
        patch.chest.casket.prize = 'blade'
        item.blade = { price = 10, enchantable = true, was = 'sword' }";
    LIVE.patch(renamed).unwrap().activate();
    let (held, loaded): (ItemId, IdMap<ItemId, u8>) = from_str(&save).unwrap();
    assert_eq!(
        (held, loaded[item("blade_plus_2")], owned[item("blade_plus_2")]),
        (item("blade_plus_1"), 3, 3)
    );
    assert_eq!(ItemId::SwordPlus1.worth(), 21);
}
