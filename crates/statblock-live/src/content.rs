//! Content that has passed every proof and check.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use statblock_compare::admit::admit;
use statblock_core::Analysis;
use statblock_core::diagnostic::{Diagnostic, Faults};
use statblock_core::load::{Input, Layer};
use statblock_core::model;
use statblock_core::source::LayerId;

use crate::error::Error;
use crate::loaded::{Loaded, Version};
use crate::member::Member;
use crate::own_types;
use crate::state::activate_all;

/// A version of a pack that has passed every proof and check, and that fits the game's types.
/// Nothing reads it until it is [activated](Self::activate) or [in scope](Self::scope).
#[derive(Clone)]
#[must_use = "content does nothing until it is activated or in scope"]
pub struct Content {
    pack: &'static Member,
    pub(crate) loaded: Arc<Loaded>,
    /// What it is to each pack of the family, this one among them.
    pub(crate) members: Vec<(&'static Member, Arc<Loaded>)>,
}

impl Content {
    /// Compiles each pack of the family from `whole`, which an error calls `subject`.
    pub(crate) fn new(pack: &'static Member, whole: Input, subject: &str) -> Result<Self, Error> {
        let family = pack.family();
        // Each must number its compiled entries before any has added an id.
        family.iter().try_for_each(|member| member.compiled().map(drop))?;
        let tops: Vec<LayerId> = family.iter().map(|member| member.layer_in(&whole)).collect();
        let parts = whole.split(&tops).map_err(|faults| Error::found(faults, subject))?;
        let proved = family.iter().zip(parts).map(|(member, part)| admitted(member, part, subject));
        let (models, warnings): (Vec<_>, Vec<_>) = proved.collect::<Result<_, Error>>()?;
        let (whole, warnings) = (Arc::new(whole), Faults::from_iter(warnings));

        // One load at a time gives out ids, so that those of one that fails can be taken back.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        family.iter().for_each(|member| member.state.added_ids().drop_pending());
        let members = family.into_iter().zip(models).map(|(member, model)| {
            Ok((member, Arc::new(lifted(member, model, &whole, &warnings, subject)?)))
        });
        let members: Vec<(&Member, Arc<Loaded>)> = members.collect::<Result<_, Error>>()?;
        members.iter().for_each(|(member, loaded)| member.state.keep_ids(loaded));
        let own = members.iter().find(|(member, _)| std::ptr::eq(*member, pack));
        let loaded = own.expect("a pack is of its own family").1.clone();
        Ok(Self { pack, loaded, members })
    }

    /// `whole` with one more overlay, of one file, on `pack` and its mods.
    pub(crate) fn patched(
        pack: &'static Member,
        mut whole: Input,
        toml: &str,
    ) -> Result<Self, Error> {
        let tops: Vec<LayerId> =
            pack.family().iter().map(|member| member.layer_in(&whole)).collect();
        let bases = whole.with_mods(pack.layer_in(&whole), |layer| whole.is_mod(layer, &tops));
        whole.layers.push(Layer { name: None, folder: ".".into(), real: ".".into(), bases });
        whole.put("patch.toml", toml);
        Self::new(pack, whole, "the patch")
    }

    /// Puts it in force on every thread. References that the game holds keep their old values.
    pub fn activate(&self) {
        activate_all(
            self.members.iter().map(|&(pack, ref loaded)| (&pack.state, Some(loaded.clone()))),
        );
    }

    /// Runs `work` with this content in force on this thread alone, whatever others activate.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let _scopes =
            Vec::from_iter(self.members.iter().map(|(pack, loaded)| pack.state.enter(loaded)));
        work()
    }

    /// This content with more TOML on top, as in [`Pack::patch`](crate::Pack::patch).
    ///
    /// # Errors
    /// If the result has a fault, or needs a rebuild.
    pub fn patch(&self, toml: &str) -> Result<Self, Error> {
        Self::patched(self.pack, Input::clone(&self.loaded.input), toml)
    }

    /// The warnings, among them each conflict that [`Pack::load_in_order`](crate::Pack::load_in_order) has settled.
    pub fn warnings(&self) -> &Faults {
        &self.loaded.warnings
    }

    /// The names of the packs in it, in the order in which they apply.
    pub fn packs(&self) -> impl Iterator<Item = &str> {
        self.loaded.input.layers.iter().filter_map(|layer| layer.name.as_deref())
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Content").field(&self.packs().collect::<Vec<_>>()).finish()
    }
}

/// The proved pack of `input` and its own warnings, if it fits the game's types for `member`.
fn admitted(
    member: &'static Member,
    input: Input,
    subject: &str,
) -> Result<(model::Pack, Faults), Error> {
    let refuse = |faults| Error::found(faults, subject);
    let analysis = Analysis::new(input);
    let is_own = |found: &&Diagnostic| analysis.model().used_pack(found.span).is_none();
    let own = analysis.diagnostics().iter().filter(is_own).cloned().collect();
    let warnings = Faults::new(own, analysis.sources().clone());
    let model = analysis.into_pack().map_err(refuse)?;
    admit(&member.compiled()?.model, &model).map_err(refuse)?;
    Ok((model, warnings))
}

/// An admitted `model` with ids for its entries, and with its values as the game's types.
fn lifted(
    member: &'static Member,
    model: model::Pack,
    whole: &Arc<Input>,
    warnings: &Faults,
    subject: &str,
) -> Result<Loaded, Error> {
    let compiled = &member.compiled()?.model;
    let numbers = member.number(compiled, &model)?;
    let conversions: Vec<_> = member.homes().flat_map(|home| home.built.conversions).collect();
    let refusals = own_types::refusals(&model, &numbers, &conversions);
    if !refusals.is_empty() {
        return Err(Error::found(Faults::new(refusals, model.sources.clone()), subject));
    }
    let tables = member.built.tables.iter();
    let constants = member.built.constants.iter().zip(&compiled.consts).map(|(lift, constant)| {
        lift(&model[model.find_const(&constant.key).expect("it was admitted")].value, &numbers)
    });
    Ok(Loaded {
        input: whole.clone(),
        warnings: warnings.clone(),
        tables: tables.map(|table| (table.position, (table.lift)(&model, &numbers))).collect(),
        constants: constants.collect(),
        lookups: model
            .tables
            .iter()
            .map(|table| vec![OnceLock::new(); table.fields.len()])
            .collect(),
        version: Version::loaded(compiled, model, numbers),
    })
}
