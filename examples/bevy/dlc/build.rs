fn main() {
    statblock_build::build("data");
}
