//! Where the states lie in each of a page's two layouts.

use serde::Serialize;

use super::excerpt::Excerpt;
use super::meander::{fit, wound};
use crate::view::{Direction, Layout, PictureOptions, Placement, Positions, Selection, View};
use crate::{Pacer, Result};

/// A graph with no more states is laid out both across and down, to see which is larger.
const MOST_TURNED: usize = 200;

#[derive(Serialize)]
pub(super) struct Plots {
    structure: Plot,
    depth: Plot,
    first: &'static str,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Plot {
    x: Vec<u32>,
    y: Vec<u32>,
    size: [u32; 2],
    move_length: u32,
}

impl Plots {
    /// No two cards of this size overlap, and there is room between them for an arrow.
    pub fn new(
        selection: &Selection,
        excerpt: &Excerpt,
        card: [usize; 2],
        options: &PictureOptions,
        pacer: &Pacer,
    ) -> Result<Self> {
        let gap = 20 + card[0].min(card[1]) / 8;
        let room = card.map(|side| (side + gap) as u32);
        let ways: &[bool] = match options.direction {
            Some(direction) => &[direction == Direction::Across],
            None if selection.state_count() <= MOST_TURNED => &[true, false],
            None => &[true],
        };
        let plot = |placement: Placement| -> Result<Plot> {
            let mut best = Plot::default();
            for &across in ways {
                let mut positions = Positions::new(selection, placement, room, across, pacer)?;
                if options.direction.is_none() && matches!(placement, Placement::Structure) {
                    positions = wound(positions, room, excerpt, pacer)?;
                }
                let Positions { points, size, move_length, .. } = positions;
                if best.x.is_empty() || fit(size).min(1.0) > 1.2 * fit(best.size) {
                    let (x, y) = points.into_iter().map(|[x, y]| (x, y)).unzip();
                    best = Plot { x, y, size, move_length };
                }
            }
            Ok(best)
        };
        let is_by_depth = options.layout == Some(Layout::Dot) || selection.view == View::Overview;
        Ok(Self {
            structure: plot(Placement::Structure)?,
            depth: plot(Placement::Depth)?,
            first: if is_by_depth { "depth" } else { "structure" },
        })
    }
}
