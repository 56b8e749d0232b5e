//! The combinations of values that a sweep goes through.

use stategraph::{Error, Result};

use super::source::Setting;

/// Every way to give each parameter one of its values. The first parameter changes slowest.
pub struct Combinations {
    axes: Vec<Axis>,
    count: u64,
}

struct Axis {
    name: String,
    parts: Vec<Part>,
    count: u64,
}

enum Part {
    One(String),
    Range { first: i64, count: u64 },
}

impl Combinations {
    pub fn new(settings: &[Setting]) -> Result<Self> {
        let mut all = Self { axes: Vec::new(), count: 1 };
        for Setting { name, value } in settings {
            let refuse = |why: &str| Error::Input(format!("--set {name}={value}: {why}"));
            if all.names().any(|earlier| earlier == name) {
                return Err(refuse("the name is set twice; give its values once, as in 2,3,5"));
            }
            let parts = split_at_commas(value).map(Part::parse).collect::<Result<Vec<_>, _>>();
            let parts = parts.map_err(refuse)?;
            let count = parts.iter().map(Part::count).fold(0, u64::saturating_add);
            all.count = all.count.saturating_mul(count);
            if all.count == u64::MAX {
                return Err(refuse("there are too many combinations"));
            }
            all.axes.push(Axis { name: name.clone(), parts, count });
        }
        Ok(all)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.axes.iter().map(|axis| &*axis.name)
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    /// The combination at `index`, which is below [`count`](Self::count).
    pub fn get(&self, index: u64) -> Vec<Setting> {
        let mut stride = self.count;
        let setting = |axis: &Axis| {
            stride /= axis.count;
            Setting { name: axis.name.clone(), value: axis.value(index / stride % axis.count) }
        };
        self.axes.iter().map(setting).collect()
    }
}

impl Axis {
    fn value(&self, mut index: u64) -> String {
        let mut parts = self.parts.iter();
        loop {
            match parts.next().expect("the index is below the count") {
                part if index >= part.count() => index -= part.count(),
                Part::One(value) => return value.clone(),
                Part::Range { first, .. } => return first.wrapping_add_unsigned(index).to_string(),
            }
        }
    }
}

impl Part {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let Some((first, last)) = text.split_once("..") else {
            return if text.is_empty() {
                Err("a value is missing")
            } else {
                Ok(Self::One(text.into()))
            };
        };
        let last = last.strip_prefix('=').unwrap_or(last);
        match (first.trim().parse::<i64>(), last.trim().parse::<i64>()) {
            (Ok(first), Ok(last)) if first <= last => {
                Ok(Self::Range { first, count: last.abs_diff(first).saturating_add(1) })
            }
            (Ok(_), Ok(_)) => Err("the range is empty; put its lower end first"),
            _ => Err("a range is two whole numbers, as in 1..10"),
        }
    }

    fn count(&self) -> u64 {
        match self {
            Self::One(_) => 1,
            Self::Range { count, .. } => *count,
        }
    }
}

/// Splits at the commas that are outside all brackets.
fn split_at_commas(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_divider = move |character| {
        match character {
            '[' | '(' => depth += 1,
            ']' | ')' => depth -= 1,
            _ => {}
        }
        character == ',' && depth == 0
    };
    text.split(is_divider).map(str::trim)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn combinations(settings: &[&str]) -> Result<Vec<String>> {
        let settings: Vec<Setting> = settings.iter().map(|text| text.parse().unwrap()).collect();
        let all = Combinations::new(&settings)?;
        let values = |index| all.get(index).into_iter().map(|s| s.value).collect::<Vec<_>>();
        Ok((0..all.count()).map(|index| values(index).join(" ")).collect())
    }

    #[test]
    fn ranges_include_both_ends_and_brackets_keep_a_value_whole() {
        let all = combinations(&["a=-1..0, 7", "b=[3,5],max(a, 2)"]).unwrap();
        let expected =
            ["-1 [3,5]", "-1 max(a, 2)", "0 [3,5]", "0 max(a, 2)", "7 [3,5]", "7 max(a, 2)"];
        assert_eq!(all, expected);
    }

    #[test]
    fn malformed_values_are_refused() {
        let every_integer = format!("a={}..{}", i64::MIN, i64::MAX);
        for settings in
            [&["a=3..1"][..], &["a=1..n"], &["a=1,,2"], &["a=1", "a=2"], &[&every_integer]]
        {
            assert!(combinations(settings).is_err(), "{settings:?}");
        }
    }
}
