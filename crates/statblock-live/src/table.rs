//! The entries of a table under some content, laid out for `get()`.

use std::any::Any;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use statblock::__private::intern;
use statblock::Aliases;
use statblock_core::model::{Model, Table, Value};

use crate::convert::{Lift, Lower, Lowering, lasting};
use crate::loaded::{AnyEntry, AnyTable, Loaded};
use crate::numbers::{Numbering, Numbers, RawId};
use crate::state::State;

/// The id type of a table.
pub trait TableId: Copy + fmt::Debug + PartialEq + Send + Sync + 'static {
    /// The type of its entries.
    type Entry: Lift + Lower;
    /// The position of the table in its pack.
    const TABLE: usize;

    /// The state of that pack.
    fn state() -> &'static State;
    /// The id with this index.
    fn from_number(number: u16) -> Self;
    /// Its index.
    fn number(self) -> usize;
    /// The compiled entry with this index.
    fn built_in(number: usize) -> Option<&'static Self::Entry>;
}

fn raw<I: TableId>(id: I) -> RawId {
    RawId { table: I::TABLE, number: id.number() }
}

impl Numbers {
    /// The id that a value is.
    #[inline]
    pub fn lift_id<I: TableId>(&self, value: &Value) -> I {
        let Value::Entry(position) = value else { unreachable!("{value:?} is no entry") };
        I::from_number(self.tables[self.table_of::<I>()].ids[*position])
    }

    #[inline]
    fn table_of<I: TableId>(&self) -> usize {
        self.place(I::state().home(), I::TABLE)
    }
}

impl Lowering<'_> {
    /// The value that an id is.
    pub fn id<I: TableId>(&self, id: I) -> Value {
        let id = RawId { table: self.numbers.table_of::<I>(), number: id.number() };
        let position = self.numbers.position(id);
        if position.is_none() {
            self.missed.borrow_mut().push(id);
        }
        let own = position.map(|position| self.numbers.tables[id.table].ids[position].into());
        let is_as_compiled = own == Some(id.number) && I::built_in(id.number).is_some();
        self.has_met_new_key.update(|has_met| has_met || !is_as_compiled);
        Value::Entry(position.unwrap_or_default())
    }
}

/// A reference that is known by its address.
struct Address<T: 'static>(&'static T);

impl<T> Clone for Address<T> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<T> PartialEq for Address<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> fmt::Debug for Address<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:p}", self.0)
    }
}

/// Entries are listed in pages that last for good, so that `get()` needs no lock and no count of
/// references. Contents share the pages in which they agree, so an edit costs one page.
const PAGE: usize = 32;
type Page<T> = [Option<Address<T>>; PAGE];
type Pages<T> = &'static [Address<Page<T>>];

#[inline]
fn look_up<T>(pages: Pages<T>, number: usize) -> Option<&'static T> {
    Some(pages.get(number / PAGE)?.0[number % PAGE].as_ref()?.0)
}

/// The aliases of each id that has any, in order of index.
type AliasList<I> = &'static [(usize, Aliases<I>)];

struct Entries<I: TableId> {
    pages: Pages<I::Entry>,
    all: &'static [I],
    aliases: AliasList<I>,
}

impl<I: TableId> AnyTable for Entries<I> {
    fn entry(&self, number: usize) -> Option<&'static dyn AnyEntry> {
        Some(look_up(self.pages, number)?)
    }
}

/// A table of a pack, whatever its types.
pub struct BuiltTable {
    /// Its position in the pack.
    pub(crate) position: usize,
    pub(crate) lift: fn(&Model, &Numbers) -> Box<dyn AnyTable>,
    /// The compiled entry with some index.
    pub(crate) built_in: fn(usize) -> Option<&'static dyn AnyEntry>,
}

impl BuiltTable {
    /// The table whose id type is `I`.
    pub const fn of<I: TableId>() -> Self {
        Self { position: I::TABLE, lift: lift::<I>, built_in: |number| Some(I::built_in(number)?) }
    }
}

fn lift<I: TableId>(model: &Model, from: &Numbers) -> Box<dyn AnyTable> {
    let (table, numbering) = (&model.tables[I::TABLE], &from.tables[I::TABLE]);
    let mut pages = Vec::<Page<I::Entry>>::new();
    for (number, position) in numbering.placed() {
        pages.resize_with(pages.len().max(number / PAGE + 1), || [const { None }; PAGE]);
        let entry = I::Entry::lift(&Value::Struct(table.entries[position].values[..].into()), from);
        pages[number / PAGE][number % PAGE] = Some(Address(intern(&entry)));
    }
    Box::new(Entries {
        pages: lasting(pages.iter().map(|page| Address(intern(page))).collect()),
        all: lasting(numbering.ids.iter().copied().map(I::from_number).collect()),
        aliases: aliases::<I>(table, numbering),
    })
}

