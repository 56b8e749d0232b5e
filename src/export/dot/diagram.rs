//! Writes a picture of states and moves.

use std::io::Write;
use std::ops::Range;

use petgraph::graph::NodeIndex;

use super::escape::{html_lines, push_label, push_tooltip};
use super::heading::Heading;
use super::look::{FAINT_TEXT, Look, RED, Stroke};
use super::picture::Picture;
use super::stage::TABLE;
use super::{DotOptions, Layout, USUAL_PIECE_BYTES, push_arrow};
use crate::analysis::Status;
use crate::export::chunks::write_rows;
use crate::export::pieces::{Pieces, push_number};
use crate::{Limits, Result};

/// Writes the picture, and returns what it leaves out.
pub(super) fn write(
    picture: &Picture,
    options: &DotOptions,
    out: &mut dyn Write,
    limits: &Limits,
) -> Result<Vec<String>> {
    let selection = &picture.selection;
    let left_out = picture.left_out();

    let heading = Heading {
        legend: picture.legend(),
        key: picture.key(),
        left_out: &left_out,
        scale: picture.heading_scale(),
    };
    out.write_all(&heading.opening(selection.analysis, options))?;
    out.write_all(picture.arrangement().as_bytes())?;

    limits.check_memory(selection.graph.moves().ids().len() * USUAL_PIECE_BYTES)?;
    let writer = Writer::new(picture);
    write_rows(out, selection.end(), "states", limits, |ids, buffer| writer.states(ids, buffer))?;
    write_rows(out, selection.end(), "states' moves", limits, |ids, buffer| {
        writer.lines(ids, buffer);
    })?;
    write_rows(out, picture.traps.len(), "forbidden states", limits, |traps, buffer| {
        traps.for_each(|trap| writer.trap(trap, buffer));
    })?;
    out.write_all(b"}\n")?;
    Ok(left_out)
}

struct Writer<'a> {
    picture: &'a Picture<'a>,
    in_ranks: bool,
    dots: Pieces,
    strokes: Pieces,
    move_tooltips: Pieces,
    /// What follows a depth's number to make it a mark on the ruler.
    mark: String,
}

