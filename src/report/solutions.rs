//! A stream of solutions as text, JSON lines or CSV.

use std::io::Write;

use petgraph::graph::{EdgeIndex, NodeIndex};
use unicode_width::UnicodeWidthStr;

use super::state_table::boards;
use super::steps::Steps;
use crate::analysis::{Solution, common_cost};
use crate::export::{CsvOptions, Escape, Frame, RowWriter, Series, members, push_string, put};
use crate::text::one_line;
use crate::{Result, StateGraph};

/// How solutions are written. [`verify`](crate::verify) reads each of these back.
#[derive(Clone, Copy, Debug)]
pub enum SolutionFormat {
    /// A numbered line for each move, with the state after it.
    Text,
    /// A line for each solution, with `length`, `cost`, `states`, `moves` and `ids`.
    Json,
    /// A row for each step: `solution,step,move,cost,id,label` and the state columns.
    Csv(CsvOptions),
}

const CSV_FIELDS: [&str; 6] = ["solution", "step", "move", "cost", "id", "label"];

/// Writes solutions in many small pieces, so `out` should be buffered.
pub struct SolutionWriter<'a, W> {
    graph: &'a StateGraph,
    out: W,
    style: Dialect<'a>,
    common_cost: Option<u64>,
    written: usize,
    /// The start, as it is in every solution.
    start: Vec<u8>,
    steps: Steps,
    /// JSON lists the names of the moves, and the ids, apart from the states.
    names: Steps,
    ids: Steps,
    line: Vec<u8>,
}

enum Dialect<'a> {
    Text { name_width: usize },
    Json(RowWriter<'a>),
    Csv(RowWriter<'a>, Escape),
}

impl<'a, W: Write> SolutionWriter<'a, W> {
    /// Writes the header, if the format has one.
    pub fn new(graph: &'a StateGraph, format: SolutionFormat, mut out: W) -> Result<Self> {
        const WIDEST_ALIGNED: usize = 48;
        let frame = Frame::of_contents(graph);
        let style = match format {
            SolutionFormat::Text => {
                let widths = graph.moves().ids().map(|id| graph.moves().name(id).width());
                Dialect::Text {
                    name_width: widths.fold("start".len(), usize::max).min(WIDEST_ALIGNED),
                }
            }
            SolutionFormat::Json => Dialect::Json(members(frame, [""; 3])),
            SolutionFormat::Csv(options) => {
                let own = CSV_FIELDS.map(String::from).into_iter();
                options.write_header(own.chain(frame.headings(&CSV_FIELDS)), &mut out)?;
                let around = |_, _: &Series| [",", "", ","].map(String::from);
                Dialect::Csv(RowWriter::new(frame, options.escape(), around, ""), options.escape())
            }
        };
        let (mut start, common_cost) = (Vec::new(), common_cost(graph));
        style.push_step(graph, 0, None, graph.start(), &mut start);
        let (written, steps, names, ids, line) = Default::default();
        Ok(Self { graph, out, style, common_cost, written, start, steps, names, ids, line })
    }

    /// Writes one solution. As text it stands under its number, or else under `title` and
    /// above its boards, if it has any.
    pub fn write(&mut self, solution: &Solution, title: Option<&str>) -> Result<()> {
        let Self { graph, out, style, start, steps, names, ids, line, .. } = self;
        let length = solution.moves.len();
        self.written += 1;
        steps.follow(solution, |number, edge, step| {
            style.push_step(graph, number, Some(edge), solution.states[number], step)
        });
        let push_cost = |line: &mut Vec<u8>| match self.common_cost {
            Some(cost) => put!(line, itoa::Buffer::new().format(u128::from(cost) * length as u128)),
            None => put!(line, &*solution.total_cost(graph).to_string()),
        };
        let mut write = |parts: &[&[u8]]| parts.iter().try_for_each(|part| out.write_all(part));
        line.clear();
        match style {
            Dialect::Text { .. } => {
                put!(line, if self.written > 1 { "\n# " } else { "# " });
                match title {
                    Some(title) => put!(line, title),
                    None => put!(line, "Solution ", self.written),
                }
                put!(line, ": ", length, if length == 1 { " move" } else { " moves" });
                if self.common_cost != Some(1) {
                    put!(line, ", cost ");
                    push_cost(line);
                }
                write(&[line, b"\n", start, &steps.texts.items])?;
                let boards =
                    title.and_then(|_| boards(graph, solution, |step| format!("{}.", step + 1)));
                for comment in
                    boards.iter().flat_map(|boards| [""].into_iter().chain(boards.lines()))
                {
                    write(&[b"#", comment.as_bytes(), b"\n"])?;
                }
            }
            Dialect::Json(_) => {
                names.follow(solution, |number, edge, name| {
                    put!(name, if number > 1 { "," } else { "" });
                    push_string(name, graph.move_name(edge));
                });
                ids.follow(solution, |number, _, id| {
                    put!(id, ",", graph.outward_id(solution.states[number]))
                });
                put!(line, "{\"length\":", length, ",\"cost\":");
                push_cost(line);
                write(&[line, b",\"states\":[", start, &steps.texts.items])?;
                write(&[
                    b"],\"moves\":[",
                    &names.texts.items,
                    b"],\"ids\":[0",
                    &ids.texts.items,
                    b"]}\n",
                ])?;
            }
            Dialect::Csv(..) => {
                put!(line, self.written);
                write(&[line, start])?;
                (0..length).try_for_each(|step| write(&[line, steps.texts.of(step)]))?;
            }
        }
        Ok(())
    }
}

impl Dialect<'_> {
    /// Appends the step with this number: `state`, and the move that led to it unless it is the start.
    fn push_step(
        &self,
        graph: &StateGraph,
        number: usize,
        edge: Option<EdgeIndex>,
        state: NodeIndex,
        step: &mut Vec<u8>,
    ) {
        let name = edge.map(|edge| graph.move_name(edge));
        match self {
            Self::Text { name_width } => {
                match number.checked_ilog10() {
                    Some(digits) => put!(step, &"  "[(digits as usize).min(2)..], number, ". "),
                    None => put!(step, "#    "),
                }
                let name = one_line(name.unwrap_or("start"));
                let padding = " ".repeat(name_width.saturating_sub(name.width()));
                put!(step, &*name, &*padding, "  => ", &*one_line(&graph.label(state)), "\n");
            }
            Self::Json(columns) => {
                put!(step, if number > 0 { ",{" } else { "{" });
                if graph.columns().is_empty() {
                    put!(step, "\"label\":");
                    push_string(step, &graph.label(state));
                }
                columns.push(state.index()..state.index() + 1, step);
                put!(step, "}");
            }
            Self::Csv(columns, escape) => {
                put!(step, ",", number, ",");
                escape(step, name.unwrap_or_default());
                let cost = edge.map_or(String::new(), |edge| graph.move_cost(edge).to_string());
                put!(step, ",", &*cost, ",", graph.outward_id(state), ",");
                escape(step, &graph.label(state));
                columns.push(state.index()..state.index() + 1, step);
                put!(step, "\n");
            }
        }
    }
}
