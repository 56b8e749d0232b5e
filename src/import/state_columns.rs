//! Turns the fields of our own exports back into state columns.

use foldhash::HashMap;

use super::stored::{StoredStates, Texts};
use crate::graph::Column;
use crate::text::quoted;
use crate::{Error, Pacer, Result};

/// One column of one state, as a file has it.
pub(super) struct StateCell<Text> {
    pub name: Text,
    pub value: Text,
    pub is_text: bool,
}

/// The first state decides which columns there are, and which of them hold text.
#[derive(Default)]
pub(super) struct ColumnReader {
    columns: Vec<Column>,
    text_codes: Vec<HashMap<String, i64>>,
    codes: Vec<i64>,
    rows: usize,
}

impl ColumnReader {
    /// Adds the next state. The text of an input error follows the words "the state".
    pub fn add(&mut self, entries: &[StateCell<impl AsRef<str>>], pacer: &Pacer) -> Result<()> {
        if self.rows == 0 {
            let columns = entries.iter().map(|entry| Column {
                name: entry.name.as_ref().into(),
                texts: entry.is_text.then(Vec::new),
            });
            self.columns = columns.collect();
            self.text_codes.resize_with(entries.len(), HashMap::default);
        }
        pacer.tick(1)?;
        pacer.make_room(&mut self.codes, self.columns.len())?;
        self.rows += 1;
        for (position, column) in self.columns.iter_mut().enumerate() {
            let problem = |what| Error::input(format!("has no {what} {}", quoted(&column.name)));
            let mut candidates = entries.get(position).into_iter().chain(entries);
            let entry = candidates.find(|entry| entry.name.as_ref() == column.name);
            let value = entry.ok_or_else(|| problem("field"))?.value.as_ref();
            let codes = &mut self.text_codes[position];
            self.codes.push(match &mut column.texts {
                None => value.trim().parse().map_err(|_| problem("whole number in"))?,
                Some(texts) => codes.get(value).copied().unwrap_or_else(|| {
                    texts.push(value.into());
                    codes.insert(value.into(), texts.len() as i64 - 1);
                    texts.len() as i64 - 1
                }),
            });
        }
        Ok(())
    }

    pub fn finish(self, labels: Texts) -> StoredStates {
        StoredStates { labels, columns: self.columns, codes: self.codes, names: Texts::default() }
    }
}
