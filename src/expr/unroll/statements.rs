//! Unrolls statements. Both arms of an `if` run, and what they leave is merged; so is what each
//! `break`, `continue` and `return` leaves.

use std::collections::BTreeMap;

use super::{Abort, Unrolled, Unroller};
use crate::expr::syntax::{Subscript, Target};
use crate::expr::{Expr, Mistake, Name, Operand, Span, Statement, Term};

const STEPS_TO_MERGE_A_NAME: usize = 16;

pub(super) type Assigned = BTreeMap<Name, Assignment>;

#[derive(Clone)]
pub(crate) struct Assignment {
    pub value: Operand,
    /// Where it was last assigned.
    pub span: Span,
    /// A flag, since a local may be set on only one arm of an `if`.
    pub(super) is_set: Term,
}

/// Where a function's result is assigned. No local can have this name.
pub(super) const RESULT: &str = "return";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Jump {
    Break,
    Continue,
    Return,
}

/// Where one kind of jump lands.
pub(super) struct Exit {
    jump: Jump,
    /// The place in the path of the flag that no such jump has been made.
    slot: usize,
    /// What each jump leaves, and a flag that it is made unless an earlier one was.
    made: Vec<(Term, Assigned)>,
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

    pub(super) fn statements(&mut self, block: &[Statement]) -> Unrolled<()> {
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
            Statement::For(target, list, body) => self.repetition(target, list, body),
            Statement::Break(span) => self.jump(Jump::Break, self.assigned.clone(), *span),
            Statement::Continue(span) => self.jump(Jump::Continue, self.assigned.clone(), *span),
            Statement::Return(value @ Expr { span, .. }) => {
                let result =
                    Assignment { value: self.value(value)?, span: *span, is_set: Term::TRUE };
                self.jump(Jump::Return, [(RESULT.into(), result)].into(), *span)
            }
        })
    }

    fn repetition(&mut self, target: &Target, list: &Expr, body: &[Statement]) -> Unrolled<()> {
        let items = self.all_items(list)?;
        self.catching(Jump::Break, |this| {
            items.iter().try_for_each(|(present, item)| {
                this.spend(STEPS_TO_MERGE_A_NAME / 2, list.span)?;
                this.catching(Jump::Continue, |this| {
                    if *present != Term::TRUE {
                        let absent = this.program.not(*present);
                        this.provided(absent, |this| {
                            this.jump(Jump::Continue, this.assigned.clone(), list.span)
                        })?;
                    }
                    this.assign(target, item).and_then(|()| this.statements(body))
                })
            })
        })
    }

    /// Runs `body`, and goes on from its end or from wherever it made such a `jump`.
    pub(super) fn catching(
        &mut self,
        jump: Jump,
        body: impl FnOnce(&mut Self) -> Unrolled<()>,
    ) -> Unrolled<()> {
        self.exits.push(Exit { jump, slot: self.path.len(), made: Vec::new() });
        self.path.push(Term::TRUE);
        let result = body(self);
        let result = self.deferred(result);
        self.path.pop();
        let mut outcomes = self.exits.pop().map(|exit| exit.made).unwrap_or_default();
        match result {
            Ok(()) if outcomes.is_empty() => return Ok(()),
            Ok(()) => outcomes.push((Term::TRUE, std::mem::take(&mut self.assigned))),
            Err(Abort::NeverCompletes) => {}
            Err(mistake) => return Err(mistake),
        }
        self.go_on_from(outcomes)
    }

    fn jump(&mut self, jump: Jump, left: Assigned, span: Span) -> Unrolled<()> {
        self.spend(self.path.len() + left.len() * STEPS_TO_MERGE_A_NAME, span)?;
        let exit = self
            .exits
            .iter_mut()
            .rfind(|exit| exit.jump == jump)
            .expect("the parser checks its place");
        let is_made = self.program.all(self.path[exit.slot + 1..].iter().copied());
        exit.made.push((is_made, left));
        let stays = self.program.not(is_made);
        self.path[exit.slot] = self.program.all([self.path[exit.slot], stays]);
        Err(Abort::NeverCompletes)
    }

    fn assign(&mut self, target: &Target, value: &Operand) -> Unrolled<()> {
        self.unpack(target, value, &mut |this, name, subscripts, span, value| {
            let old = if subscripts.is_empty() { value.clone() } else { this.read(name, span)? };
            let value = this.replace(old, subscripts, value, span)?;
            this.assigned.insert(name.clone(), Assignment { value, span, is_set: Term::TRUE });
            Ok(())
        })
    }

    /// Gives the names of a move's `for` their values.
    pub fn define_all(&mut self, target: &Target, value: &Operand) -> Unrolled<()> {
        self.unpack(target, value, &mut |this, name, _, _, value| {
            this.define(name, value.clone());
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
                if let Operand::Number(_) = value {
                    return Err(mismatch("one number").into());
                }
                let list = self.items(value, *span)?;
                if list.items.len() != targets.len() {
                    return Err(
                        mismatch(&format!("{} of {}", value.kind(), list.items.len())).into()
                    );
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
        self.go_on_from(outcomes)
    }

    /// Goes on from the first of `outcomes` whose flag holds, or else from the last.
    fn go_on_from(&mut self, mut outcomes: Vec<(Term, Assigned)>) -> Unrolled<()> {
        let (_, mut merged) = outcomes.pop().ok_or(Abort::NeverCompletes)?;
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
            let global = self.globals.get(name).filter(|_| !self.calls.is_running());
            let [(a, a_is_set), (b, b_is_set)] =
                [&then, &otherwise].map(|arm| match (arm.get(name), global) {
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
