//! Files as people save them and expect them: reading text and tables, and replacing safely.

pub(crate) mod formula;
pub(crate) mod leftovers;
pub(crate) mod output;
pub(crate) mod read;
pub(crate) mod sheet;
