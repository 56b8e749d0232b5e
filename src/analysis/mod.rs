//! Distances, statuses and solutions of a state graph.
