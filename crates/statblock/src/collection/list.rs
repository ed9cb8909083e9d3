//! The list that a rule returns.

use core::hash::{Hash, Hasher};
use core::ops::{Deref, DerefMut, Range};
use core::{fmt, slice};

/// A list of at most `N` elements, held inline. It derefs to a slice.
///
/// A rule that returns a list has an alias for its type, so callers need not write `N`.
///
/// ```
/// let mut list = statblock::List::<u8, 4>::of(&[1, 2]);
/// list.push(3);
/// assert_eq!(list, [1, 2, 3]);
/// assert_eq!(list, vec![1, 2, 3]);
/// assert_ne!(list, []);
/// ```
#[derive(Clone, Copy)]
pub struct List<T, const N: usize> {
    /// Copies of the first element fill the spare places, which takes no `unsafe` or `Default`.
    elements: Option<[T; N]>,
    len: usize,
}

impl<T, const N: usize> List<T, N> {
    /// The most elements that it can hold.
    pub const CAPACITY: usize = N;

    /// An empty list.
    pub const fn new() -> Self {
        Self { elements: None, len: 0 }
    }

    /// The elements.
    pub const fn as_slice(&self) -> &[T] {
        match &self.elements {
            Some(elements) => crate::truncate(elements, self.len),
            None => &[],
        }
    }

    /// How many elements it has.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// `list.as_deref()`, for a `const fn`.
    #[doc(hidden)]
    pub const fn as_deref(list: &Option<Self>) -> Option<&[T]> {
        crate::and_then!(list, |list| Some(list.as_slice()))
    }
}

impl<T: Copy, const N: usize> List<T, N> {
    /// A list of as many of `elements` as fit.
    pub const fn of(elements: &[T]) -> Self {
        let mut list = Self::new();
        list.push_all(elements);
        list
    }

    /// Adds an element at the end, unless the list is full. Tells whether it did.
    pub const fn push(&mut self, element: T) -> bool {
        if self.len >= N {
            return false;
        }
        match &mut self.elements {
            Some(elements) => elements[self.len] = element,
            None => self.elements = Some([element; N]),
        }
        self.len += 1;
        true
    }

    /// Adds an element before the one at `position`, unless the list is full.
    #[doc(hidden)]
    pub const fn __insert(&mut self, position: usize, element: T) {
        let mut at = self.len;
        if let (true, Some(elements)) = (self.push(element), &mut self.elements) {
            while at > position {
                elements[at] = elements[at - 1];
                at -= 1;
            }
            elements[at] = element;
        }
    }

    /// Adds as many of `elements` as fit. Tells whether all did.
    pub const fn push_all(&mut self, elements: &[T]) -> bool {
        crate::all!(elements, |element| self.push(element))
    }
}

impl<T, const N: usize> Default for List<T, N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const N: usize> Deref for List<T, N> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        self.as_slice()
    }
}

impl<T, const N: usize> DerefMut for List<T, N> {
    fn deref_mut(&mut self) -> &mut [T] {
        self.elements.as_mut().map_or(&mut [], |elements| &mut elements[..self.len])
    }
}

impl<T, const N: usize> AsRef<[T]> for List<T, N> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for List<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(f)
    }
}

impl<T: Hash, const N: usize> Hash for List<T, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_slice().hash(state);
    }
}

// Through `AsRef`, so that a `Vec` compares too, though this crate may have no allocator.
impl<T: PartialEq, U: AsRef<[T]> + ?Sized, const N: usize> PartialEq<U> for List<T, N> {
    fn eq(&self, other: &U) -> bool {
        self.as_slice() == other.as_ref()
    }
}

macro_rules! equal_as_slices {
    ($([$($size:ident)*] $left:ty, $right:ty;)*) => {$(
        impl<T: PartialEq, $(const $size: usize),*> PartialEq<$right> for $left {
            fn eq(&self, other: &$right) -> bool {
                self[..] == other[..]
            }
        }
    )*};
}

equal_as_slices! {
    [N M] [T; M], List<T, N>;
    [N] [T], List<T, N>;
    [N] &[T], List<T, N>;
}

impl<T: Eq, const N: usize> Eq for List<T, N> {}

impl<T: PartialOrd, const N: usize> PartialOrd for List<T, N> {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        self.as_slice().partial_cmp(other)
    }
}

impl<T: Ord, const N: usize> Ord for List<T, N> {
    fn cmp(&self, other: &Self) -> core::cmp::Ordering {
        self.as_slice().cmp(other)
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a List<T, N> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: Copy, const N: usize> IntoIterator for List<T, N> {
    type Item = T;
    type IntoIter = ListIter<T, N>;

    fn into_iter(self) -> Self::IntoIter {
        ListIter { remaining: 0..self.len, list: self }
    }
}

/// The elements of a [`List`], by value.
#[derive(Clone, Debug)]
pub struct ListIter<T, const N: usize> {
    list: List<T, N>,
    remaining: Range<usize>,
}

impl<T: Copy, const N: usize> Iterator for ListIter<T, N> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.list.get(self.remaining.next()?).copied()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.remaining.size_hint()
    }
}

impl<T: Copy, const N: usize> DoubleEndedIterator for ListIter<T, N> {
    fn next_back(&mut self) -> Option<T> {
        self.list.get(self.remaining.next_back()?).copied()
    }
}

impl<T: Copy, const N: usize> ExactSizeIterator for ListIter<T, N> {}
