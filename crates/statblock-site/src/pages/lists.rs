//! The pages that lead to others: the site's, a pack's, and the list of each kind of definition.

use std::collections::BTreeMap;

use maud::{Markup, html};
use statblock_core::model::{About, EnumId, RuleId};
use statblock_core::print::Printer;
use statblock_core::text::counted;
use statblock_inspect::is_helper;

use super::entry::laid_out;
use super::schema::alias_notes;
use crate::Medium;
use crate::address::{Address, Folder, anchor};
use crate::code;
use crate::file::File;
use crate::frame::{Page, headings};
use crate::phrase::Phrase;
use crate::prose;
use crate::wiki::{Section, Wiki, words};

/// The values of an enum, or fields of a struct, that stand for a missing description.
const MOST_PREVIEWED: usize = 8;

/// The page that the site opens on: that of its only pack, or else a choice of packs.
pub fn front(wikis: &[Wiki], medium: Medium) -> File {
    if let [only] = wikis {
        return overview(only, Folder::root().index(), html! {});
    }
    let page = Page::of_site(medium, Folder::root().index());
    let content = html! {
        h1 { "packs" }
        .cards { @for wiki in wikis {
            @let pack = wiki.pack;
            @let entries = counted(pack.tables.iter().map(|table| table.entries.len()).sum(), "entry");
            @let size = format!("{entries}, {}", counted(Section::Rules.len(pack), "rule"));
            (card(&page, &wiki.home, &wiki.name, &size, &pack.about))
        } }
    };
    page.finish("packs", content)
}

/// What is served where there is no page.
pub fn missing(path: &str, medium: Medium) -> String {
    let page = Page::of_site(medium, Folder::root().index()).below(path);
    let content = html! {
        h1 { "No such page" }
        p { "The packs have nothing at " code { (path) } ". " a href="/" { "Start from the top." } }
    };
    page.finish("No such page", content).text
}

/// A pack's own page.
pub fn home(wiki: &Wiki, is_one_of_several: bool) -> File {
    let way_up = html! {
        @if is_one_of_several { nav.trail { a href="../index.html" { "← All packs" } } }
    };
    overview(wiki, wiki.home.index(), way_up)
}

fn card(page: &Page, folder: &Folder, title: &str, size: &str, about: &About) -> Markup {
    html! {
        a href=(page.href(&folder.index())) {
            b.capital { (title) } " " (size)
            @if about.doc.is_some() { " " span { (prose::summary(about)) } }
        }
    }
}

fn overview(wiki: &Wiki, address: Address, way_up: Markup) -> File {
    let pack = wiki.pack;
    let page = Page::new(wiki, address).described(prose::summary(&pack.about));
    let title = &wiki.name;
    let is_reference = |section: &Section| *section != Section::Rules && section.len(pack) > 0;
    let reference: Vec<Section> = Section::ALL.into_iter().filter(is_reference).collect();
    let section_card = |section: Section| {
        let size = counted(section.len(pack), section.noun());
        card(&page, &wiki.section(section), &section.title(), &size, &About::default())
    };
    let content = html! {
        (way_up)
        h1 { (title) }
        (prose::about(&pack.about))
        @if let [bases @ .., _] = &pack.layers[..] {
            @if !bases.is_empty() { p.note { "It extends " (words(&bases.join(", "))) "." } }
        }
        .cards {
            @for (id, table) in wiki.tables() {
                @let size = counted(table.entries.len(), "entry");
                (card(&page, &wiki.table_folder(id), &words(&table.key), &size, &table.about))
            }
            @if Section::Rules.len(pack) > 0 { (section_card(Section::Rules)) }
        }
        @if !reference.is_empty() {
            h2 { "For authors and modders" }
            .cards { @for section in reference { (section_card(section)) } }
        }
    };
    page.finish(title, content)
}

