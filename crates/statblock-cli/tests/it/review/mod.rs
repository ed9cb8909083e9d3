//! The flags and exit codes of `diff` and `show`. Their crates test what they say.

mod flags;
mod git;
mod manual;
mod roster;

/// Values that formulas compute.
pub const COMPUTED: &str = r#"
const.base = { type = "u8", value = 2 }
rule.bounty = { given = ["n: u16"], returns = "u32", value = "n * 3" }
monster.rat.hd = 1
monster.ogre.hd = "= base + 2"

[table.monster.fields]
hd = "u8"
hp = { type = "u16", default = "= hd * 5" }
xp = { type = "u32", value = "bounty(hp)" }
"#;
