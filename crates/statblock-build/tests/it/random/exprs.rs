//! Random expressions of a given type.
//!
//! They are always well typed, but nothing here tracks ranges: whether one may overflow is left to
//! the prover, so that what it lets through is tested at its edge.

use statblock_core::model::{Bounds, FloatType, IntType, Rule, TableId, Type, Value, Variant};

use super::collections::element_of;
use super::schema::Draft;
use super::seeded::Names;
use super::values::Origin;

/// Names that the emitter might want for itself.
const LOCAL_NAMES: &str = "rng subject list total ticket rerolls result_1 element item at found \
    sum count left right some_1 pick_1 position weight row let mut größe_1 i x y";

pub const SIGNS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];

/// Writes the expressions of one rule.
pub struct Author<'a> {
    pub draft: &'a mut Draft,
    /// The rules that it may call.
    rules: &'a [Rule],
    pub locals: Vec<(String, Type)>,
    pub names: Names,
    /// How many more random expressions it may write, which keeps paths few enough to walk.
    pub draws: usize,
}

/// A link in a chain such as `f(x).a.get(k).or(y)`.
enum Link<'a> {
    Text(String),
    Call(&'a Rule),
    Method(&'static str, Type),
    /// An `.or` whose fallback is an option too.
    OrOption(Type),
}

/// A call of `rule`. That of a field is a method of its first argument.
pub fn call_text(rule: &Rule, args: &[String]) -> String {
    match rule.key.split_once('.') {
        Some((_, field)) => format!("{}.{field}({})", args[0], args[1..].join(", ")),
        None => format!("{}({})", rule.key, args.join(", ")),
    }
}

impl<'a> Author<'a> {
    pub fn new(draft: &'a mut Draft, rules: &'a [Rule]) -> Self {
        let draws = draft.seeded.pick(&[0, 2, 4, 6]);
        Self { draft, rules, locals: Vec::new(), names: Names::new("v", LOCAL_NAMES), draws }
    }

    pub fn below(&mut self, n: usize) -> usize {
        self.draft.seeded.below(n)
    }

    pub fn one_in(&mut self, n: usize) -> bool {
        self.draft.seeded.one_in(n)
    }

    pub fn bind(&mut self, ty: Type) -> String {
        let name = self.names.next(&mut self.draft.seeded);
        self.locals.push((name.clone(), ty));
        name
    }

    fn may_draw(&mut self) -> bool {
        self.draws.checked_sub(1).map(|left| self.draws = left).is_some()
    }

    pub fn without_draws<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let draws = std::mem::take(&mut self.draws);
        let written = write(self);
        self.draws = draws;
        written
    }

    /// An expression that tells its own type, which is one that `wanted` accepts.
    pub fn chain(
        &mut self,
        wanted: &dyn Fn(&Type) -> bool,
        depth: usize,
    ) -> Option<(String, Type)> {
        let (links, ty) = (0..25).find_map(|_| self.links(wanted, depth))?;
        let depth = depth.saturating_sub(1);
        let text = links.into_iter().map(|link| match link {
            Link::Text(text) => text,
            Link::Method(name, ty) => format!(".{name}({})", self.expr(&ty, depth)),
            Link::OrOption(ty) => match self.chain(&|found| *found == ty, depth) {
                Some((fallback, _)) => format!(".or({fallback})"),
                None => String::new(),
            },
            Link::Call(rule) => {
                self.draws = self.draws.saturating_sub(rule.random.into());
                let args = rule.params.iter().map(|param| {
                    let ty = &rule.locals[param.local.0].ty;
                    match rule.owner.is_some() && param.local.0 == 0 {
                        true => self.receiver(ty, depth),
                        false => self.bounded(ty, &param.bounds, depth),
                    }
                });
                call_text(rule, &args.collect::<Vec<_>>())
            }
        });
        Some((text.collect(), ty))
    }

    /// An entry of the type `ty`, in words that tell that type.
    fn receiver(&mut self, ty: &Type, depth: usize) -> String {
        let read = if self.one_in(2) { self.chain(&|found| found == ty, depth) } else { None };
        read.map(|(text, _)| text).unwrap_or_else(|| {
            format!("{}::{}", self.draft.pack.type_text(ty), self.literal(ty, &Bounds::NONE))
        })
    }

    fn links(
        &mut self,
        wanted: &dyn Fn(&Type) -> bool,
        depth: usize,
    ) -> Option<(Vec<Link<'a>>, Type)> {
        let Draft { pack, seeded, .. } = &mut *self.draft;
        let (root, mut ty) = match seeded.below(10) {
            0..=4 if !self.locals.is_empty() => {
                let (name, ty) = seeded.pick(&self.locals);
                (Link::Text(name), ty)
            }
            5..=7 if !self.rules.is_empty() && depth > 0 => {
                let rule = &self.rules[seeded.below(self.rules.len())];
                if rule.random && self.draws == 0 {
                    return None;
                }
                (Link::Call(rule), rule.returns.clone())
            }
            8 => {
                let id = TableId(seeded.below(pack.tables.len()));
                let entry = &pack[id].entries[seeded.below(pack[id].entries.len())];
                (Link::Text(format!("{}::{}", pack[id].key, entry.key)), Type::Entry(id))
            }
            _ => {
                let constant = &pack.consts[seeded.below(pack.consts.len())];
                (Link::Text(constant.key.clone()), constant.ty.clone())
            }
        };
        let mut links = vec![root];
        while !wanted(&ty) {
            let (link, next) = match (&ty, pack.fields(ty.required())) {
                _ if links.len() > 3 => return None,
                (_, Some(fields)) if !(ty.is_option() && seeded.one_in(3)) => {
                    let field = &fields[seeded.below(fields.len())];
                    let next = if ty.is_option() { field.ty.optional() } else { field.ty.clone() };
                    (Link::Text(format!(".{}", field.key)), next)
                }
                (Type::Tuple(_) | Type::Array(..), _)
                    if matches!(ty, Type::Tuple(_)) || seeded.one_in(2) =>
                {
                    let parts = ty.positions()?;
                    let position = seeded.below(parts.len());
                    (Link::Text(format!(".{position}")), parts[position].clone())
                }
                _ if depth == 0 => return None,
                (Type::Option(_), _) if seeded.one_in(5) => (Link::OrOption(ty.clone()), ty),
                (Type::Option(inner), _) => {
                    (Link::Method("or", (**inner).clone()), (**inner).clone())
                }
                (Type::Map(key, value), _) => {
                    (Link::Method("get", (**key).clone()), value.optional())
                }
                (Type::List(element) | Type::Array(element, _), _) => {
                    (Link::Method("get", Type::INT), element.optional())
                }
                _ => return None,
            };
            links.push(link);
            ty = next;
        }
        Some((links, ty))
    }

    /// An expression for a place of type `ty`.
    pub fn expr(&mut self, ty: &Type, depth: usize) -> String {
        self.bounded(ty, &Bounds::NONE, depth)
    }

    pub fn bounded(&mut self, ty: &Type, bounds: &Bounds, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        match ty {
            _ if depth > 0 && self.one_in(9) => {
                return self.conditional(inner, &|author| author.bounded(ty, bounds, inner));
            }
            Type::Bool => return self.truth(depth),
            Type::Int(int) => {
                let range = bounds.narrow(int.range());
                let (low, high) = (range.min.max(i64::MIN.into()), range.max.min(i64::MAX.into()));
                return match self.below(8) {
                    _ if low > high => range.min.to_string(),
                    0 => self.draft.int(range).to_string(),
                    1 => self.int(depth),
                    _ if *int == IntType::I64 && *bounds == Bounds::NONE => self.int(depth),
                    _ => format!("clamp({}, {low}, {high})", self.int(depth)),
                };
            }
            _ if depth > 0
                && self.one_in(3)
                && let Some(text) = self.computed(ty, inner) =>
            {
                return text;
            }
            Type::List(element) if **element == Type::INT && depth > 0 && self.one_in(2) => {
                return self.folded("map", depth, &Self::int).unwrap_or("(1..=2)".to_owned());
            }
            _ => {}
        }
        let widens =
            |from: &Type| matches!((from, ty), (Type::Float(_), Type::Float(FloatType::F64)));
        if !self.one_in(3)
            && (*bounds == Bounds::NONE || self.one_in(4))
            && let Some((text, _)) = self.chain(&|found| found == ty || widens(found), depth)
        {
            return text;
        }
        match ty {
            Type::Option(_) if self.one_in(4) => "none".to_owned(),
            Type::Option(content) => self.bounded(content, bounds, depth),
            Type::Float(_) if *bounds == Bounds::NONE && self.one_in(3) => self.int(inner),
            Type::Chance if self.one_in(2) => {
                format!("ratio({}, {})", self.int(inner), self.int(inner))
            }
            Type::List(element) if depth > 0 => {
                let count = self
                    .draft
                    .seeded
                    .between(bounds.min_len.unwrap_or(0), bounds.max_len.unwrap_or(3));
                let elements = (0..count).map(|_| self.part(element, &bounds.of_elements(), inner));
                format!("[{}]", elements.collect::<Vec<_>>().join(", "))
            }
            Type::Tuple(parts) => self.tuple(parts, bounds, inner),
            Type::Array(element, len) => {
                let elements = (0..*len).map(|_| self.part(element, &bounds.of_elements(), inner));
                format!("[{}]", elements.collect::<Vec<_>>().join(", "))
            }
            // A rule can spell out a value that contains its own type, but not compute one.
            _ if self.draft.circular.contains(ty) && (depth == 0 || self.one_in(2)) => {
                self.literal(ty, bounds)
            }
            Type::Struct(_) => self.record(ty, inner),
            Type::Enum(id) => {
                let Variant { key, payload, bounds, .. } =
                    self.draft.seeded.pick(&self.draft.pack[*id].variants);
                match payload {
                    Some(ty) if self.draft.pack.is_inline(&ty) => {
                        format!("{key} {}", self.record(&ty, inner))
                    }
                    Some(Type::Tuple(parts)) => key + &self.tuple(&parts, &bounds, inner),
                    Some(ty) => format!("{key}({})", self.part(&ty, &bounds, inner)),
                    None => key,
                }
            }
            _ => self.literal(ty, bounds),
        }
    }

    fn tuple(&mut self, parts: &[Type], bounds: &Bounds, depth: usize) -> String {
        let parts =
            parts.iter().enumerate().map(|(at, ty)| self.part(ty, bounds.of_part(at), depth));
        format!("({})", parts.collect::<Vec<_>>().join(", "))
    }

    /// The fields of a struct in braces, of which another struct may give some.
    fn record(&mut self, ty: &Type, depth: usize) -> String {
        let base = if self.one_in(2) { self.chain(&|found| found == ty, depth) } else { None };
        let mut pairs = Vec::new();
        for field in self.draft.pack.field_list(ty).to_vec() {
            if field.default.is_none() && base.is_none() || self.one_in(2) {
                pairs.push(format!(
                    "{} = {}",
                    field.key,
                    self.part(&field.ty, &field.bounds, depth)
                ));
            }
        }
        if self.one_in(3) {
            pairs.reverse();
        }
        pairs.extend(base.map(|(base, _)| format!("..{base}")));
        format!("{{ {} }}", pairs.join(", "))
    }

    /// An element, field or payload. A list there has to be constant.
    pub fn part(&mut self, ty: &Type, bounds: &Bounds, depth: usize) -> String {
        match ty.required() {
            Type::List(_) if !self.one_in(5) => self.literal(ty, bounds),
            _ => self.bounded(ty, bounds, depth),
        }
    }

    pub fn literal(&mut self, ty: &Type, bounds: &Bounds) -> String {
        let value = self.draft.value(ty, bounds, Origin::Model, 1);
        match value {
            // `roll(3)` is refused, since it is most likely meant as a die.
            Value::Dice(dice) if dice.terms().is_empty() => format!("0d0{:+}", dice.bonus()),
            _ => self.draft.pack.value_text(&value, ty),
        }
    }

    /// A small integer, for where a large one would make too many outcomes.
    pub fn small(&mut self, low: i32, high: i32, depth: usize) -> String {
        if self.one_in(2) {
            return (low + self.below((high - low + 1) as usize) as i32).to_string();
        }
        format!("clamp({}, {low}, {high})", self.int(depth))
    }

    pub fn int(&mut self, depth: usize) -> String {
        let choice = self.below(if depth == 0 { 6 } else { 25 });
        let inner = depth.saturating_sub(1);
        let found = match choice {
            0 if self.one_in(8) => Some(self.draft.int(IntType::I64.range()).to_string()),
            1..=3 | 6 => self.chain(&|ty| matches!(ty, Type::Int(_)), depth).map(|(text, ty)| {
                let is_wide = matches!(ty, Type::Int(IntType::I64 | IntType::U64));
                if is_wide && !self.one_in(3) { format!("clamp({text}, -99, 99)") } else { text }
            }),
            4 | 5 if self.may_draw() => Some(match self.below(6) {
                0 => format!("d({})", self.small(-1, 4, inner)),
                1 => format!("d({}, {})", self.small(-1, 2, inner), self.small(0, 3, inner)),
                2 => format!("roll({})", self.expr(&Type::Dice, inner)),
                _ => self
                    .draft
                    .seeded
                    .pick(&["1d2", "d3", "2d2", "1d4", "2d3", "0d6", "3d2kh2", "2d3kl1"])
                    .to_owned(),
            }),
            7..=9 => {
                let sign = self.draft.seeded.pick(&["+", "-", "*"]);
                Some(format!("({} {sign} {})", self.int(inner), self.int(inner)))
            }
            10 | 11 => {
                let divisor = match self.below(5) {
                    0 => self.int(inner),
                    1 => self.small(-3, -1, inner),
                    _ => self.small(1, 5, inner),
                };
                // Only under `trunc` may a quotient go on to meet a fraction.
                let (name, sign) = self.draft.seeded.pick(&[("", "/"), ("trunc", "/"), ("", "%")]);
                Some(format!("{name}({} {sign} {divisor})", self.int(inner)))
            }
            12 => Some(format!("{}({})", self.draft.seeded.pick(&["-", "abs"]), self.int(inner))),
            13 => Some(match self.draft.seeded.pick(&["min", "max", "clamp"]) {
                "clamp" => {
                    format!("clamp({}, {}, {})", self.int(inner), self.int(inner), self.int(inner))
                }
                name => format!("{name}({}, {})", self.int(inner), self.int(inner)),
            }),
            14 => {
                let is_sized =
                    |ty: &Type| element_of(ty).is_some() || matches!(ty, Type::Dice | Type::Str);
                self.chain(&is_sized, depth).map(|(text, ty)| match ty {
                    Type::Dice => text + self.draft.seeded.pick(&[".min()", ".max()"]),
                    _ => text + ".len()",
                })
            }
            15 => self.folded("count", depth, &Self::truth),
            16 => self.folded("sum", depth, &Self::int),
            18 => self.summary(depth),
            19.. => self.computed_int(inner),
            17 => Some(self.conditional(inner, &|author| author.int(inner))),
            _ => None,
        };
        found.unwrap_or_else(|| (self.below(9) as i32 - 2).to_string())
    }

    pub fn truth(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        let found = match self.below(if depth == 0 { 7 } else { 18 }) {
            0 => self.chain(&|ty| *ty == Type::Bool, depth).map(|(text, _)| text),
            1 if self.may_draw() => Some(match self.below(2) {
                0 => format!("chance({})", self.expr(&Type::Chance, inner)),
                _ => format!("chance({}, {})", self.int(inner), self.int(inner)),
            }),
            2..=4 => self.chain(&|ty| !matches!(ty, Type::Int(_)), depth).map(|(text, ty)| {
                let is_ordered = match &ty {
                    Type::Enum(id) => self.draft.pack[*id].is_plain(),
                    _ => matches!(ty, Type::Float(_) | Type::Char | Type::Chance | Type::Rational),
                };
                let sign = self.draft.seeded.pick(if is_ordered { SIGNS } else { &SIGNS[..2] });
                format!("({text} {sign} {})", self.expr(&ty, inner))
            }),
            7 => Some(format!("!{}", self.truth(inner))),
            8 | 9 => {
                let sign = self.draft.seeded.pick(&["&&", "||"]);
                Some(format!("({} {sign} {})", self.truth(inner), self.truth(inner)))
            }
            10 => {
                let name = self.draft.seeded.pick(&["any", "all"]);
                self.folded(name, depth, &Self::truth)
            }
            11 => {
                let found = self.chain(&|ty| element_of(ty).is_some(), depth);
                found.map(|(text, ty)| match ty {
                    Type::Map(key, _) | Type::List(key) | Type::Set(key) | Type::Array(key, _) => {
                        format!("{text}.has({})", self.expr(&key, inner))
                    }
                    _ => unreachable!("a collection was asked for"),
                })
            }
            13 => self.chain(&|ty| *ty == Type::Str, depth).map(|(text, ty)| {
                let name = self.draft.seeded.pick(&["contains", "starts_with", "ends_with"]);
                format!("{text}.{name}({})", self.expr(&ty, inner))
            }),
            14 => {
                let (a, sign) = (self.any_number(inner), self.draft.seeded.pick(SIGNS));
                Some(format!("({a} {sign} {})", self.any_number(inner)))
            }
            5 | 15.. => self.narrowing(inner),
            12 => Some(self.draft.pack.value_text(&Value::Bool(inner == 0), &Type::Bool)),
            _ => None,
        };
        found.unwrap_or_else(|| {
            format!("({} {} {})", self.int(inner), self.draft.seeded.pick(SIGNS), self.int(inner))
        })
    }
}
