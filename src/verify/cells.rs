//! States given by some of their columns, as a CSV row or a JSON object gives them.

use foldhash::HashMap;

use super::referee::Referee;
use super::verdict::{Halt, Outcome};
use super::words::{is_written, words};
use crate::graph::{Column, Cost, Value};
use crate::text::{a_few, fold, quoted};

/// What one column of a state is said to hold.
pub(super) struct Cell<'a> {
    pub column: usize,
    given: Given<'a>,
}

enum Given<'a> {
    Code(i64),
    /// A graph may have a text for every node, too many to search for its code.
    Text(&'a str),
}

impl<'a> Cell<'a> {
    pub fn read(text: &'a str, column: usize, rules: &Referee) -> Outcome<Self> {
        let Column { name, texts } = &rules.columns[column];
        let unclear = |what: &str| Halt::Unclear(format!("{name} is {}, not {what}", quoted(text)));
        let given = match texts {
            Some(_) if rules.is_graph() => Given::Text(text),
            Some(texts) => {
                let exact = texts.iter().position(|known| is_written(text, known));
                let code =
                    exact.or_else(|| texts.iter().position(|known| fold(known) == fold(text)));
                let known = || format!("one of {}", a_few(texts));
                Given::Code(code.ok_or_else(|| unclear(&known()))? as i64)
            }
            None => Given::Code(whole_number(text).ok_or_else(|| unclear("a whole number"))?),
        };
        Ok(Self { column, given })
    }

    pub fn code(&self) -> Option<i64> {
        match self.given {
            Given::Code(code) => Some(code),
            Given::Text(_) => None,
        }
    }

    pub fn fits(&self, columns: &[Column], codes: &[i64]) -> bool {
        let code = codes[self.column];
        match (&self.given, columns[self.column].value(code)) {
            (Given::Text(text), Value::Text(actual)) => is_written(text, actual),
            _ => self.code() == Some(code),
        }
    }

    /// As in `boat=left`.
    pub fn describe(&self, columns: &[Column]) -> String {
        let column = &columns[self.column];
        let value = match self.given {
            Given::Code(code) => column.value(code),
            Given::Text(text) => Value::Text(text),
        };
        match value {
            Value::Number(number) => format!("{}={number}", column.name),
            Value::Text(text) => format!("{}={text}", column.name),
        }
    }
}

/// pandas and spreadsheets also write `3.0`, `3,00`, `3E+00` and `True`.
pub(super) fn whole_number(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let text = fold(text).replace('−', "-");
        if let Ok(truth) = text.parse::<bool>() {
            return Some(truth.into());
        }
        if text.contains('e') {
            return text.parse::<Cost>().ok()?.whole()?.try_into().ok();
        }
        let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((&text, ""));
        // Three zeros may be a group of thousands.
        whole.parse().ok().filter(|_| ["", "0", "00"].contains(&fraction))
    })
}

/// Finds state columns by their headings.
pub(super) struct ColumnNames<'a> {
    exact: HashMap<&'a str, usize>,
    by_key: HashMap<String, usize>,
}

impl<'a> ColumnNames<'a> {
    pub fn new(columns: &'a [Column]) -> Self {
        let names = || columns.iter().enumerate().map(|(n, column)| (&*column.name, n));
        let by_key = names().rev().map(|(name, n)| (heading_key(name), n)).collect();
        Self { exact: names().collect(), by_key }
    }

    /// The column that a heading may stand for, and how strong its claim is.
    ///
    /// A column whose name was taken has a trailing `_`; the plain heading is then something else.
    pub fn find(&self, heading: &str) -> Option<(usize, usize)> {
        const MOST_UNDERSCORES: usize = 8;
        let stems = std::iter::successors(Some(heading), |stem| stem.strip_suffix('_'));
        let mut ranked = stems.zip(1..=MOST_UNDERSCORES);
        let exact = ranked.find_map(|(stem, rank)| Some((*self.exact.get(stem)?, rank)));
        exact.or_else(|| Some((*self.by_key.get(&heading_key(heading))?, 0)))
    }

    /// For each heading, its column. No two get the same.
    pub fn assign(&self, headings: &[String]) -> Vec<Option<usize>> {
        let mut best: HashMap<usize, (usize, usize)> = HashMap::default();
        for (position, heading) in headings.iter().enumerate() {
            if let Some((column, rank)) = self.find(heading) {
                let claim = best.entry(column).or_insert((rank, position));
                *claim = (rank, position).max(*claim);
            }
        }
        let mut assigned = vec![None; headings.len()];
        best.into_iter().for_each(|(column, (_, position))| assigned[position] = Some(column));
        assigned
    }
}

/// `Monk Left`, `monk-left` and `monkLeft` all have the key of `monk_left`.
fn heading_key(heading: &str) -> String {
    let parts = words(heading).into_iter().filter(|word| !"-.[]".contains(&**word));
    parts.collect::<String>().to_lowercase()
}
