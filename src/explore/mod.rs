//! The search that builds every graph, and a puzzle's rules compiled for it.
//!
//! States are packed into bits and taken from the breadth-first queue a batch at a time. The rules
//! run over a whole batch by columns, the successors are looked up in an index, and the moves go
//! into the petgraph graph. With several threads the three stages overlap.

mod candidates;
mod captions;
mod columns;
mod entry;
mod expand;
mod fold;
mod guards;
mod packing;
mod pipeline;
mod plan;
mod portrayal;
mod probe;
mod rows;
mod search;
mod states;
mod stepper;

pub(crate) use rows::Rows;
pub(crate) use search::{Found, Space, search, search_in_parallel};
pub(crate) use stepper::{Attempt, Stepper};
