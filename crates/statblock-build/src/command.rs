//! The defaults of `statblock build`, and how to advise running it.

use std::path::{MAIN_SEPARATOR, Path};

/// Where packs are, unless the user says otherwise.
pub const DEFAULT_PATH: &str = "data";
/// Where generated code is committed, unless the user says otherwise.
pub const DEFAULT_OUT: &str = "generated";

/// The command that builds `path` into `out`, fit to paste into a shell.
pub fn refresh_command(path: &Path, out: &Path) -> String {
    let mut command = String::from("statblock build");
    if path != Path::new(DEFAULT_PATH) {
        command += &format!(" {}", shell_word(path));
    }
    if out != Path::new(DEFAULT_OUT) {
        command += &format!(" --out {}", shell_word(out));
    }
    command
}

/// A path as one argument in a shell.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c) || c == MAIN_SEPARATOR) {
        text
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
