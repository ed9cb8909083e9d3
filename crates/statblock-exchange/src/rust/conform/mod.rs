//! Reading data as serde would, and rewriting it as a pack spells it: with the keys of the fields,
//! with every default filled in, and with each enum's value as `name` or `{ name = payload }`.

mod variants;

use std::collections::{BTreeMap, HashMap};

use statblock_core::diagnostic::{Code, Diagnostic};
use statblock_core::limits::SHEET_CELLS;
use statblock_core::model::Type;
use statblock_core::name::closest;
use statblock_core::source::Span;

use crate::cell::{argument, quote, snake_case};
use crate::schema::{Mention, Part, Schema, Slot, Tagging, Ty};
use crate::tree::{Kind, Member, Node};

/// How often values may be read in all, since untagged enums try one variant after another.
const MOST_STEPS: usize = 20 * SHEET_CELLS.max;

type Conformed<T = Node> = Result<T, Box<Diagnostic>>;

/// What was noticed in the data.
pub enum Finding {
    /// A text at this leaf.
    Text(usize, Mention),
    /// A value at a leaf that has no type.
    Untyped(usize, Node),
    /// A member that no field of this definition reads.
    Unread(usize, Mention),
}

pub struct Conformer<'a> {
    schema: &'a Schema,
    paths: HashMap<Slot, String>,
    /// Whether a variant is only being tried, so that every value must be of its exact kind.
    is_trial: bool,
    steps: usize,
    pub findings: Vec<Finding>,
    pub faults: Vec<Diagnostic>,
}

fn mismatch(node: &Node, expected: &str) -> Box<Diagnostic> {
    let found = match node.kind {
        Kind::List(_) => "a list".to_owned(),
        Kind::Object(_) => "an object".to_owned(),
        _ => quote(&node.to_string()),
    };
    Diagnostic::new(Code::WrongType, node.span, format!("expected {expected}, found {found}"))
        .into()
}

/// Whether serde would take `node` for the built-in type `name`.
fn is_exactly(node: &Node, name: &str) -> bool {
    // YAML has not taken `no` for a truth value since version 1.2.
    let is_word = matches!(node.kind, Kind::Bool(_))
        && node.as_word().is_some_and(|word| word.len() < "true".len());
    match (Type::BUILT_IN.into_iter().find(|(own, _)| *own == name).map(|(_, ty)| ty), &node.kind) {
        (Some(Type::Bool), kind) => matches!(kind, Kind::Bool(_)) && !is_word,
        (Some(Type::Int(int)), Kind::Number(digits)) => {
            digits.parse().is_ok_and(|number| int.range().contains(number))
        }
        (Some(Type::Float(_) | Type::Rational | Type::Chance), Kind::Number(_)) => true,
        (Some(Type::Int(_) | Type::Float(_)), _) => false,
        (Some(Type::Char), _) => node.as_text().is_some_and(|text| text.parse::<char>().is_ok()),
        _ => node.as_text().is_some() || is_word || name.is_empty(),
    }
}

impl<'a> Conformer<'a> {
    pub fn new(schema: &'a Schema) -> Self {
        let paths = schema.slots().into_iter().map(|(path, slot)| (slot, path)).collect();
        Self { schema, paths, is_trial: false, steps: 0, findings: Vec::new(), faults: Vec::new() }
    }

    /// `node` in the pack's spelling, unless it has a fault.
    pub fn conform(&mut self, node: &Node, ty: &Ty) -> Option<Node> {
        self.value(node, ty).map_err(|fault| self.faults.push(*fault)).ok()
    }

    /// An element, whose fault leaves the others to be read.
    fn element(&mut self, node: &Node, ty: &Ty) -> Conformed {
        match self.is_trial {
            true => self.value(node, ty),
            false => Ok(self.conform(node, ty).unwrap_or(Node::new(Kind::Null, node.span))),
        }
    }

    /// `node` as a `ty` if serde would take it for one. Otherwise nothing is noticed of it.
    fn attempt(&mut self, node: &Node, ty: &Ty) -> Option<Node> {
        let (was_trial, noticed) =
            (std::mem::replace(&mut self.is_trial, true), self.findings.len());
        let found = self.value(node, ty).ok();
        self.is_trial = was_trial;
        self.findings.truncate(if found.is_some() { usize::MAX } else { noticed });
        found
    }

