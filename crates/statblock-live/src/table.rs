//! The entries of a table under some content, laid out for `get()`.

use std::cell::Cell;
use std::fmt;

use statblock::__private::intern;
use statblock_core::model::{Model, Value};

use crate::content::Loaded;
use crate::convert::{Lift, Lifted, Lower, Lowering, lasting};
use crate::numbers::{Numbering, Numbers, RawId};
use crate::pack::Pack;

/// The id type of a table.
pub trait TableId: Copy + fmt::Debug + PartialEq + Send + Sync + 'static {
    /// The type of its entries.
    type Entry: Lift;
    /// The position of the table in its pack.
    const TABLE: usize;

    /// That pack.
    fn pack() -> &'static Pack;
    /// The id with this index.
    fn from_number(number: u16) -> Self;
    /// Its index.
    fn number(self) -> usize;
    /// Its entry as compiled, unless it was added since.
    fn built_in(self) -> Option<&'static Self::Entry>;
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
        self.place(I::pack().home(), I::TABLE)
    }
}

impl Lowering<'_> {
    /// The value that an id is.
    pub fn id<I: TableId>(&self, id: I) -> Value {
        let id = RawId { table: self.numbers.table_of::<I>(), number: id.number() };
        let position = self.numbers.position(id);
        self.missing.borrow_mut().extend(position.is_none().then_some(id));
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

struct Entries<I: TableId> {
    pages: Pages<I::Entry>,
    all: &'static [I],
}

/// The position and the Rust form of a table.
pub fn lift_table<I: TableId>(model: &Model, from: &Numbers) -> (usize, Lifted) {
    let (table, Numbering { ids, positions, .. }) =
        (&model.tables[I::TABLE], &from.tables[I::TABLE]);
    let mut pages = Vec::<Page<I::Entry>>::new();
    for (number, position) in positions.iter().enumerate() {
        let Some(entry) = position.map(|it| &table.entries[usize::from(it)]) else { continue };
        pages.resize_with(pages.len().max(number / PAGE + 1), || [const { None }; PAGE]);
        let entry = I::Entry::lift(&Value::Struct(entry.values[..].into()), from);
        pages[number / PAGE][number % PAGE] = Some(Address(intern(&entry)));
    }
    let pages = lasting(pages.iter().map(|page| Address(intern(page))).collect());
    let all = lasting(ids.iter().copied().map(I::from_number).collect());
    (I::TABLE, Box::new(Entries { pages, all }))
}

impl Loaded {
    fn entries<I: TableId>(&self) -> &Entries<I> {
        self.tables[&I::TABLE].downcast_ref().expect("a table is lifted with its own id")
    }
}

/// What one thread last saw of a table.
pub struct Seen<I: TableId> {
    generation: Cell<usize>,
    /// None under the compiled content.
    pages: Cell<Option<Pages<I::Entry>>>,
}

impl<I: TableId> Seen<I> {
    /// The table as it is compiled.
    pub const fn compiled() -> Self {
        Self { generation: Cell::new(0), pages: Cell::new(None) }
    }

    /// The current entry.
    #[inline]
    pub fn get(&self, pack: &'static Pack, id: I) -> &'static I::Entry {
        if self.generation.get() == pack.state.generation()
            && let Some(entry) = self.find(id)
        {
            return entry;
        }
        self.look_again(pack, id)
    }

    #[inline]
    fn find(&self, id: I) -> Option<&'static I::Entry> {
        match self.pages.get() {
            Some(pages) => look_up(pages, id.number()),
            None => id.built_in(),
        }
    }

    #[cold]
    #[inline(never)]
    fn look_again(&self, pack: &'static Pack, id: I) -> &'static I::Entry {
        self.generation.set(pack.state.generation());
        self.pages.set(pack.state.current().map(|content| content.entries::<I>().pages));
        let last = || look_up(pack.state.last_holder(raw(id))?.entries::<I>().pages, id.number());
        self.find(id).or_else(last).or(id.built_in()).expect("some content made this id")
    }
}

/// For generated code. Each that gives `None` leaves the answer to the compiled content.
#[doc(hidden)]
impl Pack {
    pub fn __all<I: TableId>(&'static self) -> Option<&'static [I]> {
        Some(self.state.current()?.entries::<I>().all)
    }

    pub fn __added_key<I: TableId>(&self, id: I) -> &'static str {
        self.state.added_key(raw(id))
    }

    pub fn __is_added(&self, table: usize, number: usize) -> bool {
        self.state.last_holder(RawId { table, number }).is_some()
    }

    pub fn __from_key<I: TableId>(&'static self, key: &str) -> Option<Option<I>> {
        let content = self.state.current()?;
        let position = content.model.tables[I::TABLE].index.get(key);
        Some(position.map(|position| content.numbers.lift_id(&Value::Entry(position))))
    }

    pub fn __find<I: TableId>(
        &'static self,
        field: usize,
        wanted: &dyn Lower,
    ) -> Option<Option<I>> {
        let content = self.state.current()?;
        let wanted = content.numbers.lower(&[wanted]).ok();
        let position = wanted.and_then(|wanted| content.find(I::TABLE, field, &wanted[0]));
        Some(position.map(|position| content.numbers.lift_id(&Value::Entry(position))))
    }
}
