//! Nodes whose names suggest that they were meant as one.

use std::hash::BuildHasher;

use super::network::Network;
use super::stored::Texts;
use crate::text::{fold, quoted};
use crate::{Limits, Result};

/// A complaint about a whole number that is also written as a float, if there is one.
pub(super) fn number_written_twice(network: &Network) -> Option<String> {
    network.names().iter().find_map(|name| {
        let (whole, zeros) = name.rsplit_once(['.', ','])?;
        let is_float = matches!(zeros, "0" | "00") && whole.parse::<i128>().is_ok();
        network.find(is_float.then_some(whole)?)?;
        Some(format!(
            "`{whole}` and `{name}` could be one node or two; write them alike, or rename one\n\
             pandas writes whole numbers as floats in a column with a gap, unless it is astype(\"Int64\")."
        ))
    })
}

/// A note on two nodes that were probably meant as one, if there are any.
pub(super) fn look_alikes(names: &Texts, limits: &Limits) -> Result<Option<String>> {
    limits.check_memory(names.len() * size_of::<(u64, usize)>())?;
    let hasher = foldhash::quality::FixedState::default();
    let mut hashes: Vec<_> =
        names.iter().map(|name| hasher.hash_one(fold(name))).zip(0..).collect();
    hashes.sort_unstable();
    let pairs = hashes.windows(2).filter(|pair| pair[0].0 == pair[1].0);
    let pairs = pairs.map(|pair| (pair[0].1, pair[1].1));
    let first = pairs.filter(|&(a, b)| fold(names.get(a)) == fold(names.get(b))).min();
    Ok(first.map(|(a, b)| {
        let (a, b) = (quoted(names.get(a)), quoted(names.get(b)));
        format!(
            "{a} and {b} are two nodes, though they differ only in case, spacing or character form"
        )
    }))
}
