//! What live content allocates. It is one test in a program of its own, since it counts all threads.

use std::alloc::System;

use statblock_live_tests::game::{LIVE, MonsterId};
use statblock_live_tests::zoo;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn in_use() -> isize {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as isize - stats.bytes_deallocated as isize
}

/// The bytes that each of 20 reloads keeps, which drops one key of 200 and adds another.
fn kept_by_dropping_keys() -> isize {
    let crowd: String = (0..200).map(|n| format!("beast.b{n}.level = 1\n")).collect();
    let reload = |n: usize| {
        let toml = format!("{crowd}beast.c{n}.level = 1\npatch.rule.stronger_than.all_of = []");
        zoo::LIVE.patch(&toml).unwrap().activate();
    };
    reload(0);
    let before = in_use();
    (1..=20).for_each(reload);
    (in_use() - before) / 20
}

/// The bytes that 100 reloads keep, each of which gives one of 42 monsters new dice.
fn kept_by(sides: fn(usize) -> usize) -> isize {
    let crowd: String =
        (0..40).map(|n| format!("monster.m{n} = {{ name = 'm{n}', level = 1 }}\n")).collect();
    let reload = |sides: usize| {
        let toml =
            format!("{crowd}patch.rule.roster.all_of = []\npatch.monster.rat.hp = '1d{sides}'");
        LIVE.patch(&toml).unwrap().activate();
        assert_eq!(MonsterId::Rat.get().hp.max(), sides as i32);
    };
    [2, 3, 2].into_iter().for_each(reload);
    let before = in_use();
    (0..100).map(sides).for_each(reload);
    in_use() - before
}

#[test]
fn memory_grows_only_with_what_changes_and_an_idle_poll_takes_none() {
    let (back_and_forth, ever_new) = (kept_by(|n| 2 + n % 2), kept_by(|n| 10 + n));
    println!("kept {back_and_forth} and {ever_new} bytes");
    assert!(back_and_forth < 1_000, "{back_and_forth}");
    // One copy of the table would be several times this.
    assert!(ever_new / 100 < 1_000, "{ever_new}");
    let per_dropped_key = kept_by_dropping_keys();
    println!("kept {per_dropped_key} bytes for each dropped key");
    // A whole content is a hundred times this.
    assert!(per_dropped_key < 2_500, "{per_dropped_key}");

    LIVE.reset();
    let mut watcher = LIVE.watch("data/game").unwrap();
    // The watcher's own thread allocates now and then, so one quiet run is the proof.
    let is_quiet = (0..1_000).any(|_| {
        let before = ALLOCATOR.stats().allocations;
        (0..10_000).all(|_| watcher.poll().is_none()) && ALLOCATOR.stats().allocations == before
    });
    assert!(is_quiet);
}
