//! Joins the lines of a function that `prettyplease` breaks and a person wouldn't.

const WIDTH: usize = 100;

fn indent(line: &str) -> usize {
    line.len() - line.trim_ascii_start().len()
}

fn is_comment(line: &str) -> bool {
    line.trim_ascii_start().starts_with("//")
}

/// Whether a line is one whole argument, element or field.
fn is_element(line: &str) -> bool {
    line.ends_with(',') && !is_comment(line) && !line.contains(" => ")
}

/// Whether a line ends by opening the arguments of a call.
fn is_call(line: &str) -> bool {
    let is_name_end = |c: char| c.is_alphanumeric() || matches!(c, '_' | '!' | '>');
    !is_comment(line) && line.strip_suffix('(').is_some_and(|callee| callee.ends_with(is_name_end))
}

/// The lines as one, with the commas between them and none at the end.
fn joined<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let lines = lines.into_iter().map(|line| line.trim_ascii_start()).collect::<Vec<_>>();
    let joined = lines.join(" ");
    joined.strip_suffix(',').unwrap_or(&joined).to_owned()
}

pub(super) fn tighten(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for line in text.lines() {
        let start = line.trim_ascii_start();
        let gap = match start.as_bytes() {
            [b'|', b' ', ..] => Some(" "),
            [b'.', b'a'..=b'z', ..] => Some(""),
            _ => None,
        };
        match (lines.last_mut(), gap) {
            (Some(last), Some(gap)) if last.len() + start.len() < WIDTH && !is_comment(last) => {
                last.extend([gap, start]);
            }
            _ => lines.push(line.to_owned()),
        }
        if start.starts_with([')', ']', '}'])
            && let Some(open) =
                lines.iter().rev().skip(1).position(|above| indent(above) <= indent(line))
        {
            let open = lines.len() - 2 - open;
            let group = &lines[open..];
            if let Some(tighter) =
                on_one_line(group).map(|line| vec![line]).or_else(|| hugged(group))
            {
                lines.splice(open.., tighter);
            }
        }
    }
    lines
}

/// A bracketed group as one line, if it holds no statement and fits.
fn on_one_line(group: &[String]) -> Option<String> {
    let [open, inside @ .., close] = group else { return None };
    let close = close.trim_ascii_start();
    let line = match inside {
        _ if is_comment(open) => return None,
        [body] if open.ends_with("| {") && !body.ends_with([';', '}']) && !is_comment(body) => {
            format!("{}{}{}", open.strip_suffix('{')?, joined(inside), close.strip_prefix('}')?)
        }
        _ if inside.is_empty() || !inside.iter().all(|line| is_element(line)) => return None,
        _ if open.ends_with('{') => format!("{open} {} {close}", joined(inside)),
        // The comma of a lone element may be what makes it a tuple.
        [_] if open.ends_with('(') && !is_call(open) => return None,
        _ if open.ends_with(['(', '[']) => format!("{open}{}{close}", joined(inside)),
        _ => return None,
    };
    (line.len() <= WIDTH).then_some(line)
}

/// A call of which one argument alone takes several lines, with the others on its first and last.
fn hugged(group: &[String]) -> Option<Vec<String>> {
    let [open, inside @ .., close] = group else { return None };
    let first = inside.iter().position(|line| !is_element(line))?;
    let last = first
        + 1
        + inside[first + 1..].iter().position(|line| indent(line) <= indent(&inside[first]))?;
    let is_alone = inside[first].ends_with(['(', '[', '{'])
        && !is_comment(&inside[first])
        && inside[last].trim_ascii_start().starts_with([')', ']', '}'])
        && inside[last..].iter().all(|line| is_element(line));
    let head = format!("{open}{}", joined(&inside[..=first]));
    let foot = format!(
        "{}{}{}",
        " ".repeat(indent(open)),
        joined(&inside[last..]),
        close.trim_ascii_start()
    );
    if !is_call(open) || !is_alone || head.len().max(foot.len()) > WIDTH {
        return None;
    }
    let body = inside[first + 1..last].iter().map(|line| line[4..].to_owned());
    Some([head].into_iter().chain(body).chain([foot]).collect::<Vec<_>>())
}
