//! Rules as functions.

mod body;
mod equality;
mod expr;
mod hold;
mod integer;
mod list;
mod machine;
mod macro_calls;
mod matching;
mod number;
mod one_of;
mod pattern;
mod scaled;
mod scope;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::file_plan::Plan;
use super::names::{Lifetime, Names};
use super::syntax::{Printer, doc_lines, docs};
use super::{File, live};
use equality::Equalities;
use scope::Scope;
use statblock_core::model::{
    Body, ConstId, Expr, ExprKind, LocalId, Param, Rule, RuleId, Type, Value, Visibility,
};

/// What the functions of a pack share.
pub(super) struct Rules<'a> {
    names: &'a Names<'a>,
    /// The constants with no letter in their names, which a variable's name could be too.
    numeric_consts: Vec<String>,
    equalities: RefCell<Equalities>,
    keeps_text: Vec<Cell<Option<bool>>>,
    /// The module of each body that stands in one.
    modules: HashMap<RuleId, &'a Ident>,
}

impl<'a> Rules<'a> {
    pub(super) fn new(names: &'a Names<'a>, plan: &'a Plan) -> Self {
        let units = plan.units.iter().filter_map(|unit| Some((&unit.rules, unit.module.as_ref()?)));
        let modules =
            units.flat_map(|(rules, module)| rules.iter().map(move |&id| (id, module))).collect();
        let consts = (0..names.pack.consts.len()).map(|id| names.constant(ConstId(id)).to_string());
        let numeric_consts =
            consts.filter(|name| !name.contains(char::is_alphabetic)).collect::<Vec<_>>();
        Self {
            names,
            numeric_consts,
            modules,
            equalities: RefCell::default(),
            keeps_text: vec![Cell::new(None); names.pack.rules.len()],
        }
    }

    /// The capacity of the list that a rule returns, if it returns one.
    fn capacity(&self, id: RuleId) -> Option<usize> {
        self.names.pack[self.names.signed(id)].capacity()
    }

