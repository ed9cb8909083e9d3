//! What a row or a check stands once for each of.

use super::checker::{Checker, Want};
use super::coerce::as_list;
use crate::diagnostic::Code;
use crate::model::{Each, Source, Type};
use crate::name::canonical;
use crate::resolve::Namespace;
use crate::resolve::form::Form;
use crate::syntax::{Ast, Kind, Node, Word};

impl Checker<'_> {
    /// Reads a `from`, if the form has one, and binds `it`. The outer `None` is a fault.
    pub fn from(&mut self, form: &Form<'_>) -> Option<Option<Each>> {
        let Some(node) = form.get("from") else { return Some(None) };
        let Some((source, element)) = self.elements(node) else {
            self.lose("it");
            return None;
        };
        let local = self.bind("it", element, node.span);
        if let Source::Value(source) = &source {
            self.follow_quotient(local, source);
        }
        Some(Some(Each { source, local }))
    }

    /// The type of this name, if a `from` can go through its values.
    fn every_value_of(&self, key: &str) -> Option<Type> {
        self.enumerable(key)
            .or(crate::resolve::types::declared(self.pack, key).filter(|_| self.is_check))
    }

    fn elements(&mut self, node: &Node<'_>) -> Option<(Source, Type)> {
        let ast = Ast::of(node);
        if let Kind::Str(text, _) = &node.kind {
            let key = canonical(text);
            let is_type = self.pack.find_table(&key).is_some()
                || (self.every_value_of(&key).is_some() && self.knows_type(&key, node.span));
            let local = self.find_local(&key).map(|local| &self.locals[local.0].ty);
            let field = self
                .bare_field(&key)
                .map(|(owner, at)| &self.pack.field_list(&self.locals[owner.0].ty)[at].ty);
            let value = local.or(field).or(self
                .known_const(&key, node.span)
                .or(self.pack.find_const(&key).filter(|_| !is_type))
                .map(|constant| &self.pack[constant].ty));
            let is_value = value.is_some();
            let has_elements = value.is_some_and(|ty| ty.is_option() || ty.element().is_some());
            let is_known = |table: &crate::model::TableId| {
                !has_elements || self.pack.knows(node.span, self.pack[*table].span)
            };
            match self.pack.find_table(&key).filter(is_known) {
                Some(_) if has_elements => {
                    return self.refuse(
                        Code::AmbiguousName,
                        ast.span,
                        format!("`{key}` could be a table or a value"),
                        format!("for the value, write `({key})`"),
                    );
                }
                Some(table) => {
                    self.report.meanings.name(ast.span, self.pack[table].span);
                    return Some((Source::Table(table), Type::Entry(table)));
                }
                None if !is_value && self.report_removed(Namespace::Consts, &key, ast.span) => {
                    return None;
                }
                None if !is_value && let Some(ty) = self.every_value_of(&key) => {
                    let all = self.all(Word { text: &key, span: ast.span }, ast.span)?;
                    return Some((Source::Value(all), ty));
                }
                None if !is_value && ast.word().is_some() && !self.is_lost(&key) => {
                    let names: Vec<String> = self.value_names().map(str::to_owned).collect();
                    let choices = self
                        .pack
                        .tables
                        .iter()
                        .map(|table| table.key.as_str())
                        .chain(names.iter().map(String::as_str));
                    self.report.unknown(
                        Code::UnknownName,
                        (&key, ast.span),
                        format!("there is no table or list `{key}`"),
                        choices,
                    );
                    return None;
                }
                None => {}
            }
        }
        let mut expr = self.infer(&ast, Want::Free)?;
        if !expr.ty.is_option() {
            expr = as_list(expr);
        }
        let element = match (expr.ty.required().element(), &expr.ty) {
            (Some(element), _) => element.clone(),
            (None, Type::Option(inner)) => (**inner).clone(),
            _ => {
                let message = format!("{} has no elements", self.describe(&expr.ty));
                return self.refuse(
                    Code::WrongType,
                    expr.span,
                    message,
                    "`from` takes the name of a table or enum, a list, a set, a map, a range or an option",
                );
            }
        };
        Some((Source::Value(expr), element))
    }
}
