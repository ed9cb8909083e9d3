//! What the server and the editor tell each other that they can do.

use std::path::PathBuf;

use lsp_types::{
    InlayHintRefreshRequest, Registration, RegistrationParams, RegistrationRequest,
    SemanticTokensRefreshRequest, Uri,
};
use serde_json::{Value, json};

use crate::client::Client;
use crate::features::semantic_tokens::LEGEND;

/// The answer to `initialize`. There is no formatting, which is left to a TOML server.
pub fn of_server() -> Value {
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
            "codeActionProvider": { "codeActionKinds": ["quickfix"] },
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "definitionProvider": true,
            "renameProvider": { "prepareProvider": true },
        },
    })
}

/// What the editor said of itself.
pub struct Editor {
    pub roots: Vec<PathBuf>,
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
        Self {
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
