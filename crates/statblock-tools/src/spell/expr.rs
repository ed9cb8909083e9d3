//! Expressions.

use statblock_core::model::{
    Arithmetic, Comparison, Expr, ExprKind, Fold, LocalId, Logic, Type, Value,
};

use super::{Speller, braced, joined};

/// How tightly a form holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binds {
    If,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
    Atom,
}

/// Whether the place of an expression has a type, which tells what a bare key means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Typed,
    Untyped,
}

struct Printer<'a> {
    speller: Speller<'a>,
    /// The options whose contents have names that the author didn't write.
    unnamed: Vec<(LocalId, &'a Expr)>,
}

impl Speller<'_> {
    /// An expression in a place that has a type, such as a `then`.
    pub fn expr(&self, expr: &Expr) -> String {
        Printer { speller: *self, unnamed: Vec::new() }.typed(expr)
    }

    /// An expression that has to tell its own type, such as the subject of a `match`.
    pub fn unguided(&self, expr: &Expr) -> String {
        Printer { speller: *self, unnamed: Vec::new() }.at(expr, Binds::If, Place::Untyped)
    }
}

/// An expression without what the checker and prover put around it.
fn written(expr: &Expr) -> &Expr {
    match &expr.kind {
        ExprKind::Some(inner) | ExprKind::Convert(inner) | ExprKind::Truncate(inner, _) => {
            written(inner)
        }
        ExprKind::Clamp(inner, ..) if inner.span == expr.span => written(inner),
        _ => expr,
    }
}

fn literal(expr: &Expr) -> Option<&Value> {
    match &written(expr).kind {
        ExprKind::Literal(value) => Some(value),
        _ => None,
    }
}

impl<'a> Printer<'a> {
    fn typed(&mut self, expr: &'a Expr) -> String {
        self.at(expr, Binds::If, Place::Typed)
    }

    /// `expr`, in parentheses if it binds more loosely than `least`.
    fn at(&mut self, expr: &'a Expr, least: Binds, place: Place) -> String {
        let (text, binds) = self.form(written(expr), place);
        if binds < least { format!("({text})") } else { text }
    }

    fn list(&mut self, exprs: impl IntoIterator<Item = &'a Expr>, place: Place) -> String {
        joined(exprs.into_iter().map(|expr| self.at(expr, Binds::If, place)))
    }

    fn function(&mut self, name: &str, args: Vec<&'a Expr>) -> String {
        format!("{name}({})", self.list(args, Place::Typed))
    }

    /// A method whose receiver is the first of `operands`.
    fn method(&mut self, name: &str, mut operands: Vec<&'a Expr>) -> String {
        let receiver = self.at(operands.remove(0), Binds::Atom, Place::Untyped);
        format!("{receiver}.{}", self.function(name, operands))
    }

    fn infix(
        &mut self,
        a: &'a Expr,
        sign: &str,
        b: &'a Expr,
        binds: [Binds; 2],
    ) -> (String, Binds) {
        let [own, tighter] = binds;
        let left = if own == Binds::Comparison { tighter } else { own };
        let place = if literal(b).is_some() { Place::Untyped } else { Place::Typed };
        (format!("{} {sign} {}", self.at(a, left, place), self.at(b, tighter, Place::Typed)), own)
    }

    /// The prefix that a key or enum value needs to be understood, like `monster::`.
    fn qualifier(&self, key: &str, ty: &Type, place: Place) -> String {
        let Speller { pack, locals } = self.speller;
        let is_taken = pack.find_const(key).is_some()
            || locals.iter().any(|local| local.key == key)
            || matches!(key, "none" | "true" | "false" | "if" | "else")
            || key.starts_with(|c: char| c.is_ascii_digit());
        if is_taken || place == Place::Untyped {
            format!("{}::", pack.type_text(ty.required()))
        } else {
            String::new()
        }
    }

    fn literal(&self, value: &Value, ty: &Type, place: Place) -> (String, Binds) {
        let text = self.speller.value(value, ty);
        match (value, ty.required()) {
            (Value::Entry(_) | Value::Variant(..), _) => {
                let key = text.split('(').next().unwrap_or_default();
                (self.qualifier(key, ty, place) + &text, Binds::Atom)
            }
            (Value::List(values) | Value::Set(values), Type::List(ty) | Type::Set(ty)) => {
                let elements = values.iter().map(|value| self.literal(value, ty, place).0);
                (format!("[{}]", joined(elements)), Binds::Atom)
            }
            (Value::Chance(_), _) => (text, Binds::Product),
            (Value::Dice(_), _) if text[1..].contains(['+', '-']) => (text, Binds::Sum),
            _ if text.starts_with('-') => (text, Binds::Prefix),
            _ => (text, Binds::Atom),
        }
    }

