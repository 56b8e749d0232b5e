//! A claimed river crossing, and why the boat cannot make it.

use super::cells::Cell;
use crate::puzzle::{River, Share};

pub(super) struct Crossing {
    from: usize,
    to: usize,
    /// In ascending order, with one share for each traveller.
    load: Vec<Share>,
}

impl Crossing {
    pub fn new(from: usize, to: usize, mut shares: Vec<Share>) -> Self {
        shares.retain(|share| share.count > 0);
        shares.sort_unstable();
        shares.dedup_by(|later, kept| {
            let is_same = (later.traveller, later.member) == (kept.traveller, kept.member);
            kept.count = kept.count.saturating_add(if is_same { later.count } else { 0 });
            is_same
        });
        Self { from, to, load: shares }
    }

    /// The crossing that would turn the state with `codes` into one with `cells`, if they show it.
    ///
    /// The columns are the boat's, then one for each distinct traveller and for each place of
    /// those alike.
    pub fn from_cells(cells: &[Cell], river: &River, codes: &[i64]) -> Option<Self> {
        let mut given = vec![None; codes.len()];
        cells.iter().for_each(|cell| given[cell.column] = cell.code());
        let (boat, places) = (codes[0] as usize, river.places.len());
        let gain = |column: usize| Some(given[column]?.saturating_sub(codes[column]));

        // Each traveller who moved, with where from and where to, as far as the cells say.
        let mut moved: Vec<(Share, Option<usize>, Option<usize>)> = Vec::new();
        let mut column = 1;
        for (traveller, kind) in river.travellers.iter().enumerate() {
            if let Some(members) = &kind.members {
                for member in 0..members.len() {
                    let (old, new) = (codes[column] as usize, given[column]? as usize);
                    let share = Share { traveller, member, count: 1 };
                    moved.extend((old != new).then_some((share, Some(old), Some(new))));
                    column += 1;
                }
                continue;
            }
            let gains: Vec<_> = (column..column + places).map(gain).collect();
            column += places;
            let count = gains.iter().flatten().map(|gain| gain.saturating_abs()).max()?;
            let place_of = |gain: i64| gains.iter().position(|&other| other == Some(gain));
            let share = Share { traveller, member: 0, count };
            moved.extend((count > 0).then(|| (share, place_of(-count), place_of(count))));
        }

        let other = |place: usize| (places == 2).then(|| 1 - place);
        let first = moved.first().map_or((None, None), |&(_, from, to)| (from, to));
        let from = first.0.or_else(|| other(first.1?)).unwrap_or(boat);
        let to = given[0].map(|to| to as usize).or(first.1).or_else(|| other(from))?;
        let agrees = |&(_, old, new): &(Share, Option<usize>, Option<usize>)| {
            old.is_none_or(|old| old == from)
                && new.is_none_or(|new| new == to || given[0].is_some() && to == boat)
        };
        let load = moved.iter().map(|&(share, ..)| share).collect();
        moved.iter().all(agrees).then(|| Self::new(from, to, load))
    }

    /// The name of this move, or why the boat cannot make it. The banks' rules are not tried.
    pub fn name(&self, river: &River, state: &[i64]) -> Result<String, String> {
        let boat = river.boat(state);
        let [here, from, to] = [boat, self.from, self.to].map(|place| &river.places[place]);
        if self.from != boat {
            return Err(format!("the boat is at {here}, so nobody can leave {from}"));
        }
        if self.to == boat {
            return Err(format!("the boat is at {here} already, and must cross"));
        }
        if !river.routes[boat].contains(&self.to) {
            return Err(format!("no route joins {here} and {to}"));
        }
        if self.load.is_empty() {
            return Err("nobody to row: the boat never crosses empty".into());
        }
        let who = river.load_name(&self.load);
        let aboard = self.load.iter().fold(0i64, |sum, share| sum.saturating_add(share.count));
        if aboard > river.seats {
            return Err(format!(
                "too many aboard: {who} makes {aboard}, and the boat holds {}",
                river.seats
            ));
        }
        for &Share { traveller, member, count } in &self.load {
            let kind = &river.travellers[traveller];
            let present = river.count_at(state, traveller, member, boat);
            if present < count {
                let name = kind.members.as_ref().map_or(&kind.name, |members| &members[member]);
                return Err(Self::too_few(name, count, present, here));
            }
        }
        if !self.load.iter().any(|share| river.travellers[share.traveller].can_row) {
            let rowers = river.travellers.iter().filter(|kind| kind.can_row);
            let rowers: Vec<&str> = rowers.map(|kind| &*kind.name).collect();
            return Err(format!(
                "nobody to row: {who} cannot cross without {}",
                rowers.join(" or ")
            ));
        }
        match river.rule_broken_aboard(&self.load) {
            Some(rule) => Err(format!("{rule}: the boat holds {who}")),
            None => Ok(river.move_name(&self.load, self.to)),
        }
    }

    pub fn too_few(name: &str, count: i64, present: i64, place: &str) -> String {
        match present {
            0 => format!("there is no {name} at {place}, where the boat is"),
            _ => format!("{name} ×{count} cannot leave {place}, which has only {present}"),
        }
    }
}
