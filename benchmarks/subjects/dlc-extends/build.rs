fn main() {
    statblock_build::build("../../target/dlc/extends");
}