fn aliases<I: TableId>(table: &Table, numbering: &Numbering) -> AliasList<I> {
    let own = |position: usize| vec![I::from_number(numbering.ids[position])];
    let renamed = (0..table.entries.len()).filter(|&at| !table.entries[at].was.is_empty());
    let mut ids: BTreeMap<usize, Vec<I>> = renamed.map(|at| (at, own(at))).collect();
    for (number, at) in numbering.placed().filter(|&(id, at)| usize::from(numbering.ids[at]) != id)
    {
        ids.entry(at).or_insert_with(|| own(at)).push(I::from_number(number as u16));
    }
    let mut list = Vec::new();
    for (position, ids) in ids {
        let keys = table.entries[position].was.iter().map(|key| intern(key).as_str());
        let aliases = Aliases { ids: lasting(ids), keys: lasting(keys.collect()) };
        list.extend(aliases.ids.iter().map(|id| (id.number(), aliases)));
    }
    list.sort_by_key(|(number, _)| *number);
    lasting(list)
}

impl Loaded {
    fn entries<I: TableId>(&self) -> &Entries<I> {
        let table: &dyn Any = &*self.tables[&I::TABLE];
        table.downcast_ref().expect("a table is lifted with its own id")
    }
}

/// What one thread last saw of a table.
pub struct Seen<I: TableId> {
    generation: Cell<usize>,
    /// None under the compiled content.
    pages: Cell<Option<Pages<I::Entry>>>,
    aliases: Cell<AliasList<I>>,
}

impl<I: TableId> Seen<I> {
    /// The table as it is compiled.
    pub const fn compiled() -> Self {
        Self { generation: Cell::new(0), pages: Cell::new(None), aliases: Cell::new(&[]) }
    }

    /// The current entry.
    #[inline]
    pub fn get(&self, id: I) -> &'static I::Entry {
        if self.generation.get() == I::state().generation()
            && let Some(entry) = self.find(id)
        {
            return entry;
        }
        self.look_again(id)
    }

    /// The other names of the entry that `id` stands for.
    #[inline]
    pub fn aliases(&self, id: I) -> Aliases<I> {
        if self.generation.get() != I::state().generation() {
            self.refresh();
        }
        let list = self.aliases.get();
        let found = list.binary_search_by_key(&id.number(), |(number, _)| *number);
        found.map_or(Aliases::NONE, |at| list[at].1)
    }

    #[inline]
    fn find(&self, id: I) -> Option<&'static I::Entry> {
        match self.pages.get() {
            Some(pages) => look_up(pages, id.number()),
            None => I::built_in(id.number()),
        }
    }

    #[cold]
    fn refresh(&self) {
        self.generation.set(I::state().generation());
        let content = I::state().current();
        let entries = content.as_deref().map(Loaded::entries::<I>);
        self.pages.set(entries.map(|entries| entries.pages));
        self.aliases.set(entries.map_or(&[], |entries| entries.aliases));
    }

    #[cold]
    #[inline(never)]
    fn look_again(&self, id: I) -> &'static I::Entry {
        self.refresh();
        let last = || (I::state().last_entry(raw(id))? as &dyn Any).downcast_ref();
        self.find(id).or_else(last).or(I::built_in(id.number())).expect("some content made this id")
    }
}

/// Every current id, unless those are the compiled ones.
pub fn all<I: TableId>() -> Option<&'static [I]> {
    Some(I::state().current()?.entries::<I>().all)
}

/// The key of an id that a load has added.
pub fn added_key<I: TableId>(id: I) -> &'static str {
    I::state().added_ids().key(raw(id))
}

/// Whether a load has added an id with this index.
pub fn is_added<I: TableId>(number: usize) -> bool {
    I::state().last_entry(RawId { table: I::TABLE, number }).is_some()
}

/// What has or had `key`, unless the compiled content is to answer.
pub fn from_key<I: TableId>(key: &str) -> Option<Option<I>> {
    let content = I::state().current()?;
    let position = content.version.model.tables[I::TABLE].index.get(key);
    Some(position.map(|position| content.version.numbers.lift_id(&Value::Entry(position))))
}

/// What has `wanted` in a unique field, unless the compiled content is to answer.
pub fn from_unique<I: TableId>(field: usize, wanted: &dyn Lower) -> Option<Option<I>> {
    let content = I::state().current()?;
    let (wanted, is_known) = content.version.numbers.lower(&[wanted]);
    let position = content.find(I::TABLE, field, &wanted[0]).filter(|_| is_known);
    Some(position.map(|position| content.version.numbers.lift_id(&Value::Entry(position))))
}
