//! The dispatcher and the bodies of each field that has `returns`.

use super::signature::{Signed, signature};
use crate::diagnostic::{Code, Report};
use crate::limits::RULE_SIZE;
use crate::model::{
    Body, Expr, ExprKind, Model, Owner, Rule, RuleField, RuleId, RulePart, Type, Visibility,
};
use crate::repeats::Repeats;
use crate::resolve::form::Form;
use crate::resolve::rule_fields::{DeclaredRule, SharedBody, Version};
use crate::resolve::{Resolver, bodies, lookup};
use crate::sort::CompactSort;
use crate::source::{FileId, Span};
use crate::syntax::{Kind, Node, keys};

/// The rows that an edit finds where the body so far gives nothing.
static NO_ROWS: Node<'static> =
    Node { span: Span { file: FileId(0), start: 0, end: 0 }, kind: Kind::Array(Vec::new()) };

/// Gives the tables their rule fields, and the rules that those are made of. `size` is what the
/// other rules count for against the limit.
pub fn signatures<'a>(resolver: &mut Resolver<'a>, mut size: usize) -> Vec<Signed<'a>> {
    let (mut all, mut repeats) = (Vec::new(), Repeats::default());
    for field in std::mem::take(&mut resolver.rule_fields) {
        let Some(dispatcher) = dispatcher(resolver, &field) else {
            resolver.report.excuse(field.key);
            continue;
        };
        let (rule, roster) = (&dispatcher.rule, &resolver.rosters[field.table.0]);
        let contested = contested(resolver, &field);
        let (histories, shared) =
            field.bodies(roster, &rule.returns, &resolver.pack, &resolver.budget);
        for body in shared {
            let (versions, faults) =
                (histories.versions(body.last), resolver.report.diagnostics().len());
            if versions.is_empty() && rule.returns.empty().is_none() {
                report_lacking(resolver, &field, &body.entries);
                continue;
            }
            let was_within = size <= RULE_SIZE.max;
            size += versions.iter().map(|version| bodies::size(version.node)).sum::<usize>();
            if size > RULE_SIZE.max {
                if let Some(last) = versions.last().filter(|_| was_within) {
                    resolver.report.past_limit(RULE_SIZE, last.span, "with this, the pack");
                }
                break;
            }
            let mut signed =
                body_of(rule, &field, body, &versions, &resolver.pack, resolver.report);
            repeats.take_over_body(resolver.report, faults, &signed.rule, &resolver.pack);
            let is_here =
                |edit: &&Span| versions.iter().any(|version| version.span.file == edit.file);
            signed.contested = contested.iter().filter(is_here).copied().collect();
            all.push(signed);
        }
        all.push(dispatcher);
    }
    repeats.report(resolver.report);
    all
}

/// Adds a field to its table, and gives its dispatcher, which has no arms yet.
fn dispatcher<'a>(resolver: &mut Resolver<'a>, field: &DeclaredRule<'a>) -> Option<Signed<'a>> {
    let Resolver { pack, formulas, report, .. } = resolver;
    let (table, name) = (field.table, (field.key, field.span));
    let mut signed =
        signature(name, Some(Type::Entry(table)), &field.form, pack, formulas, report)?;
    let (part, rules) = (RulePart::Dispatcher, pack[table].rules.len());
    signed.rule.key = format!("{}.{}", pack[table].key, field.key);
    signed.rule.owner =
        Some(Owner { table, field: rules, part, entries: Vec::new(), copy_of: None });
    let mut was: Vec<String> = field.was.iter().map(|(key, _)| key.clone()).collect();
    was.compact_sort();
    let (key, span) = (field.key.to_owned(), field.span);
    pack.tables[table.0].rules.push(RuleField {
        key,
        span,
        was,
        rule: RuleId(0),
        bodies: Vec::new(),
    });
    Some(signed)
}

