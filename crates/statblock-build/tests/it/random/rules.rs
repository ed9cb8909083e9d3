//! Random rules.

use statblock_core::model::{Bounds, FloatType, Rule, Type};

use super::collections::element_of;
use super::exprs::Author;
use super::patterns::has_patterns;
use super::schema::Draft;
use super::written::{array, declaration, new_aliases, pair, section, string, table, type_text};

/// The TOML of a rule that may call any of `rules`.
pub fn rule(key: &str, draft: &mut Draft, rules: &[Rule]) -> String {
    let author = &mut Author::new(draft, rules);
    // Some rules are one long formula, to try operators on one another and on every width.
    let is_formula = author.one_in(4);
    let given = (0..if is_formula { 3 } else { author.below(4) }).map(|_| {
        let ty = match is_formula {
            true if author.one_in(4) => author.draft.seeded.pick(&[Type::Rational, Type::Chance]),
            true => author.draft.seeded.pick(&Type::BUILT_IN[..11]).1,
            false => author.draft.ty(),
        };
        let mut bounds = author.draft.bounds(&ty);
        if matches!(ty.required(), Type::List(_)) && bounds.alias.is_none() && author.one_in(2) {
            bounds.max_len.get_or_insert(3);
        }
        let mut pairs = declaration(&author.draft.pack, &ty, &bounds);
        if matches!(ty, Type::Int(_)) && bounds == Bounds::NONE && author.one_in(4) {
            pairs.push(cell("usual", &author.without_draws(|author| author.expr(&ty, 1))));
        }
        pairs.push(pair("name", &string(&author.bind(ty))));
        table(pairs)
    });
    let mut lines = vec![pair("given", &array(given))];

    let lets = (0..author.below(4)).map(|_| {
        let (text, ty) = author.telling_its_type(&|_| true);
        string(&format!("{} = {text}", author.bind(ty)))
    });
    let mut lets: Vec<String> = lets.collect();
    if author.one_in(4) {
        lines.push(pair("repeat", &author.repeat(&mut lets)));
    }
    lines.push(pair("let", &array(lets)));
    if author.one_in(8) {
        lines.push(pair(author.draft.seeded.pick(&["private", "hidden"]), "true"));
    }

    let mut returns = if author.one_in(4) { Type::INT } else { author.draft.ty() };
    let mut bounds = Bounds::NONE;
    let body = author
        .draft
        .seeded
        .pick(&["value", "list", "match", "match", "first", "one_of", "chances", "all_of", "pick"]);
    match body {
        _ if is_formula => {
            let double = Type::Float(FloatType::F64);
            let types = [Type::INT, Type::INT, Type::INT, Type::Bool, Type::Rational, double];
            returns = author.draft.seeded.pick(&types);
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
        }
        "value" => {
            bounds = author.draft.bounds_by_alias(&returns);
            lines.push(cell("value", &author.bounded(&returns, &bounds, 3)));
        }
        "list" => {
            let element = author.draft.required_ty(1);
            let list = author.computed_list(&element, 3);
            returns = Type::List(Box::new(element));
            lines.push(cell("value", &list.unwrap_or("[]".to_owned())));
        }
        "match" if author.one_in(3) => lines.extend(author.rerolling_body(&returns)),
        "match" => lines.extend(author.match_body(&returns)),
        "chances" => lines.push(rows("one_of", author.chance_rows(&returns))),
        "pick" => {
            let element = author.draft.required_ty(0);
            returns = Type::List(Box::new(element.clone()));
            lines.push(cell("pick", &author.small(-1, 3, 1)));
            let written = match author.one_in(5) {
                true => author.chance_rows(&element),
                false => (0..=author.below(3)).map(|_| author.row("one_of", &element)).collect(),
            };
            lines.push(rows("one_of", written));
        }
        "all_of" => {
            let element = author.draft.required_ty(1);
            returns = Type::List(Box::new(element.clone()));
            let gives = [&element, &element, &element.optional(), &returns, &returns.optional()];
            // Where elements are written in brackets, a list that is written out is taken for one of them.
            let gives = if element.element().is_some() || element.positions().is_some() {
                &gives[..3]
            } else {
                &gives
            };
            let written = (0..=author.below(3)).map(|_| {
                let ty = author.draft.seeded.pick(gives);
                author.row(body, ty)
            });
            lines.push(rows(body, written.collect()));
        }
        _ => {
            if author.one_in(2) {
                returns = returns.optional();
            }
            let mut written: Vec<_> =
                (0..=author.below(3)).map(|_| author.row(body, &returns)).collect();
            if !returns.is_option() && !author.one_in(4) {
                written.push(vec![cell("then", &author.expr(&returns, 2))]);
            }
            lines.push(rows(body, written));
        }
    }
    lines.push(cell("returns", &type_text(&author.draft.pack, &returns, &bounds)));
    section(&["rule", key], &lines) + &new_aliases(draft)
}

fn cell(key: &str, text: &str) -> String {
    pair(key, &string(text))
}

fn rows(key: &str, rows: Vec<Vec<String>>) -> String {
    let lines: String = rows.into_iter().map(|row| format!("  {},\n", table(row))).collect();
    pair(key, &format!("[\n{lines}]"))
}

impl Author<'_> {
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
