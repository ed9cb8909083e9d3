//! Packs in memory. The tests of `statblock-diff` and `statblock-site` share this file.

// No one test binary uses all of it.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use statblock_core::Project;
use statblock_core::diagnostic::Style;
use statblock_core::load::MemoryFiles;
use statblock_core::model::Pack;

/// A pack with usual arguments, a helper of each kind, and a rule that hands back its argument.
pub const LAIR: &str = r#"
table.item.fields.price = "u8"
item.gem.price = 9
table.monster.fields.level = "u8"
monster.rat.level = 1
monster.ogre.level = 4
struct.stack.fields = { item = "item", count = "u8" }
rule.prize = { hidden = true, returns = "item", value = "gem" }
rule.handful = { private = true, returns = "u8", value = "1d4" }
rule.keep = { given = ["found: item"], returns = "item", value = "found" }

[rule.hoard]
given = ["monster: monster", { name = "level: u8", usual = "monster.level" }]
returns = "list<stack>"
all_of = [{ chance = "ratio(level, 10)", then = { item = "prize()", count = "handful()" } }]

[rule.bite]
given = ["monster: monster", { name = "level: u8", usual = "monster.level", doc = "How old it is." }]
returns = "u8"
value = "d(level)"
"#;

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

/// Counts inside counts.
pub const STACKS: &str = r#"
table.item = {}
item = { gem = {}, coin = {}, sword = {} }
struct.stack.fields = { item = "item", count = "u8" }
struct.chest.fields = { count = "u8", holds = "list<stack>" }
struct.heap.fields = { item = "item", count = "dice" }
rule.chests = { returns = "chest", value = "{ count = 3, holds = [{ item = gem, count = 2 }] }" }
rule.heap = { returns = "heap", value = { item = "coin", count = "3d6" } }
rule.arms = { returns = "list<stack>", all_of = [{ chance = "1/2", then = "{ item = sword, count = 1d2 - 1 }" }] }
"#;

/// Chances in several spellings.
pub const CHANCES: &str = r#"
table.trap.fields = { hit = "chance", spot = { type = "chance", default = "1 in 8" } }
trap.dart = { hit = "3 in 200" }
trap.pit = { hit = "1.5%" }
const.luck = { type = "chance", value = "55%" }
rule.falls = { returns = "bool", value = "chance(30%)" }
check.rare = { odds = "falls()", at_most = "90%" }
"#;

/// Computed constants, and sources of several kinds.
pub const SHOP: &str = "
const.n = { type = 'u8', value = 2 }
const.cap = { type = 'u8', value = '= n * 10' }
struct.stack.fields = { item = 'item', count = 'u8' }
table.item.fields.price = { type = 'u8', default = '= cap' }
table.shop.fields.worth = { type = 'u16', value = 'item.sum(|it| it.price)' }
shop.inn = {}
item = { coin = {}, gem = {}, knife = {} }
rule.purse = { returns = 'list<stack>', all_of = [{ then = { item = 'coin', count = '2d6' } }] }
rule.any = { returns = 'item', one_of = [{ from = 'item', then = 'it' }] }
rule.boss = { given = [{ name = 'depth: u8', usual = '5' }], returns = 'option<item>', first = [{ when = 'depth > 19', then = 'gem' }] }
rule.copy = { given = ['item: item'], returns = 'item', one_of = [{ when = 'item.price > 0', then = 'gem' }, { then = 'knife' }] }
rule.trade = { given = ['item: item'], returns = 'item', value = 'if item == knife && chance(10%) { coin } else { item }' }
";

/// A rule whose exact odds have thousands of digits, and are past the budget of any tool.
pub const DUEL: &str = r#"
[rule.lasts]
returns = "bool"
let = ["is_alive: bool = true"]
repeat = { at_most = 10000, until = "!is_alive", step = ["is_alive = !chance(70, 1000003)"] }
value = "is_alive"
"#;

/// An entry with a mixin, and a family.
pub const ARMOURY: &str = r#"
table.item.fields = { name = "str", price = "u32", enchantable = { type = "bool", default = false } }
item.sword = { name = "sword", price = 10, enchantable = true }
item.axe = { name = "axe", price = 8, enchantable = true }
item.flaming = { abstract = true, price = { times = 3 } }
item.brand = { like = ["sword", "flaming"], name = "brand", enchantable = false }

[family.enchanted]
table = "item"
each = ["base = item.filter(|i| i.enchantable)", "plus = 1..=2"]
key = "{base}_plus_{plus}"
entry = { like = "{base}", name = "{base.name} +{plus}", enchantable = false, price = { add = 100 } }
"#;

