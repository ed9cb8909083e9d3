//! Exact numbers, floats and the built-in functions.

use proc_macro2::TokenStream;
use quote::quote;
use statblock_core::builtin::{Builtin, RATIO, Rust};
use statblock_core::model::{Arithmetic, Expr, ExprKind, FloatType, Type};

use super::integer::range;
use super::machine::Machine;
use super::macro_calls::ValueMacro;
use super::scaled::Scaled;
use super::scope::Context::{Open, Typed};
use super::scope::{Code, Scope};
use crate::emit::names::{IMPORTS, Lifetime};
use crate::emit::syntax::{ident, lex};

impl Scope<'_> {
    fn parts(&self, scaled: &Scaled, machine: Machine) -> [Code; 2] {
        [
            self.integer(&scaled.numerator, machine, Typed),
            machine.literal(scaled.denominator, Typed),
        ]
    }

    /// An operation whose result is a rational or a float.
    pub(super) fn fractional(&self, expr: &Expr) -> TokenStream {
        if expr.ty == Type::Rational
            && let Some(scaled) = self.scaled(expr)
        {
            let (ty, [top, bottom]) =
                (self.names.import("Rational"), self.parts(&scaled, Machine::I64));
            return match scaled.denominator {
                1 => quote!(#ty::whole(#top)),
                _ => quote!(#ty::new(#top, #bottom)),
            };
        }
        let args: Vec<Code> =
            expr.operands().into_iter().map(|operand| self.expr(operand, Open)).collect();
        let (method, sign) = match &expr.kind {
            ExprKind::Arithmetic(Arithmetic::Add, ..) => ("plus", quote!(+)),
            ExprKind::Arithmetic(Arithmetic::Subtract, ..) => ("minus", quote!(-)),
            ExprKind::Arithmetic(Arithmetic::Multiply, ..) => ("times", quote!(*)),
            ExprKind::Arithmetic(Arithmetic::Min, ..) => ("at_most", quote!()),
            ExprKind::Arithmetic(Arithmetic::Max, ..) => ("at_least", quote!()),
            ExprKind::Arithmetic(..) => ("over", quote!(/)),
            ExprKind::Negate(_) => ("negated", quote!()),
            _ => ("abs", quote!()),
        };
        let (method, float) = (ident(method), self.names.ty(&expr.ty, Lifetime::Elided));
        match (&expr.ty, &expr.kind, &args[..]) {
            (Type::Rational, _, [a, low, high]) => quote!(#a.at_least(#low).at_most(#high)),
            (Type::Rational, _, [a, rest @ ..]) => quote!(#a.#method(#(#rest)*)),
            (_, ExprKind::Clamp(..), _) => self.form(expr, ValueMacro::Clamp, &args),
            (_, ExprKind::Arithmetic(Arithmetic::Min, ..), _) => {
                self.form(expr, ValueMacro::Min, &args)
            }
            (_, ExprKind::Arithmetic(Arithmetic::Max, ..), _) => {
                self.form(expr, ValueMacro::Max, &args)
            }
            (_, ExprKind::Negate(_), [a]) => self.real(&expr.ty, quote!(-#a)),
            (_, _, [a]) => self.real(&expr.ty, quote!(#float::abs(#a))),
            (_, _, [a, b]) => self.real(&expr.ty, quote!(#a #sign #b)),
            _ => unreachable!("every operation on numbers is listed"),
        }
    }

    /// The result of float arithmetic, which is never NaN.
    pub(super) fn real(&self, ty: &Type, number: TokenStream) -> TokenStream {
        let function = ident(&format!("real_{}", self.names.pack.type_text(ty)));
        quote!(statblock::math::#function(#number))
    }

    /// A number as another type that is no integer.
    pub(super) fn converted(&self, expr: &Expr, number: &Expr) -> TokenStream {
        if (&number.ty, &expr.ty) == (&Type::Rational, &Type::Chance)
            && let Some(scaled) = self.scaled(number)
        {
            let (chance, [top, bottom]) =
                (self.names.import("Chance"), self.parts(&scaled, Machine::Wide));
            return quote!(#chance::ratio(#top, #bottom));
        }
        let rational = self.names.import("Rational");
        let code = match number.ty {
            Type::Int(_) if expr.ty == Type::Rational => return self.fractional(expr),
            Type::Int(_) => self.integer(number, self.machine(number), Open),
            _ => self.expr(number, Open),
        };
        let exact = match number.ty {
            Type::Chance => quote!(#rational::from_chance(#code)),
            _ => quote!(#code),
        };
        let ty = self.names.ty(&expr.ty, Lifetime::Elided);
        match (&number.ty, &expr.ty) {
            (Type::Text, _) => quote!(#code.as_str()),
            (Type::Float(_), Type::Chance) => quote!(statblock::math::chance(#code as f64)),
            (Type::Int(_) | Type::Float(_), _) => quote!(#code as #ty),
            (_, Type::Chance) => quote!(#exact.to_chance()),
            (_, Type::Float(FloatType::F32)) => quote!(#exact.to_f32()),
            (_, Type::Float(FloatType::F64)) => quote!(#exact.to_f64()),
            _ => exact,
        }
    }

    /// A call of a built-in.
    pub(super) fn built_in(&self, builtin: &Builtin, args: &[Expr]) -> TokenStream {
        if *builtin == RATIO && args.iter().all(|operand| range(operand).min >= 0) {
            let (chance, args) = (
                self.names.import("Chance"),
                self.operands(&[&args[0], &args[1]], Machine::U64, Typed),
            );
            return quote!(#chance::new(#(#args),*));
        }
        let codes = args.iter().map(|arg| match arg.ty {
            Type::Int(_) => self.integer(arg, Machine::Wide, Typed),
            _ => self.expr(arg, Open),
        });
        match builtin.rust {
            Rust::Const(path) | Rust::Libm(path) => {
                let path = match path.split_once("::") {
                    Some((ty, name)) if IMPORTS.contains(&ty) => {
                        lex(&format!("{}::{name}", self.names.import_path(ty)))
                    }
                    _ => lex(&format!("statblock::{path}")),
                };
                quote!(#path(#(#codes),*))
            }
            Rust::Method(name) => {
                let (name, mut codes) = (ident(name), codes);
                let receiver = codes.next();
                quote!(#receiver.#name(#(#codes),*))
            }
            Rust::Round(way) => {
                let (way, float) = (
                    lex(&format!("statblock::Rounding::{way:?}")),
                    matches!(args[0].ty, Type::Float(_)),
                );
                match self.scaled(&args[0]).filter(|_| !float) {
                    Some(scaled) => {
                        let [top, bottom] = self.parts(&scaled, Machine::I64);
                        quote!(#way.divide(#top, #bottom))
                    }
                    None if float => quote!(#way.float(#(#codes)*)),
                    None => quote!(#(#codes)*.rounded(#way)),
                }
            }
        }
    }
}
