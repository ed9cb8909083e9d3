//! The report for programs, with every change singly. Each is a line of its own, written as it is
//! made, since moved odds can be many.

use std::fmt::{self, Write};

use serde_json::{Value as Json, json};
use statblock_core::odds::Method;
use statblock_inspect::{Answer, call_text};

use crate::Comparison;
use crate::cause::OriginKind;
use crate::change::{Change, Kind, Subject};
use crate::odds::{Arguments, Event, Move, RuleOdds, Version};

pub fn write(comparisons: &[Comparison], out: &mut dyn Write) -> fmt::Result {
    let breaks: usize = comparisons.iter().map(Comparison::breaks).sum();
    write!(out, "{{\n  \"breaks\": {breaks},\n  \"changes\": ")?;
    let changes = comparisons.iter().flat_map(|Comparison { name, changes, odds }| {
        let calls = odds.iter().flat_map(|rule| calls(name, rule));
        changes.iter().map(|each| change(name, each)).chain(calls)
    });
    array(changes, out)?;
    write!(out, ",\n  \"untried\": ")?;
    let rules = comparisons.iter().flat_map(|comparison| &comparison.odds);
    let untried = rules.flat_map(|RuleOdds { new, untried, .. }| {
        let (pack, rule) = (&new.pack.name, &new.pack[new.rule].key);
        untried.iter().map(move |what| json!({ "pack": pack, "rule": rule, "what": what }))
    });
    array(untried, out)?;
    writeln!(out, "\n}}")
}

fn array(items: impl Iterator<Item = Json>, out: &mut dyn Write) -> fmt::Result {
    let mut is_empty = true;
    for item in items {
        write!(out, "{}\n    {item}", if is_empty { "[" } else { "," })?;
        is_empty = false;
    }
    write!(out, "{}", if is_empty { "[]" } else { "\n  ]" })
}

fn change(pack: &str, change: &Change) -> Json {
    let kind = match change.kind {
        Kind::Added => "added",
        Kind::Removed => "removed",
        Kind::Renamed => "renamed",
        Kind::Changed => "changed",
    };
    let subject = match change.subject {
        Subject::Pack => "pack",
        Subject::Schema => "schema",
        Subject::Const => "const",
        Subject::Rule => "rule",
        Subject::Check => "check",
        Subject::Entry => "entry",
        Subject::Value => "value",
        Subject::Body => "body",
        Subject::Doc => "doc",
    };
    let mut json = json!({
        "kind": kind,
        "subject": subject,
        "pack": pack,
        "path": change.path,
        "old": change.old.as_ref().map(|shown| &shown.json),
        "new": change.new.as_ref().map(|shown| &shown.json),
        "breaking": change.breaks.is_some(),
    });
    if let Some(breaks) = change.breaks {
        json["reason"] = breaks.reason().into();
    }
    if !change.origins.is_empty() {
        let causes = change.origins.iter().map(|origin| {
            let kind = match origin.kind {
                OriginKind::Entry => "entry",
                OriginKind::Template => "template",
                OriginKind::Mixin => "mixin",
                OriginKind::Family => "family",
                OriginKind::Patch => "patch",
                OriginKind::Like => "like",
                OriginKind::Default => "default",
                OriginKind::Formula => "formula",
                OriginKind::Input => "input",
            };
            json!({ "kind": kind, "path": origin.path })
        });
        json["causes"] = causes.collect();
    }
    if !change.inputs.is_empty() {
        json["inputs"] = change.inputs.iter().map(|input| input.name.as_str()).collect();
    }
    json
}

fn calls<'a>(pack: &'a str, rule: &'a RuleOdds) -> impl Iterator<Item = Json> + 'a {
    rule.shifts.iter().flat_map(move |shift| {
        let mut json = json!({
            "kind": "odds",
            "subject": "call",
            "pack": pack,
            "path": null,
            "old": distribution(rule.old, &shift.old),
            "new": distribution(rule.new, &shift.new),
            "breaking": false,
        });
        if rule.arguments == Arguments::Usual {
            json["usual"] = true.into();
        }
        if statblock_inspect::is_list(rule.new.returns()) {
            json["moves"] = shift.moves.iter().map(|moved| one_move(rule, moved)).collect();
        }
        shift.calls.iter().map(move |args| {
            json["path"] = call_text(rule.new.pack, &rule.inputs, args).into();
            json.clone()
        })
    })
}

/// A distribution as the `odds` command prints it, or `null` if it has too many lists.
fn distribution(version: Version, answer: &Answer) -> Json {
    let Some(outcomes) = answer.outcomes() else { return Json::Null };
    let lines = outcomes.iter().map(|(value, odds)| {
        let value = statblock_inspect::json::value(version.pack, value, version.returns());
        with_method(
            json!({ "value": value, "odds": answer.figure(odds).in_full() }),
            answer.method(),
        )
    });
    lines.collect()
}

fn one_move(rule: &RuleOdds, moved: &Move) -> Json {
    let version = |is_new: &bool| if *is_new { rule.new } else { rule.old };
    let (key, what) = match &moved.event {
        Event::Is { value, is_new } => {
            let version = version(is_new);
            ("value", statblock_inspect::json::value(version.pack, value, version.returns()))
        }
        Event::Holds { entry, is_new } => ("has", entry.path(version(is_new).pack).into()),
        Event::Length(length) => ("length", (*length as u64).into()),
    };
    let [old, new] = moved.figures();
    let json = json!({ key: what, "old": old.in_full(), "new": new.in_full() });
    with_method(json, old.method.max(new.method))
}

/// Marks odds that are not exact.
fn with_method(mut odds: Json, method: Method) -> Json {
    if method != Method::Exact {
        odds["method"] = method.name().into();
    }
    odds
}
