//! Adding random rules to a pack one at a time, and keeping those that the compiler accepts.

use statblock_core::model::{Pack, Rule};

use super::entry_rules::RuleField;
use super::rules;
use super::schema::Draft;
use super::seeded::Names;

pub const RULE_NAMES: &str =
    "move where main drop clone unsafe tränke pick_2 same_text nth truncate equal";

/// The rules that an expression may call.
pub fn callable(pack: &Pack) -> Vec<Rule> {
    pack.callable_rules().map(|(_, rule)| rule.clone()).collect()
}

/// Tries `count` rules and fields on a pack that has no rules.
/// `extend` adds TOML to the pack and gives what can then be called, unless that is refused.
pub fn grow(draft: &mut Draft, count: usize, extend: &mut dyn FnMut(&str) -> Option<Vec<Rule>>) {
    let (mut names, mut rules) = (Names::new("r", RULE_NAMES), Vec::new());
    for _ in 0..count {
        let key = names.next(&mut draft.seeded);
        let wants_field = draft.seeded.one_in(4);
        let Some((field, toml)) =
            wants_field.then(|| RuleField::new(&key, draft, &rules)).flatten()
        else {
            rules = extend(&rules::rule(&key, draft, &rules)).unwrap_or(rules);
            continue;
        };
        let Some(with_field) = extend(&toml) else { continue };
        rules = with_field;
        for entry in draft.pack[field.table].entries.clone() {
            if !draft.seeded.one_in(3) {
                rules = extend(&field.body(&entry.key, draft, &rules)).unwrap_or(rules);
            }
        }
    }
}
