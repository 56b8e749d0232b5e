//! How a puzzle's states appear in tables, labels and pictures.

use super::river::River;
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
