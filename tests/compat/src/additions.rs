//! What a game may add to generated types, which are its own. Generating any of it would conflict.

use core::fmt;

use crate::crypt::{Effect, Monster, MonsterId, Size, Stack};

impl MonsterId {
    /// A game's own shorthand for a field.
    pub const fn name(self) -> &'static str {
        self.get().name
    }
}

impl Default for Size {
    fn default() -> Self {
        const { Self::Medium }
    }
}

impl From<MonsterId> for Monster {
    fn from(id: MonsterId) -> Self {
        *id.get()
    }
}

impl fmt::Display for Stack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.count, self.item)
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.key())
    }
}

/// A game's own type for a field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The colour that is written as `0xRRGGBB`.
    pub const fn hex(hex: u32) -> Self {
        let [_, channels @ ..] = hex.to_be_bytes();
        Self(channels)
    }
}

impl serde::Serialize for Rgb {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> serde::Deserialize<'de> for Rgb {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde::Deserialize::deserialize(deserializer).map(Self)
    }
}
