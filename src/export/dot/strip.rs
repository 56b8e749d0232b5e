//! Writes the states of the solution under a map of dots, and their numbers on it.

use super::attributes::position;
use crate::export::pieces::put;
use crate::view::{Look, Map, Pair, Storyline};

/// How far below the map the strip begins, and how wide a number's disc is, in points.
const GAP: f32 = 30.0;
const DISC: f32 = 22.0;

pub(super) fn push(map: &Map, strip: &Storyline, pen: &str, buffer: &mut Vec<u8>) {
    let corner = [(map.size[0] - strip.width() as f32) / 2.0, map.size[1] + GAP];
    let shots: Vec<_> = (0..strip.steps.len()).map(|place| strip.shot(place)).collect();
    let centres = shots.iter().map(|shot| map.centre(shot.state.index()));
    // The start and the goal have marks of their own, which no number may cover.
    let mut taken: Vec<Pair> =
        centres.clone().zip(&shots).filter(|it| it.1.look <= Look::Goal).map(|it| it.0).collect();
    for (place, [x, y]) in centres.enumerate() {
        strip.push_shot(place, "b", corner, None, buffer);
        let step = strip.steps[place];
        let width = DISC.max(7.5 * step.to_string().len() as f32 + 4.0);
        if taken.iter().all(|it| (it[0] - x).abs().max((it[1] - y).abs()) > width) {
            taken.push([x, y]);
            put!(
                buffer,
                "n",
                step,
                " [",
                &*position([x, y]),
                "label=",
                step,
                ", fontsize=12, shape=circle, "
            );
            put!(buffer, &*format!("width={0:.2}, height={0:.2}, ", width / 72.0));
            put!(buffer, "fillcolor=white, penwidth=1.5, color=\"", pen, "\", tooltip=\" \"];\n");
        }
    }
}
