//! States whose labels and columns were read or computed beforehand.

use petgraph::graph::NodeIndex;

use crate::graph::{Column, States};

/// Many short texts in one allocation.
#[derive(Default)]
pub(crate) struct Texts {
    joined: String,
    ends: Vec<usize>,
}

impl Texts {
    pub fn push(&mut self, text: &str) {
        self.joined.push_str(text);
        self.ends.push(self.joined.len());
    }

    #[inline]
    pub fn get(&self, position: usize) -> &str {
        let start = position.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start..self.ends[position]]
    }
}

impl<T: AsRef<str>> FromIterator<T> for Texts {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut texts = Self::default();
        items.into_iter().for_each(|text| texts.push(text.as_ref()));
        texts
    }
}

#[derive(Default)]
pub(super) struct StoredStates {
    pub labels: Texts,
    pub columns: Vec<Column>,
    /// One row a state.
    pub codes: Vec<i64>,
}

impl States for StoredStates {
    fn write_label(&self, state: NodeIndex, label: &mut String) {
        label.push_str(self.labels.get(state.index()));
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn read_codes(&self, state: NodeIndex, codes: &mut [i64]) {
        codes.copy_from_slice(&self.codes[state.index() * codes.len()..][..codes.len()]);
    }
}
