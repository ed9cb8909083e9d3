//! `uses`: packs that can be named, but whose Rust is another module's and can't change.

use super::form::Form;
use super::rust::{self, Syntax};
use crate::diagnostic::{Code, Report};
use crate::load::Input;
use crate::model::{Model, RustCode, UsedPack};
use crate::sort::CompactSort;
use crate::source::{LayerId, Span};
use crate::syntax::keys;
use crate::syntax::{Node, Pair};

/// An element of a `uses`.
struct Use {
    by: LayerId,
    pack: LayerId,
    module: RustCode,
}

fn each_use(manifests: &[&Pair<'_>], input: &Input, report: &mut Report) -> Vec<Use> {
    let mut uses = Vec::new();
    let lists = manifests.iter().filter_map(|manifest| manifest.value.get("uses"));
    for node in lists.flat_map(Node::one_or_many) {
        let form = Form::of(&keys::USED_PACK, node, report);
        let path = form.require("path", report);
        let path = path.filter(|path| path.expect_str("the path of a pack", report).is_some());
        let module = form
            .require("rust", report)
            .and_then(|module| rust::code(module, Syntax::Module, report));
        let by = input.layer(node.span);
        let found = path.and_then(|path| {
            input.uses.iter().find(|found| found.by == by && found.offset == path.span.start)
        });
        match (found, module) {
            (Some(found), Some(module)) => uses.push(Use { by, pack: found.pack, module }),
            (Some(_), None) => {}
            (None, _) => {
                // Loading reports a pack that it can't find, but text in memory was never loaded.
                if let Some(path) = path.filter(|_| input.faults.is_empty()) {
                    report
                        .add(Code::InvalidUses, path.span, "this pack is not among the sources")
                        .help("read packs that use one another with `load`");
                }
                report.excuse_all();
            }
        }
    }
    uses
}

/// `top`, the packs that it extends and its mods, without all that any of them uses.
fn generated_with(top: LayerId, uses: &[Use], input: &Input) -> Vec<LayerId> {
    let is_mod = |layer: LayerId| input.first_mod.is_some_and(|first| layer >= first);
    let mut layers = input.with_mods(top, is_mod);
    let used = uses.iter().filter(|usage| layers.contains(&usage.by));
    let used: Vec<LayerId> = used.flat_map(|usage| input.with_mods(usage.pack, is_mod)).collect();
    layers.retain(|layer| !used.contains(layer));
    layers
}

/// Gives `pack` the packs that it uses, bases first.
pub fn read(manifests: &[&Pair<'_>], input: &Input, pack: &mut Model, report: &mut Report) {
    let mut uses = each_use(manifests, input, report);
    if uses.is_empty() {
        return;
    }
    // An overlay's word on a module is the last.
    uses.compact_sort_by_key(|usage| (usage.pack, std::cmp::Reverse(usage.by)));
    let top = input.first_mod.map_or(input.layers.len(), |first| first.0) - 1;
    let own = generated_with(LayerId(top), &uses, input);
    for Use { pack: layer, module, .. } in uses.iter().filter(|usage| own.contains(&usage.by)) {
        let layers = generated_with(*layer, &uses, input);
        let shared =
            |other: &UsedPack| other.layers.iter().copied().find(|layer| layers.contains(layer));
        match pack.uses.iter().find_map(|other| Some((other, shared(other)?))) {
            None => pack.uses.push(UsedPack { layer: *layer, module: module.clone(), layers }),
            Some((other, _))
                if other.layer == *layer && other.module.span.file != module.span.file => {}
            Some((other, shared)) => {
                let name = &pack.layers[shared.0];
                report
                    .add(
                        Code::InvalidUses,
                        module.span,
                        format!("two modules would have the types of `{name}`"),
                    )
                    .related(other.module.span, "this is the other")
                    .help("use one of them alone");
            }
        }
    }
    for Use { by, pack: layer, .. } in &uses {
        let user = pack.uses.iter().find(|used| used.layers.contains(by));
        if let Some(user) = user.filter(|_| pack.uses.iter().all(|used| used.layer != *layer)) {
            let (by, name) = (&pack.layers[by.0], &pack.layers[layer.0]);
            report
                .add(
                    Code::InvalidUses,
                    user.module.span,
                    format!("`{by}` uses `{name}`, so this pack must too"),
                )
                .help(format!("add `{name}` to `uses`, with the module that has it"));
        }
    }
}

/// Reports what would change a used pack's Rust: a patch of what is defined at `target`, or an entry
/// of that table. Tells whether `change` is such.
pub fn refuse_change(
    uses: &[UsedPack],
    input: &Input,
    change: Span,
    target: Span,
    what: &str,
    report: &mut Report,
) -> bool {
    let Some(used) = uses.iter().find(|used| used.layers.contains(&input.layer(target))) else {
        return false;
    };
    let is_foreign = !used.layers.contains(&input.layer(change));
    if is_foreign {
        let help = match input.first_mod {
            Some(first) if input.layer(change) >= first => {
                "do this in a mod that extends the used pack alone"
            }
            _ => "declare a table of your own that refers to it, or change `uses` to `extends`",
        };
        report
            .add(Code::InvalidUses, change, format!("{what}, since it belongs to a used pack"))
            .related(target, "defined here")
            .note(format!("its Rust is in `{}`, and is not generated again", used.module))
            .help(help);
    }
    is_foreign
}
