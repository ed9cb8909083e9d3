//! What the pages say of mixins, families, the richer types and the rules of entries.

use crate::support::{ARMOURY, Folder, GRIMOIRE, HOARDS};
use crate::written;

#[test]
fn a_base_and_its_variants_lead_to_one_another() {
    let site = written(Folder::with_pack(ARMOURY));
    site.assert_says("game/item/sword", &["Variants: enchanted sword +1 sword +2"]);
    site.assert_says(
        "game/item/axe_plus_2",
        &["price 108", "Based on axe", "is made by the family enchanted in content.toml"],
    );
    site.assert_says("game/item/brand", &["starting from sword and the template flaming"]);
}

#[test]
fn the_richer_types_read_as_words() {
    let site = written(Folder::with_pack(GRIMOIRE));
    site.assert_says(
        "game/spell/spark",
        &["effect delayed ( bolt (range 6))", "cost amber × 2", "3 slow (20) 10 drop ( amber × 1)"],
    );
    site.assert_says(
        "game/spell/table-fields",
        &["odds percent percent is u8 . Out of a hundred. At most 100.", "Matches [a-z]+."],
    );
    site.assert_says("game/enum/effect", &["slow (percent)", "bolt field type notes range u8"]);
    site.assert_says("game/item/opal", &["spoils whenever it is used 55.43%"]);
    site.assert_says("game/item/amber", &["Rules that name it is amber"]);
    assert!(site.0.keys().all(|path| !path.contains("/struct/")));
    site.assert_links_lead_somewhere();
}

#[test]
fn an_entry_gives_its_own_rules_and_an_item_has_them_as_sources() {
    let site = written(Folder::with_pack(HOARDS));
    site.assert_says(
        "game/monster/king",
        &[
            "loot (depth: 0 to 5) The chance of nothing at all is 90%.",
            "item Chance How many amber 100% always 1 to 3 dagger 10% 1 in 10 1",
            "In play damage 1 to 2, mean 1.5",
            "Its loot",
        ],
    );
    site.assert_says("game/chest/vault", &["In play locks 3"]);
    site.assert_says(
        "game/item/amber",
        &[
            "hoard roll hoard: gems 100%",
            "monster loot monster: king · depth: 6 to 30 100%",
            "gems’s roll",
        ],
    );
    site.assert_says("game/rule/monster-loot", &["own goblin king scout The default"]);
    site.assert_says("game/rule/hoard-roll", &["Called by king’s loot"]);
    assert!(!site.text("game/rule/index").contains("Helpers"));
    site.assert_links_lead_somewhere();
}
