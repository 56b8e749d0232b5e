//! An edge list: a row for each edge, split by commas, spaces or the like.

use super::attributes::{Attributes, Purpose};
use super::contents::Contents;
use super::contents::ONLY_JSON_IS_FOLDED;
use super::decimal_mark::DecimalMarks;
use super::edge_table::EdgeTable;
use super::named_edges::NamedEdges;
use super::options::Imported;
use super::python_dict::{self, before_dict};
use super::source::Reading;
use crate::files::formula::unguard;
use crate::files::sheet::{Row, Sheet, split};
use crate::graph::fields::{TARGET_CUT_OFF, WAYS};
use crate::text::quoted;
use crate::{Message, Result};

/// Rows that look like comments or headers are passed over at first. The other rows' nodes then
/// show whether any of them is an edge after all, and if so the file is read again.
pub(super) fn read(source: &Reading) -> Result<Imported> {
    let list = EdgeTable::find(source)?;
    let (mut network, last_passed_over) = read_rows(&list, &[], source)?;
    let judge = Judge { list: &list, network: &network, source };
    judge.check_titles()?;
    let edges_after_all =
        last_passed_over.map_or(Ok(Vec::new()), |last| judge.edges_up_to(last))?;
    if !edges_after_all.is_empty() {
        drop(network);
        (network, _) = read_rows(&list, &edges_after_all, source)?;
    }
    Contents { network, cut_off: cut_off(&list, source)?, ..Default::default() }
        .into_graph(source, |_, _| Ok(()))
}

/// The nodes that our own table of moves says are cut off.
fn cut_off(list: &EdgeTable, source: &Reading) -> Result<Vec<String>> {
    let (mut table, mut names) = (list.table.rewound(), Vec::new());
    let column = |name: &str| list.table.headings().iter().position(|heading| heading == name);
    if column(WAYS).and(column("on_shortest")).is_some() {
        return Err(source.error(ONLY_JSON_IS_FOLDED));
    }
    let Some(column) = column(TARGET_CUT_OFF) else { return Ok(names) };
    while let Some(row) = table.next_row()? {
        source.pacer.tick(1)?;
        if row == Row::Data && table.cell(column).eq_ignore_ascii_case("true") {
            names.push(table.cell(list.ends[1]).into());
        }
    }
    Ok(names)
}

/// Reads the rows of data and those at the positions `also`, and gives the position of the last
/// that it passed over.
fn read_rows(
    list: &EdgeTable,
    also: &[usize],
    source: &Reading,
) -> Result<(NamedEdges, Option<usize>)> {
    let (mut table, mut network) = (list.table.rewound(), NamedEdges::new(source));
    let field = |&(n, role): &(usize, Purpose)| {
        (n, network.attributes.add_field(&table.headings()[n], role))
    };
    let fields: Vec<_> = list.others.iter().map(field).collect();
    let (mut marks, mut last_passed_over) = (DecimalMarks::new(&table), None);
    while let Some(row) = table.next_row()? {
        if row != Row::Data && also.binary_search(&table.position()).is_err() {
            source.pacer.tick(1)?;
            last_passed_over = Some(table.position());
            continue;
        }
        let ends = list.ends.map(|end| table.cell(end));
        if let Some(end) = ends.iter().position(|end| end.is_empty()) {
            let noun = ["source", "target"][end];
            return Err(
                table.error(format!("this row has no {noun}; fill it in or delete the row"))
            );
        }
        match list.has_dicts.then(|| before_dict(table.raw())).flatten() {
            Some((_, dict)) => set_dict(dict, &mut network.attributes, &table)?,
            None => table.check_width()?,
        }
        for &(column, field) in &fields {
            match (network.attributes.role(field), table.cell(column)) {
                (Purpose::Other, dict) if dict.starts_with("{'") => {
                    set_dict(dict, &mut network.attributes, &table)?
                }
                (_, cell) => network.attributes.set(field, unguard(cell)),
            }
        }
        let added = network.add_edge(ends, |cost| marks.read(cost, &table), source.pacer);
        added.map_err(|error| table.locate(error))?;
    }
    marks.finish(&table)?;
    network.flush(source.pacer)?;
    Ok((network, last_passed_over))
}

