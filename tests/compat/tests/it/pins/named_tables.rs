//! The items generated for `named_tables`.

use statblock_compat::named_tables::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

keys! {
    BuiltinId: Builtin;
    FloorId: Floor;
    LocaleId: Locale;
    PathId: Path;
    PickId: Pick;
    PowId: Pow;
    RationalId: Rational;
    RepeatId: Repeat;
    RoundId: Round;
    TextId: Text;
}

structs! {
    Builtin { builtin: u8 }
    Floor { floor: u8 }
    Locale { locale: u8 }
    Path { path: u8 }
    Pick { pick: u8 }
    Pow { pow: u8 }
    Rational { rational: u8 }
    Repeat { repeat: u8 }
    Round { round: u8 }
    Text { text: u8 }
}

signatures! {
    BuiltinId::get => fn(BuiltinId) -> &'static Builtin;
    FloorId::get => fn(FloorId) -> &'static Floor;
    LocaleId::get => fn(LocaleId) -> &'static Locale;
    PathId::get => fn(PathId) -> &'static Path;
    PickId::get => fn(PickId) -> &'static Pick;
    PowId::get => fn(PowId) -> &'static Pow;
    RationalId::get => fn(RationalId) -> &'static Rational;
    RepeatId::get => fn(RepeatId) -> &'static Repeat;
    RoundId::get => fn(RoundId) -> &'static Round;
    TextId::get => fn(TextId) -> &'static Text;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    note_keys(&mut transcript);
    const_functions! { transcript;
        total: (a0: TextId, a1: PathId, a2: RationalId, a3: RoundId, a4: FloorId, a5: PowId,
            a6: LocaleId, a7: BuiltinId, a8: PickId, a9: RepeatId) -> u16;
    }
    random_functions! { transcript;
        any_builtin: () -> BuiltinId;
        any_floor: () -> FloorId;
        any_locale: () -> LocaleId;
        any_path: () -> PathId;
        any_pick: () -> PickId;
        any_pow: () -> PowId;
        any_rational: () -> RationalId;
        any_repeat: () -> RepeatId;
        any_round: () -> RoundId;
        any_text: () -> TextId;
    }
    transcript.assert_released("named_tables");
}
