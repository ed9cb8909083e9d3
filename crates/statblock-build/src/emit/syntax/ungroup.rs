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
        Expr::Array(node) => node.elems.iter_mut().for_each(expr),
        Expr::Assign(node) => both(&mut node.left, &mut node.right),
        Expr::Binary(node) => both(&mut node.left, &mut node.right),
        Expr::Block(node) => block(&mut node.block),
        Expr::Break(node) => node.expr.iter_mut().for_each(|value| expr(value)),
        Expr::Call(node) => node.args.iter_mut().chain([&mut *node.func]).for_each(expr),
        Expr::Cast(node) => expr(&mut node.expr),
        Expr::Closure(node) => expr(&mut node.body),
        Expr::Const(node) => block(&mut node.block),
        Expr::Field(node) => expr(&mut node.base),
        Expr::ForLoop(node) => headed(&mut node.expr, &mut node.body),
        Expr::If(node) => {
            headed(&mut node.cond, &mut node.then_branch);
            node.else_branch.iter_mut().for_each(|(_, otherwise)| expr(otherwise));
        }
        Expr::Index(node) => both(&mut node.expr, &mut node.index),
        Expr::Let(node) => expr(&mut node.expr),
        Expr::Loop(node) => block(&mut node.body),
        Expr::Match(node) => {
            expr(&mut node.expr);
            for arm in &mut node.arms {
                if let syn::Pat::Guard(guarded) = &mut arm.pat {
                    expr(&mut guarded.guard);
                }
                expr(&mut arm.body);
            }
        }
        Expr::MethodCall(node) => node.args.iter_mut().chain([&mut *node.receiver]).for_each(expr),
        Expr::Paren(node) => expr(&mut node.expr),
        Expr::Range(node) => node.start.iter_mut().chain(&mut node.end).for_each(|end| expr(end)),
        Expr::Reference(node) => expr(&mut node.expr),
        Expr::Repeat(node) => both(&mut node.expr, &mut node.len),
        Expr::Return(node) => node.expr.iter_mut().for_each(|value| expr(value)),
        Expr::Struct(node) => node.fields.iter_mut().for_each(|field| expr(&mut field.expr)),
        Expr::Tuple(node) => node.elems.iter_mut().for_each(expr),
        Expr::Unary(node) => expr(&mut node.expr),
        Expr::While(node) => headed(&mut node.cond, &mut node.body),
        Expr::Continue(_) | Expr::Infer(_) | Expr::Lit(_) | Expr::Macro(_) | Expr::Path(_) => {}
        _ => unreachable!("a form that rules are written with is missing here"),
    }
}
