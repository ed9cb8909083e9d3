//! The odds that the result of a call is, or holds, each entry.

use std::collections::{BTreeMap, BTreeSet};

use statblock_core::model::{
    Comparison, Expr, ExprKind, Extent, Fold, Local, LocalId, Logic, Pack, Query, RuleId, TableId,
    Type, Value,
};
use statblock_core::odds::FractionText;
use statblock_core::odds::{Distribution, Evaluator, Fraction, TooMuchWork};
use statblock_core::source::Span;

use super::{Dependencies, EntryId, entries_in, types_in};

/// The steps after which listing every list gives way to asking about one entry at a time.
const WHOLE_LIST_STEPS: usize = 200_000;

/// Whether a value of `ty` can be or hold an entry.
pub fn can_hold_entries(pack: &Pack, ty: &Type) -> bool {
    types_in(pack, ty).iter().any(|ty| matches!(ty, Type::Entry(_)))
}

/// Whether `ty` is a list, or an option of one.
pub fn is_list(ty: &Type) -> bool {
    matches!(ty.required(), Type::List(_))
}

/// Works out what the calls of one rule hold.
pub struct EntryOdds<'p> {
    pack: &'p Pack,
    rule: RuleId,
    evaluator: Evaluator<'p>,
    budget: usize,
    /// Steps that refused questions had no time to spend.
    forfeited: usize,
    /// Whether it is still worth trying to list every outcome.
    lists_outcomes: bool,
    /// The tables that a result can hold entries of.
    tables: BTreeSet<TableId>,
    /// The entries that can reach a result other than as part of an argument.
    within_reach: BTreeSet<EntryId>,
}

impl<'p> EntryOdds<'p> {
    /// Ready for questions about `rule` that take up to `budget` steps each.
    pub fn new(pack: &'p Pack, rule: RuleId, budget: usize) -> Self {
        let table = |ty: &Type| if let Type::Entry(table) = ty { Some(*table) } else { None };
        let tables: BTreeSet<_> =
            types_in(pack, &pack[rule].returns).into_iter().filter_map(table).collect();
        let Dependencies { mut entries, tables: gone_through, fields, .. } =
            Dependencies::of(pack, rule);
        for table in gone_through {
            let positions = 0..pack[table].entries.len();
            entries.extend(positions.map(|position| EntryId { table, position }));
        }
        for (table, field) in fields {
            let ty = &pack[table].fields[field].ty;
            for entry in &pack[table].entries {
                entries.extend(entries_in(pack, &entry.values[field], ty));
            }
        }
        entries.retain(|entry| tables.contains(&entry.table));
        Self {
            pack,
            rule,
            evaluator: Evaluator::new(pack),
            budget,
            forfeited: 0,
            lists_outcomes: true,
            tables,
            within_reach: entries,
        }
    }

    /// The steps that all questions have taken. One that was refused counts for its whole budget.
    pub fn spent(&self) -> usize {
        self.evaluator.spent() + self.forfeited
    }

    /// Whether some call might yield `entry`.
    pub fn may_yield(&self, entry: EntryId) -> bool {
        let rule = &self.pack[self.rule];
        let is_given =
            |local: &Local| types_in(self.pack, &local.ty).contains(&&Type::Entry(entry.table));
        self.within_reach.contains(&entry)
            || self.tables.contains(&entry.table)
                && rule.locals[..rule.params.len()].iter().any(is_given)
    }

