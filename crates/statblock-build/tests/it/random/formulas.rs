//! Formulas that call the random rules, and so run them at build time.

use statblock_core::interpret::Interpreter;
use statblock_core::model::{Pack, RuleId, Type, Value};

use super::schema::Draft;
use super::values::Origin;
use super::written::{pair, section, string, table};

/// Asserts that a computed field, a default and a constant get what the interpreter gives for a call.
pub fn agree_with_rules(pack: &Pack, draft: &mut Draft, compile: &dyn Fn(&str) -> Pack) {
    let (mut fields, mut constants, mut expected) = (Vec::new(), String::new(), Vec::new());
    for (id, rule) in (0..).map(RuleId).zip(&pack.rules).filter(|(_, rule)| !rule.random) {
        let params = rule.params.iter().zip(&rule.locals);
        let (args, texts): (Vec<Value>, Vec<String>) = params
            .map(|(param, local)| {
                let arg = draft.value(&local.ty, &param.bounds, Origin::Model, 1);
                let text = pack.value_text(&arg, &local.ty);
                (arg, text)
            })
            .unzip();
        let (key, call) =
            (format!("answer_{}", id.0), format!("{}({})", rule.key, texts.join(", ")));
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
        expected.push((key, call, value));
    }
    let fields = section(&["table", "answers", "fields"], &fields);
    let computed = compile(&format!("{constants}{fields}[answers.only]\n"));
    let answers = &computed[computed.find_table("answers").unwrap()];
    for (key, call, value) in expected {
        let found = match computed.find_const(&key) {
            Some(id) => &computed[id].value,
            None => &answers.entries[0].values[answers.fields.index.get(&key).unwrap()],
        };
        assert_eq!(*found, value, "`{call}` in {}", pack.name);
    }
}
