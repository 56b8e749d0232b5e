//! A stream of solutions as text, JSON lines or CSV.

use std::io::Write;

use petgraph::graph::{EdgeIndex, NodeIndex};
use unicode_width::UnicodeWidthStr;

use super::one_line;
use super::steps::Steps;
use crate::analysis::{Solution, common_cost};
use crate::export::columns::StateColumns;
use crate::export::csv::CsvCells;
use crate::export::json::{members, push_string};
use crate::export::pieces::push_number;
use crate::export::{CsvOptions, free_names};
use crate::{Result, StateGraph};

/// How solutions are written. [`verify`](crate::verify) reads each of these back.
#[derive(Clone, Copy, Debug)]
pub enum SolutionFormat {
    /// A numbered line for each move, with the state after it.
    Text,
    /// A line for each solution, with `length`, `cost`, `states` and `moves`.
    Json,
    /// A row for each step: `solution,step,move,cost,id,label` and the state columns.
    Csv(CsvOptions),
}

const CSV_FIELDS: [&str; 6] = ["solution", "step", "move", "cost", "id", "label"];

/// Writes solutions in many small pieces, so `out` should be buffered.
pub struct SolutionWriter<'a, W> {
    graph: &'a StateGraph,
    out: W,
    style: Style<'a>,
    common_cost: Option<u64>,
    written: usize,
    /// The start, as it is in every solution.
    start: Vec<u8>,
    steps: Steps,
    /// JSON lists the names of the moves apart from the states.
    names: Steps,
    line: Vec<u8>,
}

enum Style<'a> {
    Text { name_width: usize },
    Json(StateColumns<'a>),
    Csv(StateColumns<'a>, Box<CsvCells>),
}

impl<'a, W: Write> SolutionWriter<'a, W> {
    /// Writes the header, if the format has one.
    pub fn new(graph: &'a StateGraph, format: SolutionFormat, mut out: W) -> Result<Self> {
        const WIDEST_ALIGNED: usize = 48;
        let names = graph.columns().iter().map(|column| &*column.name);
        let mut style = match format {
            SolutionFormat::Text => {
                let widths = graph.moves().ids().map(|id| graph.moves().name(id).width());
                Style::Text {
                    name_width: widths.fold("start".len(), usize::max).min(WIDEST_ALIGNED),
                }
            }
            SolutionFormat::Json => Style::Json(members(graph)),
            SolutionFormat::Csv(options) => {
                let names = free_names(&CSV_FIELDS, names);
                options.write_header(
                    CSV_FIELDS.into_iter().chain(names.iter().map(|n| &**n)),
                    &mut out,
                )?;
                let mut cells = CsvCells::new(&options);
                let text = |text: &str, field: &mut Vec<u8>| cells.push(field, text);
                let columns = StateColumns::new(graph, |_, field| field.push(b','), text, "");
                Style::Csv(columns, Box::new(cells))
            }
        };
        let mut start = Vec::new();
        style.push_step(graph, None, graph.start(), &mut start);
        let (written, steps, names, line) = Default::default();
        Ok(Self {
            graph,
            out,
            style,
            common_cost: common_cost(graph),
            written,
            start,
            steps,
            names,
            line,
        })
    }

    /// Writes one solution. As text it stands under `title`, or else under its number.
    pub fn write(&mut self, solution: &Solution, title: Option<&str>) -> Result<()> {
        let (graph, style, length) = (self.graph, &mut self.style, solution.moves.len());
        self.written += 1;
        self.steps.follow(solution, |number, edge, step| {
            style.push_number(number, step);
            style.push_step(graph, Some(edge), solution.states[number], step);
        });
        let push_cost = |line: &mut Vec<u8>| match self.common_cost {
            Some(cost) => line.write_all(
                itoa::Buffer::new().format(u128::from(cost) * length as u128).as_bytes(),
            ),
            None => write!(line, "{}", solution.total_cost(graph)),
        };
        let line = &mut self.line;
        line.clear();
        match style {
            Style::Text { .. } => {
                line.extend(if self.written > 1 { &b"\n# "[..] } else { b"# " });
                line.extend(title.unwrap_or("Solution ").as_bytes());
                if title.is_none() {
                    push_number(line, self.written);
                }
                line.extend(b": ");
                push_number(line, length);
                line.extend(if length == 1 { &b" move"[..] } else { b" moves" });
                if self.common_cost != Some(1) {
                    line.extend(b", cost ");
                    push_cost(line)?;
                }
                line.extend(b"\n#    ");
                line.extend(&self.start);
                self.out.write_all(line)?;
                self.out.write_all(&self.steps.bytes)?;
            }
            Style::Json(_) => {
                self.names.follow(solution, |_, edge, name| {
                    name.push(b',');
                    push_string(graph.move_name(edge), name);
                });
                line.extend(b"{\"length\":");
                push_number(line, length);
                line.extend(b",\"cost\":");
                push_cost(line)?;
                line.extend(b",\"states\":[");
                line.extend(&self.start);
                let names = self.names.bytes.get(1..).unwrap_or_default();
                for part in [line, &self.steps.bytes[..], b"],\"moves\":[", names, b"]}\n"] {
                    self.out.write_all(part)?;
                }
            }
            Style::Csv(..) => {
                push_number(line, self.written);
                for part in [line, &b",0"[..], &self.start] {
                    self.out.write_all(part)?;
                }
                for step in self.steps.each() {
                    self.out.write_all(line)?;
                    self.out.write_all(step)?;
                }
            }
        }
        Ok(())
    }
}

impl Style<'_> {
    /// Appends what goes before the step that has this number.
    fn push_number(&self, number: usize, step: &mut Vec<u8>) {
        match self {
            Self::Text { .. } => {
                step.extend(&b"  "[(number.ilog10() as usize).min(2)..]);
                push_number(step, number);
                step.extend(b". ");
            }
            Self::Json(_) => step.push(b','),
            Self::Csv(..) => {
                step.push(b',');
                push_number(step, number);
            }
        }
    }

    /// Appends `state`, and the move that led to it unless it is the start.
    fn push_step(
        &mut self,
        graph: &StateGraph,
        edge: Option<EdgeIndex>,
        state: NodeIndex,
        step: &mut Vec<u8>,
    ) {
        let name = edge.map(|edge| graph.move_name(edge));
        match self {
            Self::Text { name_width } => {
                let name = one_line(name.unwrap_or("start"));
                step.extend(name.as_bytes());
                step.resize(step.len() + name_width.saturating_sub(name.width()), b' ');
                step.extend(b"  => ");
                step.extend(one_line(&graph.label(state)).as_bytes());
                step.push(b'\n');
            }
            Self::Json(columns) => {
                step.push(b'{');
                if graph.columns().is_empty() {
                    step.extend(b"\"label\":");
                    push_string(&graph.label(state), step);
                }
                columns.push(step, state, &mut Vec::new());
                step.push(b'}');
            }
            Self::Csv(columns, cells) => {
                step.push(b',');
                cells.push(step, name.unwrap_or_default());
                step.push(b',');
                step.extend(edge.map_or(String::new(), |e| graph.move_cost(e).to_string()).bytes());
                step.push(b',');
                push_number(step, state.index());
                step.push(b',');
                cells.push(step, &graph.label(state));
                columns.push(step, state, &mut Vec::new());
                step.push(b'\n');
            }
        }
    }
}
