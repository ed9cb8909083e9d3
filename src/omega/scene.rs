//! The place and time of an event.

use super::{Deity, Offset, Place, Terrain, difficulty};
use crate::Point;
use crate::input::input;

input! {
    /// Where and when something happens.
    pub struct Scene<'a> {
        /// The squares that are not empty floor. Only those under and beside the player and the
        /// creature matter.
        squares: &'a [Square] = &[],
        /// The [`difficulty`] of the place.
        difficulty: u8 = difficulty(Place::Elsewhere, 0),
        /// The deity of the temple that this is in.
        temple: Option<Deity> = None,
        /// Minutes since the game began.
        minute: u32 = 0,
        /// The tick within that minute.
        tick: u8 = 0,
        /// Whether nothing between the player and the creature
        /// [blocks the line](super::blocks_line).
        clear_line: bool = true,
    }
}

impl Scene<'_> {
    pub(super) fn square(&self, at: Point) -> Square {
        let listed = self.squares.iter().find(|square| square.at == at);
        listed.copied().unwrap_or(Square::of(at, Terrain::Floor))
    }
}

input! {
    /// One square of the map.
    pub struct Square {
        /// Where it is.
        at: Point = Point::ZERO,
        /// What it is.
        terrain: Terrain = Terrain::Floor,
        /// Whether it is a secret square.
        secret: bool = false,
        /// Whether a creature stands on it. Leave it unset for the one whose pulse this is.
        occupied: bool = false,
        /// Whose altar it is.
        deity: Option<Deity> = None,
    }
}

impl Square {
    /// An unoccupied square of this terrain.
    pub fn of(at: Point, terrain: Terrain) -> Self {
        Self::default().at(at).terrain(terrain)
    }
}

impl From<Offset> for Point {
    fn from(offset: Offset) -> Self {
        Self::new(offset.x.into(), offset.y.into())
    }
}
