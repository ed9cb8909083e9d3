//! The items generated for `names`.

use statblock::{Dice, List};
use statblock_compat::names::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

keys! {
    Builtin: Builtin Other;
    Path: Path Other;
    Pow: Pow Other;
    Repeat: Repeat Other;
    Round: Round Other;
    ThingId: One;
}

structs! {
    Floor { floor: u8 }
    Locale { locale: u8 }
    Pick { pick: u8 }
    Rational { rational: u8 }
    Text { text: u8 }
    Thing { text: Text, path: Path, rational: Rational, round: Round, floor: Floor, pow: Pow,
        dice: Dice, locale: Locale, builtin: Builtin, pick: Pick, repeat: Repeat }
}

signatures! {
    ThingId::get => fn(ThingId) -> &'static Thing;
    CallsList::new() => List<u16, 16>;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    note_keys(&mut transcript);
    const_functions! { transcript;
        builtin: (a: u8, b: u8) -> u16;
        calls: (n: u8) -> CallsList;
        dice: (a: u8, b: u8) -> u16;
        floor: (a: u8, b: u8) -> u16;
        locale: (a: u8, b: u8) -> u16;
        parameters: (text: u8, path: u8, rational: u8, round: u8, floor: u8, pow: u8, dice: u8,
            locale: u8, builtin: u8, pick: u8, repeat: u8) -> u16;
        path: (a: u8, b: u8) -> u16;
        pick: (a: u8, b: u8) -> u16;
        pow: (a: u8, b: u8) -> u16;
        rational: (a: u8, b: u8) -> u16;
        repeat: (a: u8, b: u8) -> u16;
        round: (a: u8, b: u8) -> u16;
        text: (a: u8, b: u8) -> u16;
    }
    random_functions! { transcript;
        bindings: () -> u16;
    }
    transcript.assert_released("names");
}
