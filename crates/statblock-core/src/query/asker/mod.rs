//! The best answer that can be had: exact, or else numeric, or else an estimate.

mod reading;

use std::cell::{Cell, RefCell};

use foldhash::HashMap;

use super::estimate::{Estimator, TALLY_VALUES, TooManyValues};
use super::{Cores, fault_of};
use crate::diagnostic::{Code, Diagnostic, Level, Report};
use crate::interpret::{Guard, GuardReferee};
use crate::limits::ODDS_WORK;
use crate::model::{Expr, ExprKind, Local, LocalId, Method, Model, Query, RuleId, Value};
use crate::odds::{self, Distribution, Evaluator, Figure, Fraction, Quantity, Scope, TooMuchWork};
use crate::prove;
use crate::source::{Sources, Span};
pub use reading::Reading;

const KEEP_IN_A_FIELD: &str = "keep the odds or mean in a field with a formula, and read that";

/// A fault that points into the text of a question.
pub type Unanswered = Box<Diagnostic>;

/// How a question may be answered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Approach {
    /// The only method that is allowed. Without one, each is tried in turn.
    pub method: Option<Method>,
    /// The seed of an estimate.
    pub seed: u64,
    /// The rolls of an estimate. Without a count it stops when it is precise enough.
    pub times: Option<u64>,
}

impl Approach {
    fn allows(self, method: Method) -> bool {
        self.method.is_none_or(|only| only == method)
    }
}

/// What tells one `odds(…)` or `mean(…)` from another: its text, the values that it reads, and any
/// rule that it stands in.
type Key = (String, Vec<Value>, Option<RuleId>);

/// An expression with the locals that it may bind.
#[derive(Clone, Copy)]
struct Question<'q> {
    locals: &'q [Local],
    expr: &'q Expr,
    sources: &'q Sources,
    is_proved: bool,
}

impl<'q> Question<'q> {
    fn proved(query: &'q Query) -> Self {
        Self { locals: &query.locals, expr: &query.expr, sources: &query.sources, is_proved: true }
    }
}

/// Answers questions about a pack. It remembers each `odds(…)` and `mean(…)` that it has found, and
/// needs a [large stack](crate::stack).
pub struct Asker<'a> {
    model: &'a Model,
    approach: Approach,
    cores: &'a dyn Cores,
    known: RefCell<HashMap<Key, Figure>>,
    /// Each `odds(…)` and `mean(…)` that the present reading rests on.
    parts: RefCell<Vec<(Key, Figure)>>,
}

impl<'a> Asker<'a> {
    /// An asker for a pack.
    pub fn new(pack: &'a crate::model::Pack, approach: Approach, cores: &'a dyn Cores) -> Self {
        Self::unproved(pack, approach, cores)
    }

    /// An asker for those expressions of `model` that are proved.
    pub(crate) fn unproved(model: &'a Model, approach: Approach, cores: &'a dyn Cores) -> Self {
        Self { model, approach, cores, known: RefCell::default(), parts: RefCell::default() }
    }

    /// The values of a proved query, given one for each of its names.
    ///
    /// # Errors
    /// If no method that is allowed can answer within its limit.
    pub fn distribution(&self, query: &Query, names: &[Value]) -> Result<Distribution, Unanswered> {
        let question = Question::proved(query);
        self.best(question, names, &|scope| scope.distribution(&query.expr), &|mut rolled| {
            // The mean of a sum can often be had exactly where its distribution can't.
            if self.approach.method.is_none()
                && rolled.mean().is_some()
                && let Ok(mean) = self.calculate(question, names, &|scope| scope.mean(&query.expr))
            {
                rolled.set_mean(mean);
            }
            rolled
        })
    }

    /// The odds that a proved query holds, or the mean of one that is an exact number.
    ///
    /// # Errors
    /// If no method that is allowed can answer within its limit.
    pub fn quantity(
        &self,
        quantity: Quantity,
        query: &Query,
        names: &[Value],
    ) -> Result<Figure, Unanswered> {
        self.figure(quantity, Question::proved(query), names)
    }

