//! The controls of a rule's page: one for each parameter, or for each field of one that is a struct.

use statblock_core::model::{About, Bounds, ExprKind, Pack, Param, RuleId, Type, Value};
use statblock_inspect::{Coverage, Domain, Inputs, boundaries, is_listable, usual_argument};

use super::wiki::{param_name, words};

/// The most values of an open-ended dial, which is enough for all of an `option<u8>`.
const MOST_VALUES: usize = 300;

/// What a dial is set to. `None` is the usual argument, where that follows other dials.
pub type Setting = Option<Value>;

/// One control.
pub struct Dial<'p> {
    /// Its name in an address, like `level` or `at.peaceful`.
    pub key: String,
    pub label: String,
    pub about: &'p About,
    pub ty: &'p Type,
    pub param: usize,
    /// Which field of the parameter it sets, unless it sets the whole.
    pub field: Option<usize>,
    /// Its settings, those that a reader is likeliest to want first.
    pub settings: Vec<Setting>,
    pub role: Role,
    /// Whether its type has values besides its settings.
    pub is_open: bool,
}

/// How a dial's settings are gone through.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// All are as good as each other, and are combined with everything.
    Subject,
    /// The first is the usual one.
    Usual,
    /// The first is a guess.
    Guessed,
}

/// The dials of one rule.
pub struct Dials<'p> {
    pack: &'p Pack,
    pub rule: RuleId,
    pub all: Vec<Dial<'p>>,
}

impl<'p> Dials<'p> {
    pub fn of(pack: &'p Pack, rule: RuleId) -> Self {
        let named = boundaries(pack, rule);
        let mut all = Vec::new();
        for (at, (param, local)) in pack[rule].params.iter().zip(&pack[rule].locals).enumerate() {
            let usual = usual_setting(pack, rule, at, param);
            let dial = |key: &str, about, ty: &'p Type, bounds: &Bounds, field: Option<usize>| {
                let (values, is_open) =
                    Domain::of(pack, rule, ty, bounds, &named).into_choices(MOST_VALUES);
                let (first, role) = match (&usual, field) {
                    (Some(Some(Value::Struct(fields))), Some(at)) => {
                        (Some(Some(fields[at].clone())), Role::Usual)
                    }
                    (Some(setting), _) => (Some(setting.clone()), Role::Usual),
                    (None, Some(at)) => {
                        (pack.field_list(&local.ty)[at].default.clone().map(Some), Role::Guessed)
                    }
                    (None, None) if is_listable(pack, ty) => (None, Role::Subject),
                    (None, None) => (None, Role::Guessed),
                };
                let others =
                    values.into_iter().map(Some).filter(|setting| Some(setting) != first.as_ref());
                let settings = first.clone().into_iter().chain(others).collect();
                let label = field.map_or_else(|| param_name(pack, &pack[rule], at), |_| words(key));
                let about = explanation(pack, about, ty);
                let key = field.map_or(key.to_owned(), |_| format!("{}.{key}", local.key));
                Dial { key, label, about, ty, param: at, field, settings, role, is_open }
            };
            match local.ty {
                Type::Struct(id) => {
                    all.extend(pack[id].fields.iter().enumerate().map(|(at, field)| {
                        dial(&field.key, &field.about, &field.ty, &field.bounds, Some(at))
                    }))
                }
                _ => all.push(dial(&local.key, &param.about, &local.ty, &param.bounds, None)),
            }
        }
        Self { pack, rule, all }
    }

    /// Leaves the subjects an even spread of their settings, with at most `most` combinations.
    pub fn thin_subjects(&mut self, most: usize) {
        let mut subjects: Vec<&mut Dial> =
            self.all.iter_mut().filter(|dial| dial.role == Role::Subject).collect();
        let domains = subjects.iter_mut().map(|dial| Domain {
            values: dial.settings.drain(..).flatten().collect(),
            coverage: Coverage::All,
        });
        let mut inputs = Inputs { rule: self.rule, domains: domains.collect() };
        inputs.thin(most);
        for (dial, Domain { values, coverage }) in subjects.into_iter().zip(inputs.domains) {
            dial.settings = values.into_iter().map(Some).collect();
            dial.is_open = coverage != Coverage::All;
        }
    }

    /// The arguments that these settings, one for each dial, amount to.
    pub fn arguments(&self, settings: &[Setting]) -> Vec<Value> {
        let rule = &self.pack[self.rule];
        let mut args = Vec::with_capacity(rule.params.len());
        for (at, local) in rule.locals[..rule.params.len()].iter().enumerate() {
            let own = self.all.iter().zip(settings).filter(|(dial, _)| dial.param == at);
            let usual =
                || usual_argument(self.pack, self.rule, &args).expect("it has this setting");
            let mut values = own
                .map(|(dial, setting)| setting.clone().unwrap_or_else(|| dial.part_of(&usual())));
            let arg = match local.ty {
                Type::Struct(_) => Value::Struct(values.collect()),
                _ => values.next().expect("a parameter has a dial"),
            };
            args.push(arg);
        }
        args
    }
}

impl Dial<'_> {
    /// What this dial sets of its parameter's argument.
    pub fn part_of(&self, arg: &Value) -> Value {
        match (arg, self.field) {
            (Value::Struct(fields), Some(at)) => fields[at].clone(),
            _ => arg.clone(),
        }
    }

    /// A setting as an address has it. The usual one is empty.
    pub fn text(&self, pack: &Pack, setting: &Setting) -> String {
        setting.as_ref().map(|value| pack.value_text(value, self.ty)).unwrap_or_default()
    }

    /// Whether a curve can be drawn over it.
    pub fn is_numeric(&self) -> bool {
        matches!(self.ty.required(), Type::Int(_))
    }
}

/// What is said of a parameter or field, or else of its type.
fn explanation<'p>(pack: &'p Pack, own: &'p About, ty: &Type) -> &'p About {
    match ty.required() {
        Type::Enum(id) if own.doc.is_none() => &pack[*id].about,
        Type::Entry(id) if own.doc.is_none() => &pack[*id].about,
        _ => own,
    }
}

/// The setting for a parameter's usual argument, which is a value if it reads no other parameter.
fn usual_setting(pack: &Pack, rule: RuleId, at: usize, param: &Param) -> Option<Setting> {
    let mut follows = false;
    param.usual.as_ref()?.expr.walk(&mut |expr| {
        follows |= matches!(expr.kind, ExprKind::Local(local) if local.0 < at);
    });
    Some(if follows { None } else { usual_argument(pack, rule, &vec![Value::None; at]) })
}
