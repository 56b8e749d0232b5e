//! A solution as rows of states, each under the move that led to it. Lengths are in points.

use petgraph::graph::NodeIndex;

use super::colouring::Colouring;
use super::heading::Heading;
use super::lettering::{text_size, wrapped};
use super::look::Look;
use super::selection::Selection;
use super::stage::Staging;
use super::{Labels, PictureOptions};
use crate::analysis::Solution;
use crate::graph::{Scene, Total};
use crate::text::{counted, grouped};
use crate::{Pacer, Result, StateGraph};

/// The gaps between the states of a row, and between rows.
const GAPS: [usize; 2] = [34, 20];
/// The least width and the shape of a page: upright for a handout, and wide for a slide.
const UPRIGHT: (usize, f32) = (760, 0.75);
const WIDE: (usize, f32) = (1200, 1.8);
/// Up to this many states, boards are drawn larger.
const MOST_ROOMY: usize = 36;
/// About how high the strip under a map may be.
const STRIP_HEIGHT: usize = 280;

pub(crate) struct Storyline<'a> {
    selection: &'a Selection<'a>,
    /// In place of a folded graph, the real states that the solution passes, so that it can be played.
    real: Option<StateGraph>,
    way: Solution,
    /// The cost up to each state, if moves have costs.
    totals: Vec<Total>,
    /// The places in the solution that are shown.
    pub steps: Vec<usize>,
    pub stage: Staging,
    names_moves: bool,
    /// The size of the largest caption.
    caption: (usize, usize),
    columns: usize,
}

/// One state of a storyboard.
pub(crate) struct Shot {
    /// As the graph that is drawn knows it.
    pub state: NodeIndex,
    pub look: Look,
    pub scene: Scene,
    pub label: String,
    /// The whole name of the move that led here.
    pub move_name: String,
    pub caption: Vec<String>,
    /// From the top left corner of the storyboard.
    pub centre: [f32; 2],
    pub caption_centre: [f32; 2],
    pub opens_row: bool,
}

impl<'a> Storyline<'a> {
    /// The solution that is picked out, or the start alone, on a page.
    pub fn new(
        selection: &'a Selection<'a>,
        options: &PictureOptions,
        pacer: &Pacer,
    ) -> Result<Self> {
        let names_moves = options.labels != Some(Labels::Solution);
        let mut storyboard = Self::of(selection, options.first_moves, names_moves, pacer)?;
        let ((least_width, shape), [across, down]) =
            (if options.is_across() { WIDE } else { UPRIGHT }, storyboard.pitch());
        let area = (storyboard.steps.len() * across) as f32 * down as f32;
        storyboard.wrap(((area * shape).sqrt() as usize + across / 2).max(least_width));
        Ok(storyboard)
    }

    /// As much of the solution as fits under a picture of this `width`: all of it if that takes only
    /// a few rows, and otherwise some states from all along it.
    pub fn strip(selection: &'a Selection<'a>, width: usize, pacer: &Pacer) -> Result<Self> {
        let shown = selection.solution.iter().flat_map(|it| &it.states);
        let moves = shown.take_while(|&&state| selection.look(state).is_some()).count() - 1;
        let mut strip = Self::of(selection, Some(0), false, pacer)?;
        let width = width.max(UPRIGHT.0);
        let in_a_row = ((width + GAPS[0]) / strip.pitch()[0]).max(2);
        let is_short = moves < in_a_row * (STRIP_HEIGHT / strip.pitch()[1]).max(1);
        let gaps = if is_short { moves.max(1) } else { 6_usize.next_multiple_of(in_a_row) - 1 };
        let mut steps: Vec<_> = (0..=gaps).map(|gap| gap * moves / gaps).collect();
        steps.dedup();
        strip.admit(steps, pacer)?;
        strip.wrap(width.max(2 * strip.pitch()[0]));
        Ok(strip)
    }

    fn of(
        selection: &'a Selection<'a>,
        most_moves: Option<usize>,
        names_moves: bool,
        pacer: &Pacer,
    ) -> Result<Self> {
        let graph = selection.graph;
        let (real, way) = match &selection.solution {
            Some(way) if graph.is_folded() && graph.unfolder.is_some() => {
                way.unfolded(graph, pacer).map(|(real, way)| (Some(real), way))?
            }
            Some(way) => (None, way.clone()),
            None => (None, Solution { states: vec![graph.start()], moves: Vec::new() }),
        };
        let steps: Vec<_> = (0..=way.moves.len().min(most_moves.unwrap_or(usize::MAX))).collect();
        let mut storyboard = Self {
            selection,
            real,
            way,
            totals: Vec::new(),
            steps: Vec::new(),
            stage: Staging::new(false),
            names_moves,
            caption: (0, 0),
            columns: 1,
        };
        if names_moves && selection.has_costs() {
            let costs = storyboard.way.moves.iter().map(|&edge| storyboard.graph().move_cost(edge));
            pacer.reserve(costs.len() * 2 * size_of::<Total>())?;
            let add = |total: &mut Total, cost| {
                *total += cost;
                Some(total.clone())
            };
            storyboard.totals = costs.scan(Total::from(0_u128), add).collect();
        }
        storyboard.stage.is_roomy = (2..=MOST_ROOMY).contains(&steps.len());
        storyboard.admit(steps, pacer).map(|()| storyboard)
    }

