//! Compiles the frozen packs, by each way that a build script has.

use statblock_build::Builder;

fn main() {
    Builder::new("packs/kinds").try_build().expect("a released pack compiles");
    Builder::new("packs/names").build();
    statblock_build::build("packs");
    Builder::new("live").live(true).build();
}
