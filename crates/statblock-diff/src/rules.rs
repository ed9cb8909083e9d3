//! Changes to the text of rules and checks.

use std::collections::HashSet;

use statblock_core::model::{Body, Check, Expr, Pack, Rule, Visibility};
use statblock_core::print::Printer;

use super::change::{Break, Change, Detail, Edit, Shown, Subject};
use super::equivalence::Same;
use super::pairing::{Pair, Pairing, Side, by_key};
use super::schema::both;
use super::values::Alignment;
use statblock_inspect::usual_text;

/// The most pairs of rewritten lines that are searched for ones that only follow a rename.
const MOST_PAIRS: usize = 1_000_000;

pub fn compare(pairing: &Pairing, changes: &mut Vec<Change>) {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    for (key, pair) in by_key(&old.rules, &new.rules, |it| &it.key) {
        let path = format!("rule.{key}");
        if let Pair::Old(was) = pair
            && was.visibility == Visibility::Private
        {
            changes.push(Change::removed(Subject::Rule, path, show_rule(&pairing.old, was)));
        } else if let Some((was, now)) =
            both(pairing, Subject::Rule, &path, pair, &show_rule, changes)
        {
            changes.extend(Change::of_about(&path, &was.about, &now.about));
            let (details, breaks) =
                (rule_details(pairing, was, now), rule_break(pairing, was, now));
            if !details.is_empty() {
                let change = Change::changed(
                    Subject::Rule,
                    path,
                    show_rule(&pairing.old, was),
                    show_rule(&pairing.new, now),
                );
                changes.push(Change { details, breaks, ..change });
            }
        }
    }
    for (key, pair) in by_key(&old.checks, &new.checks, |it| &it.key) {
        let path = format!("check.{key}");
        if let Some((was, now)) = both(pairing, Subject::Check, &path, pair, &show_check, changes) {
            changes.extend(Change::of_about(&path, &was.about, &now.about));
            let details = line_details(
                None,
                check_lines(pairing.old.printer(), was),
                check_lines(pairing.new.printer(), now),
                &|_, _| false,
            );
            if !details.is_empty() && !Same::new(pairing, &was.locals, &now.locals).check(was, now)
            {
                let change = Change::changed(
                    Subject::Check,
                    path,
                    show_check(&pairing.old, was),
                    show_check(&pairing.new, now),
                );
                changes.push(Change { details, ..change });
            }
        }
    }
}

fn texts(parts: &[impl ToString]) -> Vec<String> {
    parts.iter().map(ToString::to_string).collect()
}

fn check_lines(printer: Printer, check: &Check) -> Vec<String> {
    texts(&printer.check(check).lines)
}

fn show_check(side: &Side, check: &Check) -> Shown {
    let json = check_lines(Printer::new(side.pack), check).join("\n").into();
    Shown { json, text: check_lines(side.printer(), check).join(", ") }
}

fn bounded_signature(pack: &Pack, rule: &Rule) -> String {
    Printer::new(pack).bounded_signature(rule).to_string()
}

fn visibility(rule: &Rule) -> String {
    let word = match rule.visibility {
        Visibility::Public => "public",
        Visibility::Hidden => "hidden",
        Visibility::Private => "private",
    };
    word.to_owned()
}

/// A line for each parameter that has a usual argument, with its position.
fn usual_lines<'p>(printer: Printer<'p>, rule: &'p Rule) -> impl Iterator<Item = (String, usize)> {
    rule.params.iter().enumerate().filter_map(move |(at, param)| {
        Some((format!("usual {} = {}", rule.locals[at].key, usual_text(printer, param)?), at))
    })
}

/// What the lines before a rule's body hold, in the order that they are printed: how each starts,
/// and its expression.
fn preamble(rule: &Rule) -> Vec<((&str, &str), &Expr)> {
    let mut lines: Vec<_> =
        rule.lets.iter().map(|it| (("let", &*rule.locals[it.local.0].key), &it.value)).collect();
    if let Some(repeat) = &rule.repeat {
        lines.push((("at_most", ""), &repeat.at_most));
        lines.extend(repeat.until.iter().map(|it| (("until", ""), it)));
        lines.extend(
            repeat.steps.iter().map(|it| (("step", &*rule.locals[it.local.0].key), &it.value)),
        );
    }
    lines.extend(rule.pick.iter().map(|it| (("pick", ""), it)));
    lines
}

/// The whole text for programs, and the signature for people.
fn show_rule(Side { pack, .. }: &Side, rule: &Rule) -> Shown {
    let (signature, listing) = (bounded_signature(pack, rule), Printer::new(pack).rule(rule));
    let marks = (rule.visibility != Visibility::Public).then(|| visibility(rule));
    let head = [signature.clone()]
        .into_iter()
        .chain(marks)
        .chain(usual_lines(Printer::new(pack), rule).map(|it| it.0));
    let lines = [head.collect(), texts(&listing.lines), texts(&listing.rows)].concat();
    Shown { json: lines.join("\n").into(), text: signature }
}

