//! The items generated for `kinds`.

use statblock::{Chance, Dice, List, StrMap};
use statblock_compat::kinds::*;

use crate::sample::{Sample, Seeded};
use crate::transcript::Transcript;

keys! {
    Rank: Low High;
    RowId: _2hAxe Self_ Epee U706bU9f8d;
    ScaleId: Endless;
}

structs! {
    Bounds { low: f32, high: f64 }
    RankSet { r#type: bool }
    Span { near: u8, far: u8 }
    Row { flag: bool, byte: i8, short: i16, int: i32, long: i64, word: u32, huge: u64, single: f32,
        double: f64, number: u16, glyph: Option<char>, key: Option<&'static str>,
        rank: Option<Rank>, twin: Option<RowId>, rolls: &'static [Dice], chances: &'static [Chance],
        grid: &'static [&'static [u8]], ranks: RankSet_2, owed: RowMap<u8>, spans: StrMap<Span>,
        spell: Option<Spell> }
    Scale { bounds: Bounds }
}

variants! {
    Spell { Fizzle, Ray(Span) }
}

signatures! {
    RowId::get => fn(RowId) -> &'static Row;
    ScaleId::get => fn(ScaleId) -> &'static Scale;
    DrawsList::new() => List<i64, 4>;
    SharesList::new() => List<Rank, 8>;
    RowId::from_number => fn(u16) -> Option<RowId>;
    RowId::from_glyph => fn(char) -> Option<RowId>;
    RowId::from_key_2 => fn(&str) -> Option<RowId>;
    RowId::from_rank => fn(Rank) -> Option<RowId>;
    RowId::from_twin => fn(RowId) -> Option<RowId>;
}

#[test]
fn is_as_released() {
    let mut transcript = Transcript::default();
    note_keys(&mut transcript);
    constants! { transcript;
        LUCKY: u8;
        REACH: Span;
    }
    const_functions! { transcript;
        letters: (c: char, n: u8) -> &'static str;
        listed: (row: RowId) -> Option<Rank>;
    }
    random_functions! { transcript;
        draws: (row: RowId, n: u8) -> DrawsList;
        shares: (row: RowId) -> SharesList;
    }
    transcript.assert_released("kinds");
}
