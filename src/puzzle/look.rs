//! How a puzzle's states appear in tables, labels and pictures.

use foldhash::HashSet;

use super::River;
use super::general::Variable;
use crate::graph::{Column, Scene};
use crate::text::free_name;

/// Every method takes a state as the value of each of the program's inputs.
pub(crate) struct Notation {
    kind: Kind,
    columns: Vec<Column>,
}

enum Kind {
    Variables(Vec<Variable>),
    River(River),
}

impl Notation {
    pub(super) fn of_variables(variables: Vec<Variable>) -> Self {
        let columns = variables.iter().flat_map(Variable::columns).collect();
        Self::new(Kind::Variables(variables), columns)
    }

    pub(super) fn of_river(river: River) -> Self {
        let columns = river.columns();
        Self::new(Kind::River(river), columns)
    }

    fn new(kind: Kind, mut columns: Vec<Column>) -> Self {
        let mut taken = HashSet::default();
        columns
            .iter_mut()
            .for_each(|column| column.name = free_name(column.name.clone(), &mut taken));
        Self { kind, columns }
    }

    pub(super) fn river(&self) -> Option<&River> {
        match &self.kind {
            Kind::River(river) => Some(river),
            Kind::Variables(_) => None,
        }
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Fills in one code for each column; see [`Column::value`].
    pub fn read_codes(&self, state: &[i64], codes: &mut [i64]) {
        match &self.kind {
            Kind::Variables(_) => codes.copy_from_slice(state),
            Kind::River(river) => river.read_codes(state, codes),
        }
    }

    pub fn write_label(&self, state: &[i64], label: &mut String) {
        match &self.kind {
            Kind::River(river) => river.write_label(state, label),
            Kind::Variables(variables) => {
                for (position, variable) in variables.iter().enumerate() {
                    label.push_str(if position > 0 { " " } else { "" });
                    variable.write_label(state, label);
                }
            }
        }
    }

    pub fn label(&self, state: &[i64]) -> String {
        let mut label = String::new();
        self.write_label(state, &mut label);
        label
    }

    pub fn scene(&self, state: &[i64]) -> Scene {
        match &self.kind {
            Kind::River(river) => river.scene(state),
            Kind::Variables(variables) => {
                Scene::Panels(variables.iter().map(|variable| variable.panel(state)).collect())
            }
        }
    }
}
