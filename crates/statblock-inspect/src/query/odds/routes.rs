//! Naming the rows that routes pass through.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};
use statblock_core::model::{Body, Outcome, Pack, RowHead, Rule, RuleId, Type, Value};
use statblock_core::odds::{Route, RouteStep};
use statblock_core::print::Printer;

use crate::json;

fn head(rule: &Rule, row: usize) -> &RowHead {
    match &rule.body {
        Body::Match(_, rows) => &rows[row].head,
        body => &body.rows()[row].head,
    }
}

fn is_reroll(rule: &Rule, row: usize) -> bool {
    matches!(&rule.body, Body::Match(_, rows) if matches!(rows[row].outcome, Outcome::Reroll(_)))
}

/// The element that a step's row stood for.
fn element<'a>(rule: &'a Rule, step: &'a RouteStep) -> Option<(&'a Value, &'a Type)> {
    let it = step.it.as_ref()?;
    let each = rule.body.rows()[step.row].from.as_ref()?;
    Some((it, &rule.locals[each.local.0].ty))
}

/// A row's name, like `treasure row 2`, or with its `id` in place of the number.
fn name(rule: &Rule, row: usize) -> String {
    let id = head(rule, row).id.clone();
    format!("{} row {}", rule.key, id.unwrap_or_else(|| (row + 1).to_string()))
}

/// A route on one line.
pub fn text(pack: &Pack, route: &Route) -> String {
    if route.is_empty() {
        return "no row".to_owned();
    }
    let runs = route.steps().chunk_by(|a, b| a == b).map(|run| {
        let (step, rule) = (&run[0], &pack[run[0].rule]);
        let mut text = name(rule, step.row);
        if let Some((it, ty)) = element(rule, step) {
            text += &format!(" (it = {})", Printer::new(pack).value(it, ty));
        }
        if is_reroll(rule, step.row) {
            text += " (reroll)";
        }
        if run.len() > 1 {
            text += &format!(" ×{}", run.len());
        }
        text
    });
    runs.collect::<Vec<_>>().join(" → ")
}

/// The name, place and text of each of these rows.
pub fn legend(pack: &Pack, rows: &BTreeSet<(RuleId, usize)>) -> Vec<[String; 3]> {
    let described = rows.iter().map(|&(rule, row)| {
        let rule = &pack[rule];
        let text = Printer::new(pack).row(rule, row).expect("a route has real rows").to_string();
        let span = head(rule, row).span;
        let (file, line) = (&pack.sources[span.file].path, pack.sources.position(span).line);
        [name(rule, row), format!("{}:{line}", file.display()), text]
    });
    described.collect()
}

/// One step of a route.
pub fn to_json(pack: &Pack, step: &RouteStep) -> Json {
    let rule = &pack[step.rule];
    let RowHead { id, span, .. } = head(rule, step.row);
    let mut json = json!({
        "rule": rule.key,
        "row": step.row + 1,
        "file": pack.sources[span.file].path.to_string_lossy(),
        "line": pack.sources.position(*span).line,
    });
    if let Some(id) = id {
        json["id"] = json!(id);
    }
    if let Some((it, ty)) = element(rule, step) {
        json["it"] = json::value(pack, it, ty);
    }
    if is_reroll(rule, step.row) {
        json["reroll"] = json!(true);
    }
    json
}
