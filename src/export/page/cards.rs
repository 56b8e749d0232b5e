//! Every state's drawing, as a list of strips that many states share.

use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use serde::Serialize;

use super::seating::{Roster, SEAT_HEIGHT, Seat};
use crate::StateGraph;
use crate::graph::{Board, BoardStyle, Panel, Scene};
use crate::view::{LINE_HEIGHT, is_board, text_width, wrapped};

const COLUMNS: usize = 24;
const SQUARE: usize = 22;
const WATER: usize = 56;
const MARGIN: usize = 5;

#[derive(PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
enum Strip {
    /// A row of a board, as positions among the tiles.
    Row {
        tiles: Vec<u32>,
    },
    /// A place by a river, with the number there of each name in the roster.
    Bank {
        counts: Vec<u64>,
        boat: bool,
    },
    Line {
        text: String,
    },
}

/// How one square looks.
#[derive(PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
struct Tile {
    caption: String,
    fill: Option<[u8; 3]>,
    pen: [u8; 3],
    /// Whether it ends on its left, top, right and bottom, or goes on as a piece.
    sides: [bool; 4],
    is_piece: bool,
    is_dark: bool,
}

/// Gathers the drawings.
pub(super) struct Deck {
    strips: IndexSet<Strip, RandomState>,
    tiles: IndexSet<Tile, RandomState>,
    roster: Roster,
    places: Vec<String>,
    /// The most rows, and the most lines of text, in any drawing.
    rows: usize,
    lines: usize,
    counts: Vec<u32>,
    items: Vec<u32>,
}

/// The drawings, and the measures that they share. Lengths are in points, for 14-point text.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Cards {
    strips: Vec<Strip>,
    tiles: Vec<Tile>,
    /// How many strips each drawing has, and then which.
    counts: Vec<u32>,
    items: Vec<u32>,
    seats: Vec<Seat>,
    places: Vec<String>,
    pub size: [usize; 2],
    square: [usize; 2],
    bank: [usize; 2],
    water: usize,
    seat_height: usize,
    line_height: usize,
}

impl Deck {
    pub fn new(graph: &StateGraph) -> Self {
        Self {
            strips: IndexSet::default(),
            tiles: IndexSet::default(),
            roster: Roster::new(graph.states.symbols().into_iter().map(|it| it.0).collect()),
            places: Vec::new(),
            rows: 0,
            lines: 0,
            counts: Vec::new(),
            items: Vec::new(),
        }
    }

    /// Adds a drawing, and gives its position.
    pub fn add(&mut self, scene: &Scene) -> u32 {
        let first = self.items.len();
        let (rows, texts) = match scene {
            Scene::Text(text) => (0, vec![text.clone()]),
            Scene::Board(board) => (self.add_board(board), board.line.iter().cloned().collect()),
            Scene::Panels(panels) => self.add_panels(panels),
            Scene::River { places, boat, variables } => {
                self.add_river(places, *boat);
                (0, variables.iter().map(|(name, value)| format!("{name} = {value}")).collect())
            }
        };
        let lines: Vec<_> = texts.iter().flat_map(|text| wrapped(text, COLUMNS)).collect();
        (self.rows, self.lines) = (self.rows.max(rows), self.lines.max(lines.len()));
        lines.into_iter().for_each(|text| self.push(Strip::Line { text }));
        self.counts.push((self.items.len() - first) as u32);
        self.counts.len() as u32 - 1
    }

    fn push(&mut self, strip: Strip) {
        self.items.push(self.strips.insert_full(strip).0 as u32);
    }

    /// Gives the number of rows.
    fn add_board(&mut self, board: &Board) -> usize {
        let (across, down) = board.size();
        for row in 0..down {
            let tile = |column| {
                let square = board.square(row, column);
                let tile = Tile {
                    caption: square.caption.into(),
                    fill: square.fill,
                    pen: square.pen,
                    sides: square.sides.map(|is_edge| is_edge || !square.is_piece),
                    is_piece: square.is_piece,
                    is_dark: square.is_dark(),
                };
                self.tiles.insert_full(tile).0 as u32
            };
            let tiles = (0..across).map(tile).collect();
            self.push(Strip::Row { tiles });
        }
        down
    }

    /// Tables become boards, with a blank row between two. The rest are given back as text.
    fn add_panels(&mut self, panels: &[Panel]) -> (usize, Vec<String>) {
        let (tables, others): (Vec<_>, Vec<_>) = panels.iter().partition(|panel| is_board(panel));
        let tables: Vec<_> = tables.iter().map(|panel| &panel.rows[..]).collect();
        let style = Arc::new(BoardStyle { has_captions: true, ..BoardStyle::default() });
        let rows = self.add_board(&Board { rows: tables.join(&Vec::new()), line: None, style });
        let text = |panel: &&Panel| format!("{} = {}", panel.name, panel.rows.concat().join(" "));
        (rows, others.iter().map(text).collect())
    }

    fn add_river(&mut self, places: &[(String, Vec<String>)], boat: usize) {
        if self.places.is_empty() {
            self.places = places.iter().map(|(name, _)| name.clone()).collect();
        }
        for (place, (_, kinds)) in places.iter().enumerate() {
            let counts = self.roster.count(kinds);
            self.push(Strip::Bank { counts, boat: place == boat });
        }
    }

    pub fn finish(self) -> Cards {
        let (seats, bank) = self.roster.seats();
        let caption = self.tiles.iter().map(|tile| text_width(&tile.caption)).max().unwrap_or(0);
        let square = [(caption + 6).clamp(SQUARE, 6 * SQUARE), SQUARE];
        let river = (self.places.len() * (bank[0] + WATER)).saturating_sub(WATER);
        let width = |strip: &Strip| match strip {
            Strip::Row { tiles } => tiles.len() * square[0],
            Strip::Bank { .. } => river,
            Strip::Line { text } => text_width(text) + 2 * MARGIN,
        };
        let width = self.strips.iter().map(width).max().unwrap_or(0);
        let line_height = LINE_HEIGHT + 3;
        let height = self.rows * SQUARE + bank[1] * river.min(1) + self.lines * line_height;
        Cards {
            strips: self.strips.into_iter().collect(),
            tiles: self.tiles.into_iter().collect(),
            counts: self.counts,
            items: self.items,
            seats,
            places: self.places,
            size: [width, height].map(|side| side.max(LINE_HEIGHT) + 2 * MARGIN),
            square,
            bank,
            water: WATER,
            seat_height: SEAT_HEIGHT,
            line_height,
        }
    }
}
