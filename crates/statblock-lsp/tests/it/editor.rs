//! An editor for tests, on a copy of `tests/packs`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use lsp_server::{Connection, Message, Notification, Request, RequestId, ResponseError};
use lsp_types::Uri;
use serde_json::{Value, json};

/// Where the cursor is in a test's text.
pub const CURSOR: char = '‸';
/// A pack with aliases, named fields, tuples, mixins and a family, which only some tests open.
pub const FORGE: &str = "forge/pack.toml";
pub const FILES: [&str; 5] = [
    "cave/pack.toml",
    "cave/items.toml",
    "cave/monsters.toml",
    "cave/rules.toml",
    "hard/pack.toml",
];

pub struct Editor {
    pub folder: tempfile::TempDir,
    connection: Connection,
    server: thread::JoinHandle<io::Result<()>>,
    count: i32,
    open: BTreeMap<String, String>,
    diagnostics: BTreeMap<String, Vec<Value>>,
    /// What the server has shown the user.
    pub warnings: Vec<String>,
}

pub fn original(file: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/packs").join(file))
        .unwrap()
}

/// Compares with a file in `snapshots`, which `SNAPSHOTS=overwrite` rewrites.
pub fn snapshot(name: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/it/snapshots/{name}.txt"));
    snapbox::assert_data_eq!(text, snapbox::Data::read_from(&path, None).raw());
}

pub fn position(text: &str, offset: usize) -> Value {
    let line = text[..offset].rsplit('\n').next().unwrap();
    json!({ "line": text[..offset].matches('\n').count(), "character": line.encode_utf16().count() })
}

pub fn offset(text: &str, position: &Value) -> usize {
    let [line, units] = ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let before: Vec<u16> = text[start..].encode_utf16().take(units).collect();
    start + String::from_utf16(&before).unwrap().len()
}

