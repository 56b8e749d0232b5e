//! Colour as a measure of each state: its values, its scale and its legend.

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use petgraph::graph::{EdgeIndex, NodeIndex};

use super::lettering::{roughly, round_up};
use super::look::blend;
use super::options::{Color, View};
use super::selection::Selection;
use crate::analysis::{Analysis, Filter, Status};
use crate::count::{if_affordable, per_move};
use crate::solutions::Solutions;
use crate::text::{counted, grouped};
use crate::{Error, Pacer, Result};

/// Evenly spaced stops from violet to amber. Each is lighter than the last, which no colour
/// blindness hides, and all show on both white and near-black.
const SCALE: [[u8; 3]; 6] = [
    [0x62, 0x3C, 0xB0],
    [0x33, 0x6E, 0xC9],
    [0x14, 0x97, 0xAB],
    [0x45, 0xB1, 0x6F],
    [0xA9, 0xBC, 0x2C],
    [0xF7, 0xBC, 0x1E],
];
/// The colour of a state that has no value.
pub(crate) const NO_VALUE: [u8; 3] = [0xB4, 0xB8, 0xBE];

/// The colour at `level`, from 0 to 1 along the scale.
pub(crate) fn shade(level: f32) -> [u8; 3] {
    let along = level.clamp(0.0, 1.0) * (SCALE.len() - 1) as f32;
    let stop = (along as usize).min(SCALE.len() - 2);
    blend(SCALE[stop], SCALE[stop + 1], along - stop as f32)
}

pub(crate) struct Colouring<'a> {
    analysis: &'a Analysis<'a>,
    quantity: Quantity,
    /// What the scale measures.
    pub title: &'static str,
    /// Some levels, with the value that each stands for.
    pub ticks: Vec<(f32, String)>,
    /// What it means to have no value, if some state that is shown has none.
    pub no_value: Option<&'static str>,
    /// A sentence that says how the measure differs from the one that was asked for.
    pub caveat: Option<&'static str>,
}

enum Quantity {
    /// With the greatest that is shown.
    Depth(usize),
    ToGoal(usize),
    Solutions(Throughput),
}

/// How many solutions there are, and how many pass each state and make each move.
struct Throughput {
    total: BigUint,
    by_state: Vec<BigUint>,
    by_move: Vec<BigUint>,
    is_of_shortest: bool,
}

impl<'a> Colouring<'a> {
    /// `None` if colour shows status, which is a matter of [looks](super::Look). If counting all
    /// solutions would take more than so many `steps`, the shares are of the shortest.
    pub fn new(
        selection: &Selection<'a>,
        color: Color,
        steps: u64,
        pacer: &Pacer,
    ) -> Result<Option<Self>> {
        let analysis = selection.analysis;
        let (quantity, title, no_value) = match color {
            Color::Status => return Ok(None),
            Color::Depth => {
                (Quantity::Depth(selection.layer_count() - 1), "Moves from the start", "")
            }
            Color::ToGoal => {
                let most = selection.states().filter_map(|state| analysis.to_goal(state)).max();
                let none = if selection.graph.is_complete() {
                    "no way to a goal"
                } else {
                    "none, or not known"
                };
                (Quantity::ToGoal(most.unwrap_or(0) as usize), "Moves to a goal", none)
            }
            Color::Solutions => {
                let counts = Throughput::of(selection, steps, pacer)?;
                let title = match counts.is_of_shortest {
                    true => "Share of the shortest solutions",
                    false => "Share of all solutions",
                };
                (Quantity::Solutions(counts), title, "on none")
            }
        };
        let caveat = matches!(&quantity, Quantity::Solutions(it) if it.is_of_shortest && !shows_only_shortest(selection))
            .then_some("All the solutions would take too long to count, so the shares are of the shortest.");
        let ticks = quantity.ticks();
        let mut colouring = Self { analysis, quantity, title, ticks, no_value: None, caveat };
        pacer.tick(selection.end())?;
        if selection.states().any(|state| colouring.level(state).is_none()) {
            colouring.no_value = Some(no_value);
        }
        Ok(Some(colouring))
    }

