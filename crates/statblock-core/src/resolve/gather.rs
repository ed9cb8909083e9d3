//! Definitions, each with its patches.

use std::collections::{HashMap, HashSet};

use super::conflict::{self, Change};
use super::families::Member;
use super::form::Form;
use super::names::{self, former_keys_in};
use super::{lookup, uses};
use crate::diagnostic::{Code, Report};
use crate::load::{Conflicts, Input};
use crate::model::UsedPack;
use crate::sort::CompactSort;
use crate::source::Span;
use crate::syntax::keys::Keys;
use crate::syntax::{Kind, Node, Pair};

/// Pairs the definitions under one top-level key with their patches.
pub struct Gatherer<'g, 'a> {
    pub input: &'g Input,
    /// The packs whose definitions no other may patch.
    pub uses: &'g [UsedPack],
    /// The top-level key, for messages.
    pub section: &'g str,
    pub offspring: &'g Offspring<'a>,
}

/// What families bring to one table.
#[derive(Default)]
pub struct Offspring<'a> {
    pub members: Vec<&'a Member<'a>>,
    /// The places of the families, which are those of their entries too.
    pub families: HashSet<Span>,
    /// The keys of the entries that a family would make but for a patch.
    pub withdrawn: HashSet<&'a str>,
}

/// A named thing and the patches of it, in the order in which they apply.
#[derive(Clone)]
pub struct Definition<'a> {
    pub key: &'a str,
    pub span: Span,
    pub node: &'a Node<'a>,
    pub patches: Vec<&'a Pair<'a>>,
}