    fn value(&mut self, node: &Node, ty: &Ty) -> Conformed {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(Diagnostic::past_limit(
                SHEET_CELLS,
                node.span,
                "with every variant tried, the data",
            )
            .into());
        }
        let is_enum = |ty: &Ty| self.schema.definition(ty).is_some_and(|found| found.is_enum);
        // RON may have the names of newtypes and structs around a value.
        let inner = node.unnamed();
        let kind = match (ty, &inner.kind) {
            (Ty::Option(ty), _) if node.is_null() || (inner.is_null() && !is_enum(ty)) => {
                Kind::Null
            }
            (Ty::Option(ty), _) => return self.value(node, ty),
            (Ty::Declared(at), _) if is_enum(ty) => return self.variant(node.bare(), *at),
            (Ty::Declared(at), _) => self.record(inner, *at)?,
            (Ty::Leaf(leaf), _) => return self.leaf(node, *leaf),
            // RON writes an array as a tuple, and one of one element like a newtype.
            (Ty::Array(element, 1), _) if matches!(node.kind, Kind::Named(..)) => {
                Kind::List(vec![self.value(node, element)?])
            }
            (Ty::Array(_, length), Kind::List(all)) if all.len() != *length => {
                return Err(mismatch(inner, &format!("a list of {length}")));
            }
            (Ty::List(element) | Ty::Set(element) | Ty::Array(element, _), Kind::List(all)) => {
                Kind::List(
                    all.iter().map(|item| self.element(item, element)).collect::<Conformed<_>>()?,
                )
            }
            (Ty::Tuple(types), Kind::List(all)) if all.len() == types.len() => Kind::List(
                all.iter()
                    .zip(types)
                    .map(|(part, ty)| self.value(part, ty))
                    .collect::<Conformed<_>>()?,
            ),
            (Ty::Tuple(types), _) => {
                return Err(mismatch(inner, &format!("a list of {}", types.len())));
            }
            (Ty::List(pair), Kind::Object(_))
                if let Ty::Tuple(both) = &**pair
                    && let [key, value] = &both[..] =>
            {
                let pairs = self.pairs(inner, key, value)?.into_iter();
                Kind::List(
                    pairs.map(|both| Node::new(Kind::List(both.into()), inner.span)).collect(),
                )
            }
            (Ty::Map(key, value), _) => {
                let member = |[key, value]: [Node; 2]| Member {
                    name: key.shown().into_owned(),
                    span: key.span,
                    value,
                };
                Kind::Object(self.pairs(inner, key, value)?.into_iter().map(member).collect())
            }
            _ => return Err(mismatch(inner, "a list")),
        };
        Ok(Node::new(kind, node.span))
    }

    /// The keys and values of an object, or of a map whose keys have parts.
    fn pairs(&mut self, node: &Node, key_ty: &Ty, ty: &Ty) -> Conformed<Vec<[Node; 2]>> {
        let mut pairs = Vec::new();
        for member in node.members() {
            // The key of an object is text, whatever it stands for.
            let was_trial = std::mem::take(&mut self.is_trial);
            let key = self.value(&member.key(), key_ty);
            self.is_trial = was_trial;
            pairs.push([key?, self.element(&member.value, ty)?]);
        }
        for pair in node.elements() {
            let [key, value] = pair.elements() else { return Err(mismatch(node, "a map")) };
            pairs.push([self.value(key, key_ty)?, self.element(value, ty)?]);
        }
        let is_map = node.is_object() || (!pairs.is_empty() && !self.is_trial);
        if is_map { Ok(pairs) } else { Err(mismatch(node, "a map")) }
    }

    /// A value of a type that the reader of trees judges.
    fn leaf(&mut self, node: &Node, at: usize) -> Conformed {
        let leaf = &self.schema.leaves[at];
        let node =
            if leaf.is_chosen || leaf.obstacle.is_some() { node.bare() } else { node.unnamed() };
        if self.is_trial && !is_exactly(node, &leaf.name) {
            return Err(mismatch(node, &format!("`{}`", leaf.name)));
        } else if leaf.obstacle.is_some() {
            self.findings.push(Finding::Untyped(at, node.clone()));
        } else if (leaf.name == "str" || leaf.is_chosen) && node.as_word().is_some() {
            self.findings.push(Finding::Text(at, Mention::of(node)));
        }
        Ok(node.clone())
    }

    fn record(&mut self, node: &Node, at: usize) -> Conformed<Kind> {
        let definition = &self.schema.definitions[at];
        let read =
            || definition.parts.iter().enumerate().filter(|(_, field)| !field.serde.is_ignored);
        let mut given: Vec<Option<&Node>> = vec![None; definition.parts.len()];
        let mut rest = Vec::new();
        match &node.kind {
            Kind::Object(members) => {
                for member in members {
                    let is_it = |field: &Part| {
                        !field.serde.is_unnamed && field.serde.names.contains(&member.name)
                    };
                    let found =
                        read().find(|(_, field)| is_it(field)).map(|(position, _)| position);
                    match found.or_else(|| definition.parts.iter().position(is_it)) {
                        Some(position) if given[position].replace(&member.value).is_some() => {
                            let message = format!(
                                "{} is another name for a member before it",
                                quote(&member.name)
                            );
                            return Err(
                                Diagnostic::new(Code::Duplicate, member.span, message).into()
                            );
                        }
                        Some(_) => {}
                        None => rest.push(member),
                    }
                }
            }
            // Serde also takes the fields in order, without their names.
            Kind::List(values)
                if !self.is_trial && (1..=read().count()).contains(&values.len()) =>
            {
                read().zip(values).for_each(|((position, _), value)| given[position] = Some(value));
            }
            Kind::Null | Kind::Text(_)
                if read().count() == 0 && (node.is_null() || !self.is_trial) => {}
            _ => return Err(mismatch(node, &format!("the fields of `{}`", definition.wish))),
        }
        let mut members = Vec::new();
        for (part, field) in read() {
            let Some(ty) = &field.ty else { continue };
            let value = match given[part] {
                _ if field.serde.is_unnamed => self.flattened(node, &mut rest, ty)?,
                Some(value) => self.value(value, ty)?,
                None => self.absent(node, Slot { definition: at, part }, &rest)?,
            };
            members.push(Member::new(&field.key, value));
        }
        let unread = rest.into_iter().map(|member| Finding::Unread(at, Mention::of(&member.key())));
        self.findings.extend(unread);
        Ok(Kind::Object(members))
    }

    /// A field that is read from the members that the others leave, and leaves in `rest` what it doesn't read.
    fn flattened(&mut self, object: &Node, rest: &mut Vec<&Member>, ty: &Ty) -> Conformed {
        let external = self
            .schema
            .definition(ty.required())
            .filter(|found| found.tagging == Some(Tagging::External));
        let is_offered = |member: &Member| {
            external.is_none_or(|found| {
                found.parts.iter().any(|part| part.serde.names.contains(&member.name))
            })
        };
        let offered =
            rest.iter().filter(|member| is_offered(member)).map(|member| (*member).clone());
        let (offered, noticed) =
            (Node::new(Kind::Object(offered.collect()), object.span), self.findings.len());
        let value = match ty {
            Ty::Option(inner) => self.attempt(&offered, inner),
            _ => Some(self.value(&offered, ty)?),
        };
        let Some(value) = value else { return Ok(Node::new(Kind::Null, object.span)) };
        let is_own = |finding: &mut Finding| matches!(finding, Finding::Unread(_, name) if rest.iter().any(|member| member.span == name.span));
        let left =
            self.findings.extract_if(noticed.., is_own).filter_map(|finding| match finding {
                Finding::Unread(_, name) => Some(name.span),
                _ => None,
            });
        let left: Vec<Span> = left.collect();
        rest.retain(|member| !is_offered(member) || left.contains(&member.span));
        Ok(value)
    }

    /// The value of a field that `object` leaves out. `rest` are its members that no field has taken.
    fn absent(&mut self, object: &Node, slot: Slot, rest: &[&Member]) -> Conformed {
        let field = self.schema.part(slot);
        let name = &field.serde.names[0];
        let mut fault =
            Diagnostic::new(Code::MissingKey, object.span, format!("this has no {}", quote(name)));
        match (&field.default, &field.serde.unknown_default, &field.ty) {
            (Some(default), _, Some(ty)) => {
                if let [Ty::Leaf(leaf)] = ty.atoms()[..] {
                    let texts =
                        default.parts().chain([default]).filter(|node| node.as_text().is_some());
                    let mention = |node: &Node| Mention { span: object.span, ..Mention::of(node) };
                    self.findings.extend(texts.map(|node| Finding::Text(*leaf, mention(node))));
                }
                return Ok(Node { span: object.span, ..default.clone() });
            }
            (_, None, Some(Ty::Option(_))) => return Ok(Node::new(Kind::Null, object.span)),
            // An untagged variant fits all the same, and the fault must not pass for a sign that it doesn't.
            (_, Some(function), _) => {
                let flag =
                    argument(&format!("{}=option<_>", self.paths.get(&slot).unwrap_or(&field.key)));
                fault.message +=
                    &format!(", and import can't work out the default that `{function}` gives");
                fault.help(format!("pass `--as {flag}` to leave that default to the game"));
                self.faults.push(fault);
                return Ok(Node::new(Kind::Null, object.span));
            }
            _ if self.is_trial => {}
            _ => {
                let near = rest.iter().find(|member| {
                    closest(&snake_case(&member.name), [field.key.as_str()]).is_some()
                });
                near.inspect(|member| _ = fault.related(member.span, "this is not its name"));
            }
        }
        Err(fault.into())
    }
}

/// The first place and the count of each member that a definition has no field for.
pub fn unread(findings: &[Finding]) -> BTreeMap<(usize, &str), (Span, usize)> {
    let mut found = BTreeMap::new();
    for finding in findings {
        if let Finding::Unread(definition, Mention { text, span }) = finding {
            found.entry((*definition, text.as_str())).or_insert((*span, 0)).1 += 1;
        }
    }
    found
}
