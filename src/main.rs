//! The `stategraph` command.

fn main() {}
