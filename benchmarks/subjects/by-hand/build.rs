fn main() {
    statblock_build::build("../../target/loot/pack");
    statblock_build::build("../../target/loot/spells");
}
