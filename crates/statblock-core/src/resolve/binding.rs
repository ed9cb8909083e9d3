//! The checks of a game that its mods can't change, since the game's code may rely on them.

use super::gather::{Definition, removal};
use crate::diagnostic::{Code, Report};
use crate::load::Input;
use crate::source::Span;
use crate::syntax::Pair;

/// Reports and drops each mod's patch of a `require` check of the game, unless the game has given
/// that check `binding = false`.
pub fn refuse_changes(checks: &mut [Definition<'_>], input: &Input, report: &mut Report) {
    let is_of_game = |span: Span| input.first_mod.is_none_or(|first| input.layer(span) < first);
    for check in checks {
        let (mut requires, mut is_binding) = (false, true);
        for node in check.nodes() {
            let binding = node.get("binding").and_then(|binding| binding.expect_bool(report));
            if !node.is_broken() && is_of_game(node.span) {
                requires |= node.get("require").is_some();
                is_binding = binding.unwrap_or(is_binding);
            }
        }
        let game_removes =
            |patch: &&Pair<'_>| is_of_game(patch.span) && removal(&patch.value).is_some();
        if !requires || !is_binding || check.patches.iter().any(game_removes) {
            continue;
        }
        for patch in check.patches.iter().filter(|patch| !is_of_game(patch.span)) {
            let verb = if removal(&patch.value).is_some() { "remove" } else { "patch" };
            let message = format!("a mod can't {verb} the game's check `{}`", check.key);
            report
                .add(Code::InvalidPatch, patch.span, message)
                .related(check.span, "defined here")
                .note("the game's code may rely on what a check requires")
                .help("make the mod's content pass it; only the game can open it, with `binding = false`");
        }
        check.patches.retain(|patch| is_of_game(patch.span));
    }
}
