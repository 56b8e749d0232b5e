//! From a folded graph back to the real states that some solutions pass.

use super::set::Solutions;
use crate::analysis::Filter;
use crate::{Limits, Pacer, Result, StateGraph};

/// A graph of real states that holds every solution of a folded `graph` which `filter` keeps. It
/// has only the classes that those could pass, so it is often far smaller than the whole puzzle's.
pub fn unfolded<X>(graph: &StateGraph, filter: &Filter<X>, limits: &Limits) -> Result<StateGraph> {
    let pacer = &Pacer::new(limits);
    let classes = Solutions::in_this_graph(graph, &filter.for_classes(), pacer)?;
    if classes.region().is_covered {
        return graph.real_part(classes.region().open_set(), pacer);
    }
    let mut real = graph.real_part(&(0..graph.state_count()).collect(), pacer)?;
    real.cut_off = (0..real.state_count())
        .filter(|&state| graph.is_cut_off(real.class_ids[state].into()))
        .collect();
    Ok(real)
}