    fn ask(
        &mut self,
        budget: usize,
        question: impl FnOnce(&mut Evaluator<'p>) -> Result<Distribution, TooMuchWork>,
    ) -> Result<Distribution, TooMuchWork> {
        let before = self.evaluator.spent();
        self.evaluator.set_budget(budget);
        question(&mut self.evaluator)
            .inspect_err(|_| self.forfeited += budget - (self.evaluator.spent() - before))
    }

    /// Every outcome of a call. After one call has had too many lists, no other is tried.
    pub fn outcomes(&mut self, args: &[Value]) -> Result<Distribution, TooMuchWork> {
        let rule = self.rule;
        if !is_list(&self.pack[rule].returns) {
            return self.ask(self.budget, |evaluator| evaluator.call(rule, args));
        }
        if !self.lists_outcomes {
            return Err(TooMuchWork { budget: self.budget.min(WHOLE_LIST_STEPS) });
        }
        self.few_lists(args).inspect_err(|_| self.lists_outcomes = false)
    }

    /// Every list that a call gives, if they are few enough to be worth listing.
    pub fn few_lists(&mut self, args: &[Value]) -> Result<Distribution, TooMuchWork> {
        let rule = self.rule;
        self.ask(self.budget.min(WHOLE_LIST_STEPS), |evaluator| evaluator.call(rule, args))
    }

    /// The lengths of the list that a call gives.
    pub fn lengths(&mut self, args: &[Value]) -> Result<Distribution, TooMuchWork> {
        let mut question = Question { pack: self.pack, locals: Vec::new() };
        let expr = question.of_content(self.call(args), Value::Int(0), &|_, list| {
            Some(node(ExprKind::Len(list.into()), Type::INT))
        });
        let query = Query {
            sources: Default::default(),
            expr: expr.expect("a list has a length"),
            locals: question.locals,
        };
        self.ask(self.budget, |evaluator| evaluator.query(&query))
    }

    /// Each entry that a call can yield, or just `only`, with the odds that it does at least once.
    pub fn entries(
        &mut self,
        args: &[Value],
        only: Option<EntryId>,
    ) -> Result<BTreeMap<EntryId, Fraction>, TooMuchWork> {
        match self.outcomes(args) {
            Ok(outcomes) => Ok(self.entries_of(&outcomes, only)),
            Err(_) if is_list(&self.pack[self.rule].returns) => self.one_by_one(args, only),
            Err(refusal) => Err(refusal),
        }
    }

    /// As [`entries`](Self::entries), for outcomes that are known.
    pub fn entries_of(
        &self,
        outcomes: &Distribution,
        only: Option<EntryId>,
    ) -> BTreeMap<EntryId, Fraction> {
        let mut terms: BTreeMap<EntryId, Vec<&Fraction>> = BTreeMap::new();
        for (value, odds) in outcomes.outcomes() {
            for entry in entries_in(self.pack, value, &self.pack[self.rule].returns) {
                if only.is_none_or(|only| only == entry) {
                    terms.entry(entry).or_default().push(odds);
                }
            }
        }
        let total = |terms: Vec<&Fraction>| match terms[..] {
            [only] => only.clone(),
            _ => terms.into_iter().sum(),
        };
        terms.into_iter().map(|(entry, terms)| (entry, total(terms))).collect()
    }

    /// As [`entries`](Self::entries), by asking `.any` of a list for each entry, which the evaluator
    /// answers without listing lists.
    pub fn one_by_one(
        &mut self,
        args: &[Value],
        only: Option<EntryId>,
    ) -> Result<BTreeMap<EntryId, Fraction>, TooMuchWork> {
        let (pack, rule) = (self.pack, self.rule);
        let mut candidates: BTreeSet<EntryId> = only.into_iter().collect();
        if only.is_none() {
            let given = args.iter().zip(&pack[rule].locals);
            let given = given.flat_map(|(arg, local)| entries_in(pack, arg, &local.ty));
            candidates.extend(given.filter(|entry| self.tables.contains(&entry.table)));
            candidates.extend(&self.within_reach);
        }
        let (mut found, ends_at) = (BTreeMap::new(), self.spent() + self.budget);
        for entry in candidates {
            let left = ends_at.saturating_sub(self.spent());
            let mut question = Question { pack, locals: Vec::new() };
            let Some(expr) = question.holds(self.call(args), entry, 0) else {
                let outcomes = self.ask(left, |evaluator| evaluator.call(rule, args))?;
                return Ok(self.entries_of(&outcomes, only));
            };
            let query = Query { sources: Default::default(), locals: question.locals, expr };
            let odds =
                self.ask(left, |evaluator| evaluator.query(&query))?.odds(&Value::Bool(true));
            if !odds.is_zero() {
                found.insert(entry, odds);
            }
        }
        Ok(found)
    }

    fn call(&self, args: &[Value]) -> Expr {
        let rule = &self.pack[self.rule];
        let args =
            args.iter().zip(&rule.locals).map(|(arg, local)| literal(arg.clone(), &local.ty));
        node(ExprKind::Call(self.rule, args.collect()), rule.returns.clone())
    }
}

fn node(kind: ExprKind, ty: Type) -> Expr {
    Expr::new(kind, ty, Span::default())
}

fn literal(value: Value, ty: &Type) -> Expr {
    node(ExprKind::Literal(value), ty.clone())
}

/// An expression about a call that is being built.
struct Question<'p> {
    pack: &'p Pack,
    locals: Vec<Local>,
}

