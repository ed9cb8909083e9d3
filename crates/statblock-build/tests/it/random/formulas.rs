//! Formulas that call the random rules, and so run them at build time.

use std::collections::BTreeSet;

use statblock_core::Analysis;
use statblock_core::diagnostic::Code;
use statblock_core::interpret::Interpreter;
use statblock_core::model::{Pack, Type, Value};

use super::exprs::call_text;
use super::program::shown;
use super::schema::Draft;
use super::seeded::Seeded;
use super::values::Origin;
use super::written::{array, pair, section, string, table};

/// Asserts that a computed field, a default and a constant get what the interpreter gives for a call.
pub fn agree_with_rules(pack: &Pack, draft: &mut Draft, analyse: &dyn Fn(&str) -> Analysis) {
    let (mut fields, mut constants, mut expected) = (Vec::new(), String::new(), Vec::new());
    // A formula can call nested entries only where no reference is computed, and here some may be.
    let nested = pack.reaches(&|id| pack[id].is_copy());
    for (id, rule) in
        pack.callable_rules().filter(|(id, rule)| !rule.random && nested[id.0].is_none())
    {
        let params = rule.params.iter().zip(&rule.locals);
        let (args, mut texts): (Vec<Value>, Vec<String>) = params
            .map(|(param, local)| {
                let arg = draft.value(&local.ty, &param.bounds, Origin::Model, 1);
                let text = pack.value_text(&arg, &local.ty);
                (arg, text)
            })
            .unzip();
        if let Some(owner) = &rule.owner {
            texts[0] = format!("{}::{}", pack[owner.table].key, texts[0]);
        }
        let (key, call) = (format!("answer_{}", id.0), call_text(rule, &texts));
        let (ty, formula) =
            (pair("type", &string(&pack.type_text(&rule.returns))), string(&format!("= {call}")));
        let is_plain = !matches!(rule.returns, Type::Str | Type::Char | Type::Option(_));
        match draft.seeded.below(3) {
            0 if is_plain => {
                constants += &section(&["const", &key], &[ty, pair("value", &formula)])
            }
            1 if is_plain => fields.push(pair(&key, &table([ty, pair("default", &formula)]))),
            _ => fields.push(pair(&key, &table([ty, pair("value", &string(&call))]))),
        }
        let value = Interpreter::new(pack).call(id, &args, &mut statblock::from_fn(|_| 0));
        if matches!(rule.returns, Type::Int(_) | Type::Bool) && !call.contains('\'') {
            let (key, text) = (format!("text_{}", id.0), format!("f'<{{{call}}}>'"));
            fields.push(pair(&key, &table([pair("type", "'str'"), pair("value", &string(&text))])));
            expected.push((key, text, Value::Str(format!("<{}>", shown(&value)).into())));
        }
        expected.push((key, call, value));
    }
    let fields = section(&["table", "answers", "fields"], &fields);
    let analysis = analyse(&format!("{constants}{fields}[answers.only]\n"));
    // A rule may divide a float by zero or round an infinite one, but a formula takes that for a mistake.
    if analysis.has_errors()
        && analysis
            .diagnostics()
            .iter()
            .all(|fault| matches!(fault.code, Code::DivisionByZero | Code::Overflow))
    {
        return;
    }
    let computed = analysis.into_pack().unwrap_or_else(|faults| panic!("{faults}"));
    let answers = &computed[computed.find_table("answers").unwrap()];
    for (key, call, value) in expected {
        let found = match computed.find_const(&key) {
            Some(id) => &computed[id].value,
            None => &answers.entries[0].values[answers.fields.index.get(&key).unwrap()],
        };
        assert_eq!(*found, value, "`{call}` in {}", pack.name);
    }
}

/// Asserts that `reach` finds, in a random maze, the rooms that a plain search finds.
pub fn reach_agrees_with_a_search(seeded: &mut Seeded, analyse: &dyn Fn(&str) -> Analysis) {
    const ROOMS: usize = 7;
    let doors: Vec<Vec<usize>> =
        (0..ROOMS).map(|_| (0..seeded.below(3)).map(|_| seeded.below(ROOMS)).collect()).collect();
    let mut toml = "[table.maze.fields]
        doors = 'list<maze>'
        beyond = { type = 'list<maze>', value = 'it.reach(|room| room.doors)' }\n"
        .to_owned();
    for (room, next) in doors.iter().enumerate() {
        let next = array(next.iter().map(|next| string(&format!("room_{next}"))));
        toml += &section(&["maze", &format!("room_{room}")], &[pair("doors", &next)]);
    }
    let pack = analyse(&toml).into_pack().unwrap_or_else(|faults| panic!("{faults}"));
    for (room, entry) in pack[pack.find_table("maze").unwrap()].entries.iter().enumerate() {
        let (mut reached, mut waiting) = (BTreeSet::new(), doors[room].clone());
        while let Some(next) = waiting.pop() {
            if reached.insert(next) {
                waiting.extend(&doors[next]);
            }
        }
        let reached = Value::List(reached.into_iter().map(Value::Entry).collect());
        assert_eq!(entry.values[1], reached, "room_{room} in\n{toml}");
    }
}
