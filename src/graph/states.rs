//! What the states of a graph hold, and how they look.

use std::sync::Arc;

use foldhash::HashMap;
use petgraph::graph::NodeIndex;

use crate::{Pacer, Result};

/// One field of a state, as tables show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// The heading, such as `monk_left` or `peg_0`.
    pub name: String,
    /// If the column holds text: every text that it can hold. A state's code is a position here.
    pub(crate) texts: Option<Vec<String>>,
}

impl Column {
    pub(crate) fn value(&self, code: i64) -> Value<'_> {
        match &self.texts {
            Some(texts) => Value::Text(&texts[code as usize]),
            None => Value::Number(code),
        }
    }
}

/// What a column holds in one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(untagged)]
pub enum Value<'a> {
    /// A count, or the value of a variable.
    Number(i64),
    /// A name, such as that of a place.
    Text(&'a str),
}

/// A state, arranged for a picture or a report.
#[derive(Clone, Debug)]
pub(crate) enum Scene {
    Text(String),
    /// Each variable, in file order.
    Panels(Vec<Panel>),
    /// For each place its name and who is there, one text for each kind of traveller present.
    River {
        places: Vec<(String, Vec<String>)>,
        boat: usize,
        /// The name and the value of each of the puzzle's own.
        variables: Vec<(String, String)>,
    },
    Board(Board),
}

/// A state as a puzzle's `[show]` sets it out.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// The text of each cell. Rows may differ in length.
    pub rows: Vec<Vec<String>>,
    /// What is written under it.
    pub line: Option<String>,
    pub style: Arc<BoardStyle>,
}

#[derive(Debug, Default)]
pub(crate) struct BoardStyle {
    /// Red, green and blue, by a cell's text.
    pub colours: HashMap<String, [u8; 3]>,
    /// Whether touching cells with one text are one piece.
    pub is_joined: bool,
    /// Whether pictures show the texts.
    pub has_captions: bool,
}

/// One variable of a [`Scene`], with its symbols filled in. A single number is one cell.
#[derive(Clone, Debug)]
pub(crate) struct Panel {
    pub name: String,
    pub rows: Vec<Vec<String>>,
}

/// A state outside the graph, which one move would reach if a rule did not forbid it.
#[derive(Clone, Debug)]
pub(crate) struct Forbidden {
    pub label: String,
    pub scene: Scene,
    pub rule: String,
    pub short_move_name: String,
}

/// Appends a state as one line of text.
pub(crate) type Labeller<'a> = Box<dyn FnMut(NodeIndex, &mut String) + 'a>;

/// The contents of a graph's states, whether they came from a puzzle, a file or a closure.
pub(crate) trait States: Send + Sync {
    /// Appends the state as one line of text.
    fn write_label(&self, state: NodeIndex, label: &mut String);

    /// The same, for many states in ascending order, which may be quicker.
    fn labeller(&self) -> Labeller<'_> {
        Box::new(|state, label| self.write_label(state, label))
    }

    fn columns(&self) -> &[Column] {
        &[]
    }

    /// Fills in one code for each column; see [`Column::value`].
    fn read_codes(&self, _state: NodeIndex, _codes: &mut [i64]) {}

    fn scene(&self, state: NodeIndex) -> Scene {
        let mut label = String::new();
        self.write_label(state, &mut label);
        Scene::Text(label)
    }

    /// What the short forms in scenes stand for, as in `("M", "monk")`.
    fn symbols(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The state that a file knew by this name or id.
    fn named(&self, _name: &str) -> Option<NodeIndex> {
        None
    }

    /// The states in which `condition` holds, if these are a puzzle's states.
    fn satisfying(&self, _condition: &str, _: &Pacer) -> Option<Result<Vec<NodeIndex>>> {
        None
    }

    /// For each of `states`, the forbidden states one move away.
    fn forbidden_beside(&self, states: &[NodeIndex], _: &Pacer) -> Result<Vec<Vec<Forbidden>>> {
        Ok(vec![Vec::new(); states.len()])
    }
}
