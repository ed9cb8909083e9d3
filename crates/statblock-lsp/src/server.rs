//! The loop that reads the editor's messages.

use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Sender};
use std::thread;

use lsp_server::{Connection, ErrorCode, Message, RequestId, Response};
use lsp_types::{
    CancelNotification, DidChangeTextDocumentNotification, DidChangeWatchedFilesNotification,
    DidChangeWorkspaceFoldersNotification, DidCloseTextDocumentNotification,
    DidOpenTextDocumentNotification, DidSaveTextDocumentNotification, ExitNotification, Id,
    Notification, Request, ShutdownRequest,
};
use statblock_core::stack::on_large_stack;

use crate::analyser::{Analyser, Latest, Question, Task};
use crate::buffers::Buffers;
use crate::capabilities::{self, Editor};
use crate::client::Client;
use crate::router::{self, Haste};
use crate::view::View;

/// Serves an editor until it says to exit.
///
/// # Errors
/// If the editor breaks the protocol, or goes away without asking for a shutdown.
pub fn serve(connection: Connection) -> io::Result<()> {
    let (id, params) = connection.initialize_start().map_err(io::Error::other)?;
    let editor = &Editor::new(&params);
    connection.initialize_finish(id, capabilities::of_server(editor)).map_err(io::Error::other)?;
    let (client, latest) = (&Client::new(connection), &Latest::default());
    editor.watch_files(client);

    let (tasks, queue) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(move || {
            on_large_stack(move || Analyser::new(client, editor, latest).run(&queue))
        });
        let roots = editor.roots.clone();
        let server = Server { client, editor, latest, tasks, roots, buffers: Buffers::default() };
        on_large_stack(move || server.run())
    })
}

struct Server<'a> {
    client: &'a Client,
    editor: &'a Editor,
    latest: &'a Latest,
    tasks: Sender<Task>,
    roots: Vec<PathBuf>,
    buffers: Buffers,
}

impl Server<'_> {
    fn run(mut self) -> io::Result<()> {
        self.changed(None);
        for message in &self.client.connection.receiver {
            match message {
                Message::Request(request) => {
                    self.client.expect(&request);
                    if self.client.is_shut_down() {
                        self.client.refuse(
                            request.id,
                            ErrorCode::InvalidRequest,
                            "the server is shut down",
                        );
                    } else if request.method == ShutdownRequest::METHOD.as_str() {
                        self.client.shut_down();
                        self.client.respond(Response::new_ok(request.id, ()));
                    } else {
                        self.request(request);
                    }
                }
                Message::Notification(note) if note.method == ExitNotification::METHOD.as_str() => {
                    break;
                }
                Message::Notification(notification) => self.notification(notification),
                Message::Response(_) => {}
            }
        }
        if self.client.is_shut_down() {
            Ok(())
        } else {
            Err(io::Error::other("the editor left without a shutdown"))
        }
    }

    fn request(&self, request: lsp_server::Request) {
        let Some((haste, handler)) = router::route(&request.method) else {
            let message = format!("there is no method `{}`", request.method);
            return self.client.refuse(request.id, ErrorCode::MethodNotFound, &message);
        };
        if haste == Haste::AtOnce {
            let (workspace, followed) = self.latest.get();
            let warn = |message: &str| self.client.warn(message);
            let view = View {
                workspace: &workspace,
                buffers: &self.buffers,
                editor: self.editor,
                warn: &warn,
            };
            let response = router::answer(handler, view, &request);
            // Where an older analysis knows nothing, as of a word just typed, the next one may.
            let is_empty = response.response_result.as_ref().is_ok_and(|result| result.is_null());
            if self.latest.is_all(followed) || !is_empty {
                return self.client.respond(response);
            }
        }
        _ = self.tasks.send(Task::Answer(Question { haste, handler, request }));
    }

    fn notification(&mut self, mut note: lsp_server::Notification) {
        fn take<N: Notification>(note: &mut lsp_server::Notification) -> Option<N::Params> {
            (note.method == N::METHOD.as_str())
                .then(|| serde_json::from_value(note.params.take()).ok())?
        }
        if let Some(params) = take::<DidChangeTextDocumentNotification>(&mut note) {
            let (document, changes) = (params.text_document, params.content_changes);
            let uri = document.text_document_identifier.uri;
            if let Some(path) = self.buffers.change(&uri, document.version, changes) {
                self.client.refuse_outdated(&uri);
                self.changed(Some(path));
            }
        } else if let Some(params) = take::<CancelNotification>(&mut note) {
            let id: RequestId = match params.id {
                Id::Int(number) => number.into(),
                Id::String(text) => text.into(),
            };
            self.client.refuse(id, ErrorCode::RequestCanceled, "the request was cancelled");
        } else if let Some(params) = take::<DidOpenTextDocumentNotification>(&mut note) {
            self.buffers.open(params.text_document);
            self.changed(None);
        } else if let Some(params) = take::<DidCloseTextDocumentNotification>(&mut note) {
            self.buffers.close(&params.text_document.uri);
            self.changed(None);
        } else if let Some(params) = take::<DidChangeWorkspaceFoldersNotification>(&mut note) {
            let [removed, added] = [params.event.removed, params.event.added].map(|folders| {
                folders
                    .iter()
                    .filter_map(|folder| folder.uri.to_file_path().ok())
                    .collect::<Vec<_>>()
            });
            self.roots.retain(|root| !removed.contains(root));
            self.roots.extend(added);
            self.changed(None);
        } else if take::<DidSaveTextDocumentNotification>(&mut note).is_some()
            || take::<DidChangeWatchedFilesNotification>(&mut note).is_some()
        {
            self.changed(None);
        }
    }

    /// Tells the analyser that a buffer was edited, or else that anything may have changed.
    fn changed(&self, edited: Option<PathBuf>) {
        self.latest.count_change();
        let (buffers, roots) = (self.buffers.clone(), self.roots.clone());
        _ = self.tasks.send(Task::Follow { buffers, roots, edited });
    }
}
