//! Everything that is settled about a picture of states before it is written.

use foldhash::HashMap;
use petgraph::graph::NodeIndex;

use super::forbidden::{Trap, traps};
use super::lettering::{text_size, wrapped};
use super::look::{Look, Stroke};
use super::plane::Plane;
use super::selection::{Line, Selection};
use super::stage::Staging;
use super::{Color, Direction, Labels, Layout, PictureOptions, View};
use crate::analysis::Analysis;
use crate::{Pacer, Result};

/// Past this many states nobody looks at single lines, so they are not surveyed.
pub(crate) const MOST_SURVEYED: usize = 5000;
/// Past this many states, a picture is of dots unless labels are asked for.
pub(crate) const MOST_LABELLED: usize = 110;
const MOST_FULLY_LABELLED: usize = 32;
const MOST_LINES_LABELLED: usize = 60;

pub(crate) struct Picture<'a> {
    pub selection: Selection<'a>,
    pub traps: Vec<Trap>,
    pub survey: Option<Survey>,
    pub labels: Labels,
    pub layout: Layout,
    pub across: bool,
    /// As it was asked for. A map chooses for itself if it was not.
    pub direction: Option<Direction>,
    /// The cells of a grid.
    pub plane: Option<Plane>,
    pub color: Color,
    pub stage: Staging,
    shows_costs: bool,
}

/// The shape of a picture's lines.
#[derive(Default)]
pub(crate) struct Survey {
    pub lines: usize,
    pub one_way: usize,
    /// Lines between states at the same depth.
    pub level: usize,
    /// Those among them whose ends were first reached from the same state.
    pub triangles: usize,
    /// The ranks that lines cross on their way back to an earlier one.
    pub ranks_crossed: usize,
}

impl<'a> Picture<'a> {
    pub fn new(
        analysis: &'a Analysis<'a>,
        options: &PictureOptions,
        pacer: &Pacer,
    ) -> Result<Self> {
        let selection = Selection::new(analysis, options, pacer)?;
        let traps = if options.forbidden { traps(&selection, pacer)? } else { Vec::new() };
        let states = selection.state_count() + traps.len();
        let survey = (states <= MOST_SURVEYED).then(|| Survey::of(&selection, &traps));
        let labels = options.labels.unwrap_or(match &survey {
            Some(survey)
                if states <= MOST_FULLY_LABELLED && survey.lines <= MOST_LINES_LABELLED =>
            {
                Labels::All
            }
            _ if states <= MOST_LABELLED => Labels::States,
            _ => Labels::None,
        });
        let (layout, across) = (options.layout.unwrap_or_default(), options.is_across());

        let mut stage = Staging::new(across && layout.is_by_depth());
        if labels != Labels::None {
            for state in selection.states().filter(|&it| is_boxed(labels, layout, &selection, it)) {
                pacer.tick(64)?;
                stage.admit(&selection.graph.states.scene(state));
            }
        }
        if !labels.has_dots() {
            traps.iter().for_each(|trap| stage.admit(&trap.state.scene));
        }
        let (direction, color, shows_costs) =
            (options.direction, options.color.unwrap_or_default(), selection.has_costs());
        let wants_plane = layout == Layout::Grid && traps.is_empty();
        let plane = if wants_plane { Plane::of(&selection, direction, pacer)? } else { None };
        Ok(Self {
            selection,
            traps,
            survey,
            labels,
            layout,
            across,
            direction,
            plane,
            color,
            stage,
            shows_costs,
        })
    }

    /// Whether the states of the solution that is picked out stand in a strip under the dots.
    pub fn has_strip(&self) -> bool {
        self.labels == Labels::Solution && self.layout.is_map() && self.selection.solution.is_some()
    }

    /// A large map has none, since they would treble its size.
    pub fn has_tooltips(&self) -> bool {
        self.survey.is_some() || !self.layout.is_map()
    }

    /// About how large the largest box is, in points.
    pub fn box_size(&self) -> (usize, usize) {
        let rules = self.traps.iter().map(|trap| text_size(&self.rule_label(&trap.state.rule)));
        let (width, height) = self.stage.size;
        rules.fold((width, height), |most, rule| {
            (most.0.max(rule.0 + 14), most.1.max(height + rule.1))
        })
    }

    /// The number of states drawn, forbidden ones included.
    pub fn node_count(&self) -> usize {
        self.selection.state_count() + self.traps.len()
    }

    /// Whether `state` is drawn in full, rather than as a dot.
    #[inline]
    pub fn is_boxed(&self, state: NodeIndex) -> bool {
        is_boxed(self.labels, self.layout, &self.selection, state)
    }

    /// Whether a line's move is named beside it.
    #[inline]
    pub fn is_named(&self, stroke: Stroke) -> bool {
        self.labels == Labels::All || self.labels == Labels::States && stroke == Stroke::Bold
    }

    /// The text beside a line, which names the move away from the start, or the one that is bold.
    pub fn line_label(&self, line: Line) -> Vec<String> {
        let id =
            self.selection.graph.petgraph()[self.selection.bold_move(line).unwrap_or(line.forth)];
        let moves = self.selection.graph.moves();
        let name = moves.short_name(id);
        if self.shows_costs {
            self.name_label(format!("{name} ({})", moves.cost(id)).trim_start())
        } else {
            self.name_label(name)
        }
    }

