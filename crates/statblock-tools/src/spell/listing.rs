//! Whole rules and checks, a line for each part.

use statblock_core::model::{Body, Check, Claim, Model, OddsBound, Param, Rule, Type};

use super::{Speller, joined};

/// A signature with its parameters' bounds, like `treasure(depth: u8 (max 30)) -> item`.
pub fn bounded_signature(pack: &Model, rule: &Rule) -> String {
    let param = |param: &Param| {
        let (local, bounds) = (&rule.locals[param.local.0], &param.bounds);
        let number = |value| match local.ty.innermost() {
            Type::Dice => pack.value_text(value, &Type::INT),
            ty => pack.value_text(value, ty),
        };
        let limits = [
            ("min", bounds.min.as_ref().map(number)),
            ("max", bounds.max.as_ref().map(number)),
            ("min_len", bounds.min_len.map(|length| length.to_string())),
            ("max_len", bounds.max_len.map(|length| length.to_string())),
        ];
        let limits =
            joined(limits.into_iter().filter_map(|(key, it)| Some(format!("{key} {}", it?))));
        let limits = if limits.is_empty() { limits } else { format!(" ({limits})") };
        format!("{}: {}{limits}", local.key, pack.type_text(&local.ty))
    };
    let params = joined(rule.params.iter().map(param));
    format!("{}({params}) -> {}", rule.key, pack.type_text(&rule.returns))
}

/// The text of a rule below its signature.
pub struct Listing {
    /// Each binding, like `let sides = d(3)`.
    pub lets: Vec<String>,
    /// The kind of body, with its expression if it has one, like `match d(sides)` or `one_of`.
    pub head: String,
    /// Each row.
    pub rows: Vec<String>,
}

impl Listing {
    /// The text of `rule`.
    pub fn of(pack: &Model, rule: &Rule) -> Self {
        let speller = Speller::new(pack, &rule.locals);
        let mut rows: Vec<_> = rule.body.rows().iter().map(|row| speller.row(row)).collect();
        let head = match &rule.body {
            Body::Value(value) => format!("value {}", speller.expr(value)),
            Body::Match(subject, arms) => {
                rows.extend(arms.iter().map(|row| speller.match_row(row, &subject.ty)));
                format!("match {}", speller.unguided(subject))
            }
            Body::First(_) => "first".to_owned(),
            Body::OneOf(_) | Body::OneOfChances(..) => "one_of".to_owned(),
            Body::AllOf(_) => "all_of".to_owned(),
        };
        let lets = rule.lets.iter().map(|binding| format!("let {}", speller.binding(binding)));
        Self { lets: lets.collect(), head, rows }
    }
}

/// The keys of a check with their text, like `require it.level > 0`.
pub fn check_lines(pack: &Model, check: &Check) -> Vec<String> {
    let speller = Speller::new(pack, &check.locals);
    let mut lines: Vec<_> =
        check.from.iter().map(|it| format!("from {}", speller.each(it))).collect();
    lines.extend(check.when.iter().map(|when| format!("when {}", speller.expr(when))));
    match &check.claim {
        Claim::Require(claim) => lines.push(format!("require {}", speller.expr(claim))),
        Claim::Odds(claim, bounds) => {
            lines.push(format!("odds {}", speller.expr(claim)));
            lines.extend(bounds.iter().map(|(bound, chance, _)| match bound {
                OddsBound::Equals => format!("equals {chance}"),
                OddsBound::AtLeast => format!("at_least {chance}"),
                OddsBound::AtMost => format!("at_most {chance}"),
            }));
        }
    }
    lines
}
