//! The expression at the cursor, and the names that it can use.

use statblock_core::index::PhraseKind;
use statblock_core::model::{Body, Family, Model, QueryName, RuleId, TableId, Type};
use statblock_core::name::canonical;
use statblock_syntax::keys::{self, Holds};
use statblock_syntax::outline::Step;

use super::cursor::{Cursor, MARK, Written};
use super::patterns::PatternWalk;
use super::place::{Expects, InRule, Place};
use super::types::visited_type;
use super::words::{Call, Class, open_hole, operand, words};

/// An expression that is being typed.
pub struct Expression<'c> {
    /// Its text up to the cursor. A `when` that has a `let` is given as the condition of an `if`.
    pub before: String,
    pub after: &'c str,
    pub wanted: Option<Type>,
    /// The parameters and bindings that it can name.
    pub names: Vec<QueryName>,
    /// The name whose fields can be named alone.
    pub subject: Option<&'static str>,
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
        let Some(start) = expression_start(&place.expects, cursor.before()) else {
            return Self::in_family_text(model, cursor, place);
        };
        let (head, before) = cursor.before().split_at(start);
        let wanted = match &place.expects {
            Expects::Expression(wanted) | Expects::Formula(wanted) => wanted.clone(),
            Expects::Value(wanted) => Some(wanted.clone()),
            Expects::Holds(Holds::Binding) => {
                head.split([':', '=']).nth(1).and_then(|ty| model.read_type(ty))
            }
            _ => None,
        };
        let is_formula = matches!(place.expects, Expects::Value(_) | Expects::Formula(_));
        let is_condition = cursor.item.path.last().and_then(Step::key) == Some("when");
        let binds = is_condition && words(before).iter().any(|word| word.text == "let");
        let before = if binds { format!("if {before}") } else { before.to_owned() };
        let is_body = place.rule.is_some() && place.record(model).is_some();
        let subject = if is_body { Some("self") } else { is_formula.then_some("it") };
        let names = Scope::at(model, cursor, place).names;
        Some(Self { before, after: cursor.after(), wanted, names, subject }.inside_text())
    }

    /// The rules that a call before the cursor may be of. A method whose entry has no known type,
    /// as inside a closure, may be the field of that name in any table.
    pub fn callees(&self, model: &Model, call: Call<'_>) -> Vec<RuleId> {
        let field_of =
            |owner: &Type| Some(model.find_rule_field(owner.required(), call.name)?.rule);
        let Some(dot) = call.dot else {
            let subject = self.names.iter().find(|name| self.subject == Some(&name.key));
            return Vec::from_iter(model.find_rule(call.name).or_else(|| field_of(&subject?.ty)));
        };
        match type_of(model, operand(&self.before[..dot]), &self.names) {
            Some(owner) => Vec::from_iter(field_of(&owner)),
            None => (0..model.tables.len())
                .filter_map(|table| field_of(&Type::Entry(TableId(table))))
                .collect(),
        }
    }

    /// The expression in a `{…}` of a family's `key` or `entry`, if that is where the cursor is.
    fn in_family_text(model: &Model, cursor: &'c Cursor, place: &Place) -> Option<Self> {
        let is_filled_in =
            place.table.is_some() || place.expects == Expects::Holds(Holds::Template);
        let start =
            open_hole(cursor.before()).filter(|_| is_filled_in && place.is_in(&keys::FAMILY))?;
        let mut names = Scope::at(model, cursor, place).names;
        names.retain(|name| name.key != "it");
        let (before, after) =
            (cursor.before()[start..].to_owned(), cursor.after().split('}').next()?);
        Some(Self { before, after, wanted: None, names, subject: None })
    }

    /// The expression in a `{…}` of an `f'…'`, if that is where the cursor is.
    fn inside_text(self) -> Self {
        let last = words(&self.before).pop().filter(|last| last.class == Class::Unclosed);
        let hole = last
            .filter(|last| last.text.starts_with('f'))
            .and_then(|last| Some(last.text[open_hole(last.text)?..].to_owned()));
        match hole {
            Some(before) => Self { before, after: "", wanted: None, ..self },
            None => self,
        }
    }
}

/// The type of a whole expression.
pub fn type_of(model: &Model, text: &str, names: &[QueryName]) -> Option<Type> {
    let text = text.trim();
    let phrases = model.probe(text, names, None).phrases.into_iter();
    let mut whole = phrases.filter(|phrase| {
        phrase.kind == PhraseKind::Expression && phrase.span.range() == (0..text.len())
    });
    whole.next_back().map(|phrase| phrase.ty)
}

