//! `if`, and the conditions that bind names with `let`.

use super::checker::{Checker, Want};
use super::words::Firmness;
use crate::model::{Expr, ExprKind, LocalId, Logic, Type};
use crate::source::Span;
use crate::syntax::{Ast, AstKind};

fn has_let(ast: &Ast<'_>) -> bool {
    match &ast.inner().kind {
        AstKind::Let(..) => true,
        AstKind::Binary("&&", a, b) => has_let(a) || has_let(b),
        _ => false,
    }
}

impl Checker<'_> {
    /// The condition of an `if` or a `when`. The names that it binds are in scope from here on.
    pub fn condition(&mut self, ast: &Ast<'_>) -> Option<Expr> {
        let kind = match &ast.inner().kind {
            AstKind::Binary("&&", a, b) if has_let(ast) => {
                let (a, b) = (self.condition(a), self.condition(b));
                ExprKind::Logic(Logic::And, Box::new(a?), Box::new(b?))
            }
            AstKind::Let(pattern, subject) => {
                let subject = self.infer(subject, Want::Free);
                let pattern =
                    subject.as_ref().and_then(|subject| self.binding_test(pattern, &subject.ty));
                let (Some(subject), Some(pattern)) = (subject, pattern) else {
                    self.lose_every_name();
                    return None;
                };
                pattern.bound().into_iter().for_each(|local| self.follow_quotient(local, &subject));
                ExprKind::Is(Box::new(subject), pattern)
            }
            _ => return self.check(ast, &Type::Bool),
        };
        Some(Expr::new(kind, Type::Bool, ast.span))
    }

    /// The condition of an `if`, and the names that it binds for the first branch alone.
    pub fn test(&mut self, ast: &Ast<'_>) -> (Option<Expr>, Vec<LocalId>) {
        let depth = self.scope.len();
        (self.condition(ast), self.scope.split_off(depth))
    }

    /// Runs `work` with `names` in scope.
    pub fn with_names<T>(&mut self, names: &[LocalId], work: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|checker| {
            checker.scope.extend(names);
            work(checker)
        })
    }

    pub fn conditional(
        &mut self,
        condition: &Ast<'_>,
        [yes, no]: [&Ast<'_>; 2],
        span: Span,
        want: Want<'_>,
    ) -> Option<Expr> {
        let (condition, names) = self.test(condition);
        let branches = match want {
            Want::Exactly(ty) => {
                let (yes, no) =
                    (self.with_names(&names, |checker| checker.check(yes, ty)), self.check(no, ty));
                vec![yes?, no?]
            }
            _ if names.is_empty() => self.alike(&[yes, no], want)?,
            _ if self.with_names(&names, |checker| checker.firmness(yes))
                == Firmness::Shapeless =>
            {
                let no = self.infer(no, want)?;
                vec![self.with_names(&names, |checker| checker.infer(yes, Want::Like(&no.ty)))?, no]
            }
            _ => {
                let yes = self.with_names(&names, |checker| checker.infer(yes, want))?;
                let no = self.infer(no, Want::Like(&yes.ty))?;
                vec![yes, no]
            }
        };
        self.choice(condition?, branches, span)
    }

    /// An `if`, with its two branches as one type.
    pub fn choice(&mut self, condition: Expr, branches: Vec<Expr>, span: Span) -> Option<Expr> {
        self.check_bindings_used(&condition.bound())?;
        let [then, otherwise] = <[Expr; 2]>::try_from(self.unify(branches)?).ok()?.map(Box::new);
        let ty = then.ty.clone();
        Some(Expr::new(ExprKind::If(Box::new(condition), then, otherwise), ty, span))
    }
}
