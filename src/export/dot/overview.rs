//! A graph of any size as a table: one box for each depth and status, with its number of states.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::Write;
use std::ops::Range;

use petgraph::graph::NodeIndex;

use super::DotOptions;
use super::heading::Heading;
use super::look::{BLUE, FAINT_TEXT, Look, RED};
use super::selection::Selection;
use super::stage::text_width;
use crate::analysis::Status;
use crate::text::grouped;
use crate::{Limits, Result};

/// A deeper graph has several depths in each box.
pub(super) const MOST_STEPS: usize = 36;
const MOST_BANDS: usize = 12;
/// The rows of boxes. From `FIRST_LOST` on, no goal can be reached.
const LANES: [(Status, Look, &str); 5] = [
    (Status::Goal, Look::Goal, "goal"),
    (Status::Live, Look::Shortest, "live"),
    (Status::DeadEnd, Look::DeadEnd, "dead end"),
    (Status::Dead, Look::Dead, "dead"),
    (Status::Stuck, Look::Stuck, "stuck"),
];
const FIRST_LOST: usize = 3;

/// One depth, or one band of them.
#[derive(Clone, Default)]
struct Step {
    depths: Range<usize>,
    states: [usize; LANES.len()],
    /// The moves from each lane to each lane of the next step.
    onward: [[usize; LANES.len()]; LANES.len()],
    /// The moves that give up the last chance of a goal.
    fatal: usize,
}

struct Overview {
    steps: Vec<Step>,
    depths_a_step: usize,
    across: bool,
}

