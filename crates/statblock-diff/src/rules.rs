//! Changes to the text of rules and checks.

use std::collections::HashSet;

use statblock_compare::{Alignment, Pairing, Positions, Same, Side, keys};
use statblock_core::model::{About, Body, Check, Expr, Model, Rule, Visibility};
use statblock_core::print::Printer;
use statblock_inspect::usual_text;

use super::change::{Break, Change, Detail, Edit, Shown, Subject};
use super::definition::{Definition, both};

/// The lines of a check that hold expressions.
const CHECK_EXPRESSIONS: [&str; 5] = ["from", "when", "require", "odds", "mean"];

/// The most pairs of rewritten lines that are searched for ones that only follow a rename.
const MOST_PAIRS: usize = 1_000_000;

pub fn compare(pairing: &Pairing, changes: &mut Vec<Change>) {
    let (old, new) = (pairing.old.pack, pairing.new.pack);
    let rules = pairing.new.others.rules.pairs(old.written_rules(), new.written_rules());
    for pair in rules.into_iter().filter(|pair| !pair.latest().is_body()) {
        let Some((path, was, now)) = both(pairing, pair, changes) else { continue };
        let mut details = signature_details(pairing, was, now);
        details.extend(usual_details(pairing, was, now));
        if !now.is_dispatcher() {
            details.extend(body_details(pairing, was, now));
        }
        if !details.is_empty() {
            let (old, new) = (was.show(&pairing.old), now.show(&pairing.new));
            let change = Change::changed(Subject::Rule, path, old, new);
            changes.push(Change { details, breaks: rule_break(pairing, was, now), ..change });
        }
    }
    let [old_keys, new_keys] = [old, new].map(|pack| keys(&pack.checks, |check| &check.key));
    let (mut in_new, mut in_old) =
        (Positions::by_key(&old_keys, &new_keys), Positions::by_key(&new_keys, &old_keys));
    let alike = |was: usize, now: usize| is_same_check(pairing, &old.checks[was], &new.checks[now]);
    let renamed = Positions::twins(&in_new, &in_old, &alike);
    Positions::join(&mut in_new, &mut in_old, &renamed);
    for pair in in_old.pairs(&old.checks, &new.checks) {
        let Some((path, was, now)) = both(pairing, pair, changes) else { continue };
        let details = line_details(
            None,
            check_lines(pairing.old.printer(), was),
            check_lines(pairing.new.printer(), now),
            &|_, _| false,
        );
        if !details.is_empty() && !is_same_check(pairing, was, now) {
            let (old, new) = (was.show(&pairing.old), now.show(&pairing.new));
            changes.push(Change { details, ..Change::changed(Subject::Check, path, old, new) });
        }
    }
}

fn is_same_check(pairing: &Pairing, old: &Check, new: &Check) -> bool {
    let settings = |side: &Side, check| {
        let mut lines = Printer::new(side.pack).check(check).lines;
        lines.retain(|line| !CHECK_EXPRESSIONS.contains(&line.key));
        texts(&lines)
    };
    Same::new(pairing, &old.locals, &new.locals).check(old, new)
        && settings(&pairing.old, old) == settings(&pairing.new, new)
}

fn texts(parts: &[impl ToString]) -> Vec<String> {
    parts.iter().map(ToString::to_string).collect()
}

fn check_lines(printer: Printer, check: &Check) -> Vec<String> {
    texts(&printer.check(check).lines)
}

impl Definition for Check {
    const KEYWORD: &str = "check";
    const SUBJECT: Subject = Subject::Check;

    fn key(&self) -> &str {
        &self.key
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn show(&self, side: &Side) -> Shown {
        let json = check_lines(Printer::new(side.pack), self).join("\n").into();
        Shown { json, text: check_lines(side.printer(), self).join(", ") }
    }

    fn is_in_rust(&self) -> bool {
        false
    }
}

fn bounded_signature(pack: &Model, rule: &Rule) -> String {
    Printer::new(pack).bounded_signature(rule).to_string()
}

/// The lines and rows of a rule, one to a line.
pub fn body_text(pack: &Model, rule: &Rule) -> String {
    let listing = Printer::new(pack).rule(rule);
    [texts(&listing.lines), texts(&listing.rows)].concat().join("\n")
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
    let mut lines: Vec<_> = rule
        .lets
        .iter()
        .map(|binding| (("let", &*rule.locals[binding.local.0].key), &binding.value))
        .collect();
    if let Some(repeat) = &rule.repeat {
        lines.push((("at_most", ""), &repeat.at_most));
        lines.extend(repeat.until.iter().map(|until| (("until", ""), until)));
        lines.extend(
            repeat
                .steps
                .iter()
                .map(|step| (("step", &*rule.locals[step.local.0].key), &step.value)),
        );
    }
    lines.extend(rule.pick.iter().map(|pick| (("pick", ""), pick)));
    lines
}

impl Definition for Rule {
    const KEYWORD: &str = "rule";
    const SUBJECT: Subject = Subject::Rule;

