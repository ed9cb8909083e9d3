use statblock_build::Builder;

fn main() {
    Builder::new("data/arena").build();
    Builder::new("data/loot").build();
    Builder::new("data/live").live(true).build();
}
