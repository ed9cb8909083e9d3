use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

mod crypt {
    include!("crypt/mod.rs");
}

use crypt::*;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

struct Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const _: () = {
    let king = MonsterId::RatKing.get();
    assert!(king.level == 4 && king.traits.contains(Trait::Lord) && king.traits.len() == 2);
    assert!(MonsterId::Rat.get().fears.contains(MonsterId::Ghoul));
    assert!(is_chilling(MonsterId::RatKing) && !is_chilling(MonsterId::Rat));
    assert!(damage_taken(MonsterId::Ghoul, Element::Cold, 9) == 4 && supply_die(MAX_DEPTH) == 8);
};

fn main() {
    let before = ALLOCATIONS.load(Relaxed);

    assert_eq!(MonsterId::from_key("rat_lord"), Some(MonsterId::RatKing));
    assert_eq!(MonsterId::from_key("Rat King"), None);
    assert_eq!("Rat King".parse(), Ok(MonsterId::RatKing));
    assert_eq!(ItemId::from_name("seer's lens"), Some(ItemId::Lens));
    let mut count = 0;
    let rng = &mut statblock::from_fn(|n| {
        count += 7;
        count % n
    });
    for &monster in MonsterId::ALL {
        assert_eq!(MonsterId::from_key(monster.key()), Some(monster));
        black_box((supply(monster, true, rng), remains(monster, rng), greeting(monster, rng)));
        black_box((spawn(5, rng), chest(2, rng), healing(ItemId::Salve, rng)));
    }
    // Ids and entries can be matched without a `_`.
    let Item { name, price: _, mass: _, effect } = ItemId::Lens.get();
    match effect.unwrap() {
        Effect::Identify => assert_eq!(*name, "seer's lens"),
        Effect::Heal(_) | Effect::Bolt(Bolt { range: _, damage: _ }) => panic!(),
    }

    assert_eq!(ALLOCATIONS.load(Relaxed), before);
    black_box(Box::new(0u8));
    assert_eq!(ALLOCATIONS.load(Relaxed), before + 1, "the allocator counts");
}
