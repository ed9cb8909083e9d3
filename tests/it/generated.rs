//! The committed code, and the ways of depending on it.

use statblock_bestiary::{nethack, omega};

#[test]
fn generated_code_is_fresh() {
    statblock_build::Builder::new("data")
        .committed("generated")
        .refresh_with("cargo statblock build")
        .assert_fresh();
}

#[test]
fn entries_can_be_read_in_constants() {
    const LEVEL: u8 = nethack::MonsterId::GnomeLeader.get().level;
    const DIE: u8 = nethack::defensive_die(nethack::MonsterId::GnomeLeader.get().difficulty);
    const TIER: u8 = omega::MonsterId::Phantom.get().tier;
    assert_eq!((LEVEL, DIE, TIER), (3, 9, 3));
}
