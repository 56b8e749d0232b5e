//! The state graph, and the toolkit that its analyses and counts share.

mod blocks;
mod builder;
mod cost;
mod counts;
mod dijkstra;
mod extent;
pub(crate) mod fields;
mod folding;
mod index;
mod lists;
mod matching;
mod moves;
mod omitted;
mod product;
mod state_graph;
mod states;

pub(crate) use blocks::BlockChain;
pub(crate) use builder::{GraphBuilder, Round};
pub use cost::{Cost, Decimal, NotACost, Total};
pub(crate) use counts::{Counts, RowRun, Transfer};
pub(crate) use dijkstra::{Queue, RadixHeap, dijkstra};
pub(crate) use folding::Folding;
pub(crate) use index::{Index, Keys};
pub(crate) use lists::Lists;
pub use moves::{MoveId, Moves};
pub(crate) use moves::{MoveTable, NameId};
pub(crate) use product::Product;
pub use state_graph::{About, StateGraph};
pub(crate) use states::{Board, BoardStyle, Forbidden, Labeller, Panel, Scene, States};
pub use states::{Column, Value};
