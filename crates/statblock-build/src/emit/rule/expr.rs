//! Expressions. All but the random ones are valid in a `const fn`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::machine::Machine;
use super::macro_calls::ValueMacro;
use super::scope::Context::{Open, Typed};
use super::scope::{Code, Context, Scope, Variable};
use crate::emit::names::Lifetime;
use crate::emit::syntax::{ident, lex};
use crate::emit::value;
use statblock_core::model::{EnumId, Expr, ExprKind, Fold, Logic, Model, Type, Value, View};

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
    let typed = pack.typed(value, ty);
    let of_parts = typed
        .parts()
        .into_iter()
        .map(|part| wrapper(pack, part.value, part.ty))
        .fold(Wrapper::Nothing, Wrapper::max);
    match typed.view() {
        View::Dice(dice) if !dice.terms().is_empty() && !value::is_lone_term(&dice) => {
            Wrapper::Item
        }
        View::Dice(_) | View::Chance(_) | View::Rational(_) | View::Set(_) => Wrapper::Block,
        View::Str(_) if *ty.required() == Type::Text => Wrapper::Block,
        View::Map(_) => Wrapper::Item,
        _ if of_parts == Wrapper::Nothing => Wrapper::Nothing,
        View::List(_) => Wrapper::Item,
        _ if pack.cycle(ty.required()).is_some() => Wrapper::Item,
        _ => of_parts,
    }
}

/// Whether a condition has a `let`.
pub(super) fn has_test(condition: &Expr) -> bool {
    match &condition.kind {
        ExprKind::Logic(Logic::And, a, b) => has_test(a) || has_test(b),
        kind => matches!(kind, ExprKind::Is(..)),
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
            (Value::Struct(values), Type::Array(element, _)) if context == Open => {
                let elements = values.iter().map(|value| self.literal(value, element, context));
                quote!([#(#elements),*])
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
                let Variable { capacity, cycle, .. } = &self.variables[id.0];
                return Code::holding(
                    names.dereferenced(quote!(#name), &expr.ty, cycle.get()),
                    capacity.get(),
                );
            }
            ExprKind::Field(owner, position) => {
                let (value, get) = (
                    open(owner),
                    matches!(owner.ty, Type::Entry(_)).then(|| names.getter()).into_iter(),
                );
                let part = names.part(quote!(#value #(.#get())*), &owner.ty, *position);
                names.dereferenced(part, &expr.ty, names.pack.cycle(&owner.ty))
            }
            ExprKind::Call(id, args) => {
                let args = args.iter().map(|arg| self.argument(arg).into_token_stream()).collect();
                return Code::holding(self.rules.call(*id, args, rng), self.rules.capacity(*id));
            }
            ExprKind::List(elements) => return self.held(expr, Some(elements.len()), Open),
            ExprKind::Struct(parts) if matches!(expr.ty, Type::Tuple(_)) => {
                let parts = parts.iter().map(|part| self.held(part, None, context));
                quote!((#(#parts,)*))
            }
            ExprKind::Struct(elements) if let Type::Array(..) = expr.ty => {
                let elements = elements.iter().map(|element| self.held(element, None, context));
                quote!([#(#elements),*])
            }
            ExprKind::Struct(values) => {
                let fields = names.named_fields(
                    &expr.ty,
                    values.iter().map(|value| self.member(value, &expr.ty)).collect(),
                );
                let name = &names.declared(&expr.ty).name;
                quote!(#name #fields)
            }
            ExprKind::Variant(position, payload) => {
                let Type::Enum(id) = expr.ty else { unreachable!("only an enum has payloads") };
                self.variant(id, *position, payload)
            }
            ExprKind::Some(content) => {
                let content = self.expr(content, context);
                return Code::holding(quote!(Some(#content)), content.capacity);
            }
            ExprKind::Convert(array) if let Type::Array(_, len) = array.ty => {
                let (list, size, array) = (
                    names.import("List"),
                    proc_macro2::Literal::usize_unsuffixed(len),
                    open(array),
                );
                return Code::holding(quote!(#list::<_, #size>::of(&#array)), Some(len));
            }
            ExprKind::Convert(number) => self.converted(expr, number),
            ExprKind::Let { value, local, then } => {
                let (name, value, then) =
                    (self.local(*local), open(value), self.expr(then, context));
                quote!({ let #name = #value; #then })
            }
            ExprKind::Hold(value, hold) => self.hold(value, hold),
            ExprKind::Is(..) => self.conditional(expr, &quote!(true).into(), &quote!(false).into()),
            ExprKind::Format(_)
            | ExprKind::Odds(_)
            | ExprKind::Mean(_)
            | ExprKind::Fold { fold: Fold::Reach, .. } => {
                unreachable!("a rule with this form is not emitted")
            }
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
                let form = if expr.ty.is_option() { ValueMacro::Or } else { ValueMacro::UnwrapOr };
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
                fold:
                    Fold::Sum
                    | Fold::Filter
                    | Fold::Map
                    | Fold::Min
                    | Fold::Max
                    | Fold::FlatMap
                    | Fold::Sorted,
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

    /// A part of a value of the type `owner` that is being built.
    fn member(&self, part: &Expr, owner: &Type) -> TokenStream {
        let (names, cycle) = (self.names, self.names.pack.cycle(owner));
        match &part.kind {
            ExprKind::Literal(value) if names.pack.has_referred(&part.ty, cycle) => {
                let text = lex(&value::member_text(names, value, &part.ty, cycle));
                let ty = names.member_ty(&part.ty, &statblock_core::model::Bounds::NONE, cycle);
                if *value == Value::None {
                    text
                } else {
                    quote!({ const VALUE: #ty = #text; VALUE })
                }
            }
            _ => self.argument(part).tokens,
        }
    }

    /// The value at a position of the enum `id`, with its payload.
    fn variant(&self, id: EnumId, position: usize, payload: &Expr) -> TokenStream {
        let (names, owner) = (self.names, &Type::Enum(id));
        match &payload.kind {
            _ if !names.is_spread(&payload.ty) => {
                names.variant(id, position, vec![self.member(payload, owner)])
            }
            ExprKind::Struct(parts) => names.variant(
                id,
                position,
                parts.iter().map(|part| self.member(part, owner)).collect(),
            ),
            _ => {
                let (name, value) = (self.temporary("parts"), self.expr(payload, Open));
                let parts = (0..names.slots(id, position).len())
                    .map(|at| names.part(quote!(#name), &payload.ty, at));
                let variant = names.variant(id, position, parts.collect());
                quote!({ let #name = #value; #variant })
            }
        }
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
        let conjuncts = if has_test(condition) {
            self.conjuncts(condition)
        } else {
            vec![self.expr(condition, Typed)]
        };
        let [condition] = &conjuncts[..] else {
            // Before edition 2024, only a guard can join a `let` to other conditions.
            return quote!(match () { () if #(#conjuncts)&&* => #then, () => #otherwise, });
        };
        let chained = &otherwise.tokens;
        match chained.clone().into_iter().next() {
            Some(proc_macro2::TokenTree::Ident(first)) if first == "if" => {
                quote!(if #condition { #then } else #chained)
            }
            _ => quote!(if #condition { #then } else { #otherwise }),
        }
    }
}
