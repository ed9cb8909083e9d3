//! How two values differ, in lines that stay short however long the values are.

use statblock_core::model::{Typed, View};

/// The most characters of two values that are shown whole.
const SHORT: usize = 100;
/// The most lines for one field.
const MOST_LINES: usize = 8;

/// Prints a value of the old side or of the new, which are 0 and 1.
pub type Print<'a> = &'a dyn Fn(usize, Typed) -> String;

/// `text`, without its middle if it is long.
pub fn shortened(text: &str) -> String {
    let (chars, half): (Vec<char>, _) = (text.chars().collect(), SHORT / 2);
    match chars.len().checked_sub(half).filter(|end| *end > SHORT + half) {
        Some(end) => {
            format!("{}…{}", String::from_iter(&chars[..half]), String::from_iter(&chars[end..]))
        }
        None => text.to_owned(),
    }
}

/// Lines like `rat.level: 1 -> 2` or `cave.spawns.3.weight: 5 -> 6`, where elements count from 1.
pub fn differences(path: &str, values: [Typed; 2], print: Option<Print>) -> Vec<String> {
    let mut walker = Walker { print: print.unwrap_or(&|_, value| plain(value)), lines: Vec::new() };
    walker.compare(path, values);
    if walker.lines.len() > MOST_LINES {
        let more = walker.lines.split_off(MOST_LINES - 1).len();
        walker.lines.push(format!("{path}: and {more} more changes"));
    }
    walker.lines
}

/// A text that tells values apart, also between two packs that number their entries differently.
fn plain(value: Typed) -> String {
    value.model.value_text(value.value, value.ty)
}

struct Walker<'a> {
    print: Print<'a>,
    lines: Vec<String>,
}

impl Walker<'_> {
    fn compare(&mut self, path: &str, values @ [old, new]: [Typed; 2]) {
        let [from, to] = [(self.print)(0, old), (self.print)(1, new)];
        match values.map(Typed::view) {
            _ if from.len() + to.len() <= SHORT => {}
            [View::Struct(old), View::Struct(new)] => {
                for ((field, old), (_, new)) in old.iter().zip(new.iter()) {
                    self.part(path, &field.key, [Some(old), Some(new)]);
                }
                return;
            }
            [View::Variant(_, old, Some(from)), View::Variant(_, new, Some(to))]
                if old.key == new.key =>
            {
                return self.compare(&format!("{path}.{}", old.key), [from, to]);
            }
            [View::List(_), View::List(_)] | [View::Tuple(_), View::Tuple(_)] => {
                return self.list(path, values.map(Typed::parts));
            }
            [View::Set(old), View::Set(new)] => {
                let members =
                    [old, new].map(|set| set.iter().map(|member| (member, member)).collect());
                return self.keyed(path, members, false);
            }
            [View::Map(old), View::Map(new)] => return self.keyed(path, [old, new], true),
            _ => {}
        }
        self.lines.push(format!("{path}: {} -> {}", shortened(&from), shortened(&to)));
    }

    /// A part that either side may lack. It has no name if it is a member of a set.
    fn part(&mut self, path: &str, name: &str, values: [Option<Typed>; 2]) {
        let path = if name.is_empty() { path.to_owned() } else { format!("{path}.{name}") };
        let (side, verb, value) = match values {
            [Some(old), Some(new)] if plain(old) != plain(new) => {
                return self.compare(&path, [old, new]);
            }
            [Some(old), None] => (0, "removed", old),
            [None, Some(new)] => (1, "added", new),
            _ => return,
        };
        self.lines.push(format!("{path}: {verb} {}", shortened(&(self.print)(side, value))));
    }

    fn list(&mut self, path: &str, [old, new]: [Vec<Typed>; 2]) {
        let texts = [&old, &new].map(|list| list.iter().copied().map(plain).collect::<Vec<_>>());
        for change in similar::capture_diff_slices(similar::Algorithm::Myers, &texts[0], &texts[1])
        {
            let (mut from, mut to) = (change.old_range(), change.new_range());
            for _ in 0..from.len().max(to.len()) {
                let (from, to) = (from.next(), to.next());
                let number = to.or(from).map_or(0, |at| at + 1).to_string();
                self.part(path, &number, [from.map(|at| old[at]), to.map(|at| new[at])]);
            }
        }
    }

    fn keyed(&mut self, path: &str, sides: [Vec<(Typed, Typed)>; 2], are_named: bool) {
        let mut parts: indexmap::IndexMap<String, [Option<Typed>; 2]> = Default::default();
        for (side, pairs) in sides.into_iter().enumerate() {
            for (key, value) in pairs {
                parts.entry(plain(key)).or_default()[side] = Some(value);
            }
        }
        for (name, values) in parts {
            self.part(path, if are_named { &name } else { "" }, values);
        }
    }
}
