//! Draws a state as an HTML label: a river with its banks and boat, a board, or text.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::escape::{html, html_lines, wrapped};
use super::look::{BOAT, FAINT_TEXT, GREY, WATER};
use crate::graph::{Panel, Scene};

/// The height of a line of text, in points.
pub(super) const LINE_HEIGHT: usize = 16;
const WATER_WIDTH: usize = 16;
const TEXT_COLUMNS: usize = 36;
pub(super) const TABLE: &str = r#"<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1">"#;

/// About how many points wide a line of 14-point text is. Graphviz widens a cell that is too small.
pub(super) fn text_width(text: &str) -> usize {
    let width = |character: char| match character {
        ' ' | 'f' | 'i' | 'j' | 'l' | 'r' | 't' | 'I' | '.' | ',' => 4,
        'm' | 'w' | 'M' | 'W' => 12,
        'A'..='Z' => 10,
        _ if character.is_ascii() => 8,
        _ => 14,
    };
    text.chars().map(width).sum()
}

/// The width and height of some lines of text, in points.
pub(super) fn text_size(lines: &[String]) -> (usize, usize) {
    (lines.iter().map(|line| text_width(line)).max().unwrap_or(0), lines.len() * LINE_HEIGHT)
}

/// What the states of one picture share, so that they all come out alike.
#[derive(Default)]
pub(super) struct Stage {
    /// A river's places are stacked when the picture runs across, which keeps it short.
    stacked: bool,
    /// The room for a place's travellers, or for a board's cell.
    room: (usize, usize),
    /// Whether the cells of a row need spaces between them: `3 5`, but `TT_FF`.
    spaced: bool,
    /// The names of a river's places.
    pub places: Vec<String>,
    /// About how large the largest state is, in points.
    pub size: (usize, usize),
}

impl Stage {
    pub fn new(stacked: bool) -> Self {
        Self { stacked, ..Self::default() }
    }

    /// Makes room for a state. Every state comes here before any is drawn.
    pub fn admit(&mut self, scene: &Scene) {
        let size = match scene {
            Scene::Text(text) => text_size(&wrapped(text, TEXT_COLUMNS)),
            Scene::River { places, .. } => self.admit_river(places),
            Scene::Panels(panels) => self.admit_panels(panels),
        };
        self.size = larger(self.size, (size.0 + 14, size.1 + 10));
    }

    fn admit_river(&mut self, places: &[(String, Vec<String>)]) -> (usize, usize) {
        if self.places.is_empty() {
            self.places = places.iter().map(|(name, _)| name.clone()).collect();
        }
        for (_, travellers) in places {
            self.room = larger(self.room, text_size(&self.bank(travellers)));
        }
        let (width, height) = self.room;
        let water = (places.len() - 1) * 2 * WATER_WIDTH;
        if self.stacked {
            (width, places.len() * height + water)
        } else {
            (places.len() * (width + 8) + water, height)
        }
    }

