//! How each square of a board looks.

use std::collections::BTreeSet;

use super::look::blend;
use crate::graph::Board;

const GRID: [u8; 3] = [0xB8, 0xC0, 0xC8];
const OUTLINE: [u8; 3] = [0x30, 0x36, 0x3C];
const WHITE: [u8; 3] = [0xFF; 3];
/// A joined piece that has no colour of its own.
const PIECE: [u8; 3] = [0xD5, 0xDD, 0xE6];

#[derive(PartialEq)]
pub(crate) struct Square<'a> {
    /// Empty where the board has no captions, and in all but the first square of a piece.
    pub caption: &'a str,
    pub fill: Option<[u8; 3]>,
    /// Whether there is a line on its left, top, right and bottom.
    pub sides: [bool; 4],
    pub pen: [u8; 3],
    /// Whether it is part of a joined piece.
    pub is_piece: bool,
}

impl Square<'_> {
    pub fn paler(self) -> Self {
        let fill = self.fill.map(|fill| blend(fill, WHITE, 0.55));
        let pen = if self.pen == GRID { GRID } else { blend(self.pen, WHITE, 0.4) };
        Self { fill, pen, ..self }
    }

    /// Whether its caption must be white to be read.
    pub fn is_dark(&self) -> bool {
        let brightness = |[red, green, blue]: [u8; 3]| {
            0.30 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue)
        };
        self.fill.is_some_and(|fill| brightness(fill) < 128.0)
    }
}

impl Board {
    /// The number of squares across, and down.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows.iter().map(Vec::len).max().unwrap_or(0).max(1), self.rows.len())
    }

    /// Row by row, whether each square looks as it did `before`. A piece that is partly new is all new.
    pub(crate) fn unchanged_since(&self, before: &Self) -> Vec<bool> {
        let (across, down) = self.size();
        let squares = || (0..down).flat_map(|row| (0..across).map(move |column| (row, column)));
        let is_new = |&(row, column): &(usize, usize)| {
            row >= before.rows.len() || self.square(row, column) != before.square(row, column)
        };
        let piece = |(row, column): (usize, usize)| {
            self.square(row, column).is_piece.then(|| &self.rows[row][column])
        };
        let moved: BTreeSet<_> = squares().filter(is_new).filter_map(piece).collect();
        squares().map(|at| !is_new(&at) && piece(at).is_none_or(|it| !moved.contains(it))).collect()
    }

    /// A blank is off the board, and a dot is an empty square. Neither is a piece.
    pub(crate) fn square(&self, row: usize, column: usize) -> Square<'_> {
        let at =
            |row: usize, column: usize| self.rows.get(row)?.get(column).map(|text| text.trim());
        let text = at(row, column).unwrap_or_default();
        let is_piece = self.style.is_joined && !matches!(text, "" | ".");
        let beside = [
            (row, column.wrapping_sub(1)),
            (row.wrapping_sub(1), column),
            (row, column + 1),
            (row + 1, column),
        ];
        let sides = beside
            .map(|(row, column)| !(text.is_empty() || is_piece && at(row, column) == Some(text)));
        let own = self.rows[row].get(column).and_then(|text| self.style.colours.get(text)).copied();
        let usual = if is_piece { Some(PIECE) } else { (!text.is_empty()).then_some(WHITE) };
        let is_noise = self.style.is_joined && !is_piece;
        let has_caption = self.style.has_captions && sides[0] && sides[1] && !is_noise;
        let pen =
            if is_piece { OUTLINE } else { own.map_or(GRID, |fill| fill.map(|it| it / 4 * 3)) };
        Square {
            caption: if has_caption { text } else { "" },
            fill: own.or(usual),
            sides,
            pen,
            is_piece,
        }
    }
}
