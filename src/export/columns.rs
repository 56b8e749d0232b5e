//! The state columns, as every format writes them.

use std::collections::HashSet;

use petgraph::graph::NodeIndex;

use super::pieces::Pieces;
use crate::StateGraph;
use crate::graph::STATE_FIELDS;

/// Headings for the `wanted` columns: each that is among the `taken` gets a trailing `_`.
///
/// ```
/// assert_eq!(stategraph::export::free_names(&["id"], ["id", "id_", "x"]), ["id__", "id_", "x"]);
/// ```
pub fn free_names<'a>(taken: &[&str], wanted: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let wanted: Vec<&str> = wanted.into_iter().collect();
    let mut used: HashSet<String> = taken.iter().chain(&wanted).map(|&name| name.into()).collect();
    let mut given: HashSet<&str> = taken.iter().copied().collect();
    let free = |name: &'a str| {
        let mut free = name.to_owned();
        if !given.insert(name) {
            while !used.insert(free.clone()) {
                free.push('_');
            }
        }
        free
    };
    wanted.into_iter().map(free).collect()
}

/// The state columns' headings, where they stand beside the [`STATE_FIELDS`].
pub(crate) fn headings(graph: &StateGraph) -> Vec<String> {
    free_names(&STATE_FIELDS, graph.columns().iter().map(|column| &*column.name))
}

/// Every state column in one format, with its texts and small numbers rendered beforehand.
pub(crate) struct StateColumns<'a> {
    graph: &'a StateGraph,
    columns: Vec<Rendered>,
    closing: &'static str,
}

struct Rendered {
    opening: Vec<u8>,
    /// The whole field, for each code from 0 up.
    fields: Pieces,
}

impl<'a> StateColumns<'a> {
    /// A field is what `open` gives for its column, a number or what `text` gives, and `closing`.
    pub fn new(
        graph: &'a StateGraph,
        open: impl Fn(usize, &mut Vec<u8>),
        mut text: impl FnMut(&str, &mut Vec<u8>),
        closing: &'static str,
    ) -> Self {
        const SMALL_NUMBERS: usize = 64;
        let columns = graph.columns().iter().enumerate().map(|(position, column)| {
            let mut opening = Vec::new();
            open(position, &mut opening);
            let codes = 0..column.texts.as_ref().map_or(SMALL_NUMBERS, Vec::len);
            let fields = Pieces::new(codes, |code, field| {
                field.extend(&opening);
                match &column.texts {
                    Some(texts) => text(&texts[code], field),
                    None => field.extend(itoa::Buffer::new().format(code).as_bytes()),
                }
                field.extend(closing.as_bytes());
            });
            Rendered { opening, fields }
        });
        Self { graph, columns: columns.collect(), closing }
    }

    /// Appends the fields of `state`. `codes` is working space.
    #[inline]
    pub fn push(&self, buffer: &mut Vec<u8>, state: NodeIndex, codes: &mut Vec<i64>) {
        codes.resize(self.columns.len(), 0);
        self.graph.states().read_codes(state, codes);
        for (column, &code) in self.columns.iter().zip(&*codes) {
            if (code as u64) < column.fields.len() as u64 {
                column.fields.push(buffer, code as usize);
            } else {
                buffer.extend(&column.opening);
                buffer.extend(itoa::Buffer::new().format(code).as_bytes());
                buffer.extend(self.closing.as_bytes());
            }
        }
    }
}
