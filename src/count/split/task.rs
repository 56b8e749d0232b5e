//! A part of a count as text, for another process or machine to work out.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::plan::{PartName, Split};
use super::seal::{seal, unseal};
use crate::count::crossings::Crossings;
use crate::count::links::Links;
use crate::{Error, Limits, Pacer, Result};

#[derive(Serialize, Deserialize)]
pub(super) struct Task<'a> {
    pub split: Cow<'a, Split>,
    pub name: PartName,
    pub most_cuts: usize,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reply {
    pub name: PartName,
    /// `None` if the part was too large.
    pub found: Option<Crossings>,
}

/// Works out a `task` that was handed out by way of [`Limits::share_parts`], and gives the reply.
///
/// A part that does not fit in memory is no error: the reply asks for it to be cut again.
pub fn part(task: &str, limits: &Limits) -> Result<String> {
    let Task { split, name, most_cuts } = unseal(task).ok_or_else(not_ours)?;
    let pacer = &Pacer::new(limits);
    let network = split.network.network(pacer)?;
    let found = split.count(&Links::of(&network, pacer)?, (&name, most_cuts), pacer)?;
    Ok(seal(&Reply { name, found }))
}

pub(super) fn not_ours() -> Error {
    Error::input(
        "a part of a count was changed on its way, or is from another version of stategraph",
    )
}
