//! A comparison arranged for people: sections of nested lines.

use std::collections::BTreeSet;

use statblock_core::text::counted;
use statblock_inspect::text::Length;

use super::line::Line;
use super::{changes, odds};
use crate::Comparison;
use crate::change::{Change, Kind, Subject};
use crate::odds::Arguments;

/// One pack's part of a report.
pub struct Outline {
    pub name: String,
    pub summary: String,
    pub sections: Vec<(&'static str, Vec<Line>)>,
}

impl Outline {
    pub fn of(comparison: &Comparison, length: Length) -> Self {
        let harmless = |subjects: &[Subject]| -> Vec<&Change> {
            let all = comparison.changes.iter();
            all.filter(|change| change.breaks.is_none() && subjects.contains(&change.subject))
                .collect()
        };
        let listed = |subjects| harmless(subjects).into_iter().map(changes::line).collect();
        let usual = odds::moved(&comparison.odds, Arguments::Usual, length);
        let others = if usual.is_empty() { "Odds that moved" } else { "Other odds that moved" };
        let is_pure_rename = comparison.changes.iter().all(|change| change.kind == Kind::Renamed);
        let untried = match length {
            Length::Brief if is_pure_rename => odds::untried_after_renames(&comparison.odds),
            _ => odds::untried(&comparison.odds),
        };
        // What was edited comes before what follows from it.
        let mut sections = vec![
            ("Breaks", changes::breaks(&comparison.changes)),
            ("Schema", listed(&[Subject::Pack, Subject::Schema])),
            ("Constants", listed(&[Subject::Const])),
            ("Rules and checks", listed(&[Subject::Rule, Subject::Check])),
            ("Entries", changes::entries(&harmless(&[Subject::Entry]), length)),
            ("Values", changes::values(&harmless(&[Subject::Value]), length)),
            ("Rules of entries", changes::bodies(&harmless(&[Subject::Body]), length)),
            ("Descriptions", listed(&[Subject::Doc])),
            ("Odds at usual arguments", usual),
            (others, odds::moved(&comparison.odds, Arguments::Any, length)),
            ("Not tried", untried),
        ];
        sections.retain(|(_, lines)| !lines.is_empty());
        Self { name: comparison.name.to_owned(), summary: summary(comparison), sections }
    }
}

fn summary(comparison: &Comparison) -> String {
    let count = |is: &dyn Fn(&Change) -> bool| {
        comparison.changes.iter().filter(|change| is(change)).count()
    };
    let entries = |kind| count(&|change| change.is_of_whole_entry() && change.kind == kind);
    let others = count(&|change| {
        !change.is_of_whole_entry() && !matches!(change.subject, Subject::Value | Subject::Body)
    });
    let moved = comparison.odds.iter().filter(|rule| !rule.shifts.is_empty());
    let moved = moved.map(|rule| rule.new.rule).collect::<BTreeSet<_>>().len();
    let counts = [
        (entries(Kind::Added), "entry", " added"),
        (entries(Kind::Removed), "entry", " removed"),
        (entries(Kind::Renamed), "entry", " renamed"),
        (count(&|change| change.subject == Subject::Value), "value", " changed"),
        (count(&|change| change.subject == Subject::Body), "entry rule", " changed"),
        (others, if others < comparison.changes.len() { "other change" } else { "change" }, ""),
        (moved, "rule", " with other odds"),
    ];
    let phrases = counts.iter().filter(|(count, ..)| *count > 0);
    let phrases: Vec<_> = phrases.map(|(count, noun, rest)| counted(*count, noun) + rest).collect();
    match (phrases.join(", "), comparison.breaks()) {
        (all, _) if all.is_empty() => "no changes".to_owned(),
        (all, 0) => format!("{all}; no breaks"),
        (all, breaks) => format!("{all}; {}", counted(breaks, "break")),
    }
}
