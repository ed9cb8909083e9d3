//! The items generated for `named_constants`.

use statblock_compat::named_constants::*;

use crate::transcript::Transcript;

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    constants! { transcript;
        BUILTIN: u8;
        DICE: u8;
        FLOOR: u8;
        LOCALE: u8;
        PATH: u8;
        PICK: u8;
        POW: u8;
        RATIONAL: u8;
        REPEAT: u8;
        ROUND: u8;
        TEXT: u8;
    }
    const_functions! { transcript;
        total: () -> u16;
    }
    transcript.assert_released("named_constants");
}
