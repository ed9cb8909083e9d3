//! Compiles the cave in live mode.

fn main() {
    statblock_build::Builder::new("data").live(true).build();
}
