use std::path::Path;
use std::{env, fs};

fn main() {
    statblock_build::build("../../target/roster");
    statblock_build::build("words");

    let keys = fs::read_to_string("../../target/roster/keys.txt").unwrap();
    let mut map = phf_codegen::Map::new();
    for (position, key) in keys.lines().enumerate() {
        map.entry(key, position.to_string());
    }
    let out = env::var("OUT_DIR").unwrap();
    fs::write(Path::new(&out).join("phf.rs"), map.build().to_string()).unwrap();
}
