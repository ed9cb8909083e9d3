//! The expression at the cursor, and the names that it can use.

use statblock_core::index::PhraseKind;
use statblock_core::model::{Body, Model, QueryName, Rule, Type};
use statblock_core::name::canonical;
use statblock_syntax::keys::{self, Holds};
use statblock_syntax::outline::Step;

use super::cursor::{Cursor, Written};
use super::place::{Expects, Place};
use super::types::{named_type, part_type};
use super::words::{Class, words};

/// An expression that is being typed.
pub struct Expression<'c> {
    /// Its text up to the cursor.
    pub before: &'c str,
    pub after: &'c str,
    pub wanted: Option<Type>,
    /// The parameters and bindings that it can name.
    pub names: Vec<QueryName>,
    /// Whether the fields of `it` can be named alone.
    pub is_formula: bool,
}

/// Where the expression starts in a string at a place that `expects` this, if it holds one.
pub fn expression_start(expects: &Expects, text: &str) -> Option<usize> {
    match expects {
        Expects::Expression(_) | Expects::Holds(Holds::Source) | Expects::Formula(_) => Some(0),
        Expects::Value(ty)
            if !matches!(ty.required(), Type::Str | Type::Text | Type::Path | Type::Char) =>
        {
            text.starts_with('=').then_some(1)
        }
        Expects::Holds(Holds::Binding | Holds::Assignment | Holds::Each) => {
            text.find('=').map(|at| at + 1)
        }
        _ => None,
    }
}

impl<'c> Expression<'c> {
    pub fn at(model: &Model, cursor: &'c Cursor, place: &Place) -> Option<Self> {
        let (head, before) =
            cursor.before().split_at(expression_start(&place.expects, cursor.before())?);
        let wanted = match &place.expects {
            Expects::Expression(wanted) | Expects::Formula(wanted) => wanted.clone(),
            Expects::Value(wanted) => Some(wanted.clone()),
            Expects::Holds(Holds::Binding) => {
                head.split([':', '=']).nth(1).and_then(|ty| named_type(model, ty))
            }
            _ => None,
        };
        let is_formula = matches!(place.expects, Expects::Value(_) | Expects::Formula(_));
        let names = Scope::at(model, cursor, place).names;
        Some(Self { before, after: cursor.after(), wanted, names, is_formula })
    }
}

/// The type of a whole expression.
pub fn type_of(model: &Model, text: &str, names: &[QueryName]) -> Option<Type> {
    let text = text.trim();
    let phrases = model.probe(text, names, None).phrases.into_iter();
    let mut whole = phrases
        .filter(|it| it.kind == PhraseKind::Expression && it.span.range() == (0..text.len()));
    whole.next_back().map(|phrase| phrase.ty).or_else(|| tuple_type(model, text, names))
}

/// A tuple is no expression, but the subject of a `match` may be one.
fn tuple_type(model: &Model, text: &str, names: &[QueryName]) -> Option<Type> {
    let inside = text.strip_prefix('(')?.strip_suffix(')')?;
    let (mut depth, mut start, mut parts) = (0, 0, Vec::new());
    for word in words(inside) {
        match word.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            "," if depth == 0 => {
                parts.push(&inside[std::mem::replace(&mut start, word.start + 1)..word.start])
            }
            _ => {}
        }
    }
    parts.push(&inside[start..]);
    let types = parts.iter().map(|part| type_of(model, part, names));
    (parts.len() > 1).then(|| types.collect::<Option<_>>().map(Type::Tuple))?
}

/// The names that are bound before the cursor. They are read from the text, since the analysis
/// loses what a half-typed line says, and from the model for what a patch inherits.
pub struct Scope {
    pub names: Vec<QueryName>,
    /// The type of what the rule matches.
    pub subject: Option<Type>,
}

impl Scope {
    pub fn at(model: &Model, cursor: &Cursor, place: &Place) -> Self {
        let mut scope = Self { names: Vec::new(), subject: None };
        let path = &cursor.item.path;
        scope.bind("it", place.record(model));
        if let Some(rule) = &place.rule {
            let own =
                place.definition.as_ref().filter(|_| place.is_patch && place.is_in(&keys::RULE));
            let inherited = own.and_then(|own| model.find_rule(&own.key)).map(|rule| &model[rule]);
            scope.rule(model, cursor, &path[..rule.depth], inherited);
        }
        let Some(row) = place.row.map(|depth| &path[..depth]) else { return scope };
        let own_key = path.get(row.len()).and_then(Step::key);
        if let Some(source) = cursor.get(row, "from").filter(|_| own_key != Some("from")) {
            let whole = || type_of(model, source, &scope.names);
            let element = |ty: Type| match ty.required() {
                Type::Map(key, value) => Type::Tuple(vec![(**key).clone(), (**value).clone()]),
                other => other.element().unwrap_or(other).clone(),
            };
            scope.bind("it", whole().map(element).or_else(|| named_type(model, source)));
        }
        if let Some((on, subject)) = cursor.get(row, "on").zip(scope.subject.clone()) {
            for (name, ty) in PatternWalk::over(model, on, subject).bindings {
                scope.bind(name, Some(ty));
            }
        }
        scope
    }

