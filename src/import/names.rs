//! The names of nodes: numbering them, and finding those that were likely meant as one.

use std::hash::BuildHasher;

use super::edges::BATCH;
use super::stored::Texts;
use crate::explore::Rows;
use crate::graph::{Index, Keys};
use crate::text::{fold, quoted};
use crate::{Pacer, Result};

/// Distinct names, in order of first mention.
#[derive(Default)]
pub(super) struct NodeNames {
    pub texts: Texts,
    index: Index,
}

impl NodeNames {
    pub fn find(&self, name: &str) -> Option<u32> {
        self.index.find(name, |id| self.texts.get(id))
    }

    /// The number of each of `names`, which are added if they are new.
    pub fn number(&mut self, names: &Texts, pacer: &Pacer) -> Result<Vec<u32>> {
        self.texts.reserve_like(names, pacer)?;
        let mut nodes = vec![0; names.len()];
        self.index.add((&mut self.texts, names), &mut nodes, |node, id| *node = id, pacer)?;
        Ok(nodes)
    }
}

/// The names that are known, and some that arrive.
impl Keys for (&mut Texts, &Texts) {
    type Key = str;

    #[inline(always)]
    fn known(&self, id: usize) -> &str {
        self.0.get(id)
    }

    #[inline(always)]
    fn arrival(&self, position: usize) -> &str {
        self.1.get(position)
    }

    fn keep(&mut self, position: usize, _: usize) {
        self.0.push(self.1.get(position));
    }

    #[inline(always)]
    fn prefetch(&self, likely: impl Fn(usize) -> usize) {
        self.0.prefetch(likely(14) as u32, likely(6) as u32);
    }
}

/// A complaint about a whole number that is also written as a float, if there is one.
pub(super) fn number_written_twice(names: &NodeNames) -> Option<String> {
    names.texts.iter().find_map(|name| {
        let (whole, zeros) = name.rsplit_once(['.', ','])?;
        let is_float = matches!(zeros, "0" | "00") && whole.parse::<i128>().is_ok();
        names.find(is_float.then_some(whole)?)?;
        Some(format!(
            "`{whole}` and `{name}` could be one node or two; write them alike, or rename one\n\
             pandas writes whole numbers as floats in a column with a gap, unless it is astype(\"Int64\")."
        ))
    })
}

/// A note on two nodes that were probably meant as one, if there are any.
pub(super) fn look_alikes(names: &Texts, pacer: &Pacer) -> Result<Option<String>> {
    let hash = |node| foldhash::quality::FixedState::default().hash_one(fold(names.get(node)));
    let (mut hashes, mut firsts, mut first) = (Rows::new(1, 64), Vec::new(), None);
    for nodes in (0..names.len()).step_by(BATCH).map(|node| node..names.len().min(node + BATCH)) {
        let (batch, mut ids): (Vec<_>, _) =
            (nodes.clone().map(hash).collect(), vec![0; nodes.len()]);
        pacer
            .poll()
            .and_then(|()| hashes.add(&batch, 1, &mut ids, |it, id| *it = id as usize, pacer))?;
        for (node, id) in nodes.zip(ids) {
            match firsts.get(id) {
                None => firsts.push(node),
                Some(&twin) if fold(names.get(twin)) != fold(names.get(node)) => {}
                Some(&twin) => first = first.into_iter().chain([(twin, node)]).min(),
            }
        }
    }
    Ok(first.map(|(a, b)| {
        let (a, b) = (quoted(names.get(a)), quoted(names.get(b)));
        format!(
            "{a} and {b} are two nodes, though they differ only in case, spacing or character form"
        )
    }))
}
