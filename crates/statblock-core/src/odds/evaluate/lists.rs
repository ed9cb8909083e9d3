//! Lists, and questions about them that don't need every list to be known.
//!
//! Thirty independent drops make a billion lists, but only 31 lengths. So `.len()`, `.has` and the
//! folds are handed down, as a [`Gather`], to the rows that make the list. Each row answers for its
//! own elements, and the answers are joined as the elements would have been.

use super::{Evaluation, Frame, Slot};
use crate::limits;
use crate::model::{Arithmetic, Expr, ExprKind, Fold, LocalId, Type, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::{self, Dist, Outcome};
use crate::operate;

/// What is asked of a list.
#[derive(Clone, Copy)]
pub enum Measure<'a> {
    /// The value itself, which is a number and no list.
    Number,
    Length,
    Has(&'a Value),
    Closure {
        fold: Fold,
        frame: Frame,
        local: LocalId,
        body: &'a Expr,
    },
}

impl Measure<'_> {
    /// Whether it is a sum that may be rounded, and so must be added up in order.
    fn is_rounded(self) -> bool {
        matches!(self, Self::Closure { fold: Fold::Sum, body, .. } if !matches!(body.ty, Type::Int(_)))
    }
}

/// One asking of a [`Measure`], during which the locals that its closure reads stay as they are.
pub struct Gather<'a> {
    pub serial: usize,
    measure: Measure<'a>,
    /// Whether only the mean of the answer is wanted, so that any distribution with it will do.
    pub wants_mean: bool,
}

impl Gather<'_> {
    /// Asks for the mean of a number. It reads no locals, so all askings share one serial.
    pub const MEAN: Self = Self { serial: 0, measure: Measure::Number, wants_mean: true };
}

/// How the answers for two stretches of a list make the answer for both.
#[derive(Clone, Copy)]
pub enum Join {
    /// They are the lists themselves.
    Append,
    Add,
    /// They are added, and only the mean of the sum is kept.
    AddMeans,
    /// The first answer stands if it is this one: `true` for `any`, and `false` for `all`.
    StopAt(bool),
    /// The least or the greatest.
    Extreme(Arithmetic),
}

impl Join {
    pub fn of(gather: Option<&Gather>) -> Self {
        match gather.map(|gather| gather.measure) {
            _ if gather.is_some_and(|gather| gather.wants_mean) => Self::AddMeans,
            None
            | Some(Measure::Closure {
                fold: Fold::Filter | Fold::Map | Fold::FlatMap | Fold::Sorted,
                ..
            }) => Self::Append,
            Some(Measure::Closure { fold: Fold::Min, .. }) => Self::Extreme(Arithmetic::Min),
            Some(Measure::Closure { fold: Fold::Max, .. }) => Self::Extreme(Arithmetic::Max),
            Some(Measure::Has(_) | Measure::Closure { fold: Fold::Any, .. }) => Self::StopAt(true),
            Some(Measure::Closure { fold: Fold::All, .. }) => Self::StopAt(false),
            Some(Measure::Number | Measure::Length | Measure::Closure { .. }) => Self::Add,
        }
    }

    /// The answer for no elements.
    pub fn nothing(self) -> Value {
        match self {
            Self::Append => Value::List(Default::default()),
            Self::Add | Self::AddMeans => Value::Int(0),
            Self::Extreme(_) => Value::None,
            Self::StopAt(truth) => Value::Bool(!truth),
        }
    }
}