impl Question<'_> {
    /// Types may hold themselves, so a question can't follow them to the end.
    const DEEPEST: usize = 6;

    fn local(&mut self, ty: &Type) -> (LocalId, Expr) {
        let id = LocalId(self.locals.len());
        let (key, span) = (String::new(), Span::default());
        self.locals.push(Local { key, ty: ty.clone(), extent: Extent::Never, span });
        (id, node(ExprKind::Local(id), ty.clone()))
    }

    /// What `ask` makes of `subject`, or of its content if it is an option, or else `absent`.
    fn of_content(
        &mut self,
        subject: Expr,
        absent: Value,
        ask: &dyn Fn(&mut Self, Expr) -> Option<Expr>,
    ) -> Option<Expr> {
        if !subject.ty.is_option() {
            return ask(self, subject);
        }
        let (local, content) = self.local(subject.ty.required());
        let answer = ask(self, content)?;
        let ty = answer.ty.clone();
        let then = node(ExprKind::Some(answer.into()), ty.optional()).into();
        let option = node(ExprKind::AndThen { option: subject.into(), local, then }, ty.optional());
        Some(node(ExprKind::Or(option.into(), literal(absent, &ty).into()), ty))
    }

    /// Whether `subject` is or holds `entry`, if the language can ask that.
    fn holds(&mut self, subject: Expr, entry: EntryId, depth: usize) -> Option<Expr> {
        let (pack, wanted) = (self.pack, Type::Entry(entry.table));
        let can_hold = |ty: &Type| types_in(pack, ty).contains(&&wanted);
        let no = || literal(Value::Bool(false), &Type::Bool);
        let either =
            |a: Expr, b: Expr| node(ExprKind::Logic(Logic::Or, a.into(), b.into()), Type::Bool);
        let equals = |subject: &Expr, value| {
            let value = literal(value, &subject.ty).into();
            node(ExprKind::Compare(Comparison::Equal, subject.clone().into(), value), Type::Bool)
        };
        if depth > Self::DEEPEST {
            return None;
        }
        self.of_content(subject, Value::Bool(false), &|this, subject| match &subject.ty {
            Type::Entry(_) => Some(equals(&subject, Value::Entry(entry.position))),
            Type::List(element) | Type::Set(element) => {
                let (local, element) = this.local(element);
                let body = this.holds(element, entry, depth + 1)?.into();
                let any = ExprKind::Fold { fold: Fold::Any, over: subject.into(), local, body };
                Some(node(any, Type::Bool))
            }
            Type::Struct(id) => {
                let fields = pack[*id].fields.iter().enumerate();
                fields.filter(|(_, field)| can_hold(&field.ty)).try_fold(
                    no(),
                    |any, (at, field)| {
                        let part =
                            node(ExprKind::Field(subject.clone().into(), at), field.ty.clone());
                        Some(either(any, this.holds(part, entry, depth + 1)?))
                    },
                )
            }
            Type::Enum(id) => {
                let payloads = pack[*id].variants.iter().enumerate();
                let payloads = payloads.filter_map(|(at, v)| Some((at, v.payload.as_ref()?)));
                payloads.filter(|(_, ty)| can_hold(ty)).try_fold(no(), |any, (at, ty)| {
                    let value = Value::Variant(at, Some(Value::Entry(entry.position).into()));
                    (*ty.required() == wanted).then(|| either(any, equals(&subject, value)))
                })
            }
            _ => None,
        })
    }
}
