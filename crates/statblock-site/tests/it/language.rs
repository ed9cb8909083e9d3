//! What the pages say of mixins, families, the richer types and the rules of entries.

use crate::support::{ARMOURY, Folder, GRIMOIRE};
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
