//! Making the entries of families.
//!
//! This comes before every other stage, since an entry's id is its place among all the keys of its
//! table. So the pack is declared here with its written entries alone, which is all that a family
//! sees, and only the fields that families ask for are read.

mod combinations;
mod members;
mod recipe;
mod template;

use std::collections::HashSet;

use combinations::{Failure, Tally};
use recipe::Recipe;

use super::cells::Computer;
use super::constants::{EarlyRules, apart};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::load::Input;
use crate::model::{FamilyId, TableId};
use crate::resolve::families::{Cast, Families, Made};
use crate::resolve::{self, Resolver};
use crate::source::Span;
use crate::syntax::Node;
use crate::typecheck;

/// The entries that the pack's families make. A family with a fault makes none, and the names that
/// it might have made are excused.
pub fn families<'a>(
    input: &'a Input,
    documents: &'a [Node<'a>],
    report: &mut Report,
) -> Families<'a> {
    let mut families = Families::default();
    if !resolve::has_families(input, documents) {
        return families;
    }
    let mut unheard = Report::default();
    *unheard = report.with_same_excuses();
    let Some(mut survey) = Survey::new(input, documents, Cast::Written, &mut unheard, report)
    else {
        report.excuse_all();
        return families;
    };
    let outcomes = survey.run(&|computer, recipe, tally| {
        members::make(computer, recipe, combinations::all(computer, recipe, tally)?, tally)
    });
    for (recipe, outcome) in survey.recipes.iter().zip(outcomes) {
        let failure = match outcome {
            Ok(members) => {
                let id = FamilyId(families.list.len());
                families.strings.extend(recipe.strings.iter().map(|span| (*span, id)));
                families.filled.extend(recipe.templates.keys().chain([&recipe.key.span]));
                families.list.push(Made { family: recipe.family.clone(), members });
                continue;
            }
            Err(failure) => failure,
        };
        report.excuse_matching(recipe.key.words());
        match failure {
            Failure::Own(fault) => _ = report.push(*fault),
            Failure::Elsewhere(fault) => _ = families.unexplained.get_or_insert(*fault),
        }
    }
    families.unexplained = families.unexplained.take().or(survey.unread.map(unreadable));
    let pack = &survey.resolver.pack;
    members::drop_taken_former_keys(&mut families.list, pack);
    for table in &pack.tables {
        families.written_keys.push(table.entries.iter().map(|entry| entry.key.clone()).collect());
    }
    let is_whole = survey.unread.is_none() && families.list.len() == survey.recipes.len();
    if is_whole && input.layers.len() > 1 && resolve::has_patches(documents) {
        families.withdrawn = withdrawn(input, documents, &families);
    }
    families
}

/// The entries that families would make but for the patches. A base may name them, so an overlay
/// that puts an end to one is held to the rules of removing it.
fn withdrawn(
    input: &Input,
    documents: &[Node<'_>],
    families: &Families<'_>,
) -> Vec<(TableId, String, Span)> {
    let (mut unheard, mut ignored) = Default::default();
    let Some(mut survey) =
        Survey::new(input, documents, Cast::Unpatched, &mut unheard, &mut ignored)
    else {
        return Vec::new();
    };
    let keys = survey.run(&|computer, recipe, tally| {
        let combinations = combinations::all(computer, recipe, tally)?;
        combinations.iter().map(|values| members::key(computer, recipe, values, tally)).collect()
    });
    let mut made = HashSet::new();
    for Made { family, members } in &families.list {
        made.extend(members.iter().map(|member| (family.table, member.definition.key())));
    }
    let mut withdrawn = Vec::new();
    for (Recipe { family, .. }, keys) in survey.recipes.iter().zip(keys) {
        let keys: Vec<String> = keys.unwrap_or_default();
        let unmade = keys.into_iter().filter(|key| !made.contains(&(family.table, key.as_str())));
        withdrawn.extend(unmade.map(|key| (family.table, key, family.span)));
    }
    withdrawn
}

/// A pack with its written entries alone, and its families' recipes.
struct Survey<'r, 'a> {
    resolver: Resolver<'r>,
    bodies: typecheck::Bodies<'r>,
    recipes: Vec<Recipe<'a>>,
    /// The first family whose recipe could not be read.
    unread: Option<Span>,
}

impl<'r, 'a: 'r> Survey<'r, 'a> {
    /// The faults of the families go to `report`. All others are `unheard`, since the later stages
    /// will find those that are real.
    fn new(
        input: &'a Input,
        documents: &'a [Node<'a>],
        cast: Cast<'a>,
        unheard: &'r mut Report,
        report: &mut Report,
    ) -> Option<Self> {
        let (mut resolver, unchecked) = resolve::declare(input, documents, cast, unheard)?;
        typecheck::are_within_size(unchecked.rules.iter(), resolver.report).then_some(())?;
        let bodies = typecheck::signatures(&mut resolver, unchecked.rules);
        super::constants(&mut resolver, &bodies);

        let (mut recipes, mut unread, mut heard) = (Vec::new(), None, apart(&resolver));
        for def in &unchecked.families {
            def.check_removals(&mut heard);
            recipe::settle(def, input, &mut heard);
            if def.removal().is_some() {
                continue;
            }
            match Recipe::read(def, &resolver, &mut heard) {
                Some(recipe) => recipes.push(recipe),
                None => {
                    report.excuse_matching(recipe::likely_words(def));
                    unread.get_or_insert(def.span);
                }
            }
        }
        report.meanings.absorb_results(std::mem::take(&mut heard.meanings));
        report.absorb(heard);
        Some(Self { resolver, bodies, recipes, unread })
    }

    /// What `work` makes of each recipe.
    fn run<T>(&mut self, work: &Work<'_, 'a, T>) -> Vec<Result<T, Failure>> {
        let each = |computer: &Computer<'_>| {
            let mut tally = Tally::new(computer.pack);
            self.recipes.iter().map(|recipe| work(computer, recipe, &mut tally)).collect()
        };
        EarlyRules::new(&self.bodies).run(&mut self.resolver, &each).0
    }
}

type Work<'w, 'a, T> = dyn Fn(&Computer<'_>, &Recipe<'a>, &mut Tally) -> Result<T, Failure> + 'w;

fn unreadable(family: Span) -> Diagnostic {
    let mut fault = Diagnostic::new(Code::FormulaCycle, family, "this family can't be made");
    fault.note("it reads a constant or default that names a family's entry, and a family sees only written entries");
    fault
}
