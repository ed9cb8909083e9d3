use crate::scratch::{Scratch, pack_of};

const BEFORE: &str = r#"
    enum.trait.values = ["flies", "timid", "lord"]
    enum.effect.values = ["identify", "heal: dice", "summon: set<monster>"]
    table.monster.fields = {}
    monster = { bat = {}, rat = {}, rat_lord = {} }

    [struct.pet.fields]
    kind = "monster"
    name = "str"
    traits = "set<trait>"
    grudges = "map<monster, u8>"
    tricks = "list<effect>"
"#;

/// Everything is reordered, added to and renamed, and the bat is gone.
const AFTER: &str = r#"
    enum.trait.values = ["elite", { name = "noble", was = ["lord"] }, "timid", "flies"]
    enum.effect.values = ["summon: set<monster>", "curse", { name = "mend: dice", was = ["heal"] }, "identify"]
    table.monster.fields = {}
    monster = { ant = {}, king_rat = { was = ["rat_lord"] }, rat = {} }

    [struct.pet.fields]
    tricks = "list<effect>"
    rival = "option<monster>"
    grudges = "map<monster, u8>"
    traits = "set<trait>"
    name = "str"
    kind = "monster"
"#;

#[test]
fn a_save_survives_edits_to_the_pack() {
    Scratch::new("saves")
        .pack(&pack_of("before", BEFORE))
        .pack(&pack_of("after", AFTER))
        .run(include_str!("../../emit/programs/saves.rs"));
}
