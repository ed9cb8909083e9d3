//! Takes the invisible groups out of a parsed function.
//!
//! They make the parser give the right tree. But `prettyplease` doesn't always look through them
//! when it decides on parentheses, and would print `a - (b - c) + d` as `a - b - c + d`.

use syn::{Block, Expr, Item, Stmt};

pub(super) fn block(block: &mut Block) {
    for statement in &mut block.stmts {
        match statement {
            Stmt::Local(local) => local.init.iter_mut().for_each(|init| expr(&mut init.expr)),
            Stmt::Expr(inner, _) => expr(inner),
            Stmt::Item(Item::Const(item)) => expr(&mut item.expr),
            Stmt::Item(Item::Static(item)) => expr(&mut item.expr),
            Stmt::Item(_) | Stmt::Macro(_) => {}
        }
    }
}

fn both(a: &mut Expr, b: &mut Expr) {
    expr(a);
    expr(b);
}

fn headed(head: &mut Expr, body: &mut Block) {
    expr(head);
    block(body);
}

fn expr(outer: &mut Expr) {
    while let Expr::Group(group) = outer {
        let mut inner = std::mem::replace(&mut *group.expr, Expr::PLACEHOLDER);
        if !group.attrs.is_empty() {
            // An attribute marks a whole element or statement, which needs no parentheses.
            expr(&mut inner);
            *group.expr = inner;
            return;
        }
        *outer = inner;
    }
    match outer {
        Expr::Array(it) => it.elems.iter_mut().for_each(expr),
        Expr::Assign(it) => both(&mut it.left, &mut it.right),
        Expr::Binary(it) => both(&mut it.left, &mut it.right),
        Expr::Block(it) => block(&mut it.block),
        Expr::Break(it) => it.expr.iter_mut().for_each(|value| expr(value)),
        Expr::Call(it) => it.args.iter_mut().chain([&mut *it.func]).for_each(expr),
        Expr::Cast(it) => expr(&mut it.expr),
        Expr::Closure(it) => expr(&mut it.body),
        Expr::Const(it) => block(&mut it.block),
        Expr::Field(it) => expr(&mut it.base),
        Expr::ForLoop(it) => headed(&mut it.expr, &mut it.body),
        Expr::If(it) => {
            headed(&mut it.cond, &mut it.then_branch);
            it.else_branch.iter_mut().for_each(|(_, otherwise)| expr(otherwise));
        }
        Expr::Index(it) => both(&mut it.expr, &mut it.index),
        Expr::Let(it) => expr(&mut it.expr),
        Expr::Loop(it) => block(&mut it.body),
        Expr::Match(it) => {
            expr(&mut it.expr);
            for arm in &mut it.arms {
                if let syn::Pat::Guard(guarded) = &mut arm.pat {
                    expr(&mut guarded.guard);
                }
                expr(&mut arm.body);
            }
        }
        Expr::MethodCall(it) => it.args.iter_mut().chain([&mut *it.receiver]).for_each(expr),
        Expr::Paren(it) => expr(&mut it.expr),
        Expr::Range(it) => it.start.iter_mut().chain(&mut it.end).for_each(|end| expr(end)),
        Expr::Reference(it) => expr(&mut it.expr),
        Expr::Repeat(it) => both(&mut it.expr, &mut it.len),
        Expr::Return(it) => it.expr.iter_mut().for_each(|value| expr(value)),
        Expr::Struct(it) => it.fields.iter_mut().for_each(|field| expr(&mut field.expr)),
        Expr::Tuple(it) => it.elems.iter_mut().for_each(expr),
        Expr::Unary(it) => expr(&mut it.expr),
        Expr::While(it) => headed(&mut it.cond, &mut it.body),
        Expr::Continue(_) | Expr::Infer(_) | Expr::Lit(_) | Expr::Macro(_) | Expr::Path(_) => {}
        _ => unreachable!("a form that rules are written with is missing here"),
    }
}
