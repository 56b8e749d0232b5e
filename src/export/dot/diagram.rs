//! Writes a picture of states and moves.

use std::io::Write;
use std::ops::Range;

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::escape::{html_lines, push_label, push_tooltip};
use super::scene::TABLE;
use crate::analysis::Status;
use crate::export::chunks::write_rows;
use crate::export::pieces::{Snippet, put};
use crate::view::{FAINT_TEXT, Layout, Look, Picture, RED, Stroke};
use crate::{Pacer, Result};

/// Writes all that follows the heading.
pub(super) fn write(picture: &Picture, out: &mut dyn Write, pacer: &Pacer) -> Result<()> {
    let (selection, writer) = (&picture.selection, Writer::new(picture, pacer)?);
    out.write_all(picture.arrangement().as_bytes())?;
    write_rows(out, selection.end(), "states", pacer, |ids, buffer| writer.states(ids, buffer))?;
    let lines = |ids, buffer: &mut _| writer.lines(ids, buffer);
    write_rows(out, selection.end(), "states' moves", pacer, lines)?;
    write_rows(out, picture.traps.len(), "forbidden states", pacer, |traps, buffer| {
        traps.for_each(|trap| writer.trap(trap, buffer));
    })?;
    Ok(out.write_all(b"}\n")?)
}

struct Writer<'a> {
    picture: &'a Picture<'a>,
    in_ranks: bool,
    dots: Vec<Snippet>,
    strokes: Vec<Snippet>,
    move_tooltips: Vec<Snippet>,
    /// What follows a depth's number to make it a mark on the ruler.
    mark: String,
}

impl<'a> Writer<'a> {
    fn new(picture: &'a Picture<'a>, pacer: &Pacer) -> Result<Self> {
        let in_ranks = picture.layout == Layout::Dot;
        let moves = picture.selection.graph.moves();
        let dots = Snippet::each(Look::ALL, pacer, |look, buffer| {
            // Live is the default, which keeps a large file short.
            if look != Look::Live {
                put!(buffer, &*look.as_dot(picture.dot_scale()), ", ");
            }
        })?;
        let attributes = Stroke::ALL.map(|it| it.attributes(in_ranks, picture.labels.has_dots()));
        let strokes = Snippet::each(attributes, pacer, |text, buffer| put!(buffer, &*text))?;
        let move_tooltips =
            Snippet::each(&moves.names, pacer, |name, buffer| push_tooltip(buffer, &name.full))?;
        let mark =
            format!(r#", shape=plain, style="", fixedsize=false, fontcolor="{FAINT_TEXT}"];"#);
        Ok(Self { picture, in_ranks, dots, strokes, move_tooltips, mark })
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
        if self.picture.is_boxed(state) {
            self.push_box(look, &stage.html(&states.scene(state)), buffer);
        } else {
            put!(buffer, self.dots[look as usize]);
        }
        if look == Look::Start && selection.analysis.status(state) == Status::Goal {
            put!(buffer, "peripheries=2, ");
        }
        if self.in_ranks && selection.is_bold(state) {
            put!(buffer, "group=path, ");
        }
        push_last_tooltip(buffer, label);
    }

    fn push_box(&self, look: Look, html: &str, buffer: &mut Vec<u8>) {
        if self.picture.labels.has_dots() {
            put!(buffer, "shape=box, fixedsize=false, ");
        }
        put!(buffer, &*look.as_box(), ", label=<", html, ">, ");
    }

    fn lines(&self, ids: Range<usize>, buffer: &mut Vec<u8>) {
        let selection = &self.picture.selection;
        let graph = selection.graph.petgraph();
        let tooltip = |edge: EdgeIndex| {
            &self.move_tooltips[selection.graph.moves().name_id(graph[edge]).0 as usize]
        };
        selection.for_each_line(ids, |line| {
            let stroke = selection.stroke(line);
            put!(buffer, "s", line.source.index(), " -> s", line.target.index(), " [");
            if line.back.is_some() {
                put!(buffer, "dir=none, ");
            }
            put!(buffer, self.strokes[stroke as usize]);
            if self.picture.is_named(stroke) {
                self.push_name(&self.picture.move_label(graph[line.forth]), buffer);
            }
            put!(buffer, "tooltip=\"");
            put!(buffer, *tooltip(line.forth));
            if let Some(back) = line.back.filter(|&back| graph[back] != graph[line.forth]) {
                put!(buffer, " / ");
                put!(buffer, *tooltip(back));
            }
            put!(buffer, "\"];\n");
        });
    }

    fn push_name(&self, lines: &[String], buffer: &mut Vec<u8>) {
        if lines.iter().all(String::is_empty) {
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
        if labels.has_dots() {
            put!(buffer, self.dots[Look::Forbidden as usize]);
        } else {
            let scene = stage.html(&trap.state.scene);
            let rule = html_lines(&self.picture.rule_label(&trap.state.rule));
            let rule = format!(r#"<FONT POINT-SIZE="12" COLOR="{RED}">{rule}</FONT>"#);
            let both = format!("{TABLE}<TR><TD>{scene}</TD></TR><TR><TD>{rule}</TD></TR></TABLE>");
            self.push_box(Look::Forbidden, &both, buffer);
        }
        push_last_tooltip(buffer, &format!("{}: {}", trap.state.label, trap.state.rule));
        if self.in_ranks {
            put!(buffer, "}\n");
        }
        for (source, name) in &trap.sources {
            put!(buffer, "s", source.index(), " -> f", number, " [");
            put!(buffer, self.strokes[Stroke::Forbidden as usize]);
            if self.picture.is_named(Stroke::Forbidden) {
                self.push_name(&self.picture.name_label(name), buffer);
            }
            push_last_tooltip(buffer, name);
        }
    }
}

fn push_last_tooltip(buffer: &mut Vec<u8>, text: &str) {
    put!(buffer, "tooltip=\"");
    push_tooltip(buffer, text);
    put!(buffer, "\"];\n");
}
