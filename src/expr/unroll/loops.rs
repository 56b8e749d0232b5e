//! Unrolls what goes through the items of something, where the state may leave some of them out.

use std::rc::Rc;

use super::lists::Stride;
use super::{Abort, Unrolled, Unroller, bounded, check_length, depends_on_state, wrong_kind};
use crate::expr::syntax::{Call, Clause, Logic};
use crate::expr::{Expr, ExprKind, List, Mistake, Op, Operand, Problem, Span, Term};

/// Takes each item of a loop, with a flag for whether it is there. It gives back a flag for whether
/// the loop goes on.
type Visit<'a> = &'a mut dyn FnMut(&mut Unroller, Term, &Operand) -> Unrolled<Term>;

/// Some items, and unless all are sure to be there, a flag for each.
struct Elements(Rc<List>, Vec<Term>);

impl Elements {
    fn iter(&self) -> impl Iterator<Item = (Term, &Operand)> {
        self.1.iter().copied().chain(std::iter::repeat(Term::TRUE)).zip(&self.0.items)
    }
}

impl Unroller {
    /// What a loop over `value` gives: a list's items, a text's characters or a dict's keys.
    pub fn items(&mut self, value: &Operand, span: Span) -> Unrolled<Rc<List>> {
        self.items_if_fixed(value, span)?
            .ok_or_else(|| depends_on_state(span, "the length of a list").into())
    }

    /// `None` if their number depends on the state.
    pub(super) fn items_if_fixed(
        &mut self,
        value: &Operand,
        span: Span,
    ) -> Unrolled<Option<Rc<List>>> {
        Ok(Some(match value {
            Operand::List(list) => list.clone(),
            Operand::Dict(dict) => dict.keys.clone(),
            Operand::Text(text) => {
                self.reserve_list(text.chars().count(), span)?;
                self.spend(2 * text.len(), span)?;
                List::new(text.chars().map(Operand::text).collect())
            }
            Operand::Joined(pieces) if pieces.items.len() > 1 => {
                let mut characters = Vec::new();
                for piece in &pieces.items {
                    let piece = self.joined([piece], span)?;
                    let Some(more) = self.items_if_fixed(&piece, span)? else { return Ok(None) };
                    characters.extend_from_slice(&more.items);
                }
                List::new(characters)
            }
            Operand::Joined(_) | Operand::OneOf(_) => {
                match self.by_cases(value, span, &mut |this, case| {
                    this.items(case, span).map(Operand::List)
                })? {
                    Operand::List(list) => list,
                    _ => return Ok(None),
                }
            }
            Operand::Set(_) => {
                return Err(Mistake::new(span, "a set has no order")
                    .help("write `sorted(...)` round it")
                    .into());
            }
            Operand::Number(_) | Operand::None => {
                return Err(wrong_kind(value, "a list", span).into());
            }
        }))
    }

    fn elements(&mut self, source: &Expr) -> Unrolled<Elements> {
        let span = source.span;
        let value = match &source.kind {
            ExprKind::Call(call) if self.is_builtin(call, "range") => {
                return self.range_elements(call, span);
            }
            ExprKind::Comprehension { .. } => {
                let (present, items) = self.all_items(source)?.into_iter().unzip();
                return Ok(Elements(List::new(items), present));
            }
            _ => self.value(source)?,
        };
        if let Some(items) = self.items_if_fixed(&value, span)? {
            return Ok(Elements(items, Vec::new()));
        }
        // The state chooses among lists of different lengths. Any item pads the shorter ones.
        let length = self.length(&value, span)?;
        let (mut items, mut present) = (Vec::new(), Vec::new());
        for position in 0..self.program.range(length).high {
            let mut item_of = |this: &mut Self, case: &Operand| {
                this.items(case, span)?
                    .items
                    .get(position as usize)
                    .cloned()
                    .ok_or(Abort::NeverCompletes)
            };
            items.push(self.by_cases(&value, span, &mut item_of)?);
            present.push(self.program.apply(Op::Gt, length, Term::Known(position)));
        }
        Ok(Elements(List::new(items), present))
    }

    pub(super) fn is_builtin(&self, call: &Call, name: &str) -> bool {
        &*call.name == name && !self.functions.by_name.contains_key(name)
    }

    /// The numbers of a `range`, as many as there can be.
    fn range_elements(&mut self, call: &Call, span: Span) -> Unrolled<Elements> {
        let mut bounds = [0, 0, 1].map(Term::Known);
        for (bound, argument) in
            bounds[usize::from(call.arguments.len() == 1)..].iter_mut().zip(&call.arguments)
        {
            *bound = self.number(argument)?;
        }
        let [start, stop, step] = bounds;
        let step = step.known().ok_or_else(|| {
            Mistake::new(span, "the step of a `range` cannot depend on the state")
        })?;
        let (from, to) = (self.program.range(start), self.program.range(stop));
        let (widest, is_before) = match step {
            0 => return Err(self.fail(Term::FALSE, span, Problem::ZeroStep)),
            1.. => (Stride { start: from.low, stop: to.high, step }, Op::Lt),
            _ => (Stride { start: from.high, stop: to.low, step }, Op::Gt),
        };
        self.reserve_list(widest.len(), span)?;
        if start.known().and(stop.known()).is_some() {
            return Ok(Elements(
                List::new(widest.numbers().map(Operand::known).collect()),
                Vec::new(),
            ));
        }
        let (mut items, mut present) = (Vec::new(), Vec::new());
        let (mut number, mut is_there) = (start, Term::TRUE);
        for _ in 0..widest.len() {
            self.spend(1, span)?;
            let is_early = self.program.apply(is_before, number, stop);
            is_there = self.program.all([is_there, is_early]);
            items.push(Operand::Number(number));
            present.push(is_there);
            let overflows = self.program.overflows(Op::Add, number, Term::Known(step));
            let fits = self.program.not(overflows);
            (number, is_there) = (
                self.program.apply(Op::Add, number, Term::Known(step)),
                self.program.all([is_there, fits]),
            );
        }
        Ok(Elements(List::new(items), present))
    }

