//! The names and costs of moves, kept once rather than on every edge.

use foldhash::HashMap;

use super::Cost;

/// An edge's weight: which entry of [`Moves`] it carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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
struct MoveName {
    full: Box<str>,
    short: Option<Box<str>>,
}

/// The pairs of name and cost that a graph's edges carry.
#[derive(Debug, Default)]
pub struct Moves {
    names: Vec<MoveName>,
    entries: Vec<(NameId, Cost)>,
}

impl Moves {
    /// Every entry, in order of [`MoveId::index`].
    pub fn ids(&self) -> impl ExactSizeIterator<Item = MoveId> + use<> {
        (0..self.entries.len() as u32).map(MoveId)
    }

    /// The costs of the entries from the `first` on.
    pub(crate) fn costs_from(&self, first: usize) -> impl ExactSizeIterator<Item = Cost> {
        self.entries[first..].iter().map(|&(_, cost)| cost)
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
        self.names.push(MoveName { full: full.into(), short: short.map(Into::into) });
        NameId(self.names.len() as u32 - 1)
    }

    pub(crate) fn add(&mut self, name: NameId, cost: Cost) -> MoveId {
        self.entries.push((name, cost));
        MoveId(self.entries.len() as u32 - 1)
    }

    fn name_of(&self, id: MoveId) -> &MoveName {
        &self.names[self.entries[id.index()].0.0 as usize]
    }
}

/// Gives moves with the same name and cost one entry.
#[derive(Default)]
pub(crate) struct MoveTable {
    pub moves: Moves,
    names: HashMap<Box<str>, NameId>,
    entries: HashMap<(NameId, u64), MoveId>,
    plain: Option<MoveId>,
}

impl MoveTable {
    /// The entry for a move. One with no name has the name `""`.
    #[inline]
    pub fn id(&mut self, name: &str, cost: Cost) -> MoveId {
        match self.plain {
            Some(plain) if name.is_empty() && cost == Cost::ONE => plain,
            _ => self.find_or_add(name, cost),
        }
    }

    fn find_or_add(&mut self, text: &str, cost: Cost) -> MoveId {
        let name = self.names.get(text).copied().unwrap_or_else(|| {
            let name = self.moves.add_name(text, None);
            self.names.insert(text.into(), name);
            name
        });
        // Measured weights seldom repeat, so they are not worth looking up.
        let Cost::Whole(whole) = cost else { return self.moves.add(name, cost) };
        let id = *self.entries.entry((name, whole)).or_insert_with(|| self.moves.add(name, cost));
        if text.is_empty() && cost == Cost::ONE {
            self.plain = Some(id);
        }
        id
    }
}
