//! A puzzle's own functions: what each reads and calls, and whether a call fits.

use std::rc::Rc;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use petgraph::graph::DiGraph;

use super::syntax::{Call, Definition};
use super::uses::{Use, Uses};
use super::{Expr, Mistake, Name, Span, signatures};
use crate::text::counted;

#[derive(Debug)]
pub(super) struct Function {
    pub definition: Definition,
    /// Its arguments, and as in Python every name that it assigns to.
    pub locals: HashSet<Name>,
}

#[derive(Debug, Default)]
pub(crate) struct Functions {
    pub(super) by_name: IndexMap<Name, Rc<Function>, RandomState>,
    /// The names that any of them reads from outside.
    pub(super) reads: HashSet<Name>,
}

impl Function {
    fn new(definition: Definition) -> Self {
        let uses = Uses::of_block(&definition.body).all.into_iter();
        let assigned = uses.filter(|it| matches!(it.0, Use::Set | Use::Loop | Use::Update));
        let locals = assigned.map(|it| it.1).chain(definition.parameters.iter().map(|it| &it.0));
        Self { locals: locals.cloned().collect(), definition }
    }

    pub fn uses(&self) -> Uses<'_> {
        let mut uses = Uses::of_block(&self.definition.body);
        self.definition
            .parameters
            .iter()
            .flat_map(|it| &it.1)
            .for_each(|default| uses.expr(default));
        uses
    }

    /// The names that it reads from outside. A default is worked out there, as in Python.
    fn outer_reads(&self) -> impl Iterator<Item = &Name> {
        let body = Uses::of_block(&self.definition.body).all.into_iter();
        let defaults = self.definition.parameters.iter().flat_map(|it| &it.1);
        body.filter(|it| !self.locals.contains(it.1))
            .chain(defaults.flat_map(|default| Uses::of_expr(default).all))
            .filter(|it| !matches!(it.0, Use::Call(_)))
            .map(|it| it.1)
    }

    /// For each parameter, its position among the call's arguments and then its keywords, or else
    /// its default.
    pub fn matched(&self, call: &Call, span: Span) -> Result<Vec<Result<usize, &Expr>>, Mistake> {
        let (Definition { name, parameters, .. }, given) = (&self.definition, call.arguments.len());
        let names = || parameters.iter().map(|it| &*it.0);
        let shape =
            || format!("it is defined as `{name}({})`", names().collect::<Vec<_>>().join(", "));
        if given > parameters.len() {
            let message = format!("`{name}` cannot take {}", counted(given, "argument"));
            return Err(Mistake::new(span, message).help(shape()));
        }
        let mut positions: Vec<_> =
            (0..parameters.len()).map(|at| (at < given).then_some(at)).collect();
        for (position, (keyword, span, _)) in (given..).zip(&call.keywords) {
            let slot = names().position(|name| name == &**keyword);
            if slot.is_none_or(|slot| positions[slot].replace(position).is_some()) {
                return Err(Mistake::new(*span, format!("`{name}` takes no `{keyword}=` here"))
                    .help(shape()));
            }
        }
        let mut matched = Vec::new();
        for (position, (parameter, default)) in positions.into_iter().zip(parameters) {
            let missing =
                || Mistake::new(span, format!("`{name}` needs `{parameter}`")).help(shape());
            matched.push(position.map(Ok).or(default.as_ref().map(Err)).ok_or_else(missing)?);
        }
        Ok(matched)
    }
}

impl Functions {
    /// Checks the calls among them. [`Names`](super::Names) checks what else they name.
    pub fn new(definitions: Vec<Definition>) -> Result<Self, Mistake> {
        let mut functions = Self::default();
        for definition in definitions {
            let (name, span) = (definition.name.clone(), definition.span);
            if functions.by_name.insert(name.clone(), Function::new(definition).into()).is_some() {
                return Err(Mistake::new(span, format!("there are two functions called `{name}`")));
            }
        }
        let mut calls = Vec::new();
        for (caller, function) in (0_u32..).zip(functions.by_name.values()) {
            for (what, name, span) in function.uses().all {
                if let Use::Call(call) = what {
                    functions.check_call(call, span)?;
                    calls.extend(
                        functions.by_name.get_index_of(name).map(|it| (caller, it as u32, span)),
                    );
                }
            }
        }
        functions.reads =
            functions.by_name.values().flat_map(|it| it.outer_reads()).cloned().collect();
        functions.refuse_recursion(&calls).map(|()| functions)
    }

    fn refuse_recursion(&self, calls: &[(u32, u32, Span)]) -> Result<(), Mistake> {
        let graph = DiGraph::<(), Span>::from_edges(calls.iter().copied());
        let mut circle_of = vec![0; graph.node_count()];
        for (circle, members) in petgraph::algo::kosaraju_scc(&graph).into_iter().enumerate() {
            members.into_iter().for_each(|member| circle_of[member.index()] = circle);
        }
        let comes_back =
            |call: &&(u32, u32, Span)| circle_of[call.0 as usize] == circle_of[call.1 as usize];
        let Some(&(caller, called, span)) = calls.iter().find(comes_back) else { return Ok(()) };
        let [name, other] = [caller, called].map(|it| &self.by_name[it as usize].definition.name);
        let through = if caller == called { String::new() } else { format!(" through `{other}`") };
        Err(Mistake::new(
            span,
            format!("`{name}` calls itself{through}, and there is no recursion"),
        )
        .help("write it with a `for` loop over a range that is long enough"))
    }

    pub(super) fn check_call(&self, call: &Call, span: Span) -> Result<(), Mistake> {
        match self.by_name.get(&call.name) {
            Some(function) => function.matched(call, span).map(drop),
            None => signatures::check(call, span, self.by_name.keys().map(|name| &**name)),
        }
    }

    /// The names that `expr` reads, itself or through functions.
    pub fn read_by(&self, expr: &Expr) -> HashSet<Name> {
        let (mut read, mut called) = (HashSet::default(), HashSet::default());
        let mut pending = Uses::of_expr(expr).all;
        let is_call = |(what, ..): &(Use, &Name, Span)| matches!(what, Use::Call(_));
        read.extend(pending.extract_if(.., |it| !is_call(it)).map(|it| it.1.clone()));
        while let Some((_, name, _)) = pending.pop() {
            if let Some(function) = self.by_name.get(name).filter(|_| called.insert(name)) {
                read.extend(function.outer_reads().cloned());
                pending.extend(function.uses().all.into_iter().filter(is_call));
            }
        }
        read
    }
}
