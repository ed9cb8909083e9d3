//! Converting translated text, which the compiler knows by the address of its wording.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use statblock::__private::intern;
use statblock::Text;
use statblock_core::model::Value;

use crate::convert::{Lift, Lower, Lowering, lasting};
use crate::numbers::Numbers;

/// The texts that the game has passed to rules, which may give them back.
struct Passed {
    wordings: BTreeMap<Text, Arc<str>>,
    by_address: BTreeMap<usize, Text>,
}

fn passed() -> MutexGuard<'static, Passed> {
    static PASSED: Mutex<Passed> =
        Mutex::new(Passed { wordings: BTreeMap::new(), by_address: BTreeMap::new() });
    PASSED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Lower for Text {
    fn lower(&self, _: &Lowering<'_>) -> Value {
        let mut passed = passed();
        let wording = passed.wordings.entry(*self).or_insert_with(|| self.as_str().into()).clone();
        passed.by_address.insert(wording.as_ptr().addr(), *self);
        Value::Str(wording)
    }
}

impl Lift for Text {
    fn lift(value: &Value, from: &Numbers) -> Self {
        let Value::Str(wording) = value else { unreachable!("{value:?} is no text") };
        let known = passed().by_address.get(&wording.as_ptr().addr()).copied();
        known.unwrap_or_else(|| {
            let parts = from.texts.parts(wording).into_iter();
            Self::new(lasting(parts.map(|part| intern(&part.to_owned()).as_str()).collect()))
        })
    }
}