    /// A proved expression as a query that the interpreter can roll: the values of its names, and of
    /// each `odds(…)` and `mean(…)`, are written into it.
    pub(crate) fn settled(
        &self,
        locals: &[Local],
        expr: &Expr,
        sources: &Sources,
        values: &[Option<Value>],
    ) -> Result<Query, Unanswered> {
        let mut settled = with_values(expr, values);
        self.settle(Question { locals, expr, sources, is_proved: true }, &mut settled)?;
        if let Some(rule) = Quantity::rule_reached_by(self.model, &settled) {
            let rule = &self.model[rule];
            let message =
                format!("each roll of this would work out the odds or mean in `{}`", rule.key);
            let mut fault = Diagnostic::new(Code::NotConstant, expr.span, message);
            fault.related(rule.span, "this rule asks for them").help(KEEP_IN_A_FIELD);
            return Err(fault.into());
        }
        Ok(Query::new(locals.to_vec(), settled))
    }

    /// A proved query as one that the interpreter can roll at full speed.
    ///
    /// # Errors
    /// If an `odds(…)` or `mean(…)` in it can't be found once for all rolls.
    pub fn for_rolling(&self, query: &Query) -> Result<Query, Unanswered> {
        self.settled(&query.locals, &query.expr, &query.sources, &[])
    }

    fn settle(&self, question: Question, expr: &mut Expr) -> Result<(), Unanswered> {
        if Quantity::asked_by(expr).is_none() {
            return expr
                .operands_mut()
                .into_iter()
                .try_for_each(|part| self.settle(question, part));
        }
        if let Some((span, local)) = outer_read(expr) {
            let name = &question.locals[local.0].key;
            let message =
                format!("this reads `{name}`, so it would be worked out again in each roll");
            let mut fault = Diagnostic::new(Code::NotConstant, span, message);
            fault.help(KEEP_IN_A_FIELD);
            return Err(fault.into());
        }
        let figure = self.measure(question, expr, None, &[])?.1;
        expr.kind = ExprKind::Literal(odds::value_of(&figure.value, &expr.ty).0);
        Ok(())
    }

    /// Finds an `odds(…)` or `mean(…)` as a question of its own, with its own budgets.
    fn measure(
        &self,
        around: Question,
        asking: &Expr,
        rule: Option<RuleId>,
        locals: &[Option<Value>],
    ) -> Result<(Key, Figure), Unanswered> {
        let (quantity, subject) = Quantity::asked_by(asking).expect("it asks for a quantity");
        let declared = rule.map_or(around.locals, |rule| &self.model[rule].locals);
        let mut query = Query::new(declared.to_vec(), with_values(subject, locals));
        let mut key = (around.sources.text(asking.span).to_owned(), Vec::new(), rule);
        query.expr.walk(&mut |part| {
            if let ExprKind::Literal(value) = &part.kind {
                key.1.push(value.clone());
            }
        });
        if let Some(figure) = self.known.borrow().get(&key) {
            return Ok((key, figure.clone()));
        }
        let mut report = Report::default();
        if !around.is_proved {
            prove::prove_query(self.model, &mut query, &[], &mut report);
        }
        if let Some(fault) = report.finish().into_iter().find(|fault| fault.level() == Level::Error)
        {
            return Err(fault.into());
        }
        let question = Question { sources: around.sources, ..Question::proved(&query) };
        let figure = self.figure(quantity, question, &[])?;
        self.known.borrow_mut().insert(key.clone(), figure.clone());
        Ok((key, figure))
    }

    fn figure(
        &self,
        quantity: Quantity,
        question: Question,
        names: &[Value],
    ) -> Result<Figure, Unanswered> {
        self.best(question, names, &|scope| scope.quantity(quantity, question.expr), &|rolled| {
            rolled.quantity(quantity)
        })
    }

    fn best<T>(
        &self,
        question: Question,
        names: &[Value],
        ask: &dyn Fn(&mut Scope) -> Result<T, TooMuchWork>,
        from_rolls: &dyn Fn(Distribution) -> T,
    ) -> Result<T, Unanswered> {
        match self.calculate(question, names, ask) {
            Ok(answer) => return Ok(answer),
            Err(Stop::Budget(_)) if self.approach.allows(Method::Estimate) => {}
            Err(stop) => return Err(self.fault(question, stop)),
        }
        let query =
            self.settled(question.locals, question.expr, question.sources, &bound(names))?;
        let mut estimator = Estimator::new(self.model, &query, self.approach.seed, self.cores);
        let rolled = match self.approach.times {
            Some(times) => estimator.up_to(times.max(1)),
            None => estimator.until_precise(),
        };
        rolled.map(from_rolls).map_err(|TooManyValues| {
            let mut fault = Diagnostic::past_limit(TALLY_VALUES, query.expr.span, "this estimate");
            fault.help("roll fewer times, or ask something with fewer values, like a condition");
            fault.into()
        })
    }