    /// Makes room for the states at these `steps`, and then for their captions.
    fn admit(&mut self, steps: Vec<usize>, pacer: &Pacer) -> Result<()> {
        for &step in &steps {
            pacer.tick(64)?;
            self.stage.admit(&self.scene(step));
        }
        for &step in &steps {
            pacer.tick(16)?;
            let (width, height) = text_size(&self.caption(step));
            self.caption = (self.caption.0.max(width), self.caption.1.max(height));
        }
        self.steps = steps;
        Ok(())
    }

    /// As few rows as `width` allows, as even as they can be.
    fn wrap(&mut self, width: usize) {
        let most = ((width + GAPS[0]) / self.pitch()[0]).max(1);
        self.columns = self.steps.len().div_ceil(self.steps.len().div_ceil(most));
    }

    fn graph(&self) -> &StateGraph {
        self.real.as_ref().unwrap_or(self.selection.graph)
    }

    pub fn scene(&self, step: usize) -> Scene {
        self.graph().states.scene(self.way.states[step])
    }

    fn pitch(&self) -> [usize; 2] {
        let (width, height) = self.stage.size;
        [(width + GAPS[0]).max(self.caption.0 + 10), height + self.caption.1 + GAPS[1]]
    }

    pub fn width(&self) -> usize {
        self.columns * self.pitch()[0]
    }

    /// Whether each state follows from the one before by one move.
    pub fn is_whole(&self) -> bool {
        self.steps.last() == Some(&(self.steps.len() - 1))
    }

    fn caption(&self, step: usize) -> Vec<String> {
        let Some(before) = step.checked_sub(1) else { return vec!["start".into()] };
        let (graph, edge) = (self.graph(), self.way.moves[before]);
        let name = self.stage.move_name(graph.moves().short_name(graph.petgraph()[edge]));
        let mut lines = if self.names_moves && !name.is_empty() {
            // A word is broken only if it is very long.
            let longest_word = name.split(' ').map(str::len).max().unwrap_or(0).min(30);
            let columns = ((self.stage.size.0 + GAPS[0]) / 7).max(longest_word).max(14);
            wrapped(&format!("{}. {name}", grouped(step)), columns)
        } else {
            vec![format!("move {}", grouped(step))]
        };
        let cost =
            |total| format!("cost {}, total {}", grouped(graph.move_cost(edge)), grouped(total));
        lines.extend(self.totals.get(before).map(cost));
        lines
    }

    /// The state in this `place` among those shown.
    pub fn shot(&self, place: usize) -> Shot {
        let (graph, step) = (self.graph(), self.steps[place]);
        let (state, caption) = (self.way.states[step], self.caption(step));
        let look = match step {
            0 => Look::Start,
            _ if step == self.way.moves.len() => Look::Goal,
            _ => Look::Live,
        };
        let [across, down] = self.pitch().map(|it| it as f32);
        let x = across * ((place % self.columns) as f32 + 0.5);
        let top = down * (place / self.columns) as f32 + self.caption.1 as f32;
        Shot {
            state: NodeIndex::new(if self.real.is_some() {
                graph.outward_id(state)
            } else {
                state.index()
            }),
            look,
            scene: self.scene(step),
            label: graph.label(state),
            move_name: step
                .checked_sub(1)
                .map_or("", |it| graph.move_name(self.way.moves[it]))
                .into(),
            centre: [x, top + 5.0 + self.stage.size.1 as f32 / 2.0],
            caption_centre: [x, top - text_size(&caption).1 as f32 / 2.0],
            caption,
            opens_row: place.is_multiple_of(self.columns),
        }
    }

    pub fn heading(&self, colouring: Option<&'a Colouring<'a>>) -> Heading<'a> {
        let (selection, moves) = (self.selection, self.way.moves.len());
        let mut key = self.stage.key(selection.graph);
        if selection.solution.is_some() {
            let cost = self.totals.last().map(|total| format!(", at a cost of {}", grouped(total)));
            let (merit, moves) = (selection.merit(), counted(moves, "move"));
            key.insert(
                0,
                format!("A {merit} solution, by rows: {moves}{}.", cost.unwrap_or_default()),
            );
        }
        if self.stage.has_boards && moves > 1 {
            key.push("What a move leaves alone is paler.".into());
        }
        let cut = (self.steps.len() <= moves)
            .then(|| format!("everything after move {}", grouped(self.steps.len() - 1)));
        let left_out = selection.left_out_of(self.steps.len(), cut, self.real.is_some()).collect();
        let scale = (self.width() as f32 / 900.0).clamp(1.0, 2.5);
        Heading::new(selection.analysis, key, left_out, scale).coloured(colouring)
    }
}
