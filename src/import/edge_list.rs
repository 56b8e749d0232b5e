//! A CSV edge list.

use super::costs::CostColumn;
use super::file::{GraphFile, Imported, Source};
use super::formula::unguard;
use super::names::{fold, quoted};
use super::network::{Named, Network, reach};
use super::stored::StoredStates;
use super::table::Table;
use crate::{Error, Limits, Result};

const SOURCE: [&str; 2] = ["source", "from"];
const TARGET: [&str; 2] = ["target", "to"];

pub(super) fn read(source: &Source, options: &GraphFile, limits: &Limits) -> Result<Imported> {
    let mut notes = Vec::new();
    let Named { names, edges } = read_edges(source, options, &mut notes, limits)?;
    let find = |name: &str| source.find_node(name, &names, None);
    let start = find(options.from.as_deref().ok_or_else(|| source.needs_start(&names))?)?;
    let goals: Vec<u32> = options.to.iter().map(|name| find(name)).collect::<Result<_>>()?;

    let reached = reach(edges, &names, start, &mut notes, limits)?;
    let goals = (!goals.is_empty()).then(|| reached.states_of(goals));
    let states = StoredStates::named(&reached.nodes, &names, &names, limits)?;
    Ok(Imported { graph: reached.builder.finish(goals, Box::new(states), source.about()), notes })
}

fn read_edges(
    source: &Source,
    options: &GraphFile,
    notes: &mut Vec<String>,
    limits: &Limits,
) -> Result<Named> {
    let is_header = |headings: &[String]| {
        let has = |names: [&str; 2]| headings.iter().any(|h| names.contains(&&*fold(h)));
        has(SOURCE) && has(TARGET)
    };
    let mut table =
        Table::find(source.text, &source.origin, is_header).ok_or_else(|| no_header(source))?;
    let (Some(from), Some(to)) = (table.column(&SOURCE)?, table.column(&TARGET)?) else {
        return Err(no_header(source));
    };
    let name = table.column(&["move", "label"])?;
    let kind = table.column(&["type"])?;
    let mut costs = table.column(&["cost", "weight"])?.map(|cost| CostColumn::new(&table, cost));

    let mut network = Network::new();
    let mut has_directed = false;
    while table.next_row()? {
        let ends = [table.cell(from), table.cell(to)];
        if let Some(end) = ends.iter().position(|end| end.is_empty()) {
            let heading = &table.headings()[[from, to][end]];
            return Err(
                table.error(&format!("this row has no {heading}; fill it in or delete the row"))
            );
        }
        let two_way = match kind.map(|kind| table.cell(kind)) {
            Some(kind) if kind.eq_ignore_ascii_case("undirected") => true,
            Some(kind) if kind.eq_ignore_ascii_case("directed") => {
                has_directed = true;
                false
            }
            _ => options.undirected,
        };
        let cost = match &mut costs {
            Some(costs) => costs.read(&table)?,
            None => None,
        };
        let name = name.map_or("", |name| unguard(table.cell(name)));
        network.add_edge(ends, name, cost, two_way, limits)?;
    }
    costs.map_or(Ok(()), |costs| costs.finish(&table))?;
    if has_directed && options.undirected {
        notes.push("edges whose type is Directed stay one-way, despite --undirected".into());
    }
    network.finish(notes, limits)
}

fn no_header(source: &Source) -> Error {
    let origin = &source.origin;
    Error::Input(match source.text.split(['\n', '\r']).find(|line| !line.trim().is_empty()) {
        None => format!("{origin} is empty"),
        Some(first) => format!(
            "{origin} has no header with `source` and `target` columns; it begins {}\n\
             An edge list starts with a line such as `source,target,cost`.",
            quoted(first)
        ),
    })
}
