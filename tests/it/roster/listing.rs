//! Every figure of whichever entries the bestiary was built with.

use statblock_bestiary::{nethack, omega};

/// A line for each monster and item: its table and key, a colon, and its fields.
pub fn entries() -> Vec<String> {
    let mut lines = Vec::new();
    macro_rules! list {
        ($($table:ty),*) => {$(
            let line = |id: &$table| format!("{} {id}: {:?}", stringify!($table), id.get());
            lines.extend(<$table>::ALL.iter().map(line));
        )*};
    }
    list!(nethack::MonsterId, nethack::ItemId, omega::MonsterId, omega::ItemId);
    lines
}
