//! Signatures, and whole rules and checks.

use std::fmt;

use super::{Definition, Printer, Token, TokenKind, Tokens};
use crate::model::{
    Body, Bounds, Check, Claim, Each, Expr, MatchRow, Outcome, Param, Row, RowHead, Rule, Source,
    Type,
};
use crate::source::Span;

/// A rule below its signature, or a check.
#[derive(Clone, Debug)]
pub struct Listing<'m> {
    /// What comes before any rows. A rule has its `let`s, the keys of its `repeat`, its `pick`,
    /// and last the kind of its body.
    pub lines: Vec<Cell<'m>>,
    /// The rows of a rule.
    pub rows: Vec<ListedRow<'m>>,
    /// A sentence on how the rows give a result, for someone who doesn't know the language.
    pub explanation: Option<&'static str>,
}

/// One key of a rule, row or check. It displays like `match d(sides)`.
#[derive(Clone, Debug)]
pub struct Cell<'m> {
    /// The key, like `let`, `match` or `weight`.
    pub key: &'static str,
    /// What follows it, which for `first`, `one_of` and `all_of` is nothing.
    pub value: Tokens<'m>,
    /// Where that is written, if it has a place of its own.
    pub span: Option<Span>,
}

/// A row of a rule. It displays as its [`inline_table`](Self::inline_table).
#[derive(Clone, Debug)]
pub struct ListedRow<'m> {
    /// Its name, description and place.
    pub head: &'m RowHead,
    /// The keys that it has, in the order of [`Self::KEYS`].
    pub cells: Vec<Cell<'m>>,
    /// The `weight` or `chance` that a row of `one_of` has by leaving it out.
    pub implied: Option<Cell<'m>>,
}

impl<'m> Cell<'m> {
    fn new(key: &'static str, value: Tokens<'m>) -> Self {
        Self { key, value, span: None }
    }

    fn at(key: &'static str, value: Tokens<'m>, span: Span) -> Self {
        Self { key, value, span: Some(span) }
    }
}

impl<'m> ListedRow<'m> {
    /// Every key that a row may have.
    pub const KEYS: &'static [&'static str] =
        &["on", "from", "when", "chance", "weight", "times", "reroll", "then"];

    /// The row as TOML, like `{ weight = 6, then = "salve" }`.
    pub fn inline_table(&self) -> Tokens<'m> {
        let escaped = |token: &Token<'m>| Token {
            text: token.text.replace('\\', "\\\\").replace('"', "\\\"").into(),
            ..*token
        };
        let toml = |value: &Tokens<'m>| match value.to_string().parse::<i64>() {
            Ok(_) => value.clone(),
            Err(_) => Tokens(value.iter().map(escaped).collect()).between("\"", "\""),
        };
        Tokens::braced(self.cells.iter().map(|cell| (Tokens::keyword(cell.key), toml(&cell.value))))
    }
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.value.is_empty() { "" } else { " " };
        write!(f, "{}{gap}{}", self.key, self.value)
    }
}

impl fmt::Display for ListedRow<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inline_table().fmt(f)
    }
}

impl<'m> Printer<'m> {
    /// A rule's name, parameters and result, like `treasure(depth: u8) -> item`.
    pub fn signature(self, rule: &'m Rule) -> Tokens<'m> {
        self.signature_with(rule, |_| Tokens::default())
    }

    /// A rule's signature with the parameters' bounds, like `treasure(depth: u8 (max 30)) -> item`.
    pub fn bounded_signature(self, rule: &'m Rule) -> Tokens<'m> {
        self.signature_with(rule, |param| {
            let bounds = self.bounds(&param.bounds, &rule.locals[param.local.0].ty);
            if bounds.is_empty() { bounds } else { bounds.between(" (", ")") }
        })
    }

    fn signature_with(self, rule: &'m Rule, note: impl Fn(&Param) -> Tokens<'m>) -> Tokens<'m> {
        // The rule of an entry takes that entry as `self`, which nobody writes.
        let params = rule.params.iter().skip(rule.owner.iter().count()).map(|param| {
            let name = self.with_locals(&rule.locals).local(param.local);
            name + ": " + self.ty(&rule.locals[param.local.0].ty) + note(param)
        });
        let id = self.model.find_rule(&rule.key).expect("a rule is printed with its own model");
        let call = self.name(Definition::Rule(id)) + Tokens::listed("(", params, ")");
        call + " -> " + self.ty(&rule.returns)
    }

    /// The limits of something of type `ty`, like `min 1, max_len 4`.
    pub fn bounds(self, bounds: &Bounds, ty: &Type) -> Tokens<'m> {
        let number = |value| self.value(value, ty.innermost());
        let limits = [
            ("min", bounds.min.as_ref().map(number)),
            ("max", bounds.max.as_ref().map(number)),
            ("min_len", bounds.min_len.map(Tokens::number)),
            ("max_len", bounds.max_len.map(Tokens::number)),
            (
                "pattern",
                bounds.pattern.as_ref().map(|pattern| {
                    Tokens::one(super::TokenKind::Text, pattern.as_str().to_owned())
                }),
            ),
        ];
        let given =
            limits.into_iter().filter_map(|(key, limit)| Some(Tokens::keyword(key) + " " + limit?));
        Tokens::joined(given, ", ")
    }

