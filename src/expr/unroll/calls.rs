//! Unrolls calls of a puzzle's own functions, by running their bodies in place.

use std::rc::Rc;

use foldhash::HashMap;

use super::statements::{Assigned, Assignment, Jump, RESULT};
use super::{Abort, Unrolled, Unroller};
use crate::expr::functions::Function;
use crate::expr::names::sorted;
use crate::expr::parser::DEEPEST_NESTING;
use crate::expr::syntax::Call;
use crate::expr::{Mistake, Name, Operand, Problem, Span, Term};
use crate::text::nearest;

const STEPS_TO_CALL: usize = 20;
const MOST_REMEMBERED: usize = 50_000;
/// A call with larger arguments than this is not worth remembering.
const MOST_REMEMBERED_WEIGHT: usize = 64;

#[derive(Default)]
pub(super) struct Calls {
    /// From the outermost in.
    running: Vec<Activation>,
    /// How deeply the running functions' syntax is nested, in all.
    depth: usize,
    /// What the block that made the outermost call had assigned.
    outer: Assigned,
    /// The results of calls that met no fault, since what functions read last changed.
    results: HashMap<(Name, Vec<Operand>), Operand>,
}

struct Activation {
    /// `None` while defaults are worked out, which see no locals.
    function: Option<Rc<Function>>,
    call: Span,
}

impl Calls {
    pub fn spans(&self) -> Box<[Span]> {
        self.running.iter().rev().map(|frame| frame.call).collect()
    }

    pub fn is_running(&self) -> bool {
        !self.running.is_empty()
    }
}

impl Unroller {
    pub(super) fn note_change(&mut self, global: &str) {
        if !self.calls.results.is_empty() && self.functions.reads.contains(global) {
            self.calls.results = HashMap::default();
        }
    }

    pub(super) fn read(&mut self, name: &Name, span: Span) -> Unrolled<Operand> {
        if let Some((_, value)) = self.bound.iter().rfind(|(bound, _)| bound == name) {
            return Ok(value.clone());
        }
        let unset = || Problem::Unset { name: (**name).into() };
        if let Some(Assignment { value, is_set, .. }) = self.assigned.get(name).cloned() {
            let is_unset = self.program.not(is_set);
            return self.fail_if(is_unset, Term::FALSE, span, unset).map(|()| value);
        }
        let frame = self.calls.running.last();
        let is_local =
            frame.and_then(|it| it.function.as_ref()).is_some_and(|it| it.locals.contains(name));
        match self.globals.get(name) {
            Some(value) if !is_local => {
                Ok(self.calls.outer.get(name).map_or(value, |it| &it.value).clone())
            }
            None if frame.is_some() && !is_local => {
                let mistake = Mistake::new(span, format!("the name `{name}` is not known here"));
                let known = sorted(self.globals.keys().chain(self.assigned.keys()));
                let order = "parameters are worked out in order, and before the state";
                Err(match nearest(name, known) {
                    Some(near) => {
                        mistake.help(format!("did you mean `{near}`? If not, note that {order}"))
                    }
                    None => {
                        mistake.help(format!("{order}; a function sees only what its caller could"))
                    }
                }
                .into())
            }
            _ => Err(self.fail(Term::FALSE, span, unset())),
        }
    }

    pub(super) fn call(&mut self, call: &Call, span: Span) -> Unrolled<Operand> {
        let Some(function) = self.functions.by_name.get(&call.name).cloned() else {
            return self.builtin(call, span);
        };
        let given = call.arguments.iter().chain(call.keywords.iter().map(|it| &it.2));
        let given = given.map(|argument| self.value(argument)).collect::<Unrolled<Vec<_>>>()?;
        let weight = given.iter().map(Operand::weight).sum::<usize>();
        let block = if self.calls.is_running() { &self.calls.outer } else { &self.assigned };
        let is_rememberable = call.keywords.is_empty()
            && weight <= MOST_REMEMBERED_WEIGHT
            && !block
                .keys()
                .any(|name| self.globals.contains_key(name) && self.functions.reads.contains(name));
        self.spend(STEPS_TO_CALL + block.len() + weight.min(MOST_REMEMBERED_WEIGHT), span)?;
        let key = (call.name.clone(), given);
        if let Some(result) = is_rememberable.then(|| self.calls.results.get(&key)).flatten() {
            return Ok(result.clone());
        }
        let (earlier_faults, matched) = (self.faults.len(), function.matched(call, span)?);
        let result = self.in_frame(function.definition.depth, span, |this| {
            let mut arguments = Assigned::new();
            for ((name, _), source) in function.definition.parameters.iter().zip(matched) {
                let value = source
                    .map_or_else(|default| this.value(default), |at| Ok(key.1[at].clone()))?;
                arguments.insert(name.clone(), Assignment { value, span, is_set: Term::TRUE });
            }
            this.assigned = arguments;
            this.calls.running.last_mut().expect("a frame is running").function =
                Some(function.clone());
            this.run_body(&function)
        })?;
        if is_rememberable
            && self.faults.len() == earlier_faults
            && self.calls.results.len() < MOST_REMEMBERED
        {
            self.calls.results.insert(key, result.clone());
        }
        Ok(result)
    }

    fn run_body(&mut self, Function { definition, .. }: &Function) -> Unrolled<Operand> {
        self.catching(Jump::Return, |this| {
            this.statements(&definition.body)?;
            let mistake = Mistake::new(
                definition.span,
                format!("`{}` ends with no `return`", definition.name),
            );
            this.refuse_if(
                Term::TRUE,
                mistake.help("return a value on every way through it, if only `None`"),
            )
        })?;
        Ok(self.assigned[RESULT].value.clone())
    }

    /// Runs `unroll` with the caller's locals out of sight.
    fn in_frame(
        &mut self,
        depth: usize,
        call: Span,
        unroll: impl FnOnce(&mut Self) -> Unrolled<Operand>,
    ) -> Unrolled<Operand> {
        if self.calls.depth + depth > DEEPEST_NESTING {
            let message = format!(
                "the functions that lead here are nested more than {DEEPEST_NESTING} deep in all"
            );
            return Err(Mistake::new(call, message).into());
        }
        let is_outermost = !self.calls.is_running();
        let (bound, mut assigned) =
            (std::mem::take(&mut self.bound), std::mem::take(&mut self.assigned));
        if is_outermost {
            std::mem::swap(&mut assigned, &mut self.calls.outer);
        }
        self.calls.running.push(Activation { function: None, call });
        self.calls.depth += depth;
        let mut result = unroll(self);
        self.calls.depth -= depth;
        self.calls.running.pop();
        if is_outermost {
            std::mem::swap(&mut assigned, &mut self.calls.outer);
        }
        (self.bound, self.assigned) = (bound, assigned);
        if let Err(Abort::Mistake(mistake)) = &mut result {
            mistake.calls.push(call);
        }
        result
    }
}
