//! What surrounds the content of every page.

use maud::{Markup, html};

use super::Medium;
use super::address::{Address, Folder};
use super::file::File;
use super::phrase::Phrase;
use super::wiki::{Section, Wiki, words};

/// The tables in the top bar. The pack's own page has them all.
const MOST_TABLES: usize = 12;

const STYLE: &str = concat!(include_str!("assets/frame.css"), include_str!("assets/content.css"));
const SCRIPT: &str = concat!(
    include_str!("assets/frame.js"),
    include_str!("assets/text.js"),
    include_str!("assets/place.js"),
    include_str!("assets/live.js"),
    include_str!("assets/rank.js"),
    include_str!("assets/search.js"),
    include_str!("assets/graph.js"),
    include_str!("assets/filter.js"),
    include_str!("assets/plot.js"),
    include_str!("assets/table.js"),
    include_str!("assets/curve.js"),
    include_str!("assets/odds.js"),
);

/// The style sheet and the script that every page loads.
pub fn assets() -> [File; 2] {
    [("site.css", STYLE), ("site.js", SCRIPT)]
        .map(|(name, text)| File::new(Folder::root().file(name), &text.replace('\r', "")))
}

/// The head of a table.
pub fn headings(columns: &[&str]) -> Markup {
    html! { thead { tr { @for column in columns { th scope="col" { (column) } } } } }
}

/// A page that is being written.
pub struct Page<'a> {
    wiki: Option<&'a Wiki<'a>>,
    address: Address,
    root: String,
    description: String,
    data: Option<Address>,
    medium: Medium,
    /// The `id` that the skip link leads to, and its label.
    skip: (&'static str, &'static str),
}

impl<'a> Page<'a> {
    /// A page about a pack.
    pub fn new(wiki: &'a Wiki<'a>, address: Address) -> Self {
        Self { wiki: Some(wiki), ..Self::of_site(wiki.medium, address) }
    }

    /// A page about the whole site.
    pub fn of_site(medium: Medium, address: Address) -> Self {
        let (root, skip) = (address.root(), ("content", "Skip to content"));
        Self { wiki: None, address, root, description: String::new(), data: None, medium, skip }
    }

    /// For a page that is served at `path`, whatever its own address.
    pub fn below(self, path: &str) -> Self {
        Self { root: "../".repeat(path.matches('/').count()), ..self }
    }

    /// Has the skip link lead further than the start of the content.
    pub fn skipping_to(self, id: &'static str, label: &'static str) -> Self {
        Self { skip: (id, label), ..self }
    }

    /// Sets what a preview of a link to the page says.
    pub fn described(self, description: String) -> Self {
        Self { description, ..self }
    }

    /// Has the page load a script of data.
    pub fn with_data(self, script: Option<Address>) -> Self {
        Self { data: script, ..self }
    }

    /// An address as this page reaches it.
    pub fn href(&self, address: &Address) -> String {
        format!("{}{}", self.root, address.as_str())
    }

    pub fn show(&self, phrase: &Phrase) -> Markup {
        phrase.html(&self.root)
    }

    /// Phrases as a row of small labels.
    pub fn chips(&self, phrases: impl IntoIterator<Item = Phrase>) -> Markup {
        html! { ul.chips { @for phrase in phrases { li { (self.show(&phrase)) } } } }
    }

    /// The links down to this page's parent, and after them `beside`.
    pub fn trail(&self, parent: Option<Phrase>, beside: Markup) -> Markup {
        let home = self.wiki.map(|wiki| Phrase::link(&wiki.name, wiki.home.index()));
        let steps = Phrase::joined(home.into_iter().chain(parent), " › ");
        html! {
            nav.trail aria-label="Nearby pages" { span { (self.show(&steps)) } div { (beside) } }
        }
    }

    /// The whole page.
    pub fn finish(&self, title: &str, content: Markup) -> File {
        let pack = self.wiki.map(|wiki| &wiki.name).filter(|pack| *pack != title);
        let version = match self.medium {
            Medium::Files => None,
            Medium::Served { version } => Some(version),
        };
        let root = &self.root;
        let html = html! {
            html lang="en" data-root=(root) data-pack=[self.wiki.map(|wiki| wiki.home.as_str())]
                data-version=[version] {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) @if let Some(pack) = pack { " · " (pack) } }
                    @if !self.description.is_empty() {
                        meta name="description" content=(self.description);
                    }
                    link rel="stylesheet" href={ (root) "site.css" };
                    // Not deferred, so that the chosen theme holds from the first paint.
                    script src={ (root) "site.js" } {}
                    @if let Some(data) = &self.data { script defer src=(self.href(data)) {} }
                }
                body {
                    a #skip .skip href={ "#" (self.skip.0) } { (self.skip.1) }
                    (self.top_bar())
                    main #content tabindex="-1" { (content) }
                }
            }
        };
        File::page(self.address.clone(), html)
    }

    fn top_bar(&self) -> Markup {
        let (brand, home) = match self.wiki {
            Some(wiki) => (wiki.name.clone(), wiki.home.index()),
            None => ("packs".to_owned(), Folder::root().index()),
        };
        html! {
            header.top {
                a.brand.capital href=(self.href(&home)) { (brand) }
                nav aria-label="Sections" {
                    @for (title, folder) in self.wiki.into_iter().flat_map(destinations) {
                        @let is_here = self.address.as_str().starts_with(folder.as_str());
                        a.capital href=(self.href(&folder.index()))
                            aria-current=[is_here.then_some("true")] { (title) }
                    }
                    @if let Some(ask) = self.wiki.filter(|_| self.medium != Medium::Files).map(Wiki::ask_page) {
                        a href=(self.href(&ask)) aria-current=[(ask == self.address).then_some("true")] { "Ask" }
                    }
                }
                .search.needs-js role="search" {
                    input #search type="text" role="combobox" placeholder="Search"
                        aria-label="Search" aria-controls="hits" aria-expanded="false"
                        aria-keyshortcuts="/" autocomplete="off" spellcheck="false";
                    kbd aria-hidden="true" { "/" }
                    #found hidden tabindex="-1" {
                        #hits role="listbox" aria-label="Results" {}
                        p role="status" {}
                    }
                }
                button #theme .button.needs-js type="button" aria-label="Switch light and dark" {
                    "◐"
                }
            }
        }
    }
}

/// What a player browses. The pack's own page leads to its types, constants and checks.
fn destinations(wiki: &Wiki) -> Vec<(String, Folder)> {
    let tables = wiki.tables().take(MOST_TABLES);
    let sections = [Section::Rules].into_iter().filter(|section| section.len(wiki.pack) > 0);
    (tables.map(|(id, table)| (words(&table.key), wiki.table_folder(id))))
        .chain(sections.map(|section| (section.title(), wiki.section(section))))
        .collect()
}
