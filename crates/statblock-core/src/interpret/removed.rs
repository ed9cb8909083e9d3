//! Running a rule on entries that its pack no longer has.
//!
//! A game may hold an id for longer than the content has its entry. A rule is proved only for the
//! entries of its own pack, so here each step is checked as it is made.

use std::sync::Arc;

use statblock::Roller;

use super::{Guard, Guarded, GuardedQuery, Inputs, Stop};
use crate::model::{
    Bounds, ConstId, Expr, ExprKind, Model, Pack, Query, Rule, RuleId, RulePart, TableId, Type,
    Value, Variant,
};

/// For each table of a pack, the values of entries that are gone from it. A [`Value::Entry`] names
/// one by counting on from the table's own entries. Rules never meet them in going through a table.
#[derive(Debug)]
pub struct RemovedEntries(pub Vec<Vec<Vec<Value>>>);

impl RemovedEntries {
    /// The result of a rule of `pack` for arguments that may name these entries. There is none if
    /// a `match` has no row for one of them.
    pub fn call(
        &self,
        pack: &Pack,
        rule: RuleId,
        args: &[Value],
        rng: &mut dyn Roller,
    ) -> Option<Value> {
        let called = &pack[rule];
        let rule = default_body(pack, rule, args).unwrap_or(rule);
        let args = called.params.iter().zip(args).map(|(param, arg)| {
            let value = crate::operate::clamped(called, param, arg.clone());
            let ty = called.locals[param.local.0].ty.clone();
            Expr::new(ExprKind::Literal(value), ty, called.span)
        });
        let call = ExprKind::Call(rule, args.collect());
        let query = Query::new(Vec::new(), Expr::new(call, called.returns.clone(), called.span));
        let (interpreter, query) = (Guarded::new(pack), GuardedQuery::new(pack, query));
        // The proofs took each list to be no longer than the longest in the pack.
        [Lists::Whole, Lists::Shortest].into_iter().find_map(|lists| {
            let inputs = WithRemoved { pack, removed: self, lists };
            interpreter.run(&query, &[], &Guard::new(pack), &inputs, rng).ok()
        })
    }
}

/// The default of the field that `rule` dispatches, if it is called on a removed entry, whose own body
/// has gone with it.
fn default_body(pack: &Model, rule: RuleId, args: &[Value]) -> Option<RuleId> {
    let table = &pack[pack[rule].owner.as_ref()?.table];
    matches!(args[0], Value::Entry(entry) if entry >= table.entries.len()).then_some(())?;
    let is_default =
        |body: &Rule| body.owner.as_ref().is_some_and(|owner| owner.part == RulePart::Default);
    pack.bodies_of(rule).find(|(_, body)| is_default(body)).map(|(id, _)| id)
}

/// How much a rule gets to see of the lists, sets and maps of a removed entry.
#[derive(Clone, Copy)]
enum Lists {
    Whole,
    Shortest,
}

/// `value` within `bounds`, which may have narrowed since its entry was removed.
fn held(model: &Model, value: &Value, ty: &Type, bounds: &Bounds, lists: Lists) -> Value {
    let len = match lists {
        Lists::Whole => bounds.max_len.unwrap_or(usize::MAX),
        Lists::Shortest => bounds.min_len.unwrap_or(0),
    };
    let element = |value: &Value, ty| held(model, value, ty, &bounds.of_elements(), lists);
    match (value, ty.required()) {
        (Value::Int(_) | Value::Rational(_) | Value::Chance(_) | Value::Float(_), _) => {
            let raised = bounds.min.iter().fold(value, Ord::max);
            bounds.max.iter().fold(raised, Ord::min).clone()
        }
        (Value::List(values), Type::List(ty)) => {
            Value::List(values.iter().take(len).map(|value| element(value, ty)).collect())
        }
        (Value::Set(members), _) => Value::Set(members.iter().take(len).cloned().collect()),
        (Value::Map(pairs), Type::Map(_, ty)) => Value::Map(
            pairs.iter().take(len).map(|(key, value)| (key.clone(), element(value, ty))).collect(),
        ),
        (Value::Struct(values), owner @ Type::Struct(_)) => {
            let fields = values.iter().zip(model.field_list(owner));
            let values =
                fields.map(|(value, field)| held(model, value, &field.ty, &field.bounds, lists));
            Value::Struct(values.collect())
        }
        (Value::Struct(values), Type::Tuple(types)) => {
            let parts = values.iter().zip(types).enumerate();
            let parts =
                parts.map(|(at, (value, ty))| held(model, value, ty, bounds.of_part(at), lists));
            Value::Struct(parts.collect())
        }
        (Value::Struct(values), Type::Array(ty, _)) => {
            Value::Struct(values.iter().map(|value| element(value, ty)).collect())
        }
        (Value::Variant(position, Some(payload)), Type::Enum(id))
            if let Variant { payload: Some(ty), bounds, .. } = &model[*id].variants[*position] =>
        {
            let payload = held(model, payload, ty, bounds, lists);
            Value::Variant(*position, Some(Arc::new(payload)))
        }
        _ => value.clone(),
    }
}

/// The values of a pack and of its removed entries.
struct WithRemoved<'a> {
    pack: &'a Model,
    removed: &'a RemovedEntries,
    lists: Lists,
}

impl Inputs for WithRemoved<'_> {
    fn field(&self, table: TableId, entry: usize, field: usize) -> Result<Value, Stop> {
        let Some(position) = entry.checked_sub(self.pack[table].entries.len()) else {
            return self.pack.field(table, entry, field);
        };
        let (value, field) =
            (&self.removed.0[table.0][position][field], &self.pack[table].fields[field]);
        Ok(held(self.pack, value, &field.ty, &field.bounds, self.lists))
    }

    fn constant(&self, id: ConstId) -> Result<Value, Stop> {
        self.pack.constant(id)
    }
}
