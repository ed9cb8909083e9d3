fn main() {
    statblock_build::build("../../target/roster/pack");
}
