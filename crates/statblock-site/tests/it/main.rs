//! Tests of the site, a module for each topic.

mod language;
mod pages;
mod served;
#[path = "../../../statblock-inspect/tests/it/support.rs"]
mod support;

use std::collections::BTreeMap;

use statblock_site::{Medium, Site};
use support::{Folder, assert_has};

/// The text of each file of a site, by its path.
struct Pages(BTreeMap<String, String>);

/// The site of the packs in `data`.
fn written(folder: Folder) -> Pages {
    let files = Site::new(&folder.packs("data"), Medium::Files).files().unwrap();
    Pages(files.into_iter().map(|file| (file.path().to_owned(), file.text)).collect())
}

/// What the content of a page says, with one space wherever there are tags.
fn text_of(html: &str) -> String {
    let content = html.split("<main").nth(1).unwrap().split('<');
    let texts = content.flat_map(|part| part.split_once('>').unwrap().1.split_whitespace());
    texts.collect::<Vec<_>>().join(" ")
}

impl Pages {
    fn text(&self, page: &str) -> String {
        text_of(&self.0[&format!("{page}.html")])
    }

    #[track_caller]
    fn assert_says(&self, page: &str, parts: &[&str]) {
        assert_has(&self.text(page), parts);
    }
}
