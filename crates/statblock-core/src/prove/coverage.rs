//! Which values the rows of a `match` cover.
//!
//! Each part of the subject is a range of integers: enum values and entries count by position, and
//! text by the literals that the rows name. The range is cut wherever a pattern starts or ends, and
//! each piece is followed with the rows that fit it. One walk finds gaps, hidden rows and overlaps.

use std::collections::HashMap;

use super::extents::full_range;
use crate::limits::MATCH_WORK;
use crate::model::{Extent, Interval, MatchRow, Model, Outcome, Pattern, Trust, Type, Value};
use crate::sort::CompactSort;

const GAPS_SHOWN: usize = 4;
/// The most names of one gap that a fix lists.
const NAMES_IN_A_FIX: usize = 50;

pub struct Coverage {
    pub rows: Vec<Verdict>,
    /// The first few.
    pub gaps: Vec<Gap>,
}

#[derive(Clone, PartialEq)]
pub enum Verdict {
    Reached,
    OutOfRange,
    HiddenBy(usize),
    /// An earlier row, and a value that both cover.
    Overlaps(usize, String),
}

/// A value that no row is sure to take.
pub struct Gap {
    pub value: String,
    /// A pattern for as much of the gap as one row can well name.
    pub pattern: String,
    /// A row that fits it but may be passed over.
    pub guarded_row: Option<usize>,
}

/// A part of the subject that is still to be looked at.
#[derive(Clone, Copy)]
struct Column<'a> {
    ty: &'a Type,
    extent: &'a Extent,
}

/// A row, or one of its alternatives, with a pattern for each column. Both lists have the next last.
#[derive(Clone)]
struct Line<'a> {
    row: usize,
    patterns: Vec<&'a Pattern>,
}

/// A step on the way to a piece of the subject's values.
enum Choice<'a> {
    Any,
    /// This piece of a column's range; so many columns follow as its parts.
    Piece(&'a Type, Interval, usize),
}

/// Whether any value of a type fits a pattern.
pub fn can_fit(pack: &Model, ty: &Type, pattern: &Pattern) -> bool {
    walk(pack, &[]).can_fit(pattern, Column { ty, extent: &Extent::Never })
}

fn walk<'a>(pack: &'a Model, rows: &[MatchRow]) -> Walk<'a> {
    Walk {
        pack,
        is_sure: rows
            .iter()
            .map(|row| row.when.is_none() && matches!(row.outcome, Outcome::Then(_)))
            .collect::<Vec<_>>(),
        is_exact: rows.iter().map(|row| !has_wildcard(&row.on)).collect::<Vec<_>>(),
        texts: Vec::new(),
        text_numbers: HashMap::new(),
        path: Vec::new(),
        reached: vec![false; rows.len()],
        found: Coverage { rows: vec![Verdict::OutOfRange; rows.len()], gaps: Vec::new() },
        work: 0,
    }
}

/// The coverage of a subject with this type and extent, unless finding it is past the limit.
pub fn analyse(pack: &Model, ty: &Type, extent: &Extent, rows: &[MatchRow]) -> Option<Coverage> {
    let (mut walk, column) = (walk(pack, rows), Column { ty, extent });
    walk.split(
        vec![column],
        rows.iter()
            .enumerate()
            .map(|(row, own)| Line { row, patterns: vec![&own.on] })
            .collect::<Vec<_>>(),
    )?;
    for (row, verdict) in walk.found.rows.iter_mut().enumerate() {
        *verdict = match std::mem::replace(verdict, Verdict::Reached) {
            Verdict::Overlaps(earlier, _) | Verdict::HiddenBy(earlier) if !walk.reached[row] => {
                Verdict::HiddenBy(earlier)
            }
            overlap @ Verdict::Overlaps(..) => overlap,
            _ if walk.reached[row] => Verdict::Reached,
            other => other,
        };
    }
    Some(walk.found)
}

fn is_wildcard(pattern: &Pattern) -> bool {
    matches!(pattern, Pattern::Any | Pattern::Bind(_))
}

