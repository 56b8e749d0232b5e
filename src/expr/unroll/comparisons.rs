//! Unrolls equality, order, membership and sorting.

use std::rc::Rc;

use super::{Unrolled, Unroller, wrong_kind};
use crate::expr::syntax::{Logic, Relation, Subscript};
use crate::expr::{Expr, ExprKind, Mistake, Op, Operand, Span, Term};

impl Unroller {
    pub(super) fn comparison(&mut self, first: &Expr, rest: &[(Relation, Expr)]) -> Unrolled<Term> {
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
                self.order(op, a, b, if a.term().is_some() { *b_span } else { *a_span })?
            }
            Relation::Equal | Relation::Unequal => {
                self.doubt_equality(a, b, a_span.to(*b_span));
                self.equal(a, b, *b_span)?
            }
            Relation::In | Relation::NotIn => self.contains(b, a, *b_span)?,
        };
        let is_negated = matches!(relation, Relation::Unequal | Relation::NotIn);
        Ok(if is_negated { self.program.not(holds) } else { holds })
    }

    /// Remarks on a comparison with the state that can never hold, by its kinds or its spelling.
    fn doubt_equality(&mut self, a: &Operand, b: &Operand, span: Span) {
        let never = |why: String| Mistake::new(span, format!("{why}, so these are never equal"));
        match (a, b) {
            (Operand::OneOf(one), text @ Operand::Text(word))
            | (text @ Operand::Text(word), Operand::OneOf(one)) => {
                let options = &one.options.items;
                // Only a variable's own values are surely all that were meant to be.
                if self.variable_values.iter().any(|it| Rc::ptr_eq(it, &one.options))
                    && !options.contains(text)
                {
                    let doubt = never(format!("the state never has {text} here"));
                    self.doubt(doubt.suggest(word, options.iter().filter_map(Operand::known_text)));
                }
            }
            (Operand::None, _) | (_, Operand::None) => {}
            (Operand::OneOf(_), _) if !a.is_text() => {}
            (_, Operand::OneOf(_)) if !b.is_text() => {}
            _ if (a.is_known() && b.is_known()) || a.kind() == b.kind() => {}
            _ => self.doubt(never(format!("one side is {} and the other {}", a.kind(), b.kind()))),
        }
    }

    /// `wanted in source`, where `source` need not be a list of one length.
    fn is_among(&mut self, wanted: &Operand, source: &Expr) -> Unrolled<Term> {
        let span = source.span;
        let container = match &source.kind {
            ExprKind::Call(call) if !self.is_builtin(call, "range") => self.value(source)?,
            ExprKind::Call(_) | ExprKind::Comprehension { .. } => {
                return self
                    .search(Logic::Or, source, &mut |this, item| this.equal(wanted, item, span));
            }
            ExprKind::Subscript(base, subscripts)
                if let [Subscript::Index(index)] = &subscripts[..] =>
            {
                match self.value(base)? {
                    Operand::List(lists) => match self.index(index, lists.items.len(), "a list")? {
                        Term::Known(at) => lists.items[at as usize].clone(),
                        at => {
                            let found =
                                lists.items.iter().map(|list| self.contains(list, wanted, span));
                            let found = found.collect::<Unrolled<Vec<Term>>>()?;
                            self.spend(found.len(), span)?;
                            return Ok(self.program.pick(&found, at));
                        }
                    },
                    other => self.subscript(other, subscripts, span)?,
                }
            }
            _ => self.value(source)?,
        };
        self.contains(&container, wanted, span)
    }

    fn contains(&mut self, container: &Operand, wanted: &Operand, span: Span) -> Unrolled<Term> {
        /// With this many numbers to compare, and few cases, one look in a table is quicker.
        const WORTH_A_TABLE: usize = 64;
        const MOST_TABULATED: usize = 4096;
        let list = match container {
            Operand::List(list) => list,
            Operand::Dict(dict) | Operand::Set(dict) if wanted.is_known() => {
                self.spend(wanted.weight(), span)?;
                return Ok(Term::Known(dict.positions.contains(wanted).into()));
            }
            Operand::Dict(dict) | Operand::Set(dict) => &dict.keys,
            _ if container.is_text() => return self.is_within(wanted, container, span),
            Operand::OneOf(_) => {
                return self.number_by_cases(container, span, &mut |this, case| {
                    this.contains(case, wanted, span)
                });
            }
            _ => return Err(wrong_kind(container, "a list", span).into()),
        };
        self.spend(list.items.len(), span)?;
        if list.weight >= WORTH_A_TABLE
            && container.is_known()
            && (2..=MOST_TABULATED.min(4 * list.weight)).contains(&self.case_count(wanted))
        {
            let set = self.set(container, span)?;
            return self
                .number_by_cases(wanted, span, &mut |this, case| this.contains(&set, case, span));
        }
        list.items.iter().try_fold(Term::FALSE, |found, item| {
            self.short_circuit(Logic::Or, found, |this| this.equal(wanted, item, span))
        })
    }

    pub(super) fn equal(&mut self, a: &Operand, b: &Operand, span: Span) -> Unrolled<Term> {
        use Operand::{Dict, Joined, List, Number, OneOf};
        self.spend(1, span)?;
        match (a, b) {
            (Number(a), Number(b)) => Ok(self.program.apply(Op::Eq, *a, *b)),
            (List(a), List(b)) => self.all_equal(&a.items, &b.items, span),
            _ if a.is_known() && b.is_known() => {
                self.spend(a.weight().min(b.weight()), span)?;
                Ok(Term::Known((a == b).into()))
            }
            (OneOf(one), known) | (known, OneOf(one)) if known.is_known() => {
                self.spend(one.options.items.len() / 4 + known.weight(), span)?;
                let position = one.options.items.iter().position(|option| option == known);
                Ok(position
                    .map_or(Term::FALSE, |at| self.program.is_at(Term::Node(one.index), at as i64)))
            }
            (one @ OneOf(_), other @ (Number(_) | List(_) | Dict(_)))
            | (other @ (Number(_) | List(_) | Dict(_)), one @ OneOf(_)) => {
                self.number_by_cases(one, span, &mut |this, case| this.equal(case, other, span))
            }
            (Dict(a), Dict(b)) if a.positions == b.positions => {
                let beside: Vec<_> =
                    a.positions.iter().filter_map(|key| b.get(key).cloned()).collect();
                self.all_equal(&a.values.items, &beside, span)
            }
            (Joined(_), _) | (_, Joined(_))
                if a.is_text()
                    && b.is_text()
                    && let (Some(a), Some(b)) =
                        (self.items_if_fixed(a, span)?, self.items_if_fixed(b, span)?)
                    && a.items.len().max(b.items.len()) > 1 =>
            {
                self.all_equal(&a.items, &b.items, span)
            }
            (OneOf(_), _) | (_, OneOf(_)) => self.equal_by_table(a, b, span),
            _ if a.is_text() && b.is_text() => self.equal_by_table(a, b, span),
            _ => Ok(Term::FALSE),
        }
    }

    fn equal_by_table(&mut self, a: &Operand, b: &Operand, span: Span) -> Unrolled<Term> {
        let (_, codes) = self.in_one_table(&[a, b], span)?;
        Ok(self.program.apply(Op::Eq, codes[0], codes[1]))
    }

    pub(super) fn all_equal(&mut self, a: &[Operand], b: &[Operand], span: Span) -> Unrolled<Term> {
        let mut so_far = Term::Known((a.len() == b.len()).into());
        for (a, b) in a.iter().zip(b) {
            if so_far == Term::FALSE {
                break;
            }
            let is_same = self.equal(a, b, span)?;
            so_far = self.program.apply(Op::And, so_far, is_same);
        }
        Ok(so_far)
    }

    /// `a op b`, for one of the four comparisons of order.
    pub(super) fn order(&mut self, op: Op, a: &Operand, b: &Operand, span: Span) -> Unrolled<Term> {
        match (a, b) {
            (Operand::Number(a), Operand::Number(b)) => Ok(self.program.apply(op, *a, *b)),
            (Operand::List(a), Operand::List(b)) => {
                let strictly = if matches!(op, Op::Lt | Op::Le) { Op::Lt } else { Op::Gt };
                let (mut holds, mut is_tied) = (Term::FALSE, Term::TRUE);
                for (a, b) in a.items.iter().zip(&b.items) {
                    let is_same = self.equal(a, b, span)?;
                    if is_same != Term::TRUE {
                        let decides = self.short_circuit(Logic::And, is_tied, |this| {
                            this.order(strictly, a, b, span)
                        })?;
                        holds = self.program.any([holds, decides]);
                        is_tied = self.program.all([is_tied, is_same]);
                    }
                }
                let by_length = Term::Known(op.apply(a.items.len() as i64, b.items.len() as i64));
                let by_length = self.program.all([is_tied, by_length]);
                Ok(self.program.any([holds, by_length]))
            }
            _ if a.is_text() && b.is_text() => {
                let (table, codes) = self.in_one_table(&[a, b], span)?;
                let mut sorted: Vec<&Operand> = table.iter().collect();
                sorted.sort_by(|a, b| a.rank(b));
                let rank =
                    |text| Term::Known(sorted.partition_point(|it| it.rank(text).is_lt()) as i64);
                let ranks: Vec<Term> = table.iter().map(rank).collect();
                let [a, b] = [0, 1].map(|side| self.program.pick(&ranks, codes[side]));
                Ok(self.program.apply(op, a, b))
            }
            (Operand::Set(a), Operand::Set(b)) => {
                self.spend(a.keys.weight + b.keys.weight, span)?;
                let (a, b) = (&*a.positions, &*b.positions);
                let is_nested = a.is_subset(b) || b.is_subset(a);
                Ok(Term::Known(i64::from(is_nested) & op.apply(a.len() as i64, b.len() as i64)))
            }
            (Operand::OneOf(_), _) if !a.is_text() => {
                self.number_by_cases(a, span, &mut |this, a| this.order(op, a, b, span))
            }
            (_, Operand::OneOf(_)) if !b.is_text() => {
                self.number_by_cases(b, span, &mut |this, b| this.order(op, a, b, span))
            }
            (Operand::Number(_), other) | (other, Operand::Number(_)) => {
                Err(wrong_kind(other, "a number", span).into())
            }
            _ => Err(Mistake::new(
                span,
                format!("{} and {} cannot be put in order", a.kind(), b.kind()),
            )
            .into()),
        }
    }

    /// Items that depend on the state go through Batcher's merge-exchange network.
    pub fn sort(&mut self, items: &mut [Operand], span: Span) -> Unrolled<()> {
        if items.iter().all(Operand::is_known) {
            let weight: usize = items.iter().map(|item| 1 + item.weight()).sum();
            self.spend(weight * items.len().max(1).ilog2() as usize / 4, span)?;
            items.sort_by(Operand::rank);
            // This finds any that Python would not compare.
            return items
                .windows(2)
                .try_for_each(|it| self.order(Op::Le, &it[0], &it[1], span).map(drop));
        }
        let half = items.len().next_power_of_two() / 2;
        for bit in std::iter::successors(Some(half), |bit| Some(bit / 2)).take_while(|&bit| bit > 0)
        {
            let (mut distance, mut reach, mut wanted) = (bit, half, 0);
            while distance > 0 {
                for low in (0..items.len() - distance).filter(|low| low & bit == wanted) {
                    [items[low], items[low + distance]] =
                        self.in_order(&items[low], &items[low + distance], span)?;
                }
                (distance, reach, wanted) = (reach - bit, reach / 2, bit);
            }
        }
        Ok(())
    }

    fn in_order(&mut self, a: &Operand, b: &Operand, span: Span) -> Unrolled<[Operand; 2]> {
        self.spend(2, span)?;
        if let (Some(a), Some(b)) = (a.term(), b.term()) {
            return Ok([Op::Min, Op::Max].map(|op| Operand::Number(self.program.apply(op, a, b))));
        }
        let is_swapped = self.order(Op::Gt, a, b, span)?;
        Ok([self.select(is_swapped, b, a, span)?, self.select(is_swapped, a, b, span)?])
    }
}
