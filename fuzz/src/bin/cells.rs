//! Any text as a spreadsheet cell of each type: if it reads, it is exported as a cell that reads
//! as the same.
#![no_main]

use std::sync::LazyLock;

use statblock_core::model::Pack;

use statblock_exchange::cell::{Mark, Reader, print};

static PACK: LazyLock<Pack> = LazyLock::new(|| statblock_fuzz::check("").unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let pack = &*PACK;
    for field in pack.tables[0].fields.iter() {
        for mark in [None, Some(Mark::Point), Some(Mark::Comma)] {
            if let Ok(value) = (Reader { pack, mark }).cell(text, field) {
                let exported = print(pack, &value, field);
                let again = Reader { pack, mark: Some(Mark::Point) }.cell(&exported, field).ok();
                assert_eq!(again, Some(value), "`{}` as {exported:?}", field.key);
            }
        }
    }
});
