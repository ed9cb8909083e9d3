//! Lines for odds that moved.

use std::collections::{BTreeSet, HashSet};

use statblock_core::model::{Type, Value};
use statblock_core::odds::{Figure, Method};
use statblock_core::print::Printer;
use statblock_core::text::counted;
use statblock_inspect::text::Length;
use statblock_inspect::{Answer, Calls, count_field};

use super::changes::grouped;
use super::line::Line;
use crate::odds::{Arguments, Event, Move, RuleOdds, Shift, Version};

/// The lines that a brief report has for one rule.
const MOST_LINES: usize = 6;
const MOST_USUAL_LINES: usize = 3;
/// The moves on one of those, and the patterns of calls.
const MOST_MOVES: usize = 4;
const MOST_PATTERNS: usize = 3;
/// The entries that are named as having further calls that moved.
const MOST_OWNERS: usize = 20;

/// Longer fractions are easier to compare as percentages.
const LONGEST_FRACTION: usize = 7;

/// What a line says of some calls.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Told<'a> {
    /// They had one result, and have another.
    Certain(&'a Value, &'a Value),
    /// They hold entries as often as before, but other numbers of them: each key, old and new.
    Quantities(Vec<[String; 3]>),
    /// The old mean and the new, if it moved, and the odds that did.
    Moves(Option<(String, String)>, &'a [Move]),
}

impl<'a> Told<'a> {
    fn of(shift: &'a Shift, rule: &RuleOdds) -> Self {
        match (shift.old.certain(), shift.new.certain()) {
            (Some(old), Some(new)) => Self::Certain(old, new),
            _ if let Some(moved) = quantities(shift, rule) => Self::Quantities(moved),
            _ => {
                let [old, new] =
                    [&shift.old, &shift.new].map(|answer| Some(answer.figure(answer.mean()?)));
                let means = old.zip(new).filter(|(old, new)| old.differs_from(new));
                Self::Moves(
                    means.map(|(old, new)| distinct(&old, &new, Figure::decimal)),
                    &shift.moves,
                )
            }
        }
    }
}

