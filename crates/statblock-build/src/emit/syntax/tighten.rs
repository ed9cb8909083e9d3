//! Joins lines that `prettyplease` breaks and a person wouldn't.

const WIDTH: usize = 100;

fn indent(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

fn is_comment(line: &str) -> bool {
    line.trim_ascii_start().starts_with("//")
}

/// The lines of `text`, with short or-patterns on one, and lone arguments against their brackets.
pub(super) fn tighten(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for line in text.lines() {
        let start = line.trim_ascii_start();
        match lines.last_mut() {
            Some(last) if start.starts_with("| ") && last.len() + start.len() < WIDTH => {
                last.push(' ');
                last.push_str(start);
            }
            _ => {
                lines.push(line.to_owned());
                if start.starts_with(')') {
                    hug(&mut lines);
                }
            }
        }
    }
    lines
}

/// If the last line closes a call whose one argument opens and closes a bracket on lines of its
/// own, joins those lines to the call's.
fn hug(lines: &mut Vec<String>) -> Option<()> {
    let (close, above) = lines.split_last()?;
    let outer = indent(close);
    let open = above.iter().rposition(|line| indent(line) <= outer)?;
    let [call, first, inside @ .., last] = &above[open..] else { return None };
    let is_lone = call.ends_with('(')
        && first.ends_with(['(', '[', '{'])
        && !is_comment(first)
        && last.trim_ascii_start().starts_with([')', ']', '}'])
        && inside.iter().all(|line| indent(line) > outer + 4);
    let head = format!("{call}{}", first.trim_ascii_start());
    if !is_lone || head.len() > WIDTH {
        return None;
    }
    let foot = format!("{}{}", last[4..].strip_suffix(',')?, close.trim_ascii_start());
    let inside: Vec<_> = inside.iter().map(|line| line[4..].to_owned()).collect();
    lines.truncate(open);
    lines.push(head);
    lines.extend(inside);
    lines.push(foot);
    Some(())
}
