//! Counts the solutions of a state graph.
