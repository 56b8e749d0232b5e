//! States whose labels and columns were read or computed beforehand.

use petgraph::graph::NodeIndex;

use super::edges::LOOKAHEAD;
use crate::graph::{Column, States};
use crate::machine::{prefer_huge_pages, prefetch};
use crate::{Pacer, Result};

/// Many short texts in one allocation.
#[derive(Default)]
pub(super) struct Texts {
    joined: String,
    ends: Vec<usize>,
}

impl Texts {
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.joined.push_str(text);
        self.ends.push(self.joined.len());
    }

    #[inline]
    pub fn get(&self, position: usize) -> &str {
        let start = position.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.joined[start..self.ends[position]]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|position| self.get(position))
    }

    pub fn clear(&mut self) {
        self.joined.clear();
        self.ends.clear();
    }

    /// Makes room for all of `others`.
    pub fn reserve_like(&mut self, others: &Self, pacer: &Pacer) -> Result<()> {
        if self.joined.len() + others.joined.len() > self.joined.capacity()
            || self.len() + others.len() > self.ends.capacity()
        {
            pacer.reserve(self.bytes() + others.bytes())?;
            self.joined.reserve(others.joined.len());
            self.ends.reserve(others.len());
            prefer_huge_pages(self.joined.as_bytes(), self.joined.capacity());
            prefer_huge_pages(&self.ends, self.ends.capacity());
        }
        Ok(())
    }

    /// Starts loading the bounds of text `later` and the bytes of text `soon`, if they exist.
    #[inline(always)]
    pub fn prefetch(&self, later: u32, soon: u32) {
        prefetch(&self.ends, later as usize);
        prefetch(&self.ends, later.wrapping_sub(1) as usize);
        if let Some(&[start, end]) = self.ends.get(soon.saturating_sub(1) as usize..=soon as usize)
        {
            prefetch(self.joined.as_bytes(), start);
            prefetch(self.joined.as_bytes(), end);
        }
    }

    /// The texts at `positions`, in that order.
    pub fn select(&self, positions: &[u32], pacer: &Pacer) -> Result<Self> {
        let text = |(n, &position): (usize, &u32)| {
            if let Some(&later) = positions.get(n + 2 * LOOKAHEAD) {
                self.prefetch(later, positions[n + LOOKAHEAD]);
            }
            self.get(position as usize)
        };
        pacer.reserve(self.bytes())?;
        Self::of(positions.iter().enumerate().map(text), pacer)
    }

    pub fn of(items: impl Iterator<Item = impl AsRef<str>>, pacer: &Pacer) -> Result<Self> {
        let mut texts = Self::default();
        for text in items {
            pacer.tick(1)?;
            texts.push(text.as_ref());
        }
        Ok(texts)
    }

    /// These texts, each replaced by what `other` gives for its position, if anything.
    pub fn replaced<'a>(
        &'a self,
        other: impl Fn(usize) -> Option<&'a str>,
        pacer: &Pacer,
    ) -> Result<Self> {
        pacer.reserve(2 * self.bytes())?;
        Self::of((0..self.len()).map(|at| other(at).unwrap_or(self.get(at))), pacer)
    }

    fn bytes(&self) -> usize {
        self.joined.len() + size_of_val(&*self.ends)
    }
}

#[derive(Default)]
pub(super) struct StoredStates {
    pub labels: Texts,
    pub columns: Vec<Column>,
    /// One row a state.
    pub codes: Vec<i64>,
    /// What the file called each state, if it was read from one.
    pub names: Texts,
}

impl StoredStates {
    /// The states of `nodes`, each with its node's name in the column `name`.
    pub fn named(nodes: &[u32], names: &Texts, labels: &Texts, pacer: &Pacer) -> Result<Self> {
        const BYTES_A_NAME: usize = 64;
        pacer.reserve(names.bytes() + nodes.len() * BYTES_A_NAME)?;
        let names = names.select(nodes, pacer)?;
        let texts = names.iter().map(String::from).collect();
        Ok(Self {
            names,
            labels: labels.select(nodes, pacer)?,
            columns: vec![Column { name: "name".into(), texts: Some(texts) }],
            codes: (0..nodes.len() as i64).collect(),
        })
    }
}

impl States for StoredStates {
    fn write_label(&self, state: NodeIndex, label: &mut String) {
        label.push_str(self.labels.get(state.index()));
    }

    fn named(&self, name: &str) -> Option<NodeIndex> {
        self.names.iter().position(|it| it == name).map(NodeIndex::new)
    }

    fn columns(&self) -> &[Column] {
        &self.columns
    }

    fn read_codes(&self, state: NodeIndex, codes: &mut [i64]) {
        codes.copy_from_slice(&self.codes[state.index() * codes.len()..][..codes.len()]);
    }
}
