//! Draws and results as text, and the comparison with what the release wrote.

use std::fmt::{Debug, Write};
use std::fs;
use std::path::Path;

use crate::sample::Seeded;

/// Calls of a function that are written out. The rest are only digested.
const SHOWN: u64 = 3;
const CALLS: u64 = 200;

/// What a pack's constants and functions gave.
#[derive(Default)]
pub struct Transcript {
    text: String,
}

impl Transcript {
    pub fn value(&mut self, name: &str, value: &dyn Debug) {
        writeln!(self.text, "{name} = {value:?}").unwrap();
    }

    /// Notes seeded calls. `call` takes its arguments from one generator and rolls with the other.
    pub fn calls(&mut self, name: &str, call: &dyn Fn(&mut Seeded, &mut Seeded) -> Box<dyn Debug>) {
        let mut digest: u64 = 0xcbf2_9ce4_8422_2325;
        for seed in 1..=CALLS {
            let mut rng = Seeded::new(seed);
            let result = call(&mut Seeded::new(seed + CALLS), &mut rng);
            let line = format!("asks {:?}, gives {result:?}", rng.asked);
            if seed <= SHOWN {
                writeln!(self.text, "{name}, seed {seed}: {line}").unwrap();
            }
            for byte in line.bytes() {
                digest = (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
            }
        }
        writeln!(self.text, "{name}, {CALLS} seeds: {digest:016x}").unwrap();
    }

    pub fn assert_released(&self, pack: &str) {
        assert_released(&format!("draws/{pack}.txt"), self.text.as_bytes());
    }
}

/// Holds `actual` to a file of `released/`, and returns that file. Nothing ever writes there.
pub fn assert_released(name: &str, actual: &[u8]) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("released").join(name);
    let released = fs::read(&path);
    if released.as_deref().ok() != Some(actual) {
        // WebAssembly may write nowhere.
        if cfg!(target_family = "wasm") {
            panic!("{name} is not as released:\n{}", String::from_utf8_lossy(actual));
        }
        let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join("compat").join(name);
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(&copy, actual).unwrap();
        panic!("not as released; see `diff {} {}`", path.display(), copy.display());
    }
    released.unwrap()
}
