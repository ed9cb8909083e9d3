//! Keeping `was` up to date, so that saves still load.

use statblock_core::index::Symbol;
use statblock_core::name::canonical;

use super::{Analysed, OldKey, Site};
use crate::section;
use crate::{Document, Editor, Literal, Node, Splice, Spliced};
use statblock_disk::failure::{Failure, Outcome};

/// A declaration that may have `was`.
pub struct Owner {
    /// Where its name starts.
    start: usize,
    declaration: Declaration,
}

/// How a declaration is written.
enum Declaration {
    /// As an entry of this table.
    Entry(String),
    /// As an enum's value: a string, or a table with `name`.
    Variant,
    /// As a field in this section and of this definition: a type, or a table with `type`.
    Field(&'static str, String),
    /// As a field too, but in the `fields` of an enum's value.
    NamedField,
}

impl Owner {
    /// What is declared at `site`, if saves or sheets know it by its key.
    pub fn at(packs: &[&Analysed], site: &Site) -> Option<Self> {
        let declaration = packs.iter().find_map(|pack| {
            let model = pack.analysis.model();
            match pack.analysis.index().symbol(pack.declaration(site)?)? {
                Symbol::Entry(table, _) => Some(Declaration::Entry(model[table].key.clone())),
                Symbol::Variant(..) => Some(Declaration::Variant),
                Symbol::TableField(id, _) => {
                    Some(Declaration::Field("table", model[id].key.clone()))
                }
                Symbol::Rule(id) => Some(Declaration::Field(
                    "table",
                    model[model[id].owner.as_ref()?.table].key.clone(),
                )),
                Symbol::StructField(id, _) if model[id].inline_in.is_some() => {
                    Some(Declaration::NamedField)
                }
                Symbol::StructField(id, _) => {
                    Some(Declaration::Field("struct", model[id].key.clone()))
                }
                _ => None,
            }
        })?;
        Some(Self { start: site.start, declaration })
    }
}

/// The further splices of `text` that the `owners` in it need, once `names` has renamed them.
pub fn update(
    text: &str,
    names: &[Splice],
    owners: &[Owner],
    (old, new): (&str, &str),
    old_key: OldKey,
) -> Outcome<Vec<Splice>> {
    // The editor copies dotted keys, so it has to see them renamed.
    let renamed = Spliced::new(text, names.to_vec());
    let mut added = Vec::new();
    for Owner { start, declaration } in owners {
        let start = forward(&renamed.splices, *start);
        let unreadable =
            || Failure::Content(format!("mend the TOML where `{old}` is declared first"));
        let (document, base) = section::parse(&renamed.text, start).ok_or_else(unreadable)?;
        let node = match declaration {
            Declaration::Entry(table) => document.find([table.as_str(), new]),
            Declaration::Field(section, owner) => {
                let path = ["patch", section, owner, "fields", new];
                document.find(path[1..].iter().copied()).or_else(|| document.find(path))
            }
            Declaration::Variant => element_at(&document, &document.root, start - base),
            Declaration::NamedField => element_at(&document, &document.root, start - base)
                .and_then(|value| Some(value.get("fields")?.1.get(new)?.1)),
        };
        let is_field = matches!(declaration, Declaration::Field(..) | Declaration::NamedField);
        let node = node.ok_or_else(unreadable)?;

        let was = node.get("was").map(|(name, was)| (name, was.literal()));
        let before: Vec<Literal> =
            was.iter().flat_map(|line| line.1.texts()).map(Into::into).collect();
        let mut keys = before.clone();
        keys.retain(|key| key.as_text().is_none_or(|key| canonical(key) != new));
        keys.extend((old_key == OldKey::Keep).then(|| old.into()));

        let mut editor: Editor = Editor::new(&document);
        let name = was.as_ref().map_or("was", |(name, _)| name);
        if keys == before {
            continue;
        } else if keys.is_empty() {
            editor.unset(node, name);
        } else if node.literal().as_text().is_some() {
            // The range of a field has its key too.
            let written = document.ranges(node).remove(0);
            let equals = renamed.text[base..][written.clone()].find('=').filter(|_| is_field);
            let value =
                &renamed.text[base..][written.start + equals.map_or(0, |at| at + 1)..written.end];
            let string = written.end - value.trim_start().len()..written.end;
            let opening = if is_field { "{ type = " } else { "{ name = " };
            editor.replace(string.start..string.start, opening);
            editor.replace(string.end..string.end, format!(", was = {} }}", Literal::List(keys)));
        } else {
            editor.set(node, name, &Literal::List(keys));
        }
        added.extend(editor.finish().into_iter().map(|splice| {
            let [start, end] = [splice.range.start, splice.range.end]
                .map(|offset| backward(&renamed.splices, base + offset));
            Splice { range: start..end, ..splice }
        }));
    }
    Ok(added)
}

/// The element of an array that is written around `offset`.
fn element_at<'d>(document: &Document, node: &'d Node, offset: usize) -> Option<&'d Node> {
    let holds = |node: &&Node| document.ranges(node).iter().any(|range| range.contains(&offset));
    let inner = || node.pairs().find_map(|(_, inner)| element_at(document, inner, offset));
    node.elements().iter().find(holds).or_else(inner)
}

/// Where an offset that is inside none of `splices` is after them.
fn forward(splices: &[Splice], offset: usize) -> usize {
    let before = splices.iter().take_while(|splice| splice.range.end <= offset);
    before.fold(offset, |offset, splice| offset + splice.text.len() - splice.range.len())
}

/// The way back.
fn backward(splices: &[Splice], mut offset: usize) -> usize {
    for splice in splices {
        if offset < splice.range.start + splice.text.len() {
            break;
        }
        offset = offset + splice.range.len() - splice.text.len();
    }
    offset
}
