//! How a puzzle's states appear in tables, labels and pictures.

use super::river::River;
use super::variable::Variable;
use crate::graph::{Column, Scene};

/// Every method takes a state as the value of each of the program's inputs.
pub(crate) trait Notation: Send + Sync {
    /// Their names need not differ.
    fn columns(&self) -> Vec<Column>;

    /// Fills in one code for each column; see [`Column::value`].
    fn read_codes(&self, state: &[i64], codes: &mut [i64]);

    fn write_label(&self, state: &[i64], label: &mut String);

    fn scene(&self, state: &[i64]) -> Scene;

    fn river(&self) -> Option<&River> {
        None
    }

    fn label(&self, state: &[i64]) -> String {
        let mut label = String::new();
        self.write_label(state, &mut label);
        label
    }
}

impl Notation for Vec<Variable> {
    fn columns(&self) -> Vec<Column> {
        let columns = self.iter().flat_map(|variable| {
            let texts = variable.symbols.as_ref().filter(|_| variable.is_text);
            let column = move |input| Column {
                name: variable.place(input, |at| format!("_{at}")),
                texts: texts.cloned(),
            };
            (0..variable.inputs.len()).map(column)
        });
        columns.collect()
    }

    /// Variables are the last of a state's inputs.
    fn read_codes(&self, state: &[i64], codes: &mut [i64]) {
        codes.copy_from_slice(&state[state.len() - codes.len()..]);
    }

    fn write_label(&self, state: &[i64], label: &mut String) {
        for (position, variable) in self.iter().enumerate() {
            label.push_str(if position > 0 { " " } else { "" });
            variable.write_label(state, label);
        }
    }

    fn scene(&self, state: &[i64]) -> Scene {
        Scene::Panels(self.iter().map(|variable| variable.panel(state)).collect())
    }
}
