//! The thread that keeps the analyses current.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::buffers::Buffers;
use crate::capabilities::Editor;
use crate::client::Client;
use crate::features::diagnostics::Published;
use crate::router::{self, Handler};
use crate::view::View;
use crate::workspace::{Changes, Stamps, Workspace};

/// How long the editor is quiet before the disk is looked at. Not every editor watches files.
const LOOK_AT_DISK: Duration = Duration::from_secs(1);

pub enum Task {
    /// Catch up with the editor, where one buffer was `edited` or else anything may have changed.
    Follow { buffers: Buffers, roots: Vec<PathBuf>, edited: Option<PathBuf> },
    /// Answer a request, once caught up.
    Answer(Handler, lsp_server::Request),
}

/// The latest analyses, and how many [`Task::Follow`]s went into them.
#[derive(Default)]
pub struct Latest(Mutex<(Arc<Workspace>, u64)>);

impl Latest {
    pub fn get(&self) -> (Arc<Workspace>, u64) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set(&self, workspace: Arc<Workspace>, changes: u64) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (workspace, changes);
    }
}

pub struct Analyser<'a> {
    client: &'a Client,
    editor: &'a Editor,
    latest: &'a Latest,
    workspace: Arc<Workspace>,
    buffers: Buffers,
    roots: Vec<PathBuf>,
    followed: u64,
    stamps: Stamps,
    published: Published,
    warnings: HashSet<String>,
}

impl<'a> Analyser<'a> {
    pub fn new(client: &'a Client, editor: &'a Editor, latest: &'a Latest) -> Self {
        let (workspace, buffers, roots, followed, stamps, published, warnings) = Default::default();
        Self {
            client,
            editor,
            latest,
            workspace,
            buffers,
            roots,
            followed,
            stamps,
            published,
            warnings,
        }
    }

    pub fn run(mut self, tasks: &Receiver<Task>) {
        loop {
            let first = match tasks.recv_timeout(LOOK_AT_DISK) {
                Ok(task) => Some(task),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            let on_disk = first.is_none() && self.workspace.stamps(&self.roots) != self.stamps;
            let (mut changes, mut requests) =
                (Changes { on_disk, ..Changes::default() }, Vec::new());
            // All the keys that were struck during one analysis go into the next.
            for task in first.into_iter().chain(tasks.try_iter()) {
                match task {
                    Task::Follow { buffers, roots, edited } => {
                        (self.buffers, self.roots) = (buffers, roots);
                        self.followed += 1;
                        changes.on_disk |= edited.is_none();
                        changes.edited.extend(edited);
                    }
                    Task::Answer(handler, request) => requests.push((handler, request)),
                }
            }
            if (changes.on_disk || !changes.edited.is_empty())
                && catch_unwind(AssertUnwindSafe(|| self.analyse(&changes))).is_err()
            {
                self.warn("the compiler failed on this text, which is a bug; its answers are of an older one".into());
            }
            for (handler, request) in requests {
                if self.client.is_waiting(&request.id) {
                    let warn = |message: &str| self.client.warn(message);
                    let view =
                        View { workspace: &self.workspace, buffers: &self.buffers, warn: &warn };
                    self.client.respond(router::answer(handler, view, &request));
                }
            }
        }
    }

    fn analyse(&mut self, changes: &Changes) {
        // Stamps are taken first, so that a file saved during the analysis is seen to be newer.
        if changes.on_disk {
            self.stamps = self.workspace.stamps(&self.roots);
        }
        let (workspace, errors) = self.workspace.updated(&self.roots, &self.buffers, changes);
        let warn = |message: &str| self.client.warn(message);
        self.published.update(
            View { workspace: &workspace, buffers: &self.buffers, warn: &warn },
            self.client,
        );
        errors.iter().for_each(|error| self.warn(error.to_string()));

        // An index is made when it is first asked for, which no hover should have to wait for.
        workspace.packs().for_each(|pack| _ = pack.index());
        let old = std::mem::replace(&mut self.workspace, Arc::new(workspace));
        self.latest.set(self.workspace.clone(), self.followed);
        let is_same =
            old.packs().map(std::ptr::from_ref).eq(self.workspace.packs().map(std::ptr::from_ref));
        if !is_same && !self.client.is_shut_down() {
            self.editor.refresh(self.client);
        }
    }

    /// Tells the user of something once.
    fn warn(&mut self, message: String) {
        if !self.warnings.contains(&message) {
            self.client.warn(&message);
            self.warnings.insert(message);
        }
    }
}
