//! Unrolls comprehensions and the built-in functions.

use super::lists::Stride;
use super::{Unrolled, Unroller, as_number, check_length, depends_on_state};
use crate::expr::syntax::{Clause, Function, Logic, Target};
use crate::expr::{Expr, ExprKind, Mistake, Op, Operand, Problem, Span, Term};

/// Takes each item of a loop, with a flag for whether the loop's `if`s let it through. It gives
/// back a flag for whether the loop goes on.
type Visit<'a> = &'a mut dyn FnMut(&mut Unroller, Term, &Operand) -> Unrolled<Term>;

impl Unroller {
    pub(super) fn call(
        &mut self,
        function: Function,
        arguments: &[Expr],
        default: Option<&Expr>,
        span: Span,
    ) -> Unrolled<Operand> {
        let first = &arguments[0];
        Ok(Operand::Number(match function {
            Function::Range => return self.range(arguments, span),
            Function::Len => Term::Known(self.list(first)?.items.len() as i64),
            Function::Abs => {
                let number = self.number(first)?;
                let negated = self.calculate(Op::Sub, Term::Known(0), number, span)?;
                self.program.apply(Op::Max, number, negated)
            }
            Function::All => {
                self.search(Logic::And, first, &mut |this, item| Ok(this.truth(item)))?
            }
            Function::Any => {
                self.search(Logic::Or, first, &mut |this, item| Ok(this.truth(item)))?
            }
            Function::Max => self.extreme(Op::Max, arguments, default, span)?,
            Function::Min => self.extreme(Op::Min, arguments, default, span)?,
            Function::Sum => {
                let items = self.numbers(first)?;
                let start =
                    arguments.get(1).map_or(Ok(Term::Known(0)), |start| self.number(start))?;
                items.into_iter().try_fold(start, |sum, (present, item)| {
                    let item = self.program.select(present, item, Term::Known(0));
                    self.calculate(Op::Add, sum, item, span)
                })?
            }
        }))
    }

    fn range(&mut self, arguments: &[Expr], span: Span) -> Unrolled<Operand> {
        let mut bounds = [0, 0, 1];
        for (bound, argument) in
            bounds[usize::from(arguments.len() == 1)..].iter_mut().zip(arguments)
        {
            *bound = self.known_number(argument, "the bounds of a `range`")?;
        }
        let [start, stop, step] = bounds;
        if step == 0 {
            return Err(self.fail(Term::FALSE, span, Problem::ZeroStep));
        }
        let stride = Stride { start, stop, step };
        self.reserve_list(stride.len(), span)?;
        Ok(Operand::list(stride.numbers().map(Operand::known).collect()))
    }

    fn extreme(
        &mut self,
        op: Op,
        arguments: &[Expr],
        default: Option<&Expr>,
        span: Span,
    ) -> Unrolled<Term> {
        let items = match arguments {
            [list] => self.numbers(list)?,
            _ => arguments
                .iter()
                .map(|item| Ok((Term::TRUE, self.number(item)?)))
                .collect::<Unrolled<_>>()?,
        };
        // An absent item counts as one that cannot win.
        let ends = items.iter().map(|&(_, item)| self.program.range(item));
        let loser =
            if op == Op::Max { ends.map(|r| r.low).min() } else { ends.map(|r| r.high).max() };
        let loser = Term::Known(loser.unwrap_or_default());
        let (mut best, mut found) = (None, Term::FALSE);
        for (present, item) in items {
            let item = self.program.select(present, item, loser);
            best = Some(best.map_or(item, |best| self.program.apply(op, best, item)));
            found = self.program.any([found, present]);
        }
        let best = best.unwrap_or(loser);
        if let Some(default) = default {
            let default = self.number(default)?;
            return Ok(self.program.select(found, best, default));
        }
        let empty = self.program.not(found);
        self.fail_if(empty, Term::FALSE, span, || Problem::NothingToCompare)?;
        Ok(best)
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

    /// The items of `source`, each with a flag for whether it is there.
    fn numbers(&mut self, source: &Expr) -> Unrolled<Vec<(Term, Term)>> {
        let mut numbers = Vec::new();
        self.each_item(source, &mut |_, present, item| {
            let mistake =
                |_| Mistake::new(source.span, "this holds lists, where numbers are needed");
            numbers.push((present, as_number(item, source.span).map_err(mistake)?));
            check_length(numbers.len(), source.span)?;
            Ok(Term::TRUE)
        })?;
        Ok(numbers)
    }

    pub(super) fn comprehension(&mut self, source: &Expr) -> Unrolled<Operand> {
        let mut items = Vec::new();
        self.each_item(source, &mut |_, present, item| {
            if present != Term::TRUE {
                return Err(depends_on_state(source.span, "the length of a list").into());
            }
            items.push(item.clone());
            check_length(items.len(), source.span)?;
            Ok(Term::TRUE)
        })?;
        self.new_list(items, source.span)
    }

    fn each_item(&mut self, source: &Expr, visit: Visit) -> Unrolled<()> {
        if let ExprKind::Comprehension { item, clauses, .. } = &source.kind {
            let mut running = Term::TRUE;
            return self.each_pass(item, clauses, Term::TRUE, &mut running, visit);
        }
        for item in &self.list(source)?.items {
            self.spend(1, source.span)?;
            if visit(self, Term::TRUE, item)? == Term::FALSE {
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
                for value in &self.list(list)?.items {
                    if *running == Term::FALSE {
                        break;
                    }
                    self.spend(1, list.span)?;
                    let pass = self.provided(*running, |this| {
                        this.bind(target, value)?;
                        this.each_pass(item, inner, present, running, visit)
                    });
                    self.bound.truncate(outer);
                    pass?;
                }
            }
        }
        Ok(())
    }

    fn bind(&mut self, target: &Target, value: &Operand) -> Unrolled<()> {
        self.unpack(target, value, &mut |this, name, _, _, value| {
            this.bound.push((name.clone(), value.clone()));
            Ok(())
        })
    }
}
