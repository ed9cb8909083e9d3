mod pack {
    include!("gauntlet/mod.rs");
}

use pack::ItemId::{Axe, Gem, Rod};
use pack::*;
use statblock::{Chance, Dice, Roller};

/// Checks a rule's result and the bounds of its draws, given the answer to each.
macro_rules! draws {
    ($rule:ident($($arg:expr),*), [$($answer:literal of $bound:literal),*], $result:expr) => {{
        let mut script = <[(u64, u64)]>::iter(&[$(($answer, $bound)),*]);
        let rng: &mut dyn Roller = &mut statblock::from_fn(|n| {
            let &(answer, bound) = script.next().expect("an extra draw");
            assert_eq!(n, bound);
            answer
        });
        assert_eq!($rule($($arg,)* rng), $result);
        assert_eq!(script.len(), 0);
    }};
}

/// Checks the result of a rule that rustc evaluates, and of the same call at run time.
macro_rules! constant {
    ($call:expr, $result:expr) => {
        assert_eq!(const { $call }, $result);
        assert_eq!($call, $result);
    };
}

fn numbers() {
    constant!(remainder(i64::MIN, -1), 0);
    constant!(remainder(7, 100), 0);
    constant!(small_remainder(i8::MIN, -1), 128);
    constant!([is_below(-1, u64::MAX), is_below(i64::MAX, 0)], [true, false]);
    constant!([lesser(-3, u64::MAX), lesser(100, 7)], [-3, 7]);
    constant!(distance(0, 255), 255);
    constant!(grouped(1, 1, false), [true, false, true, false, true]);
    constant!([precedence(20, true), precedence(9, false)], [20 * -11 + 7, 2 * -299 + 7]);
    constant!([literals_alone(true), literals_alone(false)], [false, true]);
    constant!([held(7.0), held(f32::NAN), held(0.5)], [1.0, 0.0, 0.5]);
    constant!(as_float(255), 510.0);
    constant!([share(-1, 2), share(2, 8)], [Chance::NEVER, Chance::new(1, 4)]);
    constant!([band(0), band(99), band(255)], [0, 1, 2]);
    // A struct from Rust may break its bounds.
    constant!(counted(Stack { item: Axe, count: 255, tags: &["a", "b", "c", "d", "e"] }), 254);
    constant!([is_small(f64::NAN), is_small(1.0)], [true, false]);
    const HALF: statblock::Rational = statblock::Rational::new(1, 2);
    const FINE: Stack = Stack { item: Axe, count: 9, tags: &["a", "b"] };
    const POUCH: Pouch = Pouch {
        coins: &[1, 9, 200, 2],
        rates: statblock::StrMap::of(&[("a", HALF), ("b", statblock::Rational::new(3, 2))]),
        stacks: Some(&[FINE, Stack { tags: &["a", "b", "c"], ..FINE }, FINE]),
        grid: &[&[0, 1], &[2, -1], &[3]],
    };
    const HELD: Pouch = Pouch {
        coins: &[1, 9],
        rates: statblock::StrMap::of(&[("a", HALF)]),
        stacks: Some(&[FINE]),
        grid: &[&[0, 1]],
    };
    constant!([same_pouch(POUCH), same_pouch(HELD)], [HELD, HELD]);
    constant!(same_pouch(Pouch { coins: &[1, 2, 3, 4], ..HELD }).coins, [1, 2, 3]);
    constant!(same_pouches(&[POUCH], POUCH), [HELD, HELD]);
    const BLEND: Blend = Blend { main: 7.0, pair: (-7.0, 1), rest: &[0.5, 7.0] };
    constant!(same_blend(BLEND), Blend { main: 1.0, pair: (0.0, 1), rest: &[0.5] });
    constant!(blend_of(0.75), Blend { main: 1.0, pair: (0.75, 1), rest: &[] });
    constant!(portions(Some(7.0), &[7.0, 0.5], BLEND), [1.0, 1.5, 0.0]);
}

