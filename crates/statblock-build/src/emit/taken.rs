//! Making up names that clash with none of the pack's.

use std::collections::HashMap;

/// The names in use in one namespace, each with the last number that was claimed after it.
#[derive(Clone, Default)]
pub(super) struct Taken(HashMap<String, usize>);

impl Taken {
    pub(super) fn of(names: impl IntoIterator<Item = String>) -> Self {
        Self(names.into_iter().map(|name| (name, 1)).collect())
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// `name`, or if that is taken, the first of `name_2`, `name_3`… that is free.
    pub(super) fn free(&self, name: &str) -> String {
        self.numbered(name).0
    }

    /// Takes the [`free`](Self::free) name.
    pub(super) fn claim(&mut self, name: &str) -> String {
        let (free, number) = self.numbered(name);
        self.0.insert(free.clone(), 1);
        if let Some(last) = self.0.get_mut(name) {
            *last = number;
        }
        free
    }

    fn numbered(&self, name: &str) -> (String, usize) {
        let (mut free, mut number) = (name.to_owned(), self.0.get(name).copied().unwrap_or(1));
        while self.has(&free) {
            number += 1;
            free = format!("{}_{number}", name.trim_start_matches("r#"));
        }
        (free, number)
    }
}