fn set_dict(dict: &str, attributes: &mut Attributes, table: &Sheet) -> Result<()> {
    let problem = || table.error(format!("{} is not a Python dict", quoted(dict)));
    for (name, value) in python_dict::entries(dict).ok_or_else(problem)? {
        attributes.set_named(&name, &value);
    }
    Ok(())
}

/// Tells edges from titles, comments and headers, by the nodes that they would join.
struct Judge<'a> {
    list: &'a EdgeTable<'a>,
    network: &'a NamedEdges,
    source: &'a Reading<'a>,
}

impl Judge<'_> {
    fn is_node(&self, name: &str) -> bool {
        self.network.names.find(name).is_some()
            || self.source.asked_nodes().any(|asked| asked == name)
    }

    fn check_titles(&self) -> Result<()> {
        let EdgeTable { table, ends, .. } = self.list;
        for (position, line) in table.titles() {
            let cells = split(line, table.delimiter());
            let ends = ends.map(|end| cells.get(end).map_or("", String::as_str));
            let is_full = cells.len() == table.headings().len() && !ends.contains(&"");
            if is_full && ends.iter().any(|end| self.is_node(end)) {
                let problem = "this looks like an edge, but stands above the header";
                let advice = "; move it down, put `# ` before it, or give {no_header}";
                return Err(table.error_at(position, Message::new(problem, advice, &[])));
            }
        }
        Ok(())
    }

    /// The positions of the rows up to `last` that were passed over, but are edges.
    fn edges_up_to(&self, last: usize) -> Result<Vec<usize>> {
        let mut names = self.network.names.texts.iter().chain(self.source.asked_nodes());
        let has_hashed_names =
            self.network.names.texts.len() == 0 || names.any(|name| name.starts_with('#'));
        let (mut table, mut edges) = (self.list.table.rewound(), Vec::new());
        while let Some(row) = table.next_row()?.filter(|_| table.position() <= last) {
            self.source.pacer.tick(1)?;
            let ends = self.list.ends.map(|end| table.cell(end));
            let is_edge = match row {
                Row::Data => false,
                _ if ends.contains(&"") => false,
                Row::Hashed => self.is_hashed_edge(&table, ends, has_hashed_names)?,
                Row::LikeHeader => self.is_edge_like_header(&table, ends)?,
            };
            edges.extend(is_edge.then(|| table.position()));
        }
        Ok(edges)
    }

    fn is_hashed_edge(
        &self,
        table: &Sheet,
        ends: [&str; 2],
        has_hashed_names: bool,
    ) -> Result<bool> {
        let first = table.cell(0);
        let is_remark = first[1..].is_empty() || first[1..].starts_with([' ', '#']);
        let opens_with_an_end = self.list.ends.contains(&0);
        if opens_with_an_end && self.is_node(first) {
            return Ok(true);
        } else if is_remark {
            return Ok(false);
        } else if has_hashed_names || ends.iter().all(|end| end.starts_with('#')) {
            return Ok(true);
        }
        let is_struck_out = opens_with_an_end && self.is_node(&first[1..]);
        // No edge leads to it, so where edges go one way it is out of the start's reach anyhow.
        let has_types = self.list.others.iter().any(|&(_, role)| role == Purpose::Type);
        let is_harmless = self.list.ends[0] == 0 && !self.source.options.undirected && !has_types;
        if is_struck_out || is_harmless || !ends.iter().any(|end| self.is_node(end)) {
            return Ok(false);
        }
        Err(table.error(format!(
            "this could be a comment or an edge; put a space after the `#`, or quotes round {}",
            quoted(first)
        )))
    }

    fn is_edge_like_header(&self, table: &Sheet, ends: [&str; 2]) -> Result<bool> {
        let is_header = self.list.others.iter().any(|&(n, _)| !table.headings()[n].is_empty());
        match ends.map(|end| !is_header && self.is_node(end)) {
            [true, true] => Ok(true),
            [false, false] => Ok(false),
            _ => Err(table.error(
                "this could be an edge or a repeat of the header; delete it, or rename the columns",
            )),
        }
    }
}