    fn form(&mut self, expr: &'a Expr, place: Place) -> (String, Binds) {
        let Speller { pack, locals } = self.speller;
        let operands = expr.operands();
        let atom = match &expr.kind {
            ExprKind::Literal(value) => return self.literal(value, &expr.ty, place),
            ExprKind::Const(id) => pack[*id].key.clone(),
            ExprKind::Local(local) => match self.unnamed.iter().find(|(id, _)| id == local) {
                Some(&(_, option)) => return self.form(written(option), place),
                None => locals[local.0].key.clone(),
            },
            ExprKind::AndThen { option, local, then } => {
                self.unnamed.push((*local, option));
                return self.form(written(then), place);
            }
            ExprKind::Field(owner, field) => {
                let fields = pack.fields(&owner.ty).expect("only structs and entries have fields");
                format!("{}.{}", self.at(owner, Binds::Atom, Place::Untyped), fields[*field].key)
            }
            ExprKind::Call(rule, _) => self.function(&pack[*rule].key, operands),
            ExprKind::List(elements) => format!("[{}]", self.list(elements, place)),
            ExprKind::Struct(values) => match pack.fields(&expr.ty) {
                Some(fields) => {
                    let given = fields.iter().zip(values).filter(|(field, value)| {
                        field.default.is_none() || literal(value) != field.default.as_ref()
                    });
                    braced(given.map(|(field, value)| (&field.key, self.typed(value))))
                }
                None => format!("({})", self.list(values, Place::Untyped)),
            },
            ExprKind::Variant(position, _) => {
                let Type::Enum(id) = expr.ty else { unreachable!("a payload belongs to an enum") };
                let key = &pack[id].variants[*position].key;
                self.qualifier(key, &expr.ty, place) + &self.function(key, operands)
            }
            ExprKind::If(condition, yes, no) => {
                let (condition, yes) = (self.typed(condition), self.at(yes, Binds::If, place));
                let no = match self.form(written(no), place) {
                    (text, Binds::If) => text,
                    (text, _) => format!("{{ {text} }}"),
                };
                return (format!("if {condition} {{ {yes} }} else {no}"), Binds::If);
            }
            ExprKind::Not(a) | ExprKind::Negate(a) => {
                let sign = if matches!(expr.kind, ExprKind::Not(_)) { '!' } else { '-' };
                return (format!("{sign}{}", self.at(a, Binds::Prefix, place)), Binds::Prefix);
            }
            ExprKind::Logic(Logic::Or, a, b) => {
                return self.infix(a, "||", b, [Binds::Or, Binds::And]);
            }
            ExprKind::Logic(Logic::And, a, b) => {
                return self.infix(a, "&&", b, [Binds::And, Binds::Comparison]);
            }
            ExprKind::Compare(comparison, a, b) => {
                let sign = match comparison {
                    Comparison::Equal => "==",
                    Comparison::NotEqual => "!=",
                    Comparison::Less => "<",
                    Comparison::LessOrEqual => "<=",
                    Comparison::Greater => ">",
                    Comparison::GreaterOrEqual => ">=",
                };
                return self.infix(a, sign, b, [Binds::Comparison, Binds::Sum]);
            }
            ExprKind::Arithmetic(operation, a, b) => {
                let (sum, product) =
                    ([Binds::Sum, Binds::Product], [Binds::Product, Binds::Prefix]);
                match operation {
                    Arithmetic::Add => return self.infix(a, "+", b, sum),
                    Arithmetic::Subtract => return self.infix(a, "-", b, sum),
                    Arithmetic::Multiply => return self.infix(a, "*", b, product),
                    Arithmetic::Divide => return self.infix(a, "/", b, product),
                    Arithmetic::Remainder => return self.infix(a, "%", b, product),
                    Arithmetic::Min => self.function("min", operands),
                    Arithmetic::Max => self.function("max", operands),
                }
            }
            ExprKind::Fold { fold, over, local, body } => {
                let name = match fold {
                    Fold::Any => "any",
                    Fold::All => "all",
                    Fold::Count => "count",
                    Fold::Sum => "sum",
                };
                let over = self.at(over, Binds::Atom, Place::Untyped);
                format!("{over}.{name}(|{}| {})", locals[local.0].key, self.typed(body))
            }
            ExprKind::Dice(count, sides) => match (literal(count), literal(sides)) {
                (Some(Value::Int(count @ 0..)), Some(Value::Int(sides @ 0..))) => {
                    format!("{count}d{sides}")
                }
                (Some(Value::Int(1)), _) => self.function("d", vec![sides]),
                _ => self.function("d", operands),
            },
            ExprKind::Chance(chance) => match &written(chance).kind {
                ExprKind::Ratio(a, b) => self.function("chance", vec![a, b]),
                _ => self.function("chance", operands),
            },
            ExprKind::Abs(_) => self.function("abs", operands),
            ExprKind::Clamp(..) => self.function("clamp", operands),
            ExprKind::Ratio(..) => self.function("ratio", operands),
            ExprKind::Roll(_) => self.function("roll", operands),
            ExprKind::Or(..) => self.method("or", operands),
            ExprKind::Has(..) => self.method("has", operands),
            ExprKind::Len(_) => self.method("len", operands),
            ExprKind::Get(..) => self.method("get", operands),
            ExprKind::DiceMin(_) => self.method("min", operands),
            ExprKind::DiceMax(_) => self.method("max", operands),
            ExprKind::Some(_) | ExprKind::Convert(_) | ExprKind::Truncate(..) => {
                unreachable!("inserted nodes have been stripped")
            }
        };
        (atom, Binds::Atom)
    }
}
