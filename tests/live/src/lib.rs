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

/// A pack with aliases, tuples, arrays, named fields, integer keys and a type that contains itself.
pub mod arcana {
    statblock::include_pack!("arcana");
}

/// A pack that uses the types of the arcana.
pub mod tomes {
    statblock::include_pack!("tomes");
}

/// A pack with a family, and with entries that have rules of their own.
pub mod lairs {
    statblock::include_pack!("lairs");
}

/// A pack whose entries' rules call those of the lairs.
pub mod depths {
    statblock::include_pack!("depths");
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

/// A pack whose entries come, go and are renamed.
pub mod zoo {
    statblock::include_pack!("zoo");
}

/// A type of the game's own, whose function refuses some values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grey(pub u8);

impl Grey {
    /// The grey that one digit stands for. It panics for any other text.
    pub const fn parse(text: &str) -> Self {
        let [digit @ b'0'..=b'9'] = text.as_bytes() else { panic!("a grey is one digit") };
        Self(*digit - b'0')
    }
}
