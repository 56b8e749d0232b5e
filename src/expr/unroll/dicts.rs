//! Unrolls dicts and sets. Their keys are known.

use std::rc::Rc;

use super::{Unrolled, Unroller, bounded};
use crate::expr::value::{Dict, Distinct};
use crate::expr::{List, Mistake, Op, Operand, Span, Term};

impl Unroller {
    /// The dict of some pairs, or of another dict.
    pub(super) fn dict(&mut self, pairs: &Operand, span: Span) -> Unrolled<Operand> {
        if let Operand::Dict(_) = pairs {
            return Ok(pairs.clone());
        }
        let (mut keys, mut values) = (Distinct::default(), Vec::new());
        for pair in &self.items(pairs, span)?.items {
            let [key, value] = &self.items(pair, span)?.items[..] else {
                return Err(Mistake::new(
                    span,
                    "a dict is made of pairs, each a key and its value",
                )
                .into());
            };
            self.enter(&mut keys, &mut values, key, value.clone(), span)?;
        }
        Ok(bounded(Operand::Dict(table(keys, values)), span)?)
    }

    pub(super) fn set(&mut self, items: &Operand, span: Span) -> Unrolled<Operand> {
        if let Operand::Set(_) = items {
            return Ok(items.clone());
        }
        let items = self.items(items, span)?;
        if !items.items.iter().all(Operand::is_known) {
            let help = "use a list; to test that its items differ, write `all(x.count(it) == 1 for it in x)`";
            return Err(Mistake::new(span, "a set cannot depend on the state").help(help).into());
        }
        self.spend(2 * items.weight, span)?;
        Ok(Operand::Set(table(items.items.iter().cloned().collect(), Vec::new())))
    }

    /// The operators of sets: `-`, `&`, `|` and `^`.
    pub(super) fn combine(&mut self, op: Op, a: &Dict, b: &Dict, span: Span) -> Unrolled<Operand> {
        let is_kept = |item: &&Operand| {
            let [in_a, in_b] = [a, b].map(|set| i64::from(set.positions.contains(*item)));
            op.apply(in_a, in_b) == 1
        };
        let kept = self.new_list(
            a.positions.iter().chain(b.positions.iter()).filter(is_kept).cloned().collect(),
            span,
        )?;
        self.spend(a.keys.weight + b.keys.weight, span)?;
        self.set(&kept, span)
    }

    fn enter(
        &mut self,
        keys: &mut Distinct,
        values: &mut Vec<Operand>,
        key: &Operand,
        value: Operand,
        span: Span,
    ) -> Unrolled<()> {
        if !key.is_known() {
            return Err(Mistake::new(span, "a dict's keys cannot depend on the state").into());
        }
        match keys.insert_full(key.clone()) {
            (_, true) => values.push(value),
            (position, false) => values[position] = value,
        }
        Ok(self.spend(2 + key.weight(), span)?)
    }

    /// A copy of `dict` in which `key` has `value`.
    pub(super) fn with_entry(
        &mut self,
        dict: &Dict,
        key: &Operand,
        value: Operand,
        span: Span,
    ) -> Unrolled<Operand> {
        self.spend(dict.keys.weight, span)?;
        let (mut keys, mut values) = ((*dict.positions).clone(), dict.values.items.clone());
        self.enter(&mut keys, &mut values, key, value, span)?;
        Ok(bounded(Operand::Dict(table(keys, values)), span)?)
    }

    /// The value of `key`, or else `default`. With no default, a missing key is a fault.
    pub(super) fn look_up(
        &mut self,
        dict: &Dict,
        key: &Operand,
        default: Option<&Operand>,
        span: Span,
    ) -> Unrolled<Operand> {
        // A key with a wide range, such as a number, is better compared with each of the dict's.
        if self.case_count(key) > 1 + 8 * dict.positions.len() {
            let (mut result, mut found) =
                (default.or(dict.values.items.first()).cloned(), Term::FALSE);
            for (known, value) in dict.keys.items.iter().zip(&dict.values.items) {
                let is_here = self.equal(key, known, span)?;
                result =
                    result.map(|later| self.select(is_here, value, &later, span)).transpose()?;
                found = self.program.any([found, is_here]);
            }
            let is_missing = if default.is_some() { Term::FALSE } else { self.program.not(found) };
            self.refuse_if(is_missing, Mistake::new(span, "the dict has no such key"))?;
            return Ok(result.expect("an empty dict with no default has failed"));
        }
        self.by_cases(key, span, &mut |this, key| {
            this.spend(key.weight(), span)?;
            let missing = || {
                let mistake = Mistake::new(span, format!("the dict has no key {key}"));
                let texts = dict.keys.items.iter().filter_map(Operand::known_text).take(100);
                mistake.suggest(key.known_text().unwrap_or_default(), texts)
            };
            Ok(dict.get(key).or(default).ok_or_else(missing)?.clone())
        })
    }

    pub(super) fn dict_method(
        &mut self,
        name: &str,
        dict: &Dict,
        arguments: &[Operand],
        span: Span,
    ) -> Unrolled<Operand> {
        match (name, arguments) {
            ("get", [key, default @ ..]) => {
                self.look_up(dict, key, default.first().or(Some(&Operand::None)), span)
            }
            ("keys", _) => Ok(Operand::List(dict.keys.clone())),
            ("values", _) => Ok(Operand::List(dict.values.clone())),
            _ => {
                self.spend(3 * dict.positions.len(), span)?;
                let pairs = dict.keys.items.iter().zip(&dict.values.items);
                self.new_list(
                    pairs
                        .map(|(key, value)| Operand::list(vec![key.clone(), value.clone()]))
                        .collect(),
                    span,
                )
            }
        }
    }
}

fn table(positions: Distinct, values: Vec<Operand>) -> Rc<Dict> {
    let keys = List::new(positions.iter().cloned().collect());
    Rc::new(Dict { keys, values: List::new(values), positions: positions.into() })
}
