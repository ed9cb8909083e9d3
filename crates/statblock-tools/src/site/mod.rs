//! The static site that `statblock doc` writes.
//!
//! [`build`] makes every file in memory, and only [`publish`] touches the disk. All content is in
//! the markup, which `maud` escapes; the scripts in `assets/` add search, sorting and selectors.

mod address;
mod calls;
mod chart;
mod choices;
mod code;
mod file;
mod frame;
mod odds;
mod pages;
mod phrase;
mod prose;
mod publish;
mod search;
mod values;
mod wiki;

use statblock_core::model::Pack;

pub use file::File;
pub use publish::{Changes, publish};
use wiki::Wiki;

/// The site for `packs`, whose names differ.
pub fn build(packs: &[Pack]) -> Vec<File> {
    let mut wikis: Vec<Wiki> = packs.iter().map(Wiki::new).collect();
    wikis.sort_by_key(|wiki| &wiki.pack.name);
    let mut files = vec![pages::front(&wikis), search::index(&wikis)];
    files.extend(frame::assets());
    for wiki in &wikis {
        files.extend(pages::of_pack(wiki, wikis.len() > 1));
    }
    files
}