    /// Where the state's value lies on the scale, from 0 to 1.
    pub fn level(&self, state: NodeIndex) -> Option<f32> {
        let along = |value: usize, most: usize| value as f32 / most.max(1) as f32;
        match &self.quantity {
            Quantity::Depth(most) => Some(along(self.analysis.graph().depth(state), *most)),
            Quantity::ToGoal(most) => {
                self.analysis.to_goal(state).map(|it| along(it as usize, *most))
            }
            Quantity::Solutions(counts) => {
                let count = &counts.by_state[state.index()];
                (!count.is_zero()).then(|| counts.share(count))
            }
        }
    }

    /// The share of the solutions that make this move, if those are what colour shows.
    pub fn share(&self, edge: EdgeIndex) -> Option<f32> {
        let Quantity::Solutions(counts) = &self.quantity else { return None };
        Some(counts.share(&counts.by_move[edge.index()]))
    }

    /// The state's value, as in `12 moves to a goal`.
    pub fn words(&self, state: NodeIndex) -> String {
        match &self.quantity {
            Quantity::Depth(_) => {
                format!("{} from the start", counted(self.analysis.graph().depth(state), "move"))
            }
            Quantity::ToGoal(_) => {
                match (self.analysis.to_goal(state), self.analysis.status(state)) {
                    (Some(moves), _) => format!("{} to a goal", counted(moves, "move")),
                    (None, Status::Dead | Status::Stuck) => "no way to a goal".into(),
                    (None, _) => "moves to a goal not known".into(),
                }
            }
            Quantity::Solutions(Throughput { total, by_state, is_of_shortest, .. }) => {
                let ending = if *total == 1_u8.into() { "" } else { "s" };
                let kind = if *is_of_shortest { "shortest " } else { "" };
                let (some, all) = (roughly(&by_state[state.index()]), roughly(total));
                format!("on {some} of {all} {kind}solution{ending}")
            }
        }
    }
}

impl Quantity {
    fn ticks(&self) -> Vec<(f32, String)> {
        const PARTS: usize = 4;
        match *self {
            Self::Solutions(_) => (0..=PARTS)
                .map(|it| (it as f32 / PARTS as f32, format!("{}%", it * 100 / PARTS)))
                .collect(),
            Self::Depth(most) | Self::ToGoal(most) => {
                let step = round_up(most.div_ceil(PARTS + 1).max(1));
                // The last round value gives way to the greatest if the two would touch.
                let round = (0..most).step_by(step).filter(|it| 5 * (most - it) >= most);
                round
                    .chain([most])
                    .map(|it| (it as f32 / most.max(1) as f32, grouped(it)))
                    .collect()
            }
        }
    }
}

fn shows_only_shortest(selection: &Selection) -> bool {
    selection.view == View::Shortest
}

impl Throughput {
    fn of(selection: &Selection, steps: u64, pacer: &Pacer) -> Result<Self> {
        let graph = selection.graph;
        graph.require_unfolded("a share of the solutions")?;
        let count = |shortest: bool, pacer: &Pacer| {
            let solutions =
                Solutions::in_this_graph(graph, &Filter { shortest, ..Filter::default() }, pacer)?;
            match solutions.region().is_covered {
                true => per_move(solutions.region(), pacer),
                false => Err(Error::input(
                    "the graph is partial, so the shares of its solutions are not known",
                )),
            }
        };
        let all = match shows_only_shortest(selection) {
            true => None,
            false => if_affordable(count(false, &pacer.allowing(steps)))?,
        };
        let is_of_shortest = all.is_none();
        let by_move = all.map_or_else(|| count(true, pacer), Ok)?;

        // A solution comes to each of its states but the start by one move.
        let mut by_state = pacer.filled(BigUint::ZERO, graph.state_count())?;
        for (edge, count) in graph.petgraph().raw_edges().iter().zip(&by_move) {
            pacer.tick(1)?;
            by_state[edge.target().index()] += count;
        }
        let is_solved = selection.analysis.status(graph.start()) == Status::Goal;
        by_state[0] =
            by_move[graph.edge_range(graph.start())].iter().sum::<BigUint>() + u8::from(is_solved);
        Ok(Self { total: by_state[0].clone(), by_state, by_move, is_of_shortest })
    }

    /// Only a count of none has a share of 0.
    fn share(&self, count: &BigUint) -> f32 {
        if count.is_zero() {
            return 0.0;
        }
        let spare = self.total.bits().saturating_sub(64);
        let leading = |number: &BigUint| (number >> spare).to_f32().unwrap_or(0.0);
        (leading(count) / leading(&self.total)).max(f32::MIN_POSITIVE)
    }
}