    /// A call of a rule with these arguments.
    fn call(&self, id: RuleId, args: Vec<TokenStream>, rng: &Ident) -> TokenStream {
        let (rule, name) = (&self.names.pack[id], self.names.rule(id));
        let rng = rule.random.then_some(rng);
        match (&args[..], self.modules.get(&id)) {
            ([entry, args @ ..], _) if rule.is_dispatcher() => {
                quote!(#entry.#name(#(#args,)* #rng))
            }
            (_, Some(module)) => quote!(data::#module::#name(#(#args,)* #rng)),
            _ => quote!(#name(#(#args,)* #rng)),
        }
    }

    /// Whether text that is passed to a rule may end up in its result or in a struct.
    fn keeps_text(&self, id: RuleId) -> bool {
        if let Some(known) = self.keeps_text[id.0].get() {
            return known;
        }
        let rule = &self.names.pack[id];
        let is_text = |expr: &&Expr| {
            *expr.ty.innermost() == Type::Str && !matches!(expr.kind, ExprKind::Literal(_))
        };
        let mut keeps = *rule.returns.innermost() == Type::Str;
        // The tuple that a `match` looks at is kept nowhere.
        let mut subjects = Vec::from_iter(if let Body::Match(subject, _) = &rule.body {
            Some(subject)
        } else {
            None
        });
        rule.walk(&mut |expr| {
            let is_subject =
                matches!((&expr.kind, &expr.ty), (ExprKind::Struct(_), Type::Tuple(_)))
                    && subjects.iter().any(|subject| std::ptr::eq(*subject, expr));
            subjects.extend(if is_subject { expr.operands() } else { Vec::new() });
            keeps |= expr.operands().iter().any(is_text)
                && match expr.kind {
                    ExprKind::Struct(_) | ExprKind::Variant(..) => !is_subject,
                    // Rust calls the original of a copy, which may be the very rule that is being asked about.
                    ExprKind::Call(callee, _) => {
                        self.names.pack[callee].is_copy() || self.keeps_text(callee)
                    }
                    _ => false,
                };
        });
        self.keeps_text[id.0].set(Some(keeps));
        keeps
    }

    /// The type of a parameter, which borrows all that it can.
    fn param_type(&self, id: RuleId, param: LocalId) -> TokenStream {
        let (names, rule) = (self.names, &self.names.pack[id]);
        let ty = &rule.locals[param.0].ty;
        if *ty.innermost() != Type::Str || !self.keeps_text(id) || is_only_inspected(rule, param) {
            return names.spelled(ty, &rule.params[param.0].bounds, Lifetime::Elided, None);
        }
        let Type::List(element) = ty.required() else { return names.ty(ty, Lifetime::Static) };
        let element = names.ty(element, Lifetime::Static);
        if ty.is_option() { names.option(quote!(&[#element])) } else { quote!(&[#element]) }
    }

    pub(super) fn function(&self, id: RuleId, printer: &mut Printer) {
        let (names, rule) = (self.names, &self.names.pack[id]);
        let (name, scope) = (names.rule(id), Scope::new(self, id));

        let is_public = rule.visibility != Visibility::Private || self.modules.contains_key(&id);
        let visibility = is_public.then(|| quote!(pub));
        let id_type = rule
            .owner
            .as_ref()
            .filter(|_| rule.is_dispatcher())
            .map(|owner| &names.declared(&Type::Entry(owner.table)).name);
        let mut returns = names.member_ty(&rule.returns, &rule.bounds, None);
        if let (Some(alias), Some(capacity), Some(element)) =
            (names.list_alias(id), self.capacity(id), rule.returns.required().element())
        {
            if !rule.is_body() {
                let name = names
                    .live
                    .as_ref()
                    .and_then(|live| live.dispatchers[id.0].as_ref())
                    .unwrap_or(name);
                let scope = id_type.map(|id_type| format!("{id_type}::")).unwrap_or_default();
                let doc = format!(" The list that [`{scope}{name}()`] returns.").replace("r#", "");
                let (list, element) = (
                    names.import("List"),
                    names.member_ty(element, &rule.bounds.of_elements(), None),
                );
                let capacity = Literal::usize_unsuffixed(capacity);
                printer.code(
                    quote!(#[doc = #doc] #visibility type #alias = #list<#element, #capacity>;),
                );
            }
            returns = if rule.returns.is_option() {
                names.option(quote!(#alias))
            } else {
                quote!(#alias)
            };
        }

        let params = rule.params.iter().map(|param| {
            let (name, ty) = (scope.local(param.local), self.param_type(id, param.local));
            if id_type.is_some() && param.local.0 == 0 { quote!(self) } else { quote!(#name: #ty) }
        });
        let (rng, roller) = (&scope.rng, names.import("Roller"));
        let sized =
            if names.types.has("Sized") { quote!(core::marker::Sized) } else { quote!(Sized) };
        let roller = rule.random.then(|| quote!(#rng: &mut (impl #roller + ?#sized)));
        let constness = rule.is_const.then(|| quote!(const));
        let docs = function_docs(rule, &scope);
        // A body is called by its dispatcher alone, which has clamped the arguments.
        let unclamped = rule.params.iter().filter(|_| !rule.is_body());
        let clamps = unclamped.filter_map(|param| scope.clamp(param)).collect::<Vec<_>>();
        let lets = rule.lets.iter().map(|binding| scope.bind(binding)).collect::<Vec<_>>();
        let (repeat, body) =
            (rule.repeat.as_ref().map(|repeat| scope.repeat(repeat)), scope.body());
        let params = quote!(#(#params,)* #roller);
        let signature = live::Signature {
            docs: &docs,
            params: &params,
            args: rule.params.iter().map(|param| scope.local(param.local)).collect(),
            rng: rule.random.then_some(rng),
            returns: &returns,
        };
        let dispatcher = live::dispatcher(names, id, signature);
        // The compiled rules of a pack that uses this one call it.
        let hidden = dispatcher.as_ref().map(|_| quote!(#[doc(hidden)]));
        let compiled = quote! {
            #docs
            #hidden
            #visibility #constness fn #name(#params) -> #returns {
                #(#clamps)*
                #(#lets)*
                #repeat
                #body
            }
        };
        for function in dispatcher.into_iter().chain([compiled]) {
            printer.function(function, id_type);
        }
    }

    /// The functions that the rules so far compare values with, if they need any.
    pub(super) fn equality_file(&self) -> Option<File> {
        equality::file(self)
    }
}

/// Whether a rule does nothing with a parameter but compare it, look it up and match it.
fn is_only_inspected(rule: &Rule, param: LocalId) -> bool {
    let is_param = |expr: &Expr| matches!(expr.kind, ExprKind::Local(local) if local == param);
    let (mut uses, mut inspections) = (0, 0);
    rule.walk(&mut |expr| {
        uses += usize::from(is_param(expr));
        inspections += match &expr.kind {
            ExprKind::Compare(_, a, b) | ExprKind::Has(a, b) => {
                usize::from(is_param(a)) + usize::from(is_param(b))
            }
            ExprKind::Get(_, part) | ExprKind::Len(part) => usize::from(is_param(part)),
            ExprKind::Apply(_, args) => args.iter().filter(|arg| is_param(arg)).count(),
            _ => 0,
        };
    });
    if let Body::Match(subject, rows) = &rule.body {
        inspections +=
            usize::from(is_param(subject) && rows.iter().all(|row| row.on.bound().is_empty()));
    }
    uses == inspections
}

fn function_docs(rule: &Rule, scope: &Scope<'_>) -> TokenStream {
    let mut all = docs(&rule.about);
    for param in rule.params.iter().filter(|_| !rule.is_body()) {
        let bound = |bound: &Option<Value>| {
            let ty = rule.locals[param.local.0].ty.innermost();
            bound.as_ref().map(|bound| scope.names.pack.value_text(bound, ty))
        };
        let bounds = match (bound(&param.bounds.min), bound(&param.bounds.max)) {
            (Some(min), Some(max)) => format!(" Clamped to between {min} and {max}."),
            (Some(min), None) => format!(" Clamped to at least {min}."),
            (None, Some(max)) => format!(" Clamped to at most {max}."),
            (None, None) => String::new(),
        };
        let text = doc_lines(&param.about).concat() + &bounds;
        if !text.is_empty() {
            let line = format!(" `{}`:{text}", scope.local(param.local));
            let gap = (!all.is_empty()).then(|| quote!(#[doc = ""]));
            all.extend(quote!(#gap #[doc = #line]));
        }
    }
    all
}

impl Scope<'_> {
    /// The statement that holds a number from Rust to its parameter's bounds.
    fn clamp(&self, param: &Param) -> Option<TokenStream> {
        let ty = &self.rule.locals[param.local.0].ty;
        if !ty.is_number() {
            return None;
        }
        let name = self.local(param.local);
        let clamped = self.clamped(quote!(#name), ty, [&param.bounds.min, &param.bounds.max])?;
        Some(quote!(let #name = #clamped;))
    }
}
