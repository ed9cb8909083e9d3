//! What a monster has and what is around it.

use super::Chosen;
use crate::Point;
use crate::input::input;
use crate::nethack::{Beatitude, Ground, Hero, ItemId, Level, MonsterId, Stack, Trap};

input! {
    /// Everything outside a monster that its decision depends on. Points are offsets from it.
    pub struct Situation<'a> {
        /// Its stacks, most recently gained first.
        pack: &'a [Carried] = &[],
        /// Whom it is up against.
        hero: Hero = Hero::default(),
        /// Where it believes the hero is, rightly or not.
        believed_hero: Point = Point::new(1, 0),
        /// The level that it is on.
        level: Level = Level::default(),
        /// What it stands on.
        ground: Ground = Ground::Floor,
        /// The stairs or ladder underfoot. Branch stairs count.
        stairs: Option<Stairs> = None,
        /// Those of the nine nearest squares that have anything on them.
        squares: &'a [Square] = &[],
        /// The other monsters nearby.
        bystanders: &'a [Bystander] = &[],
    }
}

impl Situation<'_> {
    /// The first stack of the pack that is `wanted`.
    pub(super) fn find(&self, wanted: impl Fn(&Carried) -> bool) -> Option<Chosen> {
        let index = self.pack.iter().position(wanted)?;
        Some(Chosen { index, item: self.pack[index].item })
    }

    pub(super) fn square(&self, at: Point) -> Square {
        let listed = self.squares.iter().find(|square| square.at == at);
        listed.copied().unwrap_or(Square::default().at(at))
    }
}

input! {
    /// One stack of a monster's pack.
    pub struct Carried {
        /// What it holds.
        item: ItemId = ItemId::GoldPiece,
        /// Its curse status.
        beatitude: Beatitude = Beatitude::Uncursed,
        /// What is left in a wand.
        charges: i8 = 1,
        /// The species of a corpse, or of the meat in a tin.
        species: Option<MonsterId> = None,
        /// Whether it is a cursed weapon, welded to the monster's hand.
        welded: bool = false,
    }
}

impl Carried {
    /// An uncursed stack. A wand has a charge.
    pub fn of(item: ItemId) -> Self {
        Self::default().item(item)
    }
}

impl From<Stack> for Carried {
    fn from(stack: Stack) -> Self {
        Self::of(stack.item)
    }
}

/// Which way stairs or a ladder lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stairs {
    /// To a higher level.
    Up,
    /// To a lower level.
    Down,
}

input! {
    /// A square under or beside a monster.
    pub struct Square {
        /// Its offset from the monster.
        at: Point = Point::ZERO,
        /// The trap on it.
        trap: Option<Trap> = None,
        /// Whether a boulder lies on it.
        boulder: bool = false,
        /// Whether the hero or another monster stands on it.
        occupied: bool = false,
        /// Whether something on it scares this monster.
        scary: bool = false,
    }
}

input! {
    /// Another monster nearby.
    pub struct Bystander {
        /// What it is.
        species: MonsterId = MonsterId::Soldier,
        /// Its offset from the monster that is deciding.
        at: Point = Point::new(1, 0),
        /// Whether it is asleep or unable to move.
        helpless: bool = false,
    }
}
