//! The compiler's errors and warnings, for every file of every pack.

use std::collections::{BTreeMap, HashSet};

use lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, Location,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, Uri,
};
use statblock_core::diagnostic::{Code, Diagnostic, Level};
use statblock_core::source::Span;
use statblock_inspect::provenance::place;

use crate::client::Client;
use crate::view::View;
use crate::workspace::Pack;

/// How many diagnostics are sent for one file. One slip in a schema can fault every entry.
const MOST_IN_FILE: usize = 500;

/// What the editor is showing: for each file, the version that it was told of and the diagnostics.
#[derive(Default)]
pub struct Published(BTreeMap<Uri, (Option<i32>, Vec<lsp::Diagnostic>)>);

impl Published {
    /// Sends the diagnostics of each file where they, or its text, have changed.
    pub fn update(&mut self, view: View<'_>, client: &Client) {
        let mut now = Self::default();
        for (path, buffer) in view.buffers.iter() {
            if view.workspace.owner(path).is_some() {
                now.0.insert(buffer.uri.clone(), (Some(buffer.version), Vec::new()));
            }
        }
        for (pack, fault) in all(view) {
            let Some(uri) = view.uri(pack, fault.span.file) else { continue };
            let (_, list) = now.0.entry(uri).or_default();
            if list.len() < MOST_IN_FILE {
                list.push(convert(view, pack, fault));
            }
        }
        let nothing = Default::default();
        let cleared =
            self.0.keys().filter(|uri| !now.0.contains_key(uri)).map(|uri| (uri, &nothing));
        let changed = now.0.iter().filter(|(uri, state)| self.0.get(uri) != Some(state));
        for (uri, (version, diagnostics)) in cleared.chain(changed) {
            let (uri, version, diagnostics) = (uri.clone(), *version, diagnostics.clone());
            client.notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams {
                uri,
                version,
                diagnostics,
            });
        }
        *self = now;
    }
}

/// Each fault once, however many packs extend the one that has it; errors before warnings.
pub fn all(view: View<'_>) -> Vec<(&Pack, &Diagnostic)> {
    let mut all: Vec<(&Pack, &Diagnostic)> = Vec::new();
    for pack in view.workspace.packs() {
        all.extend(pack.diagnostics().iter().map(|fault| (pack, fault)));
    }
    all.sort_by_key(|(pack, fault)| (fault.level() != Level::Error, !pack.owns(fault.span.file)));
    let mut seen = HashSet::new();
    all.retain(|&(pack, Diagnostic { span, code, message, .. })| {
        seen.insert((pack.path(span.file), span.range(), code, message))
    });
    all
}

pub fn convert(view: View<'_>, pack: &Pack, fault: &Diagnostic) -> lsp::Diagnostic {
    let range = |span: Span| pack.text(span.file).range(span.range());
    let mut lines = vec![fault.message.clone()];
    lines.extend(fault.label.clone());
    lines.extend(fault.notes.iter().map(|note| format!("note: {note}")));
    if !pack.owns(fault.span.file) {
        lines.push(format!("note: only with the overlay `{}`", pack.model().name));
    }
    lines.extend(fault.help.iter().map(|help| format!("help: {help}")));
    if !view.editor.shows_related_places {
        let line =
            |(span, message): &(Span, String)| format!("{}: {message}", place(pack.model(), *span));
        lines.extend(fault.related.iter().map(line));
    }
    let related = fault.related.iter().filter_map(|(span, message)| {
        let location = Location { uri: view.uri(pack, span.file)?, range: range(*span) };
        Some(DiagnosticRelatedInformation { location, message: message.clone() })
    });
    lsp::Diagnostic {
        range: range(fault.span),
        severity: Some(match fault.level() {
            Level::Error => DiagnosticSeverity::Error,
            Level::Warning => DiagnosticSeverity::Warning,
        }),
        code: Some(lsp::Code::String(fault.code.id().to_owned())),
        source: Some("statblock".to_owned()),
        message: lsp::Message::String(lines.join("\n")),
        tags: match fault.code {
            Code::FormerKey => Some(vec![DiagnosticTag::Deprecated]),
            Code::HiddenRow | Code::RowOutOfRange | Code::IdleRow => {
                Some(vec![DiagnosticTag::Unnecessary])
            }
            _ => None,
        },
        related_information: Some(related.collect::<Vec<_>>()).filter(|places| !places.is_empty()),
        ..Default::default()
    }
}
