//! Boards as text, side by side, each under a caption.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::graph::Board;
use crate::text::one_line;

const PAGE_WIDTH: usize = 86;
const GAP: usize = 3;

/// The lines of each frame.
#[derive(Default)]
pub(super) struct Storyboard(Vec<Vec<String>>);

impl Storyboard {
    pub fn push(&mut self, caption: &str, board: Option<Board>) {
        let mut lines = vec![caption.to_owned()];
        if let Some(board) = board {
            let widest =
                board.rows.iter().flatten().map(|cell| one_line(cell).width()).max().unwrap_or(0);
            let are_letters = board.rows.iter().flatten().all(|cell| cell.chars().count() <= 1);
            let padded = |cell: &String| " ".repeat(widest - one_line(cell).width()) + cell;
            let row = |cells: &Vec<String>| {
                cells.iter().map(padded).collect::<Vec<_>>().join(if are_letters {
                    ""
                } else {
                    " "
                })
            };
            lines.extend(board.rows.iter().map(row).chain(board.line.clone()));
        }
        self.0.push(lines.iter().map(|line| one_line(line).into()).collect());
    }
}

impl fmt::Display for Storyboard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let width = self.0.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + GAP;
        for (number, frames) in self.0.chunks(((PAGE_WIDTH + GAP) / width).max(1)).enumerate() {
            f.write_str(if number > 0 { "\n" } else { "" })?;
            for row in 0..frames.iter().map(Vec::len).max().unwrap_or(0) {
                let texts = frames.iter().map(|frame| frame.get(row).map_or("", String::as_str));
                let line: String =
                    texts.map(|text| text.to_owned() + &" ".repeat(width - text.width())).collect();
                writeln!(f, "{}", format!("  {line}").trim_end())?;
            }
        }
        Ok(())
    }
}
