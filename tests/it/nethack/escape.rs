//! Fleeing by stairs and traps.

use statblock_bestiary::Point;
use statblock_bestiary::nethack::defense::{Action, Carried, Situation, Square, Stairs};
use statblock_bestiary::nethack::*;

use super::defense::{decision, hurt};

fn trap(x: i32, y: i32, trap: Trap) -> Square {
    Square::default().at(Point::new(x, y)).trap(Some(trap))
}

#[track_caller]
fn entered(creature: Creature, squares: &[Square]) -> Option<(i32, i32)> {
    decision(creature, Situation::default().squares(squares)).map(|action| match action {
        Action::EnterTrap { at, .. } => (at.x, at.y),
        other => panic!("{other:?}"),
    })
}

#[test]
fn stairs_come_before_traps_and_items() {
    let (squares, pack) = ([trap(1, 0, Trap::Teleportation)], [Carried::of(ItemId::WandOfDigging)]);
    let on = |stairs| Situation::default().stairs(Some(stairs)).squares(&squares).pack(&pack);
    let (gnome, eye) = (hurt(MonsterId::Gnome), hurt(MonsterId::FloatingEye));
    assert_eq!(decision(gnome, on(Stairs::Down)), Some(Action::TakeStairs(Stairs::Down)));
    assert_eq!(decision(eye, on(Stairs::Up)), Some(Action::TakeStairs(Stairs::Up)));
    assert_eq!(decision(eye, on(Stairs::Down)), None);
    assert!(matches!(decision(gnome, on(Stairs::Up).stairs(None)), Some(Action::EnterTrap { .. })));
}

#[test]
fn a_stuck_monster_takes_neither() {
    let stuck = hurt(MonsterId::Gnome).stuck(true);
    assert_eq!(decision(stuck, Situation::default().stairs(Some(Stairs::Up))), None);
    assert_eq!(entered(stuck, &[trap(0, 0, Trap::Hole)]), None);
}

#[test]
fn any_speed_at_all_is_enough() {
    assert_eq!([0, 1].map(is_fast_enough_to_flee), [false, true]);
}

#[test]
fn it_takes_the_first_hole_or_else_the_last_teleporter() {
    let gnome = hurt(MonsterId::Gnome);
    let order = [(0, 0), (-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    for pair in order.windows(2) {
        let both = |kind| [pair[1], pair[0]].map(|(x, y)| trap(x, y, kind));
        assert_eq!(entered(gnome, &both(Trap::TrapDoor)), Some(pair[0]));
        assert_eq!(entered(gnome, &both(Trap::Teleportation)), Some(pair[1]));
    }
    let mixed =
        [trap(0, 0, Trap::Teleportation), trap(0, 1, Trap::Hole), trap(1, 1, Trap::Teleportation)];
    assert_eq!(entered(gnome, &mixed), Some((0, 1)));
    let useless =
        [trap(0, 1, Trap::LevelTeleporter), trap(1, 0, Trap::MagicPortal), trap(2, 0, Trap::Hole)];
    assert_eq!(entered(gnome, &useless), None);
}

#[test]
fn some_cannot_or_will_not_fall() {
    let squares = [trap(-1, 0, Trap::Hole), trap(1, 0, Trap::Teleportation)];
    let gnome = hurt(MonsterId::Gnome);
    for post in [Post::Shopkeeper { in_shop: false }, Post::VaultGuard, Post::TemplePriest] {
        assert_eq!(entered(gnome.post(Some(post)), &squares), Some((1, 0)));
    }
    assert_eq!(entered(hurt(MonsterId::FloatingEye), &squares), Some((1, 0)));
    let solid =
        Situation::default().squares(&squares[..1]).level(Level::default().things_fall(false));
    assert_eq!(decision(gnome, solid), None);
}

#[test]
fn a_barred_square_is_skipped() {
    let (gnome, hole) = (hurt(MonsterId::Gnome), trap(1, 1, Trap::Hole));
    for barred in [hole.occupied(true), hole.scary(true), hole.boulder(true)] {
        assert_eq!(entered(gnome, &[barred]), None);
    }
    assert_eq!(entered(hurt(MonsterId::Ghost), &[hole.boulder(true)]), Some((1, 1)));
    assert_eq!(entered(gnome, &[hole.at(Point::ZERO).occupied(true)]), Some((0, 0)));
    assert!(ignores_boulders(MonsterId::Lizard));
    assert!(!moves_diagonally(MonsterId::GridBug));
}
