//! Folds a puzzle's graph by its symmetries, and unfolds parts of it again.
//!
//! Each successor is replaced by the least of its images before it is numbered, so the search goes
//! through one state of each class. That is right only if the symmetries are true ones. They are
//! proved so from the rules where that can be done, and are otherwise tried in every state.

mod classes;
mod generators;
mod group;
mod lookup;
mod permutations;
mod proof;
mod trial;

pub(super) use classes::explore_folded;
