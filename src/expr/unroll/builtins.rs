//! Unrolls the built-in functions, and the methods of lists.

use super::{Unrolled, Unroller, misuse, wrong_kind};
use crate::expr::syntax::{Call, Logic};
use crate::expr::{Expr, ExprKind, Mistake, Op, Operand, Problem, Span, Term};

impl Unroller {
    /// The call fits one of the [signatures](crate::expr::signatures).
    pub(super) fn builtin(&mut self, call: &Call, span: Span) -> Unrolled<Operand> {
        let (name, keyword) = (&*call.name, call.keywords.first().map(|it| &it.2));
        let is_loop = |source: &Expr| match &source.kind {
            ExprKind::Call(inner) => self.is_builtin(inner, "range"),
            other => matches!(other, ExprKind::Comprehension { .. }),
        };
        // These go through their items one at a time, since the state may leave some out.
        let number = match (name, &call.arguments[..]) {
            ("all" | "any", [source]) => {
                let logic = if name == "all" { Logic::And } else { Logic::Or };
                self.search(logic, source, &mut |this, item| this.truth(item, source.span))?
            }
            ("len", [source]) if is_loop(source) => {
                let items = self.all_items(source)?.into_iter();
                items.fold(Term::Known(0), |sum, (present, _)| {
                    self.program.apply(Op::Add, sum, present)
                })
            }
            ("sum", [source, start @ ..]) => {
                return self.sum(source, start.first().or(keyword), span);
            }
            ("next", [source, default @ ..]) => return self.first(source, default.first(), span),
            ("max", arguments) => return self.extreme(Op::Max, arguments, keyword, span),
            ("min", arguments) => return self.extreme(Op::Min, arguments, keyword, span),
            (_, arguments) => {
                let values = arguments.iter().chain(keyword).map(|it| self.value(it));
                let values = values.collect::<Unrolled<Vec<_>>>()?;
                return match name.strip_prefix('.') {
                    Some(method) => self.method(method, &values, span),
                    None => self.function(
                        name,
                        &values,
                        arguments.first().map_or(span, |it| it.span),
                        span,
                    ),
                };
            }
        };
        Ok(Operand::Number(number))
    }

    fn function(
        &mut self,
        name: &str,
        values: &[Operand],
        first: Span,
        span: Span,
    ) -> Unrolled<Operand> {
        let none = [Operand::list(Vec::new())];
        let (value, rest) = values.split_first().unwrap_or((&none[0], &[]));
        let number = match (name, rest) {
            ("len", _) => self.length(value, first)?,
            ("bool", _) => self.truth(value, first)?,
            ("int", _) if let Some(number) = value.term() => number,
            ("int" | "chr" | "ord", _) => return self.on_text(name, values, span),
            ("abs", _) => {
                let number = self.as_number(value, first)?;
                let negated = self.calculate(Op::Sub, Term::Known(0), number, span)?;
                self.program.apply(Op::Max, number, negated)
            }
            ("divmod", [divisor]) => {
                let (a, b) = (self.as_number(value, first)?, self.as_number(divisor, span)?);
                let both =
                    [self.calculate(Op::Div, a, b, span)?, self.calculate(Op::Mod, a, b, span)?];
                return Ok(Operand::list(both.map(Operand::Number).into()));
            }
            ("str", _) => return self.joined([value], span),
            ("dict", _) => return self.dict(value, first),
            ("set", _) => return self.set(value, first),
            // These keep a list's length, so that may depend on the state.
            (_, _) if let (Operand::OneOf(_), false) = (value, name == "zip") => {
                let with = |case: &Operand| [std::slice::from_ref(case), rest].concat();
                return self.by_cases(value, span, &mut |this, it| {
                    this.function(name, &with(it), first, span)
                });
            }
            _ => return self.rearranged(name, values, first, span),
        };
        Ok(Operand::Number(number))
    }

