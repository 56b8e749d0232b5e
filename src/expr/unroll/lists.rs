//! Unrolls joining, indexing and slicing, for both reading and assigning.

use super::{Unrolled, Unroller, as_list, depends_on_state};
use crate::expr::syntax::Subscript;
use crate::expr::{Expr, ExprKind, Interval, Mistake, NodeId, Op, Operand, Problem, Span, Term};

/// Copying an item is much less work than unrolling one.
const COPIES_PER_STEP: usize = 4;

/// The numbers of Python's `range(start, stop, step)`.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Stride {
    pub fn len(self) -> usize {
        let distance =
            (i128::from(self.stop) - i128::from(self.start)) * i128::from(self.step.signum());
        let length = (distance.max(0) as u128).div_ceil(self.step.unsigned_abs().into());
        length.try_into().unwrap_or(usize::MAX)
    }

    pub fn numbers(self) -> impl Iterator<Item = i64> {
        (0..self.len()).map(move |n| self.start.wrapping_add(self.step.wrapping_mul(n as i64)))
    }
}

impl Unroller {
    pub(super) fn list_arithmetic(
        &mut self,
        op: Op,
        a: Operand,
        b: Operand,
        span: Span,
    ) -> Unrolled<Operand> {
        let items = match (op, &a, &b) {
            (Op::Add, Operand::List(a), Operand::List(b)) => {
                self.reserve_list(a.items.len() + b.items.len(), span)?;
                [&a.items[..], &b.items[..]].concat()
            }
            (Op::Mul, Operand::List(list), Operand::Number(times))
            | (Op::Mul, Operand::Number(times), Operand::List(list)) => {
                let times =
                    times.known().ok_or_else(|| depends_on_state(span, "the length of a list"))?;
                let length =
                    list.items.len().saturating_mul(times.max(0).try_into().unwrap_or(usize::MAX));
                self.reserve_list(length, span)?;
                list.items.iter().cycle().take(length).cloned().collect()
            }
            _ => {
                return Err(Mistake::new(span, "this operation does not work on a list")
                    .help("a list can be added to a list or multiplied by a number; `sum(x)` adds up its items")
                    .into());
            }
        };
        self.new_list(items, span)
    }

    pub(super) fn subscript(
        &mut self,
        mut value: Operand,
        subscripts: &[Subscript],
        span: Span,
    ) -> Unrolled<Operand> {
        for (position, subscript) in subscripts.iter().enumerate() {
            let list = as_list(value, span)?;
            value = match subscript {
                Subscript::Slice(bounds) => {
                    let stride = self.slice(bounds, list.items.len(), span)?;
                    self.reserve_list(stride.len(), span)?;
                    Operand::list(
                        stride.numbers().map(|at| list.items[at as usize].clone()).collect(),
                    )
                }
                Subscript::Index(index) => match self.index(index, list.items.len())? {
                    Term::Known(at) => list.items[at as usize].clone(),
                    Term::Node(at) => {
                        let items = list.items.iter().collect();
                        return self.pick_then(items, at, &subscripts[position + 1..], span);
                    }
                },
            };
        }
        Ok(value)
    }

    /// `items[at]` and then `subscripts`. A grid is read as one flat list, not a row at a time.
    fn pick_then(
        &mut self,
        items: Vec<&Operand>,
        at: NodeId,
        subscripts: &[Subscript],
        span: Span,
    ) -> Unrolled<Operand> {
        let [Subscript::Index(index), rest @ ..] = subscripts else {
            let picked = self.pick(&items, at, span)?;
            return self.subscript(picked, subscripts, span);
        };
        let rows = rows_of(&items, span)?;
        let width = rows[0].len();
        match self.index(index, width)? {
            Term::Known(column) => self.pick_then(
                rows.iter().map(|row| &row[column as usize]).collect(),
                at,
                rest,
                span,
            ),
            column => {
                self.spend(rows.len() * width / COPIES_PER_STEP, span)?;
                let row_start =
                    self.program.apply(Op::Mul, Term::Node(at), Term::Known(width as i64));
                let flat = self.program.apply(Op::Add, row_start, column);
                let cells: Vec<&Operand> = rows.into_iter().flatten().collect();
                match flat {
                    Term::Node(flat) => self.pick_then(cells, flat, rest, span),
                    Term::Known(flat) => self.subscript(
                        cells[(flat as usize).min(cells.len() - 1)].clone(),
                        rest,
                        span,
                    ),
                }
            }
        }
    }