pub fn range(text: &str, range: &Value) -> std::ops::Range<usize> {
    offset(text, &range["start"])..offset(text, &range["end"])
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

impl Editor {
    /// One that can do all that the server asks about.
    pub fn new() -> Self {
        let parameters = json!({ "parameterInformation": { "labelOffsetSupport": true } });
        Self::with(&json!({
            "textDocument": {
                "hover": { "contentFormat": ["markdown", "plaintext"] },
                "documentSymbol": { "hierarchicalDocumentSymbolSupport": true },
                "publishDiagnostics": { "relatedInformation": true },
                "signatureHelp": { "signatureInformation": parameters },
            },
        }))
    }

    pub fn with(capabilities: &Value) -> Self {
        // Spaces and other scripts are escaped in URIs.
        let folder = tempfile::Builder::new().prefix("my игра").tempdir().unwrap();
        let (connection, other_end) = Connection::memory();
        let server = thread::spawn(|| statblock_lsp::serve(other_end));
        let (open, diagnostics, warnings) = Default::default();
        let mut editor = Self { folder, connection, server, count: 0, open, diagnostics, warnings };
        FILES.iter().for_each(|file| editor.write(file, &original(file)));
        editor
            .ask("initialize", json!({ "rootUri": editor.uri(""), "capabilities": capabilities }));
        editor.notify("initialized", json!({}));
        editor.settle();
        editor
    }

    /// One whose workspace has the [`FORGE`] too.
    pub fn with_forge() -> Self {
        let mut editor = Self::new();
        editor.write(FORGE, &original(FORGE));
        editor.set(FORGE, &original(FORGE));
        editor.settle();
        editor
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn uri(&self, file: &str) -> String {
        Uri::from_file_path(self.path(file)).unwrap().into()
    }

    pub fn name<'u>(&self, uri: &'u str) -> &'u str {
        uri.strip_prefix(&self.uri("")).unwrap().trim_start_matches('/')
    }

    pub fn write(&self, file: &str, text: &str) {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), text).unwrap();
    }

    pub fn text(&self, file: &str) -> String {
        self.open.get(file).cloned().unwrap_or_else(|| fs::read_to_string(self.path(file)).unwrap())
    }

    pub fn document(&self, file: &str) -> Value {
        json!({ "textDocument": { "uri": self.uri(file) } })
    }

    pub fn notify(&self, method: &str, params: Value) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    pub fn send(&mut self, method: &str, params: Value) -> i32 {
        self.count += 1;
        self.connection
            .sender
            .send(Request::new(self.count.into(), method.into(), params).into())
            .unwrap();
        self.count
    }

    /// Takes one message, and gives it if it is an answer.
    pub fn receive(&mut self) -> Option<(RequestId, Result<Value, ResponseError>)> {
        match self.connection.receiver.recv_timeout(Duration::from_secs(120)).unwrap() {
            Message::Response(response) => return Some((response.id, response.response_result)),
            Message::Notification(it) if it.method == "textDocument/publishDiagnostics" => {
                let file = self.name(it.params["uri"].as_str().unwrap()).to_owned();
                self.diagnostics.insert(file, list(&it.params["diagnostics"]).to_vec());
            }
            Message::Notification(it) => self.warnings.push(it.params["message"].to_string()),
            Message::Request(_) => {}
        }
        None
    }

    pub fn try_ask(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        let asked = self.send(method, params).into();
        loop {
            if let Some((_, result)) = self.receive().filter(|(id, _)| *id == asked) {
                return result;
            }
        }
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.try_ask(method, params).unwrap()
    }

    /// Waits until all that was typed is analysed.
    pub fn settle(&mut self) {
        self.ask("workspace/symbol", json!({ "query": "no such name" }));
    }

    /// Makes a buffer hold `text`, by the smallest change, and doesn't wait for the analysis.
    pub fn set(&mut self, file: &str, text: &str) {
        self.count += 1;
        let (uri, version) = (self.uri(file), self.count);
        let Some(old) = self.open.insert(file.into(), text.into()) else {
            let item =
                json!({ "uri": uri, "version": version, "languageId": "toml", "text": text });
            return self.notify("textDocument/didOpen", json!({ "textDocument": item }));
        };
        let start = old
            .chars()
            .zip(text.chars())
            .take_while(|(a, b)| a == b)
            .map(|it| it.0.len_utf8())
            .sum();
        let ends = old[start..].chars().rev().zip(text[start..].chars().rev());
        let kept: usize = ends.take_while(|(a, b)| a == b).map(|it| it.0.len_utf8()).sum();
        let range =
            json!({ "start": position(&old, start), "end": position(&old, old.len() - kept) });
        let changes = json!([{ "range": range, "text": text[start..text.len() - kept] }]);
        let document = json!({ "uri": uri, "version": version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": changes }),
        );
    }

    pub fn close(&mut self, file: &str) {
        self.open.remove(file);
        self.notify("textDocument/didClose", self.document(file));
    }

    /// Puts `new` in place of the first `old`, and gives the position of any cursor in it.
    pub fn type_over(&mut self, file: &str, old: &str, new: &str) -> Value {
        assert!(self.text(file).contains(old), "{file} has no `{old}`");
        let marked = self.text(file).replacen(old, new, 1);
        self.set(file, &marked.replace(CURSOR, ""));
        let mut params = self.document(file);
        params["position"] = position(&marked, marked.find(CURSOR).unwrap_or(0));
        params
    }

    /// The position of the cursor in a piece of a file.
    pub fn at(&mut self, file: &str, marked: &str) -> Value {
        let params = self.type_over(file, &marked.replace(CURSOR, ""), marked);
        self.settle();
        params
    }

    /// Puts every open file back as it was.
    pub fn revert(&mut self) {
        self.open.clone().keys().for_each(|file| self.set(file, &original(file)));
        self.settle();
    }

    /// A place like `cave/items.toml:2 potion`.
    pub fn place(&self, file: &str, at: &Value) -> String {
        let text = self.text(file);
        format!(
            "{file}:{} `{}`",
            at["start"]["line"].as_u64().unwrap() + 1,
            &text[range(&text, at)]
        )
    }

    pub fn location(&self, location: &Value) -> String {
        self.place(self.name(location["uri"].as_str().unwrap()), &location["range"])
    }

    /// All that is marked, once the analysis has caught up.
    pub fn problems(&mut self) -> String {
        self.settle();
        let all =
            self.diagnostics.iter().flat_map(|(file, all)| all.iter().map(move |it| (file, it)));
        let line = |(file, it): (&String, &Value)| {
            let related = list(&it["relatedInformation"]).iter();
            let related: String = related
                .map(|it| format!("\n  {} {}", self.location(&it["location"]), it["message"]))
                .collect();
            let [code, message] =
                ["code", "message"].map(|key| it[key].as_str().unwrap().replace('\n', "\n  "));
            format!("{} {code}: {message}{related}\n", self.place(file, &it["range"]))
        };
        all.map(line).collect()
    }

    /// Applies a workspace edit to the buffers, and gives the lines that are new.
    pub fn apply(&mut self, edit: &Value) -> String {
        let mut report = String::new();
        let changes: BTreeMap<_, _> = edit["changes"].as_object().unwrap().iter().collect();
        for (uri, edits) in changes {
            let (file, old) = (self.name(uri), self.text(self.name(uri)));
            let mut new = old.clone();
            for edit in list(edits).iter().rev() {
                new.replace_range(range(&old, &edit["range"]), edit["newText"].as_str().unwrap());
            }
            let added = new.lines().filter(|line| old.lines().all(|old| old != *line));
            report.extend(added.map(|line| format!("  {file}: {line}\n")));
            self.set(file, &new);
        }
        report
    }

    /// Says to exit, and gives how the server ended.
    pub fn exit(self) -> io::Result<()> {
        self.notify("exit", Value::Null);
        self.server.join().unwrap()
    }
}
