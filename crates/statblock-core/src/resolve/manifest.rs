//! `[pack]`.

use super::form::Form;
use super::names;
use crate::diagnostic::{Code, Report};
use crate::limits::LOCALES;
use crate::load::{Input, MANIFEST};
use crate::model::{Locale, Model};
use crate::source::Span;
use crate::syntax::keys;
use crate::syntax::{Kind, Node, Pair};

/// The newest format that this compiler reads.
pub const FORMAT: i128 = 1;

/// Reports each pack that is of a newer format, whose other faults would be noise.
pub fn is_too_new(manifests: &[&Pair<'_>], report: &mut Report) -> bool {
    let mut too_new = false;
    for node in manifests.iter().filter_map(|manifest| manifest.value.get("format")) {
        if let Kind::Int(format @ 2..) = node.kind {
            let message = format!(
                "this pack is in format {format}, and this compiler reads up to format {FORMAT}"
            );
            report.add(Code::NewerFormat, node.span, message).help("update Statblock");
            too_new = true;
        }
    }
    too_new
}

/// Gives `pack` its name and description, and its layers theirs.
pub fn read(manifests: &[&Pair<'_>], input: &Input, pack: &mut Model, report: &mut Report) {
    pack.layers = vec![String::new(); input.layers.len()];
    let is_manifest = |span: Span| input.sources[span.file].relative.eq_ignore_ascii_case(MANIFEST);
    let mut seen = vec![None; input.layers.len()];
    for manifest in manifests {
        let layer = input.layer(manifest.span).0;
        if !is_manifest(manifest.span) {
            report.add(
                Code::Manifest,
                manifest.span,
                "`[pack]` belongs in the `pack.toml` at the top of a pack",
            );
        } else if let Some(first) = seen[layer].replace(manifest.span) {
            report.duplicate("`[pack]`", manifest.span, first);
        } else {
            let form = Form::of(&keys::MANIFEST, &manifest.value, report);
            pack.layers[layer] = name(&form, report).unwrap_or_default();
            pack.name.clone_from(&pack.layers[layer]);
            pack.name_span =
                form.get("name").map(|node| node.span).filter(|_| !pack.name.is_empty());
            pack.about = form.about(report);
            check_format_and_bases(&form, report);
            add_locales(&form, &mut pack.texts.locales, report);
        }
    }
    for (id, file) in input.sources.iter() {
        let span = Span::new(id, 0..0);
        if is_manifest(span) && seen[file.layer.0].is_none() && !report.is_excused("pack") {
            let help = format!("start it with `[pack]`, `name = \"…\"` and `format = {FORMAT}`");
            report.add(Code::Manifest, span, "this file has no `[pack]`").help(help);
        }
    }
}

fn name(form: &Form<'_>, report: &mut Report) -> Option<String> {
    let node = form.require("name", report)?;
    Some(names::declare(node.expect_str("a name", report)?, node.span, report)?.into_owned())
}

/// An overlay's languages follow its bases'.
fn add_locales(form: &Form<'_>, locales: &mut Vec<Locale>, report: &mut Report) {
    for (position, node) in
        form.get("locales").map_or(&[][..], Node::one_or_many).iter().enumerate()
    {
        let Some(tag) = node.expect_str("a language, like \"de\" or \"pt-BR\"", report) else {
            continue;
        };
        let is_part =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_alphanumeric());
        if !tag.starts_with(|c: char| c.is_ascii_alphabetic())
            || !tag.split(['-', '_']).all(is_part)
        {
            report
                .add(Code::InvalidName, node.span, format!("`{tag}` is not the tag of a language"))
                .help("write it like \"de\" or \"pt-BR\"");
            continue;
        }
        let variant = |tag: &str| crate::name::ident::pascal(&crate::name::canonical(tag));
        match locales.iter().find(|known| variant(&known.tag) == variant(tag)) {
            Some(first) if first.span.file == node.span.file => {
                _ = report.duplicate(&format!("`{tag}`"), node.span, first.span)
            }
            Some(first) if position > 0 && first.span == locales[0].span => {
                report
                    .add(
                        Code::Manifest,
                        node.span,
                        format!("`{tag}` must come first, as in the base"),
                    )
                    .related(first.span, "the language of all entries, an overlay's too");
            }
            Some(_) => {}
            None if locales.len() == LOCALES.max => {
                report.past_limit(LOCALES, node.span, "with this, the pack");
                return;
            }
            None => locales.push(Locale { tag: tag.to_owned(), span: node.span }),
        }
    }
}

fn check_format_and_bases(form: &Form<'_>, report: &mut Report) {
    if let Some(node) = form.require("format", report)
        && let Some(format @ ..=0) = node.expect_int(report)
    {
        report
            .add(Code::Manifest, node.span, format!("there is no format {format}"))
            .help(format!("write `format = {FORMAT}`"));
    }
    let mut bases = form.get("extends").map_or(&[][..], Node::one_or_many).iter();
    if bases.any(|node| base(node, report).is_none()) || form.is_damaged() {
        report.excuse_all();
    }
}

/// The path or name of an extended pack.
fn base<'a>(node: &'a Node<'a>, report: &mut Report) -> Option<&'a str> {
    let Kind::Table(_) = node.kind else { return node.expect_str("the path of a pack", report) };
    let form = Form::of(&keys::BASE, node, report);
    form.require("pack", report)?.expect_str("the name of a pack", report)
}
