//! Leaving by stairs or by a trap.

use super::{Action, Situation, Square, Stairs};
use crate::Point;
use crate::nethack::{
    Creature, TrapExit, exit_by_trap, ignores_boulders, is_fast_enough_to_flee, is_floater,
    moves_diagonally,
};

pub(super) fn way_out(creature: &Creature, situation: &Situation) -> Option<Action> {
    if creature.stuck || !is_fast_enough_to_flee(creature.species.get().speed) {
        return None;
    }
    match situation.stairs {
        // Even unused, stairs underfoot keep it from looking for a trap.
        Some(Stairs::Down) if is_floater(creature.species) => None,
        Some(stairs) => Some(Action::TakeStairs(stairs)),
        None => trap(creature, situation),
    }
}

/// The first trap that it can fall through, or else the last that teleports.
fn trap(creature: &Creature, situation: &Situation) -> Option<Action> {
    let can_fall =
        situation.level.things_fall && !is_floater(creature.species) && creature.post.is_none();
    let mut teleport = None;
    for square in search_order().map(|at| situation.square(at)) {
        let Some(trap) = square.trap.filter(|_| can_reach(creature, &square)) else { continue };
        let action = Some(Action::EnterTrap { at: square.at, trap });
        match exit_by_trap(trap) {
            Some(TrapExit::Fall) if can_fall => return action,
            Some(TrapExit::Teleport) => teleport = action,
            Some(TrapExit::Fall) | None => {}
        }
    }
    teleport
}

/// Its own square, then the columns from west to east, each from north to south.
fn search_order() -> impl Iterator<Item = Point> {
    let block = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Point::new(x, y)));
    [Point::ZERO].into_iter().chain(block.filter(|&at| at != Point::ZERO))
}

fn can_reach(creature: &Creature, square: &Square) -> bool {
    let barred = square.scary
        || (square.occupied && square.at != Point::ZERO)
        || (square.boulder && !ignores_boulders(creature.species))
        || (square.at.is_diagonal() && !moves_diagonally(creature.species));
    !barred
}

/// `decide` turns a grid bug away sooner, as an animal.
#[cfg(test)]
mod tests {
    use super::*;
    use crate::nethack::{MonsterId, Trap};

    #[test]
    fn a_grid_bug_reaches_no_corner() {
        let escapes = |species, (x, y)| {
            let hole = [Square::default().at(Point::new(x, y)).trap(Some(Trap::Hole))];
            way_out(&Creature::of(species), &Situation::default().squares(&hole)).is_some()
        };
        let offsets = [(0, 0), (1, 0), (0, -1), (1, 1), (-1, 1)];
        let by_species = [MonsterId::GridBug, MonsterId::Jackal]
            .map(|species| offsets.map(|at| escapes(species, at)));
        assert_eq!(by_species, [[true, true, true, false, false], [true; 5]]);
    }
}