    fn admit_panels(&mut self, panels: &[Panel]) -> (usize, usize) {
        let mut size = (0, 0);
        for panel in panels {
            let cells = || panel.rows.iter().flatten();
            let (width, height) = if is_board(panel) {
                let widest = cells().map(|cell| text_width(&one_line(cell))).max().unwrap_or(0);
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

    /// The state, as the inside of an HTML label.
    pub fn label(&self, scene: &Scene) -> String {
        match scene {
            Scene::Text(text) => html_lines(&wrapped(text, TEXT_COLUMNS)),
            Scene::River { places, boat } => self.river(places, *boat),
            Scene::Panels(panels) => self.panels(panels),
        }
    }

    /// The travellers at one place, as many on a line as fit.
    fn bank(&self, travellers: &[String]) -> Vec<String> {
        let columns = if self.stacked { 0 } else { 14 };
        let mut lines = vec![String::new()];
        for traveller in travellers.iter().flat_map(|text| wrapped(&folded(text), TEXT_COLUMNS / 2))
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

    fn river(&self, places: &[(String, Vec<String>)], boat: usize) -> String {
        let water = |has_boat: bool| {
            let boat =
                format!(r#"<FONT POINT-SIZE="18">{}</FONT>"#, if has_boat { BOAT } else { " " });
            format!(r#"<TD WIDTH="{WATER_WIDTH}" BGCOLOR="{WATER}">{boat}</TD>"#)
        };
        let mut cells = Vec::new();
        for (place, (_, travellers)) in places.iter().enumerate() {
            if place > 0 {
                // The boat lies on the side of its place that faces the start.
                cells.extend([water(place == 1 && boat == 0), water(boat == place)]);
            }
            let width = self.room.0 + if self.stacked { 0 } else { 8 };
            let height =
                self.room.1.min(if self.stacked { usize::MAX } else { 2 * LINE_HEIGHT }) + 2;
            let text = html_lines(&self.bank(travellers));
            let shore = match (self.stacked, place) {
                (true, 0) => r#" VALIGN="BOTTOM""#,
                (true, _) if place + 1 == places.len() => r#" VALIGN="TOP""#,
                _ => "",
            };
            cells.push(format!(r#"<TD WIDTH="{width}" HEIGHT="{height}"{shore}>{text}</TD>"#));
        }
        let between = if self.stacked { "</TR><TR>" } else { "" };
        format!("{TABLE}<TR>{}</TR></TABLE>", cells.join(between))
    }

    fn panels(&self, panels: &[Panel]) -> String {
        let name = |panel: &Panel| {
            format!(r#"<FONT COLOR="{FAINT_TEXT}">{}</FONT>"#, html(&one_line(&panel.name)))
        };
        match panels {
            [] => html(""),
            [only] => self.panel(only),
            _ => {
                let mut table = String::from(TABLE);
                for panel in panels {
                    let (name, value) = (name(panel), self.panel(panel));
                    let _ = write!(
                        table,
                        r#"<TR><TD ALIGN="RIGHT">{name} </TD><TD ALIGN="LEFT">{value}</TD></TR>"#
                    );
                }
                table + "</TABLE>"
            }
        }
    }

    fn panel(&self, panel: &Panel) -> String {
        if !is_board(panel) {
            return html_lines(&self.row(panel));
        }
        let mut table = format!(
            r#"<TABLE BORDER="0" CELLBORDER="1" CELLSPACING="0" CELLPADDING="1" COLOR="{GREY}">"#
        );
        for row in &panel.rows {
            table.push_str("<TR>");
            for cell in row {
                let _ =
                    write!(table, r#"<TD WIDTH="{}">{}</TD>"#, self.room.0, html(&one_line(cell)));
            }
            table.push_str("</TR>");
        }
        table + "</TABLE>"
    }

    fn row(&self, panel: &Panel) -> Vec<String> {
        wrapped(&panel.rows.concat().join(if self.spaced { " " } else { "" }), TEXT_COLUMNS)
    }
}

/// Names the members of a numbered group once: `wife_0 wife_2` becomes `wife_0,2`.
pub(super) fn folded(travellers: &str) -> String {
    let (mut text, mut last_group) = (String::new(), None);
    for word in travellers.split(' ') {
        let member = word.rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok());
        match member {
            Some((group, number)) if Some(group) == last_group => text.extend([",", number]),
            _ => text.extend([if text.is_empty() { "" } else { " " }, word]),
        }
        last_group = member.map(|(group, _)| group);
    }
    text
}

fn is_board(panel: &Panel) -> bool {
    panel.rows.len() > 1
}

fn one_line(text: &str) -> String {
    wrapped(text, TEXT_COLUMNS).join(" ")
}

fn larger(a: (usize, usize), b: (usize, usize)) -> (usize, usize) {
    (a.0.max(b.0), a.1.max(b.1))
}
