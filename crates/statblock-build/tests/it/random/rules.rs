//! Random rules.

use statblock_core::model::{Bounds, FloatType, Rule, Type};

use super::collections::element_of;
use super::exprs::Author;
use super::patterns::has_patterns;
use super::schema::Draft;
use super::written::{array, declaration, new_aliases, pair, section, string, table, type_text};

/// What a body is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Value,
    Match,
    First,
    OneOf,
    /// A `one_of` whose rows have chances.
    Chances,
    /// A value that is a chain of methods.
    List,
    AllOf,
    Pick,
}

impl Kind {
    pub const FOR_ANY_RESULT: [Self; 6] =
        [Self::Value, Self::Match, Self::Match, Self::First, Self::OneOf, Self::Chances];
}

/// The TOML of a rule that may call any of `rules`.
pub fn rule(key: &str, draft: &mut Draft, rules: &[Rule]) -> String {
    let author = &mut Author::new(draft, rules);
    // Some rules are one long formula, to try operators on one another and on every width.
    let is_formula = author.one_in(4);
    let mut lines = vec![author.parameters(is_formula)];
    lines.extend(author.preamble());
    if author.one_in(8) {
        lines.push(pair(author.draft.seeded.pick(&["private", "hidden"]), "true"));
    }

    let mut bounds = Bounds::NONE;
    let returns = if is_formula {
        let double = Type::Float(FloatType::F64);
        let types = [Type::INT, Type::INT, Type::INT, Type::Bool, Type::Rational, double];
        let returns = author.draft.seeded.pick(&types);
        let value = match returns {
            Type::Rational => author.exact(3),
            Type::Float(_) => author.real(3),
            Type::Int(_)
                if author.one_in(2)
                    && let Some(text) = author.computed_int(2) =>
            {
                text
            }
            _ => author.formula(&returns, 4),
        };
        lines.push(cell("value", &value));
        returns
    } else {
        let (kind, returns) = author.kind_and_result();
        if kind == Kind::Value {
            bounds = author.draft.bounds_by_alias(&returns);
        }
        lines.extend(author.body(kind, &returns, &bounds));
        returns
    };
    lines.push(cell("returns", &type_text(&author.draft.pack, &returns, &bounds)));
    section(&["rule", key], &lines) + &new_aliases(draft)
}

pub fn cell(key: &str, text: &str) -> String {
    pair(key, &string(text))
}

fn rows(key: &str, rows: Vec<Vec<String>>) -> String {
    let lines: String = rows.into_iter().map(|row| format!("  {},\n", table(row))).collect();
    pair(key, &format!("[\n{lines}]"))
}