impl Evaluation<'_> {
    pub(super) fn list_has(&mut self, list: &Expr, wanted: &Expr, frame: Frame) -> Work<Dist> {
        let wanted = self.eval(wanted, frame)?;
        self.then(&wanted, &mut |this, wanted| this.measure(list, Measure::Has(wanted), frame))
    }

    /// `.sorted` or `.reach`, which need the whole list.
    pub(super) fn rearranged(
        &mut self,
        fold: Fold,
        over: &Expr,
        (local, body): (LocalId, &Expr),
        frame: Frame,
    ) -> Work<Dist> {
        if fold == Fold::Sorted {
            let keyed = self.measure(over, Measure::Closure { fold, frame, local, body }, frame)?;
            return keyed.map(self.budget, &mut |pairs, budget| {
                budget.charge(8 * pairs.value.elements().len())?;
                Ok(pairs.leading_to(operate::sorted(pairs.value.elements())))
            });
        }
        let starts = self.eval(over, frame)?;
        self.then(&starts, &mut |this, starts| {
            let mut step = |entry: &Value| {
                this.set(frame, local, entry.clone());
                let next = this.eval(body, frame)?.at(0).0.value.clone();
                this.budget.charge(4 * next.elements().len()).map(|()| next)
            };
            operate::reach(starts.elements(), &mut step).map(Dist::certain)
        })
    }

    pub(super) fn measure(&mut self, list: &Expr, measure: Measure, frame: Frame) -> Work<Dist> {
        self.summarise(list, measure, false, frame)
    }

    pub(super) fn summarise(
        &mut self,
        list: &Expr,
        measure: Measure,
        wants_mean: bool,
        frame: Frame,
    ) -> Work<Dist> {
        self.memory.summaries += 1;
        let gather = Gather { serial: self.memory.summaries, measure, wants_mean };
        // A closure that is handed down runs on top of the calls that it went through, and may hand
        // down another. Past this depth that stops, to bound the stack.
        if self.calls.len() > limits::CALL_CHAIN.max || measure.is_rounded() {
            return self.gather_whole(list, frame, &gather);
        }
        self.result(list, frame, Some(&gather))
    }

    /// The distribution of `expr`, or with a `gather` that of the answer for its elements.
    pub(super) fn result(
        &mut self,
        expr: &Expr,
        frame: Frame,
        gather: Option<&Gather>,
    ) -> Work<Dist> {
        let Some(asked) = gather else { return self.eval(expr, frame) };
        self.budget.charge(2)?;
        match self.referee {
            Some(referee) => self.nested(referee, &mut |this| this.gathered(expr, frame, asked)),
            None => self.gathered(expr, frame, asked),
        }
    }

    /// The answer for the elements of `expr`, handed down as far as its form allows.
    fn gathered(&mut self, expr: &Expr, frame: Frame, asked: &Gather) -> Work<Dist> {
        let gather = Some(asked);
        match &expr.kind {
            ExprKind::Some(inner) => self.result(inner, frame, gather),
            ExprKind::If(condition, yes, no) => self.branch(condition, [yes, no], frame, gather),
            ExprKind::Call(rule, args) => self.call_with(*rule, args, frame, gather),
            ExprKind::List(elements) if matches!(expr.ty, Type::List(_)) => {
                let mut answers = Vec::with_capacity(elements.len());
                for element in elements {
                    answers.push(self.element(element, frame, gather)?);
                }
                self.join_all(answers, Join::of(gather))
            }
            ExprKind::Local(local) => match self.slots[frame.0 + local.0] {
                Slot::Deferred(list) => self.result(list, frame, gather),
                Slot::Known(_) | Slot::Unbound => self.gather_whole(expr, frame, asked),
            },
            _ => self.gather_whole(expr, frame, asked),
        }
    }

    /// The answer for the list whose only element is `expr`.
    pub(super) fn element(
        &mut self,
        expr: &Expr,
        frame: Frame,
        gather: Option<&Gather>,
    ) -> Work<Dist> {
        if let Some(Gather { measure: Measure::Length, .. }) = gather {
            return Ok(Dist::certain(Value::Int(1)));
        }
        let dist = self.eval(expr, frame)?;
        match gather {
            None => self.as_list(vec![dist]),
            Some(gather) => self
                .then(&dist, &mut |this, value| this.answer(std::slice::from_ref(value), gather)),
        }
    }

    fn gather_whole(&mut self, expr: &Expr, frame: Frame, gather: &Gather) -> Work<Dist> {
        if let Measure::Number = gather.measure {
            return self.with_same_mean(expr, frame);
        }
        let lists = self.eval(expr, frame)?;
        self.gather_known(&lists, gather)
    }

    /// The answer for lists that have been worked out whole.
    pub(super) fn gather_known(&mut self, lists: &Dist, gather: &Gather) -> Work<Dist> {
        self.then(lists, &mut |this, list| this.answer(list.elements(), gather))
    }

    /// The answer for elements that are known.
    fn answer(&mut self, elements: &[Value], gather: &Gather) -> Work<Dist> {
        let (fold, frame, local, body) = match gather.measure {
            Measure::Number => unreachable!("a number has no elements"),
            Measure::Length => return Ok(Dist::certain(Value::Int(elements.len() as i128))),
            Measure::Has(wanted) => {
                let found = elements.iter().position(|element| element == wanted);
                let compared = &elements[..found.map_or(elements.len(), |at| at + 1)];
                compared.iter().try_for_each(|element| self.budget.weigh(element))?;
                return Ok(Dist::certain(Value::Bool(found.is_some())));
            }
            Measure::Closure { fold, frame, local, body } => (fold, frame, local, body),
        };
        let join = Join::of(Some(gather));
        let mut answers = Vec::new();
        for element in elements {
            self.set(frame, local, element.clone());
            let is_averaged = gather.wants_mean && fold == Fold::Sum;
            let mut answer = self.result(body, frame, is_averaged.then_some(&Gather::MEAN))?;
            if let Fold::Count | Fold::Filter | Fold::Map | Fold::FlatMap | Fold::Sorted = fold {
                answer = answer.map(self.budget, &mut |result, _| {
                    let holds = result.value == Value::Bool(true);
                    Ok(result.leading_to(match fold {
                        Fold::Count => Value::Int(holds.into()),
                        Fold::Filter => {
                            Value::List(holds.then(|| element.clone()).into_iter().collect())
                        }
                        Fold::FlatMap => Value::List(result.value.elements().into()),
                        Fold::Sorted => Value::List(
                            [Value::Struct([result.value.clone(), element.clone()].into())].into(),
                        ),
                        _ => Value::List([result.value.clone()].into()),
                    }))
                })?;
            }
            let is_final =
                matches!(join, Join::StopAt(truth) if answer.value() == Some(&Value::Bool(truth)));
            answers.push(answer);
            if is_final {
                break;
            }
        }
        if !gather.measure.is_rounded() {
            return self.join_all(answers, join);
        }
        let is_unproved = self.referee.is_some();
        answers.iter().try_fold(Dist::certain(operate::zero(&body.ty)), |sum, term| {
            sum.pair(term, self.budget, &mut |a, b, budget| {
                budget.charge(8)?;
                if is_unproved && !operate::stays_within(Arithmetic::Add, &a.value, &b.value) {
                    return Err(budget.refusal());
                }
                Ok(a.joined(b, operate::arithmetic(Arithmetic::Add, &a.value, &b.value, &body.ty)))
            })
        })
    }

    /// The distribution of the list that has one draw from each of `dists`.
    pub(super) fn as_list(&mut self, mut dists: Vec<Dist>) -> Work<Dist> {
        if dists.iter().all(|dist| matches!(dist, Dist::Certain(only) if only.route.is_empty())) {
            self.budget.charge(6 + 2 * dists.len())?;
            let values = dists.iter().map(|dist| dist.at(0).0.value.clone());
            return Ok(Dist::certain(Value::List(values.collect::<Vec<_>>().into())));
        }
        for dist in &mut dists {
            *dist = dist.map(self.budget, &mut |outcome, _| {
                Ok(outcome.leading_to(Value::List([outcome.value.clone()].into())))
            })?;
        }
        self.join_all(dists, Join::Append)
    }

    /// Joins independent answers in order. Neighbours are joined first, so that large lists and
    /// numbers are handled only a few times.
    pub(super) fn join_all(&mut self, mut answers: Vec<Dist>, join: Join) -> Work<Dist> {
        while answers.len() > 1 {
            let mut joined = Vec::with_capacity(answers.len().div_ceil(2));
            for neighbours in answers.chunks(2) {
                joined.push(match neighbours {
                    [a, b] => self.join(a, b, join)?,
                    _ => neighbours[0].clone(),
                });
            }
            answers = joined;
        }
        Ok(answers.pop().unwrap_or_else(|| Dist::certain(join.nothing())))
    }

    pub(super) fn join(&mut self, a: &Dist, b: &Dist, join: Join) -> Work<Dist> {
        self.budget.charge(4)?;
        match join {
            Join::Add => distribution::add(a, b, self.budget),
            Join::AddMeans => {
                let a = distribution::condensed(a.clone(), self.budget)?;
                let b = distribution::condensed(b.clone(), self.budget)?;
                distribution::condensed(distribution::add(&a, &b, self.budget)?, self.budget)
            }
            Join::Extreme(extreme) => a.pair(b, self.budget, &mut |a, b, _| {
                Ok(a.joined(b, operate::extreme(extreme, &a.value, &b.value)))
            }),
            Join::StopAt(truth) => a.pair(b, self.budget, &mut |a, b, _| {
                Ok(if a.value == Value::Bool(truth) {
                    a.clone()
                } else {
                    a.joined(b, b.value.clone())
                })
            }),
            Join::Append => a.pair(b, self.budget, &mut |a, b, budget| {
                let (first, second) = (a.value.elements(), b.value.elements());
                budget.charge(4 + 2 * (first.len() + second.len()))?;
                Ok(a.joined(
                    b,
                    Value::List(first.iter().chain(second).cloned().collect::<Vec<_>>().into()),
                ))
            }),
        }
    }

    /// `count` independent copies of an answer, joined.
    pub(super) fn repeat(&mut self, answer: &Dist, count: i128, join: Join) -> Work<Dist> {
        if count <= 1 {
            return Ok(if count == 1 { answer.clone() } else { Dist::certain(join.nothing()) });
        }
        let half = self.repeat(answer, count / 2, join)?;
        let even = self.join(&half, &half, join)?;
        if count % 2 == 0 { Ok(even) } else { self.join(&even, answer, join) }
    }

    /// Drops the route of an answer that adds nothing, so that a list's route has only the rows
    /// that made a difference.
    pub(super) fn without_idle_routes(&mut self, answer: Dist, join: Join) -> Work<Dist> {
        if !self.tracing {
            return Ok(answer);
        }
        let nothing = join.nothing();
        answer.map(self.budget, &mut |outcome, _| {
            let is_idle = outcome.value == nothing;
            Ok(if is_idle { Outcome::plain(nothing.clone()) } else { outcome.clone() })
        })
    }
}
