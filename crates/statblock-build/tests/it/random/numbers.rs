//! Random exact numbers, floats and dice, and conditions that narrow them.

use statblock_core::model::{FloatType, Type};

use super::exprs::{Author, SIGNS};

const EXACT: &[&str] =
    &["0.5", "1.15", "(-2.5)", "(150%)", "(5%)", "0.0", "3.0", "0.001", "(1.0/3)", "1e-18"];

impl Author<'_> {
    fn choose(&mut self, texts: &[&'static str]) -> &'static str {
        self.draft.seeded.pick(texts)
    }

    /// An expression of type `rational`, or a chance.
    pub fn exact(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        let found = match self.below(if depth == 0 { 3 } else { 14 }) {
            0 | 1 => self.chain(&|ty| matches!(ty, Type::Rational | Type::Chance), depth).map(
                |(text, _)| if self.one_in(3) { text } else { format!("clamp({text}, -9, 9.5)") },
            ),
            3..=6 => {
                let (mut a, mut b) = (self.exact(inner), self.exact_or_whole(inner));
                if self.one_in(2) {
                    std::mem::swap(&mut a, &mut b);
                }
                Some(format!("({a} {} {b})", self.choose(&["+", "-", "*", "*"])))
            }
            7 => {
                let divisor = match self.below(4) {
                    0 => self.exact(inner),
                    1 => format!("max({}, 0.25)", self.exact_or_whole(inner)),
                    2 => self.small(-3, -1, inner),
                    _ => self.small(1, 7, inner),
                };
                Some(format!("({} / {divisor})", self.exact(inner)))
            }
            8 => Some(self.bounding(inner, Self::exact, Self::exact_or_whole)),
            9 => Some(format!("pow({}, {})", self.exact(inner), self.small(-2, 5, 0))),
            10 => Some(format!("({}).mean()", self.expr(&Type::Dice, inner))),
            11 => self.folded("sum", depth, &Self::exact),
            12 => {
                let (condition, yes) = (self.truth(inner), self.exact(inner));
                Some(format!(
                    "(if {condition} {{ {yes} }} else {{ {} }})",
                    self.exact_or_whole(inner)
                ))
            }
            _ => None,
        };
        found.unwrap_or_else(|| self.choose(EXACT).to_owned())
    }

    fn exact_or_whole(&mut self, depth: usize) -> String {
        if self.one_in(2) { self.exact(depth) } else { self.int(depth) }
    }

    /// A sign or a bound, put on a `first` by means of `others`.
    fn bounding(
        &mut self,
        depth: usize,
        first: fn(&mut Self, usize) -> String,
        others: fn(&mut Self, usize) -> String,
    ) -> String {
        let (name, count) =
            self.draft.seeded.pick(&[("-", 0), ("abs", 0), ("min", 1), ("max", 1), ("clamp", 2)]);
        let first = first(self, depth);
        let others: String = (0..count).map(|_| format!(", {}", others(self, depth))).collect();
        format!("{name}({first}{others})")
    }

    /// An expression of either type of float.
    pub fn real(&mut self, depth: usize) -> String {
        let inner = depth.saturating_sub(1);
        let found = match self.below(if depth == 0 { 2 } else { 8 }) {
            0..=2 => self.chain(&|ty| matches!(ty, Type::Float(_)), depth).map(|(text, _)| text),
            3 | 4 => {
                let (a, sign) = (self.real(inner), self.choose(&["+", "-", "*", "/"]));
                Some(format!("({a} {sign} {})", self.any_number(inner)))
            }
            5 => Some(self.bounding(inner, Self::real, Self::any_number)),
            6 => Some(format!("pow({}, {})", self.real(inner), self.any_number(inner))),
            _ => None,
        };
        found.unwrap_or_else(|| {
            let x = if depth == 0 { self.int(0) } else { self.any_number(inner) };
            format!("{}({x})", self.choose(&["sqrt", "ln", "exp"]))
        })
    }

    pub fn any_number(&mut self, depth: usize) -> String {
        if self.one_in(3) { self.real(depth) } else { self.exact_or_whole(depth) }
    }

    /// An integer that is made of other kinds of number, or that only a condition keeps in range.
    pub fn computed_int(&mut self, depth: usize) -> Option<String> {
        let way = self.choose(&["round", "floor", "ceil", "trunc"]);
        Some(match self.below(8) {
            0..=2 => format!("{way}({})", self.exact(depth)),
            3 => format!("{way}({} / {})", self.int(depth), self.small(1, 7, depth)),
            4 => format!("clamp({way}({}), -999, 999)", self.real(depth)),
            5 => format!("pow({}, trunc({}))", self.small(-3, 3, depth), self.small(0, 5, depth)),
            _ => return self.narrowed(depth),
        })
    }

    /// A number that is reached from a name, and so can be narrowed.
    fn place(&mut self) -> Option<(String, Type)> {
        self.chain(&Type::is_number, 0)
    }

    /// A comparison of `place` with something.
    fn bound_on(&mut self, place: &str, depth: usize) -> String {
        let bound = match self.below(6) {
            0 | 1 => "0".to_owned(),
            2 => self.choose(EXACT).to_owned(),
            3 => self.any_number(depth),
            _ => self.small(-2, 6, 0),
        };
        let sign = self.choose(SIGNS);
        match self.below(6) {
            0 => format!("({bound} {sign} {place})"),
            1 => format!("!({place} {sign} {bound})"),
            2 => {
                let (joint, other) = (self.choose(&["&&", "||"]), self.bound_on(place, depth));
                format!("({place} {sign} {bound} {joint} {other})")
            }
            _ => format!("({place} {sign} {bound})"),
        }
    }

    /// A condition that narrows something, if there is anything to narrow.
    pub fn narrowing(&mut self, depth: usize) -> Option<String> {
        let (place, _) = self.place()?;
        Some(self.bound_on(&place, depth))
    }

    /// An `if` whose branches read what its condition compares.
    fn narrowed(&mut self, depth: usize) -> Option<String> {
        let ((a, a_ty), (b, b_ty)) = (self.place()?, self.place()?);
        let is_whole = matches!((a_ty, b_ty), (Type::Int(_), Type::Int(_)));
        let whole = |text: String| if is_whole { text } else { format!("floor({text})") };
        let (condition, yes, no) = match self.below(4) {
            0 => (
                format!("{a} {} {b}", self.choose(SIGNS)),
                whole(format!("{a} - {b}")),
                whole(format!("{b} - {a}")),
            ),
            1 => (
                format!("{a} {} 0", self.choose(&[">", "<", "!="])),
                whole(format!("{} / {a}", self.small(-1, 1, depth))),
                whole(a),
            ),
            _ => (self.bound_on(&a, depth), whole(a.clone()), whole(a)),
        };
        Some(format!("(if {condition} {{ {yes} }} else {{ {no} }})"))
    }

    /// Arithmetic for a place of type `ty`, if that takes any.
    pub fn computed(&mut self, ty: &Type, depth: usize) -> Option<String> {
        Some(match ty {
            Type::Rational => self.exact_or_whole(depth),
            Type::Float(FloatType::F64) => self.any_number(depth),
            Type::Float(FloatType::F32) => {
                let (single, _) = self.chain(&|found| found == ty, depth)?;
                match self.choose(&["sqrt", "ln", "exp", "+", "*", "/"]) {
                    name if name.len() > 1 => format!("{name}({single})"),
                    sign => format!("({single} {sign} {})", self.exact_or_whole(depth)),
                }
            }
            // A lone literal would have to be a chance already.
            Type::Chance if self.one_in(4) => self.real(depth),
            Type::Chance => format!("(0.25 + {})", self.exact(depth)),
            Type::Dice if self.one_in(2) => {
                format!("dice({}, {})", self.small(-1, 2, depth), self.small(0, 3, depth))
            }
            Type::Dice => {
                let (dice, sign) = (self.expr(ty, depth), self.choose(&["+", "-"]));
                format!("({dice} {sign} (1 * {}))", self.int(depth))
            }
            _ => return None,
        })
    }
}
