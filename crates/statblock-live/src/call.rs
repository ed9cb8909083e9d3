//! Calling a rule under live content.

use std::cell::RefCell;
use std::sync::Arc;

use statblock::{Chance, Dice, Roller};
use statblock_core::interpret::Interpreter;
use statblock_core::model::Value;

use crate::Pack;
use crate::content::Loaded;
use crate::convert::{Lift, Lower, Lowering};
use crate::numbers::{Numbers, RawId};

impl Numbers {
    /// The values of `args`, or else the ids in them that this content lacks.
    pub(crate) fn lower(&self, args: &[&dyn Lower]) -> Result<Vec<Value>, Vec<RawId>> {
        let lowering = Lowering { numbers: self, missing: RefCell::default() };
        let values = args.iter().map(|arg| arg.lower(&lowering)).collect();
        let missing = lowering.missing.into_inner();
        if missing.is_empty() { Ok(values) } else { Err(missing) }
    }
}

/// Some content, and a value in its terms.
type Under<T> = (Arc<Loaded>, T);

impl Pack {
    /// The result of a random rule, or `None` if the compiled function is to give it.
    #[doc(hidden)]
    #[inline]
    pub fn __roll<T: Lift>(
        &'static self,
        rule: usize,
        args: &[&dyn Lower],
        rng: &mut (impl Roller + ?Sized),
    ) -> Option<T> {
        if self.state.generation() == 0 {
            return None;
        }
        let (content, value) = self.evaluate(rule, args, &mut Lent(rng))?;
        Some(T::lift(&value, &content.numbers))
    }

    /// The same for a rule that is not random.
    #[doc(hidden)]
    #[inline]
    pub fn __call<T: Lift>(&'static self, rule: usize, args: &[&dyn Lower]) -> Option<T> {
        self.__roll(rule, args, &mut statblock::from_fn(|_| unreachable!("it is not random")))
    }

    fn evaluate(
        &'static self,
        rule: usize,
        args: &[&dyn Lower],
        rng: &mut dyn Roller,
    ) -> Option<Under<Value>> {
        let (content, args) = match self.lower(self.state.current(), args) {
            Ok(lowered) => lowered?,
            // What is proved of a rule holds only for the entries that its content has.
            Err(missing) => (missing.iter())
                .find_map(|&id| self.lower(self.state.last_holder(id), args).ok())
                .unwrap_or_else(|| {
                    let rule = self.compiled().map_or("", |it| &it.model.rules[rule].key);
                    panic!("the rule `{rule}` was given entries that were never loaded together")
                })?,
        };
        let rule = content.rules[rule].expect("content without one of the game's rules is refused");
        let value = Interpreter::new(&content.model).call(rule, &args, rng);
        Some((content, value))
    }

    /// `args` in the terms of `content`. The compiled content takes them as they are.
    fn lower(
        &'static self,
        content: Option<Arc<Loaded>>,
        args: &[&dyn Lower],
    ) -> Result<Option<Under<Vec<Value>>>, Vec<RawId>> {
        match content {
            Some(content) => content.numbers.lower(args).map(|values| Some((content, values))),
            None => self.compiled_if_open().map_or(Ok(None), |ids| ids.lower(args).map(|_| None)),
        }
    }
}

/// Makes a roller that may be unsized into a `dyn Roller`, with all that it overrides.
struct Lent<'a, R: ?Sized>(&'a mut R);

macro_rules! forward {
    ($($method:ident($($arg:ident: $ty:ty),*) $(-> $result:ty)?;)*) => {$(
        fn $method(&mut self, $($arg: $ty),*) $(-> $result)? {
            self.0.$method($($arg),*)
        }
    )*};
}

impl<R: Roller + ?Sized> Roller for Lent<'_, R> {
    forward! {
        below(n: u64) -> u64;
        die(sides: i64) -> i64;
        dice(count: i64, sides: i64) -> i64;
        roll(dice: Dice) -> i32;
        chance(chance: Chance) -> bool;
        weighted(weights: &[u64]) -> Option<usize>;
        __ticket(total: u64) -> u64;
        __landed(run: u64);
    }
}
