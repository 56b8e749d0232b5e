//! Reads `[show]`: a state as a board, and as a line of text.

use std::sync::Arc;

use foldhash::HashMap;

use super::lowering::Lowering;
use super::phrase::Phrase;
use super::table::{Entry, Read, Table};
use crate::expr::{Abort, Expr, Fallible, Mistake, Operand, Span, Term, Unroller};
use crate::graph::{Board, BoardStyle};
use crate::text::quoted;

const MOST_BYTES: usize = 100_000;

#[derive(Default)]
pub(crate) struct Show {
    /// Without one, a label is the puzzle's variables.
    pub label: Option<Phrase>,
    /// Whether the label was written out, and so may say what the board does not.
    pub is_label_own: bool,
    rows: Vec<BoardRow>,
    style: Arc<BoardStyle>,
}

enum BoardRow {
    Cells(Vec<Phrase>),
    /// Each character is a cell.
    Text(Phrase),
}

impl BoardRow {
    fn phrases(&self) -> &[Phrase] {
        match self {
            Self::Cells(cells) => cells,
            Self::Text(text) => std::slice::from_ref(text),
        }
    }
}

impl Show {
    pub(super) fn read(lowering: &mut Lowering, file: Table) -> Read<Fallible<Self>> {
        let Some(table) = file.get("show").map(Entry::table).transpose()? else {
            return Ok(Fallible::sure(Self::default()));
        };
        table.allow(&["board", "colors", "joined", "captions", "label"])?;
        let flag = |key, default| table.get(key).map_or(Ok(default), Entry::flag);
        let style = Arc::new(BoardStyle {
            colours: table
                .get("colors")
                .map_or(Ok(HashMap::default()), |it| colours(lowering, it))?,
            is_joined: flag("joined", false)?,
            has_captions: flag("captions", true)?,
        });
        let board = table.get("board").map(|board| lowering.expr(board)).transpose()?;
        let label = table.get("label");
        let keeps_label = label.is_some_and(|label| matches!(label.flag(), Ok(false)));
        let label =
            label.filter(|_| !keeps_label).map(|it| lowering.template(&it.text()?)).transpose()?;
        lowering.unroller.checked(Self::default(), |unroller| {
            let rows = board.as_ref().map_or(Ok(Vec::new()), |board| rows(board, unroller))?;
            let line = match &label {
                Some(label) => {
                    Some(Phrase::of(&unroller.value(label)?, "a label", unroller, label.span)?)
                }
                None => (!keeps_label && !rows.is_empty()).then(|| on_one_line(&rows, unroller)),
            };
            Ok(Self { label: line, is_label_own: label.is_some(), rows, style })
        })
    }

    /// The terms that [`board`](Self::board) needs the values of, if there is a board.
    pub fn board_terms(&self) -> Option<impl Iterator<Item = Term>> {
        (!self.rows.is_empty())
            .then(|| self.rows.iter().flat_map(BoardRow::phrases).flat_map(Phrase::terms))
    }

    pub fn board(&self, mut values: impl Iterator<Item = i64>, line: Option<String>) -> Board {
        let cells = |row: &BoardRow| match row {
            BoardRow::Cells(cells) => cells.iter().map(|cell| cell.filled(&mut values)).collect(),
            BoardRow::Text(text) => text.filled(&mut values).chars().map(String::from).collect(),
        };
        Board { rows: self.rows.iter().map(cells).collect(), line, style: self.style.clone() }
    }
}

fn rows(board: &Expr, unroller: &mut Unroller) -> Result<Vec<BoardRow>, Abort> {
    let (span, mut size) = (board.span, 0);
    let not_rows = |value: &Operand| {
        Mistake::new(
            span,
            format!(
                "`board` must be a list of rows, each a list or a text, but here is {}",
                value.kind()
            ),
        )
        .help("a board of one row is `[row]`, and `text.splitlines()` gives the rows of a text")
    };
    let rows = match unroller.value(board)? {
        Operand::List(rows) => rows,
        other => return Err(not_rows(&other).into()),
    };
    let phrase = |value: &Operand, unroller: &mut Unroller| -> Result<_, Abort> {
        Ok(Phrase::of(&unroller.joined([value], span)?, "a cell of a board", unroller, span)?)
    };
    let mut read = Vec::new();
    for row in &rows.items {
        read.push(match row {
            Operand::Number(_) => return Err(not_rows(row).into()),
            _ if row.is_text() => BoardRow::Text(phrase(row, unroller)?),
            _ => {
                let cells = unroller.items(row, span)?;
                BoardRow::Cells(
                    cells
                        .items
                        .iter()
                        .map(|cell| phrase(cell, unroller))
                        .collect::<Result<_, _>>()?,
                )
            }
        });
        size += 1 + read.last().map_or(0, |row| row.phrases().iter().map(Phrase::longest).sum());
        if size > MOST_BYTES {
            return Err(Mistake::too_large(span, MOST_BYTES, "bytes in a board").into());
        }
    }
    Ok(read)
}

/// As in `AB./C.D`, or `10 11 / 12 .` where cells need spaces between them.
fn on_one_line(rows: &[BoardRow], unroller: &Unroller) -> Phrase {
    let is_compact = rows.iter().all(|row| match row {
        BoardRow::Cells(cells) => cells.iter().all(|cell| cell.is_one_character(&unroller.program)),
        BoardRow::Text(_) => true,
    });
    let (between_rows, between_cells) = if is_compact { ("/", "") } else { (" / ", " ") };
    let mut line = Phrase::default();
    for (number, row) in rows.iter().enumerate() {
        line.text += if number > 0 { between_rows } else { "" };
        for (column, cell) in row.phrases().iter().enumerate() {
            line.text += if column > 0 { between_cells } else { "" };
            line.append(cell);
        }
    }
    line
}

/// A dict from text to colour, or a TOML table of them.
fn colours(lowering: &mut Lowering, entry: Entry) -> Read<HashMap<String, [u8; 3]>> {
    if entry.is_table() {
        let each = |it: Entry| Ok((it.key.into(), colour(it.string()?, it.span())?));
        return entry.table()?.entries().map(each).collect();
    }
    let Operand::Dict(dict) = lowering.constant(entry)? else {
        return Err(entry.must_be("a dict from text to colour, as in `\"{'A': 'red'}\"`"));
    };
    let pairs = dict.keys.items.iter().zip(&dict.values.items);
    pairs.map(|(text, name)| Ok((text.to_text(), colour(&name.to_text(), entry.span())?))).collect()
}

/// A translucent colour is as it looks on white.
fn colour(name: &str, span: Span) -> Read<[u8; 3]> {
    let [red, green, blue, opacity] = csscolorparser::parse(name)
        .map_err(|_| {
            Mistake::new(span, format!("{} is not a CSS colour", quoted(name)))
                .help("write a name such as `gold`, or `#ffd700`")
                .suggest(name, csscolorparser::NAMED_COLORS.keys().map(|known| known.as_str()))
        })?
        .to_rgba8();
    Ok([red, green, blue].map(|it| 255 - (u32::from(255 - it) * u32::from(opacity) / 255) as u8))
}