impl Author<'_> {
    /// The `given` of a rule. That of a formula has numbers alone.
    pub fn parameters(&mut self, is_formula: bool) -> String {
        let given = (0..if is_formula { 3 } else { self.below(4) }).map(|_| {
            let ty = match is_formula {
                true if self.one_in(4) => self.draft.seeded.pick(&[Type::Rational, Type::Chance]),
                true => self.draft.seeded.pick(&Type::BUILT_IN[..11]).1,
                false => self.draft.ty(),
            };
            let mut bounds = self.draft.bounds(&ty);
            if matches!(ty.required(), Type::List(_)) && bounds.alias.is_none() && self.one_in(2) {
                bounds.max_len.get_or_insert(3);
            }
            let mut pairs = declaration(&self.draft.pack, &ty, &bounds);
            if matches!(ty, Type::Int(_)) && bounds == Bounds::NONE && self.one_in(4) {
                pairs.push(cell("usual", &self.without_draws(|author| author.expr(&ty, 1))));
            }
            pairs.push(pair("name", &string(&self.bind(ty))));
            table(pairs)
        });
        pair("given", &array(given))
    }

    /// The `let`s of a body, and perhaps a `repeat`.
    pub fn preamble(&mut self) -> Vec<String> {
        let lets = (0..self.below(4)).map(|_| {
            let (text, ty) = self.telling_its_type(&|_| true);
            string(&format!("{} = {text}", self.bind(ty)))
        });
        let mut lets: Vec<String> = lets.collect();
        let repeat = self.one_in(4).then(|| pair("repeat", &self.repeat(&mut lets)));
        repeat.into_iter().chain([pair("let", &array(lets))]).collect()
    }

    /// A kind of body, and a type that it can return.
    pub fn kind_and_result(&mut self) -> (Kind, Type) {
        let kinds = [&Kind::FOR_ANY_RESULT[..], &[Kind::List, Kind::AllOf, Kind::Pick]].concat();
        let kind = self.draft.seeded.pick(&kinds);
        let ty = if self.one_in(4) { Type::INT } else { self.draft.ty() };
        let returns = match kind {
            Kind::List | Kind::AllOf => Type::List(Box::new(self.draft.required_ty(1))),
            Kind::Pick => Type::List(Box::new(self.draft.required_ty(0))),
            Kind::First | Kind::OneOf if self.one_in(2) => ty.optional(),
            _ => ty,
        };
        (kind, returns)
    }

    /// The lines of a body.
    pub fn body(&mut self, kind: Kind, returns: &Type, bounds: &Bounds) -> Vec<String> {
        let element = returns.element().unwrap_or(returns);
        match kind {
            Kind::Value => vec![cell("value", &self.bounded(returns, bounds, 3))],
            Kind::List => {
                vec![cell("value", &self.computed_list(element, 3).unwrap_or("[]".to_owned()))]
            }
            Kind::Match if self.one_in(3) => self.rerolling_body(returns).into(),
            Kind::Match => self.match_body(returns).into(),
            Kind::Chances => vec![rows("one_of", self.chance_rows(returns))],
            Kind::Pick => {
                let pick = cell("pick", &self.small(-1, 3, 1));
                let written = match self.one_in(5) {
                    true => self.chance_rows(element),
                    false => (0..=self.below(3)).map(|_| self.row("one_of", element)).collect(),
                };
                vec![pick, rows("one_of", written)]
            }
            Kind::AllOf => {
                let gives = [element, element, &element.optional(), returns, &returns.optional()];
                // Where elements are written in brackets, a list that is written out is taken for one of them.
                let has_brackets = element.element().is_some() || element.positions().is_some();
                let written = (0..=self.below(3)).map(|_| {
                    let ty =
                        self.draft.seeded.pick(if has_brackets { &gives[..3] } else { &gives });
                    self.row("all_of", ty)
                });
                vec![rows("all_of", written.collect())]
            }
            Kind::First | Kind::OneOf => {
                let key = if kind == Kind::First { "first" } else { "one_of" };
                let mut written: Vec<_> =
                    (0..=self.below(3)).map(|_| self.row(key, returns)).collect();
                if !returns.is_option() && !self.one_in(4) {
                    written.push(vec![cell("then", &self.expr(returns, 2))]);
                }
                vec![rows(key, written)]
            }
        }
    }

    /// An integer or a condition that is nearly all operators.
    fn formula(&mut self, ty: &Type, depth: usize) -> String {
        let is_number = *ty == Type::INT;
        if depth == 0 || self.one_in(5) {
            return if is_number { self.int(0) } else { self.truth(0) };
        }
        let (signs, operands): (&[&str], _) = match self.below(6) {
            0 => {
                return format!(
                    "{}({})",
                    if is_number { "-" } else { "!" },
                    self.formula(ty, depth - 1)
                );
            }
            1 if is_number => {
                let (sign, divisor) =
                    (self.draft.seeded.pick(&["/", "%"]), self.formula(ty, depth - 1));
                return format!("({} {sign} (1 + abs({divisor})))", self.formula(ty, depth - 1));
            }
            _ if is_number => (&["+", "-", "-", "*"], ty),
            1 | 2 => (&["==", "<", "<=", ">"], &Type::INT),
            _ => (&["&&", "||", "==", "!="], ty),
        };
        let sign = self.draft.seeded.pick(signs);
        format!(
            "({} {sign} {})",
            self.formula(operands, depth - 1),
            self.formula(operands, depth - 1)
        )
    }

    /// A `repeat`, with the `let`s that it assigns and one that keeps an earlier value.
    fn repeat(&mut self, lets: &mut Vec<String>) -> String {
        let mut assigned = Vec::new();
        for _ in 0..=self.below(2) {
            let ty = match self.draft.ty() {
                ty if ty.required().empty().is_none() && self.one_in(2) => ty,
                _ => self.draft.seeded.pick(&Type::BUILT_IN[..8]).1,
            };
            let bounds = self.draft.bounds_by_alias(&ty);
            let (start, written) =
                (self.bounded(&ty, &bounds, 1), type_text(&self.draft.pack, &ty, &bounds));
            let name = self.bind(ty.clone());
            self.expose(&name, &ty);
            lets.push(string(&format!("{name}: {written} = {start}")));
            assigned.push((name, ty, bounds));
        }
        if let (name, ty @ Type::Int(_), _) = &assigned[0] {
            lets.push(string(&format!("{} = [{name}]", self.bind(Type::List(ty.clone().into())))));
        }
        let mut cells = vec![cell("at_most", &self.small(-1, 3, 1))];
        cells.extend((!self.one_in(3)).then(|| cell("until", &self.truth(1))));
        let steps = (0..=self.below(3)).map(|_| {
            let (name, ty, bounds) = self.draft.seeded.pick(&assigned);
            string(&format!("{name} = {}", self.bounded(&ty, &bounds, 2)))
        });
        cells.push(pair("step", &array(steps)));
        table(cells)
    }

    fn telling_its_type(&mut self, wanted: &dyn Fn(&Type) -> bool) -> (String, Type) {
        let found = match self.below(6) {
            0 => Some((self.truth(2), Type::Bool)),
            1 | 2 => None,
            _ => self.chain(wanted, 2),
        };
        found.unwrap_or_else(|| (self.int(2), Type::INT))
    }

    /// A row of `first`, `one_of` or `all_of`.
    fn row(&mut self, body: &str, gives: &Type) -> Vec<String> {
        let locals = self.locals.len();
        let mut cells = match body {
            "one_of" => self.without_draws(|author| author.steering(body)),
            _ => self.steering(body),
        };
        cells.push(cell("then", &self.expr(gives, 2)));
        self.locals.truncate(locals);
        cells
    }

    fn steering(&mut self, body: &str) -> Vec<String> {
        let mut cells = Vec::new();
        let from = match self.below(6) {
            0 => {
                let id = statblock_core::model::TableId(self.below(2));
                Some((self.draft.pack[id].key.clone(), Type::Entry(id)))
            }
            3 => self.collection(1),
            1 | 2 => {
                self.chain(&|ty| ty.is_option() || element_of(ty).is_some(), 2).map(|(text, ty)| {
                    let inner = ty.required();
                    let element =
                        if ty.is_option() { inner.element().cloned() } else { element_of(inner) };
                    (text, element.unwrap_or(inner.clone()))
                })
            }
            _ => None,
        };
        if let Some((text, ty)) = from {
            cells.push(cell("from", &text));
            self.expose("it", &ty);
        }
        if self.one_in(2) {
            cells.push(cell("when", &self.condition(2)));
        }
        if body == "one_of" {
            let is_fraction = |ty: &Type| matches!(ty, Type::Chance | Type::Rational);
            match self.below(7) {
                0 => {}
                5 | 6 if let Some((share, ty)) = self.chain(&is_fraction, 1) => {
                    let form = if ty == Type::Chance { self.below(3) } else { 2 };
                    let forms = [
                        share.clone(),
                        format!("{share} * {}", self.small(0, 3, 1)),
                        format!("clamp({share}, 0, 9)"),
                    ];
                    cells.push(cell("weight", &forms[form]));
                }
                2 => cells
                    .push(cell("weight", self.draft.seeded.pick(&["0.5", "1.0/3", "250%", "0.0"]))),
                1 => cells.push(cell("weight", &format!("abs({})", self.int(1)))),
                _ => cells.push(cell("weight", &self.small(0, 9, 1))),
            }
        } else if self.one_in(2) || (body == "first" && cells.is_empty()) {
            cells.push(cell("chance", &self.expr(&Type::Chance, 1)));
        }
        if body == "all_of" && self.one_in(3) {
            cells.push(cell("times", &self.small(-1, 2, 1)));
        }
        cells
    }

    fn chance_rows(&mut self, returns: &Type) -> Vec<Vec<String>> {
        let chances: &[&[&str]] = &[
            &["1/3", ""],
            &["25%", "0", "0.75"],
            &["1/6", "1/10", ""],
            &["1"],
            &["1/2", "1/4", "1/4"],
        ];
        let rows = self.draft.seeded.pick(chances).iter().map(|chance| {
            let mut cells = vec![cell("then", &self.expr(returns, 2))];
            cells.extend((!chance.is_empty()).then(|| cell("chance", chance)));
            cells
        });
        rows.collect()
    }

    /// A `match` whose rerolls are sure to be reached, and whose last rows differ by face.
    fn rerolling_body(&mut self, returns: &Type) -> [String; 2] {
        let mut written = Vec::new();
        for _ in 0..=self.below(2) {
            let on = self.draft.seeded.pick(&["1", "2", "1 | 3", "2.."]);
            let mut cells = vec![cell("on", on), pair("reroll", &(1 + self.below(2)).to_string())];
            cells.extend(self.one_in(3).then(|| cell("when", &self.truth(1))));
            written.push(cells);
        }
        for on in ["1", "2", "3"] {
            written.push(vec![cell("on", on), cell("then", &self.expr(returns, 1))]);
        }
        [cell("match", "d3"), rows("rows", written)]
    }

    fn match_body(&mut self, returns: &Type) -> [String; 2] {
        let draws = self.draws;
        let (mut subject, mut ty) = self.telling_its_type(&has_patterns);
        if self.one_in(3) {
            let (second, second_ty) = self.telling_its_type(&has_patterns);
            (subject, ty) = (format!("({subject}, {second})"), Type::Tuple(vec![ty, second_ty]));
        } else if self.one_in(4) {
            (subject, ty) = (format!("d({})", self.small(3, 8, 1)), Type::INT);
        }
        let is_random = self.draws < draws || subject.starts_with("d(");

        let last_rows = self.covering(&ty);
        let count = self.below(4);
        let written = (0..count + last_rows.len()).map(|position| {
            let (locals, is_last) = (self.locals.len(), position >= count);
            let on =
                if is_last { last_rows[position - count].clone() } else { self.pattern(&ty, true) };
            let mut cells = vec![cell("on", &on)];
            if !is_last && (on == "_" || last_rows.len() > 1 || self.one_in(2)) {
                cells.push(cell("when", &self.condition(2)));
            }
            cells.push(match is_random && !is_last && self.one_in(2) {
                true => pair("reroll", &(1 + self.below(2)).to_string()),
                false => cell("then", &self.expr(returns, 2)),
            });
            self.locals.truncate(locals);
            cells
        });
        [cell("match", &subject), rows("rows", written.collect())]
    }
}