/// Writes the overview, and returns what it leaves out.
pub(super) fn write(
    selection: &Selection,
    options: &DotOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<Vec<String>> {
    let overview = Overview::new(selection, options.is_across(), limits)?;
    let depth = match overview.depths_a_step {
        1 => "one depth".into(),
        depths => format!("up to {} depths", grouped(depths)),
    };
    let mut left_out = vec![format!(
        "Single states are left out: each box counts those of {depth} and one status."
    )];
    left_out.extend(selection.left_out());
    let mut key =
        vec!["Depth is moves from the start.".into(), "Arrows: moves that lead deeper.".into()];
    if overview.has_fatal_moves() {
        key.push("After a fatal move no goal can be reached.".into());
    }
    let scale = (overview.steps.len() as f32 / 20.0).max(1.0);
    let scale = if overview.across { scale } else { 1.0 };
    let heading = Heading { legend: Vec::new(), key, left_out: &left_out, scale };
    out.write_all(&heading.opening(selection.analysis, options))?;
    out.write_all(overview.body().as_bytes())?;
    Ok(left_out)
}

impl Overview {
    fn new(selection: &Selection, across: bool, limits: &Limits) -> Result<Self> {
        let mut pace = limits.pace("counting states by depth", selection.end());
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
            let mut step = Step { depths: first..end, ..Step::default() };
            for (state, _) in selection.states_in(ids.clone()) {
                pace.advance(1)?;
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
    fn rows(&self) -> Vec<Option<usize>> {
        let is_used = |&lane: &usize| self.steps.iter().any(|step| step.states[lane] > 0);
        let mut rows: Vec<_> = (0..FIRST_LOST).filter(is_used).map(Some).collect();
        rows.extend(self.has_fatal_moves().then_some(None));
        rows.extend((FIRST_LOST..LANES.len()).filter(is_used).map(Some));
        rows
    }

    /// The depths of a step, as the ruler shows them.
    fn mark(&self, step: usize) -> String {
        let Range { start: first, end } = self.steps[step].depths;
        match end - 1 {
            last if last == first => grouped(first),
            last => format!("{}–{}", grouped(first), grouped(last)),
        }
    }

    /// The widest text of a step, in points.
    fn text_width(&self, step: usize) -> usize {
        let Step { states, fatal, .. } = &self.steps[step];
        let texts = states.iter().chain([fatal]).map(grouped).chain([self.mark(step)]);
        texts.map(|text| text_width(&text)).max().unwrap_or(0).max(16)
    }

    /// Everything after the heading. The table is simple enough to place by hand.
    fn body(&self) -> String {
        const NAMES_WIDTH: usize = 80;
        let rows = self.rows();
        let widest = (0..self.steps.len()).map(|step| self.text_width(step)).max().unwrap_or(0);
        let most = self.steps.iter().flat_map(|step| step.states).max().unwrap_or(1);
        let (gap, pitch) = match (self.across, rows.len()) {
            (true, ..=2) => (34, 100),
            (true, _) => (48, 70),
            (false, ..=2) => (0, widest + 180),
            (false, _) => (0, widest.max(NAMES_WIDTH) + 60),
        };
        let at = |along: usize, row: usize| {
            let ruler = if self.across { 20 } else { widest / 2 + 10 };
            let aside = if row == 0 { 0 } else { ruler + row * pitch - pitch / 2 };
            if self.across { format!("{along},-{aside}!") } else { format!("{aside},-{along}!") }
        };
        let mut text = String::from("graph [layout=neato, inputscale=72, splines=line];\n");
        let words = |id: String, label: &str, colour: &str, pos: String| {
            format!(
                "{id} [shape=plain, label=\"{label}\", fontcolor=\"{colour}\", pos=\"{pos}\"];\n"
            )
        };
        text += &words("depth".into(), "depth", FAINT_TEXT, at(0, 0));
        for (row, lane) in rows.iter().enumerate() {
            let (name, colour) = lane.map_or(("fatal moves", RED), |lane| (LANES[lane].2, "black"));
            text += &words(format!("row{row}"), name, colour, at(0, row + 1));
        }

        let mut edge = if self.across { NAMES_WIDTH / 4 } else { 12 };
        for (number, step) in self.steps.iter().enumerate() {
            let room = if self.across {
                self.text_width(number) + gap
            } else if rows.len() <= 2 {
                42
            } else {
                56
            };
            let along = edge + room / 2 + if self.across { 16 } else { 0 };
            edge += room;
            text += &words(format!("d{number}"), &self.mark(number), FAINT_TEXT, at(along, 0));
            for (row, &lane) in rows.iter().enumerate() {
                let pos = at(along, row + 1);
                match lane {
                    None if step.fatal > 0 => {
                        text += &words(format!("fatal{number}"), &grouped(step.fatal), RED, pos);
                    }
                    Some(lane) if step.states[lane] > 0 => {
                        text += &self.counted_box(number, lane, most, pitch, &pos);
                    }
                    _ => {}
                }
            }
        }
        text + &self.arrows() + "}\n"
    }

    /// A box that grows with its share of the largest count, so that the bulge of a graph shows.
    fn counted_box(
        &self,
        step: usize,
        lane: usize,
        most: usize,
        pitch: usize,
        pos: &str,
    ) -> String {
        const SMALLEST: f32 = 24.0;
        let ((status, look, _), states) = (LANES[lane], self.steps[step].states[lane]);
        let look = if self.steps[step].depths == (0..1) { Look::Start } else { look };
        let size = SMALLEST + (pitch as f32 - 14.0 - SMALLEST) * states as f32 / most.max(8) as f32;
        format!(
            "{}{step} [{}, label=\"{}\", {}={:.2}, pos=\"{pos}\"];\n",
            status.name(),
            look.as_box(),
            grouped(states),
            if self.across { "height" } else { "width" },
            size / 72.0
        )
    }

    fn arrows(&self) -> String {
        // Arrows from side to side stay in the gap between two steps, clear of all text.
        let (tail, head) = if self.across { ('e', 'w') } else { ('s', 'n') };
        let mut text = String::new();
        for (number, step) in self.steps.iter().enumerate() {
            for (from, onward) in step.onward.iter().enumerate() {
                for (to, &moves) in onward.iter().enumerate().filter(|&(_, &moves)| moves > 0) {
                    let colour = match (from, to) {
                        _ if is_fatal(from, to) => format!("color=\"{RED}\", "),
                        (1, ..=1) => format!("color=\"{BLUE}\", "),
                        _ => String::new(),
                    };
                    let _ = writeln!(
                        text,
                        "{}{number}:{tail} -> {}{}:{head} [{colour}tooltip=\"moves: {}\"];",
                        LANES[from].0.name(),
                        LANES[to].0.name(),
                        number + 1,
                        grouped(moves)
                    );
                }
            }
        }
        text
    }
}

fn is_fatal(from: usize, to: usize) -> bool {
    from < FIRST_LOST && to >= FIRST_LOST
}

/// The least of 1, 2, 5, 10, 20, 50 and so on that is at least `number`.
fn round_up(number: usize) -> usize {
    let power = 10_usize.pow(number.ilog10());
    [1, 2, 5]
        .into_iter()
        .map(|digit| digit * power)
        .find(|&round| round >= number)
        .unwrap_or(10 * power)
}
