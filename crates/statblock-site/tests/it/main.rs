//! Tests of the site, a module for each topic.

mod language;
mod pages;
mod served;
#[path = "../../../statblock-inspect/tests/it/support.rs"]
mod support;

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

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

    /// Follows every link, and counts them.
    fn assert_links_lead_somewhere(&self) -> usize {
        let files = &self.0;
        let mut followed = 0;
        for (path, html) in files {
            let starts = [" href=\"", " src=\""].iter().flat_map(|start| html.split(start).skip(1));
            for link in starts.map(|rest| rest.split('"').next().unwrap()) {
                if link.starts_with("https://example.com/") {
                    continue;
                }
                let (file, part) = link.split_once('#').unwrap_or((link, ""));
                let mut target = PathBuf::from(path);
                let way = if file.is_empty() { PathBuf::new() } else { Path::new("..").join(file) };
                for step in way.components() {
                    if step == Component::ParentDir {
                        target.pop();
                    } else {
                        target.push(step);
                    }
                }
                let found =
                    files.get(&target.to_str().unwrap().replace('\\', "/")).is_some_and(|target| {
                        part.is_empty()
                            || part.contains('=')
                            || target.contains(&format!(" id=\"{part}\""))
                    });
                assert!(found, "{path} links to {link}");
                followed += 1;
            }
        }
        followed
    }

    #[track_caller]
    fn assert_says(&self, page: &str, parts: &[&str]) {
        assert_has(&self.text(page), parts);
    }
}
