//! Scripted runs, made alike of generated code and of the interpreter.

use statblock::Roller;

/// The result of each of a few runs, after every `n` that it asked `below` for.
pub fn runs(run: &dyn Fn(&mut dyn Roller) -> String) -> String {
    let mut state = 1u64;
    let each = (0..8).map(|which| {
        let mut asked = Vec::new();
        let result = run(&mut statblock::from_fn(|n| {
            asked.push(n);
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            [0, n - 1, (state >> 20) % n][which.min(2)]
        }));
        format!("{asked:?} {result}")
    });
    each.collect::<Vec<_>>().join("\t")
}
