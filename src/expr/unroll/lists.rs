//! Unrolls indexing and slicing, for both reading and assigning.

use super::{Abort, Unrolled, Unroller, wrong_kind};
use crate::expr::syntax::Subscript;
use crate::expr::{Expr, ExprKind, Interval, Mistake, Op, Operand, Problem, Span, Term};

/// Copying an item is much less work than unrolling one.
const COPIES_PER_STEP: usize = 4;

/// A slice's start, stop and step.
type Bounds = [Option<Term>; 3];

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
    pub(super) fn subscript(
        &mut self,
        mut value: Operand,
        subscripts: &[Subscript],
        span: Span,
    ) -> Unrolled<Operand> {
        for (position, subscript) in subscripts.iter().enumerate() {
            value = match (&value, subscript) {
                (Operand::List(list), Subscript::Index(index)) => {
                    match self.index(index, list.items.len(), "a list")? {
                        Term::Known(at) => list.items[at as usize].clone(),
                        at => {
                            return self.pick_then(
                                list.items.iter().collect(),
                                at,
                                &subscripts[position + 1..],
                                span,
                            );
                        }
                    }
                }
                (_, Subscript::Index(index)) => {
                    let key = self.value(index)?;
                    self.item(&value, &key, index, span)?
                }
                (_, Subscript::Slice(bounds)) => {
                    let bounds = self.bounds(bounds)?;
                    self.slice(&value, &bounds, span)?
                }
            };
        }
        Ok(value)
    }

    /// `value[key]`, where `index` is the key's syntax.
    fn item(
        &mut self,
        value: &Operand,
        key: &Operand,
        index: &Expr,
        span: Span,
    ) -> Unrolled<Operand> {
        let items = match value {
            Operand::Dict(dict) => return self.look_up(dict, key, None, index.span),
            Operand::Text(text) if key.is_known() => {
                let length = self.length(value, span)?.known().unwrap_or_default() as usize;
                let at = self.position(key, index, length, "a text")?.known().unwrap_or_default();
                return Ok(Operand::text(text.chars().nth(at as usize).unwrap_or_default()));
            }
            Operand::Set(_) | Operand::Number(_) | Operand::None => {
                return Err(wrong_kind(value, "a list", span).into());
            }
            Operand::OneOf(_) if !value.is_text() => None,
            _ => self.items_if_fixed(value, span)?,
        };
        let Some(items) = items else {
            return self.by_cases(value, span, &mut |this, case| this.item(case, key, index, span));
        };
        let at = self.position(
            key,
            index,
            items.items.len(),
            if value.is_text() { "a text" } else { "a list" },
        )?;
        self.pick(&items.items.iter().collect::<Vec<_>>(), at, span)
    }

    /// `items[at]` and then `subscripts`. A grid is read as one flat list, not a row at a time.
    fn pick_then(
        &mut self,
        items: Vec<&Operand>,
        at: Term,
        subscripts: &[Subscript],
        span: Span,
    ) -> Unrolled<Operand> {
        let [Subscript::Index(index), rest @ ..] = subscripts else {
            let picked = self.pick(&items, at, span)?;
            return self.subscript(picked, subscripts, span);
        };
        let is_row = |item: &&Operand| matches!(item, Operand::List(_) | Operand::Text(_));
        let rows = items.iter().copied().take_while(is_row).map(|row| self.items(row, span));
        let rows = rows.collect::<Unrolled<Vec<_>>>()?;
        let width = rows.first().map_or(0, |row| row.items.len());
        if rows.len() < items.len() || rows.iter().any(|row| row.items.len() != width) {
            let (key, mut found) = (self.value(index)?, Vec::new());
            for (position, item) in (0..).zip(items) {
                let here = self.program.apply(Op::Eq, at, Term::Known(position));
                found.push(self.provided(here, |this| this.item(item, &key, index, span))?);
            }
            let any = found.iter().flatten().next().ok_or(Abort::NeverCompletes)?;
            return self.pick_then(
                found.iter().map(|it| it.as_ref().unwrap_or(any)).collect(),
                at,
                rest,
                span,
            );
        }
        match self.index(index, width, if items[0].is_text() { "a text" } else { "a list" })? {
            Term::Known(column) => self.pick_then(
                rows.iter().map(|row| &row.items[column as usize]).collect(),
                at,
                rest,
                span,
            ),
            column => {
                self.spend(rows.len() * width / COPIES_PER_STEP, span)?;
                let row_start = self.program.apply(Op::Mul, at, Term::Known(width as i64));
                let flat = self.program.apply(Op::Add, row_start, column);
                self.pick_then(rows.iter().flat_map(|row| &row.items).collect(), flat, rest, span)
            }
        }
    }

    /// `items[at]`, which is some item or other if that is outside. There must be one.
    pub(super) fn pick(&mut self, items: &[&Operand], at: Term, span: Span) -> Unrolled<Operand> {
        if let Term::Known(at) = at {
            return Ok(items[(at as usize).min(items.len() - 1)].clone());
        }
        self.spend(1 + items.len() / COPIES_PER_STEP, span)?;
        if let Some(terms) = items.iter().map(|item| item.term()).collect::<Option<Vec<Term>>>() {
            return Ok(Operand::Number(self.program.pick(&terms, at)));
        }
        if let Operand::Dict(first) = items[0] {
            let values = items.iter().map(|item| match item {
                Operand::Dict(dict) if dict.keys == first.keys => {
                    Some(Operand::List(dict.values.clone()))
                }
                _ => None,
            });
            if let Some(values) = values.collect::<Option<Vec<_>>>() {
                self.spend(items.len() * first.keys.weight, span)?;
                let picked = self.pick(&values.iter().collect::<Vec<_>>(), at, span)?;
                return self.items(&picked, span).map(|values| first.with_values(values));
            }
        }
        let rows: Option<Vec<_>> = items
            .iter()
            .map(|it| if let Operand::List(row) = it { Some(&row.items) } else { None })
            .collect();
        let Some(rows) = rows.filter(|rows| rows.iter().all(|row| row.len() == rows[0].len()))
        else {
            return self.one_of(items, span, |program, codes| program.pick(codes, at));
        };
        let columns = (0..rows[0].len()).map(|column| {
            self.pick(&rows.iter().map(|row| &row[column]).collect::<Vec<_>>(), at, span)
        });
        Ok(Operand::list(columns.collect::<Unrolled<_>>()?))
    }

    /// A position in something of `length`. If it is known, it is inside.
    pub(super) fn index(
        &mut self,
        index: &Expr,
        length: usize,
        of: &'static str,
    ) -> Unrolled<Term> {
        let key = self.value(index)?;
        self.position(&key, index, length, of)
    }

    fn position(
        &mut self,
        key: &Operand,
        index: &Expr,
        length: usize,
        of: &'static str,
    ) -> Unrolled<Term> {
        let written = self.as_number(key, index.span)?;
        let at = match index.kind {
            ExprKind::Number(from_end @ ..0) => Term::Known(length as i64 + from_end),
            _ => written,
        };
        let outside = match length {
            0 => Term::TRUE,
            _ => self.program.outside(at, Interval::new(0, length as i64 - 1)),
        };
        self.fail_if(outside, written, index.span, || Problem::Index { length, of })?;
        Ok(at)
    }

    fn bounds(&mut self, bounds: &[Option<Expr>; 3]) -> Unrolled<Bounds> {
        let mut terms = [None; 3];
        for (term, bound) in terms.iter_mut().zip(bounds) {
            *term = bound.as_ref().map(|bound| self.number(bound)).transpose()?;
        }
        Ok(terms)
    }

    fn slice(&mut self, value: &Operand, bounds: &Bounds, span: Span) -> Unrolled<Operand> {
        if let Some(open) = bounds.iter().flatten().find(|bound| bound.known().is_none()) {
            let mut with = |this: &mut Self, case: &Operand| {
                this.slice(
                    value,
                    &bounds.map(|it| if it == Some(*open) { case.term() } else { it }),
                    span,
                )
            };
            let sliced = self.by_cases(&Operand::Number(*open), span, &mut with);
            return sliced.map_err(|abort| {
                if let Abort::Mistake(_) = abort { open_bounds(span).into() } else { abort }
            });
        } else if matches!(value, Operand::Dict(_) | Operand::Set(_)) {
            return Err(wrong_kind(value, "a list", span).into());
        }
        let Some(list) = self.items_if_fixed(value, span)? else {
            return self.by_cases(value, span, &mut |this, case| this.slice(case, bounds, span));
        };
        let stride = self.stride(bounds, list.items.len(), span)?;
        self.reserve_list(stride.len(), span)?;
        let items = stride.numbers().map(|at| &list.items[at as usize]);
        if value.is_text() {
            self.joined(items, span)
        } else {
            Ok(Operand::list(items.cloned().collect()))
        }
    }

    fn stride(&mut self, bounds: &Bounds, length: usize, span: Span) -> Unrolled<Stride> {
        if bounds.iter().flatten().any(|bound| bound.known().is_none()) {
            return Err(open_bounds(span).into());
        }
        let known = bounds.map(|bound| bound?.known());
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
        let mut items = match (&old, subscript) {
            (Operand::List(list), _) => list.items.clone(),
            (Operand::Dict(dict), Subscript::Index(index)) => {
                let key = self.value(index)?;
                let inner = if rest.is_empty() {
                    new.clone()
                } else {
                    self.look_up(dict, &key, None, index.span)?
                };
                let changed = self.replace(inner, rest, new, span)?;
                return self.with_entry(dict, &key, changed, span);
            }
            _ if old.is_text() => {
                let mistake = Mistake::new(span, "a text cannot be changed in place");
                return Err(mistake
                    .help("keep its characters in a list, as `list(text)` gives them")
                    .into());
            }
            _ => return Err(wrong_kind(&old, "a list of one length", span).into()),
        };
        self.spend(items.len() / COPIES_PER_STEP, span)?;
        match subscript {
            Subscript::Index(index) => match self.index(index, items.len(), "a list")? {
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
                let bounds = self.bounds(bounds)?;
                let (stride, new) =
                    (self.stride(&bounds, items.len(), span)?, self.items(new, span)?);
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

fn open_bounds(span: Span) -> Mistake {
    Mistake::new(span, "the bounds of this slice cannot depend on the state")
        .help("loop over positions, as in `any(x[i] for i in range(start, stop))`")
}