    /// An exact answer or else a numeric one, as far as those are allowed.
    fn calculate<T>(
        &self,
        question: Question,
        names: &[Value],
        ask: &dyn Fn(&mut Scope) -> Result<T, TooMuchWork>,
    ) -> Result<T, Stop> {
        let mut answer = Err(Stop::Budget(None));
        for method in [Method::Exact, Method::Numeric] {
            if matches!(answer, Err(Stop::Budget(_))) && self.approach.allows(method) {
                answer = self.evaluate(question, names, method, None, ask);
            }
        }
        answer
    }

    /// Runs the evaluator once. `nudge` gives one `odds(…)` or `mean(…)` another value.
    fn evaluate<T>(
        &self,
        question: Question,
        names: &[Value],
        method: Method,
        nudge: Option<(&Key, Fraction)>,
        ask: &dyn Fn(&mut Scope) -> Result<T, TooMuchWork>,
    ) -> Result<T, Stop> {
        let failure = Cell::new(None);
        let oracle = |asking: &Expr, rule, locals: &[Option<Value>]| {
            let found = self.measure(question, asking, rule, locals);
            let (key, mut figure) = found.map_err(|fault| failure.set(Some(fault))).ok()?;
            let mut parts = self.parts.borrow_mut();
            match &nudge {
                Some((nudged, value)) if **nudged == key => figure.value = value.clone(),
                None if !question.is_proved && parts.iter().all(|(known, _)| *known != key) => {
                    parts.push((key, figure.clone()));
                }
                _ => {}
            }
            Some(figure)
        };
        let guard = Guard::new(self.model);
        let referee = GuardReferee::new(&guard, self.model);
        // What an evaluator remembers saves steps, so a shared one's verdicts would follow the order.
        let mut evaluator = Evaluator::unproved(self.model);
        let mut scope = evaluator
            .scope(question.locals.len(), method)
            .refereed((!question.is_proved).then_some(&referee as &dyn odds::Referee))
            .asking(&oracle);
        let answer = ask(scope.with(names));
        answer.map_err(|refusal| {
            let stopped = referee.into_stop().map(|stop| fault_of(stop, question.expr.span));
            let fault = failure.take().or(stopped);
            fault.map_or(Stop::Budget(Some(refusal)), Stop::Fault)
        })
    }

    fn fault(&self, question: Question, stop: Stop) -> Unanswered {
        let refusal = match stop {
            Stop::Fault(fault) => return fault,
            Stop::Budget(refusal) => refusal,
        };
        let mut fault = Diagnostic::past_limit(ODDS_WORK, question.expr.span, "this expression");
        fault.help = refusal.map(|refusal| refusal.help(self.model));
        if let Some(method) = self.approach.method.filter(|_| question.is_proved) {
            let name = method.name();
            fault.note(format!("without `--method {name}`, a less exact method would answer"));
        }
        fault.into()
    }
}

/// Why the evaluator gave no answer.
enum Stop {
    /// It was too much work, or no method that calculates was allowed.
    Budget(Option<TooMuchWork>),
    Fault(Unanswered),
}

/// The first read in `expr` of a local that is bound outside it.
fn outer_read(expr: &Expr) -> Option<(Span, LocalId)> {
    let (mut reads, mut own) = (Vec::new(), Vec::new());
    expr.walk(&mut |part| match &part.kind {
        ExprKind::Local(local) => reads.push((part.span, *local)),
        ExprKind::AndThen { local, .. }
        | ExprKind::Let { local, .. }
        | ExprKind::Fold { local, .. } => {
            own.push(*local);
        }
        ExprKind::Is(_, pattern) => own.extend(pattern.bound()),
        _ => {}
    });
    reads.into_iter().find(|(_, local)| !own.contains(local))
}

/// The first locals of a query, which are its names.
fn bound(names: &[Value]) -> Vec<Option<Value>> {
    names.iter().cloned().map(Some).collect()
}

/// An expression with values in place of those locals that have them.
fn with_values(expr: &Expr, locals: &[Option<Value>]) -> Expr {
    fn fill(expr: &mut Expr, locals: &[Option<Value>]) {
        if let ExprKind::Local(local) = expr.kind
            && let Some(Some(value)) = locals.get(local.0)
        {
            expr.kind = ExprKind::Literal(value.clone());
        }
        expr.operands_mut().into_iter().for_each(|operand| fill(operand, locals));
    }
    let mut filled = expr.clone();
    fill(&mut filled, locals);
    filled
}
