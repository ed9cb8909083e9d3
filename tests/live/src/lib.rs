//! A small game in live mode.

#![forbid(unsafe_code)]

/// A pack with translations and assets.
pub mod shop {
    statblock::include_pack!("shop");
}

/// Its pack.
pub mod game {
    statblock::include_pack!("game");
}

/// A pack that the next two use.
pub mod realm {
    statblock::include_pack!("realm");
}

/// A pack whose rules read the realm.
pub mod caves {
    statblock::include_pack!("caves");
}

/// A pack that knows nothing of the caves.
pub mod isles {
    statblock::include_pack!("isles");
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