/// The names and bounds of parameters don't reach callers. Their types and order do.
fn rule_break(pairing: &Pairing, old: &Rule, new: &Rule) -> Option<Break> {
    match (old.visibility, new.visibility) {
        (Visibility::Private, _) => return None,
        (_, Visibility::Private) => return Some(Break::Private),
        _ => {}
    }
    let (was, now) = (&old.locals[..old.params.len()], &new.locals[..new.params.len()]);
    let has_moved =
        |at: usize| was[at].key != now[at].key && now.iter().any(|it| it.key == was[at].key);
    let is_same = was.len() == now.len()
        && (0..was.len()).all(|at| pairing.same_type(&was[at].ty, &now[at].ty) && !has_moved(at))
        && pairing.same_type(&old.returns, &new.returns);
    (!is_same)
        .then_some(Break::Signature)
        .or((old.random != new.random).then_some(Break::Roller))
        .or((old.is_const && !new.is_const).then_some(Break::NoLongerConst))
}

fn rule_details(pairing: &Pairing, old: &Rule, new: &Rule) -> Vec<Detail> {
    let (old_pack, pack) = (pairing.old.pack, pairing.new.pack);
    let same = Same::new(pairing, &old.locals, &new.locals);
    let mut details = Vec::new();
    let mut replaced = |was: String, now: String| {
        if was != now {
            details.push(Detail { part: String::new(), edit: Edit::Replaced(was, now) });
        }
    };
    replaced(bounded_signature(old_pack, old), bounded_signature(pack, new));
    let randomness = |rule: &Rule| if rule.random { "random" } else { "not random" }.to_owned();
    replaced(randomness(old), randomness(new));
    if !old.random && !new.random {
        let constness = |rule: &Rule| if rule.is_const { "const" } else { "not const" }.to_owned();
        replaced(constness(old), constness(new));
    }
    replaced(visibility(old), visibility(new));
    let room =
        |rule: &Rule| rule.max_len.map_or("no max_len".to_owned(), |it| format!("max_len {it}"));
    replaced(room(old), room(new));

    let (was, now) = (pairing.old.printer().rule(old), pairing.new.printer().rule(new));
    let (mut old_lets, mut lets) = (texts(&was.lines), texts(&now.lines));
    let (old_head, head) = (old_lets.pop().unwrap_or_default(), lets.pop().unwrap_or_default());
    match (&old.body, &new.body) {
        (Body::Value(a), Body::Value(b)) | (Body::Match(a, _), Body::Match(b, _))
            if same.expr(a, b) => {}
        _ => replaced(old_head, head),
    }
    let (old_usual, old_params): (Vec<_>, Vec<_>) = usual_lines(pairing.old.printer(), old).unzip();
    let (usual, params): (Vec<_>, Vec<_>) = usual_lines(pairing.new.printer(), new).unzip();
    let same_usual = |a: usize, b: usize| {
        let (a, b) = (old_params[a], params[b]);
        old.locals[a].key == new.locals[b].key
            && Same::queries(pairing, old.params[a].usual.as_ref(), new.params[b].usual.as_ref())
    };
    details.extend(line_details(None, old_usual, usual, &same_usual));
    let (old_parts, parts) = (preamble(old), preamble(new));
    let same_let =
        |a: usize, b: usize| old_parts[a].0 == parts[b].0 && same.expr(old_parts[a].1, parts[b].1);
    details.extend(line_details(None, old_lets, lets, &same_let));
    let same_row = |a: usize, b: usize| match (&old.body, &new.body) {
        (Body::Match(x, old_rows), Body::Match(y, rows)) => {
            same.match_row((&old_rows[a], &x.ty), (&rows[b], &y.ty))
        }
        (x, y) => x.rows().get(a).zip(y.rows().get(b)).is_some_and(|(a, b)| same.row(a, b)),
    };
    details.extend(line_details(Some("row"), texts(&was.rows), texts(&now.rows), &same_row));
    details
}

/// The lines that went and came, numbered if they have a `noun`. Lines are alike if their text is,
/// or if `same` says so of their positions.
fn line_details(
    noun: Option<&str>,
    old: Vec<String>,
    new: Vec<String>,
    same: &dyn Fn(usize, usize) -> bool,
) -> Vec<Detail> {
    let Alignment { removed, added, .. } = Alignment::of(&old, &new);
    let (mut respelled, mut taken) = (old.clone(), HashSet::new());
    let is_few = removed.len() * added.len() <= MOST_PAIRS;
    for (rank, &at) in removed.iter().enumerate() {
        let candidates = if is_few { &added[..] } else { added.get(rank..=rank).unwrap_or(&[]) };
        if let Some(&twin) = candidates.iter().find(|&&it| !taken.contains(&it) && same(at, it)) {
            taken.insert(twin);
            respelled[at].clone_from(&new[twin]);
        }
    }
    let Alignment { removed, added, is_reordered } = Alignment::of(&respelled, &new);
    let part = |at: usize| noun.map(|noun| format!("{noun} {}", at + 1)).unwrap_or_default();
    let gone = removed.into_iter().map(|at| (at, Edit::Removed(old[at].clone())));
    let mut edits: Vec<_> =
        gone.chain(added.into_iter().map(|at| (at, Edit::Added(new[at].clone())))).collect();
    edits.sort_by_key(|(at, _)| *at);
    let mut details: Vec<_> =
        edits.into_iter().map(|(at, edit)| Detail { part: part(at), edit }).collect();
    if is_reordered {
        let part = noun.map_or_else(|| "lines".to_owned(), |noun| format!("{noun}s"));
        details.push(Detail { part, edit: Edit::Reordered });
    }
    details
}
