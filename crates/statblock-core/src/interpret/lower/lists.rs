//! Building lists. Their elements go on a stack, so one that is read at once is never allocated.

use super::{Carrier, Lowering, Mode};
use crate::interpret::frame::{Code, Yield, code, collect_words};
use crate::interpret::operand::ValueOperand;
use crate::model::{Expr, ExprKind, Fold, Type, Value};

impl<'m> Lowering<'m> {
    /// The value of an expression that [`building`](Self::building) knows.
    pub(super) fn built_list(&self, expr: &'m Expr) -> ValueOperand<'m> {
        const KNOWN: &str = "the form builds a list";
        match expr.ty.element().and_then(|element| self.meaning(element)) {
            Some(meaning) => {
                let push = self.building::<i64>(expr).expect(KNOWN);
                ValueOperand::of(move |frame| collect_words(&push, meaning, frame))
            }
            None => ValueOperand::Computed(collected(self.building::<Value>(expr).expect(KNOWN))),
        }
    }

    /// Code that adds the elements of `list`, if that is made element by element.
    pub(super) fn building<C: Carrier>(&self, list: &'m Expr) -> Option<Code<'m, ()>> {
        Some(match &list.kind {
            ExprKind::Fold { fold: Fold::Filter, over, local, body } => {
                let (elements, test) =
                    (self.elements(Fold::Filter, over, *local, body), self.word(body));
                code(move |frame| {
                    elements.for_all(frame, |frame| {
                        if test.holds(frame)? {
                            let element = C::from_value(&frame.get(elements.slot));
                            C::list(frame.lists).push(element);
                        }
                        Ok(())
                    })
                })
            }
            ExprKind::Fold { fold: Fold::Map, over, local, body } => {
                let (elements, push) =
                    (self.elements(Fold::Map, over, *local, body), self.pushing::<C>(body));
                code(move |frame| elements.for_all(frame, &push))
            }
            ExprKind::Fold { fold: Fold::FlatMap, over, local, body } => {
                let (elements, extend) =
                    (self.elements(Fold::FlatMap, over, *local, body), self.extending::<C>(body));
                code(move |frame| {
                    let start = frame.lists.values.len();
                    elements.for_all(frame, |frame| {
                        extend(frame)?;
                        let len = frame.lists.values.len() - start;
                        frame.guard().map_or(Ok(()), |guard| guard.afford(len))
                    })
                })
            }
            ExprKind::Call(rule, args) if self.yields_words(&self.model[*rule]).is_some() => self
                .call(*rule, args, |callee, frame| match &callee.result {
                    Yield::Words(push, _) => push(frame),
                    _ => unreachable!("the rule was found to yield words"),
                }),
            _ => return None,
        })
    }

    /// Code that adds the value of `element`.
    pub(super) fn pushing<C: Carrier>(&self, element: &'m Expr) -> Code<'m, ()> {
        let element = C::lower(self, element);
        code(move |frame| C::get(&element, frame).map(|element| C::list(frame.lists).push(element)))
    }

    /// Code that adds what `then` gives to a list of `element`s: one, several or none.
    pub(super) fn adding<C: Carrier>(&self, then: &'m Expr, element: &'m Type) -> Code<'m, ()> {
        if then.ty == *element && !element.is_option() {
            return self.pushing::<C>(then);
        }
        if then.ty.required() == element && self.is_word(then) {
            let option = C::lower(self, then);
            return code(move |frame| {
                let option = C::get(&option, frame)?;
                if !option.is_absent() {
                    C::list(frame.lists).push(option);
                }
                Ok(())
            });
        }
        if then.ty.required() != element {
            return self.extending::<C>(then);
        }
        let option = self.value(then);
        code(move |frame| {
            let option = option.get(frame)?;
            C::list(frame.lists).extend((!option.is_absent()).then(|| C::from_value(&option)));
            Ok(())
        })
    }

    /// Code that adds the elements of a list or set, or of an option of one.
    fn extending<C: Carrier>(&self, collection: &'m Expr) -> Code<'m, ()> {
        if self.mode == Mode::Proved
            && let Some(push) = self.building::<C>(collection)
        {
            return push;
        }
        let collection = self.value(collection);
        code(move |frame| {
            let collection = collection.get(frame)?;
            C::list(frame.lists).extend(collection.elements().iter().map(C::from_value));
            Ok(())
        })
    }
}

/// The list of the values that `push` adds.
pub(super) fn collected(push: Code<'_, ()>) -> Code<'_, Value> {
    code(move |frame| {
        let start = frame.lists.values.len();
        push(frame)?;
        Ok(Value::List(frame.lists.values.drain(start..).collect()))
    })
}
