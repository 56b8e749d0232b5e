//! From a selection of states to their centres.

use petgraph::unionfind::UnionFind;

use super::depth::along_columns;
use super::rooms::in_rooms;
use super::skeleton::Skeleton;
use super::structure::by_structure;
use crate::view::forbidden::Trap;
use crate::view::selection::Selection;
use crate::{Error, Pacer, Result};

/// What a state's position tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    /// States are about as far apart as there are moves between them.
    Structure,
    /// There is one rank for each depth.
    Depth,
}

/// Any two centres differ by at least a room's width in x, or by its height in y.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Positions {
    /// One centre for each state shown, in order. The y axis points down.
    pub points: Vec<[u32; 2]>,
    /// Every room lies between 0 and this.
    pub size: [u32; 2],
    /// About how long a move is. By depth, the distance between ranks.
    pub move_length: u32,
}

impl Positions {
    /// `room` is the width and height that are kept clear for a state, in any whole unit. The start
    /// is towards the left if the picture runs `across`, and otherwise towards the top.
    pub fn new(
        selection: &Selection,
        placement: Placement,
        room: [u32; 2],
        across: bool,
        pacer: &Pacer,
    ) -> Result<Self> {
        Self::of(&skeleton_of(selection, &[], pacer)?, placement, room, across, pacer)
    }

    /// By structure and running across, with a centre for each of `traps` after those of the states.
    pub(in crate::view) fn with_traps(
        selection: &Selection,
        traps: &[Trap],
        room: [u32; 2],
        pacer: &Pacer,
    ) -> Result<Self> {
        Self::of(&skeleton_of(selection, traps, pacer)?, Placement::Structure, room, true, pacer)
    }

    pub(super) fn of(
        skeleton: &Skeleton,
        placement: Placement,
        room: [u32; 2],
        across: bool,
        pacer: &Pacer,
    ) -> Result<Self> {
        // Everything is worked out running across, and turned at the end.
        let turned = |[x, y]: [u32; 2]| if across { [x, y] } else { [y, x] };
        let room = turned(room.map(|side| side.max(1)));
        let (centres, move_length) = match placement {
            Placement::Structure => in_rooms(&by_structure(skeleton, pacer)?, room, pacer)?,
            Placement::Depth => in_ranks(skeleton, room, pacer)?,
        };
        let along = |axis: usize| centres.iter().map(move |centre| centre[axis]);
        let least = [0, 1].map(|it| along(it).min().unwrap_or(0) - i64::from(room[it] / 2));
        let size = [0, 1].map(|it| along(it).max().unwrap_or(0) - along(it).min().unwrap_or(0));
        let size = [0, 1].map(|it| u32::try_from(size[it] + i64::from(room[it])).ok());
        let [Some(width), Some(height)] = size else {
            return Err(Error::input("the picture would be too large to draw"));
        };
        let point = |centre: &[i64; 2]| turned([0, 1].map(|it| (centre[it] - least[it]) as u32));
        let (points, size) = (centres.iter().map(point).collect(), turned([width, height]));
        Ok(Self { points, size, move_length: move_length as u32 })
    }
}

/// Ranks stand far enough apart to make the picture about as long as it is broad.
fn in_ranks(skeleton: &Skeleton, room: [u32; 2], pacer: &Pacer) -> Result<(Vec<[i64; 2]>, f64)> {
    let places = along_columns(skeleton, pacer)?;
    // The 1 allows for rounding.
    let pitch = f64::from(room[1]) * 1.1 + 1.0;
    let (least, most) = places.iter().fold((0.0, 0.0), |(a, b), &it| (it.min(a), it.max(b)));
    let gap = (1.4 * (most - least) * pitch / skeleton.layers.len() as f64).ceil();
    let gap = gap.max(2.0 * f64::from(room[0]));
    let ranks = skeleton
        .layers
        .iter()
        .zip(0..)
        .flat_map(|(layer, depth)| layer.clone().map(move |_| depth * gap as i64));
    Ok((ranks.zip(places).map(|(x, y)| [x, (y * pitch).round() as i64]).collect(), gap))
}

pub(super) fn skeleton_of(
    selection: &Selection,
    traps: &[Trap],
    pacer: &Pacer,
) -> Result<Skeleton> {
    let mut numbers = pacer.filled(0, selection.end())?;
    selection.states().zip(0..).for_each(|(state, number)| numbers[state.index()] = number);
    let (mut layers, mut lines, mut end) = (Vec::new(), Vec::new(), 0);
    for depth in 0..selection.layer_count() {
        let ids = selection.layer(depth);
        let first = end;
        end += selection.states_in(ids.clone()).count();
        layers.push(first..end);
        let moves =
            selection.states_in(ids.clone()).map(|it| selection.graph.moves_from(it.0).len());
        pacer.make_room(&mut lines, moves.sum())?;
        pacer.tick(ids.len())?;
        selection.for_each_line(ids, |line| {
            lines.push((numbers[line.source.index()], numbers[line.target.index()]));
        });
    }
    for (trap, number) in traps.iter().zip(end as u32..) {
        lines.extend(trap.sources.iter().map(|(source, _)| (numbers[source.index()], number)));
    }
    layers.extend((!traps.is_empty()).then_some(end..end + traps.len()));
    end += traps.len();
    // A part that only hidden states join to the rest is tied to the state before its first.
    let mut parts = UnionFind::new(end);
    for &(a, b) in &lines {
        pacer.tick(1)?;
        parts.union(a, b);
    }
    lines.extend((1..end as u32).map(|it| (it - 1, it)).filter(|&(a, b)| parts.union(a, b)));
    Skeleton::new(layers, &lines, pacer)
}
