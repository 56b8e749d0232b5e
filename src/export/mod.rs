//! Writes a state graph for other tools.
//!
//! Every writer streams, in large blocks, so its output needs no buffer.

mod chunks;
mod csv;
mod dot;
mod format;
mod frame;
mod graphml;
mod graphviz;
mod json;
mod matrix;
mod page;
mod pieces;
mod rows;
mod through;
mod typed;

pub use csv::{CsvOptions, moves_csv, states_csv};
pub use dot::dot;
pub use format::{ExportOptions, Format};
pub use frame::free_names;
pub(crate) use frame::{Frame, Series};
pub use graphml::graphml;
pub(crate) use graphviz::{Graphviz, springs_are_missing};
pub use json::json;
pub(crate) use json::{members, push_string};
pub use matrix::{SparseMatrix, adjacency};
pub use page::page;
pub(crate) use pieces::{Put, put};
pub(crate) use rows::{Escape, RowWriter};
pub(crate) use through::{per_move_csv, per_state_csv};
pub use typed::{Cells, TypedColumn, move_columns, state_columns};

pub use crate::view::{Color, Direction, Labels, Layout, PictureOptions as DotOptions, View};
