fn main() {
    statblock_build::build("../../target/loot/pack");
}
