//! A module for each kind of page, or large part of one.

mod block;
mod entry;
mod lists;
mod rule;
mod schema;
mod table;
mod users;
mod yields;

pub use lists::front;

use super::file::File;
use super::odds::RuleOdds;
use super::wiki::Wiki;
use crate::inspect::References;

/// Every file in a pack's folder.
pub fn of_pack(wiki: &Wiki, is_one_of_several: bool) -> Vec<File> {
    let mut files = lists::files(wiki, is_one_of_several);
    files.extend(schema::files(wiki));

    let odds = RuleOdds::of_all(wiki.pack);
    for (odds, callers) in odds.iter().zip(&rule::callers(wiki.pack)) {
        files.extend(rule::files(wiki, odds, callers));
    }

    let references = References::of(wiki.pack);
    let mut yields = yields::Yields::new(wiki, &odds);
    for (id, _) in wiki.tables() {
        files.extend(table::files(wiki, id));
        files.extend(entry::files(wiki, id, &references, &mut yields));
    }
    files
}
