//! Writing a pack's `.po` files, and keeping what translators wrote in them.

mod comments;

use std::collections::{HashMap, HashSet};

use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions, parse_po, stringify_po};
use statblock_core::load::{Input, LOCALES};
use statblock_core::model::{Locale, Message, Pack};
use statblock_core::source::LayerId;

use crate::{Change, Splice, Spliced};

const FUZZY: &str = "fuzzy";

/// One language's file, brought up to date.
pub struct Update {
    /// The language.
    pub tag: String,
    /// The file, whose text may be as it was.
    pub change: Change,
    /// How many texts it has.
    pub texts: usize,
    /// How many of those have no translation.
    pub missing: usize,
    /// How many have one that a translator must look over.
    pub fuzzy: usize,
}

/// The file of each language but the first, for the pack that `input` compiled to.
///
/// An overlay's has its own texts, and those of its bases if it adds the language.
pub fn update(pack: &Pack, input: &Input) -> Vec<Update> {
    pack.texts.locales.iter().skip(1).map(|locale| update_one(pack, input, locale)).collect()
}

fn update_one(pack: &Pack, input: &Input, Locale { tag, span }: &Locale) -> Update {
    let layer = LayerId(input.layers.len() - 1);
    let catalog =
        input.catalogs.iter().find(|catalog| catalog.file.layer == layer && catalog.is_for(tag));
    let old = catalog.map(|catalog| &catalog.file);
    let old_text = old.map_or("", |file| file.text());
    let (parseable, last_comments) = comments::protect(old_text);
    let mut file: PoFile = parse_po(&parseable).expect("the compiler has read it");
    complete_headers(&mut file.headers, &pack.name, tag);

    // Of two items for one text, the live one counts.
    file.items.sort_by_key(|item| item.obsolete);
    let mut stock = Stock::new(std::mem::take(&mut file.items));
    let homes: HashSet<_> =
        stock.items.iter().flatten().map(|item| (home(pack, item), item.msgid.clone())).collect();
    let is_own = |message: &&Message| {
        [message.span, *span].iter().any(|place| input.layer(*place) == layer)
            || stock.by_key.contains_key(&message.key)
            || homes.contains(&(Message::stem(&message.key), message.text.to_string()))
    };
    let generated =
        pack.texts.messages.iter().filter(|message| pack.used_pack(message.span).is_none());
    let mut messages: Vec<&Message> =
        generated.filter(|message| !message.text.is_empty()).filter(is_own).collect();
    messages.sort_by_key(|message| &message.key);
    let found = stock.claim(pack, &messages);
    file.items =
        messages.iter().zip(found).map(|(message, old)| item(pack, message, old)).collect();

    let missing = file.items.iter().filter(|item| !is_translated(item)).count();
    let fuzzy = file
        .items
        .iter()
        .filter(|item| is_translated(item) && item.flags.iter().any(|flag| flag == FUZZY))
        .count();
    let left_over = stock
        .items
        .into_iter()
        .flatten()
        .filter(|item| is_translated(item) || comments::has_any(item));
    // Gettext refuses an obsolete item that repeats another.
    let mut taken: HashSet<_> =
        file.items.iter().map(|item| (item.msgctxt.clone(), item.msgid.clone())).collect();
    for mut item in left_over {
        while !taken.insert((item.msgctxt.clone(), item.msgid.clone())) {
            *item.msgctxt.get_or_insert_default() += " (unused)";
        }
        file.items.push(PoItem { obsolete: true, ..item });
    }

    let mut text = comments::restore(&stringify_po(&file, &SerializeOptions::default()));
    if !last_comments.is_empty() {
        text.extend(["\n", &last_comments]);
    }
    let change = Change {
        path: old.map_or_else(
            || input.layers[layer.0].folder.join(LOCALES).join(format!("{tag}.po")),
            |catalog| catalog.path.clone(),
        ),
        old: old.map(|_| old_text.to_owned()),
        spliced: Spliced::new(old_text, vec![Splice { range: 0..old_text.len(), text, cause: () }]),
    };
    Update { tag: tag.clone(), change, texts: messages.len(), missing, fuzzy }
}

fn is_translated(item: &PoItem) -> bool {
    item.msgstr.iter().any(|wording| !wording.is_empty())
}

