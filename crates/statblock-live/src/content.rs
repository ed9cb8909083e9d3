//! Content that has passed every proof and check.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, OnceLock};

use statblock_core::diagnostic::{Diagnostic, Faults};
use statblock_core::load::{Input, Layer};
use statblock_core::model::{self, RuleId, Value};
use statblock_core::source::LayerId;
use statblock_core::{Analysis, admit};

use crate::convert::Lifted;
use crate::numbers::{Numbers, RawId};
use crate::state::activate_all;
use crate::{Error, Pack};

/// A version of a pack that has passed every proof and check, and that fits the game's types.
/// Nothing reads it until it is [activated](Self::activate) or [in scope](Self::scope).
#[derive(Clone)]
#[must_use = "content does nothing until it is activated or in scope"]
pub struct Content {
    pack: &'static Pack,
    pub(crate) loaded: Arc<Loaded>,
    /// What it is to each pack of the family, this one among them.
    pub(crate) members: Vec<(&'static Pack, Arc<Loaded>)>,
}

/// A proved pack, with its values as the game's types.
pub(crate) struct Loaded {
    /// These two are of the whole family.
    pub input: Arc<Input>,
    pub warnings: Faults,
    pub model: model::Pack,
    pub numbers: Numbers,
    /// These three are by position in the compiled pack.
    pub tables: BTreeMap<usize, Lifted>,
    pub constants: Vec<Lifted>,
    pub rules: Vec<Option<RuleId>>,
    /// For each field of each table, the positions of its values, once they are asked for.
    lookups: Vec<Vec<OnceLock<HashMap<Value, usize>>>>,
}

impl Content {
    /// Compiles each pack of the family from `whole`, which an error calls `subject`.
    pub(crate) fn new(pack: &'static Pack, whole: Input, subject: &str) -> Result<Self, Error> {
        let family = pack.family();
        // Each must number its compiled entries before any has added an id.
        family.iter().try_for_each(|member| member.compiled().map(drop))?;
        let tops: Vec<LayerId> = family.iter().map(|member| member.layer_in(&whole)).collect();
        let parts = whole.split(&tops).map_err(|faults| Error::found(faults, subject))?;
        let (whole, each) = (Arc::new(whole), family.iter().zip(parts));
        let each = each.map(|(member, part)| Loaded::new(member, part, &whole, subject));
        let each = each.collect::<Result<Vec<Loaded>, Error>>()?;
        let warnings: Faults = each.iter().map(|it| it.warnings.clone()).collect();
        let each = each.into_iter().map(|it| Arc::new(Loaded { warnings: warnings.clone(), ..it }));
        let members: Vec<_> = family.into_iter().zip(each).collect();
        members.iter().for_each(|(member, loaded)| member.state.vouch_for(loaded));
        let own = members.iter().find(|(member, _)| std::ptr::eq(*member, pack));
        let loaded = own.expect("a pack is of its own family").1.clone();
        Ok(Self { pack, loaded, members })
    }

    /// `whole` with one more overlay, of one file, on `pack` and its mods.
    pub(crate) fn patched(
        pack: &'static Pack,
        mut whole: Input,
        toml: &str,
    ) -> Result<Self, Error> {
        let tops: Vec<LayerId> = pack.family().iter().map(|it| it.layer_in(&whole)).collect();
        let bases = whole.with_mods(pack.layer_in(&whole), |layer| whole.is_mod(layer, &tops));
        whole.layers.push(Layer { name: None, folder: ".".into(), real: ".".into(), bases });
        whole.put("patch.toml", toml);
        Self::new(pack, whole, "the patch")
    }

    /// Puts it in force on every thread. References that the game holds keep their old values.
    pub fn activate(&self) {
        activate_all(self.members.iter().map(|&(pack, ref it)| (&pack.state, Some(it.clone()))));
    }

    /// Runs `work` with this content in force on this thread alone, whatever others activate.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        let _scopes = Vec::from_iter(self.members.iter().map(|(pack, it)| pack.state.enter(it)));
        work()
    }

    /// This content with more TOML on top, as in [`Pack::patch`].
    ///
    /// # Errors
    /// If the result has a fault, or needs a rebuild.
    pub fn patch(&self, toml: &str) -> Result<Self, Error> {
        Self::patched(self.pack, Input::clone(&self.loaded.input), toml)
    }

    /// The warnings, among them each conflict that [`Pack::load_in_order`] has settled.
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

impl Loaded {
    fn new(
        pack: &'static Pack,
        part: Input,
        whole: &Arc<Input>,
        subject: &str,
    ) -> Result<Self, Error> {
        let (compiled, refuse) = (&pack.compiled()?.model, |faults| Error::found(faults, subject));
        let analysis = Analysis::new(part);
        let is_own = |it: &&Diagnostic| analysis.model().used_pack(it.span).is_none();
        let own = analysis.diagnostics().iter().filter(is_own).cloned().collect();
        let warnings = Faults::new(own, analysis.sources().clone());
        let model = analysis.into_pack().map_err(refuse)?;
        admit(compiled, &model).map_err(refuse)?;

        let numbers = pack.number(compiled, &model)?;
        let tables = pack.built.tables.iter().map(|lift| lift(&model, &numbers)).collect();
        let constants = pack.built.constants.iter().zip(&compiled.consts).map(|(lift, it)| {
            lift(&model[model.find_const(&it.key).expect("it was admitted")].value, &numbers)
        });
        let constants = constants.collect();
        let rules = compiled.rules.iter().map(|rule| model.find_rule(&rule.key)).collect();
        let lookups =
            model.tables.iter().map(|it| vec![OnceLock::new(); it.fields.len()]).collect();
        Ok(Self {
            input: whole.clone(),
            warnings,
            model,
            numbers,
            tables,
            constants,
            rules,
            lookups,
        })
    }

    /// The id of every entry of an open table.
    pub fn open_ids(&self) -> impl Iterator<Item = RawId> {
        let tables = self.numbers.tables.iter().map(|it| &it.positions).enumerate();
        tables.filter(|it| self.model.tables[it.0].is_open).flat_map(|(table, positions)| {
            let present = positions.iter().enumerate().filter(|(_, position)| position.is_some());
            present.map(move |(number, _)| RawId { table, number })
        })
    }

    /// The position of the entry that has `wanted` in a unique field.
    pub fn find(&self, table: usize, field: usize, wanted: &Value) -> Option<usize> {
        let values = self.model.tables[table].entries.iter().map(|it| it.values[field].clone());
        self.lookups[table][field].get_or_init(|| values.zip(0..).collect()).get(wanted).copied()
    }
}
