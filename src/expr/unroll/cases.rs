//! Unrolls what has a shape that depends on the state, such as text, by trying each case.
//!
//! The work is done on known values, once for each case, and the state picks among the results.

use std::cmp::Reverse;
use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::{Abort, Unrolled, Unroller, depends_on_state};
use crate::expr::value::Distinct;
use crate::expr::{List, Mistake, NodeId, Op, Operand, Program, Span, Term};

const MOST_CASES: usize = 20_000;
const STEPS_PER_CASE: usize = 10;

/// The numbers that a value depends on, each with its value in one case.
type Case = IndexMap<NodeId, i64, RandomState>;
type OnCase<'a, T> = &'a mut dyn FnMut(&mut Unroller, &Operand) -> Unrolled<T>;

impl Unroller {
    /// How many cases `value` has, and the first of them.
    fn first_case(&self, value: &Operand) -> (usize, Case) {
        let mut case = Case::default();
        each_node(value, &mut |id| _ = case.insert(id, self.program.range(Term::Node(id)).low));
        (case.keys().fold(1, |count: usize, &id| count.saturating_mul(self.spread(id))), case)
    }

    fn spread(&self, id: NodeId) -> usize {
        let range = self.program.range(Term::Node(id));
        usize::try_from(range.high.abs_diff(range.low)).unwrap_or(usize::MAX).saturating_add(1)
    }

    pub(super) fn case_count(&self, value: &Operand) -> usize {
        self.first_case(value).0
    }

    /// Each known value that `value` may have, after the position among them of the one that it has.
    fn cases(&mut self, value: &Operand, span: Span) -> Unrolled<(Term, Vec<Operand>)> {
        if let Operand::OneOf(one) = value {
            self.spend(one.options.weight, span)?;
            return Ok((Term::Node(one.index), one.options.items.clone()));
        } else if value.is_known() {
            return Ok((Term::Known(0), vec![value.clone()]));
        }
        let (count, first) = self.first_case(value);
        if count > MOST_CASES {
            let mistake =
                Mistake::too_large(span, MOST_CASES, "cases that the state may choose among");
            return Err(mistake
                .help("work with lists and numbers, or with a smaller part of the state")
                .into());
        }
        self.spend(count * (1 + value.weight()), span)?;
        let mut index = Term::Known(0);
        for (&id, &low) in first.iter().rev() {
            let digit = self.program.apply(Op::Sub, Term::Node(id), Term::Known(low));
            index = self.program.apply(Op::Mul, index, Term::Known(self.spread(id) as i64));
            index = self.program.apply(Op::Add, index, digit);
        }
        let mut case = first.clone();
        let each = (0..count).map(|mut position| {
            for ((&id, number), low) in case.iter_mut().zip(first.values()) {
                *number = low + (position % self.spread(id)) as i64;
                position /= self.spread(id);
            }
            in_case(value, &case)
        });
        Ok((index, each.collect()))
    }

    /// `work` on `value`, which it is given only when known. A mistake in one case is a fault there.
    pub(super) fn by_cases(
        &mut self,
        value: &Operand,
        span: Span,
        work: OnCase<Operand>,
    ) -> Unrolled<Operand> {
        let (index, cases) = self.cases(value, span)?;
        let mut results = Vec::with_capacity(cases.len());
        for (position, case) in (0..).zip(&cases) {
            self.spend(STEPS_PER_CASE, span)?;
            let earlier_faults = self.faults.len();
            let result = match work(self, case) {
                Err(Abort::Mistake(mistake)) => self.refuse_if(Term::TRUE, *mistake).map(|()| None),
                result => result.map(Some),
            };
            results.push(result.or_else(|abort| {
                if let Abort::Mistake(_) = abort { Err(abort) } else { Ok(None) }
            })?);
            // Most cases have no fault, and so need no flag of their own.
            for fault in &mut self.faults[earlier_faults..] {
                let here = self.program.is_at(index, position);
                fault.when = self.program.all([fault.when, here]);
            }
        }
        let any = results.iter().flatten().next().ok_or(Abort::NeverCompletes)?;
        self.pick(
            &results.iter().map(|it| it.as_ref().unwrap_or(any)).collect::<Vec<_>>(),
            index,
            span,
        )
    }

    /// Like [`by_cases`](Self::by_cases), for a number.
    pub(super) fn number_by_cases(
        &mut self,
        value: &Operand,
        span: Span,
        work: OnCase<Term>,
    ) -> Unrolled<Term> {
        let number =
            self.by_cases(value, span, &mut |this, case| work(this, case).map(Operand::Number))?;
        Ok(number.term().expect("every case gave a number"))
    }

