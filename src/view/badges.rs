//! Numbered travellers as small coloured badges, each with a seat of its own on every bank.

use std::collections::BTreeSet;

/// By a traveller's number, so that those who belong together look alike.
const FILLS: [[u8; 3]; 6] = [
    [0xFF, 0xC9, 0x8F],
    [0xB5, 0xE3, 0xC4],
    [0xDD, 0xC4, 0xF0],
    [0xFF, 0xF0, 0x9A],
    [0xF7, 0xB9, 0xC9],
    [0xD0, 0xD6, 0xDD],
];
const MOST_KINDS: usize = 3;

/// A text and its background.
pub(crate) type Badge = (String, [u8; 3]);

/// A row of seats for each kind of traveller, and a column for each number.
pub(crate) struct Badges {
    /// Each kind's name, and the letter that stands for it.
    kinds: Vec<(String, String)>,
    columns: usize,
}

impl Badges {
    /// The width and height of one, in points.
    pub const SIZE: (usize, usize) = (22, 17);

    /// `None` unless all the travellers are numbered, and few, and differ in their first letters.
    pub(super) fn of(places: &[(String, Vec<String>)]) -> Option<Self> {
        let (mut kinds, mut columns) = (Vec::<(String, String)>::new(), 0);
        for word in places.iter().flat_map(|place| &place.1).flat_map(|text| text.split(' ')) {
            let (kind, number) = member(word).filter(|it| it.1 < FILLS.len())?;
            let letter = kind.chars().next().filter(char::is_ascii_alphabetic)?;
            if kinds.iter().all(|known| known.0 != kind) {
                kinds.push((kind.into(), letter.to_uppercase().collect()));
            }
            columns = columns.max(number + 1);
        }
        let letters = BTreeSet::from_iter(kinds.iter().map(|kind| &kind.1)).len();
        (letters == kinds.len() && (1..=MOST_KINDS).contains(&letters))
            .then_some(Self { kinds, columns })
    }

    /// The size of a bank, in points.
    pub(super) fn room(&self) -> (usize, usize) {
        (self.columns * (Self::SIZE.0 + 1) + 1, self.kinds.len() * (Self::SIZE.1 + 1) + 1)
    }

    /// Row by row, the badge of whoever among `travellers` is in each seat.
    pub fn seated(&self, travellers: &[String]) -> Vec<Vec<Option<Badge>>> {
        let present: Vec<_> =
            travellers.iter().flat_map(|it| it.split(' ')).filter_map(member).collect();
        let row = |(kind, letter): &(String, String)| {
            let badge = |number| (format!("{letter}{number}"), FILLS[number]);
            (0..self.columns).map(|it| present.contains(&(kind, it)).then(|| badge(it))).collect()
        };
        self.kinds.iter().map(row).collect()
    }

    /// A crossing's name, with each traveller called as on the badge.
    pub(super) fn shortened(&self, name: &str) -> String {
        let short = |word: &str| {
            let (kind, number) = member(word)?;
            Some(format!("{}{number}", self.kinds.iter().find(|it| it.0 == kind)?.1))
        };
        name.split(' ').map(|word| short(word).unwrap_or(word.into())).collect::<Vec<_>>().join(" ")
    }

    /// Each letter, with what it stands for.
    pub(super) fn symbols(&self) -> impl Iterator<Item = (String, String)> {
        self.kinds.iter().map(|(kind, letter)| (letter.clone(), kind.clone()))
    }
}

/// The kind and the number of `wife_2`.
fn member(word: &str) -> Option<(&str, usize)> {
    let (kind, number) = word.rsplit_once('_')?;
    Some((kind, number.parse().ok()?))
}
