//! The frozen packs, included as a game includes them. The tests hold them to the releases.

#![no_std]
#![forbid(unsafe_code)]

mod additions;

pub use additions::Rgb;

/// `packs/computed`.
pub mod computed {
    statblock::include_pack!("computed");
}

/// `packs/expansion`, which uses `packs/computed`.
pub mod expansion {
    statblock::include_pack!("expansion");
}

/// `live`, which is `packs/computed` in live mode.
#[cfg(not(target_family = "wasm"))]
pub mod modded {
    statblock::include_pack!("modded");
}

/// `packs/crypt`.
pub mod crypt {
    statblock::include_pack!("crypt");
}

/// `packs/crypt-hard`.
pub mod crypt_hard {
    statblock::include_pack!("crypt_hard");
}

/// `packs/encodings`.
pub mod encodings {
    statblock::include_pack!("encodings");
}

/// `packs/gauntlet`.
pub mod gauntlet {
    statblock::include_pack!("gauntlet");
}

/// `packs/kinds`.
pub mod kinds {
    statblock::include_pack!("kinds");
}

/// `packs/layered`.
pub mod layered {
    statblock::include_pack!("layered");
}

/// `packs/named-constants`.
pub mod named_constants {
    statblock::include_pack!("named_constants");
}

/// `packs/named-tables`.
pub mod named_tables {
    statblock::include_pack!("named_tables");
}

/// `packs/names`.
pub mod names {
    statblock::include_pack!("names");
}
