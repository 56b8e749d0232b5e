//! Writes a state graph for other tools.
//!
//! Every writer streams, in large blocks, so its output needs no buffer.

mod chunks;
pub(crate) mod columns;
pub(crate) mod csv;
mod dot;
mod graphml;
pub(crate) mod json;
pub(crate) mod pieces;
mod rows;

pub use columns::free_names;
pub use csv::{CsvOptions, moves_csv, states_csv};
pub use dot::{Direction, DotOptions, Labels, Layout, View, dot};
pub use graphml::graphml;
pub use json::json;