    /// The functions that make one list out of others.
    fn rearranged(
        &mut self,
        name: &str,
        values: &[Operand],
        first: Span,
        span: Span,
    ) -> Unrolled<Operand> {
        let Some((value, rest)) = values.split_first() else {
            return Ok(Operand::list(Vec::new()));
        };
        let mut items = match value {
            Operand::Set(set) if name == "sorted" => set.keys.items.clone(),
            _ => self.items(value, first)?.items.clone(),
        };
        self.reserve_list(items.len() * values.len(), span)?;
        match name {
            "reversed" => items.reverse(),
            "sorted" => {
                self.sort(&mut items, span)?;
                if let [reverse] = rest {
                    let (flag, backwards) =
                        (self.truth(reverse, span)?, items.iter().rev().cloned().collect());
                    return self.select(
                        flag,
                        &Operand::list(backwards),
                        &Operand::list(items),
                        span,
                    );
                }
            }
            "enumerate" => {
                let start =
                    rest.first().map_or(Ok(Term::Known(0)), |it| self.as_number(it, span))?;
                for (position, item) in (0..).zip(&mut items) {
                    let number = self.calculate(Op::Add, start, Term::Known(position), span)?;
                    *item = Operand::list(vec![Operand::Number(number), item.clone()]);
                }
            }
            "zip" => {
                let others =
                    rest.iter().map(|it| self.items(it, span)).collect::<Unrolled<Vec<_>>>()?;
                items.truncate(others.iter().map(|it| it.items.len()).min().unwrap_or(usize::MAX));
                for (at, item) in items.iter_mut().enumerate() {
                    let beside = others.iter().map(|other| other.items[at].clone());
                    *item = Operand::list([item.clone()].into_iter().chain(beside).collect());
                }
            }
            _ => {}
        }
        self.new_list(items, span)
    }

    pub(super) fn length(&mut self, value: &Operand, span: Span) -> Unrolled<Term> {
        let length = match value {
            Operand::List(list) => list.items.len(),
            Operand::Dict(dict) | Operand::Set(dict) => dict.positions.len(),
            Operand::Text(text) => {
                self.spend(value.weight() / 4, span).map(|()| text.chars().count())?
            }
            Operand::Joined(pieces) if pieces.items.len() > 1 => {
                return pieces.items.iter().try_fold(Term::Known(0), |sum, piece| {
                    let length =
                        self.joined([piece], span).and_then(|piece| self.length(&piece, span))?;
                    Ok(self.program.apply(Op::Add, sum, length))
                });
            }
            Operand::Joined(_) | Operand::OneOf(_) => {
                return self
                    .number_by_cases(value, span, &mut |this, case| this.length(case, span));
            }
            Operand::Number(_) | Operand::None => {
                return Err(wrong_kind(value, "a list", span).into());
            }
        };
        Ok(Term::Known(length as i64))
    }

    fn sum(&mut self, source: &Expr, start: Option<&Expr>, span: Span) -> Unrolled<Operand> {
        let items = self.all_items(source)?;
        let start = start.map_or(Ok(Operand::known(0)), |start| self.value(start))?;
        items.into_iter().try_fold(start, |sum, (present, item)| match (sum.term(), &item) {
            (Some(_), Operand::List(_)) => {
                Err(Mistake::new(source.span, "this holds lists, where numbers are needed").into())
            }
            (Some(sum), _) => {
                let item = self.provided(present, |this| this.as_number(&item, source.span))?;
                let item =
                    self.program.select(present, item.unwrap_or(Term::Known(0)), Term::Known(0));
                self.calculate(Op::Add, sum, item, span).map(Operand::Number)
            }
            (None, _) => {
                let more = self.arithmetic(Op::Add, sum.clone(), item, span)?;
                self.select(present, &more, &sum, span)
            }
        })
    }