    /// Every value that any of `values` may have, and each one's position among those.
    pub(super) fn in_one_table(
        &mut self,
        values: &[&Operand],
        span: Span,
    ) -> Unrolled<(Distinct, Vec<Term>)> {
        let (mut table, mut codes) = (Distinct::default(), vec![Term::FALSE; values.len()]);
        // The one with the most options goes first, and so keeps its positions.
        let options = |value: &Operand| {
            if let Operand::OneOf(one) = value { one.options.items.len() } else { 0 }
        };
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by_key(|&at| Reverse(options(values[at])));
        for at in order {
            let (index, cases) = self.cases(values[at], span)?;
            self.spend(if cases.len() == 1 { cases[0].weight() } else { 0 }, span)?;
            let positions: Vec<_> =
                cases.into_iter().map(|it| Term::Known(table.insert_full(it).0 as i64)).collect();
            codes[at] = self.program.pick(&positions, index);
        }
        Ok((table, codes))
    }

    /// The one of `values` that `choose` takes, given a number for each. They differ in shape.
    pub(super) fn one_of(
        &mut self,
        values: &[&Operand],
        span: Span,
        choose: impl FnOnce(&mut Program, &[Term]) -> Term,
    ) -> Unrolled<Operand> {
        const MOST_OF_A_LIST: usize = 1024;
        let is_too_open = |it: &&&Operand| {
            matches!(it, Operand::List(_) | Operand::Dict(_))
                && self.case_count(it) > MOST_OF_A_LIST
        };
        if let Some(list) = values.iter().find(is_too_open) {
            return Err(match values.iter().find(|it| it.kind() != list.kind()) {
                Some(other) => Mistake::new(
                    span,
                    format!(
                        "this is {} in some states and {} in others",
                        other.kind(),
                        list.kind()
                    ),
                ).help("give it one shape in all of them, as with `[-1, -1]` for no square"),
                None if let Operand::Dict(_) = list => Mistake::new(span, "a dict's keys cannot depend on the state")
                    .help("the state chooses among these dicts, so give them the same keys in the same order"),
                None => depends_on_state(span, "the length of a list"),
            }
            .into());
        }
        let (table, codes) = self.in_one_table(values, span)?;
        Ok(Operand::option_at(
            choose(&mut self.program, &codes),
            &List::new(table.into_iter().collect()),
        ))
    }

    /// The position of `value` among the distinct `options`. Where it is `missing`, that is a fault.
    pub fn position_among(
        &mut self,
        value: &Operand,
        options: &Rc<List>,
        span: Span,
        missing: impl Fn(&Operand) -> Mistake,
    ) -> Unrolled<Term> {
        if let Operand::OneOf(one) = value
            && Rc::ptr_eq(&one.options, options)
        {
            return Ok(Term::Node(one.index));
        }
        self.spend(options.weight, span)?;
        let table: Distinct = options.items.iter().cloned().collect();
        self.number_by_cases(value, span, &mut |_, case| {
            Ok(Term::Known(table.get_index_of(case).ok_or_else(|| missing(case))? as i64))
        })
    }
}

fn each_node(value: &Operand, visit: &mut impl FnMut(NodeId)) {
    match value {
        Operand::Number(Term::Node(id)) => visit(*id),
        Operand::OneOf(one) => visit(one.index),
        _ if value.is_known() => {}
        Operand::List(list) | Operand::Joined(list) => {
            list.items.iter().for_each(|it| each_node(it, visit))
        }
        Operand::Dict(dict) => dict.values.items.iter().for_each(|it| each_node(it, visit)),
        _ => {}
    }
}

fn in_case(value: &Operand, case: &Case) -> Operand {
    let each = |list: &List| list.items.iter().map(|item| in_case(item, case)).collect::<Vec<_>>();
    match value {
        Operand::Number(Term::Node(id)) => Operand::known(case[id]),
        Operand::OneOf(one) => one.options.items[case[&one.index] as usize].clone(),
        _ if value.is_known() => value.clone(),
        Operand::List(list) => Operand::list(each(list)),
        Operand::Joined(pieces) => {
            Operand::text(each(pieces).iter().map(Operand::to_text).collect::<String>())
        }
        Operand::Dict(dict) => dict.with_values(List::new(each(&dict.values))),
        _ => value.clone(),
    }
}
