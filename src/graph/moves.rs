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
pub(crate) struct NameId(pub u32);

#[derive(Debug)]
pub(crate) struct MoveName {
    pub full: Box<str>,
    short: Option<Box<str>>,
}

/// The pairs of name and cost that a graph's edges carry.
#[derive(Debug, Default)]
pub struct Moves {
    pub(crate) names: Vec<MoveName>,
    entries: Vec<(NameId, Cost)>,
    /// How many names and entries have been [handed on](Self::hand_on), which the ids here follow.
    handed_on: (usize, usize),
}

impl Moves {
    /// Every entry, in order of [`MoveId::index`].
    pub fn ids(&self) -> impl ExactSizeIterator<Item = MoveId> + Clone + use<> {
        (0..self.entries.len() as u32).map(MoveId)
    }

    /// The move's name.
    pub fn name(&self, id: MoveId) -> &str {
        &self.names[self.name_id(id).0 as usize].full
    }

    /// The move's cost.
    #[inline]
    pub fn cost(&self, id: MoveId) -> Cost {
        self.entries[id.index()].1
    }

    /// The name as a diagram shows it: `MX →` for a crossing, otherwise the full name.
    pub(crate) fn short_name(&self, id: MoveId) -> &str {
        self.names[self.name_id(id).0 as usize].short.as_deref().unwrap_or(self.name(id))
    }

    pub(crate) fn add_name(&mut self, full: &str, short: Option<&str>) -> NameId {
        self.names.push(MoveName { full: full.into(), short: short.map(Into::into) });
        NameId((self.handed_on.0 + self.names.len()) as u32 - 1)
    }

    pub(crate) fn add(&mut self, name: NameId, cost: Cost) -> MoveId {
        self.entries.push((name, cost));
        MoveId((self.handed_on.1 + self.entries.len()) as u32 - 1)
    }

    /// Moves what has been added to the end of `other`, on its way to the graph.
    pub(crate) fn hand_on(&mut self, other: &mut Self) {
        fn append<T>(all: &mut Vec<T>, more: &mut Vec<T>) {
            if all.is_empty() { std::mem::swap(all, more) } else { all.append(more) }
        }
        self.handed_on.0 += self.names.len();
        self.handed_on.1 += self.entries.len();
        append(&mut other.names, &mut self.names);
        append(&mut other.entries, &mut self.entries);
    }

    #[inline]
    pub(crate) fn name_id(&self, id: MoveId) -> NameId {
        self.entries[id.index()].0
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
