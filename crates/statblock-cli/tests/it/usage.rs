//! Help, wrong use and the standard streams.

use snapbox::str;

use crate::support::{Sandbox, checkout, printed};

fn commands(sandbox: &Sandbox) -> Vec<String> {
    let help = sandbox.stdout(&["--help"]);
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.map_while(|line| line.split_whitespace().next());
    let names: Vec<String> = names.filter(|name| *name != "help").map(str::to_owned).collect();
    assert!(names.iter().any(|name| name == "check"), "{help}");
    names
}

#[test]
fn every_command_has_examples() {
    let sandbox = Sandbox::new();
    for name in commands(&sandbox) {
        let help = sandbox.stdout(&[&name, "--help"]);
        let examples = help.split_once("Examples:").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("statblock {name}")), "{help}");
    }
}

#[test]
fn wrong_use_exits_with_2() {
    for args in [&[][..], &["chek"], &["check", "--format", "xml"], &["export"]] {
        Sandbox::new().run(args).code(2).stdout_eq("");
    }
}

#[test]
fn a_missing_path_exits_with_2() {
    for command in ["check", "build", "watch"] {
        let message = printed(Sandbox::new().run(&[command]).code(2));
        assert!(message.starts_with("error: can't read `data`"), "{message}");
    }
}

#[test]
fn a_command_for_one_pack_lists_the_choices() {
    Sandbox::with_samples().run(&["export", "data"]).code(2).stderr_eq(str![[r#"
error: `data` holds 2 packs; name one of them:
  data/crypt
  data/crypt-hard

"#]]);
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let sandbox = Sandbox::with_samples();
    let closed = |args: &[&str]| {
        let (_, pipe) = std::io::pipe().unwrap();
        let mut command = sandbox.command(args);
        command.stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap().code()
    };
    for args in [&["export", "data/crypt"][..], &["completions", "bash"], &["--help"], &["build"]] {
        assert_eq!(closed(args), Some(0), "{args:?}");
    }
    sandbox.edit("data/crypt/items.toml", "price", "prise");
    assert_eq!(closed(&["check"]), Some(1));
    assert_eq!(closed(&["check", "--format", "json"]), Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_is_lost_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let sandbox = Sandbox::with_samples();
    let output = sandbox.command(&["export", "data/crypt"]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: can't write the output"));
}

#[test]
fn completions_know_the_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(
            Sandbox::new().stdout(&["completions", shell]).contains("deny-warnings"),
            "{shell}"
        );
    }
}

#[test]
fn the_manual_has_every_command_and_option() {
    let manual = std::fs::read_to_string(checkout().join("docs/commands.md")).unwrap();
    let sandbox = Sandbox::new();
    for name in commands(&sandbox) {
        let section = manual.split("\n## ").find(|it| it.starts_with(&format!("`{name}`")));
        let section = section.unwrap_or_else(|| panic!("docs/commands.md has no `{name}`"));
        let help = sandbox.stdout(&[&name, "--help"]);
        let first_words = help.lines().filter_map(|line| line.split_whitespace().next());
        for option in first_words.filter(|word| word.starts_with("--")) {
            assert!(section.contains(option), "docs/commands.md has no `{name} {option}`");
        }
    }
}
