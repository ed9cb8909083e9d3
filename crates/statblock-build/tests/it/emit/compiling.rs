use super::fixture;
use crate::scratch::Scratch;

#[test]
fn awkward_names_and_values_read_back() {
    Scratch::new("awkward")
        .pack(&fixture("awkward"))
        .run(include_str!("../../emit/programs/awkward.rs"));
}
