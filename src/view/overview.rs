//! A graph of any size as a table: one box for each depth and status, with its number of states.

use std::collections::BTreeSet;
use std::ops::Range;

use petgraph::graph::NodeIndex;

use super::heading::Heading;
use super::lettering::round_up;
use super::look::Look;
use super::selection::Selection;
use crate::analysis::Status;
use crate::text::grouped;
use crate::{Pacer, Result};

/// A deeper graph has several depths in each box.
pub(crate) const MOST_STEPS: usize = 36;
const MOST_BANDS: usize = 12;
/// The rows of boxes. From `FIRST_LOST` on, no goal can be reached.
pub(crate) const LANES: [(Status, Look, &str); 6] = [
    (Status::Goal, Look::Goal, "goal"),
    (Status::Live, Look::Shortest, "live"),
    (Status::DeadEnd, Look::DeadEnd, "dead end"),
    (Status::Open, Look::Open, "open"),
    (Status::Dead, Look::Dead, "dead"),
    (Status::Stuck, Look::Stuck, "stuck"),
];
const FIRST_LOST: usize = 4;

/// One depth, or one band of them.
#[derive(Clone, Default)]
pub(crate) struct Band {
    pub depths: Range<usize>,
    pub states: [usize; LANES.len()],
    /// The moves from each lane to each lane of the next step.
    pub onward: [[usize; LANES.len()]; LANES.len()],
    /// The moves that give up the last chance of a goal.
    pub fatal: usize,
}

pub(crate) struct Overview {
    pub steps: Vec<Band>,
    depths_a_step: usize,
    pub across: bool,
}

impl Overview {
    pub fn new(selection: &Selection, across: bool, pacer: &Pacer) -> Result<Self> {
        let pacer = &pacer.pass("counting states by depth", selection.end());
        let depths = selection.layer_count();
        let depths_a_step =
            if depths <= MOST_STEPS { 1 } else { round_up(depths.div_ceil(MOST_BANDS)) };
        let lane = |state: NodeIndex| {
            let status = selection.analysis.status(state);
            LANES.iter().position(|lane| lane.0 == status).expect("every status has a lane")
        };
        let mut steps = Vec::new();
        // The first goal opens a band, so that the ruler shows its depth and an arrow leads to it.
        let first_goal = selection.analysis.summary().shortest_length.filter(|&goal| goal < depths);
        let bounds: BTreeSet<_> =
            (0..depths).step_by(depths_a_step).chain(first_goal).chain([depths]).collect();
        for (&first, &end) in bounds.iter().zip(bounds.iter().skip(1)) {
            let ids = selection.layer(first).start..selection.layer(end - 1).end;
            let mut step = Band { depths: first..end, ..Band::default() };
            for (state, _) in selection.states_in(ids.clone()) {
                pacer.tick(1)?;
                let from = lane(state);
                step.states[from] += 1;
                for (_, target) in selection.moves_from(state) {
                    let to = lane(target);
                    step.onward[from][to] += usize::from(target.index() >= ids.end);
                    step.fatal += usize::from(is_fatal(from, to));
                }
            }
            steps.push(step);
        }
        Ok(Self { steps, depths_a_step, across })
    }

    fn has_fatal_moves(&self) -> bool {
        self.steps.iter().any(|step| step.fatal > 0)
    }

    /// The rows in use: a lane of boxes, or `None` for the counts of fatal moves.
    pub fn rows(&self) -> Vec<Option<usize>> {
        let is_used = |&lane: &usize| self.steps.iter().any(|step| step.states[lane] > 0);
        let mut rows: Vec<_> = (0..FIRST_LOST).filter(is_used).map(Some).collect();
        rows.extend(self.has_fatal_moves().then_some(None));
        rows.extend((FIRST_LOST..LANES.len()).filter(is_used).map(Some));
        rows
    }

    /// The depths of a step, as the ruler shows them.
    pub fn mark(&self, step: usize) -> String {
        let Range { start: first, end } = self.steps[step].depths;
        match end - 1 {
            last if last == first => grouped(first),
            last => format!("{}–{}", grouped(first), grouped(last)),
        }
    }

    pub fn heading<'a>(&self, selection: &Selection<'a>) -> Heading<'a> {
        let depth = match self.depths_a_step {
            1 => "one depth".into(),
            depths => format!("up to {} depths", grouped(depths)),
        };
        let mut left_out = vec![format!(
            "Single states are left out: each box counts those of {depth} and one status."
        )];
        left_out.extend(selection.left_out());
        let mut key =
            vec!["Depth is moves from the start.".into(), "Arrows: moves that lead deeper.".into()];
        if self.has_fatal_moves() {
            key.push("After a fatal move no goal can be reached.".into());
        }
        let scale = (self.steps.len() as f32 / 20.0).max(1.0);
        let scale = if self.across { scale } else { 1.0 };
        Heading::new(selection.analysis, key, left_out, scale)
    }
}

pub(crate) fn is_fatal(from: usize, to: usize) -> bool {
    from < FIRST_LOST && LANES[from].0 != Status::Open && to >= FIRST_LOST
}
