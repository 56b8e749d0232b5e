//! Gives moves with the same name and cost one entry.

use foldhash::HashMap;

use crate::graph::{Cost, MoveId, Moves, NameId};

#[derive(Default)]
pub(super) struct MoveTable {
    moves: Moves,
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

    /// The entries so far, which a graph's builder borrows while it compares costs.
    pub fn moves(&mut self) -> &mut Moves {
        &mut self.moves
    }
}
