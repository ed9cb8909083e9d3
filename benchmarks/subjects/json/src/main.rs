mod model;

fn main() {
    let text = include_str!("../../../target/roster/roster.json");
    serde_json::from_str::<model::Roster>(text).unwrap().report();
}
