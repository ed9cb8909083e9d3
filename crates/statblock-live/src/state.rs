//! Which content is in force, for the process and for each thread.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::former::Former;
use crate::ids::AddedIds;
use crate::loaded::{AnyEntry, Loaded};
use crate::numbers::{Home, RawId};

/// The changing part of a pack.
pub struct State {
    /// Grows whenever any thread's content may have changed. It is 0 until then.
    generation: AtomicUsize,
    /// Grows whenever an id may have come, or have another last value.
    epoch: AtomicUsize,
    shared: Mutex<Shared>,
    added_ids: Mutex<AddedIds>,
}

struct Shared {
    /// None for the compiled content.
    active: Option<Arc<Loaded>>,
    /// For each id that the active content lacks, its entry when that was last in force, or else as
    /// it was first loaded. Only the entry is kept, and not its content.
    departed: BTreeMap<RawId, &'static dyn AnyEntry>,
    former: Former,
}

/// One thread's view of one pack.
struct View {
    state: &'static State,
    generation: usize,
    active: Option<Arc<Loaded>>,
    scopes: Vec<Arc<Loaded>>,
}

/// The innermost scope of a pack on this thread.
pub(crate) struct Scope(&'static State);

impl Drop for Scope {
    fn drop(&mut self) {
        self.0.with_view(|view| view.scopes.pop());
        self.0.advance();
    }
}

thread_local! {
    static VIEWS: RefCell<Vec<View>> = const { RefCell::new(Vec::new()) };
}

/// Puts contents in force for several packs, while no other thread does so. `None` is the compiled one.
pub(crate) fn activate_all(changes: impl Iterator<Item = (&'static State, Option<Arc<Loaded>>)>) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    changes.for_each(|(state, content)| state.activate(content));
}

impl State {
    pub(crate) const fn new() -> Self {
        Self {
            generation: AtomicUsize::new(0),
            epoch: AtomicUsize::new(0),
            shared: Mutex::new(Shared {
                active: None,
                departed: BTreeMap::new(),
                former: Former::new(),
            }),
            added_ids: Mutex::new(AddedIds::new()),
        }
    }

    #[inline]
    pub(crate) fn home(&'static self) -> Home {
        Home(std::ptr::from_ref(self).addr())
    }

    pub(crate) fn epoch(&self) -> usize {
        self.epoch.load(Ordering::Acquire)
    }

    pub(crate) fn added_ids(&self) -> MutexGuard<'_, AddedIds> {
        self.added_ids.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub(crate) fn generation(&self) -> usize {
        self.generation.load(Ordering::Acquire)
    }

    fn advance(&self) {
        self.generation.fetch_add(1, Ordering::AcqRel);
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The content of threads that are in no scope.
    pub(crate) fn active(&self) -> Option<Arc<Loaded>> {
        self.shared().active.clone()
    }

    /// Uses this thread's view, unless the thread is ending and has dropped it.
    fn with_view<T>(&'static self, work: impl FnOnce(&mut View) -> T) -> Option<T> {
        let found = VIEWS.try_with(|views| {
            let mut views = views.borrow_mut();
            let known = views.iter().position(|view| std::ptr::eq(view.state, self));
            work(match known {
                Some(known) => &mut views[known],
                None => views.push_mut(View {
                    state: self,
                    generation: 0,
                    active: None,
                    scopes: Vec::new(),
                }),
            })
        });
        found.ok()
    }

    /// This thread's content, unless that is the compiled one.
    pub(crate) fn current(&'static self) -> Option<Arc<Loaded>> {
        let generation = Some(self.generation()).filter(|&generation| generation > 0)?;
        let current = self.with_view(|view| {
            if std::mem::replace(&mut view.generation, generation) != generation {
                view.active = self.active();
            }
            view.scopes.last().or(view.active.as_ref()).cloned()
        });
        current.unwrap_or_else(|| self.active())
    }

    fn activate(&self, content: Option<Arc<Loaded>>) {
        match &content {
            Some(content) => content.tables.keys().for_each(|&table| {
                self.added_ids().note_renames(table, &content.version.numbers.tables[table]);
            }),
            None => self.added_ids().forget_renames(),
        }
        let mut shared = self.shared();
        let old = std::mem::replace(&mut shared.active, content.clone());
        let is_gone = |id: &RawId| match &content {
            Some(content) => content.entry(*id).is_none(),
            None => self.added_ids().has(*id),
        };
        shared.departed.retain(|id, _| is_gone(id));
        if let Some(old) = &old {
            let gone = old.open_ids().filter(is_gone);
            shared.departed.extend(gone.filter_map(|id| Some((id, old.entry(id)?))));
        }
        shared.former.note_change(old.as_ref(), content.as_ref());
        drop(shared);
        self.epoch.fetch_add(1, Ordering::AcqRel);
        self.advance();
    }

    /// Puts `content` in force on this thread, until the result is dropped.
    pub(crate) fn enter(&'static self, content: &Arc<Loaded>) -> Scope {
        self.with_view(|view| view.scopes.push(content.clone()));
        self.advance();
        Scope(self)
    }

    /// Keeps the ids that `content` has added, and their entries, since an id may outlive a scope.
    pub(crate) fn keep_ids(&self, content: &Arc<Loaded>) {
        let added = self.added_ids().take_pending();
        let entries = added.into_iter().filter_map(|id| Some((id, content.entry(id)?)));
        let Shared { active, departed, former } = &mut *self.shared();
        departed.extend(entries);
        former.note_load(content, active.as_ref());
        self.epoch.fetch_add(1, Ordering::AcqRel);
    }

    /// The contents that may answer for these ids, which this thread's content lacks.
    pub(crate) fn last_contents(&self, ids: &[RawId]) -> Vec<Arc<Loaded>> {
        let shared = self.shared();
        ids.iter().filter_map(|&id| shared.former.of(id)).chain(shared.active.clone()).collect()
    }

    /// The entry of `id` when that was last in force, unless that is the compiled one.
    pub(crate) fn last_entry(&self, id: RawId) -> Option<&'static dyn AnyEntry> {
        let shared = self.shared();
        let active = shared.active.as_ref().and_then(|active| active.entry(id));
        active.or_else(|| shared.departed.get(&id).copied())
    }
}
