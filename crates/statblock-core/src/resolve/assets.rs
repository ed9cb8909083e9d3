//! `under` and `extensions`, and the values of a `path`.

use std::sync::Arc;

use super::form::Form;
use crate::diagnostic::{Code, Report};
use crate::load::Input;
use crate::model::{Assets, Bounds, Type, Value};
use crate::source::{LayerId, Span};
use crate::syntax::Node;

/// Adds to `bounds` the files that a field or constant of type `ty` may name.
pub fn bound(
    bounds: Bounds,
    form: &Form<'_>,
    ty: &Type,
    input: &Input,
    report: &mut Report,
) -> Option<Bounds> {
    if *ty.innermost() != Type::Path {
        let Some(span) = form.key_span("under").or(form.key_span("extensions")) else {
            return Some(bounds);
        };
        report.add(Code::InvalidField, span, "only a `path` has a folder and extensions");
        return None;
    }
    let Some(node) = form.get("under") else {
        // An alias may have said it.
        if bounds.assets.is_some() && form.get("extensions").is_none() {
            return Some(bounds);
        }
        report
            .add(
                Code::MissingKey,
                form.get("type")?.span,
                "a `path` needs the folder that its files are in",
            )
            .help("write it like `{ type = \"path\", under = \"../assets\" }`");
        return None;
    };
    let (under, layer) =
        (node.expect_str("the path of a folder", report)?.to_owned(), input.layer(node.span));
    let folders = input.assets.get(&(layer, under.clone())).cloned().unwrap_or_default();
    if folders.first().is_none_or(|own| own.layer != layer) {
        if input.faults.is_empty() {
            report
                .add(Code::Asset, node.span, format!("there is no folder `{under}`"))
                .note("it is relative to the folder of the pack");
        }
        return None;
    }
    let written = form.get("extensions").map_or(&[][..], Node::one_or_many).iter();
    let extensions = written.map(|ending| {
        Some(
            ending
                .expect_str("an extension, like \"png\"", report)?
                .trim_start_matches('.')
                .to_owned(),
        )
    });
    let extensions = extensions.collect::<Option<_>>()?;
    let assets = Some(Arc::new(Assets { under, extensions, folders }));
    Some(bounds.narrowed(&Bounds { assets, ..Bounds::NONE }, ty))
}

/// A value with these `bounds` as the game gets it: a path is spelled as on the disk, so that it opens.
pub fn as_on_disk(value: &Value, bounds: &Bounds) -> Value {
    match (value, &bounds.assets) {
        (Value::Str(path), Some(assets))
            if let Some(own) = assets.spelling(path)
                && *own != **path =>
        {
            Value::Str(own.into())
        }
        _ => value.clone(),
    }
}

/// Reports a path, which the pack `writer` has at `span`, that is none of `assets`.
pub fn is_present(
    path: &str,
    (span, writer): (Span, Option<LayerId>),
    assets: Option<&Assets>,
    report: &mut Report,
) -> bool {
    let Some(assets) = assets else {
        report
            .add(Code::Asset, span, "nothing says which folder this path is in")
            .help("make it a field of a struct, with an `under`");
        return false;
    };
    let (under, is_there) = (&assets.under, assets.spelling(path).is_some());
    if is_there && assets.has_extension(path) {
        return true;
    }
    let tidy = path.replace('\\', "/");
    let tidy = tidy.trim_start_matches("./");
    if is_there {
        report.add(
            Code::Asset,
            span,
            format!("`{path}` doesn't end in `.{}`", assets.extensions.join("` or `.")),
        );
    } else if tidy.starts_with('/')
        || tidy.contains(':')
        || tidy.split('/').any(|part| part == "..")
    {
        report.add(Code::Asset, span, format!("a path must stay below `{under}`"));
    } else if assets.spelling(tidy).is_some() {
        report
            .add(Code::Asset, span, "a path has only names, with `/` between them")
            .suggest(span, tidy);
    } else {
        let message = format!("there is no file `{path}` in `{under}`");
        let nearest = report.unknown(Code::Asset, (tidy, span), message, assets.paths());
        if let Some(fault) = report
            .last()
            .filter(|_| nearest.is_some_and(|near| near.to_lowercase() == tidy.to_lowercase()))
        {
            fault.note("letter case counts, since it does on most systems");
        }
        let home = assets.folders.first().map(|folder| folder.layer);
        if let Some(fault) = report.last().filter(|fault| fault.span == span && writer != home) {
            let name =
                under.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(under);
            fault.note(format!(
                "this pack's own files go in a folder `{name}` beside its `pack.toml`"
            ));
        }
    }
    false
}
