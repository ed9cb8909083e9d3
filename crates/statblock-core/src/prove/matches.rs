//! The rows of a `match`.

use super::Prover;
use super::coverage::{self, Verdict};
use super::extents::{self, join};
use crate::diagnostic::Code;
use crate::limits::MATCH_WORK;
use crate::model::{Expr, ExprKind, Extent, LocalId, MatchRow, Outcome, Pattern, Type};

fn has_range(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Range(..)) || pattern.parts().iter().any(has_range)
}

impl Prover<'_> {
    /// Proves a `match`, and gives the extent of its result.
    pub fn match_body(
        &mut self,
        subject: &mut Expr,
        rows: &mut [MatchRow],
        params: usize,
    ) -> Option<Extent> {
        self.subject(subject, rows.iter().any(|row| has_range(&row.on)))?;
        let mut sound =
            if self.is_recalled { Some(()) } else { self.covers(subject, rows, params) };
        let mut result = Extent::Never;
        for row in rows {
            let ranges = subject
                .extent
                .range()
                .zip(super::facts::hull(&row.on))
                .filter(|_| self.is_recalled);
            if ranges.is_some_and(|(may_be, fits)| may_be.max < fits.min || fits.max < may_be.min) {
                continue;
            }
            self.bind_pattern(subject, &row.on);
            let proved = self.branch(|this| {
                this.facts.assume_pattern(subject, &row.on, true);
                let when = this.when(&mut row.when);
                let Outcome::Then(then) = &mut row.outcome else { return when };
                this.expr(then).and(when)
            });
            sound = proved.and(sound);
            match (&row.outcome, &row.when) {
                (Outcome::Then(then), when) => {
                    result = join(&result, &then.extent);
                    match (when, &row.on) {
                        (None, on) => self.facts.assume_pattern(subject, on, false),
                        (Some(when), Pattern::Any) if proved.is_some() => {
                            self.facts.assume(when, false)
                        }
                        _ => {}
                    }
                }
                _ if !subject.is_random(self.pack) => {
                    let fault = self.report.add(
                        Code::IdleReroll,
                        row.head.span,
                        "rerolling changes nothing here",
                    );
                    fault
                        .related(subject.span, "this is not random")
                        .help("a `let` is rolled once; roll in the subject itself");
                }
                _ => {}
            }
        }
        sound.map(|()| result)
    }

    /// Proves the `match` of a dispatcher, which has an arm for each entry by construction.
    pub fn dispatch(&mut self, subject: &mut Expr, rows: &mut [MatchRow]) -> Option<Extent> {
        self.expr(subject)?;
        rows.iter_mut().try_fold(Extent::Never, |result, row| {
            let Outcome::Then(call) = &mut row.outcome else { return Some(result) };
            self.expr(call).map(|()| join(&result, &call.extent))
        })
    }

    /// Proves a subject. A tuple is only looked at here, so its parts may be lists of any kind.
    fn subject(&mut self, subject: &mut Expr, tests_numbers: bool) -> Option<()> {
        let (ExprKind::Struct(parts), Type::Tuple(_)) = (&mut subject.kind, &subject.ty) else {
            self.expr(subject)?;
            if tests_numbers {
                self.hold_parts(subject);
            }
            return Some(());
        };
        parts
            .iter_mut()
            .map(|part| self.subject(part, tests_numbers))
            .fold(Some(()), Option::and)?;
        subject.extent = Extent::Tuple(parts.iter().map(|part| part.extent.clone()).collect());
        Some(())
    }

    /// Proves `let pattern = subject`.
    pub fn pattern_test(&mut self, subject: &mut Expr, pattern: &Pattern) -> Option<()> {
        self.expr(subject)?;
        if has_range(pattern) {
            self.hold_parts(subject);
        }
        self.bind_pattern(subject, pattern);
        if coverage::can_fit(self.pack, &subject.ty, pattern) {
            return Some(());
        }
        let message = format!("no `{}` fits this pattern", self.pack.type_text(&subject.ty));
        self.report.add(Code::HiddenRow, subject.span, message);
        None
    }

    fn bind_pattern(&mut self, subject: &Expr, pattern: &Pattern) {
        let mut bound = Vec::new();
        self.bindings(pattern, &subject.ty, &subject.extent, &mut bound);
        bound.iter().for_each(|(local, extent)| self.bind(*local, extent));
    }

    /// Collects the extent of each name that a pattern binds.
    fn bindings(
        &self,
        pattern: &Pattern,
        ty: &Type,
        extent: &Extent,
        bound: &mut Vec<(LocalId, Extent)>,
    ) {
        match (pattern, ty, extent) {
            (Pattern::Bind(local), ..) => {
                match bound.iter_mut().find(|(known, _)| known == local) {
                    Some((_, known)) => *known = join(known, extent),
                    None => bound.push((*local, extent.clone())),
                }
            }
            (Pattern::Or(choices), ..) => {
                choices.iter().for_each(|choice| self.bindings(choice, ty, extent, bound))
            }
            (Pattern::Some(inner), ..) => self.bindings(inner, ty.required(), extent, bound),
            (Pattern::Variant(position, Some(inner)), Type::Enum(id), _)
                if let Some(payload) = &self.pack[*id].variants[*position].payload =>
            {
                self.bindings(
                    inner,
                    payload,
                    &self.member(ty, *position, extents::trust(extent)),
                    bound,
                );
            }
            (Pattern::Tuple(parts), Type::Tuple(types), Extent::Tuple(extents)) => {
                for ((part, ty), extent) in parts.iter().zip(types).zip(extents) {
                    self.bindings(part, ty, extent, bound);
                }
            }
            (Pattern::Tuple(parts), Type::Struct(id), _) => {
                for (at, (part, field)) in
                    parts.iter().zip(self.pack[*id].fields.iter()).enumerate()
                {
                    self.bindings(
                        part,
                        &field.ty,
                        &self.member(ty, at, extents::trust(extent)),
                        bound,
                    );
                }
            }
            _ => pattern
                .parts()
                .iter()
                .flat_map(Pattern::bound)
                .for_each(|local| bound.push((local, Extent::Never))),
        }
    }

    /// Proves that every value has a row, and every row a value of its own. The first `params` locals
    /// are parameters.
    fn covers(&mut self, subject: &Expr, rows: &[MatchRow], params: usize) -> Option<()> {
        let Some(coverage) = coverage::analyse(self.pack, &subject.ty, &subject.extent, rows)
        else {
            self.report
                .past_limit(MATCH_WORK, subject.span, "proving this `match`")
                .help("split it into several rules");
            return None;
        };
        let extent = match subject.extent.range() {
            Some(range) => format!("this can be {range}"),
            None => "the subject".to_owned(),
        };
        let is_open = matches!(subject.ty, Type::Entry(table) if self.pack[table].is_open);
        let takes_all = |row: &&MatchRow| row.on.takes_all() && row.when.is_none();
        let awaits_mods = rows.iter().find(takes_all).filter(|_| is_open).map(|row| row.on_span);
        // A range that is worked out from conditions, `let`s or calls is not in plain sight, and
        // may narrow with an edit elsewhere. A row that only such a range leaves idle is no mistake.
        let mut is_derived = false;
        subject.walk(&mut |part| {
            is_derived |= match part.kind {
                ExprKind::Local(local) => local.0 >= params,
                ExprKind::Call(..) | ExprKind::If(..) => true,
                _ => false,
            }
        });
        let has_hidden =
            coverage.rows.iter().any(|verdict| matches!(verdict, Verdict::HiddenBy(_)));
        let by_patterns = (is_derived && has_hidden)
            .then(|| coverage::analyse(self.pack, &subject.ty, &Extent::Never, rows))
            .flatten();
        let is_only_idle = |at: usize| {
            by_patterns.as_ref().is_some_and(|all| !matches!(all.rows[at], Verdict::HiddenBy(_)))
        };
        let mut sound = Some(());
        for (at, (row, verdict)) in rows.iter().zip(coverage.rows).enumerate() {
            match verdict {
                Verdict::Reached => continue,
                Verdict::HiddenBy(_) if awaits_mods == Some(row.on_span) => continue,
                Verdict::OutOfRange => {
                    self.report
                        .add(Code::RowOutOfRange, row.on_span, "the subject never has this value")
                        .related(subject.span, &extent);
                    continue;
                }
                Verdict::HiddenBy(earlier) if is_only_idle(at) => {
                    self.report
                        .add(Code::IdleAfterNarrowing, row.on_span, "this row is never reached")
                        .related(
                            rows[earlier].on_span,
                            "earlier rows, such as this one, take every value",
                        )
                        .related(subject.span, &extent);
                    continue;
                }
                Verdict::HiddenBy(earlier) => {
                    let fault =
                        self.report.add(Code::HiddenRow, row.on_span, "this row is never reached");
                    fault
                        .label("earlier rows take every value that it fits")
                        .related(rows[earlier].on_span, "such as this one");
                }
                Verdict::Overlaps(earlier, value) => {
                    let fault = self.report.add(
                        Code::OverlappingRows,
                        row.on_span,
                        format!("two rows both cover `{value}`"),
                    );
                    fault
                        .related(rows[earlier].on_span, "this row takes it first")
                        .help("take it out of one of them");
                }
            }
            sound = None;
        }
        if !coverage.gaps.is_empty() {
            let mut values: Vec<&str> =
                coverage.gaps.iter().map(|gap| gap.value.as_str()).collect();
            values.dedup();
            let message = format!("no row covers `{}`", values.join("` or `"));
            let fault = self.report.add(Code::NotExhaustive, subject.span, message);
            fault.label = subject.extent.range().map(|_| extent);
            if let Some(guarded) = coverage.gaps.iter().find_map(|gap| gap.guarded_row) {
                fault.related(
                    rows[guarded].on_span,
                    "this row has a `when` or a `reroll`, so it may be passed over",
                );
            }
            let on = values.join(" | ");
            fault.help(format!("add a row with `on = \"{on}\"`, or a last one with `on = \"_\"`"));
            let mut patterns: Vec<&str> = coverage.gaps.iter().map(|gap| &*gap.pattern).collect();
            patterns.dedup();
            fault.fix(crate::diagnostic::Fix::AddRow(patterns.join(" | ")));
            sound = None;
        }
        sound
    }
}
