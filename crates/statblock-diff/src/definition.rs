//! What any named definition can do: come, go, be renamed, and have another description.

use statblock_compare::{Pair, Pairing, Side};
use statblock_core::model::About;

use super::change::{Break, Change, Shown, Subject};

/// Something that a pack declares under a name of its own.
pub trait Definition {
    /// Its word in the language, which its path starts with.
    const KEYWORD: &str;
    const SUBJECT: Subject;

    fn key(&self) -> &str;

    fn about(&self) -> &About;

    fn path(&self) -> String {
        format!("{}.{}", Self::KEYWORD, self.key())
    }

    /// The whole of it, for when it comes or goes.
    fn show(&self, side: &Side) -> Shown;

    /// Whether code can name it.
    fn is_in_rust(&self) -> bool {
        true
    }
}

/// The path and both versions of a definition, after adding any change to its name or description;
/// or else adds that it came or went.
pub fn both<'a, T: Definition>(
    pairing: &Pairing,
    pair: Pair<&'a T>,
    changes: &mut Vec<Change>,
) -> Option<(String, &'a T, &'a T)> {
    let path = pair.latest().path();
    let gone = |old: &T| old.is_in_rust().then_some(Break::Gone);
    changes.push(match pair {
        Pair::New(new) => Change::added(T::SUBJECT, path, new.show(&pairing.new)),
        Pair::Old(old) => {
            Change::removed(T::SUBJECT, path, old.show(&pairing.old)).breaking(gone(old))
        }
        Pair::Both(old, new) => {
            if old.key() != new.key() {
                let renamed = Change::renamed(T::SUBJECT, path.clone(), old.key(), new.key());
                changes.push(renamed.breaking(gone(old)));
            }
            changes.extend(Change::of_about(&path, old.about(), new.about()));
            return Some((path, old, new));
        }
    });
    None
}
