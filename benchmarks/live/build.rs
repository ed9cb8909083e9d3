//! Writes a pack of `ENTRIES` monsters, unless it is there, and compiles it as `MODE` says:
//! `static`, `live`, or for `peers` both ways.

use std::path::Path;
use std::{env, fs};

use statblock_build::Builder;

const SCHEMA: &str = r#"
pack = { name = "game", format = 1 }
enum.item.values = ["coin", "potion", "sword", "crown"]
table.monster.fields = { name = "str", hp = "u32", level = "u8", speed = "u8", damage = "dice", drops = "list<item>" }

[rule.loot]
given = ["depth: u8"]
returns = "item"
one_of = [
  { weight = 60, then = "coin" },
  { weight = 25, then = "potion" },
  { weight = "depth", then = "sword" },
  { when = "depth >= 10", weight = "depth / 5", then = "crown" },
]
"#;

fn main() {
    let setting = |name: &str, usual: &str| {
        println!("cargo::rerun-if-env-changed={name}");
        env::var(name).unwrap_or(usual.to_owned())
    };
    let (entries, mode) = (setting("ENTRIES", "400"), setting("MODE", "peers"));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("content").join(&entries);
    if !folder.exists() {
        let monster = |n: u32| {
            let (hp, level, speed, sides) = (10 + n % 90, n % 30, n % 24, 2 + n % 10);
            format!(
                "[monster.m{n}]\nname = \"monster {n}\"\nhp = {hp}\nlevel = {level}\nspeed = {speed}\n\
                 damage = \"2d{sides}\"\ndrops = [\"coin\", \"potion\"]\n\n"
            )
        };
        let monsters: String = (0..entries.parse().unwrap()).map(monster).collect();
        let fixed = "pack = { name = 'fixed', format = 1, extends = '../game' }";
        for (path, text) in [
            ("game/pack.toml", SCHEMA),
            ("game/monsters.toml", &monsters),
            ("fixed/pack.toml", fixed),
        ] {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), text).unwrap();
        }
    }
    println!(
        "cargo::rustc-cfg=mode=\"{mode}\"\ncargo::rustc-env=PACK={}",
        folder.join("game").display()
    );
    Builder::new(folder.join("game")).live(mode != "static").build();
    if mode == "peers" {
        Builder::new(folder.join("fixed")).build();
    }
}