/// An alias, named fields, tuples, an array, integer keys, and a type that contains itself.
pub const GRIMOIRE: &str = r#"
alias.percent = { type = "u8", max = 100, doc = "Out of a hundred." }
enum.effect.values = [
  "delayed: effect",
  "identify",
  "slow: percent",
  "drop: (item, u32)",
  { name = "bolt", fields = { range = "u8", pierces = { type = "bool", default = false } } },
]
enum.prize.values = ["gold: u8", "goods: (item, u8)"]
table.item.fields.price = "u8"
item = { amber.price = 5, opal.price = 9 }
rule.reach = { given = ["effect: effect"], returns = "u8", value = "if let bolt { range = 3..=9, .. } = effect { 1 } else { 0 }" }
rule.is_amber = { given = ["pair: (item, u8)"], returns = "bool", value = "if let (amber, 7) = pair { true } else { false }" }
rule.spoils = { returns = "list<prize>", all_of = [{ times = 40, then = "if chance(1/50) { goods(opal, 1d2) } else { gold(1d9) }" }] }

[table.spell.fields]
effect = "effect"
colour = { type = "str", pattern = "[a-z]+" }
odds = "percent"
offset = "[f32; 3]"
cost = "list<(item, u32)>"
upgrades = "map<u8, effect>"

[spell.spark]
effect = { delayed = { bolt = { range = 6 } } }
colour = "blue"
odds = 50
offset = [0, 1.5, 0]
cost = [["amber", 2]]
upgrades = { 3 = { slow = 20 }, 10 = { drop = ["amber", 1] } }
"#;

/// Rules that belong to entries: inherited, edited, calling one another, and walking nested data.
pub const HOARDS: &str = r#"
table.item = {}
item = { amber = {}, dagger = {} }
table.hoard.fields.roll.returns = "list<item>"
hoard.gems.roll.all_of = [{ times = "1d3", then = "amber" }]
hoard.bare = {}
chest = { pouch = {}, casket.inside = "pouch", vault.inside = "casket", crate = {} }
rule.threat = { given = ["monster: monster"], returns = "u16", value = "monster.damage(true)" }

[table.chest.fields]
inside = "option<chest>"
locks = { returns = "u8", default = "1 + inside.locks().or(0)" }

[table.monster.fields]
level = { type = "u8", max = 50 }
damage = { given = [{ name = "charged: bool", usual = false }], returns = "u16", default = "d(level) * (if charged { 2 } else { 1 })" }
loot = { given = [{ name = "depth", type = "u8", max = 30 }], returns = "list<item>", default = [] }

[monster]
rat.level = 1
goblin = { level = 2, loot.all_of = [{ chance = "10%", then = "dagger" }] }
scout = { like = "goblin", level = 3 }
king = { like = "goblin", loot.all_of = { add = [{ when = "depth > 5", then = "hoard::gems.roll()" }] } }
"#;

/// The root of the checkout.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The text of some files, by path.
#[derive(Default)]
pub struct Folder(BTreeMap<String, String>);

impl Folder {
    /// The sample packs, in `data/crypt` and `data/crypt-hard`.
    pub fn with_samples() -> Self {
        let mut folder = Self::default();
        folder.copy("samples/crypt", "data/crypt");
        folder.copy("samples/crypt-hard", "data/crypt-hard");
        folder
    }

    /// The pack `game` in `data/game`, whose `content.toml` holds `toml`.
    pub fn with_pack(toml: &str) -> Self {
        let mut folder = Self::default();
        folder.write("data/game/pack.toml", "[pack]\nname = \"game\"\nformat = 1\n");
        folder.write("data/game/content.toml", toml);
        folder
    }

    /// Copies the TOML files below a folder of the checkout.
    pub fn copy(&mut self, from: &str, to: &str) {
        for item in fs::read_dir(checkout().join(from)).unwrap().map(Result::unwrap) {
            let name = item.file_name().into_string().unwrap();
            if item.path().is_dir() {
                self.copy(&format!("{from}/{name}"), &format!("{to}/{name}"));
            } else if name.ends_with(".toml") {
                self.write(&format!("{to}/{name}"), fs::read_to_string(item.path()).unwrap());
            }
        }
    }

    /// Adds a file, or replaces it.
    pub fn write(&mut self, path: &str, text: impl Into<String>) {
        self.0.insert(path.to_owned(), text.into());
    }

    /// Replaces the first `old` in a file, which must have one.
    pub fn edit(&mut self, path: &str, old: &str, new: &str) {
        assert!(self.0[path].contains(old), "{path} has no `{old}`");
        self.write(path, self.0[path].replacen(old, new, 1));
    }

    /// Removes a file, and gives its text.
    pub fn remove(&mut self, path: &str) -> String {
        self.0.remove(path).unwrap()
    }

    /// The packs at `path`, which must have no error.
    #[track_caller]
    pub fn packs(&self, path: &str) -> Vec<Pack> {
        let files: MemoryFiles = self.0.iter().map(|(path, text)| (path, text.as_str())).collect();
        let project = Project::load(&files, Path::new(path)).unwrap();
        let faults = project.faults().render(Style::Plain).join("\n\n");
        project.into_packs().unwrap_or_else(|| panic!("{faults}"))
    }

    /// The one pack at `path`.
    #[track_caller]
    pub fn pack(&self, path: &str) -> Pack {
        self.packs(path).pop().unwrap()
    }
}

/// Fails unless `text` has each of `parts`.
#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no `{part}` in:\n{text}");
    }
}
