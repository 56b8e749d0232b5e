//! The names and costs of moves, kept once rather than on every edge.

use super::Cost;

/// An edge's weight: which entry of [`Moves`] it carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveId(pub(crate) u32);

impl MoveId {
    /// The entry's position, counted from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A position among the names of [`Moves`], which entries with different costs may share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct NameId(u32);

#[derive(Debug)]
struct Name {
    full: Box<str>,
    short: Option<Box<str>>,
}

/// The pairs of name and cost that a graph's edges carry.
#[derive(Debug, Default)]
pub struct Moves {
    names: Vec<Name>,
    entries: Vec<(NameId, Cost)>,
}

impl Moves {
    /// Every entry, in order of [`MoveId::index`].
    pub fn ids(&self) -> impl ExactSizeIterator<Item = MoveId> + use<> {
        (0..self.entries.len() as u32).map(MoveId)
    }

    /// The move's name.
    pub fn name(&self, id: MoveId) -> &str {
        &self.name_of(id).full
    }

    /// The move's cost.
    #[inline]
    pub fn cost(&self, id: MoveId) -> Cost {
        self.entries[id.index()].1
    }

    /// The name as a diagram shows it: `MX →` for a crossing, otherwise the full name.
    pub(crate) fn short_name(&self, id: MoveId) -> &str {
        let name = self.name_of(id);
        name.short.as_deref().unwrap_or(&name.full)
    }

    pub(crate) fn add_name(&mut self, full: &str, short: Option<&str>) -> NameId {
        self.names.push(Name { full: full.into(), short: short.map(Into::into) });
        NameId(self.names.len() as u32 - 1)
    }

    pub(crate) fn add(&mut self, name: NameId, cost: Cost) -> MoveId {
        self.entries.push((name, cost));
        MoveId(self.entries.len() as u32 - 1)
    }

    fn name_of(&self, id: MoveId) -> &Name {
        &self.names[self.entries[id.index()].0.0 as usize]
    }
}
