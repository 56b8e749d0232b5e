//! Writes a picture of states and moves.

use std::io::Write;
use std::ops::Range;

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::attributes::{course, least_size, position};
use super::escape::{html_lines, push_label, push_last_tooltip, push_tooltip};
use super::palette::box_in;
use super::scene::TABLE;
use super::strip;
use crate::analysis::Status;
use crate::export::chunks::write_rows;
use crate::export::pieces::{Snippet, put};
use crate::view::{
    BLUE, Color, Colouring, FAINT_TEXT, GREY, INK, Layout, Line, Look, Map, Picture, RED, Route,
    Storyline, Stroke,
};
use crate::{Pacer, Result};

/// In a map with more goals than this, only the one that the solution ends in is drawn large.
const MOST_LARGE_GOALS: usize = 12;

pub(super) struct Writer<'a> {
    picture: &'a Picture<'a>,
    map: Option<&'a Map>,
    colouring: Option<&'a Colouring<'a>>,
    /// The colour of the solution that is picked out.
    bold: &'static str,
    in_ranks: bool,
    dots: Vec<Snippet>,
    strokes: Vec<Snippet>,
    move_tooltips: Vec<Snippet>,
    /// What follows a depth's number to make it a mark on the ruler.
    mark: String,
}

impl<'a> Writer<'a> {
    pub fn new(
        picture: &'a Picture<'a>,
        map: Option<&'a Map>,
        colouring: Option<&'a Colouring<'a>>,
        pacer: &Pacer,
    ) -> Result<Self> {
        let in_ranks = picture.layout == Layout::Dot;
        let moves = picture.selection.graph.moves();
        let scale = map.map_or_else(|| picture.dot_scale(), |map| map.dot_scale);
        let dots = Snippet::each(Look::ALL, pacer, |look, buffer| {
            // Live is the default, which keeps a large file short.
            if look != Look::Live {
                put!(buffer, &*look.as_dot(scale), ", ");
            }
        })?;
        let bold = if colouring.is_some() { INK } else { BLUE };
        let attributes =
            Stroke::ALL.map(|it| it.attributes(in_ranks, picture.labels.has_dots(), bold));
        let strokes = Snippet::each(attributes, pacer, |text, buffer| put!(buffer, &*text))?;
        let move_tooltips =
            Snippet::each(&moves.names, pacer, |name, buffer| push_tooltip(buffer, &name.full))?;
        let mark =
            format!(r#", shape=plain, style="", fixedsize=false, fontcolor="{FAINT_TEXT}"];"#);
        Ok(Self { picture, map, colouring, bold, in_ranks, dots, strokes, move_tooltips, mark })
    }

    /// Writes all that follows the heading.
    pub fn write(
        &self,
        strip: Option<&Storyline>,
        out: &mut dyn Write,
        pacer: &Pacer,
    ) -> Result<()> {
        let Picture { selection, traps, .. } = self.picture;
        out.write_all(self.picture.arrangement(self.map).as_bytes())?;
        write_rows(out, selection.end(), "states", pacer, |ids, buffer| self.states(ids, buffer))?;
        write_rows(out, selection.end(), "states' moves", pacer, |ids, buffer| {
            self.lines(ids, buffer)
        })?;
        write_rows(out, traps.len(), "forbidden states", pacer, |traps, buffer| {
            traps.for_each(|trap| self.trap(trap, buffer));
        })?;
        let mut buffer = Vec::new();
        for (depth, centre) in self.map.iter().flat_map(|map| map.ruler(self.picture)) {
            put!(
                &mut buffer,
                "d",
                depth,
                " [",
                &*position(centre),
                "label=",
                depth,
                &*self.mark,
                "\n"
            );
        }
        if let Some((map, strip)) = self.map.zip(strip) {
            strip::push(map, strip, self.bold, &mut buffer);
        }
        put!(&mut buffer, "}\n");
        Ok(out.write_all(&buffer)?)
    }

    /// The states among `ids`. Each depth is a subgraph, which may open or close in another call.
    fn states(&self, ids: Range<usize>, buffer: &mut Vec<u8>) {
        let selection = &self.picture.selection;
        let (mut write_label, mut label) = (selection.graph.states.labeller(), String::new());
        for depth in selection.graph.depth(NodeIndex::new(ids.start))..selection.layer_count() {
            let layer = selection.layer(depth);
            if layer.start >= ids.end {
                break;
            }
            if self.in_ranks && ids.contains(&layer.start) {
                self.open_rank(depth, buffer);
            }
            for (state, look) in
                selection.states_in(layer.start.max(ids.start)..layer.end.min(ids.end))
            {
                label.clear();
                write_label(state, &mut label);
                self.state(state, look, &label, buffer);
            }
            if self.in_ranks && layer.end <= ids.end {
                put!(buffer, "}\n");
            }
        }
    }

    /// Extends the ruler to `depth`, and opens the subgraph of that rank.
    fn open_rank(&self, depth: usize, buffer: &mut Vec<u8>) {
        if depth > 0 {
            put!(buffer, "d", depth - 1, " -> d", depth, " [style=invis, weight=100];\n");
        }
        put!(buffer, "{ rank=same; d", depth, " [label=", depth, &*self.mark, "\n");
    }

    fn state(&self, state: NodeIndex, look: Look, label: &str, buffer: &mut Vec<u8>) {
        let Picture { selection, stage, .. } = self.picture;
        let states = &selection.graph.states;
        put!(buffer, "s", state.index(), " [");
        self.push_position(state.index(), buffer);
        if self.picture.is_boxed(state) {
            self.push_box(
                &box_in(self.colouring, state, look),
                &stage.html(&states.scene(state), None),
                buffer,
            );
        } else {
            self.push_dot(state, look, buffer);
        }
        if look == Look::Start && selection.analysis.status(state) == Status::Goal {
            put!(buffer, "peripheries=2, ");
        }
        if self.in_ranks && selection.is_bold(state) {
            put!(buffer, "group=path, ");
        }
        match self.colouring {
            _ if !self.picture.has_tooltips() => put!(buffer, "];\n"),
            Some(colouring) => {
                push_last_tooltip(buffer, &format!("{label}\n{}", colouring.words(state)))
            }
            None => push_last_tooltip(buffer, label),
        }
    }

    fn push_position(&self, place: usize, buffer: &mut Vec<u8>) {
        if let Some(map) = self.map {
            put!(buffer, &*position(map.centre(place)));
        }
    }

    fn push_box(&self, look: &str, html: &str, buffer: &mut Vec<u8>) {
        if self.picture.labels.has_dots() {
            put!(buffer, "shape=box, fixedsize=false, ");
        } else if self.map.is_some() {
            put!(buffer, &*least_size(self.picture.stage.size));
        }
        put!(buffer, look, ", label=<", html, ">, ");
    }

    fn push_dot(&self, state: NodeIndex, look: Look, buffer: &mut Vec<u8>) {
        let selection = &self.picture.selection;
        let is_one_of_many = self.map.is_some()
            && selection.graph.goals().is_some_and(|it| it.len() > MOST_LARGE_GOALS);
        match (look, self.colouring) {
            (Look::Goal, _) if is_one_of_many && !selection.is_bold(state) => {
                let scale = self.map.map_or(1.0, |map| map.dot_scale).max(0.3);
                put!(buffer, &*look.as_dot(0.8 * scale), ", shape=circle, ");
            }
            (Look::Start | Look::Goal, _) => put!(buffer, &*look.as_dot(1.0), ", penwidth=1, "),
            (_, None) => put!(buffer, self.dots[look as usize]),
            (_, Some(colouring)) => {
                let is_on_line = selection.is_bold(state) && self.picture.color != Color::Solutions;
                let colour = &*if is_on_line { INK.into() } else { colouring.of_state(state) };
                put!(buffer, "color=\"", colour, "\", fillcolor=\"", colour, "\", ");
            }
        }
    }

    fn lines(&self, ids: Range<usize>, buffer: &mut Vec<u8>) {
        let selection = &self.picture.selection;
        let graph = selection.graph.petgraph();
        let tooltip = |edge: EdgeIndex| {
            &self.move_tooltips[selection.graph.moves().name_id(graph[edge]).0 as usize]
        };
        selection.for_each_line(ids, |line| {
            let (stroke, ends) =
                (selection.stroke(line), (line.source.index(), line.target.index()));
            let name = self.picture.is_named(stroke).then(|| self.picture.line_label(line));
            let route = self.route(ends, name.as_deref(), stroke, buffer);
            put!(buffer, "s", ends.0, " -> s", ends.1, " [");
            if line.back.is_some() {
                put!(buffer, "dir=none, ");
            }
            put!(buffer, &*route);
            put!(buffer, self.strokes[stroke as usize]);
            if let Some(colouring) = self.colouring {
                self.push_colour(colouring, line, stroke, buffer);
            }
            name.inspect(|name| self.push_name(name, buffer));
            if self.picture.has_tooltips() {
                put!(buffer, "tooltip=\"");
                put!(buffer, *tooltip(line.forth));
                if let Some(back) = line.back.filter(|&back| graph[back] != graph[line.forth]) {
                    put!(buffer, " / ");
                    put!(buffer, *tooltip(back));
                }
                put!(buffer, "\"");
            }
            put!(buffer, "];\n");
        });
    }

    /// In a map, writes the name of the line between two places as a node, and returns its course.
    #[inline]
    fn route(
        &self,
        ends: (usize, usize),
        name: Option<&[String]>,
        stroke: Stroke,
        buffer: &mut Vec<u8>,
    ) -> String {
        let route = self.map.map_or(Route::default(), |map| map.route(ends.0, ends.1));
        if let Some((centre, name)) = route.name.zip(name) {
            let colour = match stroke {
                Stroke::Bold => self.bold,
                Stroke::Forbidden => RED,
                _ => FAINT_TEXT,
            };
            put!(
                buffer,
                "m",
                ends.0,
                "_",
                ends.1,
                " [",
                &*position(centre),
                "shape=plain, fontsize=12, "
            );
            put!(buffer, "style=filled, fillcolor=white, fontcolor=\"", colour, "\", label=\"");
            push_label(buffer, &name.join("\n"));
            put!(buffer, "\", tooltip=\" \"];\n");
        }
        route.arch.map_or(String::new(), |(curve, tip)| course(curve, tip))
    }

    /// What a scale changes in a line. Between boxes, only a share shows.
    fn push_colour(&self, colouring: &Colouring, line: Line, stroke: Stroke, buffer: &mut Vec<u8>) {
        let has_dots = self.picture.labels.has_dots();
        let thinnest = self.map.filter(|_| has_dots).map_or(1.0, |map| map.line_width);
        if let Some(by_share) = colouring.by_share(line, thinnest) {
            put!(buffer, &*by_share);
        } else if stroke != Stroke::Bold && has_dots {
            put!(buffer, "style=solid, color=\"", &*colouring.of_line(line), "\", ");
        } else if stroke == Stroke::Shortest {
            put!(buffer, "penwidth=1, color=\"", GREY, "\", ");
        }
    }

    fn push_name(&self, lines: &[String], buffer: &mut Vec<u8>) {
        if self.map.is_some() || lines.iter().all(String::is_empty) {
            return;
        }
        if self.picture.layout == Layout::Neato {
            // neato would set a `label` beside its line, where it runs into the next one.
            let cell = format!(r#"<TD BGCOLOR="white">{}</TD>"#, html_lines(lines));
            put!(buffer, "taillabel=<", TABLE, "<TR>", &*cell, "</TR></TABLE>>, ");
        } else {
            // A space on each side keeps the text off its line.
            put!(buffer, "label=\"");
            push_label(buffer, &format!(" {} ", lines.join(" \n ")));
            put!(buffer, "\", ");
        }
    }

    fn trap(&self, number: usize, buffer: &mut Vec<u8>) {
        let Picture { selection, traps, stage, labels, .. } = self.picture;
        let trap = &traps[number];
        if self.in_ranks {
            let is_first_at_depth = number == 0 || traps[number - 1].depth < trap.depth;
            if trap.depth == selection.layer_count() && is_first_at_depth {
                self.open_rank(trap.depth, buffer);
            } else {
                put!(buffer, "{ rank=same; d", trap.depth, ";\n");
            }
        }
        put!(buffer, "f", number, " [");
        self.push_position(selection.end() + number, buffer);
        if labels.has_dots() {
            put!(buffer, self.dots[Look::Forbidden as usize]);
        } else {
            let scene = stage.html(&trap.state.scene, None);
            let rule = html_lines(&self.picture.rule_label(&trap.state.rule));
            let rule = format!(r#"<FONT POINT-SIZE="12" COLOR="{RED}">{rule}</FONT>"#);
            let both = format!("{TABLE}<TR><TD>{scene}</TD></TR><TR><TD>{rule}</TD></TR></TABLE>");
            self.push_box(&Look::Forbidden.as_box(), &both, buffer);
        }
        push_last_tooltip(buffer, &format!("{}: {}", trap.state.label, trap.state.rule));
        if self.in_ranks {
            put!(buffer, "}\n");
        }
        for (source, name) in &trap.sources {
            let label =
                self.picture.is_named(Stroke::Forbidden).then(|| self.picture.name_label(name));
            let ends = (source.index(), selection.end() + number);
            let route = self.route(ends, label.as_deref(), Stroke::Forbidden, buffer);
            put!(buffer, "s", ends.0, " -> f", number, " [", &*route);
            put!(buffer, self.strokes[Stroke::Forbidden as usize]);
            label.inspect(|label| self.push_name(label, buffer));
            push_last_tooltip(buffer, name);
        }
    }
}