    fn bind(&mut self, name: &str, ty: Option<Type>) {
        self.names.extend(ty.map(|ty| QueryName {
            key: canonical(name).into(),
            ty,
            values: Vec::new(),
        }));
    }

    fn rule(&mut self, model: &Model, cursor: &Cursor, path: &[Step], inherited: Option<&Rule>) {
        let [given, lets] = ["given", "let"].map(|key| cursor.scalars(path, key));
        let own_key = cursor.item.path.get(path.len()).and_then(Step::key);
        let is_before = |item: &&Written| {
            item.path.get(..path.len() + 2) != cursor.item.path.get(..path.len() + 2)
        };
        for item in given.iter().copied().take_while(is_before) {
            let (owner, key) = item.path.split_at(path.len() + 2);
            if key.first().is_none_or(|key| key.key() == Some("name")) {
                let (name, ty) = cursor.text(item).split_once(':').unzip();
                let ty = ty.or_else(|| cursor.get(owner, "type"));
                self.bind(
                    name.unwrap_or(cursor.text(item)),
                    ty.and_then(|ty| named_type(model, ty)),
                );
            }
        }
        if let Some(rule) = inherited {
            let params = rule.params.iter().map(|it| it.local).filter(|_| given.is_empty());
            let bound = rule.lets.iter().map(|it| it.local).filter(|_| lets.is_empty());
            for local in params.chain(bound).map(|local| &rule.locals[local.0]) {
                self.bind(&local.key, Some(local.ty.clone()));
            }
            if let Body::Match(subject, _) = &rule.body {
                self.subject = Some(subject.ty.clone());
            }
        }
        for item in lets.into_iter().take_while(is_before).filter(|_| own_key != Some("given")) {
            let Some((head, value)) = cursor.text(item).split_once('=') else { continue };
            match head.split_once(':') {
                Some((name, ty)) => self.bind(name, named_type(model, ty)),
                None => self.bind(head, type_of(model, value, &self.names)),
            }
        }
        if let Some(subject) = cursor.get(path, "match") {
            self.subject = type_of(model, subject, &self.names);
        }
    }
}

/// What a pattern, or the start of one, comes to.
pub struct PatternWalk<'t> {
    pub bindings: Vec<(&'t str, Type)>,
    /// The type that a pattern at its end would have to fit.
    pub next: Option<Type>,
}

impl<'t> PatternWalk<'t> {
    pub fn over(model: &Model, pattern: &'t str, subject: Type) -> Self {
        // For each open bracket, the types of the parts to come, and whether a name there binds.
        let mut open: Vec<(Vec<Type>, bool)> = vec![(vec![subject], false)];
        let (all, mut bindings) = (words(pattern), Vec::new());
        for (at, word) in all.iter().enumerate() {
            let (ty, binds) = open.last().map_or((None, false), |it| (it.0.first().cloned(), it.1));
            let name = at.checked_sub(1).map(|last| all[last]).filter(|it| it.class == Class::Word);
            match (word.text, name, ty) {
                ("(", _, None) => open.push((Vec::new(), false)),
                ("(", Some(name), Some(ty)) => {
                    let payload = part_type(model, &ty, &canonical(name.text));
                    let held = (name.text == "some").then(|| ty.required().clone());
                    open.push((payload.or(held).into_iter().collect(), true));
                }
                ("(", None, Some(Type::Tuple(parts))) => open.push((parts, binds)),
                ("(", None, Some(ty)) => open.push((vec![ty], binds)),
                (")", ..) => _ = open.pop(),
                (",", _, Some(_)) => _ = open.last_mut().map(|it| it.0.remove(0)),
                (text, _, Some(ty)) if binds && text.starts_with(char::is_alphabetic) => {
                    let is_key = match ty.required() {
                        Type::Entry(id) => model[*id].index.get(text).is_some(),
                        Type::Enum(id) => model[*id].index.get(text).is_some(),
                        _ => ["true", "false", "none", "some"].contains(&text),
                    };
                    bindings.extend((!is_key).then_some((text, ty)));
                }
                _ => {}
            }
        }
        Self { bindings, next: open.pop().and_then(|it| it.0.into_iter().next()) }
    }
}
