//! Turns the `state` objects of `graph.json` back into state columns.

use std::borrow::Cow;
use std::fmt;

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::edges::BATCH;
use super::names::quoted;
use super::node_link_syntax::text_of;
use super::stored::{StoredStates, Texts};
use crate::graph::Column;
use crate::{Error, Limits, Result};

/// The first object decides which columns there are, and which of them hold text.
#[derive(Default)]
pub(super) struct StateObjects<'a> {
    columns: Vec<Column>,
    text_codes: Vec<HashMap<Cow<'a, str>, i64>>,
    codes: Vec<i64>,
    rows: usize,
    fields: Fields<'a>,
}

impl<'a> StateObjects<'a> {
    /// Adds the next state. The text of an input error follows the words "the state".
    pub fn add(&mut self, object: Option<&'a RawValue>, limits: &Limits) -> Result<()> {
        self.fields.0.clear();
        serde_json::Deserializer::from_str(object.map_or("{}", RawValue::get))
            .deserialize_map(&mut self.fields)
            .map_err(|_| Error::Input("is not an object".into()))?;
        let fields = &self.fields.0;
        if self.rows == 0 {
            let column = |(name, value): &(Key, &RawValue)| Column {
                name: name.0.to_string(),
                texts: value.get().starts_with('"').then(Vec::new),
            };
            self.columns = fields.iter().map(column).collect();
            self.text_codes.resize_with(fields.len(), HashMap::default);
        }
        if self.rows.is_multiple_of(BATCH) {
            limits.check_time()?;
        }
        if self.codes.len() + self.columns.len() > self.codes.capacity() {
            let more = self.columns.len() + self.codes.len() / 2;
            limits.check_memory(more * size_of::<i64>())?;
            self.codes.reserve_exact(more);
        }
        self.rows += 1;
        for (position, column) in self.columns.iter_mut().enumerate() {
            let problem = |what| Error::Input(format!("has no {what} {}", quoted(&column.name)));
            let mut candidates = fields.get(position).into_iter().chain(fields);
            let (_, value) =
                candidates.find(|(key, _)| key.0 == column.name).ok_or_else(|| problem("field"))?;
            self.codes.push(match &mut column.texts {
                None => value.get().parse().map_err(|_| problem("whole number in"))?,
                Some(texts) => {
                    *self.text_codes[position].entry(text_of(value)).or_insert_with_key(|text| {
                        texts.push(text.to_string());
                        texts.len() as i64 - 1
                    })
                }
            });
        }
        Ok(())
    }

    pub fn finish(self, labels: Texts) -> StoredStates {
        StoredStates { labels, columns: self.columns, codes: self.codes }
    }
}

/// Borrowed from the file, unless it has escapes.
#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

/// An object's fields in order, in a buffer that is used again.
#[derive(Default)]
struct Fields<'a>(Vec<(Key<'a>, &'a RawValue)>);

impl<'a> Visitor<'a> for &mut Fields<'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(())
    }
}
