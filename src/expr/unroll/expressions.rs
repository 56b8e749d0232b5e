//! Unrolls operators, choices and comparisons.

use super::{Abort, Unrolled, Unroller, as_list, as_number, depends_on_state};
use crate::expr::syntax::{Logic, Relation, Subscript};
use crate::expr::{Expr, ExprKind, Mistake, Op, Operand, Span, Term};

impl Unroller {
    pub fn value(&mut self, expr: &Expr) -> Unrolled<Operand> {
        let span = expr.span;
        self.spend(1, span)?;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Operand::known(*number)),
            ExprKind::Name(name) => self.read(name, span),
            ExprKind::List(items) => {
                let items = items.iter().map(|item| self.value(item)).collect::<Unrolled<_>>()?;
                self.new_list(items, span)
            }
            ExprKind::Not(operand) => {
                let holds = self.condition(operand)?;
                Ok(Operand::Number(self.program.not(holds)))
            }
            ExprKind::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.value(first)?, |left, (op, right)| {
                    let (value, span) = (self.value(right)?, first.span.to(right.span));
                    match (left.term(), value.term()) {
                        (Some(a), Some(b)) => self.calculate(*op, a, b, span).map(Operand::Number),
                        _ => self.list_arithmetic(*op, left, value, span),
                    }
                })
            }
            ExprKind::Comparison(first, rest) => self.comparison(first, rest).map(Operand::Number),
            ExprKind::Logic(logic, operands) => self.logic(*logic, operands, span),
            ExprKind::Choice { condition, then, otherwise } => {
                let holds = self.condition(condition)?;
                let then = self.provided(holds, |this| this.value(then))?;
                let fails = self.program.not(holds);
                let otherwise = self.provided(fails, |this| this.value(otherwise))?;
                self.choose(holds, then, otherwise, span)
            }
            ExprKind::Subscript(base, subscripts) => {
                let base = self.value(base)?;
                self.subscript(base, subscripts, span)
            }
            ExprKind::Call { function, arguments, default } => {
                self.call(*function, arguments, default.as_deref(), span)
            }
            ExprKind::Comprehension { .. } => self.comprehension(expr),
        }
    }

    /// A flag for whether `expr` is true. Unlike its value, that has one shape on every branch.
    pub fn condition(&mut self, expr: &Expr) -> Unrolled<Term> {
        let ExprKind::Logic(logic, operands) = &expr.kind else {
            let value = self.value(expr)?;
            return Ok(self.truth(&value));
        };
        let mut so_far = Term::Known((*logic == Logic::And).into());
        for operand in operands {
            so_far = self.short_circuit(*logic, so_far, |this| this.condition(operand))?;
        }
        Ok(so_far)
    }

    /// The flag `so_far and next`, or `so_far or next`, with `next` reached only where it matters.
    pub(super) fn short_circuit(
        &mut self,
        logic: Logic,
        so_far: Term,
        next: impl FnOnce(&mut Self) -> Unrolled<Term>,
    ) -> Unrolled<Term> {
        let (undecided, op) = match logic {
            Logic::And => (so_far, Op::And),
            Logic::Or => (self.program.not(so_far), Op::Or),
        };
        Ok(self
            .provided(undecided, next)?
            .map_or(so_far, |next| self.program.apply(op, so_far, next)))
    }

    pub(super) fn truth(&mut self, value: &Operand) -> Term {
        match value {
            Operand::Number(term) => self.program.truth(*term),
            Operand::List(list) => Term::Known((!list.items.is_empty()).into()),
        }
    }

    /// `and` and `or` give the operand that decided them.
    fn logic(&mut self, logic: Logic, operands: &[Expr], span: Span) -> Unrolled<Operand> {
        operands[1..].iter().try_fold(self.value(&operands[0])?, |left, right| {
            let holds = self.truth(&left);
            let undecided = if logic == Logic::And { holds } else { self.program.not(holds) };
            let right = self.provided(undecided, |this| this.value(right))?;
            self.choose(undecided, right, Some(left), span)
        })
    }

    /// `then if flag else otherwise`, where a branch that never completes is `None`.
    fn choose(
        &mut self,
        flag: Term,
        then: Option<Operand>,
        otherwise: Option<Operand>,
        span: Span,
    ) -> Unrolled<Operand> {
        match (then, otherwise) {
            (Some(then), Some(otherwise)) => self.select(flag, &then, &otherwise, span),
            (then, otherwise) => then.or(otherwise).ok_or(Abort::AlwaysFails),
        }
    }

    pub(super) fn select(
        &mut self,
        flag: Term,
        then: &Operand,
        otherwise: &Operand,
        span: Span,
    ) -> Unrolled<Operand> {
        self.spend(1, span)?;
        match (then, otherwise) {
            _ if flag == Term::TRUE => Ok(then.clone()),
            _ if flag == Term::FALSE => Ok(otherwise.clone()),
            (Operand::Number(a), Operand::Number(b)) => {
                Ok(Operand::Number(self.program.select(flag, *a, *b)))
            }
            (Operand::List(a), Operand::List(b)) if std::rc::Rc::ptr_eq(a, b) => Ok(then.clone()),
            (Operand::List(a), Operand::List(b)) if a.items.len() == b.items.len() => {
                let items =
                    a.items.iter().zip(&b.items).map(|(a, b)| self.select(flag, a, b, span));
                Ok(Operand::list(items.collect::<Unrolled<_>>()?))
            }
            (Operand::List(_), Operand::List(_)) => {
                Err(depends_on_state(span, "the length of a list").into())
            }
            _ => {
                Err(Mistake::new(span, "this is a number in some states and a list in others")
                    .into())
            }
        }
    }

    fn comparison(&mut self, first: &Expr, rest: &[(Relation, Expr)]) -> Unrolled<Term> {
        let mut left = (self.value(first)?, first.span);
        if let [(relation @ (Relation::In | Relation::NotIn), source)] = rest {
            let found = self.is_among(&left.0, source)?;
            return Ok(if *relation == Relation::In { found } else { self.program.not(found) });
        }
        rest.iter().try_fold(Term::TRUE, |so_far, (relation, operand)| {
            self.short_circuit(Logic::And, so_far, |this| {
                let right = (this.value(operand)?, operand.span);
                let holds = this.relate(*relation, &left, &right)?;
                left = right;
                Ok(holds)
            })
        })
    }

    fn relate(
        &mut self,
        relation: Relation,
        (a, a_span): &(Operand, Span),
        (b, b_span): &(Operand, Span),
    ) -> Unrolled<Term> {
        let holds = match relation {
            Relation::Order(op) => {
                self.program.apply(op, as_number(a, *a_span)?, as_number(b, *b_span)?)
            }
            Relation::Equal | Relation::Unequal => self.equal(a, b, *b_span)?,
            Relation::In | Relation::NotIn => self.contains(b, a, *b_span)?,
        };
        let is_negated = matches!(relation, Relation::Unequal | Relation::NotIn);
        Ok(if is_negated { self.program.not(holds) } else { holds })
    }

    /// `wanted in source`, where `source` need not be a list of one length.
    fn is_among(&mut self, wanted: &Operand, source: &Expr) -> Unrolled<Term> {
        let span = source.span;
        match &source.kind {
            ExprKind::Comprehension { .. } => {
                self.search(Logic::Or, source, &mut |this, item| this.equal(wanted, item, span))
            }
            ExprKind::Subscript(base, subscripts)
                if let [Subscript::Index(index)] = &subscripts[..] =>
            {
                let lists = self.list(base)?;
                match self.index(index, lists.items.len())? {
                    Term::Known(at) => self.contains(&lists.items[at as usize], wanted, span),
                    Term::Node(at) => {
                        let found =
                            lists.items.iter().map(|list| self.contains(list, wanted, span));
                        let found = found.collect::<Unrolled<Vec<Term>>>()?;
                        self.spend(found.len(), span)?;
                        Ok(self.program.pick(&found, at))
                    }
                }
            }
            _ => {
                let list = self.value(source)?;
                self.contains(&list, wanted, span)
            }
        }
    }

    fn contains(&mut self, list: &Operand, wanted: &Operand, span: Span) -> Unrolled<Term> {
        let list = as_list(list.clone(), span)?;
        self.spend(list.items.len(), span)?;
        list.items.iter().try_fold(Term::FALSE, |found, item| {
            self.short_circuit(Logic::Or, found, |this| this.equal(wanted, item, span))
        })
    }

    fn equal(&mut self, a: &Operand, b: &Operand, span: Span) -> Unrolled<Term> {
        self.spend(1, span)?;
        match (a, b) {
            (Operand::Number(a), Operand::Number(b)) => Ok(self.program.apply(Op::Eq, *a, *b)),
            (Operand::List(a), Operand::List(b)) if a.items.len() == b.items.len() => {
                a.items.iter().zip(&b.items).try_fold(Term::TRUE, |so_far, (a, b)| {
                    self.short_circuit(Logic::And, so_far, |this| this.equal(a, b, span))
                })
            }
            _ => Ok(Term::FALSE),
        }
    }
}
