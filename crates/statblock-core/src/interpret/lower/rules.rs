//! Rules, and calls of them.

use super::lists::collected;
use super::values::all_of;
use super::{Carrier, Lowering, Mode};
use crate::interpret::frame::{
    Code, Flow, Frame, Oversight, Room, Routine, Slot, WORDS, Yield, code,
};
use crate::interpret::word::{Meaning, saturated};
use crate::limits::ROUNDS;
use crate::model::{Body, Expr, Param, Repeat, Rule, RuleId, Type, Value};
use crate::operate;

impl<'m> Lowering<'m> {
    /// The routine of `rule`, whose locals this lowering was made with.
    pub fn rule(self, rule: &'m Rule) -> Routine<'m> {
        let bounds = rule.params.iter().filter_map(|param| self.bounding(rule, param));
        let lets = rule.lets.iter().map(|binding| self.assignment(binding.local, &binding.value));
        let statements =
            bounds.chain(lets).chain(rule.repeat.iter().map(|repeat| self.rounds(repeat)));
        let statements = statements.collect();
        let result = match (self.yields_words(rule), self.meaning(&rule.returns)) {
            (Some(meaning), _) => Yield::Words(self.list_body::<i64>(rule), meaning),
            _ if builds_a_list(rule) => Yield::Value(collected(self.list_body::<Value>(rule))),
            (_, Some(meaning)) => {
                Yield::Word(self.body(rule, |expr| self.word(expr).into_code()), meaning)
            }
            (_, None) => Yield::Value(self.body(rule, |expr| self.value(expr).into_code())),
        };
        self.finish(statements, result)
    }

    /// What the elements of a rule's list are, if it adds them as words.
    pub(super) fn yields_words(&self, rule: &Rule) -> Option<Meaning> {
        self.meaning(rule.returns.required().element().filter(|_| builds_a_list(rule))?)
    }

    fn list_body<C: Carrier>(&self, rule: &'m Rule) -> Code<'m, ()> {
        match &rule.pick {
            Some(count) => self.picks::<C>(rule, count),
            None => self.all_of::<C>(rule, rule.body.rows()),
        }
    }

    fn body<C: Carrier>(
        &self,
        rule: &'m Rule,
        lower: impl Fn(&'m Expr) -> Code<'m, C>,
    ) -> Code<'m, C> {
        match &rule.body {
            Body::Value(value) => lower(value),
            Body::Match(subject, rows) => self.matching(rule, subject, rows),
            Body::First(rows) => self.first(rule, rows),
            Body::OneOf(_) | Body::OneOfChances(..) => self.one_of(rule),
            Body::AllOf(_) => unreachable!("`all_of` builds a list"),
        }
    }

    /// Code that holds an argument to its parameter's bounds, if that has any.
    fn bounding(&self, rule: &'m Rule, param: &'m Param) -> Option<Code<'m, ()>> {
        let (min, max) = (param.bounds.min.as_ref(), param.bounds.max.as_ref());
        min.or(max)?;
        Some(match (self.slot(param.local), &rule.locals[param.local.0].ty) {
            (Slot::Word(position, _), Type::Int(_)) => {
                let end = |bound: Option<&Value>| bound.map(operate::int).map(saturated);
                let (min, max) = (end(min).unwrap_or(i64::MIN), end(max).unwrap_or(i64::MAX));
                code(move |frame| {
                    let word = frame.word(position);
                    *word = (*word).max(min).min(max);
                    Ok(())
                })
            }
            (slot, _) => code(move |frame| {
                let held = operate::clamped(rule, param, frame.get(slot));
                frame.set(slot, &held);
                Ok(())
            }),
        })
    }

    fn rounds(&self, Repeat { at_most, until, steps }: &'m Repeat) -> Code<'m, ()> {
        let (at_most, until) = (self.count(at_most), until.as_ref().map(|until| self.word(until)));
        let steps =
            Vec::from_iter(steps.iter().map(|step| self.assignment(step.local, &step.value)));
        code(move |frame| {
            for _ in 0..at_most.get(frame)?.min(ROUNDS.max as i64) {
                if until.as_ref().map_or(Ok(false), |until| until.holds(frame))? {
                    break;
                }
                steps.iter().try_for_each(|step| step(frame))?;
            }
            Ok(())
        })
    }

    pub(super) fn call_for_value(&self, id: RuleId, args: &'m [Expr]) -> Code<'m, Value> {
        if self.mode == Mode::Proved {
            return self.call(id, args, |callee, frame| callee.value(frame));
        }
        let args = self.values(args);
        code(move |frame| {
            let args = all_of(&args, frame)?;
            // A rule with a fault of its own is refused here, before it would be lowered.
            if let Oversight::Guard(guard, inputs) = frame.context.oversight {
                inputs.admit(id)?;
                guard.admit(id, &args)?;
            }
            frame.context.rules.lowered(id).run(&args, frame.context, frame.rng)
        })
    }

    /// A call of a proved rule, from which `result` takes what it gives.
    pub(super) fn call<T>(
        &self,
        id: RuleId,
        args: &'m [Expr],
        result: impl Fn(&Routine<'_>, &mut Frame<'_>) -> Flow<T> + Send + Sync + 'm,
    ) -> Code<'m, T> {
        enum Argument<W, V> {
            Word(usize, W),
            Value(usize, V),
        }
        let params = Self::new(self.model, self.mode, &self.model[id].locals[..args.len()]).slots;
        let args = Vec::from_iter(params.into_iter().zip(args).map(|(slot, arg)| match slot {
            Slot::Word(position, _) => Argument::Word(position, self.word(arg)),
            Slot::Value(position, _) => Argument::Value(position, self.value(arg)),
        }));
        code(move |frame| {
            let (context, mut room) = (frame.context, Room::default());
            let callee = context.rules.lowered(id);
            let (words, values) = (&mut [0; WORDS], room.for_values(callee.value_count));
            for arg in &args {
                match arg {
                    Argument::Word(position, word) => words[position % WORDS] = word.get(frame)?,
                    Argument::Value(position, value) => values[*position] = value.owned(frame)?,
                }
            }
            let inner = &mut Frame { words, values, lists: frame.lists, rng: frame.rng, context };
            callee.begin(inner)?;
            result(callee, inner)
        })
    }
}

fn builds_a_list(rule: &Rule) -> bool {
    rule.pick.is_some() || matches!(rule.body, Body::AllOf(_))
}
