//! Sets out the states of a picture alike: as rivers with their banks, as boards, or as text.

use unicode_width::UnicodeWidthStr;

use super::badges::Badges;
use super::lettering::{LINE_HEIGHT, text_size, text_width, wrapped};
use super::look::BOAT;
use crate::graph::{Board, Panel, Scene, StateGraph};
use crate::text::grouped_members;

/// Keeps a board's corners inside its state's rounded ones.
pub(crate) const BOARD_MARGIN: usize = 3;
pub(crate) const WATER_WIDTH: usize = 16;
pub(crate) const TEXT_COLUMNS: usize = 36;

/// What the states of one picture share, so that they all come out alike.
#[derive(Default)]
pub(crate) struct Staging {
    /// A river's places are stacked when the picture runs across, which keeps it short.
    pub stacked: bool,
    /// The room for a place's travellers, or for a board's cell.
    pub room: (usize, usize),
    /// Whether the cells of a row need spaces between them: `3 5`, but `TT_FF`.
    spaced: bool,
    /// The names of a river's places.
    pub places: Vec<String>,
    pub badges: Option<Badges>,
    pub has_boards: bool,
    /// Whether there are so few states that boards can be large.
    pub is_roomy: bool,
    /// About how large the largest state is, in points.
    pub size: (usize, usize),
}

impl Staging {
    pub fn new(stacked: bool) -> Self {
        Self { stacked, ..Self::default() }
    }

    /// Makes room for a state. Every state comes here before any is drawn.
    pub fn admit(&mut self, scene: &Scene) {
        let size = match scene {
            Scene::Text(text) => text_size(&wrapped(text, TEXT_COLUMNS)),
            Scene::River { places, variables, .. } => {
                above(self.admit_river(places), &under_river(variables))
            }
            Scene::Board(board) => above(self.admit_board(board), &under_board(board)),
            Scene::Panels(panels) => self.admit_panels(panels),
        };
        self.size = larger(self.size, (size.0 + 14, size.1 + 10));
    }

    fn admit_river(&mut self, places: &[(String, Vec<String>)]) -> (usize, usize) {
        if self.places.is_empty() {
            self.places = places.iter().map(|(name, _)| name.clone()).collect();
            self.badges = Badges::of(places);
        }
        for (_, travellers) in places {
            let as_text = || text_size(&self.bank(travellers));
            self.room = larger(self.room, self.badges.as_ref().map_or_else(as_text, Badges::room));
        }
        let (width, height) = self.room;
        let water = (places.len() - 1) * 2 * WATER_WIDTH;
        if self.stacked {
            (width, places.len() * height + water)
        } else {
            (places.len() * (width + 8) + water, height)
        }
    }

    fn admit_board(&mut self, board: &Board) -> (usize, usize) {
        /// About how large a board with no captions is made, and the bounds on its squares.
        const PLAIN_SIDE: usize = 90;
        const PLAIN_SQUARE: (usize, usize) = (6, 13);
        self.has_boards = true;
        let (across, down) = board.size();
        let square = if board.style.has_captions {
            let widest =
                board.rows.iter().flatten().map(|it| text_width(&shortened(it.trim()))).max();
            ((widest.unwrap_or(0) + 6).max(LINE_HEIGHT + 3), LINE_HEIGHT + 3)
        } else {
            let side = (PLAIN_SIDE / across.max(down)).clamp(PLAIN_SQUARE.0, PLAIN_SQUARE.1);
            [if self.is_roomy { side * 3 / 2 } else { side }; 2].into()
        };
        self.room = larger(self.room, square);
        (across * self.room.0 + 2 * BOARD_MARGIN, down * self.room.1 + 2 * BOARD_MARGIN)
    }

    fn admit_panels(&mut self, panels: &[Panel]) -> (usize, usize) {
        let mut size = (0, 0);
        for panel in panels {
            let cells = || panel.rows.iter().flatten();
            let (width, height) = if is_board(panel) {
                let widest = cells().map(|cell| text_width(&shortened(cell))).max().unwrap_or(0);
                self.room.0 = self.room.0.max(widest + 6).max(LINE_HEIGHT + 3);
                (panel.rows[0].len() * self.room.0, panel.rows.len() * (LINE_HEIGHT + 3))
            } else {
                // A few digits side by side would read as one number.
                let is_few = (2..4).contains(&cells().count());
                let needs_space = |cell: &String| {
                    cell.chars().count() != 1 || is_few && cell.parse::<u8>().is_ok()
                };
                self.spaced |= cells().count() > 1 && cells().any(needs_space);
                text_size(&self.row(panel))
            };
            let name = if panels.len() > 1 { text_width(&panel.name) + 6 } else { 0 };
            size = (size.0.max(name + width), size.1 + height);
        }
        size
    }

    /// A move's name, with a river's travellers called as its states call them.
    pub fn move_name(&self, name: &str) -> String {
        match &self.badges {
            Some(badges) => badges.shortened(name),
            None if self.places.is_empty() => name.into(),
            None => grouped_members(name),
        }
    }

    /// Sentences that say how to read a state.
    pub fn key(&self, graph: &StateGraph) -> Vec<String> {
        let symbols =
            graph.states.symbols().into_iter().chain(self.badges.iter().flat_map(Badges::symbols));
        let boat = (!self.places.is_empty()).then(|| (BOAT.into(), "boat".into()));
        let symbols: Vec<_> =
            symbols.chain(boat).map(|(short, full)| format!("{short} = {full}")).collect();
        let mut key = Vec::from_iter((!symbols.is_empty()).then(|| symbols.join(", ") + "."));
        if !self.places.is_empty() && self.places != ["left", "right"] {
            key.push(format!("Places in order: {}.", self.places.join(", ")));
        }
        key
    }

    /// The travellers at one place, as many on a line as fit.
    pub fn bank(&self, travellers: &[String]) -> Vec<String> {
        let columns = if self.stacked { 0 } else { 14 };
        let mut lines = vec![String::new()];
        for traveller in
            travellers.iter().flat_map(|text| wrapped(&grouped_members(text), TEXT_COLUMNS / 2))
        {
            match lines.last_mut() {
                Some(line) if line.is_empty() => *line = traveller,
                Some(line) if line.width() + traveller.width() < columns => {
                    *line = format!("{line} {traveller}");
                }
                _ => lines.push(traveller),
            }
        }
        lines
    }

    pub fn row(&self, panel: &Panel) -> Vec<String> {
        wrapped(&panel.rows.concat().join(if self.spaced { " " } else { "" }), TEXT_COLUMNS)
    }
}

/// The lines of text under a board.
pub(crate) fn under_board(board: &Board) -> Vec<String> {
    board.line.iter().flat_map(|line| wrapped(line, TEXT_COLUMNS)).collect()
}

/// The lines of text under a river that has variables of its own.
pub(crate) fn under_river(variables: &[(String, String)]) -> Vec<String> {
    variables
        .iter()
        .flat_map(|(name, value)| wrapped(&format!("{name} = {value}"), TEXT_COLUMNS))
        .collect()
}

/// The size of something that has `lines` under it.
fn above((width, height): (usize, usize), lines: &[String]) -> (usize, usize) {
    let text = text_size(lines);
    (width.max(text.0), height + text.1)
}

pub(crate) fn is_board(panel: &Panel) -> bool {
    panel.rows.len() > 1
}

pub(crate) fn shortened(text: &str) -> String {
    wrapped(text, TEXT_COLUMNS).join(" ")
}

fn larger(a: (usize, usize), b: (usize, usize)) -> (usize, usize) {
    (a.0.max(b.0), a.1.max(b.1))
}
