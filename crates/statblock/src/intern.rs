//! Gives `'static` life to text and lists that arrive at run time.
//!
//! Generated types are `Copy` and point into the program's constants, so a value read from a save
//! needs a home for good. Equal values share one, so loading a save again takes no more memory.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt::{self, Debug, Write};

use once_cell::race::OnceBox;

/// A node of a tree that only grows, and that branches on the bits of a hash.
struct Node {
    value: Box<dyn Any + Send + Sync>,
    /// It tells `0.0` from `-0.0`, which are equal.
    digest: u64,
    children: [OnceBox<Node>; 2],
}

static ROOT: OnceBox<Node> = OnceBox::new();

/// Hashes what `Debug` prints, since a type that holds floats has no `Hash`.
struct Digest(u64);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = crate::key::hash_number(self.0 ^ crate::key::hash_text(text));
        Ok(())
    }
}

/// The lasting copy of `value`.
pub fn intern<T: Any + Clone + Debug + PartialEq + Send + Sync>(value: &T) -> &'static T {
    let mut digest = Digest(0);
    let _ = write!(digest, "{value:?}");
    let (mut link, mut turns) = (&ROOT, digest.0);
    loop {
        let mut ours = core::ptr::null();
        let node = link.get_or_init(|| {
            let node = Box::new(Node {
                value: Box::new(value.clone()),
                digest: digest.0,
                children: [const { OnceBox::new() }; 2],
            });
            ours = &raw const *node;
            node
        });
        // A value that holds NaN doesn't equal its own copy.
        match node.value.downcast_ref().filter(|_| node.digest == digest.0) {
            Some(known) if known == value || core::ptr::eq(node, ours) => return known,
            _ => link = &node.children[turns as usize & 1],
        }
        turns = turns.rotate_right(1);
    }
}

/// A lasting copy of `members`, in order and without repeats.
pub fn intern_set<T: Any + Copy + Debug + Ord + Send + Sync>(
    members: impl IntoIterator<Item = T>,
) -> &'static [T] {
    let mut members: Vec<T> = members.into_iter().collect();
    members.sort_unstable();
    members.dedup();
    intern(&members).as_slice()
}