/// The type of what a `from` or an `each` binds.
fn type_in_source(model: &Model, source: &str, names: &[QueryName]) -> Option<Type> {
    type_of(model, source, names).map(|ty| visited_type(&ty)).or_else(|| model.read_type(source))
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
        if let Some(family) = place.definition.as_ref().filter(|_| place.is_in(&keys::FAMILY)) {
            scope.family(model, cursor, &path[..family.depth], place.family(model));
        }
        scope.bind(if place.rule.is_some() { "self" } else { "it" }, place.record(model));
        if let Some(rule) = &place.rule {
            scope.rule(model, cursor, rule);
        }
        let Some(row) = place.row.map(|depth| &path[..depth]) else { return scope };
        let own_key = path.get(row.len()).and_then(Step::key);
        if let Some(source) = cursor.get(row, "from").filter(|_| own_key != Some("from")) {
            scope.bind("it", type_in_source(model, source, &scope.names));
        }
        if let Some((on, subject)) = cursor.get(row, "on").zip(scope.subject.clone()) {
            for (name, ty) in PatternWalk::over(model, on, subject).bindings {
                scope.bind(name, Some(ty));
            }
        }
        if let Some(when) =
            cursor.get(row, "when").filter(|_| !matches!(own_key, Some("from" | "when")))
        {
            scope.condition(model, when);
        }
        scope
    }

    /// Adds the names that a condition binds with `let`.
    fn condition(&mut self, model: &Model, condition: &str) {
        let head = format!("if {condition} {{ ");
        let probe = model.probe(
            &format!("{head}{MARK} }} else {{ true }}"),
            &self.names,
            Some(&Type::Bool),
        );
        let gap = probe.gaps.into_iter().find(|gap| gap.span.start as usize == head.len());
        for (name, ty) in gap.into_iter().flat_map(|gap| gap.locals) {
            if self.names.iter().all(|known| known.key != name) {
                self.bind(&name, Some(ty));
            }
        }
    }

    fn bind(&mut self, name: &str, ty: Option<Type>) {
        self.names.extend(ty.map(|ty| QueryName {
            key: canonical(name).into(),
            ty,
            values: Vec::new(),
        }));
    }

    /// Adds the names of a family's `each`, or in that list those that come earlier.
    fn family(&mut self, model: &Model, cursor: &Cursor, path: &[Step], known: Option<&Family>) {
        let each = cursor.scalars(path, "each");
        for name in known.iter().filter(|_| each.is_empty()).flat_map(|family| &family.names) {
            self.bind(&name.key, Some(name.ty.clone()));
        }
        for item in each.into_iter().take_while(|item| item.path != cursor.item.path) {
            let Some((head, source)) = cursor.text(item).split_once('=') else { continue };
            match head.split_once(':') {
                Some((name, ty)) => self.bind(name, model.read_type(ty)),
                None => self.bind(head, type_in_source(model, source, &self.names)),
            }
        }
    }

    fn rule(&mut self, model: &Model, cursor: &Cursor, rule: &InRule) {
        let path = &cursor.item.path[..rule.depth];
        let signed = &path[..rule.given_depth.unwrap_or(rule.depth)];
        let (given, lets) = (cursor.scalars(signed, "given"), cursor.scalars(path, "let"));
        let own_key = cursor.item.path.get(path.len()).and_then(Step::key);
        let is_before = |item: &&Written| {
            item.path.get(..path.len() + 2) != cursor.item.path.get(..path.len() + 2)
        };
        for item in given.iter().copied().take_while(is_before) {
            let (owner, key) = item.path.split_at((signed.len() + 2).min(item.path.len()));
            if key.first().is_none_or(|key| key.key() == Some("name")) {
                let (name, ty) = cursor.text(item).split_once(':').unzip();
                let ty = ty.or_else(|| cursor.get(owner, "type"));
                self.bind(name.unwrap_or(cursor.text(item)), ty.and_then(|ty| model.read_type(ty)));
            }
        }
        if let Some(rule) = rule.inherited.map(|id| &model[id]) {
            let params = rule.given().iter().map(|param| param.local).filter(|_| given.is_empty());
            let bound = rule.lets.iter().map(|binding| binding.local).filter(|_| lets.is_empty());
            for local in params.chain(bound).map(|local| &rule.locals[local.0]) {
                self.bind(&local.key, Some(local.ty.clone()));
            }
            if let Body::Match(subject, _) = &rule.body
                && !rule.is_dispatcher()
            {
                self.subject = Some(subject.ty.clone());
            }
        }
        for item in lets.into_iter().take_while(is_before).filter(|_| own_key != Some("given")) {
            let Some((head, value)) = cursor.text(item).split_once('=') else { continue };
            match head.split_once(':') {
                Some((name, ty)) => self.bind(name, model.read_type(ty)),
                None => self.bind(head, type_of(model, value, &self.names)),
            }
        }
        if let Some(subject) = cursor.get(path, "match") {
            self.subject = type_of(model, subject, &self.names);
        }
    }
}