fn values() {
    const CHAIN: Option<Effect> = Gem.get().effect;
    const OTHER: Effect = Effect::Chain(&[Effect::Say("hi"), Effect::Heal(Dice::new(2, 6))]);
    constant!([same_effect(CHAIN, CHAIN), same_effect(None, None)], [true, true]);
    constant!([same_effect(CHAIN, Some(OTHER)), same_effect(CHAIN, None)], [false, false]);
    let bits = |list: &[bool]| list.iter().map(|&it| if it { '1' } else { '0' }).collect::<String>();
    assert_eq!(bits(&const { twins(Axe, Axe) }), "10110111011010");
    assert_eq!(bits(&const { twins(Axe, Rod) }), "01101000110000");
    constant!(same_stack(Stack { item: Rod, count: 1, tags: &["x"] }, Rod), true);
    constant!(same_stack(Stack { item: Rod, count: 1, tags: &["y"] }, Rod), false);
    constant!(looks(Axe, "edge"), [-5, 10, 3, 7, 1, 0, 0, 99, 0, 1]);
    assert_eq!(looks(Gem, &String::from("edge")), [1, 7, 0, 0, 0, 99, 99, 99, 1, 0]);
    constant!([has_number(&[255], -1), has_number(&[9], 9), has_number(&[], 2)], [false, true, true]);
    constant!(echo(&["a", "b", "c"], false), ["a", "b"]);
    constant!(echo(&[], true), ["HEY"]);
    constant!(kit(Axe), [Axe, Rod, Rod, Rod, Gem, Gem]);
    constant!(kit(Gem), [Gem, Gem, Axe]);
    constant!(spares(Axe, true).unwrap(), [Gem]);
    constant!(spares(Gem, false), None);
    constant!([spares_of_kit(), count_spares(None)], [6, 2]);
    constant!([cheapest(3), cheapest(5)], [Some(Rod), None]);
    assert_eq!(format!("{:?}", const { constants(true) }), "Chain([Heal(1d4+1d6), Nothing])");
}

fn patterns() {
    constant!([reply("hello"), reply(""), reply("h")], ["hey", "what?", "\u{1c3}("]);
    assert_eq!(reply(&String::from("hi")), "hey");
    constant!(strength(Some(Effect::Say("zap")), Element::Fire), 1);
    constant!(strength(Some(Effect::Say("zip")), Element::Fire), 0);
    constant!(strength(Some(Effect::Boost(3)), Element::Acid), 1);
    constant!(strength(Some(Effect::Boost(200)), Element::Acid), 200);
    constant!(strength(None, Element::Acid), -1);
    // The first side that fits binds the name, whatever `when` then says.
    constant!([first_present(Some(1), Some(9)), first_present(None, Some(9))], [0, 9]);
    draws!(once(true, true), [1 of 3], false);
    draws!(stubborn(), [0 of 3, 0 of 2, 0 of 3, 1 of 3, 0 of 3], 0);
    draws!(stubborn(), [0 of 3, 1 of 2, 2 of 3], 3);
}

fn choices() {
    let stack = |item, count| Stack { item, count, tags: &[] };
    draws!(nested_dice(), [1 of 2, 2 of 3, 0 of 3, 2 of 3], 4);
    draws!(fixed(), [1 of 6], Axe);
    draws!(fixed(), [2 of 6], Rod);
    draws!(mixed(), [0 of 4, 5 of 6, 2 of 4], stack(Rod, 3));
    draws!(mixed(), [1 of 4], stack(Gem, 1));
    draws!(by_chance(), [4 of 20], Some(Axe));
    draws!(by_chance(), [6 of 20], Some(Gem));
    draws!(by_chance(), [7 of 20], None);
    draws!(by_price(), [3 of 8, 1 of 2], Some(stack(Rod, 2)));
    draws!(computed(1), [], None);
    draws!(computed(4), [3 of 6], Some(ComputedList::of(&[Axe])));
    draws!(computed(4), [4 of 6], Some(ComputedList::of(&[Rod, Gem, Gem])));
    draws!(salvage(Gem), [], None);
    draws!(salvage(Axe), [9 of 11], Some(Rod));
    draws!(salvage(Axe), [10 of 11, 0 of 6], Some(Axe));
    draws!(lucky(Axe), [1 of 2, 1 of 2], None);

    use pack::rng as named_rng;
    draws!(named_rng(2, 0, 1, true), [0 of 2, 0 of 1, 1 of 2, 0 of 6, 5 of 6], [Axe, Rod]);

    let wild = &mut statblock::from_fn(|_| u64::MAX);
    assert_eq!((fixed(wild), stubborn(wild), salvage(Axe, wild)), (Rod, 3, Some(Rod)));
    let odds = statblock::odds(|rng| salvage(Axe, rng)).unwrap();
    assert_eq!(format!("{odds:?}"), "[(Some(Rod), 32/33), (Some(Axe), 1/33)]");
}

fn main() {
    numbers();
    values();
    patterns();
    choices();
}
