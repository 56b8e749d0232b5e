//! Goes back over the joins. What the bags hand on is kept, and each bag's own tables are made again.

use std::mem::take;

use super::decomposition::Decomposition;
use super::joiner::{Joiner, Maker};
use crate::count::links::Links;
use crate::count::polynomial::Polynomial;
use crate::count::trace::{Flow, Flows, Traffic};
use crate::{Pacer, Progress, Result};

pub(in crate::count) fn rewind<F: Flow>(
    links: &Links,
    tree: &Decomposition,
    mut solutions: Flows<F>,
    pacer: &Pacer,
) -> Result<Traffic<F>> {
    let (joiner, mut joined) = (Joiner::new(links, pacer), Vec::new());
    joiner.eliminate_all(tree, |partials| joined.push(partials))?;
    let mut uses = Traffic { is_undirected: links.is_reversible, ..Traffic::default() };
    // For each bag, what has come back to the rows that it handed on.
    let mut returned: Vec<Vec<Flows<F>>> = vec![Vec::new(); tree.bags.len()];
    for (turn, (bag, partials)) in tree.bags.iter().zip(joined).enumerate().rev() {
        pacer.report_if_due(|| Progress::going_back(turn, tree.bags.len()));
        let (mut tables, mut kept) = (Vec::new(), Vec::new());
        let mut later = joiner
            .join_all(bag, &partials, &mut Polynomial::default(), |table| tables.push(table))?;
        joiner.forget_hub(&later, |row, to| kept.push((row, to)));
        let (mut handed_on, mut flows) =
            (take(&mut returned[turn]), pacer.filled(Flows::default(), later.len())?);
        for (row, to) in kept.into_iter().take(if handed_on.is_empty() { 0 } else { usize::MAX }) {
            [flows[row], _] = handed_on[to].split(&later[row], &Polynomial::one(), pacer)?;
        }
        for (last, table) in tables.into_iter().enumerate().rev() {
            let rows = &partials[last].rows;
            let (mut earlier, mut to_rows) =
                (pacer.filled(Flows::default(), table.len())?, vec![Flows::default(); rows.len()]);
            joiner.for_each_fit(&table, &partials[..=last], bag, |[row, other], record| {
                let place =
                    record.map(|record| later.get_index_of(&record).expect("it was made before"));
                let sum = place.map_or(&mut solutions, |place| &mut flows[place]);
                let [to_paths, to_ways] = sum.split(&table[row], &rows[other].1, pacer)?;
                earlier[row].join(to_paths);
                to_rows[other].join(to_ways);
                Ok(())
            })?;
            match partials[last].maker {
                Maker::Return => {}
                Maker::Link => rows
                    .iter()
                    .zip(to_rows)
                    .skip(1)
                    .for_each(|(row, flows)| uses.add(row.0[0].into(), 0, flows)),
                Maker::Bag(child) => returned[child] = to_rows,
            }
            (later, flows) = (table, earlier);
        }
    }
    Ok(uses)
}