/// Adds what `msgfmt --check` asks for. There is no date, so that the file changes only with the pack.
fn complete_headers(headers: &mut Vec<Header>, name: &str, tag: &str) {
    const CONTENT_TYPE: (&str, &str) = ("Content-Type", "text/plain; charset=UTF-8");
    for header in headers.iter_mut().filter(|own| own.key.eq_ignore_ascii_case(CONTENT_TYPE.0)) {
        CONTENT_TYPE.1.clone_into(&mut header.value);
    }
    for (key, value) in [
        ("Project-Id-Version", name),
        ("PO-Revision-Date", ""),
        ("Last-Translator", ""),
        ("Language-Team", ""),
        ("Language", &tag.replace('-', "_")),
        ("MIME-Version", "1.0"),
        CONTENT_TYPE,
        ("Content-Transfer-Encoding", "8bit"),
    ] {
        if headers.iter().all(|header| !header.key.eq_ignore_ascii_case(key)) {
            headers.push(Header { key: key.to_owned(), value: value.to_owned() });
        }
    }
}

/// The items of a file as it was, each of which can serve one message. One with plural forms
/// serves none, and so becomes obsolete.
struct Stock {
    items: Vec<Option<PoItem>>,
    by_key: HashMap<String, Vec<usize>>,
    by_text: HashMap<String, Vec<usize>>,
}

impl Stock {
    fn new(items: Vec<PoItem>) -> Self {
        let (mut by_key, mut by_text) = <(HashMap<_, Vec<_>>, HashMap<_, Vec<_>>)>::default();
        for (position, item) in
            items.iter().enumerate().rev().filter(|(_, item)| item.msgid_plural.is_none())
        {
            by_key.entry(item.msgctxt.clone().unwrap_or_default()).or_default().push(position);
            if is_translated(item) {
                by_text.entry(item.msgid.clone()).or_default().push(position);
            }
        }
        Self { items: items.into_iter().map(Some).collect(), by_key, by_text }
    }

    /// For each message its own item; or else one that has moved to it, as after a rename; or one with
    /// its key; or one with its text.
    fn claim(&mut self, pack: &Pack, messages: &[&Message]) -> Vec<Option<PoItem>> {
        let Self { items, by_key, by_text } = self;
        let own = |message: &&Message| {
            let mut places = by_key.get(&message.key)?.iter().rev();
            places.find_map(|at| items[*at].take_if(|item| item.msgid == *message.text))
        };
        let mut found: Vec<Option<PoItem>> = messages.iter().map(own).collect();
        let mut by_move: HashMap<(String, String), Vec<usize>> = HashMap::new();
        for (at, item) in items.iter().enumerate().rev() {
            let Some(item) = item.as_ref().filter(|item| item.msgid_plural.is_none()) else {
                continue;
            };
            by_move.entry((home(pack, item), item.msgid.clone())).or_default().push(at);
        }
        for (slot, message) in found.iter_mut().zip(messages).filter(|(slot, _)| slot.is_none()) {
            let places = by_move.get_mut(&(Message::stem(&message.key), message.text.to_string()));
            *slot = places.and_then(Vec::pop).and_then(|at| items[at].take());
        }
        let names: [fn(&Message) -> &str; 2] = [|message| &message.key, |message| &message.text];
        for (index, name) in [by_key, by_text].into_iter().zip(names) {
            for (slot, message) in found.iter_mut().zip(messages).filter(|(slot, _)| slot.is_none())
            {
                let Some(places) = index.get_mut(name(message)) else { continue };
                *slot = std::iter::from_fn(|| places.pop()).find_map(|at| items[at].take());
            }
        }
        found
    }
}

/// The field or constant that an item is for, by its present name.
fn home(pack: &Pack, item: &PoItem) -> String {
    Message::stem(&pack.current_text_key(item.msgctxt.as_deref().unwrap_or_default()))
}

fn item(pack: &Pack, message: &Message, old: Option<PoItem>) -> PoItem {
    let mut item =
        old.unwrap_or_else(|| PoItem { msgstr: MsgStr::Singular(String::new()), ..PoItem::new(2) });
    if (item.msgid != *message.text || home(pack, &item) != Message::stem(&message.key))
        && is_translated(&item)
        && item.flags.iter().all(|flag| flag != FUZZY)
    {
        item.flags.push(FUZZY.to_owned());
        if item.msgid != *message.text {
            comments::note_previous(&mut item);
        }
    }
    let lines = message.docs.iter().flat_map(|doc| doc.split(['\n', '\r'])).map(str::trim);
    PoItem {
        msgctxt: Some(message.key.clone()),
        msgid: message.text.to_string(),
        extracted_comments: lines.filter(|line| !line.is_empty()).map(str::to_owned).collect(),
        references: [pack.sources[message.span.file].relative.replace(char::is_whitespace, "_")]
            .into(),
        obsolete: false,
        ..item
    }
}
