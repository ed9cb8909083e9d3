//! What a rule takes and gives, and its body as it is written.

use super::{checker, malformed};
use crate::diagnostic::Report;
use crate::limits::BINDINGS;
use crate::model::{Body, Bounds, Extent, Local, LocalId, Model, Param, Rule, Type, Visibility};
use crate::resolve::form::Form;
use crate::resolve::formulas::Formulas;
use crate::resolve::types;
use crate::source::Span;
use crate::syntax::{Node, keys};

/// A rule whose signature is checked, and what is left to check of it.
pub struct Signed<'a> {
    pub rule: Rule,
    /// The `usual` of each parameter.
    pub usual: Vec<Option<&'a Node<'a>>>,
    /// The keys of its body, unless the compiler makes that.
    pub body: Option<Form<'a>>,
    /// The edits of rows whose work another pack may have done.
    pub contested: Vec<Span>,
}

/// A rule with no body yet. That of a field takes an entry of type `entry` as `self`.
pub fn signature<'a>(
    (key, span): (&str, Span),
    entry: Option<Type>,
    form: &Form<'a>,
    pack: &Model,
    formulas: &mut Formulas<'_>,
    report: &mut Report,
) -> Option<Signed<'a>> {
    let about = form.about(report);
    let visibility = match ["private", "hidden"]
        .map(|key| form.get(key).and_then(|node| node.expect_bool(report)))
    {
        [Some(true), _] => Visibility::Private,
        [_, Some(true)] => Visibility::Hidden,
        _ => Visibility::Public,
    };
    let returns = form.require("returns", report).and_then(|node| types::read(node, pack, report));
    if form.is_damaged() {
        // The line that it has lost may be its `given`.
        report.excuse(key);
    }
    let given = form.get("given").map_or(Some(&[][..]), |given| {
        given.expect_array("a list of parameters, like [\"level: u8\"]", report)
    })?;
    // One past the limit is enough to report it.
    let read = given
        .iter()
        .take(BINDINGS.max + 1)
        .map(|node| parameter(node, pack, formulas, report))
        .collect::<Vec<_>>();
    let (mut locals, mut params, mut usual) = (Vec::new(), Vec::new(), Vec::new());
    let own = entry.map(|ty| {
        let param = Param {
            local: LocalId(0),
            about: Default::default(),
            bounds: Bounds::NONE,
            usual: None,
        };
        Some((Local { key: "self".to_owned(), ty, extent: Extent::Never, span }, param, None))
    });
    for parameter in own.into_iter().chain(read) {
        let (local, param, node) = parameter?;
        usual.push(node);
        if !checker::is_fresh(&local.key, local.span, &locals, report) {
            return None;
        }
        params.push(Param { local: LocalId(locals.len()), ..param });
        locals.push(local);
    }
    let (key, body) = (key.to_owned(), Body::First(Vec::new()));
    let rule = Rule {
        key,
        span,
        about,
        locals,
        params,
        max_len: max_len(form, &returns.as_ref()?.ty, report),
        bounds: returns.as_ref()?.bounds.clone(),
        returns: returns?.ty,
        result: Extent::Never,
        random: form.get("random").and_then(|node| node.expect_bool(report)) == Some(true),
        owner: None,
        is_const: true,
        visibility,
        lets: Vec::new(),
        repeat: None,
        pick: None,
        weight_scale: 1,
        body,
    };
    Some(Signed { rule, usual, body: None, contested: Vec::new() })
}

/// The room that a rule reserves in its list.
fn max_len(form: &Form<'_>, returns: &Type, report: &mut Report) -> Option<usize> {
    let node = form.get("max_len")?;
    let (len, most) = (node.expect_int(report)?, crate::limits::LIST_CAPACITY.max);
    let message = match usize::try_from(len) {
        _ if !matches!(returns.required(), Type::List(_)) => {
            "`max_len` is for a rule that returns a list".to_owned()
        }
        Ok(len) if len <= most => return Some(len),
        _ => format!("`max_len` must be from 0 to {most}"),
    };
    report.add(crate::diagnostic::Code::InvalidField, node.span, message);
    None
}

fn parameter<'a>(
    node: &'a Node<'a>,
    pack: &Model,
    formulas: &mut Formulas<'_>,
    report: &mut Report,
) -> Option<(Local, Param, Option<&'a Node<'a>>)> {
    let form = Form::of(&keys::PARAMETER, node, report);
    let text =
        form.require("name", report)?.expect_text("a parameter, like \"level: u8\"", report)?;
    let (key, span, ty) = types::split_name(&text, text.text, report)?;
    let written = match (ty, form.get("type")) {
        (Some(part), None) => types::parse(&text, part, pack, report)?,
        (None, Some(node)) => types::read(node, pack, report)?,
        _ if form.is_damaged() => return None,
        _ => {
            return malformed(
                span,
                "a parameter needs one type",
                &format!("write it like \"{key}: u8\""),
                report,
            );
        }
    };
    let bounds =
        types::bounds(&form, &written, pack, formulas, report).filter(|_| !form.is_damaged())?;
    let param = Param { local: LocalId(0), about: form.about(report), bounds, usual: None };
    Some((Local { key, ty: written.ty, extent: Extent::Never, span }, param, form.get("usual")))
}