/// The edits of a field's rows, in any entry, whose work an unrelated pack may have done.
fn contested(resolver: &Resolver<'_>, field: &DeclaredRule<'_>) -> Vec<Span> {
    let mut contested = Vec::new();
    for own in &resolver.rosters[field.table.0].declared {
        // The conflicts have been reported with those of the entry's other fields.
        contested.extend(own.def.settle(
            resolver.input,
            &mut |pair, all| {
                if field.is_named(pair.key()) {
                    bodies::changes_of_field(pair, all);
                }
            },
            &mut Report::default(),
        ));
    }
    contested
}

fn report_lacking(resolver: &mut Resolver<'_>, field: &DeclaredRule<'_>, entries: &[usize]) {
    let (table, roster) = (&resolver.pack[field.table], &resolver.rosters[field.table.0]);
    let sound = entries.iter().filter(|&&entry| !roster.is_spoilt(roster.positions[entry]));
    let lacking: Vec<_> = sound.map(|&entry| &table.entries[entry]).collect();
    let Some(first) = lacking.first().filter(|_| !field.form.is_damaged()) else { return };
    let message = format!("`{}` lacks a body for `{}`", first.key, field.key);
    let fault = resolver.report.add(Code::MissingKey, first.span, message);
    fault
        .related(field.span, "declared here, with no default")
        .help(format!("write `{} = \"…\"` in the entry, or give the field a `default`", field.key));
    if lacking.len() > 1 {
        fault.note(format!("{} entries of `{}` lack one", lacking.len(), table.key));
    }
}

/// The private rule for one body of a field whose signature is that of `dispatcher`.
fn body_of<'a>(
    dispatcher: &Rule,
    field: &DeclaredRule<'a>,
    SharedBody { holder, entries, .. }: SharedBody<'a>,
    versions: &[Version<'a>],
    pack: &Model,
    report: &mut Report,
) -> Signed<'a> {
    let (table, returns) = (&pack[field.table].key, &dispatcher.returns);
    let (key, part) = match holder {
        Some(holder) => {
            (format!("{table}.{holder}.{}", field.key), RulePart::BodyOf(holder.to_owned()))
        }
        None => (format!("table.{table}.{}", field.key), RulePart::Default),
    };
    let span = versions.last().map_or(field.span, |version| version.span);
    let form =
        (!versions.is_empty()).then(|| merged(versions, (field.key, span), returns, pack, report));
    let mut rule = Rule {
        key,
        span,
        about: form.as_ref().map(|form| form.about(report)).unwrap_or_default(),
        random: false,
        visibility: Visibility::Private,
        owner: dispatcher.owner.clone().map(|owner| Owner { part, entries, ..owner }),
        ..dispatcher.clone()
    };
    if let Some(empty) = returns.empty().filter(|_| form.is_none()) {
        rule.body = Body::Value(Expr::new(ExprKind::Literal(empty), returns.clone(), span));
    }
    Signed { rule, usual: Vec::new(), body: form, contested: Vec::new() }
}

/// What is wrong with a body for the field `key` that is really rows, an edit or a signature, and
/// how to mend it.
fn misplaced(
    node: &Node<'_>,
    key: &str,
    returns: &Type,
    pack: &Model,
) -> Option<(&'static str, String)> {
    let kind = if let Type::List(_) = returns { "all_of" } else { "one_of" };
    let takes_tables = matches!(returns.innermost(), Type::Struct(_) | Type::Enum(_))
        || matches!(returns.required(), Type::Map(..));
    let has = |node: &Node<'_>, keys: &[&str]| {
        let is_own = |key: &str| {
            pack.fields(returns.innermost())
                .is_some_and(|fields| takes_tables && fields.index.get(key).is_some())
        };
        keys.iter().any(|key| {
            node.get(key).is_some()
                && !is_own(key)
                && lookup::position(pack, returns.innermost(), key).is_none()
        })
    };
    if matches!(returns.required(), Type::Map(..)) {
        None
    } else if node.one_or_many().iter().any(|row| has(row, &["then"])) {
        Some((
            "rows need a key that says how they are chosen",
            format!("write `{key}.{kind} = [{{ … }}]`"),
        ))
    } else if has(node, &["add", "prepend", "remove", "times"]) {
        let help = format!(
            "to change inherited rows, write `{key}.{kind} = {{ add = [{{ … }}] }}`; an expression is written anew"
        );
        Some(("a body can't be edited as a value is", help))
    } else if has(node, &["given", "returns"]) {
        Some((
            "an entry gives only the body of a rule",
            "`given` and `returns` go where the table declares the field".to_owned(),
        ))
    } else {
        None
    }
}