    fn extreme(
        &mut self,
        op: Op,
        arguments: &[Expr],
        default: Option<&Expr>,
        span: Span,
    ) -> Unrolled<Operand> {
        let items = match arguments {
            [list] => self.all_items(list)?,
            _ => arguments
                .iter()
                .map(|item| Ok((Term::TRUE, self.value(item)?)))
                .collect::<Unrolled<_>>()?,
        };
        let (mut best, mut found) = (None::<Operand>, Term::FALSE);
        // Among numbers, an absent item counts as one that cannot win.
        let ranges: Option<Vec<_>> =
            items.iter().map(|it| Some(self.program.range(it.1.term()?))).collect();
        let ends = ranges.into_iter().flatten();
        let loser =
            if op == Op::Max { ends.map(|it| it.low).min() } else { ends.map(|it| it.high).max() };
        for (present, item) in items {
            best = Some(match (best, item.term().zip(loser)) {
                (best, Some((item, loser))) => {
                    let item = self.program.select(present, item, Term::Known(loser));
                    Operand::Number(
                        best.and_then(|it| it.term())
                            .map_or(item, |it| self.program.apply(op, it, item)),
                    )
                }
                (None, None) => item,
                (Some(best), None) => {
                    let beats = self.order(
                        if op == Op::Max { Op::Gt } else { Op::Lt },
                        &item,
                        &best,
                        span,
                    )?;
                    let is_first = self.program.not(found);
                    let wins = self.program.any([is_first, beats]);
                    let wins = self.program.all([present, wins]);
                    self.select(wins, &item, &best, span)?
                }
            });
            found = self.program.any([found, present]);
        }
        let best = best.unwrap_or(Operand::known(0));
        if let Some(default) = default {
            let default = self.value(default)?;
            return self.select(found, &best, &default, span);
        }
        let empty = self.program.not(found);
        self.fail_if(empty, Term::FALSE, span, || Problem::NothingToCompare).map(|()| best)
    }

    fn method(&mut self, name: &str, values: &[Operand], span: Span) -> Unrolled<Operand> {
        match (name, values) {
            (_, [object, ..]) if object.is_text() => self.text_method(name, values, span),
            (_, [object @ Operand::OneOf(_), rest @ ..]) => {
                let with = |case: &Operand| [std::slice::from_ref(case), rest].concat();
                self.by_cases(object, span, &mut |this, case| this.method(name, &with(case), span))
            }
            ("items" | "keys" | "values" | "get", [Operand::Dict(dict), rest @ ..]) => {
                self.dict_method(name, dict, rest, span)
            }
            ("count", [Operand::List(list), wanted]) => self.count(&list.items, wanted, span),
            ("index", [Operand::List(list), wanted]) => {
                let (mut matches, mut found) = (Vec::new(), Term::FALSE);
                for (position, item) in (0..).zip(&list.items) {
                    let is_here = self.equal(item, wanted, span)?;
                    matches.extend(
                        (is_here != Term::FALSE).then_some((is_here, Term::Known(position))),
                    );
                    found = self.program.any([found, is_here]);
                    if found == Term::TRUE {
                        break;
                    }
                }
                let (missing, shown) =
                    (self.program.not(found), wanted.is_known().then_some(wanted));
                if missing != Term::FALSE {
                    let shown = shown.map_or("the item".into(), Operand::to_string);
                    self.refuse_if(
                        missing,
                        Mistake::new(span, format!("{shown} is not in the list")),
                    )?;
                }
                let last = matches.pop().map_or(Term::Known(0), |(_, position)| position);
                let first = matches
                    .into_iter()
                    .rfold(last, |later, (flag, at)| self.program.select(flag, at, later));
                Ok(Operand::Number(first))
            }
            _ => Err(misuse(
                &values[0],
                span,
                format!("{} has no method `{name}`", values[0].kind()),
            )
            .into()),
        }
    }

    pub(super) fn count(
        &mut self,
        items: &[Operand],
        wanted: &Operand,
        span: Span,
    ) -> Unrolled<Operand> {
        let count = items.iter().try_fold(Term::Known(0), |count, item| {
            self.equal(item, wanted, span)
                .map(|is_here| self.program.apply(Op::Add, count, is_here))
        });
        count.map(Operand::Number)
    }
}