    /// The key of a dispatcher starts with that of its table, whose rename is no change to it.
    fn key(&self) -> &str {
        self.key.rsplit('.').next().unwrap_or_default()
    }

    fn about(&self) -> &About {
        &self.about
    }

    fn path(&self) -> String {
        match self.key.split_once('.') {
            Some((table, field)) => format!("table.{table}.fields.{field}"),
            None => format!("rule.{}", self.key),
        }
    }

    /// The whole text for programs, and the signature for people.
    fn show(&self, Side { pack, .. }: &Side) -> Shown {
        let signature = bounded_signature(pack, self);
        let mut lines = vec![signature.clone()];
        lines.extend((self.visibility != Visibility::Public).then(|| visibility(self)));
        lines.extend(usual_lines(Printer::new(pack), self).map(|(line, _)| line));
        lines.extend((!self.is_dispatcher()).then(|| body_text(pack, self)));
        Shown { json: lines.join("\n").into(), text: signature }
    }

    fn is_in_rust(&self) -> bool {
        self.visibility != Visibility::Private
    }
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
        |at: usize| was[at].key != now[at].key && now.iter().any(|param| param.key == was[at].key);
    let is_same = was.len() == now.len()
        && (0..was.len()).all(|at| pairing.same_type(&was[at].ty, &now[at].ty) && !has_moved(at))
        && pairing.same_type(&old.returns, &new.returns);
    (!is_same)
        .then_some(Break::Signature)
        .or((old.random != new.random).then_some(Break::Roller))
        .or((old.is_const && !new.is_const).then_some(Break::NoLongerConst))
        .or(has_less_room(old, new).then_some(Break::ShorterList))
}

/// Whether the list that a rule returns has a smaller capacity, which an edit to data can cause.
fn has_less_room(old: &Rule, new: &Rule) -> bool {
    let is_called = new.visibility != Visibility::Private;
    is_called && old.capacity().zip(new.capacity()).is_some_and(|(was, now)| now < was)
}

/// What differs of all that a caller has to know.
fn signature_details(pairing: &Pairing, old: &Rule, new: &Rule) -> Vec<Detail> {
    let (old_pack, pack) = (pairing.old.pack, pairing.new.pack);
    let same = Same::new(pairing, &old.locals, &new.locals);
    let mut details = Vec::new();
    let mut replaced = |was: String, now: String| {
        if was != now {
            details.push(Detail { part: String::new(), edit: Edit::Replaced(was, now) });
        }
    };
    if !same.signature(old, new) {
        replaced(bounded_signature(old_pack, old), bounded_signature(pack, new));
    }
    if has_less_room(old, new) {
        let [was, now] =
            [old, new].map(|rule| format!("room for {}", rule.capacity().unwrap_or(0)));
        replaced(was, now);
    }
    let randomness = |rule: &Rule| if rule.random { "random" } else { "not random" }.to_owned();
    replaced(randomness(old), randomness(new));
    if !old.random && !new.random {
        let constness = |rule: &Rule| if rule.is_const { "const" } else { "not const" }.to_owned();
        replaced(constness(old), constness(new));
    }
    replaced(visibility(old), visibility(new));
    let room = |rule: &Rule| {
        rule.max_len.map_or("no max_len".to_owned(), |most| format!("max_len {most}"))
    };
    replaced(room(old), room(new));

    details
}

fn usual_details(pairing: &Pairing, old: &Rule, new: &Rule) -> Vec<Detail> {
    let (old_usual, old_params): (Vec<_>, Vec<_>) = usual_lines(pairing.old.printer(), old).unzip();
    let (usual, params): (Vec<_>, Vec<_>) = usual_lines(pairing.new.printer(), new).unzip();
    let same_usual = |a: usize, b: usize| {
        let (a, b) = (old_params[a], params[b]);
        old.locals[a].key == new.locals[b].key
            && Same::queries(pairing, old.params[a].usual.as_ref(), new.params[b].usual.as_ref())
    };
    line_details(None, old_usual, usual, &same_usual)
}

/// The lines and rows that differ.
pub fn body_details(pairing: &Pairing, old: &Rule, new: &Rule) -> Vec<Detail> {
    let (same, mut details) = (Same::new(pairing, &old.locals, &new.locals), Vec::new());
    let (was, now) = (pairing.old.printer().rule(old), pairing.new.printer().rule(new));
    let (mut old_lets, mut lets) = (texts(&was.lines), texts(&now.lines));
    let (old_head, head) = (old_lets.pop().unwrap_or_default(), lets.pop().unwrap_or_default());
    match (&old.body, &new.body) {
        (Body::Value(a), Body::Value(b)) | (Body::Match(a, _), Body::Match(b, _))
            if same.expr(a, b) => {}
        _ if old_head == head => {}
        _ => details.push(Detail { part: String::new(), edit: Edit::Replaced(old_head, head) }),
    }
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
        if let Some(&twin) =
            candidates.iter().find(|&&twin| !taken.contains(&twin) && same(at, twin))
        {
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
