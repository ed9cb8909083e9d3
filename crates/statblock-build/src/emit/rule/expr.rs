//! Expressions. All but the random ones are valid in a `const fn`.

use proc_macro2::TokenStream;
use quote::quote;

use super::machine::Machine;
use super::macro_calls::Form;
use super::scope::Context::{Open, Typed};
use super::scope::{Code, Context, Scope};
use crate::emit::names::Lifetime;
use crate::emit::syntax::{ident, lex};
use crate::emit::value;
use statblock_core::model::{Expr, ExprKind, Fold, Logic, Model, Type, Value};

/// What a value needs around it in a function, so that rustc evaluates it at compile time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Wrapper {
    Nothing,
    /// It calls a constructor.
    Block,
    /// It borrows what a constructor gives, which only a `const` item keeps alive.
    Item,
}

fn wrapper(pack: &Model, value: &Value, ty: &Type) -> Wrapper {
    match (value, ty.required()) {
        (Value::Dice(dice), _) if !dice.terms().is_empty() && !value::is_lone_term(dice) => {
            Wrapper::Item
        }
        (Value::Dice(_) | Value::Chance(_) | Value::Rational(_) | Value::Set(_), _)
        | (Value::Str(_), Type::Text) => Wrapper::Block,
        (Value::Map(_), _) => Wrapper::Item,
        (Value::Variant(position, Some(payload)), Type::Enum(id))
            if let Some(ty) = &pack[*id].variants[*position].payload =>
        {
            wrapper(pack, payload, ty)
        }
        (Value::Struct(parts), ty) => (parts.iter().zip(pack.field_list(ty)))
            .map(|(part, field)| wrapper(pack, part, &field.ty))
            .fold(Wrapper::Nothing, Wrapper::max),
        (Value::List(parts), Type::List(ty))
            if parts.iter().any(|part| wrapper(pack, part, ty) > Wrapper::Nothing) =>
        {
            Wrapper::Item
        }
        _ => Wrapper::Nothing,
    }
}

