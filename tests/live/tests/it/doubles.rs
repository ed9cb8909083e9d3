use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use statblock::{Rational, from_fn};
use statblock_live_tests::game::{self, ItemId, LIVE, MAX_DEPTH, MonsterId};

use crate::support::alone;

fn rat_of_level(level: u8) -> statblock_live::Content {
    LIVE.patch(&format!("[patch.monster.rat]\nlevel = {level}")).unwrap()
}

#[test]
fn a_scope_changes_entries_constants_and_rules_and_then_ends() {
    let _alone = alone();
    let double = LIVE.patch(
        "patch.monster.rat = { level = 9, name = 'dire rat', speed = '3/2' }
         patch.const.max_depth.value = 30
         patch.rule.treasure.one_of = { remove = ['coin'], add = [{ id = 'gem', then = 'gem' }] }",
    );
    let held = double.unwrap().scope(|| {
        assert_eq!(
            (statblock::live!(MAX_DEPTH), statblock::live!(game::MAX_DEPTH), MAX_DEPTH),
            (30, 30, 20)
        );
        assert_eq!(game::treasure(1, &mut from_fn(|_| 0)), ItemId::Gem);
        assert_eq!(game::danger(MonsterId::Rat), 90);
        assert_eq!(["dire rat", "rat"].map(MonsterId::from_name), [Some(MonsterId::Rat), None]);
        assert_eq!(const { MonsterId::Rat.compiled().level }, 1);
        let odds = statblock::odds(game::spawn).unwrap();
        assert_eq!(
            odds.iter().find(|it| it.0 == Some(MonsterId::Rat)).unwrap().1.to_string(),
            "9/11"
        );
        MonsterId::Rat.get()
    });
    assert_eq!((held.level, held.name, held.speed), (9, "dire rat", Rational::new(3, 2)));
    assert_eq!((MonsterId::Rat.get().level, statblock::live!(MAX_DEPTH)), (1, 20));
    assert_eq!(game::treasure(1, &mut from_fn(|_| 0)), ItemId::Coin);
}

#[test]
fn scopes_nest_and_end_with_a_panic() {
    let outer = rat_of_level(3);
    let inner = outer.patch("patch.monster.rat.level = { add = 1 }").unwrap();
    outer.scope(|| {
        assert_eq!(inner.scope(|| MonsterId::Rat.get().level), 4);
        let failing = || inner.scope(|| std::panic::resume_unwind(Box::new(())));
        assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(failing)).is_err());
        assert_eq!(MonsterId::Rat.get().level, 3);
    });
}

#[test]
fn each_thread_has_its_own_scope() {
    let (doubles, barrier) = ([2, 3, 4, 5].map(|it| (it, rat_of_level(it))), &Barrier::new(4));
    thread::scope(|threads| {
        for (level, double) in &doubles {
            threads.spawn(move || {
                let seen =
                    double.scope(|| (barrier.wait(), MonsterId::Rat.get().level, barrier.wait()).1);
                assert_eq!(seen, *level);
            });
        }
    });
}

#[test]
fn a_rule_sees_one_content_while_another_thread_swaps_it() {
    let _alone = alone();
    let (contents, is_over) = ([5, 9].map(rat_of_level), AtomicBool::new(false));
    // The roller itself swaps the content, in the middle of the rule.
    for before in [None, Some(&contents[0])] {
        before.map_or_else(|| LIVE.reset(), |it| it.activate());
        assert_eq!(game::gap(&mut from_fn(|_| (contents[1].activate(), 0).1)), 0);
        assert_eq!(MonsterId::Rat.get().level, 9);
    }
    let roll = || {
        for _ in 0..5_000 {
            assert_eq!(game::gap(&mut from_fn(|_| 0)), 0);
            assert!([10, 50, 90].contains(&game::danger(MonsterId::Rat)));
            assert!([1, 5, 9].contains(&MonsterId::Rat.get().level));
        }
    };
    thread::scope(|threads| {
        threads.spawn(|| {
            while !is_over.load(Ordering::Relaxed) {
                contents.iter().for_each(|it| it.activate());
                LIVE.reset();
            }
        });
        let results = [(); 3].map(|()| threads.spawn(roll)).map(|it| it.join().is_ok());
        is_over.store(true, Ordering::Relaxed);
        assert_eq!(results, [true; 3]);
    });
}

#[test]
fn a_rule_at_the_limit_on_depth_fits_a_thread_s_stack() {
    let nested = format!("{}1{}", "min(".repeat(68), ", 9)".repeat(68));
    let outer = nested.replacen('1', "inner()", 1);
    let toml = format!(
        "rule.inner = {{ returns = 'u8', value = '{}' }}\npatch.rule.danger.value = '{outer}'",
        nested.replacen('1', "monster::rat.level", 1)
    );
    assert_eq!(LIVE.patch(&toml).unwrap().scope(|| game::danger(MonsterId::Rat)), 1);
}
