//! Lines for odds that moved.

use statblock_core::model::{Type, Value};
use statblock_core::odds::Fraction;
use statblock_core::odds::FractionText;
use statblock_core::print::Printer;
use statblock_core::text::counted;

use super::changes::grouped;
use super::line::Line;
use crate::odds::{Arguments, Event, Move, Results, RuleOdds, Shift, Version};
use statblock_inspect::text::Length;
use statblock_inspect::{Calls, Held, count_field};

/// The lines that a brief report has for one rule.
const MOST_LINES: usize = 6;
const MOST_USUAL_LINES: usize = 3;
/// The moves on one of those, and the patterns of calls.
const MOST_MOVES: usize = 4;
const MOST_PATTERNS: usize = 3;
/// Longer fractions are easier to compare as percentages.
const LONGEST_FRACTION: usize = 7;

/// What a line says of some calls.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Told<'a> {
    /// They had one result, and have another.
    Certain(&'a Value, &'a Value),
    /// They hold entries as often as before, but other numbers of them: each key, old and new.
    Quantities(Vec<[String; 3]>),
    Moves(Option<(&'a Fraction, &'a Fraction)>, &'a [Move]),
}

impl<'a> Told<'a> {
    fn of(shift: &'a Shift, rule: &RuleOdds) -> Self {
        match (shift.old.certain(), shift.new.certain()) {
            (Some(old), Some(new)) => Self::Certain(old, new),
            _ if let Some(moved) = quantities(shift, rule) => Self::Quantities(moved),
            _ => {
                let means = shift.old.mean.as_ref().zip(shift.new.mean.as_ref());
                Self::Moves(means.filter(|(old, new)| old != new), &shift.moves)
            }
        }
    }
}

/// The entries whose quantities moved, if no entry's odds did.
fn quantities(shift: &Shift, rule: &RuleOdds) -> Option<Vec<[String; 3]>> {
    let held = |results: &Results, it: Version| {
        // Any other field of a stack may have moved too, and only the outcomes tell of that.
        let ty = it.returns().innermost();
        if matches!(ty, Type::Struct(_))
            && (it.pack.field_list(ty).len() != 2 || count_field(it.pack, ty).is_none())
        {
            return None;
        }
        let all = Held::of_outcomes(it.pack, results.outcomes.as_ref()?, it.returns(), None);
        Some(
            all.into_iter()
                .map(|(id, held)| (id.get(it.pack).key.clone(), held))
                .collect::<Vec<_>>(),
        )
    };
    let (old, new) = (held(&shift.old, rule.old)?, held(&shift.new, rule.new)?);
    let pairs = || old.iter().zip(&new);
    let are_as_likely =
        old.len() == new.len() && pairs().all(|(a, b)| a.0 == b.0 && a.1.odds == b.1.odds);
    let moved =
        pairs().filter(|(a, b)| a != b).map(|(a, b)| [a.0.clone(), a.1.quantity(), b.1.quantity()]);
    Some(moved.collect::<Vec<_>>()).filter(|moved| are_as_likely && !moved.is_empty())
}

/// For each rule that was tried with these arguments, a line for each set of calls that moved alike.
pub fn moved(rules: &[RuleOdds], arguments: Arguments, length: Length) -> Vec<Line> {
    let most = if arguments == Arguments::Usual { MOST_USUAL_LINES } else { MOST_LINES };
    let mut lines = Vec::new();
    for rule in rules.iter().filter(|rule| rule.arguments == arguments) {
        let alike = grouped(rule.shifts.iter().map(|shift| (Told::of(shift, rule), shift)));
        let (shown, rest) = alike.split_at(length.shown(alike.len(), most));
        for (told, shifts) in shown {
            let calls = shifts.iter().flat_map(|shift| &shift.calls).map(Vec::as_slice);
            let patterns: Vec<String> = Calls::merge(calls)
                .iter()
                .map(|it| it.text(rule.new.pack, &rule.inputs, length == Length::Full))
                .collect();
            let line = Line::default().names(&patterns, MOST_PATTERNS, length).words(": ");
            lines.push(tell(line, rule, told, length));
        }
        if let Some((_, largest)) = rest.first() {
            let calls = rest.iter().flat_map(|(_, shifts)| shifts).map(|it| it.calls.len()).sum();
            let points = (largest[0].size() * 1000.0 - 1e-6).ceil().max(1.0) / 10.0;
            let line = Line::default().words(format!("and {} of ", counted(calls, "more call")));
            let line = line.code(&rule.new.pack[rule.new.rule].key);
            lines.push(if points < 100.0 {
                line.words(format!(", by up to {points:.1} percentage points"))
            } else {
                line
            });
        }
        if arguments == Arguments::Usual && !alike.is_empty() && !rule.untried.is_empty() {
            let line = Line::default().words("perhaps more of ");
            lines.push(
                line.code(&rule.new.pack[rule.new.rule].key).words(", which was not all tried"),
            );
        }
    }
    lines
}

