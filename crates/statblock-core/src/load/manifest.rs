//! What has to be known of a `pack.toml` before its pack is read.

use crate::diagnostic::Report;
use crate::source::{FileId, Span};
use crate::syntax::{self, Kind};

/// The canonical name that a manifest gives its pack, without compiling it.
pub fn declared_name(manifest: &str) -> Option<String> {
    let root = syntax::parse(manifest, FileId::default(), &mut Report::default());
    let node = root.get("pack")?.get("name")?;
    let Kind::Str(name, _) = &node.kind else { return None };
    Some(crate::name::canonical(name).into_owned())
}

/// The paths in a manifest's `extends`. Faults in the manifest are left for the resolver.
pub fn extends(manifest: &str) -> Vec<(String, Span)> {
    if !manifest.to_ascii_lowercase().contains("extends") {
        return Vec::new();
    }
    let root = syntax::parse(manifest, FileId::default(), &mut Report::default());
    let paths = root
        .get("pack")
        .and_then(|pack| pack.get("extends"))
        .map_or(&[][..], syntax::Node::one_or_many);
    let path = |node: &syntax::Node<'_>| match &node.kind {
        Kind::Str(path, _) => Some((path.replace('\\', "/"), node.span)),
        _ => None,
    };
    paths.iter().filter_map(path).collect::<Vec<_>>()
}
