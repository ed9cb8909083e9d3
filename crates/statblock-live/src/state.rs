//! Which content is in force, for the process and for each thread.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use statblock::__private::intern;
use statblock_core::model::Table;

use crate::Error;
use crate::content::Loaded;
use crate::numbers::{Numbering, RawId};

/// The changing part of a pack.
pub(crate) struct State {
    /// Grows whenever any thread's content may have changed. It is 0 until then.
    generation: AtomicUsize,
    shared: Mutex<Shared>,
}

struct Shared {
    /// None for the compiled content.
    active: Option<Arc<Loaded>>,
    /// The ids that loads have added, which are never taken back.
    added_ids: BTreeMap<(usize, &'static str), u16>,
    added_keys: BTreeMap<RawId, &'static str>,
    /// For each id that the active content lacks, the last that had it, or else the first.
    departed: BTreeMap<RawId, Arc<Loaded>>,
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
    pub const fn new() -> Self {
        let shared = Shared {
            active: None,
            added_ids: BTreeMap::new(),
            added_keys: BTreeMap::new(),
            departed: BTreeMap::new(),
        };
        Self { generation: AtomicUsize::new(0), shared: Mutex::new(shared) }
    }

    #[inline]
    pub fn generation(&self) -> usize {
        self.generation.load(Ordering::Acquire)
    }

    fn advance(&self) {
        self.generation.fetch_add(1, Ordering::AcqRel);
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The content of threads that are in no scope.
    pub fn active(&self) -> Option<Arc<Loaded>> {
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
    pub fn current(&'static self) -> Option<Arc<Loaded>> {
        let generation = Some(self.generation()).filter(|&it| it > 0)?;
        let current = self.with_view(|view| {
            if std::mem::replace(&mut view.generation, generation) != generation {
                view.active = self.active();
            }
            view.scopes.last().or(view.active.as_ref()).cloned()
        });
        current.unwrap_or_else(|| self.active())
    }

    fn activate(&self, content: Option<Arc<Loaded>>) {
        let mut shared = self.shared();
        let old = std::mem::replace(&mut shared.active, content.clone());
        let stays = |id: RawId, holder: &Loaded| match &content {
            Some(content) => content.numbers.position(id).is_some(),
            None => !holder.numbers.is_added(id),
        };
        shared.departed.retain(|&id, holder| !stays(id, holder));
        if let Some(old) = &old {
            let gone = old.open_ids().filter(|&id| !stays(id, old));
            shared.departed.extend(gone.map(|id| (id, old.clone())));
        }
        drop(shared);
        self.advance();
    }

    /// Puts `content` in force on this thread, until the result is dropped.
    pub fn enter(&'static self, content: &Arc<Loaded>) -> Scope {
        self.with_view(|view| view.scopes.push(content.clone()));
        self.advance();
        Scope(self)
    }

    /// Keeps `content` for the ids that only it has had, which may outlive a scope.
    pub fn vouch_for(&self, content: &Arc<Loaded>) {
        let Shared { active, departed, .. } = &mut *self.shared();
        let is_active = |id| active.as_ref().is_some_and(|it| it.numbers.position(id).is_some());
        for id in content.open_ids().filter(|&id| content.numbers.is_added(id) && !is_active(id)) {
            departed.entry(id).or_insert_with(|| content.clone());
        }
    }

    /// The last content in force that had `id`, unless that is the compiled one.
    pub fn last_holder(&self, id: RawId) -> Option<Arc<Loaded>> {
        let shared = self.shared();
        let active = shared.active.as_ref().filter(|it| it.numbers.position(id).is_some());
        active.or(shared.departed.get(&id)).cloned()
    }

    pub fn added_key(&self, id: RawId) -> &'static str {
        self.shared().added_keys[&id]
    }

    /// Gives each entry of `new` the id that its key has always had, or else a new one. It is the
    /// table at this position of the pack, and was compiled as `old`.
    pub fn number(&self, table: usize, old: &Table, new: &Table) -> Result<Numbering, Error> {
        let built_in = |key: &String| old.entries.binary_search_by(|it| it.key.cmp(key)).ok();
        let ids = new.entries.iter().map(|entry| match built_in(&entry.key) {
            Some(position) => Some(position as u16),
            None => self.add(RawId { table, number: old.entries.len() }, &entry.key),
        });
        let ids = ids.collect::<Option<_>>().ok_or_else(|| {
            Error::new(format!("the table `{}` has used up its ids; restart the game", new.key))
        })?;
        let (mut numbering, shared) = (Numbering::new(ids, old.entries.len()), self.shared());
        for (position, entry) in new.entries.iter().enumerate() {
            for key in &entry.was {
                let added = || shared.added_ids.get(&(table, intern(key).as_str())).copied();
                if let Some(id) = built_in(key).or_else(|| added().map(usize::from)) {
                    numbering.follow(id, position);
                }
            }
        }
        Ok(numbering)
    }

    /// The number of a key that isn't compiled in. `first` is the id after the compiled ones.
    fn add(&self, first: RawId, key: &str) -> Option<u16> {
        let (key, mut shared) = (intern(&key.to_owned()).as_str(), self.shared());
        if let Some(&known) = shared.added_ids.get(&(first.table, key)) {
            return Some(known);
        }
        let last =
            shared.added_keys.range(first..RawId { number: usize::MAX, ..first }).next_back();
        let id = last.map_or(first, |(last, _)| RawId { number: last.number + 1, ..first });
        let number = u16::try_from(id.number).ok()?;
        shared.added_ids.insert((id.table, key), number);
        shared.added_keys.insert(id, key);
        Some(number)
    }
}