/// The entries whose quantities moved, if no entry's odds did.
fn quantities(shift: &Shift, rule: &RuleOdds) -> Option<Vec<[String; 3]>> {
    let held = |answer: &Answer, version: Version| {
        // Any other field of a stack may have moved too, and only the outcomes tell of that.
        let (pack, ty) = (version.pack, version.returns().innermost());
        let is_plain_stack = pack.field_list(ty).len() == 2 && count_field(pack, ty).is_some();
        if matches!(ty, Type::Struct(_)) && !is_plain_stack && answer.outcomes().is_some() {
            return None;
        }
        let holdings = answer.holdings(pack, version.returns()).into_owned().into_iter();
        Some(holdings.map(|(id, held)| (id.get(pack).key.clone(), held)).collect::<Vec<_>>())
    };
    let (old, new) = (held(&shift.old, rule.old)?, held(&shift.new, rule.new)?);
    let pairs = || old.iter().zip(&new);
    let are_as_likely = old.len() == new.len()
        && pairs().all(|(a, b)| a.0 == b.0 && !a.1.chance().differs_from(&b.1.chance()));
    let moved = pairs()
        .filter(|(a, b)| a.1.count != b.1.count)
        .map(|(a, b)| [a.0.clone(), a.1.quantity(), b.1.quantity()]);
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
            let patterns: Vec<String> = Calls::merge(calls.collect())
                .iter()
                .map(|calls| calls.text(rule.new.pack, &rule.inputs, length == Length::Full))
                .collect();
            let line = Line::default().names(&patterns, MOST_PATTERNS, length).words(": ");
            lines.push(tell(line, rule, told, length));
        }
        if let Some((_, largest)) = rest.first() {
            let calls =
                rest.iter().flat_map(|(_, shifts)| shifts).map(|shift| shift.calls.len()).sum();
            let points = (largest[0].size() * 1000.0 - 1e-6).ceil().max(1.0) / 10.0;
            let line = Line::default().words(format!("and {} of ", counted(calls, "more call")));
            let line = line.code(&rule.new.pack[rule.new.rule].key);
            let line = match points < 100.0 {
                true => line.words(format!(", by up to {points:.1} percentage points")),
                false => line,
            };
            lines.push(match owners(rule, rest.iter().flat_map(|(_, shifts)| shifts).copied()) {
                Some(keys) => line.words(", for ").names(&keys, MOST_OWNERS, length),
                None => line,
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

/// The keys of the entries whose odds moved in some shifts, if the rule belongs to entries.
fn owners<'a>(
    rule: &RuleOdds<'a>,
    shifts: impl Iterator<Item = &'a Shift>,
) -> Option<Vec<&'a str>> {
    let pack = rule.new.pack;
    let entries = &pack[pack[rule.new.rule].owner.as_ref()?.table].entries;
    let keys = shifts.flat_map(|shift| &shift.calls).filter_map(|args| match args[0] {
        Value::Entry(position) => Some(entries[position].key.as_str()),
        _ => None,
    });
    Some(BTreeSet::from_iter(keys).into_iter().collect())
}

fn tell(mut line: Line, rule: &RuleOdds, told: &Told, length: Length) -> Line {
    let version = |is_new| if is_new { rule.new } else { rule.old };
    let text = |version: Version, value| {
        Printer::new(version.pack).value(value, version.returns()).to_string()
    };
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
        Told::Moves(ref means, moves) => (means, moves),
    };
    if let Some((old, new)) = means {
        line = line.words(format!("mean {old} → {new}; "));
    }
    // Of two truth values, one says it all. Numeric odds may show a small move in only the rarer.
    let is_truth = [rule.old, rule.new].iter().all(|version| *version.returns() == Type::Bool);
    let is_told = |moved: &&Move| {
        !(is_truth
            && moves.len() > 1
            && matches!(moved.event, Event::Is { value: Value::Bool(false), .. }))
    };
    let moves: Vec<&Move> = moves.iter().filter(is_told).collect();
    let shown = length.shown(moves.len(), MOST_MOVES);
    for (at, moved) in moves[..shown].iter().enumerate() {
        line = line.words(if at == 0 { "" } else { ", " });
        line = match &moved.event {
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
        let [old, new] = moved.figures();
        let is_short = |odds: &Figure| {
            odds.short_fraction().is_some_and(|text| text.len() <= LONGEST_FRACTION)
        };
        let text = if is_short(&old) && is_short(&new) { in_detail } else { Figure::percent };
        let (old, new) = distinct(&old, &new, text);
        line = line.words(format!(" {old} → {new}"));
    }
    if shown < moves.len() {
        line.words(format!(" and {} more", moves.len() - shown))
    } else {
        line
    }
}

/// A figure as a fraction if that is short and exact, and otherwise with many digits.
fn in_detail(figure: &Figure) -> String {
    match figure.short_fraction() {
        Some(fraction) => fraction.trim_end_matches("/1").to_owned(),
        None if figure.method == Method::Exact => figure.digits(),
        None => format!("≈ {}", figure.digits()),
    }
}

/// Two figures as `text` has them, unless that would round their difference away.
fn distinct(old: &Figure, new: &Figure, text: fn(&Figure) -> String) -> (String, String) {
    let (was, now) = (text(old), text(new));
    let looks_the_same = was.trim_start_matches("≈ ") == now.trim_start_matches("≈ ");
    if looks_the_same { (in_detail(old), in_detail(new)) } else { (was, now) }
}

/// One line for all that was left out, where nothing but names has changed.
pub fn untried_after_renames(rules: &[RuleOdds]) -> Vec<Line> {
    let unfinished = rules.iter().filter(|rule| !rule.untried.is_empty());
    let rules: HashSet<_> = unfinished.map(|rule| rule.new.rule).collect();
    let count = counted(rules.len(), "rule");
    let words =
        format!("some calls of {count} in which the order of keys matters, which `--all` lists");
    (!rules.is_empty()).then(|| Line::default().words(words)).into_iter().collect()
}

/// A line for each thing that was left out.
pub fn untried(rules: &[RuleOdds]) -> Vec<Line> {
    let phrases = rules.iter().flat_map(|rule| {
        rule.untried.iter().map(|phrase| (phrase, rule.new.pack[rule.new.rule].key.as_str()))
    });
    let line = |(phrase, mut keys): (&String, Vec<&str>)| {
        let mut seen = HashSet::new();
        keys.retain(|key| seen.insert(*key));
        Line::default().names(&keys, keys.len(), Length::Full).words(": ").words(phrase)
    };
    grouped(phrases).into_iter().map(line).collect()
}
