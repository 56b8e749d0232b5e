//! Puzzle files, and the puzzles that they describe.
