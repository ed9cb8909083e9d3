//! Going to a definition, and finding what refers to it.

use lsp_types::{
    Definition, DefinitionParams, DefinitionResponse, DocumentHighlight, DocumentHighlightKind,
    DocumentHighlightParams, Location, ReferenceParams,
};
use statblock_core::name::canonical;
use statblock_edit::rename::{Site, sites};

use crate::view::View;

pub fn definition(view: View<'_>, params: &DefinitionParams) -> Option<DefinitionResponse> {
    let (file, name) = view.name(&params.text_document_position_params)?;
    let location = view.location(file.pack, name.declared)?;
    Some(DefinitionResponse::Definition(Definition::Location(location)))
}

/// The uses in every pack, overlays included.
pub fn references(view: View<'_>, params: &ReferenceParams) -> Option<Vec<Location>> {
    let (file, name) = view.name(&params.text_document_position_params)?;
    let mut all = sites(&view.analyses(), &file.pack.analysed.site(name.span));
    all.retain(|_, is_declaration| params.context.include_declaration || !*is_declaration);
    // The entries of a family share its declaration, so their keys tell their uses apart.
    if let Some(entry) = file.made_entry(name) {
        let spells_it = |site: &Site| {
            let text =
                view.file_at(&site.file).and_then(|file| file.text.as_str().get(site.range()));
            text.is_some_and(|text| canonical(text) == entry.key)
        };
        all.retain(|site, is_declaration| *is_declaration || spells_it(site));
    }
    let (all, mut locations) = (all.into_keys().collect::<Vec<_>>(), Vec::new());
    for in_file in all.chunk_by(|a, b| a.file == b.file) {
        let file = view.file_at(&in_file[0].file)?;
        let uri = view.uri(file.pack, file.id)?;
        let ranges = in_file.iter().map(|site| file.text.range(site.range()));
        locations.extend(ranges.map(|range| Location { uri: uri.clone(), range }));
    }
    Some(locations)
}

/// The uses in the same file.
pub fn highlights(
    view: View<'_>,
    params: &DocumentHighlightParams,
) -> Option<Vec<DocumentHighlight>> {
    let (file, offset) = view.cursor(&params.text_document_position_params)?;
    let (name, model, index) = (file.name_at(offset)?, file.pack.model(), file.pack.index());
    let (declared, meaning) = (name.declared, index.meaning(model, name));
    let same = index.occurrences(file.id).iter();
    let same =
        same.filter(|other| other.declared == declared && index.meaning(model, other) == meaning);
    let highlights = same.filter_map(|other| {
        let kind = if other.span == declared {
            DocumentHighlightKind::Write
        } else {
            DocumentHighlightKind::Read
        };
        Some(DocumentHighlight { range: file.range(other.span)?, kind: Some(kind) })
    });
    Some(highlights.collect())
}
