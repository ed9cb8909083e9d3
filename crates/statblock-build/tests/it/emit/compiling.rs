use super::fixture;
use crate::scratch::Scratch;

#[test]
fn awkward_names_and_values_read_back() {
    Scratch::new("awkward")
        .pack(&fixture("awkward"))
        .run(include_str!("../../emit/programs/awkward.rs"));
}

#[test]
fn every_form_of_rule_gives_its_result_from_its_draws() {
    Scratch::new("gauntlet")
        .pack(&fixture("gauntlet"))
        .run(include_str!("../../emit/programs/gauntlet.rs"));
}