/// The list of one kind of definition.
pub fn list(wiki: &Wiki, section: Section) -> File {
    let pack = wiki.pack;
    let page = Page::new(wiki, wiki.section(section).index());
    let body = match section {
        Section::Rules => rules(wiki, &page),
        Section::Enums => index(
            &page,
            pack.enums.iter().enumerate().map(|(id, declared)| {
                let link = Phrase::link(words(&declared.key), wiki.enum_page(EnumId(id)));
                (
                    link,
                    described(
                        &declared.about,
                        declared.variants.iter().map(|variant| &variant.key),
                    ),
                )
            }),
        ),
        Section::Structs => index(
            &page,
            wiki.structs().map(|(id, declared)| {
                let link = Phrase::link(words(&declared.key), wiki.struct_page(id));
                (link, described(&declared.about, declared.fields.iter().map(|field| &field.key)))
            }),
        ),
        Section::Constants => constants(wiki, &page),
        Section::Checks => html! {
            p.note { "What the pack asserts about itself. It builds only while these hold, but for those that are warnings." }
            @for check in &pack.checks {
                h2.capital id=(anchor(&check.key)) { (words(&check.key)) }
                (prose::about(&check.about))
                (code::html(wiki, &Printer::new(wiki.pack).check(check), &page))
            }
        },
    };
    let content = html! { (page.trail(None, html! {})) h1 { (section.title()) } (body) };
    page.finish(&section.title(), content)
}

fn described<'a>(about: &About, parts: impl ExactSizeIterator<Item = &'a String>) -> String {
    if about.doc.is_some() {
        return prose::summary(about);
    }
    let more = if parts.len() > MOST_PREVIEWED { ", …" } else { "" };
    parts.take(MOST_PREVIEWED).map(|key| words(key)).collect::<Vec<_>>().join(", ") + more
}

fn index(page: &Page, rows: impl Iterator<Item = (Phrase, String)>) -> Markup {
    html! {
        .sheet { table.index { tbody { @for (link, text) in rows {
            tr { th scope="row" { (page.show(&link)) } td { (text) } }
        } } } }
    }
}

/// The rules by the files that hold them, which is how their author groups them.
fn rules(wiki: &Wiki, page: &Page) -> Markup {
    let pack = wiki.pack;
    let mut by_topic: BTreeMap<&str, Vec<RuleId>> = BTreeMap::new();
    let (helpers, public): (Vec<_>, Vec<_>) = wiki.rules().partition(|(_, rule)| is_helper(rule));
    for (id, rule) in public {
        let file = &pack.sources[rule.span.file].relative;
        let name = file.rsplit('/').next().unwrap_or(file).trim_end_matches(".toml");
        by_topic.entry(name).or_default().push(id);
    }
    let row = |&id: &RuleId| match pack[id].about.doc {
        Some(_) => (wiki.rule_link(id), prose::summary(&pack[id].about)),
        None => (wiki.rule_link(id), Printer::new(pack).signature(&pack[id]).to_string()),
    };
    html! {
        @for (topic, rules) in &by_topic {
            @if by_topic.len() > 1 { h2.capital { (words(topic)) } }
            (index(page, rules.iter().map(row)))
        }
        @if !helpers.is_empty() {
            h2 { "Helpers" }
            details {
                summary { (counted(helpers.len(), "step")) " that the rules above, or the game's code, are made of" }
                (index(page, helpers.iter().map(|(id, _)| row(id))))
            }
        }
    }
}

fn constants(wiki: &Wiki, page: &Page) -> Markup {
    html! {
        .sheet { table.index {
            (headings(&["constant", "value", "notes"]))
            tbody { @for constant in &wiki.pack.consts {
                tr id=(anchor(&constant.key)) {
                    th scope="row" {
                        (words(&constant.key)) " "
                        code.type { (page.show(&wiki.type_phrase(&constant.ty, &constant.bounds))) }
                    }
                    td { (laid_out(wiki, page, wiki.pack.typed(&constant.value, &constant.ty))) }
                    td.remarks { (prose::about(&constant.about)) (alias_notes(wiki, page, &constant.bounds)) }
                }
            } }
        } }
    }
}
