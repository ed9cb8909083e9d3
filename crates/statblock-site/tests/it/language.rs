//! What the pages say of mixins, families, the richer types and the rules of entries.

use crate::support::{ARMOURY, Folder};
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
