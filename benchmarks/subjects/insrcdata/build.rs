fn main() {
    insrcdata::read("tables.toml").unwrap();
}
