//! The combinations of values that a sweep goes through.

use std::ops::RangeInclusive;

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

    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|(_, values)| count(values)).product()
    }

    /// The settings at `index`, which is below [`count`](Self::count).
    pub(super) fn get(&self, index: u64) -> Vec<(String, String)> {
        let mut stride = self.count();
        let setting = |(name, values): &(String, Vec<Values>)| {
            stride = stride.checked_div(count(values))?;
            Some((name.clone(), value(values, index.checked_div(stride)? % count(values))?))
        };
        self.0.iter().filter_map(setting).collect()
    }
}

fn count(values: &[Values]) -> u64 {
    let each = values.iter().map(|values| match values {
        Values::One(_) => 1,
        Values::Range(range) => range.size_hint().0 as u64,
    });
    each.fold(0, u64::saturating_add)
}

fn value(values: &[Values], mut index: u64) -> Option<String> {
    let mut is_past = |part| index.checked_sub(count(part)).map(|later| index = later).is_some();
    Some(match &values.chunks(1).find(|&part| !is_past(part))?[0] {
        Values::One(value) => value.clone(),
        Values::Range(range) => range.start().wrapping_add_unsigned(index).to_string(),
    })
}
