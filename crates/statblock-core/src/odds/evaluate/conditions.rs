//! Conditions, which may bind names.
//!
//! The *verdict* of a condition is `false` where it fails. Where it holds it is `true`, or a list of
//! the values that it binds.

use super::{Evaluation, Frame};
use crate::model::{Expr, ExprKind, Logic, Value};
use crate::odds::budget::Work;
use crate::odds::distribution::Dist;

/// The verdict of a condition that fails.
pub const FAILS: Value = Value::Bool(false);

impl Evaluation<'_> {
    /// The verdicts of a condition.
    pub(super) fn verdicts(&mut self, condition: &Expr, frame: Frame) -> Work<Dist> {
        let names = condition.bound();
        let passed = |this: &mut Self| {
            let values =
                names.iter().map(|local| Ok(this.read(*local, frame)?.at(0).0.value.clone()));
            Ok(Dist::certain(Value::List(values.collect::<Work<_>>()?)))
        };
        match &condition.kind {
            _ if names.is_empty() => self.eval(condition, frame),
            ExprKind::Logic(Logic::And, a, b) => self.where_holds(a, frame, &mut |this| {
                this.where_holds(b, frame, &mut |this| passed(this))
            }),
            ExprKind::Is(subject, pattern) => {
                let subject = self.eval(subject, frame)?;
                self.then(&subject, &mut |this, value| {
                    if this.fits(pattern, value, frame)? {
                        passed(this)
                    } else {
                        Ok(Dist::certain(FAILS))
                    }
                })
            }
            _ => unreachable!("nothing else binds a name"),
        }
    }

    /// What `then` gives where a condition holds, with its names bound, and `false` elsewhere.
    fn where_holds(
        &mut self,
        condition: &Expr,
        frame: Frame,
        then: &mut dyn FnMut(&mut Self) -> Work<Dist>,
    ) -> Work<Dist> {
        let verdicts = self.verdicts(condition, frame)?;
        self.then(&verdicts, &mut |this, verdict| {
            if this.assume(Some(condition), verdict, frame) {
                then(this)
            } else {
                Ok(Dist::certain(FAILS))
            }
        })
    }

    /// Binds the names of a condition as one of its verdicts has them, and tells whether it holds.
    pub(super) fn assume(
        &mut self,
        condition: Option<&Expr>,
        verdict: &Value,
        frame: Frame,
    ) -> bool {
        if let (Some(condition), Value::List(values)) = (condition, verdict) {
            for (local, value) in condition.bound().into_iter().zip(values.iter()) {
                self.set(frame, local, value.clone());
            }
        }
        *verdict != FAILS
    }
}
