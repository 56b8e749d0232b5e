//! States that are pairs of numbers, as the cells of a table.

use std::collections::BTreeSet;

use super::options::Direction;
use super::selection::Selection;
use crate::{Pacer, Result};

pub(crate) struct Plane {
    /// The column and row of each state shown. Numbers grow to the right and upwards.
    pub cells: Vec<[usize; 2]>,
    /// How many columns and rows there are.
    pub size: [usize; 2],
    /// A sentence that says which number runs which way.
    pub key: String,
}

impl Plane {
    /// `None` unless a state is two numbers, and no two have the same. The number with more values
    /// runs across, unless the `direction` is down.
    pub fn of(
        selection: &Selection,
        direction: Option<Direction>,
        pacer: &Pacer,
    ) -> Result<Option<Self>> {
        let (graph, columns) = (selection.graph, selection.graph.columns());
        if columns.len() != 2 || columns.iter().any(|column| column.texts.is_some()) {
            return Ok(None);
        }
        pacer.reserve(selection.state_count() * 160)?;
        let read = |state| pacer.tick(16).map(|()| graph.codes(state));
        let pairs = selection.states().map(read).collect::<Result<Vec<_>>>()?;
        if BTreeSet::from_iter(&pairs).len() < pairs.len() {
            return Ok(None);
        }
        let values =
            [0, 1].map(|it| Vec::from_iter(BTreeSet::from_iter(pairs.iter().map(|pair| pair[it]))));
        let is_turned = (values[1].len() > values[0].len()) != (direction == Some(Direction::Down));
        let [x, y] = if is_turned { [1, 0] } else { [0, 1] };
        let cell = |pair: &Vec<i64>| {
            let [column, row] =
                [x, y].map(|it| values[it].partition_point(|&value| value < pair[it]));
            [column, values[y].len() - 1 - row]
        };
        let key =
            format!("{} grows to the right, and {} upwards.", columns[x].name, columns[y].name);
        Ok(Some(Self {
            cells: pairs.iter().map(cell).collect(),
            size: [x, y].map(|it| values[it].len()),
            key,
        }))
    }
}
