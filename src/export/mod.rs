//! Writes a state graph for other tools.

mod chunks;
mod pieces;
