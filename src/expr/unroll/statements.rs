//! Unrolls assignments. Both arms of an `if` run, and what they leave is merged.

use std::collections::BTreeMap;

use super::{Abort, Unrolled, Unroller, as_list};
use crate::expr::syntax::{Subscript, Target};
use crate::expr::{Expr, Mistake, Name, Operand, Problem, Span, Statement, Term};

const STEPS_TO_MERGE_A_NAME: usize = 16;

pub(super) type Assigned = BTreeMap<Name, Assignment>;

#[derive(Clone)]
pub(crate) struct Assignment {
    pub value: Operand,
    /// Where it was last assigned.
    pub span: Span,
    /// A flag, since a local may be set on only one arm of an `if`.
    is_set: Term,
}

type Store<'a> =
    &'a mut dyn FnMut(&mut Unroller, &Name, &[Subscript], Span, &Operand) -> Unrolled<()>;

impl Unroller {
    /// Runs `block`, and gives the last value of each name that it assigns. The globals are unchanged.
    pub fn run(&mut self, block: &[Statement]) -> Unrolled<Assigned> {
        let result = self.statements(block);
        let assigned = std::mem::take(&mut self.assigned);
        result.map(|()| assigned)
    }

    pub(super) fn read(&mut self, name: &Name, span: Span) -> Unrolled<Operand> {
        if let Some((_, value)) = self.bound.iter().rfind(|(bound, _)| bound == name) {
            return Ok(value.clone());
        }
        let unset = || Problem::Unset { name: (**name).into() };
        if let Some(Assignment { value, is_set, .. }) = self.assigned.get(name).cloned() {
            let is_unset = self.program.not(is_set);
            self.fail_if(is_unset, Term::FALSE, span, unset)?;
            return Ok(value);
        }
        self.globals.get(name).cloned().ok_or_else(|| self.fail(Term::FALSE, span, unset()))
    }

    fn statements(&mut self, block: &[Statement]) -> Unrolled<()> {
        block.iter().try_for_each(|statement| match statement {
            Statement::Assign(targets, value) => {
                let value = self.value(value)?;
                targets.iter().try_for_each(|target| self.assign(target, &value))
            }
            Statement::Update { target, result } => {
                let value = self.value(result)?;
                self.assign(target, &value)
            }
            Statement::If(arms, otherwise) => self.conditional(arms, otherwise),
        })
    }

    fn assign(&mut self, target: &Target, value: &Operand) -> Unrolled<()> {
        self.unpack(target, value, &mut |this, name, subscripts, span, value| {
            let old = if subscripts.is_empty() { value.clone() } else { this.read(name, span)? };
            let value = this.replace(old, subscripts, value, span)?;
            this.assigned.insert(name.clone(), Assignment { value, span, is_set: Term::TRUE });
            Ok(())
        })
    }

    /// Hands each part of `value` to `store`, with the place in `target` that it goes to.
    pub(super) fn unpack(
        &mut self,
        target: &Target,
        value: &Operand,
        store: Store,
    ) -> Unrolled<()> {
        match target {
            Target::Place { name, subscripts, span } => store(self, name, subscripts, *span, value),
            Target::Unpack(targets, span) => {
                let mismatch = |given: &str| {
                    Mistake::new(
                        *span,
                        format!("{} values are needed here, but {given} is given", targets.len()),
                    )
                };
                let list = as_list(value.clone(), *span).map_err(|_| mismatch("one number"))?;
                if list.items.len() != targets.len() {
                    return Err(mismatch(&format!("a list of {}", list.items.len())).into());
                }
                self.spend(targets.len(), *span)?;
                targets
                    .iter()
                    .zip(&list.items)
                    .try_for_each(|(target, item)| self.unpack(target, item, store))
            }
        }
    }

    fn conditional(
        &mut self,
        arms: &[(Expr, Vec<Statement>)],
        otherwise: &[Statement],
    ) -> Unrolled<()> {
        let before = self.assigned.clone();
        let mut outcomes: Vec<(Term, Assigned)> = Vec::new();
        let mut undecided = Term::TRUE;
        let arms_then_else = arms.iter().map(|(condition, body)| (Some(condition), &body[..]));
        for (condition, body) in arms_then_else.chain([(None, otherwise)]) {
            self.spend(before.len() * STEPS_TO_MERGE_A_NAME, arms[0].0.span)?;
            let test = |this: &mut Self| {
                condition.map_or(Ok(Term::TRUE), |condition| this.condition(condition))
            };
            let Some(holds) = self.provided(undecided, test)? else { break };
            let taken = self.program.all([undecided, holds]);
            let completed = self.provided(taken, |this| this.statements(body))?;
            let after = std::mem::replace(&mut self.assigned, before.clone());
            outcomes.extend(completed.map(|()| (holds, after)));
            let fails = self.program.not(holds);
            undecided = self.program.all([undecided, fails]);
        }
        let (_, mut merged) = outcomes.pop().ok_or(Abort::AlwaysFails)?;
        while let Some((holds, outcome)) = outcomes.pop() {
            merged = self.merge(holds, outcome, merged)?;
        }
        self.assigned = merged;
        Ok(())
    }

    fn merge(&mut self, flag: Term, then: Assigned, otherwise: Assigned) -> Unrolled<Assigned> {
        let mut merged = Assigned::new();
        for (name, latest) in then.iter().chain(&otherwise) {
            if merged.contains_key(name) {
                continue;
            }
            let [(a, a_is_set), (b, b_is_set)] =
                [&then, &otherwise].map(|arm| match (arm.get(name), self.globals.get(name)) {
                    (Some(assignment), _) => (assignment.value.clone(), assignment.is_set),
                    (None, Some(unchanged)) => (unchanged.clone(), Term::TRUE),
                    (None, None) => (latest.value.clone(), Term::FALSE),
                });
            let value = self.select(flag, &a, &b, latest.span)?;
            let is_set = self.program.select(flag, a_is_set, b_is_set);
            merged.insert(name.clone(), Assignment { value, span: latest.span, is_set });
        }
        Ok(merged)
    }
}
