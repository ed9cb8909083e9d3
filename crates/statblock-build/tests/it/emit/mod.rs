//! The generated code, compiled and run. The packs and programs are in `tests/emit`.

mod arithmetic;
mod compiling;
mod diffs;
mod manual;
mod precedence;
mod rust;
mod saves;
mod texts;

use statblock_core::model::Pack;

use crate::scratch::pack_at;

fn fixture(name: &str) -> Pack {
    pack_at(&format!("crates/statblock-build/tests/emit/packs/{name}"))
}
