//! Comparisons. A `const fn` has `==` and `<` for numbers alone, so other types get functions.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::Rules;
use super::machine::Machine;
use super::macro_calls::is_too_tall;
use super::scope::Context::{Open, Typed};
use super::scope::{Code, Scope};
use crate::emit::names::Lifetime;
use crate::emit::syntax::{Printer, ident, macro_name};
use crate::emit::taken::Taken;
use crate::emit::{File, value};
use statblock_core::model::{Comparison, Expr, ExprKind, Fold, Type, Value};
use statblock_core::name::ident::snake;
use statblock_core::name::propose;
use statblock_core::sort::CompactSort;

/// The types that rules compare through a function, in the module `same`.
#[derive(Default)]
pub(super) struct Equalities {
    types: Vec<Type>,
    functions: HashMap<Type, Ident>,
    taken: Taken,
}

impl Rules<'_> {
    fn equality_function(&self, ty: &Type) -> Ident {
        let Equalities { types, functions, taken } = &mut *self.equalities.borrow_mut();
        let name = functions.entry(ty.clone()).or_insert_with(|| {
            types.push(ty.clone());
            ident(
                &taken.claim(&snake(&propose(&self.names.pack.type_text(ty).replace('<', " of ")))),
            )
        });
        name.clone()
    }

    /// Whether the values of a type are told apart by `index`.
    fn is_keyed(&self, ty: &Type) -> bool {
        matches!(ty, Type::Entry(_))
            || matches!(ty, Type::Enum(id) if self.names.pack[*id].is_plain())
    }

    /// `a == b`, or another comparison if the type has an order. Lists are slices.
    pub(super) fn comparison(
        &self,
        comparison: Comparison,
        ty: &Type,
        a: Code,
        b: Code,
    ) -> TokenStream {
        let (operator, test) = match comparison {
            Comparison::Equal => (quote!(==), quote!(is_eq)),
            Comparison::NotEqual => (quote!(!=), quote!(is_ne)),
            Comparison::Less => (quote!(<), quote!(is_lt)),
            Comparison::LessOrEqual => (quote!(<=), quote!(is_le)),
            Comparison::Greater => (quote!(>), quote!(is_gt)),
            Comparison::GreaterOrEqual => (quote!(>=), quote!(is_ge)),
        };
        let not = (comparison == Comparison::NotEqual).then(|| quote!(!));
        match ty {
            Type::Bool | Type::Int(_) | Type::Float(_) | Type::Char => quote!(#a #operator #b),
            _ if self.is_keyed(ty) => quote!(#a.index() #operator #b.index()),
            Type::Chance | Type::Rational => quote!(#a.compare(#b).#test()),
            Type::Dice => quote!(#not #a.same(#b)),
            Type::Str | Type::Path => quote!(#not statblock::same_text(#a, #b)),
            Type::Text => quote!(#not statblock::same_text(#a.as_str(), #b.as_str())),
            _ => {
                let function = self.equality_function(ty);
                quote!(#not same::#function(#a, #b))
            }
        }
    }

    fn equal(&self, ty: &Type, a: TokenStream, b: TokenStream) -> TokenStream {
        self.comparison(Comparison::Equal, ty, a.into(), b.into())
    }

    /// Whether each of some members of a type of the circle `cycle` is equal on both sides.
    fn all_equal<'t>(
        &self,
        members: impl Iterator<Item = (&'t Type, [TokenStream; 2])>,
        cycle: Option<usize>,
    ) -> TokenStream {
        let equal = members.map(|(ty, sides)| {
            let [a, b] = sides.map(|side| self.names.dereferenced(side, ty, cycle));
            self.equal(ty, a, b)
        });
        let equal: Vec<TokenStream> = equal.collect();
        if equal.is_empty() { quote!(true) } else { quote!(#(#equal)&&*) }
    }

    /// The body of the function that compares `a` and `b`.
    fn equality_body(&self, ty: &Type) -> TokenStream {
        let (names, pack) = (self.names, self.names.pack);
        let pairwise = |equal: TokenStream| {
            quote! {
                let mut i = 0;
                while i < a.len() && i < b.len() && #equal {
                    i += 1;
                }
                i == a.len() && i == b.len()
            }
        };
        match ty {
            Type::Option(inner) => {
                let equal = self.equal(inner, quote!(a), quote!(b));
                quote!(match (a, b) { (Some(a), Some(b)) => #equal, (None, None) => true, _ => false })
            }
            Type::List(element) | Type::Array(element, _) => {
                pairwise(self.equal(element, quote!(a[i]), quote!(b[i])))
            }
            Type::Tuple(parts) => self.all_equal(
                parts.iter().enumerate().map(|(at, part)| {
                    (part, [quote!(a), quote!(b)].map(|side| names.part(side, ty, at)))
                }),
                None,
            ),
            Type::Set(_) => quote!(a.len() == b.len() && a.is_subset(b)),
            Type::Map(key, value) => {
                let keys = self.equal(key, quote!(a[i].0), quote!(b[i].0));
                let values = self.equal(value, quote!(a[i].1), quote!(b[i].1));
                let body = pairwise(quote!(#keys && #values));
                quote!(let (a, b) = (a.as_slice(), b.as_slice()); #body)
            }
            Type::Struct(id) => {
                let sides = |at: usize| [quote!(a), quote!(b)].map(|side| names.part(side, ty, at));
                self.all_equal(
                    pack[*id].fields.iter().enumerate().map(|(at, field)| (&field.ty, sides(at))),
                    pack.cycle(ty),
                )
            }
            Type::Enum(id) => {
                let arms = (0..pack[*id].variants.len()).map(|position| {
                    let slots = names.slots(*id, position);
                    let name = |side: &str, at: usize| {
                        ident(&if slots.len() == 1 {
                            side.to_owned()
                        } else {
                            format!("{side}{at}")
                        })
                        .into_token_stream()
                    };
                    let [a, b] = ["a", "b"].map(|side| {
                        names.variant(
                            *id,
                            position,
                            (0..slots.len()).map(|at| name(side, at)).collect(),
                        )
                    });
                    let equal = self.all_equal(
                        slots
                            .iter()
                            .enumerate()
                            .map(|(at, slot)| (*slot, ["a", "b"].map(|side| name(side, at)))),
                        pack.cycle(ty),
                    );
                    quote!((#a, #b) => #equal)
                });
                quote!(match (a, b) { #(#arms,)* _ => false })
            }
            _ => unreachable!("{ty:?} is compared in place"),
        }
    }
}

pub(super) fn file(rules: &Rules<'_>) -> Option<File> {
    let mut functions = Vec::new();
    // Writing one function may call for more.
    let next = |position: usize| rules.equalities.borrow().types.get(position).cloned();
    while let Some(ty) = next(functions.len()) {
        let (name, body) = (rules.equality_function(&ty), rules.equality_body(&ty));
        let ty = rules.names.ty(&ty, Lifetime::Elided);
        functions
            .push((name.to_string(), quote!(pub const fn #name(a: #ty, b: #ty) -> bool { #body })));
    }
    if functions.is_empty() {
        return None;
    }
    functions.compact_sort_by(|a, b| a.0.cmp(&b.0));
    let mut printer =
        Printer::new(" for the rules, since a `const fn` has no `==` for these types.");
    printer.code(quote!(
        use super::*;
    ));
    functions.into_iter().for_each(|(_, function)| printer.function(function, None));
    Some(printer.into_file("rules.same.rs"))
}

/// The value of an expression that is a literal, or an option of one.
fn constant(expr: &Expr) -> Option<&Value> {
    match &expr.kind {
        ExprKind::Literal(value) => Some(value),
        ExprKind::Some(content) => constant(content),
        _ => None,
    }
}

impl Scope<'_> {
    pub(super) fn compare(&self, comparison: Comparison, a: &Expr, b: &Expr) -> TokenStream {
        if a.ty == Type::Rational
            && let Some((a, b)) = self.comparable(a, b)
        {
            return self.compare(comparison, &a, &b);
        }
        if let (Type::Int(_), Type::Int(_)) = (&a.ty, &b.ty) {
            let mut operands = self.operands(&[a, b], self.common_machine([a, b]), Open);
            let (right, left) = (operands.remove(1), operands.remove(0));
            return self.rules.comparison(comparison, &a.ty, left, right);
        }
        if let Comparison::Equal | Comparison::NotEqual = comparison
            && let Some(test) =
                self.pattern_test(comparison, a, b).or_else(|| self.pattern_test(comparison, b, a))
        {
            return test;
        }
        self.rules.comparison(
            comparison,
            &a.ty,
            self.held(a, None, Open),
            self.held(b, None, Typed),
        )
    }

    /// An equality as a pattern, if `literal` can be written as one.
    fn pattern_test(
        &self,
        comparison: Comparison,
        tested: &Expr,
        literal: &Expr,
    ) -> Option<TokenStream> {
        let is_equal = comparison == Comparison::Equal;
        let value = constant(literal).filter(|_| !is_too_tall(tested))?;
        match value {
            Value::None | Value::Entry(_) | Value::Variant(_, None) => {}
            Value::Bool(_) | Value::Char(_) | Value::Int(_) if literal.ty.is_option() => {}
            _ => return None,
        }
        let tested = self.expr(tested, Open);
        let pattern = value::tokens(self.names, value, &literal.ty);
        let (not, matches) = ((!is_equal).then(|| quote!(!)), macro_name("matches"));
        Some(match value {
            Value::None if is_equal => quote!(#tested.is_none()),
            Value::None => quote!(#tested.is_some()),
            _ => quote!(#not #matches(#tested, #pattern)),
        })
    }

    pub(super) fn has(&self, expr: &Expr, collection: &Expr, wanted: &Expr) -> TokenStream {
        let whole = self.expr(collection, Open);
        let Type::List(element_ty) = &collection.ty else {
            let method = if let Type::Set(_) = collection.ty {
                quote!(contains)
            } else {
                quote!(contains_key)
            };
            let wanted = self.expr(wanted, Typed);
            return quote!(#whole.#method(#wanted));
        };
        let (each, list, sought) =
            (self.temporary("each"), self.temporary("whole"), self.temporary("sought"));
        let (element, value) = match **element_ty {
            Type::Int(ty) => {
                let own = Machine::Declared(ty);
                let machine =
                    Machine::holding(own.range().hull(super::integer::range(wanted)), [own]);
                let element =
                    if machine == own { quote!(#each) } else { quote!(#each as #machine) };
                (element, self.integer(wanted, machine, Typed))
            }
            _ => (quote!(#each), self.expr(wanted, Open)),
        };
        let search = |whole: Code, value: Code| {
            let value = if let Type::List(_) = wanted.ty {
                Self::elements(value, &wanted.ty)
            } else {
                value
            };
            let equal = self.rules.comparison(Comparison::Equal, element_ty, element.into(), value);
            let elements = Self::elements(whole, &collection.ty);
            self.fold(expr, Fold::Any, &elements, &each, &equal.into())
        };
        if wanted.operands().is_empty() && !self.is_random(wanted) {
            return search(whole, value);
        }
        // What is sought is evaluated once, after the list.
        let found = search(
            Code::holding(quote!(#list), whole.capacity),
            Code::holding(quote!(#sought), value.capacity),
        );
        quote!({ let (#list, #sought) = (#whole, #value); #found })
    }
}
