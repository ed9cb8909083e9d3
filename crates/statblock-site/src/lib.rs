//! The site that `statblock doc` writes or serves.
//!
//! A [`Site`] makes its files in memory, all at once or one on demand, and only [`publish`] touches
//! the disk. All content is in the markup, which `maud` escapes; the scripts in `assets/` add
//! search, sorting, plots and dials.
//!
//! This crate serves the `statblock` command. Its API is unstable, and may change in any release.

mod address;
mod ask;
mod calls;
mod chart;
mod code;
mod dials;
mod file;
mod frame;
mod grid;
mod pages;
mod phrase;
mod prose;
mod publish;
mod search;
mod values;
mod wiki;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde_json::Value as Json;
use statblock_core::model::Pack;
use statblock_core::stack::on_large_stack;
use statblock_disk::failure::{Failure, Outcome};

pub use file::File;
use pages::{Pages, Route};
pub use publish::{Changes, publish};
use wiki::Wiki;

/// Each thread may need much memory for the odds of a rule.
const MOST_THREADS: usize = 8;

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
    ///
    /// # Errors
    /// If no thread can be started.
    pub fn files(&self) -> Outcome<Vec<File>> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let pool = ThreadPoolBuilder::new().num_threads(cores.min(MOST_THREADS));
        let run = |thread: rayon::ThreadBuilder| on_large_stack(|| thread.run());
        (pool.build_scoped(run, |pool| pool.install(|| self.make_files())))
            .map_err(|cause| Failure::Io(format!("can't start a thread: {cause}")))
    }

    fn make_files(&self) -> Vec<File> {
        let mut files = vec![pages::front(&self.wikis, self.medium), search::index(&self.wikis)];
        files.extend(frame::assets());
        for wiki in &self.wikis {
            let pages = Pages::for_all(wiki, self.wikis.len() > 1);
            let routes: Vec<Route> = Route::all(wiki).collect();
            // A rule's page may take a thousand times the work of another, so threads take them singly.
            let made: Vec<Vec<File>> =
                routes.par_iter().with_max_len(1).map(|route| pages.files(route)).collect();
            files.extend(made.into_iter().flatten());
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
                let (wiki, route) = self.route_to(path)?;
                Pages::for_one(wiki, self.wikis.len() > 1).files(&route)
            }
        };
        files.into_iter().find(|file| file.path() == path)
    }

    /// The address that is meant by one that lacks its last `/` or its `.html`, if there is such a page.
    pub fn completed(&self, path: &str) -> Option<String> {
        let endings = [("/", "/index.html"), (".html", ".html")];
        let found =
            endings.iter().find(|(_, file)| self.route_to(&format!("{path}{file}")).is_some());
        found.map(|(ending, _)| format!("{path}{ending}"))
    }

    /// What stands at `path` if no file does. It refreshes as any other page, since the next save
    /// may bring that file back.
    pub fn missing(&self, path: &str) -> String {
        pages::missing(path, self.medium)
    }

    /// The reply to the served page at `path` when it asks for odds: those of a rule with its dials
    /// set as `form` has them, or those of an expression. There is none if no such page asks.
    pub fn answer(&self, path: &str, form: &[(String, String)]) -> Option<Json> {
        let (wiki, route) = self.route_to(path)?;
        match route {
            Route::Rule(rule) => Some(ask::call(wiki, rule, form)),
            Route::Ask => Some(ask::expression(wiki, form)),
            _ => None,
        }
    }

    fn route_to(&self, path: &str) -> Option<(&Wiki<'p>, Route<'p>)> {
        let wiki = self.wikis.iter().find(|wiki| path.starts_with(wiki.home.as_str()))?;
        Some((wiki, Route::all(wiki).find(|route| route.address(wiki).as_str() == path)?))
    }
}
