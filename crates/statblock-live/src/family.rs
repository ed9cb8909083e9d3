//! The live packs that `uses` ties together. What is proved of one rests on the values of those
//! that it uses, so they have one content between them.

use std::ptr;

use statblock_core::load::Input;
use statblock_core::model::{Model, TableId};
use statblock_core::source::LayerId;

use crate::numbers::Numbers;
use crate::{Error, Pack};

/// A pack that has `uses`. It makes itself known, since the crates that it uses can't name it.
pub struct User(pub &'static Pack);

inventory::collect!(User);

impl Pack {
    /// This pack and all that are tied to it, each after those that it uses.
    pub(crate) fn family(&'static self) -> Vec<&'static Self> {
        let (mut members, mut next) = (vec![self], 0);
        while let Some(&member) = members.get(next) {
            let users = inventory::iter::<User>().map(|user| user.0);
            let users = users.filter(|user| user.built.used.iter().any(|&it| ptr::eq(it, member)));
            for relative in users.chain(member.built.used.iter().copied()) {
                if !members.iter().any(|&it| ptr::eq(it, relative)) {
                    members.push(relative);
                }
            }
            next += 1;
        }
        // A pack also lists all that its used packs use.
        members.sort_by_key(|it| (it.built.used.len(), it.name()));
        members
    }

    /// `input`, and as they are compiled the packs of the family that it lacks.
    pub(crate) fn with_family(&'static self, mut input: Input) -> Input {
        [self].into_iter().chain(self.family()).for_each(|it| input.join(it.sources()));
        input
    }

    /// Where this pack is in the text of its family.
    pub(crate) fn layer_in(&self, whole: &Input) -> LayerId {
        whole.layer_named(self.name()).expect("the family was joined")
    }

    /// The ids of `model`, which fits `compiled`. Each table has them from the pack that declares it.
    pub(crate) fn number(&'static self, compiled: &Model, model: &Model) -> Result<Numbers, Error> {
        let used = self.built.used.iter().map(|&it| Ok((it, &*it.compiled()?.model)));
        let homes = used.chain([Ok((self, compiled))]).collect::<Result<Vec<_>, Error>>()?;
        let tables = model.tables.iter().map(|table| {
            let declares = |&(home, built): &(&'static Self, &Model)| {
                let id = built.find_table(&table.key)?;
                Some(home.state.number(id.0, &built[id], table))
            };
            homes.iter().find_map(declares).expect("the game has every table")
        });
        let places = homes.iter().rev().map(|(home, built)| {
            let found = built.tables.iter().filter_map(|table| model.find_table(&table.key));
            (home.home(), found.map(|TableId(place)| place).collect())
        });
        Ok(Numbers {
            tables: tables.collect::<Result<_, _>>()?,
            places: places.collect(),
            texts: model.texts.clone(),
        })
    }
}
