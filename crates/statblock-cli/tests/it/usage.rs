//! Help, wrong use and the standard streams.

use crate::support::Sandbox;

#[test]
fn every_command_has_examples() {
    let sandbox = Sandbox::new();
    let help = sandbox.stdout(&["--help"]);
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<&str> = list.map_while(|line| line.split_whitespace().next()).collect();
    assert!(names.contains(&"check"), "{help}");
    for name in names.into_iter().filter(|name| *name != "help") {
        let help = sandbox.stdout(&[name, "--help"]);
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
