//! The outline of a file, and the search for a name in all packs.

use std::collections::HashMap;
use std::ops::Range;

use lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, Location,
    SymbolInformation, SymbolKind, WorkspaceSymbolParams, WorkspaceSymbolResponse,
};
use statblock_core::index::Symbol;
use statblock_core::model::Model;
use statblock_core::name::canonical;
use statblock_core::print::Printer;
use statblock_syntax::outline::{Outline, Role};

use super::completion::fit;
use crate::view::View;

/// The most symbols that a search gives, the best first.
const MOST_FOUND: usize = 500;

fn kind(symbol: Symbol) -> Option<SymbolKind> {
    Some(match symbol {
        Symbol::Alias(_) => SymbolKind::TypeParameter,
        Symbol::Enum(_) => SymbolKind::Enum,
        Symbol::Variant(..) => SymbolKind::EnumMember,
        Symbol::Struct(_) => SymbolKind::Struct,
        Symbol::Table(_) => SymbolKind::Class,
        Symbol::StructField(..) | Symbol::TableField(..) => SymbolKind::Field,
        Symbol::Entry(..) => SymbolKind::Object,
        Symbol::Template(..) => SymbolKind::Interface,
        Symbol::Family(_) => SymbolKind::Array,
        Symbol::Const(_) => SymbolKind::Constant,
        Symbol::Rule(_) => SymbolKind::Function,
        Symbol::Check(_) => SymbolKind::Event,
        Symbol::FamilyLocal(..) | Symbol::RuleLocal(..) | Symbol::CheckLocal(..) => return None,
    })
}

fn detail(model: &Model, symbol: Symbol) -> Option<String> {
    match symbol {
        Symbol::Entry(id, _) | Symbol::Template(id, _) => Some(model[id].key.clone()),
        Symbol::StructField(id, at) => Some(model.type_text(&model[id].fields[at].ty)),
        Symbol::TableField(id, at) => Some(model.type_text(&model[id].fields[at].ty)),
        Symbol::Alias(id) => Some(model.type_text(&model[id].ty)),
        Symbol::Family(id) => Some(model[model[id].table].key.clone()),
        Symbol::Const(id) => Some(model.type_text(&model[id].ty)),
        Symbol::Rule(id) => Some(Printer::new(model).signature(&model[id]).to_string()),
        _ => None,
    }
}

pub fn of_document(
    view: View<'_>,
    params: &DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let file = view.file(&params.text_document.uri)?;
    let (model, extents) = (file.pack.model(), extents(file.text.as_str()));
    let (mut list, mut positions) = (Vec::<DocumentSymbol>::new(), HashMap::new());
    for (span, symbol) in file.pack.index().declarations().filter(|name| name.0.file == file.id) {
        let Some(kind) = kind(symbol) else { continue };
        let extent = extents.get(&(span.start as usize)).cloned().unwrap_or(span.range());
        #[expect(deprecated, reason = "the protocol's struct has the field")]
        let found = DocumentSymbol {
            name: symbol.key(model).to_owned(),
            detail: detail(model, symbol),
            kind,
            range: file.text.range(extent),
            selection_range: file.text.range(span.range()),
            children: None,
            tags: None,
            deprecated: None,
        };
        // A named field of an enum's value stands under that enum.
        let is_part =
            matches!(kind, SymbolKind::Field | SymbolKind::EnumMember | SymbolKind::Function);
        let mut owners = std::iter::successors(symbol.owner(model), |owner| owner.owner(model));
        let position = owners.find_map(|owner| positions.get(&owner)).filter(|_| is_part);
        match position.and_then(|position| list.get_mut::<usize>(*position)) {
            Some(owner) => {
                owner.range.end = owner.range.end.max(found.range.end);
                owner.children.get_or_insert_default().push(found);
            }
            None => {
                positions.insert(symbol, list.len());
                list.push(found);
            }
        }
    }
    if view.editor.nests_symbols {
        return Some(DocumentSymbolResponse::DocumentSymbolList(list));
    }
    let mut flat = Vec::new();
    for symbol in list {
        let found = |symbol: &DocumentSymbol, container_name| {
            let location = Location { uri: params.text_document.uri.clone(), range: symbol.range };
            located(&symbol.name, symbol.kind, container_name, location)
        };
        flat.push(found(&symbol, None));
        let parts = symbol.children.iter().flatten();
        flat.extend(parts.map(|part| found(part, Some(symbol.name.clone()))));
    }
    Some(DocumentSymbolResponse::SymbolInformationList(flat))
}

#[expect(deprecated, reason = "the protocol's struct has the field")]
fn located(
    name: &str,
    kind: SymbolKind,
    container_name: Option<String>,
    location: Location,
) -> SymbolInformation {
    let base_symbol_information =
        BaseSymbolInformation { name: name.to_owned(), kind, tags: None, container_name };
    SymbolInformation { location, base_symbol_information, deprecated: None }
}

/// For each key, by where it starts, the section or the pair that it heads.
fn extents(text: &str) -> HashMap<usize, Range<usize>> {
    // A key follows the pair or section that it heads, with no other pair between them.
    let (mut extents, mut headed) = (HashMap::new(), 0..0);
    for item in Outline::new(text).items() {
        match item.role {
            Role::Pair | Role::Section => headed = item.range(),
            Role::Key | Role::HeaderKey => {
                _ = extents.insert(item.unquoted().start, headed.clone())
            }
            Role::Header | Role::ArrayHeader | Role::Scalar | Role::Table | Role::Array => {}
        }
    }
    extents
}

pub fn of_workspace(
    view: View<'_>,
    params: &WorkspaceSymbolParams,
) -> Option<WorkspaceSymbolResponse> {
    let (query, mut found) = (canonical(&params.query), Vec::new());
    for pack in view.workspace.packs() {
        for (span, symbol) in pack.index().declarations().filter(|name| pack.owns(name.0.file)) {
            let by_path = query.contains('.').then(|| symbol.path(pack.model()));
            let fit = fit(&query, by_path.as_deref().unwrap_or(symbol.key(pack.model())));
            found.extend(fit.zip(kind(symbol)).map(|(fit, kind)| (fit, pack, span, symbol, kind)));
        }
    }
    found.sort_by_key(|&(fit, pack, _, symbol, _)| (fit, symbol.key(pack.model())));
    let described =
        found.into_iter().take(MOST_FOUND).filter_map(|(_, pack, span, symbol, kind)| {
            let (model, range) = (pack.model(), pack.text(span.file).range(span.range()));
            let path = symbol.path(model);
            let (container, name) = path.rsplit_once('.')?;
            let container_name = Some(format!("{}: {container}", model.name));
            let location = Location { uri: view.uri(pack, span.file)?, range };
            Some(located(name, kind, container_name, location))
        });
    Some(WorkspaceSymbolResponse::SymbolInformationList(described.collect()))
}