impl<'a> Gatherer<'_, 'a> {
    /// The definitions among `defined`, which are in order of key and then of place.
    pub fn definitions(
        &self,
        defined: Vec<&'a Pair<'a>>,
        patches: Vec<&'a Pair<'a>>,
        report: &mut Report,
    ) -> Vec<Definition<'a>> {
        let section = self.section;
        let mut definitions: Vec<Definition<'a>> = Vec::new();
        let mut displaced: HashMap<&str, Vec<Span>> = HashMap::new();
        for pair in defined {
            match definitions.last_mut() {
                Some(first) if first.key == pair.key() && self.overrules(pair.span, first.span) => {
                    let name = format!("{section}.{}", first.key);
                    conflict::overrule(&name, pair.span, first.span, report);
                    displaced.entry(first.key).or_default().push(first.span);
                    (first.span, first.node) = (pair.span, &pair.value);
                }
                Some(first) if first.key == pair.key() => self.defined_again(first, pair, report),
                _ if names::declare(&pair.written, pair.span, report).is_none() => {}
                _ => definitions.push(Definition {
                    key: pair.key(),
                    span: pair.span,
                    node: &pair.value,
                    patches: Vec::new(),
                }),
            }
        }
        let mut former = None;
        for patch in patches {
            let found =
                definitions.binary_search_by(|definition| definition.key.cmp(patch.key())).ok();
            let found = found.or_else(|| {
                let renamed =
                    *former.get_or_insert_with(|| former_keys(&definitions)).get(patch.key())?;
                warn_of_former_key(&definitions[renamed], patch, report);
                Some(renamed)
            });
            let mut rivals =
                found.and_then(|found| displaced.get(definitions[found].key)).into_iter().flatten();
            let is_of_rival = rivals.any(|&rival| self.input.inherits(patch.span, rival));
            match found {
                // It was written for a definition that has lost, and stands only if it comes after the winner.
                Some(found)
                    if is_of_rival && !self.input.inherits(patch.span, definitions[found].span) =>
                {
                    let (target, name) =
                        (&mut definitions[found], format!("{section}.{}", patch.key()));
                    if self.overrules(patch.span, target.span) {
                        conflict::overrule(&name, patch.span, target.span, report);
                        target.patches.push(patch);
                    } else {
                        conflict::overrule(&name, target.span, patch.span, report);
                    }
                }
                Some(found) => self.attach(&mut definitions[found], patch, report),
                // A later pack has put an end to the entry that this was an exception to.
                None if self.offspring.withdrawn.contains(patch.key())
                    && self.input.layers[self.input.layer(patch.span).0].bases.len() + 1
                        < self.input.layers.len() => {}
                None if report.is_excused(patch.key()) => {}
                None => {
                    let message = format!("there is no `{section}.{}` to patch", patch.key());
                    let keys = definitions.iter().map(|definition| definition.key);
                    report.unknown(Code::InvalidPatch, (patch.key(), patch.span), message, keys);
                    patch.value.excuse(report);
                }
            }
        }
        self.add_patches_of_families(&mut definitions);
        definitions
    }

    /// Within one pack, what a family says comes before the exceptions to it.
    fn add_patches_of_families(&self, definitions: &mut [Definition<'a>]) {
        for member in self.offspring.members.iter().filter(|member| !member.patches.is_empty()) {
            let found = definitions
                .binary_search_by(|definition| definition.key.cmp(member.definition.key()));
            let Some(target) = found.ok().map(|found| &mut definitions[found]) else { continue };
            if target.span == member.definition.span {
                target.patches.splice(..0, &member.patches);
                target.patches.compact_sort_by_key(|patch| self.input.layer(patch.span));
            }
        }
    }

    /// Whether what is at `later` wins over what an unrelated pack has at `earlier`. A used pack
    /// is also compiled alone, so it neither wins nor loses.
    fn overrules(&self, later: Span, earlier: Span) -> bool {
        let module =
            |span| self.uses.iter().position(|used| used.layers.contains(&self.input.layer(span)));
        self.input.conflicts == Conflicts::LaterWins
            && module(later) == module(earlier)
            && self.input.layer(later) > self.input.layer(earlier)
            && !self.input.inherits(later, earlier)
    }

    /// Reports a second definition. Either may be the one that others rely on, so both are dropped.
    fn defined_again(&self, first: &mut Definition<'_>, again: &Pair<'_>, report: &mut Report) {
        let section = self.section;
        again.value.excuse(report);
        let dropped = std::mem::replace(&mut first.node, Node::lost());
        dropped.excuse(report);
        // The sections of a table that doesn't parse arrive in pieces.
        if again.value.is_broken() || (dropped.is_broken() && first.span.file == again.span.file) {
            return;
        }
        let fault = report.duplicate(&format!("`{section}.{}`", first.key), again.span, first.span);
        if [again.span, first.span].iter().any(|span| self.offspring.families.contains(span)) {
            fault.help(format!(
                "a family makes this entry; for an exception, write `[patch.{section}.{}]`",
                first.key
            ));
        } else if self.input.inherits(again.span, first.span) {
            fault.help(format!(
                "to change an inherited definition, write `[patch.{section}.{}]`",
                first.key
            ));
        }
    }

    fn attach(&self, target: &mut Definition<'a>, patch: &'a Pair<'a>, report: &mut Report) {
        let name = format!("`{}.{}`", self.section, target.key);
        if let Some(earlier) =
            target.removal().filter(|&removal| self.overrules(patch.span, removal))
            && removal(&patch.value).is_none()
        {
            conflict::overrule(target.key, patch.span, earlier, report);
            target.patches.retain(|other| removal(&other.value).is_none());
        }
        let what = format!("{name} can't be patched");
        if uses::refuse_change(self.uses, self.input, patch.span, target.span, &what, report) {
            return patch.value.excuse(report);
        }
        let twin = target
            .patches
            .last()
            .filter(|last| self.input.layer(last.span) == self.input.layer(patch.span));
        let is_exception = self.offspring.families.contains(&target.span)
            && self.input.layer(patch.span) == self.input.layer(target.span);
        if !is_exception && !self.input.inherits(patch.span, target.span) {
            report
                .add(
                    Code::InvalidPatch,
                    patch.span,
                    format!("{name} is not inherited, so it can't be patched"),
                )
                .related(target.span, "defined here")
                .help("change the definition itself, or extend the pack that has it");
        } else if let Some(removal) =
            target.removal().filter(|&removal| self.input.inherits(patch.span, removal))
        {
            report
                .add(Code::InvalidPatch, patch.span, format!("there is no {name} to patch"))
                .related(removal, "removed here");
        } else if let Some(twin) = twin {
            report.duplicate(&format!("the patch of {name}"), patch.span, twin.span);
        } else {
            report.meanings.name(patch.span, target.span);
            return target.patches.push(patch);
        }
        patch.value.excuse(report);
    }
}

