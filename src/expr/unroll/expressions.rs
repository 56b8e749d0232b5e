//! Unrolls operators and choices.

use std::rc::Rc;

use super::{Abort, Unrolled, Unroller, depends_on_state, misuse};
use crate::expr::syntax::Logic;
use crate::expr::{Expr, ExprKind, List, Mistake, Op, Operand, Span, Term};

impl Unroller {
    pub fn value(&mut self, expr: &Expr) -> Unrolled<Operand> {
        let span = expr.span;
        self.spend(1, span)?;
        match &expr.kind {
            ExprKind::Number(number) => Ok(Operand::known(*number)),
            ExprKind::Name(name) => self.read(name, span),
            ExprKind::None => Ok(Operand::None),
            ExprKind::Text(text) => Ok(Operand::Text(text.clone())),
            ExprKind::List(items) | ExprKind::Format(items) => {
                let items: Vec<_> =
                    items.iter().map(|item| self.value(item)).collect::<Unrolled<_>>()?;
                if let ExprKind::List(_) = expr.kind {
                    self.new_list(items, span)
                } else {
                    self.joined(&items, span)
                }
            }
            ExprKind::Dict(pairs) => self.value(pairs).and_then(|pairs| self.dict(&pairs, span)),
            ExprKind::Set(items) => self.value(items).and_then(|items| self.set(&items, span)),
            ExprKind::Not(operand) => {
                let holds = self.condition(operand)?;
                Ok(Operand::Number(self.program.not(holds)))
            }
            ExprKind::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.value(first)?, |left, (op, right)| {
                    let value = self.value(right)?;
                    self.arithmetic(*op, left, value, first.span.to(right.span))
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
            ExprKind::Call(call) if !self.is_builtin(call, "range") => self.call(call, span),
            ExprKind::Call(_) | ExprKind::Comprehension { .. } => self.whole_list(expr),
        }
    }

    pub(super) fn arithmetic(
        &mut self,
        op: Op,
        a: Operand,
        b: Operand,
        span: Span,
    ) -> Unrolled<Operand> {
        use Operand::{List, Number, OneOf, Set};
        let items = match (op, &a, &b) {
            (_, Number(a), Number(b)) => return self.calculate(op, *a, *b, span).map(Number),
            (Op::Add, List(a), List(b)) => {
                self.reserve_list(a.items.len() + b.items.len(), span)?;
                [&a.items[..], &b.items[..]].concat()
            }
            (Op::Mul, List(list), Number(times)) | (Op::Mul, Number(times), List(list)) => {
                let times =
                    times.known().ok_or_else(|| depends_on_state(span, "the length of a list"))?;
                let length =
                    list.items.len().saturating_mul(times.max(0).try_into().unwrap_or(usize::MAX));
                self.reserve_list(length, span)?;
                list.items.iter().cycle().take(length).cloned().collect()
            }
            (Op::Sub | Op::And | Op::Or | Op::Xor, Set(a), Set(b)) => {
                return self.combine(op, a, b, span);
            }
            (Op::Add, ..) if a.is_text() && b.is_text() => return self.joined([&a, &b], span),
            (Op::Mul, text, times @ Number(_)) | (Op::Mul, times @ Number(_), text)
                if text.is_text() =>
            {
                return self.on_text("*", &[text.clone(), times.clone()], span);
            }
            (_, OneOf(_), _) if !a.is_text() => {
                return self.by_cases(&a, span, &mut |this, a| {
                    this.arithmetic(op, a.clone(), b.clone(), span)
                });
            }
            (_, _, OneOf(_)) if !b.is_text() => {
                return self.by_cases(&b, span, &mut |this, b| {
                    this.arithmetic(op, a.clone(), b.clone(), span)
                });
            }
            _ => return Err(unworkable(&a, &b, span).into()),
        };
        self.new_list(items, span)
    }

    /// A flag for whether `expr` is true. Unlike its value, that has one shape on every branch.
    pub fn condition(&mut self, expr: &Expr) -> Unrolled<Term> {
        let ExprKind::Logic(logic, operands) = &expr.kind else {
            let value = self.value(expr)?;
            return self.truth(&value, expr.span);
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

    pub(super) fn truth(&mut self, value: &Operand, span: Span) -> Unrolled<Term> {
        let size = match value {
            Operand::Number(term) => *term,
            Operand::None => Term::FALSE,
            Operand::List(_) if !value.is_known() => {
                let doubt = Mistake::new(span, "this is a list, so it is true whatever it holds");
                self.doubt(doubt.help(
                    "write `any(...)` or `all(...)` round it, or join conditions with `and`",
                ));
                Term::TRUE
            }
            Operand::Joined(pieces) if pieces.items.iter().any(|it| it.term().is_some()) => {
                Term::TRUE
            }
            Operand::OneOf(_) => {
                self.number_by_cases(value, span, &mut |this, case| this.truth(case, span))?
            }
            _ => self.length(value, span)?,
        };
        Ok(self.program.truth(size))
    }

    /// `and` and `or` give the operand that decided them.
    fn logic(&mut self, logic: Logic, operands: &[Expr], span: Span) -> Unrolled<Operand> {
        operands[1..].iter().try_fold(self.value(&operands[0])?, |left, right| {
            let holds = self.truth(&left, operands[0].span)?;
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
            (then, otherwise) => then.or(otherwise).ok_or(Abort::NeverCompletes),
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
            (Operand::List(a), Operand::List(b)) if a.items.len() == b.items.len() => {
                self.select_each(flag, a, b, span).map(Operand::List)
            }
            (Operand::Dict(a), Operand::Dict(b)) if a.keys == b.keys => {
                self.spend(a.keys.weight, span)?;
                self.select_each(flag, &a.values, &b.values, span)
                    .map(|values| a.with_values(values))
            }
            (Operand::OneOf(a), Operand::OneOf(b)) if Rc::ptr_eq(&a.options, &b.options) => {
                let index = self.program.select(flag, Term::Node(a.index), Term::Node(b.index));
                Ok(Operand::option_at(index, &a.options))
            }
            (Operand::Joined(a), Operand::Joined(b)) if a == b => Ok(then.clone()),
            _ => self
                .one_of(&[then, otherwise], span, |program, it| program.select(flag, it[0], it[1])),
        }
    }

    fn select_each(
        &mut self,
        flag: Term,
        then: &Rc<List>,
        otherwise: &Rc<List>,
        span: Span,
    ) -> Unrolled<Rc<List>> {
        if Rc::ptr_eq(then, otherwise) {
            return Ok(then.clone());
        }
        let items =
            then.items.iter().zip(&otherwise.items).map(|(a, b)| self.select(flag, a, b, span));
        items.collect::<Unrolled<_>>().map(List::new)
    }
}

fn unworkable(a: &Operand, b: &Operand, span: Span) -> Mistake {
    let odd = if a.term().is_some() { b } else { a };
    misuse(odd, span, format!("this operation does not work on {}", odd.kind())).help(match odd {
        Operand::List(_) => {
            "a list can be added to a list or multiplied by a number; `sum(x)` adds up its items"
        }
        Operand::Dict(_) | Operand::Set(_) => "write a comprehension over its sorted items",
        Operand::None => "test for it first, with `is not None`",
        _ => {
            "text can be added to text or multiplied by a number; `str(n)` and `int(text)` convert"
        }
    })
}
