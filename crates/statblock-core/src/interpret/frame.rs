//! What lowered code runs on.

use statblock::Roller;

use super::guard::{Guard, Stop};
use super::word::{Meaning, word_of};
use crate::model::{ConstId, Expr, Model, RuleId, TableId, Value};
use crate::operate;

/// The result of running code. Only guarded code ever stops.
pub type Flow<T> = Result<T, Stop>;

/// A piece of lowered code, which may borrow from the model.
pub type Code<'m, T> = Box<dyn Fn(&mut Frame<'_>) -> Flow<T> + Send + Sync + 'm>;

pub fn code<'m, T>(run: impl Fn(&mut Frame<'_>) -> Flow<T> + Send + Sync + 'm) -> Code<'m, T> {
    Box::new(run)
}

/// How many locals of one call are kept as words. Any further ones are kept as values.
pub const WORDS: usize = 16;

/// One call under way.
pub struct Frame<'f> {
    pub words: &'f mut [i64; WORDS],
    pub values: &'f mut [Value],
    pub lists: &'f mut Lists,
    pub rng: &'f mut dyn Roller,
    pub context: &'f Context<'f>,
}

/// The elements of all lists that are being built, with those of the innermost last.
#[derive(Default)]
pub struct Lists {
    pub words: Vec<i64>,
    pub values: Vec<Value>,
}

/// What stays the same through all the calls of one run.
pub struct Context<'c> {
    pub rules: &'c dyn Rules,
    pub oversight: Oversight<'c>,
}

/// The rules of a model, each lowered when it is first called.
pub trait Rules {
    fn lowered(&self, id: RuleId) -> &Routine<'_>;
}

/// Who is told of each step.
#[derive(Clone, Copy)]
pub enum Oversight<'c> {
    None,
    Watch(&'c dyn Fn(&Expr, &Value)),
    Guard(&'c Guard<'c>, &'c dyn Inputs),
}

/// Where guarded code gets the values of entries and constants, which may have yet to be computed.
pub trait Inputs {
    fn field(&self, table: TableId, entry: usize, field: usize) -> Flow<Value>;

    fn constant(&self, id: ConstId) -> Flow<Value>;

    /// Lets a call of a rule begin.
    fn admit(&self, _rule: RuleId) -> Flow<()> {
        Ok(())
    }

    /// The entries whose `field` is or has `wanted`, if there is an index of that.
    fn referrers(&self, _table: TableId, _field: usize, _wanted: &Value) -> Option<Flow<Value>> {
        None
    }
}

impl Inputs for Model {
    fn field(&self, table: TableId, entry: usize, field: usize) -> Flow<Value> {
        self[table].entries[entry].values.get(field).cloned().ok_or(Stop::Quiet)
    }

    fn constant(&self, id: ConstId) -> Flow<Value> {
        Ok(self[id].value.clone())
    }
}

/// Where a local is kept.
#[derive(Clone, Copy)]
pub enum Slot {
    Word(usize, Meaning),
    /// With the meaning that it would have as a word, had there been room.
    Value(usize, Option<Meaning>),
}

impl<'f> Frame<'f> {
    /// The remainder changes nothing, and spares a test of the bounds.
    #[inline(always)]
    pub fn word(&mut self, position: usize) -> &mut i64 {
        &mut self.words[position % WORDS]
    }

    pub fn get(&mut self, slot: Slot) -> Value {
        match slot {
            Slot::Word(position, meaning) => meaning.value(*self.word(position)),
            Slot::Value(position, _) => self.values[position].clone(),
        }
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: &Value) {
        match slot {
            Slot::Word(position, _) => *self.word(position) = word_of(value),
            Slot::Value(position, _) => self.values[position] = value.clone(),
        }
    }

    /// Sets a local whose type has a [`Meaning`].
    #[inline(always)]
    pub fn set_word(&mut self, slot: Slot, word: i64) {
        match slot {
            Slot::Word(position, _) => *self.word(position) = word,
            Slot::Value(position, meaning) => self.set_spilled(position, meaning, word),
        }
    }

    #[cold]
    fn set_spilled(&mut self, position: usize, meaning: Option<Meaning>, word: i64) {
        self.values[position] = meaning.expect("the local's type fits a word").value(word);
    }

    pub fn guard(&self) -> Option<&'f Guard<'f>> {
        if let Oversight::Guard(guard, _) = self.context.oversight { Some(guard) } else { None }
    }

    pub fn inputs(&self) -> &'f dyn Inputs {
        let Oversight::Guard(_, inputs) = self.context.oversight else {
            unreachable!("only guarded code asks for its inputs")
        };
        inputs
    }

    /// Does a pure operation.
    #[inline]
    pub fn apply(&self, expr: &Expr, operands: &[&Value]) -> Flow<Value> {
        match self.guard() {
            Some(guard) => guard.apply(expr, operands),
            None => Ok(operate::apply(expr, operands)),
        }
    }
}

/// A lowered rule or query.
pub struct Routine<'m> {
    /// Where each local is kept. The parameters are first.
    pub slots: Vec<Slot>,
    /// How many of them are kept as values.
    pub value_count: usize,
    /// What comes before the result: holding arguments to their bounds, `let`s and rounds.
    pub statements: Vec<Code<'m, ()>>,
    pub result: Yield<'m>,
}

/// How a routine hands over its result.
pub enum Yield<'m> {
    Word(Code<'m, i64>, Meaning),
    Value(Code<'m, Value>),
    /// It adds the elements of a list to [`Lists::words`].
    Words(Code<'m, ()>, Meaning),
}

/// Room for the values of one call, which is on the stack unless they are many.
#[derive(Default)]
pub struct Room {
    few: Option<[Value; 6]>,
    many: Vec<Value>,
}

impl Room {
    #[inline]
    pub fn for_values(&mut self, count: usize) -> &mut [Value] {
        match count {
            0 => &mut [],
            1..=6 => self.few.insert([const { Value::None }; 6]),
            _ => {
                self.many.resize(count, Value::None);
                &mut self.many
            }
        }
    }
}

impl Routine<'_> {
    /// Runs it with `args` in its first locals.
    #[inline]
    pub fn run(&self, args: &[Value], context: &Context<'_>, rng: &mut dyn Roller) -> Flow<Value> {
        let (mut room, mut lists) = (Room::default(), Lists::default());
        let values = room.for_values(self.value_count);
        let frame = &mut Frame { words: &mut [0; WORDS], values, lists: &mut lists, rng, context };
        self.slots.iter().zip(args).for_each(|(&slot, arg)| frame.set(slot, arg));
        self.begin(frame)?;
        self.value(frame)
    }

    #[inline(always)]
    pub fn begin(&self, frame: &mut Frame<'_>) -> Flow<()> {
        for statement in &self.statements {
            statement(frame)?;
        }
        Ok(())
    }

    /// The result as a value, once it has begun.
    #[inline]
    pub fn value(&self, frame: &mut Frame<'_>) -> Flow<Value> {
        match &self.result {
            Yield::Word(word, meaning) => Ok(meaning.value(word(frame)?)),
            Yield::Value(value) => value(frame),
            Yield::Words(push, meaning) => collect_words(push, *meaning, frame),
        }
    }
}

/// The list of the words that `push` adds.
pub fn collect_words(push: &Code<'_, ()>, meaning: Meaning, frame: &mut Frame<'_>) -> Flow<Value> {
    let start = frame.lists.words.len();
    push(frame)?;
    Ok(Value::List(frame.lists.words.drain(start..).map(|word| meaning.value(word)).collect()))
}
