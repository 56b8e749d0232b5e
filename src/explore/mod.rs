//! Enumerates the states of a puzzle into a graph.