impl<'a> Writer<'a> {
    fn new(picture: &'a Picture<'a>) -> Self {
        let in_ranks = picture.layout == Layout::Dot;
        let moves = picture.selection.graph.moves();
        let dots = Pieces::new(Look::ALL, |look, buffer| {
            // Live is the default, which keeps a large file short.
            if look != Look::Live {
                buffer.extend(look.as_dot(picture.dot_scale()).bytes().chain(*b", "));
            }
        });
        let strokes = Pieces::new(Stroke::ALL, |stroke, buffer| {
            buffer.extend(stroke.attributes(in_ranks, picture.labels.has_dots()).bytes());
        });
        let move_tooltips =
            Pieces::new(moves.ids(), |id, buffer| push_tooltip(buffer, moves.name(id)));
        let mark =
            format!(r#", shape=plain, style="", fixedsize=false, fontcolor="{FAINT_TEXT}"];"#);
        Self { picture, in_ranks, dots, strokes, move_tooltips, mark }
    }

    /// The states among `ids`. Each depth is a subgraph, which may open or close in another call.
    fn states(&self, ids: Range<usize>, buffer: &mut Vec<u8>) {
        let selection = &self.picture.selection;
        let mut label = String::new();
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
                self.state(state, look, &mut label, buffer);
            }
            if self.in_ranks && layer.end <= ids.end {
                buffer.extend_from_slice(b"}\n");
            }
        }
    }

    /// Extends the ruler to `depth`, and opens the subgraph of that rank.
    fn open_rank(&self, depth: usize, buffer: &mut Vec<u8>) {
        if depth > 0 {
            buffer.push(b'd');
            push_number(buffer, depth - 1);
            buffer.extend_from_slice(b" -> d");
            push_number(buffer, depth);
            buffer.extend_from_slice(b" [style=invis, weight=100];\n");
        }
        buffer.extend_from_slice(b"{ rank=same; d");
        push_number(buffer, depth);
        buffer.extend_from_slice(b" [label=");
        push_number(buffer, depth);
        buffer.extend_from_slice(self.mark.as_bytes());
        buffer.push(b'\n');
    }

    fn state(&self, state: NodeIndex, look: Look, label: &mut String, buffer: &mut Vec<u8>) {
        let Picture { selection, stage, .. } = self.picture;
        let states = selection.graph.states();
        buffer.push(b's');
        push_number(buffer, state.index());
        buffer.extend_from_slice(b" [");
        if self.picture.is_boxed(state) {
            self.push_box(look, &stage.label(&states.scene(state)), buffer);
        } else {
            self.dots.push(buffer, look as usize);
        }
        if look == Look::Start && selection.analysis.status(state) == Status::Goal {
            buffer.extend_from_slice(b"peripheries=2, ");
        }
        if self.in_ranks && selection.is_bold(state) {
            buffer.extend_from_slice(b"group=path, ");
        }

        label.clear();
        states.write_label(state, label);
        push_last_tooltip(buffer, label);
    }

    fn push_box(&self, look: Look, html: &str, buffer: &mut Vec<u8>) {
        if self.picture.labels.has_dots() {
            buffer.extend_from_slice(b"shape=box, fixedsize=false, ");
        }
        buffer.extend(format!("{}, label=<{html}>, ", look.as_box()).bytes());
    }

    fn lines(&self, ids: Range<usize>, buffer: &mut Vec<u8>) {
        let selection = &self.picture.selection;
        let graph = selection.graph.petgraph();
        selection.for_each_line(ids, |line| {
            let stroke = selection.stroke(line);
            push_arrow(buffer, line.source, line.target);
            if line.back.is_some() {
                buffer.extend_from_slice(b"dir=none, ");
            }
            self.strokes.push(buffer, stroke as usize);
            if self.picture.is_named(stroke) {
                self.push_name(&self.picture.move_label(graph[line.forth]), buffer);
            }
            buffer.extend_from_slice(b"tooltip=\"");
            self.move_tooltips.push(buffer, graph[line.forth].index());
            if let Some(back) = line.back.filter(|&back| graph[back] != graph[line.forth]) {
                buffer.extend_from_slice(b" / ");
                self.move_tooltips.push(buffer, graph[back].index());
            }
            buffer.extend_from_slice(b"\"];\n");
        });
    }

    fn push_name(&self, lines: &[String], buffer: &mut Vec<u8>) {
        if lines.iter().all(String::is_empty) {
            return;
        }
        if self.picture.layout == Layout::Neato {
            // neato would set a `label` beside its line, where it runs into the next one.
            let cell = format!(r#"<TD BGCOLOR="white">{}</TD>"#, html_lines(lines));
            buffer.extend(format!("taillabel=<{TABLE}<TR>{cell}</TR></TABLE>>, ").bytes());
        } else {
            // A space on each side keeps the text off its line.
            buffer.extend_from_slice(b"label=\"");
            push_label(buffer, &format!(" {} ", lines.join(" \n ")));
            buffer.extend_from_slice(b"\", ");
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
                buffer.extend(format!("{{ rank=same; d{};\n", trap.depth).bytes());
            }
        }
        buffer.extend(format!("f{number} [").bytes());
        if labels.has_dots() {
            self.dots.push(buffer, Look::Forbidden as usize);
        } else {
            let scene = stage.label(&trap.state.scene);
            let rule = html_lines(&self.picture.rule_label(&trap.state.rule));
            let rule = format!(r#"<FONT POINT-SIZE="12" COLOR="{RED}">{rule}</FONT>"#);
            let both = format!("{TABLE}<TR><TD>{scene}</TD></TR><TR><TD>{rule}</TD></TR></TABLE>");
            self.push_box(Look::Forbidden, &both, buffer);
        }
        push_last_tooltip(buffer, &format!("{}: {}", trap.state.label, trap.state.rule));
        if self.in_ranks {
            buffer.extend_from_slice(b"}\n");
        }
        for (source, name) in &trap.sources {
            buffer.extend(format!("s{} -> f{number} [", source.index()).bytes());
            self.strokes.push(buffer, Stroke::Forbidden as usize);
            if self.picture.is_named(Stroke::Forbidden) {
                self.push_name(&self.picture.name_label(name), buffer);
            }
            push_last_tooltip(buffer, name);
        }
    }
}

fn push_last_tooltip(buffer: &mut Vec<u8>, text: &str) {
    buffer.extend_from_slice(b"tooltip=\"");
    push_tooltip(buffer, text);
    buffer.extend_from_slice(b"\"];\n");
}