impl Scope<'_> {
    /// An expression as the Rust type of its own type.
    pub(super) fn expr(&self, expr: &Expr, context: Context) -> Code {
        match expr.ty {
            Type::Int(ty) => self.integer(expr, Machine::Declared(ty), context),
            _ => self.compound(expr, context),
        }
    }

    /// A value as written, with no help for rustc to infer its type.
    pub(super) fn bare(&self, value: &Value, ty: &Type) -> TokenStream {
        let tokens = value::tokens(self.names, value, ty);
        match wrapper(self.names.pack, value, ty) {
            Wrapper::Nothing => tokens,
            Wrapper::Block => quote!(const { #tokens }),
            Wrapper::Item => {
                let ty = self.names.ty(ty, Lifetime::Elided);
                quote!({ const VALUE: #ty = #tokens; VALUE })
            }
        }
    }

    pub(super) fn literal(&self, value: &Value, ty: &Type, context: Context) -> Code {
        let (bare, rust_ty) =
            (self.bare(value, ty), self.names.ty(ty.required(), Lifetime::Elided));
        match (value, ty) {
            (Value::None, _) if context == Open => quote!(None::<#rust_ty>),
            (Value::None, _) => bare,
            (_, Type::Option(inner)) => {
                let inner = self.literal(value, inner, context);
                quote!(Some(#inner))
            }
            (Value::Int(value), Type::Int(ty)) => {
                return Machine::Declared(*ty).literal(*value, context);
            }
            (Value::Float(float), _) if context == Open && float.get().is_finite() => {
                lex(&format!("{}{rust_ty}", value::text(self.names, value, ty)))
            }
            (Value::Struct(values), Type::Tuple(parts)) => {
                let parts =
                    values.iter().zip(parts).map(|(value, ty)| self.literal(value, ty, context));
                quote!((#(#parts,)*))
            }
            (_, Type::List(element)) if wrapper(self.names.pack, value, ty) == Wrapper::Nothing => {
                let element = self.names.ty(element, Lifetime::Elided);
                quote!(statblock::slice::<#element>(#bare))
            }
            _ => bare,
        }
        .into()
    }

    /// Any expression but arithmetic. An integer has its natural type, or is a `usize`.
    pub(super) fn compound(&self, expr: &Expr, context: Context) -> Code {
        let (names, rng) = (self.names, &self.rng);
        let open = |operand| self.expr(operand, Open);
        match &expr.kind {
            ExprKind::Literal(value) => return self.literal(value, &expr.ty, context),
            ExprKind::Const(id) => {
                let name = names.constant(*id);
                quote!(#name)
            }
            ExprKind::Local(id) => {
                let name = self.local(*id);
                return Code::holding(quote!(#name), self.variables[id.0].capacity.get());
            }
            ExprKind::Field(owner, position) if let Type::Tuple(_) = owner.ty => {
                let (pair, position) =
                    (open(owner), proc_macro2::Literal::usize_unsuffixed(*position));
                quote!(#pair.#position)
            }
            ExprKind::Field(owner, position) => {
                let (field, value) = (&names.declared(&owner.ty).fields[*position], open(owner));
                if let Type::Entry(_) = owner.ty {
                    let get = names.getter();
                    quote!(#value.#get().#field)
                } else {
                    quote!(#value.#field)
                }
            }
            ExprKind::Call(id, args) => {
                let (name, args) = (names.rule(*id), args.iter().map(|arg| self.argument(arg)));
                let rng = names.pack[*id].random.then_some(rng);
                return Code::holding(quote!(#name(#(#args,)* #rng)), self.rules.capacity(*id));
            }
            ExprKind::List(elements) => return self.held(expr, Some(elements.len()), Open),
            ExprKind::Struct(parts) if matches!(expr.ty, Type::Tuple(_)) => {
                let parts = parts.iter().map(|part| self.held(part, None, context));
                quote!((#(#parts,)*))
            }
            ExprKind::Struct(values) => {
                let declared = names.declared(&expr.ty);
                let fields = declared.fields.iter().zip(values).map(|(field, value)| {
                    match self.argument(value) {
                        value if *field == value.tokens.to_string() => quote!(#field),
                        value => quote!(#field: #value),
                    }
                });
                let name = &declared.name;
                quote!(#name { #(#fields),* })
            }
            ExprKind::Variant(position, payload) => {
                let declared = names.declared(&expr.ty);
                let (name, variant, payload) =
                    (&declared.name, &declared.members[*position], self.argument(payload));
                quote!(#name::#variant(#payload))
            }
            ExprKind::Some(content) => {
                let content = self.expr(content, context);
                return Code::holding(quote!(Some(#content)), content.capacity);
            }
            ExprKind::Convert(number) => self.converted(expr, number),
            ExprKind::AndThen { option, local, then } => {
                let option = open(option);
                self.variables[local.0].capacity.set(option.capacity);
                let (name, then) = (self.local(*local), self.expr(then, context));
                return Code::holding(
                    self.and_then(expr, &option, name, quote!(#then)),
                    then.capacity,
                );
            }
            ExprKind::Or(option, fallback) => {
                let (args, capacity) = self.alternatives([option, fallback], Open);
                let form = if expr.ty.is_option() { Form::Or } else { Form::UnwrapOr };
                return Code::holding(self.form(expr, form, &args), capacity);
            }
            ExprKind::If(condition, then, otherwise) => {
                let ([then, otherwise], capacity) = self.alternatives([then, otherwise], context);
                return Code::holding(self.conditional(condition, &then, &otherwise), capacity);
            }
            ExprKind::Not(operand) => {
                let operand = open(operand);
                quote!(!#operand)
            }
            ExprKind::Logic(logic, a, b) => {
                let (a, b) = (open(a), open(b));
                if *logic == Logic::And { quote!(#a && #b) } else { quote!(#a || #b) }
            }
            ExprKind::Compare(comparison, a, b) => self.compare(*comparison, a, b),
            ExprKind::Truncate(list, len) => return self.truncate(list, *len),
            ExprKind::Has(collection, wanted) => self.has(expr, collection, wanted),
            ExprKind::Len(collection) => {
                let collection = open(collection);
                quote!(#collection.len())
            }
            ExprKind::Get(list, position) if matches!(list.ty, Type::List(_)) => {
                let (list, position) =
                    (self.slice(list), self.integer(position, Machine::I64, Typed));
                quote!(statblock::nth(#list, #position))
            }
            ExprKind::Get(map, key) => {
                let (map, key) = (open(map), self.expr(key, Typed));
                quote!(#map.get(#key))
            }
            ExprKind::Fold {
                fold: Fold::Sum | Fold::Filter | Fold::Map | Fold::Min | Fold::Max,
                ..
            } => return self.gathered(expr),
            ExprKind::Fold { fold, over, local, body } => {
                self.fold(expr, *fold, &self.slice(over), self.local(*local), &open(body))
            }
            ExprKind::Apply(builtin, args) => self.built_in(builtin, args),
            ExprKind::All => {
                let name = &names.declared(expr.ty.element().expect("it is a list")).name;
                quote!(#name::ALL)
            }
            ExprKind::Pairs(map) => {
                let map = open(map);
                quote!(#map.as_slice())
            }
            ExprKind::Range(low, high) => {
                let (ends, capacity) = (
                    self.operands(&[low, high], Machine::I64, Typed),
                    expr.extent.length().max as usize,
                );
                let size = proc_macro2::Literal::usize_unsuffixed(capacity);
                return Code::holding(
                    quote!(statblock::math::range::<#size>(#(#ends),*)),
                    Some(capacity),
                );
            }
            ExprKind::Roll(dice) => self.draw("roll", &[("dice", dice)]),
            ExprKind::Dice(count, sides) => match count.kind {
                ExprKind::Literal(Value::Int(1)) => self.draw("die", &[("sides", sides)]),
                _ => self.draw("dice", &[("count", count), ("sides", sides)]),
            },
            ExprKind::Chance(chance) => self.draw("chance", &[("chance", chance)]),
            ExprKind::Arithmetic(..)
            | ExprKind::Negate(_)
            | ExprKind::Abs(_)
            | ExprKind::Clamp(..) => self.fractional(expr),
        }
        .into()
    }

    /// A call of a method of the roller. An argument that draws too is evaluated first.
    pub(super) fn draw(&self, method: &str, args: &[(&str, &Expr)]) -> TokenStream {
        let (rng, method, mut lets) = (&self.rng, ident(method), Vec::new());
        let args: Vec<Code> = (args.iter())
            .map(|&(name, arg)| {
                let code = match arg.ty {
                    Type::Int(_) => self.integer(arg, Machine::I64, Typed),
                    _ => self.expr(arg, Typed),
                };
                if !self.is_random(arg) {
                    return code;
                }
                let name = self.temporary(name);
                lets.push(quote!(let #name = #code;));
                quote!(#name).into()
            })
            .collect::<Vec<_>>();
        let call = quote!(#rng.#method(#(#args),*));
        if lets.is_empty() { call } else { quote!({ #(#lets)* #call }) }
    }

    pub(super) fn conditional(
        &self,
        condition: &Expr,
        then: &Code,
        otherwise: &Code,
    ) -> TokenStream {
        let condition = self.expr(condition, Typed);
        let chained = &otherwise.tokens;
        match chained.clone().into_iter().next() {
            Some(proc_macro2::TokenTree::Ident(first)) if first == "if" => {
                quote!(if #condition { #then } else #chained)
            }
            _ => quote!(if #condition { #then } else { #otherwise }),
        }
    }
}
