//! Where the states lie in each of a page's two layouts.

use serde::Serialize;

use super::excerpt::Excerpt;
use super::meander::{fit, wound};
use super::squeeze::squeezed;
use crate::view::{Direction, PictureOptions, Placement, Positions, Selection, View};
use crate::{Pacer, Result};

/// A graph with no more states may be seen whole as cards, so it is worth fitting to the screen.
const MOST_FITTED: usize = 200;
/// How much larger the cards must come out, for a layout to be turned or wound.
const CLEAR_GAIN: f32 = 1.25;

#[derive(Serialize)]
pub(super) struct Plots {
    structure: Plot,
    depth: Plot,
    first: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Plot {
    x: Vec<u32>,
    y: Vec<u32>,
    size: [u32; 2],
    move_length: u32,
    runs_across: bool,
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
        let gap = 28 + card[0].min(card[1]) / 8;
        let room = card.map(|side| (side + gap) as u32);
        let is_small = selection.state_count() <= MOST_FITTED;
        let plot = |placement: Placement| -> Result<Plot> {
            let placed = |across| {
                Positions::new(selection, placement, room, across, pacer).map(|it| (it, across))
            };
            let mut layouts = vec![placed(options.direction != Some(Direction::Down))?];
            if is_small && options.direction.is_none() {
                layouts.push(placed(false)?);
                if matches!(placement, Placement::Structure) {
                    layouts
                        .extend(wound(&layouts[0].0, room, excerpt, pacer)?.map(|it| (it, true)));
                }
            }
            let plots = layouts.into_iter().map(|(positions, runs_across)| {
                let Positions { points, size, move_length } =
                    if is_small { squeezed(positions, room) } else { positions };
                let (x, y) = points.into_iter().map(|[x, y]| (x, y)).unzip();
                Plot { x, y, size, move_length, runs_across }
            });
            let is_better = |a: &Plot, b: &Plot| fit(a.size).min(1.0) > CLEAR_GAIN * fit(b.size);
            let best = plots.reduce(|best, next| if is_better(&next, &best) { next } else { best });
            Ok(best.expect("there is always a layout"))
        };
        let is_by_depth = match options.layout {
            Some(layout) => layout.is_by_depth(),
            None => selection.view == View::Overview || !is_small && is_cascade(selection, excerpt),
        };
        Ok(Self {
            structure: plot(Placement::Structure)?,
            depth: plot(Placement::Depth)?,
            first: if is_by_depth { "depth" } else { "structure" },
        })
    }
}

/// Whether every move goes deeper and ways keep joining, as in a game that fills or clears a board.
/// Such a graph has no rooms or corridors, and by structure it is a ball.
fn is_cascade(selection: &Selection, excerpt: &Excerpt) -> bool {
    let depth = |slot: usize| selection.graph.depth(excerpt.states[slot]);
    let descends =
        |slot| excerpt.moves.of(slot).iter().all(|it| depth(it.1 as usize) > depth(slot));
    excerpt.moves.items.len() > 2 * excerpt.states.len() && (0..excerpt.states.len()).all(descends)
}