/// The position of the definition that each former key leads to.
fn former_keys(definitions: &[Definition<'_>]) -> HashMap<String, usize> {
    let mut former = HashMap::new();
    for (position, definition) in definitions.iter().enumerate() {
        for key in definition.nodes().flat_map(former_keys_in) {
            former.insert(key.into_owned(), position);
        }
    }
    former
}

fn warn_of_former_key(target: &Definition<'_>, patch: &Pair<'_>, report: &mut Report) {
    lookup::warn_if_former(patch.key(), patch.span, (target.key, target.span), report);
}

/// The position of the inherited definition that `patch` names by a former key, which draws a warning.
pub fn find_renamed(
    definitions: &[Definition<'_>],
    patch: &Pair<'_>,
    input: &Input,
    report: &mut Report,
) -> Option<usize> {
    let position = definitions.iter().position(|definition| {
        let mut inherited = definition
            .nodes()
            .filter(|node| !node.is_broken() && input.inherits(patch.span, node.span));
        inherited.any(|node| former_keys_in(node).any(|key| key == patch.key()))
    })?;
    warn_of_former_key(&definitions[position], patch, report);
    Some(position)
}

/// Where a patch says `remove = true`.
pub fn removal(patch: &Node<'_>) -> Option<Span> {
    let removes =
        |pair: &&Pair<'_>| pair.key() == "remove" && matches!(pair.value.kind, Kind::Bool(true));
    patch.pairs().iter().find(removes).map(Pair::whole_span)
}

impl<'a> Definition<'a> {
    /// Its own table, and then that of each patch.
    pub fn nodes(&self) -> impl Iterator<Item = &'a Node<'a>> + use<'a, '_> {
        std::iter::once(self.node).chain(self.patches.iter().map(|patch| &patch.value))
    }

    /// Where a patch removes it.
    pub fn removal(&self) -> Option<Span> {
        self.patches.iter().find_map(|patch| removal(&patch.value))
    }

    /// Reports a `remove` that is not `true` or `false`, or that has other keys beside it.
    pub fn check_removals(&self, report: &mut Report) {
        for patch in &self.patches {
            patch.value.get("remove").map(|remove| remove.expect_bool(report));
            let other = patch.value.pairs().iter().find(|pair| pair.key() != "remove");
            if let (Some(removal), Some(other)) = (removal(&patch.value), other) {
                report
                    .add(Code::ClashingKeys, other.span, "a patch can't both remove and change")
                    .related(removal, "removed here");
            }
        }
    }

    /// Its keys, with those of its patches after them.
    pub fn settings(&self, keys: &Keys, report: &mut Report) -> Form<'a> {
        let mut form = Form::blank(keys.what, self.span);
        for (nth, node) in self.nodes().enumerate() {
            form.extend(node, keys, nth > 0, report);
        }
        form
    }

    /// Reports patches from unrelated packs that disagree, where `changes` lists what one key of a
    /// patch does. Gives the places of the changes that follow an unrelated one to the same value.
    pub fn settle(
        &self,
        input: &Input,
        changes: &mut dyn FnMut(&Pair<'_>, &mut Vec<Change>),
        report: &mut Report,
    ) -> Vec<Span> {
        if self.patches.windows(2).all(|pair| input.inherits(pair[1].span, pair[0].span)) {
            return Vec::new();
        }
        let mut all = Vec::new();
        for patch in &self.patches {
            match removal(&patch.value) {
                Some(span) => all.push(Change::set(Vec::new(), String::new(), span)),
                None => patch.value.pairs().iter().for_each(|pair| changes(pair, &mut all)),
            }
        }
        conflict::settle(self.key, &all, input, report)
    }
}
