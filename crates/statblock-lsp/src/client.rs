//! The way back to the editor, which both threads use.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use lsp_server::{Connection, ErrorCode, Message, RequestId, Response};
use lsp_types::{
    MessageType, Notification, Request, ShowMessageNotification, ShowMessageParams, Uri,
};

pub struct Client {
    pub connection: Connection,
    /// The requests that are waiting for an answer. Each gets exactly one. Most are about a file.
    waiting: Mutex<HashMap<RequestId, Option<Uri>>>,
    sent: AtomicI32,
    is_shut_down: AtomicBool,
}

impl Client {
    pub fn new(connection: Connection) -> Self {
        Self { connection, waiting: Mutex::default(), sent: 0.into(), is_shut_down: false.into() }
    }

    fn waiting(&self) -> MutexGuard<'_, HashMap<RequestId, Option<Uri>>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An editor that has gone is noticed where its messages are read.
    fn send(&self, message: impl Into<Message>) {
        _ = self.connection.sender.send(message.into());
    }

    pub fn shut_down(&self) {
        self.is_shut_down.store(true, Ordering::Relaxed);
    }

    pub fn is_shut_down(&self) -> bool {
        self.is_shut_down.load(Ordering::Relaxed)
    }

    pub fn expect(&self, request: &lsp_server::Request) {
        let uri =
            request.params["textDocument"]["uri"].as_str().and_then(|uri| Uri::parse(uri).ok());
        self.waiting().insert(request.id.clone(), uri);
    }

    pub fn is_waiting(&self, id: &RequestId) -> bool {
        self.waiting().contains_key(id)
    }

    /// Answers a request, unless it has been answered or cancelled.
    pub fn respond(&self, response: Response) {
        if self.waiting().remove(&response.id).is_some() {
            self.send(response);
        }
    }

    pub fn refuse(&self, id: RequestId, code: ErrorCode, message: &str) {
        self.respond(Response::new_err(id, code as i32, message.to_owned()));
    }

    /// Refuses the requests about a file that has been edited, whose positions are of a text that is gone.
    pub fn refuse_outdated(&self, edited: &Uri) {
        let waiting = self.waiting().clone();
        for (id, _) in waiting.into_iter().filter(|(_, uri)| uri.as_ref() == Some(edited)) {
            self.refuse(id, ErrorCode::ContentModified, "the text has changed");
        }
    }

    pub fn notify<N: Notification>(&self, params: N::Params) {
        self.send(lsp_server::Notification::new(N::METHOD.to_string(), params));
    }

    /// Asks for something whose answer doesn't matter.
    pub fn request<R: Request>(&self, params: R::Params) {
        let id = self.sent.fetch_add(1, Ordering::Relaxed);
        self.send(lsp_server::Request::new(id.into(), R::METHOD.to_string(), params));
    }

    pub fn warn(&self, message: &str) {
        let message = format!("statblock: {message}");
        self.notify::<ShowMessageNotification>(ShowMessageParams {
            kind: MessageType::Warning,
            message,
        });
    }
}
