//! The thread that keeps the analyses current.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::buffers::Buffers;
use crate::capabilities::Editor;
use crate::client::Client;
use crate::features::diagnostics::Published;
use crate::router::{self, Handler, Haste};
use crate::view::View;
use crate::workspace::{Changes, Stamps, Workspace};

/// How often the disk is looked at, however busy the editor is. Not every editor watches files.
const LOOK_AT_DISK: Duration = Duration::from_secs(1);

pub enum Task {
    /// Catch up with the editor, where one buffer was `edited` or else anything may have changed.
    Follow { buffers: Buffers, roots: Vec<PathBuf>, edited: Option<PathBuf> },
    /// Answer a request, once caught up.
    Answer(Question),
}

pub struct Question {
    pub haste: Haste,
    pub handler: Handler,
    pub request: lsp_server::Request,
}

/// What the two threads know of each other's progress.
#[derive(Default)]
pub struct Latest {
    /// The latest analyses, and how many [`Task::Follow`]s went into them.
    analysed: Mutex<(Arc<Workspace>, u64)>,
    /// How many [`Task::Follow`]s have been sent.
    changes: AtomicU64,
}

impl Latest {
    pub fn get(&self) -> (Arc<Workspace>, u64) {
        self.analysed.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn set(&self, workspace: Arc<Workspace>, followed: u64) {
        *self.analysed.lock().unwrap_or_else(PoisonError::into_inner) = (workspace, followed);
    }

    pub fn count_change(&self) {
        self.changes.fetch_add(1, Ordering::SeqCst);
    }

    /// Whether there have been no more changes than `followed`.
    pub fn is_all(&self, followed: u64) -> bool {
        self.changes.load(Ordering::SeqCst) == followed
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
        let (mut questions, mut next_look) = (Vec::new(), Instant::now() + LOOK_AT_DISK);
        loop {
            let first =
                match tasks.recv_timeout(next_look.saturating_duration_since(Instant::now())) {
                    Ok(task) => Some(task),
                    Err(RecvTimeoutError::Timeout) => None,
                    Err(RecvTimeoutError::Disconnected) => return,
                };
            let mut changes = Changes::default();
            // All the keys that were struck during one analysis go into the next.
            for task in first.into_iter().chain(tasks.try_iter()) {
                match task {
                    Task::Follow { buffers, roots, edited } => {
                        (self.buffers, self.roots) = (buffers, roots);
                        self.followed += 1;
                        changes.on_disk |= edited.is_none();
                        changes.edited.extend(edited);
                    }
                    Task::Answer(question) => questions.push(question),
                }
            }
            questions.retain(|question| self.client.is_waiting(&question.request.id));
            changes.on_disk |=
                questions.iter().any(|question| question.haste == Haste::AfterReading);
            if next_look <= Instant::now() {
                changes.on_disk =
                    changes.on_disk || self.workspace.stamps(&self.roots) != self.stamps;
                next_look = Instant::now() + LOOK_AT_DISK;
            }
            if (changes.on_disk || !changes.edited.is_empty())
                && catch_unwind(AssertUnwindSafe(|| self.analyse(&changes))).is_err()
            {
                self.warn("the compiler failed on this text, which is a bug; its answers are of an older one".into());
            }
            questions.retain(|question| !self.answer(question));
        }
    }

    /// Answers, unless some file has been edited meanwhile: the answer may have positions in it.
    fn answer(&self, Question { handler, request, .. }: &Question) -> bool {
        if !self.latest.is_all(self.followed) {
            return false;
        }
        let (buffers, editor) = (&self.buffers, self.editor);
        let warn = |message: &str| self.client.warn(message);
        let view = View { workspace: &self.workspace, buffers, editor, warn: &warn };
        let response = router::answer(*handler, view, request);
        let is_current = self.latest.is_all(self.followed);
        if is_current {
            self.client.respond(response);
        }
        is_current
    }

    fn analyse(&mut self, changes: &Changes) {
        // Stamps are taken first, so that a file saved during the analysis is seen to be newer.
        if changes.on_disk {
            self.stamps = self.workspace.stamps(&self.roots);
        }
        let (workspace, errors) = self.workspace.updated(&self.roots, &self.buffers, changes);
        let warn = |message: &str| self.client.warn(message);
        self.published.update(
            View {
                workspace: &workspace,
                buffers: &self.buffers,
                editor: self.editor,
                warn: &warn,
            },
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