fn tell(mut line: Line, rule: &RuleOdds, told: &Told, length: Length) -> Line {
    let version = |is_new| if is_new { rule.new } else { rule.old };
    let text = |it: Version, value| Printer::new(it.pack).value(value, it.returns()).to_string();
    let (means, moves) = match *told {
        Told::Certain(old, new) => {
            return line.code(&text(rule.old, old)).words(" → ").code(&text(rule.new, new));
        }
        Told::Quantities(ref moved) => {
            let shown = length.shown(moved.len(), MOST_MOVES);
            for (at, [key, old, new]) in moved[..shown].iter().enumerate() {
                line = line
                    .words(if at == 0 { "how many " } else { ", " })
                    .code(key)
                    .words(format!(" {old} → {new}"));
            }
            return if shown < moved.len() {
                line.words(format!(" and {} more", moved.len() - shown))
            } else {
                line
            };
        }
        Told::Moves(means, moves) => (means, moves),
    };
    if let Some((old, new)) = means {
        let (old, new) = distinct(old, new, Fraction::decimal);
        line = line.words(format!("mean {old} → {new}; "));
    }
    // Of two truth values, one says it all.
    let is_truth = [rule.old, rule.new].iter().all(|it| *it.returns() == Type::Bool);
    let is_told =
        |it: &&Move| !(is_truth && matches!(it.event, Event::Is { value: Value::Bool(false), .. }));
    let moves: Vec<&Move> = moves.iter().filter(is_told).collect();
    let shown = length.shown(moves.len(), MOST_MOVES);
    for (at, Move { event, old, new }) in moves[..shown].iter().enumerate() {
        line = line.words(if at == 0 { "" } else { ", " });
        line = match event {
            Event::Is {
                value:
                    value @ (Value::Int(_)
                    | Value::Float(_)
                    | Value::Rational(_)
                    | Value::Chance(_)
                    | Value::Dice(_)),
                is_new,
            } => line.code(&text(version(*is_new), value)).words(" at"),
            Event::Is { value, is_new } => line.code(&text(version(*is_new), value)),
            Event::Holds { entry, is_new } => {
                line.words("has ").code(&entry.get(version(*is_new).pack).key)
            }
            Event::Length(length) => line.words(format!("length {length} at")),
        };
        let is_short = [old, new].iter().all(|odds| odds.brief().len() <= LONGEST_FRACTION);
        let (old, new) = distinct(old, new, if is_short { fraction } else { Fraction::percent });
        line = line.words(format!(" {old} → {new}"));
    }
    if shown < moves.len() {
        line.words(format!(" and {} more", moves.len() - shown))
    } else {
        line
    }
}

fn fraction(odds: &Fraction) -> String {
    if odds.is_whole() { odds.numerator().to_string() } else { odds.to_string() }
}

/// Two figures as `text` has them, unless that would round their difference away.
fn distinct(old: &Fraction, new: &Fraction, text: fn(&Fraction) -> String) -> (String, String) {
    match (text(old), text(new)) {
        (was, now) if was == now => (old.brief(), new.brief()),
        texts => texts,
    }
}

/// A line for each thing that was left out.
pub fn untried(rules: &[RuleOdds]) -> Vec<Line> {
    let phrases = rules.iter().flat_map(|rule| {
        rule.untried.iter().map(|phrase| (phrase, rule.new.pack[rule.new.rule].key.as_str()))
    });
    let line = |(phrase, mut keys): (&String, Vec<&str>)| {
        let mut seen = std::collections::HashSet::new();
        keys.retain(|key| seen.insert(*key));
        Line::default().names(&keys, keys.len(), Length::Full).words(": ").words(phrase)
    };
    grouped(phrases).into_iter().map(line).collect()
}
