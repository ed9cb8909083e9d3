//! The commands in the manual print what it says.

use crate::support::{Sandbox, code_blocks, printed};

/// The sample pack in `data`, committed, and then edited as the page's `diff` block has it.
fn edited(blocks: &[(String, String)]) -> Sandbox {
    let sandbox = Sandbox::with_samples();
    std::fs::remove_dir_all(sandbox.path("data/crypt-hard")).unwrap();
    sandbox.commit("");
    let (_, patch) = blocks.iter().find(|(language, _)| language == "diff").unwrap();
    for hunk in patch.split("\n\n") {
        let side = |sign| {
            let lines = hunk.lines().filter_map(|line| line.strip_prefix([' ', sign]));
            lines.collect::<Vec<_>>().join("\n")
        };
        sandbox.edit("data/crypt/monsters/vermin.toml", &side('-'), &side('+'));
    }
    sandbox
}

#[test]
fn each_session_is_true() {
    let blocks = code_blocks("review.md");
    let sandbox = edited(&blocks);
    let sessions: Vec<_> = blocks.iter().filter(|(language, _)| language == "console").collect();
    assert_eq!(sessions.len(), 3);
    for (_, session) in sessions {
        let (command, expected) = session.split_once('\n').unwrap();
        let args: Vec<&str> = command.strip_prefix("$ statblock ").unwrap().split(' ').collect();
        // A line of `...` stands for any lines.
        snapbox::assert_data_eq!(printed(sandbox.run(&args).success()), expected);
    }
}

#[test]
fn the_recipe_fails_on_a_break_and_still_reports() {
    let blocks = code_blocks("review.md");
    let (_, recipe) = blocks.iter().find(|(language, _)| language == "yaml").unwrap();
    let (_, command) = recipe.split_once("run: statblock ").unwrap();
    let args: Vec<&str> = command.split_once(" >").unwrap().0.split(' ').collect();
    let sandbox = edited(&blocks);
    sandbox.commit("");
    let denied = printed(sandbox.run(&args).code(1));
    assert!(denied.starts_with("### `crypt`: ") && denied.contains("**Breaks**"), "{denied}");
}

#[cfg(unix)]
#[test]
fn the_recipe_comments_once_and_only_on_changes() {
    let blocks = code_blocks("review.md");
    let (_, recipe) = blocks.iter().find(|(language, _)| language == "yaml").unwrap();
    let (_, step) = recipe.rsplit_once("run: |\n").unwrap();
    // This `gh` prints what it is told to post, and tells of an earlier comment if there is one.
    let gh =
        r#"gh() { if [ "$2" = --paginate ]; then printf %s "$EARLIER"; else echo "$3 $4"; fi; }"#;
    let sandbox = Sandbox::new();
    let (changed, unchanged) = (
        "### `a`: no changes\n### `b`: 1 change; no breaks\n",
        "### `a`: no changes\n\n### `b`: no changes\n",
    );
    for (report, earlier, posted) in [
        ("", "", ""),
        ("", "7", ""),
        (unchanged, "", ""),
        (changed, "", "POST repos/o/r/issues/1/comments\n"),
        (changed, "7", "PATCH repos/o/r/issues/comments/7\n"),
        (unchanged, "7", "PATCH repos/o/r/issues/comments/7\n"),
    ] {
        sandbox.write("content.md", report);
        let shell = snapbox::cmd::Command::new("bash").current_dir(sandbox.path(""));
        let shell =
            shell.envs([("EARLIER", earlier), ("GITHUB_REPOSITORY", "o/r"), ("NUMBER", "1")]);
        shell.args(["-ec", &format!("{gh}\n{step}")]).assert().success().stdout_eq(posted);
    }
}
