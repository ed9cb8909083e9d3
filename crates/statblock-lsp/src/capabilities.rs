//! What the server and the editor tell each other that they can do.

use std::path::PathBuf;

use lsp_types::{
    InlayHintRefreshRequest, Registration, RegistrationParams, RegistrationRequest,
    SemanticTokensRefreshRequest, Uri,
};
use serde_json::{Value, json};

use crate::client::Client;

/// The kinds of semantic token, which a token gives by position.
const LEGEND: [&str; 11] = [
    "keyword",
    "operator",
    "number",
    "string",
    "type",
    "property",
    "enumMember",
    "variable",
    "parameter",
    "function",
    "method",
];

/// The answer to `initialize`. There is no formatting, which is left to a TOML server.
pub fn of_server(editor: &Editor) -> Value {
    // The protocol allows the options of these two only for an editor that asks for them.
    let or_true = |is_asked, options: Value| if is_asked { options } else { json!(true) };
    json!({
        "serverInfo": { "name": "statblock", "version": env!("CARGO_PKG_VERSION") },
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": { "openClose": true, "change": 2, "save": true },
            "workspace": { "workspaceFolders": { "supported": true, "changeNotifications": true } },
            "completionProvider": { "triggerCharacters": [".", "\"", ":", "(", "[", "<"] },
            "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
            "hoverProvider": true,
            "inlayHintProvider": true,
            "semanticTokensProvider": {
                "legend": { "tokenTypes": LEGEND, "tokenModifiers": [] },
                "full": true,
            },
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "codeActionProvider": or_true(editor.has_action_kinds, json!({ "codeActionKinds": ["quickfix"] })),
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "definitionProvider": true,
            "renameProvider": or_true(editor.prepares_renames, json!({ "prepareProvider": true })),
        },
    })
}

/// What the editor said of itself.
#[derive(Default)]
pub struct Editor {
    pub roots: Vec<PathBuf>,
    pub shows_markdown: bool,
    pub shows_related_places: bool,
    pub nests_symbols: bool,
    pub takes_label_offsets: bool,
    /// Whether it takes edits that name the version of each file, and refuses them for another.
    pub checks_versions: bool,
    has_action_kinds: bool,
    prepares_renames: bool,
    watches_files: bool,
    refreshes_hints: bool,
    refreshes_tokens: bool,
}

impl Editor {
    /// Reads the parameters of `initialize` loosely, so that no odd capability stops the server.
    pub fn new(params: &Value) -> Self {
        let uris = match params["workspaceFolders"].as_array() {
            Some(folders) => folders.iter().map(|folder| &folder["uri"]).collect(),
            None => vec![&params["rootUri"]],
        };
        let path = |uri: &Value| Uri::parse(uri.as_str()?).ok()?.to_file_path().ok();
        let workspace = &params["capabilities"]["workspace"];
        let document = &params["capabilities"]["textDocument"];
        let formats = document["hover"]["contentFormat"].as_array();
        let parameters = &document["signatureHelp"]["signatureInformation"]["parameterInformation"];
        Self {
            shows_markdown: formats.is_some_and(|formats| formats.contains(&json!("markdown"))),
            shows_related_places: document["publishDiagnostics"]["relatedInformation"] == true,
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            takes_label_offsets: parameters["labelOffsetSupport"] == true,
            checks_versions: workspace["workspaceEdit"]["documentChanges"] == true,
            has_action_kinds: document["codeAction"]["codeActionLiteralSupport"].is_object(),
            prepares_renames: document["rename"]["prepareSupport"] == true,
            roots: uris.into_iter().filter_map(path).collect(),
            watches_files: workspace["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            refreshes_hints: workspace["inlayHint"]["refreshSupport"] == true,
            refreshes_tokens: workspace["semanticTokens"]["refreshSupport"] == true,
        }
    }

    pub fn watch_files(&self, client: &Client) {
        if self.watches_files {
            let method = "workspace/didChangeWatchedFiles".to_owned();
            let register_options = Some(json!({ "watchers": [{ "globPattern": "**/*.toml" }] }));
            let registrations = vec![Registration { id: method.clone(), method, register_options }];
            client.request::<RegistrationRequest>(RegistrationParams { registrations });
        }
    }

    /// Has the editor ask again for what it shows, since one file's edit changes another's odds.
    pub fn refresh(&self, client: &Client) {
        if self.refreshes_hints {
            client.request::<InlayHintRefreshRequest>(());
        }
        if self.refreshes_tokens {
            client.request::<SemanticTokensRefreshRequest>(());
        }
    }
}
