#[path = "../../json/src/model.rs"]
mod model;

fn main() {
    let text = include_str!("../../../target/roster/roster.toml");
    toml::from_str::<model::Roster>(text).unwrap().report();
}