fn has_wildcard(pattern: &Pattern) -> bool {
    is_wildcard(pattern) || pattern.parts().iter().any(has_wildcard)
}

struct Walk<'a> {
    pack: &'a Model,
    /// For each row, whether it takes every value that it fits.
    is_sure: Vec<bool>,
    /// For each row, whether it has no `_`.
    is_exact: Vec<bool>,
    texts: Vec<&'a Value>,
    text_numbers: HashMap<&'a Value, usize>,
    path: Vec<Choice<'a>>,
    reached: Vec<bool>,
    found: Coverage,
    work: usize,
}

impl<'a> Walk<'a> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.work += steps;
        (self.work <= MATCH_WORK.max).then_some(())
    }

    fn domain(&self, column: Column<'_>) -> Interval {
        let counting = |len: usize| Interval::new(0, len.max(1) as i128 - 1);
        match column.ty {
            Type::Int(_) if let Extent::Number(range, Trust::Proved) = column.extent => *range,
            Type::Int(_) => full_range(column.ty),
            Type::Bool | Type::Option(_) => counting(2),
            Type::Enum(id) => counting(self.pack[*id].variants.len()),
            Type::Entry(id) => counting(self.pack[*id].entries.len()),
            Type::Char | Type::Str => Interval::new(-1, self.texts.len() as i128),
            _ => counting(1),
        }
    }

    /// The part of the domain that a pattern with no alternatives fits. It may be empty.
    fn covered(&mut self, pattern: &'a Pattern) -> Interval {
        let position = match pattern {
            Pattern::Any | Pattern::Bind(_) | Pattern::Or(_) => {
                return Interval::new(i128::MIN, i128::MAX);
            }
            Pattern::Range(low, high) => {
                return Interval::new(low.unwrap_or(i128::MIN), high.unwrap_or(i128::MAX));
            }
            Pattern::None | Pattern::Tuple(_) => 0,
            Pattern::Some(_) => 1,
            Pattern::Value(Value::Bool(truth)) => usize::from(*truth),
            Pattern::Variant(position, _) | Pattern::Value(Value::Entry(position)) => *position,
            Pattern::Value(text) => *self.text_numbers.entry(text).or_insert_with(|| {
                self.texts.push(text);
                self.texts.len() - 1
            }),
        };
        Interval::point(position as i128)
    }

    /// The columns inside the value at `position` of a column.
    fn inside(&self, column: Column<'a>, position: i128) -> Vec<Column<'a>> {
        match (column.ty, column.extent) {
            (Type::Option(ty), extent) if position == 1 => vec![Column { ty, extent }],
            (Type::Tuple(types), Extent::Tuple(extents)) => types
                .iter()
                .zip(extents)
                .map(|(ty, extent)| Column { ty, extent })
                .collect::<Vec<_>>(),
            (Type::Tuple(types), _) => {
                types.iter().map(|ty| Column { ty, extent: &Extent::Never }).collect()
            }
            (Type::Struct(id), _) => self.pack[*id]
                .fields
                .iter()
                .map(|field| Column { ty: &field.ty, extent: &Extent::Never })
                .collect(),
            (Type::Enum(id), _) => {
                let payload = self.pack[*id]
                    .variants
                    .get(position as usize)
                    .and_then(|variant| variant.payload.as_ref());
                payload
                    .map(|ty| Column { ty, extent: &Extent::Never })
                    .into_iter()
                    .collect::<Vec<_>>()
            }
            _ => Vec::new(),
        }
    }

    /// Takes each line's next pattern, with a line for each alternative.
    fn heads(&mut self, lines: Vec<Line<'a>>) -> Option<Vec<(&'a Pattern, Line<'a>)>> {
        let mut heads = Vec::with_capacity(lines.len());
        for mut line in lines {
            let mut pending = vec![line.patterns.pop()?];
            while let Some(pattern) = pending.pop() {
                self.spend(1 + line.patterns.len())?;
                match pattern {
                    Pattern::Or(choices) => pending.extend(choices.iter().rev()),
                    _ => heads.push((pattern, line.clone())),
                }
            }
        }
        Some(heads)
    }

    /// Drops the lines after one that takes everything, which keeps a long tuple from doubling the
    /// work at each column.
    fn drop_hidden(&mut self, lines: &mut Vec<Line<'a>>, columns: &[Column<'a>]) {
        let takes_all = |line: &Line<'_>| {
            self.is_sure[line.row]
                && !self.is_exact[line.row]
                && line.patterns.iter().all(|pattern| is_wildcard(pattern))
        };
        let Some(last) = lines.iter().position(takes_all) else { return };
        for line in lines.split_off(last + 1) {
            let fits = line
                .patterns
                .iter()
                .zip(columns)
                .all(|(pattern, column)| self.can_fit(pattern, *column));
            if fits && self.found.rows[line.row] == Verdict::OutOfRange {
                self.found.rows[line.row] = Verdict::HiddenBy(lines[last].row);
            }
        }
    }

    fn can_fit(&mut self, pattern: &'a Pattern, column: Column<'a>) -> bool {
        if let Pattern::Or(choices) = pattern {
            return choices.iter().any(|choice| self.can_fit(choice, column));
        }
        let (covered, domain) = (self.covered(pattern), self.domain(column));
        let inside =
            if pattern.parts().is_empty() { Vec::new() } else { self.inside(column, covered.min) };
        covered.min <= domain.max
            && domain.min <= covered.max
            && pattern.parts().iter().zip(inside).all(|(part, column)| self.can_fit(part, column))
    }

    fn split(&mut self, mut columns: Vec<Column<'a>>, mut lines: Vec<Line<'a>>) -> Option<()> {
        self.spend(1 + columns.len())?;
        self.drop_hidden(&mut lines, &columns);
        let Some(column) = columns.pop() else {
            self.arrive(&lines);
            return Some(());
        };
        let heads = self.heads(lines)?;
        let covered: Vec<Interval> =
            heads.iter().map(|(pattern, _)| self.covered(pattern)).collect();
        let domain = self.domain(column);
        let mut starts = vec![domain.min];
        for range in &covered {
            starts.extend_from_slice(&[range.min, range.max.saturating_add(1)]);
        }
        starts.retain(|&start| domain.contains(start));
        starts.compact_sort();
        starts.dedup();

        let mut pieces = vec![Vec::new(); starts.len()];
        for (head, range) in covered.iter().enumerate().filter(|(_, range)| range.min <= domain.max)
        {
            let fitted = starts.partition_point(|&start| start < range.min)
                ..starts.partition_point(|&start| start <= range.max);
            self.spend(fitted.len())?;
            pieces[fitted].iter_mut().for_each(|piece| piece.push(head));
        }
        let is_named = |piece: &[usize]| piece.iter().any(|&head| !is_wildcard(heads[head].0));
        let is_any_named = heads.iter().any(|(pattern, _)| !is_wildcard(pattern));
        // The pieces that no pattern names all behave alike, so the first stands for them all, unless
        // they have no rows at all and so are gaps that cost nothing to list.
        let unnamed = pieces.iter().position(|piece| !is_named(piece));
        for (number, piece) in pieces.iter().enumerate().filter(|(number, piece)| {
            Some(*number) == unnamed || is_named(piece) || piece.is_empty()
        }) {
            let range = Interval::new(
                starts[number],
                starts.get(number + 1).map_or(domain.max, |next| next - 1),
            );
            let inside = if is_named(piece) { self.inside(column, range.min) } else { Vec::new() };
            let line = |&head: &usize| {
                let (pattern, mut line): (_, Line<'a>) = heads[head].clone();
                line.patterns.extend(
                    (0..inside.len())
                        .rev()
                        .map(|part| pattern.parts().get(part).unwrap_or(&Pattern::Any)),
                );
                line
            };
            self.path.push(if is_any_named {
                Choice::Piece(column.ty, range, inside.len())
            } else {
                Choice::Any
            });
            self.split(
                columns.iter().chain(inside.iter().rev()).copied().collect::<Vec<_>>(),
                piece.iter().map(line).collect::<Vec<_>>(),
            )?;
            self.path.pop();
        }
        Some(())
    }

    /// Notes what becomes of a piece of the subject's values that just `lines` fit.
    fn arrive(&mut self, lines: &[Line<'_>]) {
        let (mut taker, mut exact_taker) = (None, None);
        for &Line { row, .. } in lines {
            let is_claim = self.is_sure[row] && self.is_exact[row];
            match (taker, exact_taker, &self.found.rows[row]) {
                (None, ..) => self.reached[row] = true,
                (.., Verdict::Overlaps(..)) => {}
                (_, Some(earlier), _) if is_claim && earlier != row => {
                    self.found.rows[row] = Verdict::Overlaps(earlier, self.example())
                }
                (Some(earlier), _, Verdict::OutOfRange) => {
                    self.found.rows[row] = Verdict::HiddenBy(earlier)
                }
                _ => {}
            }
            taker = taker.or(self.is_sure[row].then_some(row));
            exact_taker = exact_taker.or(is_claim.then_some(row));
        }
        if taker.is_none() && self.found.gaps.len() < GAPS_SHOWN {
            let (value, pattern) = (self.example(), self.pattern());
            self.found.gaps.push(Gap {
                value,
                pattern,
                guarded_row: lines.first().map(|line| line.row),
            });
        }
    }

    /// The example, or every name in the piece if the subject is an enum or an entry.
    fn pattern(&mut self) -> String {
        let [Choice::Piece(ty @ (Type::Enum(_) | Type::Entry(_)), range, 0)] = self.path[..] else {
            return self.example();
        };
        let names = (range.min..=range.max).take(NAMES_IN_A_FIX).map(|position| {
            self.path[0] = Choice::Piece(ty, Interval::point(position), 0);
            self.example()
        });
        let pattern = names.collect::<Vec<_>>().join(" | ");
        self.path[0] = Choice::Piece(ty, range, 0);
        pattern
    }

    /// The piece that the path leads to, as a pattern.
    fn example(&self) -> String {
        self.describe(&mut self.path.iter())
    }

    fn describe(&self, path: &mut std::slice::Iter<'_, Choice<'_>>) -> String {
        let Some(&Choice::Piece(ty, range, count)) = path.next() else { return "_".to_owned() };
        let parts: Vec<String> = (0..count).map(|_| self.describe(path)).collect();
        let inside = if parts.is_empty() { "_".to_owned() } else { parts.join(", ") };
        let position = usize::try_from(range.min).ok();
        let text = match ty {
            Type::Int(_) => Some(range.to_string()),
            Type::Bool => Some((range.min == 1).to_string()),
            Type::Option(_) => {
                Some(if range.min == 0 { "none".to_owned() } else { format!("some({inside})") })
            }
            Type::Tuple(_) => Some(format!("({inside})")),
            Type::Struct(id) => {
                let named =
                    self.pack[*id].fields.iter().zip(&parts).filter(|(_, part)| *part != "_");
                let fields: String =
                    named.map(|(field, part)| format!("{} = {part}, ", field.key)).collect();
                let name = if self.pack.is_inline(ty) {
                    String::new()
                } else {
                    format!("{} ", self.pack[*id].key)
                };
                Some(format!("{name}{{ {fields}.. }}"))
            }
            Type::Entry(id) => position
                .and_then(|position| self.pack[*id].entries.get(position))
                .map(|entry| entry.key.clone()),
            Type::Enum(id) => position
                .and_then(|position| self.pack[*id].variants.get(position))
                .map(|variant| match variant.payload {
                    Some(Type::Tuple(_)) if inside != "_" => format!("{}{inside}", variant.key),
                    Some(_) if inside.starts_with('{') => format!("{} {inside}", variant.key),
                    Some(_) => format!("{}({inside})", variant.key),
                    None => variant.key.clone(),
                }),
            _ => position
                .and_then(|position| self.texts.get(position))
                .map(|text| self.pack.value_text(text, ty)),
        };
        text.unwrap_or_else(|| "_".to_owned())
    }
}
