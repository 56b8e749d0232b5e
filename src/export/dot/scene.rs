//! Draws a state as an HTML label: a river with its banks and boat, a board, or text.

use std::fmt::Write;

use super::escape::{html, html_lines};
use crate::graph::{Panel, Scene};
use crate::view::{
    BOAT, FAINT_TEXT, GREY, LINE_HEIGHT, Staging, TEXT_COLUMNS, WATER, WATER_WIDTH, is_board,
    shortened, wrapped,
};

pub(super) const TABLE: &str = r#"<TABLE BORDER="0" CELLSPACING="0" CELLPADDING="1">"#;

impl Staging {
    /// The state, as the inside of an HTML label.
    pub(super) fn html(&self, scene: &Scene) -> String {
        match scene {
            Scene::Text(text) => html_lines(&wrapped(text, TEXT_COLUMNS)),
            Scene::River { places, boat } => self.river(places, *boat),
            Scene::Panels(panels) => self.panels(panels),
        }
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