    /// A rule below its signature.
    pub fn rule(self, rule: &'m Rule) -> Listing<'m> {
        let this = self.with_locals(&rule.locals);
        let lets = rule.lets.iter().map(|written| {
            let typed = if rule.assigns(written.local) {
                Tokens::punctuation(": ") + this.ty(&written.value.ty)
            } else {
                Tokens::default()
            };
            let binding =
                this.local(written.local) + typed + " = " + this.untyped_expr(&written.value);
            Cell::at("let", binding, written.value.span)
        });
        let mut lines: Vec<Cell> = lets.collect();
        if let Some(repeat) = &rule.repeat {
            lines.push(this.cell("at_most", &repeat.at_most));
            lines.extend(repeat.until.iter().map(|until| this.cell("until", until)));
            lines.extend(repeat.steps.iter().map(|step| {
                Cell::at(
                    "step",
                    this.local(step.local) + " = " + this.expr(&step.value),
                    step.value.span,
                )
            }));
        }
        lines.extend(rule.pick.iter().map(|pick| this.cell("pick", pick)));
        let head = match &rule.body {
            Body::Value(value) => this.cell("value", value),
            Body::Match(subject, _) => Cell::at("match", this.untyped_expr(subject), subject.span),
            Body::First(_) => Cell::new("first", Tokens::default()),
            Body::OneOf(_) | Body::OneOfChances(..) => Cell::new("one_of", Tokens::default()),
            Body::AllOf(_) => Cell::new("all_of", Tokens::default()),
        };
        let rows = (0..).map_while(|position| self.row(rule, position));
        Listing {
            lines: lines.into_iter().chain([head]).collect(),
            rows: rows.collect(),
            explanation: if rule.pick.is_some() {
                Some("So many different rows, drawn one after another by weight.")
            } else {
                explanation(&rule.body)
            },
        }
    }

    /// The row of a rule at `position`, if it has so many.
    pub fn row(self, rule: &'m Rule, position: usize) -> Option<ListedRow<'m>> {
        let this = self.with_locals(&rule.locals);
        match &rule.body {
            Body::Match(subject, rows) => Some(this.match_row(rows.get(position)?, &subject.ty)),
            body => Some(this.plain_row(body.rows().get(position)?, body)),
        }
    }

    /// A check.
    pub fn check(self, check: &'m Check) -> Listing<'m> {
        let this = self.with_locals(&check.locals);
        let mut lines: Vec<Cell> = check.from.iter().map(|each| this.each(each)).collect();
        lines.extend(check.when.iter().map(|when| this.cell("when", when)));
        match &check.claim {
            Claim::Require(claim) => lines.push(this.cell("require", claim)),
            Claim::Odds(claim, bounds) => {
                lines.push(this.cell("odds", claim));
                lines.extend(bounds.iter().map(|&(bound, chance, span)| {
                    Cell::at(bound.key(), this.written_at(span).chance(chance), span)
                }));
            }
            Claim::Mean(number, bounds) => {
                lines.push(this.cell("mean", number));
                lines.extend(bounds.iter().map(|&(bound, limit, span)| {
                    Cell::at(bound.key(), Tokens::number(crate::text::number(limit)), span)
                }));
            }
        }
        if check.method != crate::model::Method::Exact {
            lines.push(Cell::new("method", Tokens::keyword(check.method.name())));
        }
        if check.level == crate::diagnostic::Level::Warning {
            lines.push(Cell::new("level", Tokens::keyword("warning")));
        }
        Listing { lines, rows: Vec::new(), explanation: None }
    }

    fn cell(self, key: &'static str, expr: &Expr) -> Cell<'m> {
        Cell::at(key, self.expr(expr), expr.span)
    }

    fn each(self, each: &Each) -> Cell<'m> {
        match &each.source {
            Source::Table(table) => Cell::new("from", self.name(Definition::Table(*table))),
            Source::Value(expr) => Cell::at("from", self.untyped_expr(expr), expr.span),
        }
    }

    fn plain_row(self, row: &'m Row, body: &Body) -> ListedRow<'m> {
        let parts = [
            ("when", row.when.as_ref()),
            ("chance", row.chance.as_ref()),
            ("weight", row.weight.as_ref()),
            ("times", row.times.as_ref()),
            ("then", Some(&row.then)),
        ];
        let parts = parts.into_iter().filter_map(|(key, expr)| Some(self.cell(key, expr?)));
        let cells = row.from.iter().map(|each| self.each(each)).chain(parts).collect();
        let implied = match body {
            Body::OneOf(_) if row.weight.is_none() => Some(Cell::new("weight", Tokens::number(1))),
            Body::OneOfChances(..) if row.chance.is_none() => {
                Some(Cell::new("chance", Tokens::one(TokenKind::Keyword, "the rest")))
            }
            _ => None,
        };
        ListedRow { head: &row.head, cells, implied }
    }

    fn match_row(self, row: &'m MatchRow, subject: &Type) -> ListedRow<'m> {
        let mut cells = vec![Cell::at("on", self.pattern(&row.on, subject), row.on_span)];
        cells.extend(row.when.iter().map(|when| self.cell("when", when)));
        cells.push(match &row.outcome {
            Outcome::Then(then) => self.cell("then", then),
            Outcome::Reroll(times) => Cell::new("reroll", Tokens::number(times)),
        });
        ListedRow { head: &row.head, cells, implied: None }
    }
}

fn explanation(body: &Body) -> Option<&'static str> {
    Some(match body {
        Body::Value(_) => return None,
        Body::Match(..) => "The first row that fits, and whose condition holds.",
        Body::First(_) => "The first row whose condition holds and whose chance comes up.",
        Body::OneOf(_) => "One row at random, by weight, among those whose condition holds.",
        Body::OneOfChances(..) => "One row at random, by its chance.",
        Body::AllOf(_) => {
            "Every row whose condition holds and whose chance comes up adds to the list."
        }
    })
}
