//! The combinations of values that a sweep goes through.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Error, Limits, Pacer, PuzzleFile, Result};

/// Every way to give each parameter one of its values. The first parameter changes slowest.
#[derive(Clone, Debug, Default)]
pub struct Combinations(Vec<(String, Vec<Values>)>);

/// Some of the values of one parameter.
#[derive(Clone, Debug)]
pub enum Values {
    /// An expression.
    One(String),
    /// Whole numbers.
    Range(RangeInclusive<i64>),
    /// The whole numbers from one expression to another, over earlier parameters. There may be none.
    Between(String, String),
}

impl FromStr for Values {
    type Err = &'static str;

    /// Reads an expression, or a range such as `1..10` or `1..monks`, which includes both ends.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some((first, last)) = text.split_once("..") else {
            return (!text.is_empty()).then(|| Self::One(text.into())).ok_or("a value is missing");
        };
        let last = last.strip_prefix('=').unwrap_or(last);
        match (first.trim().parse::<i64>(), last.trim().parse::<i64>()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self::Range(first..=last)),
            (Ok(_), Ok(_)) => Err("the range is empty; put its lower end first"),
            _ if first.trim().is_empty() || last.trim().is_empty() => {
                Err("a range has two ends, as in 1..10 or 1..monks")
            }
            _ => Ok(Self::Between(first.trim().into(), last.trim().into())),
        }
    }
}

impl Combinations {
    /// Adds a parameter, or says why it cannot be added.
    pub fn add(&mut self, name: &str, values: Vec<Values>) -> Result<(), &'static str> {
        if self.names().any(|earlier| earlier == name) {
            return Err("the name is set twice; give its values once, as in 2,3,5");
        } else if self.count().saturating_mul(count(&values)) == u64::MAX {
            return Err("there are too many combinations");
        }
        self.0.push((name.into(), values));
        Ok(())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| &**name)
    }

    /// The same combinations, with the ends of every range worked out. It is an error if there are
    /// none, or if `file` lacks one of the parameters.
    pub fn settled(&self, file: &PuzzleFile, limits: &Limits) -> Result<Settled> {
        self.names().fold(file.clone(), |file, name| file.set(name, 0)).check_settings()?;
        let settled = self.worked_out(file, &Pacer::new(limits))?;
        if settled.count == 0 {
            return Err(Error::input("there is nothing to sweep, as a range is always empty"));
        }
        file.clone().set_all(&settled.get(0)).map(|_| settled)
    }

    fn worked_out(&self, file: &PuzzleFile, pacer: &Pacer) -> Result<Settled> {
        const MOST_WORKED_OUT: u64 = 100_000;
        let too_many =
            || Error::input("there are too many combinations before a range that depends on them");
        let (mut settled, mut open, mut worked_out) = (Settled::default(), vec![self.clone()], 0);
        while let Some(Self(parameters)) = open.pop() {
            let is_dependent =
                |values: &[Values]| values.iter().any(|it| matches!(it, Values::Between(..)));
            let Some(first) = parameters.iter().position(|it| is_dependent(&it.1)) else {
                let (block, first) = (Self(parameters), settled.count);
                settled.count = first.checked_add(block.count()).ok_or_else(too_many)?;
                settled.blocks.push((first, block));
                continue;
            };
            let (earlier, later) = (Self(parameters[..first].to_vec()), &parameters[first..]);
            let unsettled: Vec<_> = later.iter().map(|it| &*it.0).collect();
            worked_out = Some(earlier.count().saturating_add(worked_out))
                .filter(|&it| it <= MOST_WORKED_OUT)
                .ok_or_else(too_many)?;
            for settings in (0..earlier.count()).rev().map(|index| earlier.get(index)) {
                let file = pacer.poll().and_then(|()| file.clone().set_all(&settings))?;
                let fixed =
                    settings.into_iter().map(|(name, value)| (name, vec![Values::One(value)]));
                let mut block: Vec<_> = fixed.chain(later.iter().cloned()).collect();
                for values in &mut block[first].1 {
                    if let Values::Between(low, high) = values {
                        *values = Values::Range(
                            file.evaluate(low, &unsettled, pacer)?
                                ..=file.evaluate(high, &unsettled, pacer)?,
                        );
                    }
                }
                open.push(Self(block));
            }
        }
        Ok(settled)
    }

    fn count(&self) -> u64 {
        self.0.iter().map(|(_, values)| count(values)).fold(1, u64::saturating_mul)
    }

    /// The settings at `index`, which is below [`count`](Self::count).
    fn get(&self, index: u64) -> Vec<(String, String)> {
        let mut stride = self.count();
        let setting = |(name, values): &(String, Vec<Values>)| {
            stride = stride.checked_div(count(values))?;
            Some((name.clone(), value(values, index.checked_div(stride)? % count(values))?))
        };
        self.0.iter().filter_map(setting).collect()
    }
}

/// Combinations whose ranges are all plain numbers.
#[derive(Default)]
pub struct Settled {
    /// Each with the index of its first combination.
    blocks: Vec<(u64, Combinations)>,
    count: u64,
}

impl Settled {
    /// How many there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The settings at `index`, which is below [`count`](Self::count).
    pub fn get(&self, index: u64) -> Vec<(String, String)> {
        let (first, block) =
            &self.blocks[self.blocks.partition_point(|block| block.0 <= index) - 1];
        block.get(index - first)
    }
}

fn count(values: &[Values]) -> u64 {
    let each = values.iter().map(|values| match values {
        Values::One(_) | Values::Between(..) => 1,
        Values::Range(range) => range.size_hint().0 as u64,
    });
    each.fold(0, u64::saturating_add)
}

fn value(values: &[Values], mut index: u64) -> Option<String> {
    let mut is_past = |part| index.checked_sub(count(part)).map(|later| index = later).is_some();
    Some(match &values.chunks(1).find(|&part| !is_past(part))?[0] {
        Values::One(value) | Values::Between(value, _) => value.clone(),
        Values::Range(range) => range.start().wrapping_add_unsigned(index).to_string(),
    })
}
