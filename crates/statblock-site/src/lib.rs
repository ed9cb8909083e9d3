//! The site that `statblock doc` writes or serves.
//!
//! A [`Site`] makes its files in memory, all at once or one on demand, and only [`publish`] touches
//! the disk. All content is in the markup, which `maud` escapes; the scripts in `assets/` add
//! search, sorting, plots and dials.

mod address;
mod answer;
mod ask;
mod calls;
mod chart;
mod code;
mod dials;
mod file;
mod frame;
mod odds;
mod pages;
mod phrase;
mod prose;
mod publish;
mod search;
mod threads;
mod values;
mod wiki;

use serde_json::Value as Json;
use statblock_core::model::Pack;

pub use file::File;
use pages::{Pages, Route};
pub use publish::{Changes, publish};
use wiki::Wiki;

/// How a site reaches its readers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// As files, which hold odds for as many inputs as a budget allows.
    Files,
    /// From a server, which answers for any input. An open page asks it for the version of the
    /// content, and refreshes when that is no longer this one.
    Served {
        /// The version of the content.
        version: u64,
    },
}

/// The site for some packs.
pub struct Site<'p> {
    wikis: Vec<Wiki<'p>>,
    medium: Medium,
}

impl<'p> Site<'p> {
    /// The site for `packs`, whose names differ. No page is made yet.
    pub fn new(packs: &'p [Pack], medium: Medium) -> Self {
        let mut wikis: Vec<Wiki> = packs.iter().map(|pack| Wiki::new(pack, medium)).collect();
        wikis.sort_by_key(|wiki| &wiki.pack.name);
        Self { wikis, medium }
    }

    /// Every file.
    pub fn files(&self) -> Vec<File> {
        let mut files = vec![pages::front(&self.wikis, self.medium), search::index(&self.wikis)];
        files.extend(frame::assets());
        for wiki in &self.wikis {
            let pages = Pages::for_all(wiki, self.wikis.len() > 1);
            let routes: Vec<Route> = Route::all(wiki).collect();
            files.extend(threads::map(&routes, |route| pages.files(route)).into_iter().flatten());
        }
        files
    }

    /// The file at `path` from the site's root, with no work done for any other.
    pub fn file(&self, path: &str) -> Option<File> {
        let files = match path {
            "index.html" => vec![pages::front(&self.wikis, self.medium)],
            search::PATH => vec![search::index(&self.wikis)],
            _ if !path.contains('/') => frame::assets().into(),
            _ => {
                let wiki = self.wiki_at(path)?;
                let route = Route::all(wiki).find(|route| route.address(wiki).as_str() == path)?;
                Pages::for_one(wiki, self.wikis.len() > 1).files(&route)
            }
        };
        files.into_iter().find(|file| file.path() == path)
    }

    /// What stands at `path` if no file does. It refreshes as any other page, since the next save
    /// may bring that file back.
    pub fn missing(&self, path: &str) -> String {
        pages::missing(path, self.medium)
    }

    /// The reply to the served page at `path` when it asks for odds: those of a rule with its dials
    /// set as `form` has them, or those of an expression. There is none if no such page asks.
    pub fn answer(&self, path: &str, form: &[(String, String)]) -> Option<Json> {
        let wiki = self.wiki_at(path)?;
        match Route::all(wiki).find(|route| route.address(wiki).as_str() == path)? {
            Route::Rule(rule) => Some(ask::call(wiki, rule, form)),
            Route::Ask => Some(ask::expression(wiki, form)),
            _ => None,
        }
    }

    fn wiki_at(&self, path: &str) -> Option<&Wiki<'p>> {
        self.wikis.iter().find(|wiki| path.starts_with(wiki.home.as_str()))
    }
}
