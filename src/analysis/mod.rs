//! Distances, statuses and solutions of a state graph.

pub(crate) mod blocks;
