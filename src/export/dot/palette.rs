//! Colours from a scale, as Graphviz attributes.

use std::fmt::Write;

use petgraph::graph::NodeIndex;

use super::attributes::hex;
use super::escape::html;
use crate::view::{Colouring, FAINT_TEXT, Line, Look, NO_VALUE, blend, shade};

const WHITE: [u8; 3] = [0xFF; 3];

fn colour_at(level: Option<f32>) -> [u8; 3] {
    level.map_or(NO_VALUE, shade)
}

/// A state as a box. With a scale its outline still shows its status, and its fill is pale enough
/// to write on.
pub(super) fn box_in(colouring: Option<&Colouring>, state: NodeIndex, look: Look) -> String {
    let Some(colouring) = colouring else { return look.as_box() };
    let colour = colour_at(colouring.level(state));
    look.as_box_of(&hex(blend(colour, WHITE, 0.55)), &hex(colour))
}

impl Colouring<'_> {
    pub(super) fn of_state(&self, state: NodeIndex) -> String {
        hex(colour_at(self.level(state)))
    }

    /// A line takes the colour that lies between those of its ends.
    pub(super) fn of_line(&self, line: Line) -> String {
        let ends = self.level(line.source).zip(self.level(line.target));
        hex(colour_at(ends.map(|(a, b)| (a + b) / 2.0)))
    }

    /// The attributes of a line whose width shows its share, if that is what is shown.
    pub(super) fn by_share(&self, line: Line, thinnest: f32) -> Option<String> {
        const WIDEST: f32 = 9.0;
        let share =
            self.share(line.forth)? + line.back.and_then(|it| self.share(it)).unwrap_or(0.0);
        let (colour, width) = match share {
            0.0 => (blend(NO_VALUE, WHITE, 0.3), 0.6 * thinnest),
            _ => (shade(share), thinnest + share * (WIDEST - thinnest)),
        };
        Some(format!(r#"color="{}", penwidth={width:.2}, "#, hex(colour)))
    }

    /// The scale as a table: a bar of colours, with its ticks under it.
    pub(super) fn legend(&self, scale: f32) -> String {
        const CELLS: usize = 41;
        const CELLS_A_TICK: usize = 7;
        let (width, height) = ((7.0 * scale).round(), (11.0 * scale).round());
        let cell = |colour: &str| {
            format!(r#"<TD WIDTH="{width}" HEIGHT="{height}" BGCOLOR="{colour}"></TD>"#)
        };
        let margin = cell("white").repeat(CELLS_A_TICK / 2);
        let bar: String =
            (0..CELLS).map(|it| cell(&hex(shade(it as f32 / (CELLS - 1) as f32)))).collect();
        let none = self.no_value.map_or(String::new(), |meaning| {
            format!("{}<TD> {meaning}</TD>", cell(&hex(NO_VALUE)).repeat(2))
        });
        let (mut ticks, mut filled) = (String::new(), 0);
        for (level, text) in &self.ticks {
            let first = (level * (CELLS - 1) as f32).round() as usize;
            if first > filled {
                let _ = write!(ticks, r#"<TD COLSPAN="{}"></TD>"#, first - filled);
            }
            filled = first.max(filled) + CELLS_A_TICK;
            let text = format!(r#"<FONT COLOR="{FAINT_TEXT}">{}</FONT>"#, html(text));
            let _ = write!(ticks, r#"<TD COLSPAN="{CELLS_A_TICK}" CELLPADDING="2">{text}</TD>"#);
        }
        format!(
            "<TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"0\">\
             <TR><TD>{}</TD>{margin}{bar}{margin}{none}</TR><TR><TD></TD>{ticks}</TR></TABLE>",
            self.title
        )
    }
}
