//! Lists what some syntax does with names, in the order that it does it.

use super::syntax::{Call, Clause, Target};
use super::{Expr, ExprKind, Name, Span, Statement};

#[derive(Clone, Copy)]
pub(super) enum Use<'a> {
    Read,
    Set,
    /// Set by a `for` statement.
    Loop,
    /// Assigned into, as in `x[0] = 1`, or updated, as in `x += 1`.
    Change,
    /// As in `x += 1`, and not `x[0] += 1`. To Python that makes it a local.
    Update,
    Call(&'a Call),
}

/// The names that comprehensions bind are left out.
#[derive(Default)]
pub(super) struct Uses<'a> {
    pub all: Vec<(Use<'a>, &'a Name, Span)>,
    bound: Vec<&'a Name>,
    /// All that they have bound, of which one may be what a slip was meant to be.
    pub ever_bound: Vec<&'a Name>,
}

impl<'a> Uses<'a> {
    pub fn of_expr(expr: &'a Expr) -> Self {
        let mut uses = Self::default();
        uses.expr(expr);
        uses
    }

    pub fn of_block(block: &'a [Statement]) -> Self {
        let mut uses = Self::default();
        uses.block(block);
        uses
    }

    pub fn expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::Name(name) if !self.bound.contains(&name) => {
                self.all.push((Use::Read, name, expr.span))
            }
            ExprKind::Call(call) => self.all.push((Use::Call(call), &call.name, expr.span)),
            ExprKind::Comprehension { item, clauses, .. } => {
                let outer = self.bound.len();
                for clause @ (Clause::For(_, source) | Clause::If(source)) in clauses {
                    self.expr(source);
                    if let Clause::For(target, _) = clause {
                        self.bound.extend(target.names().into_iter().map(|(name, _)| name));
                    }
                }
                self.expr(item);
                return self.ever_bound.extend(self.bound.drain(outer..));
            }
            _ => {}
        }
        expr.parts().into_iter().for_each(|part| self.expr(part));
    }

    fn block(&mut self, block: &'a [Statement]) {
        for statement in block {
            match statement {
                Statement::Assign(targets, value) => {
                    self.expr(value);
                    targets.iter().for_each(|target| self.target(target, Use::Set));
                }
                Statement::Update { target, result } => {
                    // Updating a name is no use of its value.
                    let (first, name) = (self.all.len(), target.names()[0].0);
                    self.expr(result);
                    self.all
                        .extract_if(first.., |it| matches!(it.0, Use::Read) && it.1 == name)
                        .for_each(drop);
                    self.target(target, Use::Update);
                }
                Statement::If(arms, otherwise) => {
                    for (condition, body) in arms {
                        self.expr(condition);
                        self.block(body);
                    }
                    self.block(otherwise);
                }
                Statement::For(target, list, body) => {
                    self.expr(list);
                    self.target(target, Use::Loop);
                    self.block(body);
                }
                Statement::Return(value) => self.expr(value),
                Statement::Break(_) | Statement::Continue(_) => {}
            }
        }
    }

    /// `whole` is the use of a name that has no subscript.
    fn target(&mut self, target: &'a Target, whole: Use<'a>) {
        match target {
            Target::Unpack(targets, _) => targets.iter().for_each(|it| self.target(it, whole)),
            Target::Place { name, subscripts, span } => {
                subscripts.iter().flat_map(|it| it.parts()).for_each(|part| self.expr(part));
                self.all.push((
                    if subscripts.is_empty() { whole } else { Use::Change },
                    name,
                    *span,
                ));
            }
        }
    }
}
