//! The names that only live mode has.

use proc_macro2::Ident;
use statblock_core::model::{Pack, Visibility};
use statblock_core::name::ident::ascii;

use super::syntax::ident;
use super::taken::Taken;

pub(super) struct LiveNames {
    /// The static `LIVE`.
    pub pack: Ident,
    /// For each rule that the game can call, the function that it calls.
    pub dispatchers: Vec<Option<Ident>>,
}

/// What the compiled function of a public rule is called. No key gives such a name.
pub(super) fn compiled_name(rule: &str) -> String {
    format!("__compiled_{}", ascii(rule))
}

impl LiveNames {
    /// Gives the names of `rules` to their dispatchers, and the compiled functions others.
    pub fn claim(pack: &Pack, rules: &mut [Ident], values: &mut Taken) -> Self {
        let dispatchers = pack.rules.iter().zip(rules).map(|(rule, name)| {
            (rule.visibility != Visibility::Private).then(|| {
                let compiled = match rule.owner {
                    Some(_) => compiled_name(name.to_string().trim_start_matches("r#")),
                    None => values.claim(&compiled_name(&rule.key)),
                };
                std::mem::replace(name, ident(&compiled))
            })
        });
        Self { dispatchers: dispatchers.collect(), pack: ident(&values.claim("LIVE")) }
    }
}
