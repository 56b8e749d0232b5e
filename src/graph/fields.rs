//! The names of the fields that exports write and imports read back.

/// What every export says of a state, before its state columns.
pub(crate) const STATE_FIELDS: [&str; 6] =
    ["id", "label", "status", "depth", "to_goal", "on_shortest"];

// Only a partial graph has these.
pub(crate) const CUT_OFF: &str = "cut_off";
pub(crate) const TARGET_CUT_OFF: &str = "target_cut_off";

// And only a folded one has these.
pub(crate) const CLASS_SIZE: &str = "class_size";
pub(crate) const CIRCLES: &str = "circles";
pub(crate) const WAYS: &str = "ways";
