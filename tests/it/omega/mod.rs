mod combat;
mod effects;
mod figures;
mod movement;
mod remains;
mod special;
mod summoning;
mod turn;

use statblock_bestiary::Point;
use statblock_bestiary::omega::{Creature, MonsterId, SUMMON_SQUARES, Square, Terrain};

/// A creature this many squares east of a default player.
fn east(kind: MonsterId, distance: i32) -> Creature {
    Creature::of(kind).at(Point::new(distance, 0))
}

/// The eight squares around a default player.
fn ring(terrain: Terrain) -> Vec<Square> {
    SUMMON_SQUARES.iter().map(|&offset| Square::of(offset.into(), terrain)).collect()
}