    /// A move's name in lines, with a crossing's arrow turned to match a stacked river.
    pub fn name_label(&self, name: &str) -> Vec<String> {
        let in_ranks = self.layout.is_by_depth();
        let name = &self.stage.move_name(name);
        let longest_word = name.split(' ').map(str::len).max().unwrap_or(0);
        let columns = if in_ranks && (!self.across || self.shows_costs) { 22 } else { 11 }
            .max(longest_word.min(36));
        if in_ranks && self.across && !self.stage.places.is_empty() {
            wrapped(&name.replace('→', "↓").replace('←', "↑"), columns)
        } else {
            wrapped(name, columns)
        }
    }

    /// The rule that a forbidden state breaks, in lines about as wide as the state.
    pub fn rule_label(&self, rule: &str) -> Vec<String> {
        wrapped(rule, (self.stage.size.0 / 6).max(14))
    }

    /// Each kind of state that is drawn, and whether as a box.
    pub fn legend(&self) -> impl Iterator<Item = (Look, bool)> {
        let looks =
            self.selection.looks().chain((!self.traps.is_empty()).then_some(Look::Forbidden));
        let boxes_solution = self.labels == Labels::Solution && !self.layout.is_map();
        // Beside a scale, only the ends and the forbidden states keep looks of their own.
        let is_kept = |look: &Look| {
            self.color == Color::Status || *look <= Look::Goal || *look == Look::Forbidden
        };
        looks.filter(is_kept).map(move |look| {
            (look, !self.labels.has_dots() || boxes_solution && look <= Look::Bold)
        })
    }

    /// Sentences that say how to read the picture.
    pub fn key(&self) -> Vec<String> {
        let mut key = Vec::new();
        if self.stage.size != (0, 0) {
            key = self.stage.key(self.selection.graph);
        }
        if self.shows_costs && !self.labels.has_dots() {
            key.push("Costs are in brackets.".into());
        }
        match self.color {
            Color::Solutions => key.push("A line is as wide as its share.".into()),
            Color::Depth | Color::ToGoal if self.selection.solution.is_some() => {
                key.push(format!("The black line is a {} solution.", self.selection.merit()));
            }
            _ => {}
        }
        key.extend(self.plane.as_ref().map(|plane| plane.key.clone()));
        match &self.survey {
            Some(survey) if survey.one_way == survey.lines => {}
            None if self.layout.is_map() && self.labels.has_dots() => {}
            Some(Survey { one_way: 0, .. }) => {
                key.push("Each line is a move and its reverse.".into())
            }
            _ => key.push("A line with no arrow is a move and its reverse.".into()),
        }
        if self.layout.is_by_depth() {
            key.push("Grey numbers: moves from the start.".into());
        }
        key
    }

    /// Sentences that say what the picture does not show.
    pub fn left_out(&self) -> Vec<String> {
        let moves = self.selection.graph.moves();
        let moves_have_names = self.shows_costs || moves.ids().any(|id| !moves.name(id).is_empty());
        let is_all_dots = self.labels == Labels::Solution && self.layout.is_map();
        let names = match if is_all_dots { Labels::None } else { self.labels } {
            Labels::None if moves_have_names => Some("states and moves"),
            Labels::None => Some("states"),
            Labels::Solution if moves_have_names => Some("moves, and of states off the bold path,"),
            Labels::Solution => Some("states off the bold path"),
            Labels::All => None,
            Labels::States if !moves_have_names || self.selection.view == View::Solution => None,
            Labels::States if self.selection.last_bold().is_none() => Some("moves"),
            Labels::States => Some("moves off the bold path"),
        };
        let rest =
            if self.has_tooltips() { "an SVG has them as tooltips" } else { "the page has them" };
        let names = names.map(|what| format!("Names of {what} are left out; {rest}."));
        self.selection.left_out().chain(names).collect()
    }
}

#[inline]
fn is_boxed(labels: Labels, layout: Layout, selection: &Selection, state: NodeIndex) -> bool {
    match labels {
        Labels::All | Labels::States => true,
        Labels::Solution => !layout.is_map() && (state.index() == 0 || selection.is_bold(state)),
        Labels::None => false,
    }
}

impl Survey {
    /// Whether every line joins two neighbouring ranks.
    pub fn only_deeper(&self) -> bool {
        self.level + self.ranks_crossed == 0
    }

    fn of(selection: &Selection, traps: &[Trap]) -> Self {
        let lines = traps.iter().map(|trap| trap.sources.len()).sum();
        let mut survey = Self { lines, one_way: lines, ..Self::default() };
        let mut parents = HashMap::default();
        selection.for_each_line(0..selection.end(), |line| {
            parents.entry(line.target).or_insert(line.source);
            let [from, to] = [line.source, line.target].map(|state| selection.graph.depth(state));
            survey.lines += 1;
            survey.one_way += usize::from(line.back.is_none());
            survey.level += usize::from(from == to);
            survey.triangles +=
                usize::from(from == to && parents.get(&line.source) == parents.get(&line.target));
            survey.ranks_crossed += from.saturating_sub(to + 1);
        });
        survey
    }
}
