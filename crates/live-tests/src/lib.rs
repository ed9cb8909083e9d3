//! A small game in live mode.

/// A pack with translations and assets.
pub mod shop {
    statblock::include_pack!("shop");
}

/// Its pack.
pub mod game {
    statblock::include_pack!("game");
}

/// A type of the game's own, for a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Coins(pub u32);

impl Coins {
    /// So many dozens.
    pub const fn new(dozens: u8) -> Self {
        Self(dozens as u32 * 12)
    }
}
