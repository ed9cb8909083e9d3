use crate::scratch::{Scratch, pack_of};

const FORMATS: &str = r#"
    bincode = "1"
    bitcode = { version = "0.6", default-features = false, features = ["serde", "std"] }
    ciborium = "0.2"
    postcard = { version = "1", default-features = false, features = ["alloc"] }
    rmp-serde = "1"
    ron = "0.12"
    serde = { version = "1", features = ["derive"] }
    serde_json = "1"
    toml = "1"
"#;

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
    tags = { type = "set<trait>", default = ["elite"] }
    reach = { type = "u8", default = 1 }
    type = { type = "map<str, list<dice>>", default = { bite = ["1d4 + 1d6"] } }
    grudges = "map<monster, u8>"
    traits = "set<trait>"
    name = "str"
    kind = "monster"
"#;

#[test]
fn a_save_survives_edits_to_the_pack() {
    Scratch::with("saves", "2024", &["odds", "rand", "serde"], FORMATS)
        .pack(&pack_of("before", BEFORE))
        .pack(&pack_of("after", AFTER))
        .run(include_str!("../../emit/programs/saves.rs"));
}

/// Every kind of type, alone and as a payload, with the values that formats have trouble with.
const KINDS: &str = r#"
    enum.colour.values = ["red", "none"]
    enum.effect.values = [
        "plain", "maybe: option<u8>", "real: f32", "roll: dice", "odds: chance", "text: str",
        "inner: numbers", "nothing: empty", "many: list<effect>", "next: option<colour>",
        "drop: (thing, u32)", "fork: (u8, [effect; 2])", "delayed: effect", "lone: [f32; 1]",
        { name = "bolt", fields = { range = { type = "u8", was = ["reach"] }, type = { type = "dice", default = "1d4" }, then = "option<effect>" } },
    ]
    struct.chain.fields = { link = "(u8, dice)", next = "option<chain>" }
    alias.ranks.type = "map<i8, effect>"
    struct.empty.fields = {}

    [struct.numbers.fields]
    small = { type = "i8", default = -128 }
    large = { type = "u64", default = 9223372036854775807 }
    single = { type = "f32", default = 0.1 }
    double = { type = "f64", default = 0.1 }
    absent = "option<f64>"

    [table.thing.fields]
    flag = { type = "bool", default = true }
    glyph = { type = "char", default = "'" }
    name = { type = "str", default = "" }
    numbers = { type = "numbers", default = {} }
    colours = "set<colour>"
    friends = "set<thing>"
    rival = "option<thing>"
    effect = { type = "effect", default = "plain" }
    effects = "list<effect>"
    by_colour = "map<colour, effect>"
    by_text = "map<str, list<f32>>"
    by_rank = "ranks"
    by_size = "map<u64, map<u8, (bool, char)>>"
    chain = "option<chain>"

    [thing]
    bare = {}
    infinite.numbers = { single = inf, double = -inf, absent = inf }
    tiny.numbers = { single = 7.038531e-26, double = 0.10000000149011612 }
    long = { name = "LONG", by_text = { LONG = [1.5, -inf], "" = [], "1" = [16777216.0] } }

    [thing.full]
    glyph = "火"
    name = "a \"quoted\"\nline"
    colours = ["red", "none"]
    friends = ["bare", "full"]
    rival = "bare"
    effect = "maybe"
    by_colour = { red = "plain", none = "maybe" }
    effects = [
        "plain", "maybe", { maybe = 0 }, { real = inf }, { real = 2.0 }, { roll = 5 },
        { roll = "1d8 + 2d6 - 1" }, { odds = 1 }, { odds = "1/3" }, { text = "inf" },
        { inner = {} }, { nothing = {} }, { many = [] }, { many = ["plain", "next"] },
        { next = "none" }, { drop = ["bare", 2] }, { delayed = { delayed = "maybe" } }, { lone = [inf] },
        { fork = [1, ["plain", { fork = [2, ["maybe", { real = 1.0 }]] }]] },
        { bolt = { range = 1 } }, { bolt = { range = 2, then = { bolt = { range = 3, type = 5 } } } },
    ]
    by_rank = { -128 = "plain", 9 = { drop = ["full", 0] }, 10 = "maybe" }
    by_size = { 9223372036854775807 = { 0 = [true, "1"] }, 0 = {} }
    chain = { link = [1, "1d6"], next = { link = [2, 7] } }
"#;

#[test]
#[ignore = "slow to compile; .ci/run runs it"]
fn whatever_serializes_deserializes() {
    Scratch::with("formats", "2024", &["odds", "rand", "serde"], FORMATS)
        .pack(&pack_of("kinds", &KINDS.replace("LONG", &"x".repeat(5_000))))
        .run(include_str!("../../emit/programs/formats.rs"));
}
