//! A live pack, as a member of the family that `uses` ties together. What is proved of one pack
//! rests on the values of those that it uses, so a family has one content between them.

use std::path::PathBuf;
use std::ptr;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use statblock_core::Analysis;
use statblock_core::load::Input;
use statblock_core::model::{Model, TableId};
use statblock_core::source::LayerId;

use crate::built::Built;
use crate::error::Error;
use crate::loaded::Version;
use crate::numbers::Numbers;
use crate::state::State;

/// All that a pack's `LIVE` holds.
pub struct Member {
    pub(crate) built: Built,
    /// The packs in `uses`, bases first.
    pub(crate) used: &'static [&'static Member],
    /// Which content is in force.
    pub state: State,
    /// The folder that its latest watcher reads, while that lasts.
    pub(crate) watched: Mutex<Weak<PathBuf>>,
    sources: OnceLock<Input>,
    compiled: OnceLock<Result<Version, String>>,
}

/// A pack that has `uses`. It makes itself known, since the crates that it uses can't name it.
pub struct User(pub &'static Member);

inventory::collect!(User);

impl Member {
    /// The pack that was built so, with its compiled content in force.
    pub const fn new(built: Built, used: &'static [&'static Self]) -> Self {
        Self {
            built,
            used,
            state: State::new(),
            watched: Mutex::new(Weak::new()),
            sources: OnceLock::new(),
            compiled: OnceLock::new(),
        }
    }

    pub(crate) fn name(&self) -> &'static str {
        self.built.layers.last().map_or("", |(name, ..)| name)
    }

    /// The packs that declare the types which this one has: those that it uses, and itself.
    pub(crate) fn homes(&'static self) -> impl Iterator<Item = &'static Self> {
        self.used.iter().copied().chain([self])
    }

    /// This pack and all that are tied to it, each after those that it uses.
    pub(crate) fn family(&'static self) -> Vec<&'static Self> {
        let (mut members, mut next) = (vec![self], 0);
        while let Some(&member) = members.get(next) {
            let users = inventory::iter::<User>().map(|user| user.0);
            let users = users.filter(|user| user.used.iter().any(|&used| ptr::eq(used, member)));
            for relative in users.chain(member.used.iter().copied()) {
                if !members.iter().any(|&known| ptr::eq(known, relative)) {
                    members.push(relative);
                }
            }
            next += 1;
        }
        // A pack also lists all that its used packs use.
        members.sort_by_key(|member| (member.used.len(), member.name()));
        members
    }

    /// `input`, and as they are compiled the packs of the family that it lacks.
    pub(crate) fn with_family(&'static self, mut input: Input) -> Input {
        [self].into_iter().chain(self.family()).for_each(|member| input.join(member.sources()));
        input
    }

    /// Where this pack is in the text of its family.
    pub(crate) fn layer_in(&self, whole: &Input) -> LayerId {
        whole.layer_named(self.name()).expect("the family was joined")
    }

    /// The text that the game carries, with that of the used packs.
    pub(crate) fn sources(&self) -> &Input {
        self.sources.get_or_init(|| {
            let mut input = Input::default();
            self.used.iter().for_each(|used| input.join(used.sources()));
            input.join(&self.built.input());
            input
        })
    }

    /// The pack as it was compiled, which loads are measured against. The first call analyses it.
    pub(crate) fn compiled(&'static self) -> Result<&'static Version, Error> {
        let compiled = self.compiled.get_or_init(|| {
            let model = Analysis::new(self.sources().clone()).into_pack();
            let model = model.map_err(|faults| faults.to_string())?;
            let numbers = self.number(&model, &model).map_err(|error| error.to_string())?;
            Ok(Version::compiled(model, numbers))
        });
        let skewed = |faults| Error::new(format!("the game's own pack doesn't compile:\n{faults}"));
        compiled.as_ref().map_err(skewed)
    }

    /// The pack as it was compiled, if anything has been loaded.
    pub(crate) fn compiled_if_known(&self) -> Option<&Version> {
        self.compiled.get()?.as_ref().ok()
    }

    /// The ids of `model`, which fits `compiled`. Each table has them from the pack that declares it.
    pub(crate) fn number(&'static self, compiled: &Model, model: &Model) -> Result<Numbers, Error> {
        let used = self.used.iter().map(|&used| Ok((used, &**used.compiled()?.model)));
        let homes = used.chain([Ok((self, compiled))]).collect::<Result<Vec<_>, Error>>()?;
        let tables = model.tables.iter().map(|table| {
            let declares = |&(home, built): &(&'static Self, &Model)| {
                let id = built.find_table(&table.key)?;
                Some(home.state.added_ids().number(id.0, &built[id], table))
            };
            homes.iter().find_map(declares).expect("the game has every table")
        });
        let places = homes.iter().rev().map(|(home, built)| {
            let found = built.tables.iter().filter_map(|table| model.find_table(&table.key));
            (home.state.home(), found.map(|TableId(place)| place).collect())
        });
        Ok(Numbers {
            tables: tables.collect::<Result<_, _>>()?,
            places: places.collect(),
            texts: Arc::new(model.texts.clone()),
        })
    }
}
