//! Gives each of a river's travellers a seat, which is the same on every bank of every state.

use indexmap::IndexMap;
use serde::Serialize;

use crate::view::text_width;

pub(super) const SEAT_HEIGHT: usize = 24;
const GAP: usize = 3;
/// More travellers of one name share a seat, which says how many they are.
const MOST_SEATED_APART: u64 = 6;

#[derive(Default)]
pub(super) struct Roster {
    /// By name: the traveller's kind, and the most that are ever in one place.
    names: IndexMap<String, (usize, u64)>,
    symbols: Vec<String>,
    kinds: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Seat {
    name: String,
    /// The position of the name in a bank's counts.
    traveller: usize,
    kind: usize,
    /// It is taken where there are more than so many of that name.
    rank: u64,
    is_shared: bool,
    x: usize,
    y: usize,
    width: usize,
}

impl Roster {
    pub fn new(symbols: Vec<String>) -> Self {
        Self { symbols, ..Self::default() }
    }

    /// How many of each name are in a place, given a text for each kind that is there.
    pub fn count(&mut self, kinds: &[String]) -> Vec<u64> {
        let mut counts = Vec::new();
        for text in kinds {
            let words: Vec<_> = text.split(' ').map(|word| self.read(word)).collect();
            let known = words.iter().find_map(|(name, _)| self.names.get(*name));
            let kind = known.map_or(self.kinds, |&(kind, _)| kind);
            self.kinds = self.kinds.max(kind + 1);
            for (name, count) in words {
                let position = match self.names.get_index_of(name) {
                    Some(position) => position,
                    None => self.names.insert_full(name.into(), (kind, 0)).0,
                };
                counts.resize(counts.len().max(position + 1), 0);
                counts[position] += count;
                self.names[position].1 = self.names[position].1.max(counts[position]);
            }
        }
        counts
    }

    /// The name and the number in `son×2`, `MMM` or `fox`.
    fn read<'a>(&self, word: &'a str) -> (&'a str, u64) {
        let counted = word.rsplit_once('×').and_then(|(name, it)| Some((name, it.parse().ok()?)));
        let repeated = || {
            let first = &word[..word.chars().next()?.len_utf8()];
            let is_symbol = self.symbols.iter().any(|symbol| symbol == first);
            (is_symbol && word.split(first).all(str::is_empty))
                .then(|| (first, word.chars().count() as u64))
        };
        counted.or_else(repeated).unwrap_or((word, 1))
    }

    /// The seats, and the width and height of a bank that holds them.
    pub fn seats(&self) -> (Vec<Seat>, [usize; 2]) {
        let mut seats = Vec::new();
        for (traveller, (name, &(kind, most))) in self.names.iter().enumerate() {
            let is_shared = most > MOST_SEATED_APART;
            let text = if is_shared { format!("{name} ×{most}") } else { name.clone() };
            let width = (text_width(&text) + 12).clamp(SEAT_HEIGHT, 8 * SEAT_HEIGHT);
            for rank in 0..if is_shared { 1 } else { most } {
                let name = name.clone();
                seats.push(Seat { name, traveller, kind, rank, is_shared, x: 0, y: 0, width });
            }
        }
        seats.sort_by_key(|seat| seat.kind);
        let size = arrange(&mut seats);
        (seats, size)
    }
}

/// A column for each kind if there are few kinds of several travellers, and otherwise columns of
/// even height, since tall banks make a squarer river.
fn arrange(seats: &mut [Seat]) -> [usize; 2] {
    let area: usize = seats.iter().map(|seat| seat.width + GAP).sum();
    let most_rows = (3 * area / SEAT_HEIGHT).isqrt().max(4);
    let kinds: Vec<_> = seats.chunk_by(|a, b| a.kind == b.kind).map(<[_]>::len).collect();
    let is_by_kind = kinds.len() <= 3 && kinds.iter().all(|it| (2..=most_rows).contains(it));
    let rows = seats.len().div_ceil(seats.len().div_ceil(most_rows).max(1)).max(1);
    let columns: Vec<_> = match is_by_kind {
        true => seats.chunk_by_mut(|a, b| a.kind == b.kind).collect(),
        false => seats.chunks_mut(rows).collect(),
    };
    let (mut left, mut height) = (GAP, SEAT_HEIGHT);
    for column in columns {
        let width = column.iter().map(|seat| seat.width).max().unwrap_or(0);
        for (row, seat) in column.iter_mut().enumerate() {
            (seat.x, seat.y, seat.width) = (left, GAP + row * (SEAT_HEIGHT + GAP), width);
            height = height.max(seat.y + SEAT_HEIGHT + GAP);
        }
        left += width + GAP;
    }
    [left, height]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn travellers_are_counted_however_they_are_written() {
        let mut roster = Roster::new(vec!["M".into()]);
        let texts = |texts: &[&str]| texts.iter().map(|&text| text.into()).collect::<Vec<_>>();
        assert_eq!(roster.count(&texts(&["MMM", "son×2", "wife_0 wife_1"])), [3, 2, 1, 1]);
        assert_eq!(roster.count(&texts(&["M×9", "wife_1"])), [9, 0, 0, 1]);
        let seats = roster.seats().0;
        let seats: Vec<_> = seats.iter().map(|it| (&*it.name, it.kind, it.is_shared)).collect();
        let (son, wife) = (("son", 1, false), |name| (name, 2, false));
        assert_eq!(seats, [("M", 0, true), son, son, wife("wife_0"), wife("wife_1")]);
    }
}