    /// A comprehension or a `range`, as a list.
    pub(super) fn whole_list(&mut self, source: &Expr) -> Unrolled<Operand> {
        let Elements(list, present) = self.elements(source)?;
        if present.iter().any(|&present| present != Term::TRUE) {
            return Err(depends_on_state(source.span, "the length of a list").into());
        }
        Ok(bounded(Operand::List(list), source.span)?)
    }

    /// The items of `source`, each with a flag for whether it is there.
    pub(super) fn all_items(&mut self, source: &Expr) -> Unrolled<Vec<(Term, Operand)>> {
        let mut items = Vec::new();
        self.each_item(source, &mut |_, present, item| {
            items.push((present, item.clone()));
            check_length(items.len(), source.span)?;
            Ok(Term::TRUE)
        })?;
        Ok(items)
    }

    /// The first item of `source` that is there, or else `default`.
    pub(super) fn first(
        &mut self,
        source: &Expr,
        default: Option<&Expr>,
        span: Span,
    ) -> Unrolled<Operand> {
        let (mut items, mut is_missing) = (Vec::new(), Term::TRUE);
        self.each_item(source, &mut |this, present, item| {
            items.push((present, item.clone()));
            let absent = this.program.not(present);
            is_missing = this.program.all([is_missing, absent]);
            Ok(is_missing)
        })?;
        let last = match default {
            Some(default) => self.value(default)?,
            None => {
                self.refuse_if(
                    is_missing,
                    Mistake::new(span, "there is no next item")
                        .help("give a default, as in `next(..., None)`"),
                )?;
                items.pop().ok_or(Abort::NeverCompletes)?.1
            }
        };
        items
            .iter()
            .try_rfold(last, |later, (present, item)| self.select(*present, item, &later, span))
    }

    /// Whether `test` holds for all the items of `source` (`And`), or for any (`Or`).
    pub(super) fn search(
        &mut self,
        logic: Logic,
        source: &Expr,
        test: &mut dyn FnMut(&mut Self, &Operand) -> Unrolled<Term>,
    ) -> Unrolled<Term> {
        let lazy = !matches!(source.kind, ExprKind::Comprehension { lazy: false, .. });
        let mut undecided = Term::TRUE;
        self.each_item(source, &mut |this, present, item| {
            let holds = test(this, item)?;
            let carries_on = if logic == Logic::And { holds } else { this.program.not(holds) };
            let absent = this.program.not(present);
            let carries_on = this.program.any([absent, carries_on]);
            undecided = this.program.all([undecided, carries_on]);
            Ok(if lazy { undecided } else { Term::TRUE })
        })?;
        Ok(if logic == Logic::And { undecided } else { self.program.not(undecided) })
    }

    fn each_item(&mut self, source: &Expr, visit: Visit) -> Unrolled<()> {
        if let ExprKind::Comprehension { item, clauses, .. } = &source.kind {
            let mut running = Term::TRUE;
            return self.each_pass(item, clauses, Term::TRUE, &mut running, visit);
        }
        for (present, item) in self.elements(source)?.iter() {
            self.spend(1, source.span)?;
            if visit(self, present, item)? == Term::FALSE {
                break;
            }
        }
        Ok(())
    }

    /// Runs what lies inside `clauses`. `running` is the flag that `visit` last gave.
    fn each_pass(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
        present: Term,
        running: &mut Term,
        visit: Visit,
    ) -> Unrolled<()> {
        match clauses.split_first() {
            None => {
                let item = self.value(item)?;
                *running = visit(self, present, &item)?;
            }
            Some((Clause::If(condition), inner)) => {
                let holds = self.condition(condition)?;
                let present = self.program.all([present, holds]);
                self.provided(holds, |this| this.each_pass(item, inner, present, running, visit))?;
            }
            Some((Clause::For(target, list), inner)) => {
                let outer = self.bound.len();
                for (is_there, value) in self.elements(list)?.iter() {
                    if *running == Term::FALSE {
                        break;
                    }
                    self.spend(1, list.span)?;
                    let [is_reached, present] =
                        [*running, present].map(|it| self.program.all([it, is_there]));
                    let pass = self.provided(is_reached, |this| {
                        this.unpack(target, value, &mut |this, name, _, _, value| {
                            this.bound.push((name.clone(), value.clone()));
                            Ok(())
                        })?;
                        this.each_pass(item, inner, present, running, visit)
                    });
                    self.bound.truncate(outer);
                    pass?;
                }
            }
        }
        Ok(())
    }
}