    fn pick(&mut self, items: &[&Operand], at: NodeId, span: Span) -> Unrolled<Operand> {
        self.spend(1 + items.len() / COPIES_PER_STEP, span)?;
        if let Some(terms) = items.iter().map(|item| item.term()).collect::<Option<Vec<Term>>>() {
            return Ok(Operand::Number(self.program.pick(&terms, at)));
        }
        let rows = rows_of(items, span)?;
        let columns = (0..rows[0].len()).map(|column| {
            self.pick(&rows.iter().map(|row| &row[column]).collect::<Vec<_>>(), at, span)
        });
        Ok(Operand::list(columns.collect::<Unrolled<_>>()?))
    }

    /// A position in a list of `length`. If it is known, it is inside the list.
    pub(super) fn index(&mut self, index: &Expr, length: usize) -> Unrolled<Term> {
        let written = self.number(index)?;
        let at = match index.kind {
            ExprKind::Number(from_end @ ..0) => Term::Known(length as i64 + from_end),
            _ => written,
        };
        let outside = match length {
            0 => Term::TRUE,
            _ => self.program.outside(at, Interval::new(0, length as i64 - 1)),
        };
        self.fail_if(outside, written, index.span, || Problem::Index { length })?;
        Ok(at)
    }

    fn slice(&mut self, bounds: &[Option<Expr>; 3], length: usize, span: Span) -> Unrolled<Stride> {
        let mut known = [None; 3];
        for (known, bound) in known.iter_mut().zip(bounds) {
            *known = bound
                .as_ref()
                .map(|bound| self.known_number(bound, "the bounds of a slice"))
                .transpose()?;
        }
        let (length, step) = (length as i64, known[2].unwrap_or(1));
        let (first, end) = match step {
            0 => return Err(self.fail(Term::FALSE, span, Problem::ZeroStep)),
            1.. => (0, length),
            _ => (length - 1, -1),
        };
        let inside = |bound: i64| {
            (bound + if bound < 0 { length } else { 0 }).clamp(first.min(end), first.max(end))
        };
        Ok(Stride {
            start: known[0].map_or(first, inside),
            stop: known[1].map_or(end, inside),
            step,
        })
    }

    /// A copy of `old` in which the part that `subscripts` name is `new`.
    pub(super) fn replace(
        &mut self,
        old: Operand,
        subscripts: &[Subscript],
        new: &Operand,
        span: Span,
    ) -> Unrolled<Operand> {
        let Some((subscript, rest)) = subscripts.split_first() else { return Ok(new.clone()) };
        let mut items = as_list(old, span)?.items.clone();
        self.spend(items.len() / COPIES_PER_STEP, span)?;
        match subscript {
            Subscript::Index(index) => match self.index(index, items.len())? {
                Term::Known(at) => {
                    items[at as usize] =
                        self.replace(items[at as usize].clone(), rest, new, span)?
                }
                at => {
                    for (position, item) in (0..).zip(&mut items) {
                        let here = self.program.apply(Op::Eq, at, Term::Known(position));
                        if let Some(changed) =
                            self.provided(here, |this| this.replace(item.clone(), rest, new, span))?
                        {
                            *item = self.select(here, &changed, item, span)?;
                        }
                    }
                }
            },
            Subscript::Slice(_) if !rest.is_empty() => {
                return Err(Mistake::new(
                    span,
                    "a slice is a copy, so assigning inside it changes nothing",
                )
                .into());
            }
            Subscript::Slice(bounds) => {
                let stride = self.slice(bounds, items.len(), span)?;
                let new = as_list(new.clone(), span)?;
                if stride.step == 1 {
                    self.reserve_list(new.items.len(), span)?;
                    items.splice(
                        stride.start as usize..stride.start as usize + stride.len(),
                        new.items.iter().cloned(),
                    );
                } else if stride.len() == new.items.len() {
                    stride
                        .numbers()
                        .zip(&new.items)
                        .for_each(|(at, item)| items[at as usize] = item.clone());
                } else {
                    let message = format!(
                        "this slice has {} items, but is given {}",
                        stride.len(),
                        new.items.len()
                    );
                    return Err(Mistake::new(span, message).into());
                }
            }
        }
        self.new_list(items, span)
    }
}

/// The items of each of `lists`, which the state chooses among, so they must be of one length.
fn rows_of<'a>(lists: &[&'a Operand], span: Span) -> Result<Vec<&'a [Operand]>, Mistake> {
    let mut rows: Vec<&[Operand]> = Vec::with_capacity(lists.len());
    for list in lists {
        let Operand::List(list) = list else {
            return Err(Mistake::new(
                span,
                "this is a number in some states, where a list is needed",
            ));
        };
        if rows.first().is_some_and(|first| first.len() != list.items.len()) {
            return Err(depends_on_state(span, "the length of a list")
                .help("the state chooses among these lists, so pad them to one length, or make a move for each \
                 with `for = { here = \"range(n)\", to = \"doors[here]\" }` and `when = \"room == here\"`"));
        }
        rows.push(&list.items);
    }
    Ok(rows)
}