/// The keys of a body, after all its versions.
fn merged<'a>(
    versions: &[Version<'a>],
    (key, span): (&str, Span),
    returns: &Type,
    pack: &Model,
    report: &mut Report,
) -> Form<'a> {
    let mut form = Form::blank(keys::BODY.what, span);
    for &Version { span, node } in versions {
        if let Some((message, help)) = misplaced(node, key, returns, pack) {
            report.add(Code::WrongType, node.span, message).help(help);
            form = Form::blank(keys::BODY.what, span);
            form.set("value", span, Node::lost());
            return form;
        }
        if !bodies::is_spelt_out(node, returns, pack) {
            form.set("value", span, node);
            continue;
        }
        let gives_nothing = match form.get("value").map(|value| &value.kind) {
            Some(Kind::Array(elements)) => elements.is_empty(),
            Some(Kind::Str(text, _)) => matches!(text.trim(), "none" | "[]"),
            _ => bodies::BODIES.iter().all(|kind| form.get(kind).is_none()),
        };
        for kind in ["first", "one_of", "all_of"].into_iter().filter(|_| gives_nothing) {
            if node.get(kind).is_some_and(|rows| matches!(rows.kind, Kind::Table(_))) {
                form.set(kind, span, &NO_ROWS);
            }
        }
        bodies::add_version(&mut form, node, &keys::BODY, false, report);
    }
    form
}

/// Gives the fields their rules, and the dispatchers their arms, once the rules are in order. Gives
/// the dispatchers for which some entry has no body.
pub fn link(pack: &mut Model) -> Vec<RuleId> {
    let mut arms: Vec<Vec<Vec<RuleId>>> =
        pack.tables.iter().map(|table| vec![Vec::new(); table.rules.len()]).collect();
    for (id, rule) in (0..).map(RuleId).zip(&pack.rules) {
        match &rule.owner {
            Some(owner) if rule.is_dispatcher() => {
                pack.tables[owner.table.0].rules[owner.field].rule = id
            }
            Some(owner) => arms[owner.table.0][owner.field].push(id),
            None => {}
        }
    }
    let mut incomplete = Vec::new();
    for (table, fields) in arms.into_iter().enumerate() {
        for (field, bodies) in fields.into_iter().enumerate() {
            incomplete.extend(link_field(pack, table, field, &bodies));
        }
    }
    incomplete
}

/// Gives the dispatcher if some entry has no body.
fn link_field(pack: &mut Model, table: usize, field: usize, bodies: &[RuleId]) -> Option<RuleId> {
    let (declared, mut arms) = (&pack.tables[table], Vec::new());
    let (dispatcher, mut by_entry) =
        (declared.rules[field].rule, vec![None; declared.entries.len()]);
    let mut default = None;
    for &body in bodies {
        let Some(Owner { part, entries, .. }) = &pack[body].owner else { continue };
        entries.iter().for_each(|&entry| by_entry[entry] = Some(body));
        match part {
            RulePart::Default if entries.is_empty() => {}
            RulePart::Default => default = Some((Vec::new(), body)),
            _ => arms.push((entries.clone(), body)),
        }
    }
    arms.compact_sort();
    arms.extend(default);
    pack.rules[dispatcher.0].body = pack[dispatcher].dispatch(arms);
    let Some(by_entry) = by_entry.into_iter().collect() else { return Some(dispatcher) };
    pack.tables[table].rules[field].bodies = by_entry;
    None
}
