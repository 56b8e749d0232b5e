//! Draws a state as an HTML label: a river with its banks and boat, a board, or text.

use std::fmt::Write;

use super::attributes::hex;
use super::escape::{html, html_lines};
use crate::graph::{Board, Panel, Scene};
use crate::view::{
    BOARD_MARGIN, BOAT, Badge, Badges, FAINT_TEXT, GREY, LINE_HEIGHT, Staging, TEXT_COLUMNS, WATER,
    WATER_WIDTH, is_board, shortened, under_board, under_river, wrapped,
};

pub(super) const TABLE: &str = r#"<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1">"#;

impl Staging {
    /// The state, as the inside of an HTML label. What is on a board as it was `before` is paler.
    pub(super) fn html(&self, scene: &Scene, before: Option<&Scene>) -> String {
        match scene {
            Scene::Text(text) => html_lines(&wrapped(text, TEXT_COLUMNS)),
            Scene::River { places, boat, variables } if variables.is_empty() => {
                self.river(places, *boat)
            }
            Scene::River { places, boat, variables } => {
                above(self.river(places, *boat), 0, &under_river(variables))
            }
            Scene::Board(board) => {
                let pale = match before {
                    Some(Scene::Board(before)) => board.unchanged_since(before),
                    _ => Vec::new(),
                };
                above(self.board(board, &pale), BOARD_MARGIN, &under_board(board))
            }
            Scene::Panels(panels) => self.panels(panels),
        }
    }

    fn river(&self, places: &[(String, Vec<String>)], boat: usize) -> String {
        let water = |has_boat: bool| {
            let size = if self.stacked { 13 } else { 18 };
            let boat = format!(
                r#"<FONT POINT-SIZE="{size}">{}</FONT>"#,
                if has_boat { BOAT } else { " " }
            );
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
            let text = match &self.badges {
                Some(badges) => seats(badges, travellers),
                None => html_lines(&self.bank(travellers)),
            };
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

    fn board(&self, board: &Board, pale: &[bool]) -> String {
        let ((across, down), (width, height)) = (board.size(), self.room);
        let mut table = String::from(r#"<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="0">"#);
        for row in 0..down {
            table.push_str("<TR>");
            for column in 0..across {
                let (square, is_pale) =
                    (board.square(row, column), pale.get(row * across + column) == Some(&true));
                let square = if is_pale { square.paler() } else { square };
                let _ = write!(table, r#"<TD WIDTH="{width}" HEIGHT="{height}""#);
                if let Some(fill) = square.fill {
                    let _ = write!(table, r#" BGCOLOR="{}""#, hex(fill));
                }
                let sides: String = "LTRB"
                    .chars()
                    .zip(square.sides)
                    .filter_map(|(side, is)| is.then_some(side))
                    .collect();
                if !sides.is_empty() {
                    let _ = write!(table, r#" BORDER="1" COLOR="{}""#, hex(square.pen));
                }
                if (1..4).contains(&sides.len()) {
                    let _ = write!(table, r#" SIDES="{sides}""#);
                }
                let _ = match html(&shortened(square.caption)) {
                    _ if square.caption.is_empty() => write!(table, "></TD>"),
                    text if square.is_dark() => {
                        write!(table, r#"><FONT COLOR="white">{text}</FONT></TD>"#)
                    }
                    text if is_pale => {
                        write!(table, r#"><FONT COLOR="{FAINT_TEXT}">{text}</FONT></TD>"#)
                    }
                    text => write!(table, ">{text}</TD>"),
                };
            }
            table.push_str("</TR>");
        }
        table + "</TABLE>"
    }

    fn panels(&self, panels: &[Panel]) -> String {
        let name = |panel: &Panel| {
            format!(r#"<FONT COLOR="{FAINT_TEXT}">{}</FONT>"#, html(&shortened(&panel.name)))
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
                    write!(table, r#"<TD WIDTH="{}">{}</TD>"#, self.room.0, html(&shortened(cell)));
            }
            table.push_str("</TR>");
        }
        table + "</TABLE>"
    }
}

fn seats(badges: &Badges, travellers: &[String]) -> String {
    let (width, height) = Badges::SIZE;
    let seat = |seat: Option<Badge>| {
        let rest = seat.map_or(">".into(), |(text, fill)| {
            format!(r#" BGCOLOR="{}"><FONT POINT-SIZE="12">{text}</FONT>"#, hex(fill))
        });
        format!(r#"<TD WIDTH="{width}" HEIGHT="{height}"{rest}</TD>"#)
    };
    let rows = badges.seated(travellers).into_iter().map(|row| row.into_iter().map(seat).collect());
    let rows = rows.collect::<Vec<String>>().join("</TR><TR>");
    format!(r#"<TABLE BORDER="0" CELLSPACING="1" CELLPADDING="0"><TR>{rows}</TR></TABLE>"#)
}

/// A table with a margin round it, and any lines of text under it.
fn above(table: String, margin: usize, lines: &[String]) -> String {
    let under = if lines.is_empty() {
        String::new()
    } else {
        format!("<TR><TD>{}</TD></TR>", html_lines(lines))
    };
    format!(r#"{TABLE}<TR><TD CELLPADDING="{margin}">{table}</TD></TR>{under}</TABLE>"#)
}
