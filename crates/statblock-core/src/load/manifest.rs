//! What has to be known of a `pack.toml` before its pack is read.

use crate::diagnostic::Report;
use crate::name::canonical;
use crate::source::{FileId, Span};
use crate::syntax::{self, Kind};

/// How a manifest names a pack.
pub enum Base {
    /// By its folder, seen from that of the pack that extends it.
    Path(String),
    /// By its canonical name.
    Named(String),
    /// By its folder, in `uses`.
    Used(String),
}

/// The canonical name that a manifest gives its pack, without compiling it.
pub fn declared_name(manifest: &str) -> Option<String> {
    let root = syntax::parse(manifest, FileId::default(), &mut Report::default());
    let node = root.get("pack")?.get("name")?;
    let Kind::Str(name, _) = &node.kind else { return None };
    Some(canonical(name).into_owned())
}

/// The packs in a manifest's `extends` and `uses`. Faults in the manifest are left for the resolver.
pub fn extends(manifest: &str) -> Vec<(Base, Span)> {
    let lower = manifest.to_ascii_lowercase();
    if !lower.contains("extends") && !lower.contains("uses") {
        return Vec::new();
    }
    let root = syntax::parse(manifest, FileId::default(), &mut Report::default());
    let list = |key: &str| {
        root.get("pack").and_then(|pack| pack.get(key)).map_or(&[][..], syntax::Node::one_or_many)
    };
    let used = list("uses").iter().filter_map(|node| node.get("path")).filter_map(|node| {
        let Kind::Str(path, _) = &node.kind else { return None };
        Some((Base::Used(path.replace('\\', "/")), node.span))
    });
    let base = |node: &syntax::Node<'_>| match (&node.kind, node.get("pack")) {
        (Kind::Str(path, _), _) => Some((Base::Path(path.replace('\\', "/")), node.span)),
        (_, Some(node)) if let Kind::Str(name, _) = &node.kind => {
            Some((Base::Named(canonical(name).into_owned()), node.span))
        }
        _ => None,
    };
    used.chain(list("extends").iter().filter_map(base)).collect()
}
