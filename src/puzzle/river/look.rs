//! How river states and crossings are written.

use super::cast::Traveller;
use super::{River, Share};
use crate::graph::{Column, Scene};
use crate::puzzle::notation::Notation;

/// More than this many symbols in a row are hard to count, so they are written as `M×6`.
const MOST_REPEATED: i64 = 5;

impl Traveller {
    fn has_letter(&self) -> bool {
        self.members.is_none()
            && self.symbol.as_ref().is_some_and(|symbol| symbol.chars().count() == 1)
    }

    /// As in `MMM`, `son×2` or `wife_0`.
    fn write_short(&self, member: usize, count: i64, text: &mut String) {
        let name = self.short_members.get(member).or(self.symbol.as_ref()).unwrap_or(&self.name);
        if count == 1 || (self.has_letter() && count <= MOST_REPEATED) {
            text.extend(std::iter::repeat_n(name.as_str(), count as usize));
        } else {
            text.extend([name, "×", itoa::Buffer::new().format(count)]);
        }
    }
}

impl Notation for River {
    fn columns(&self) -> Vec<Column> {
        let place_column = |name: String| Column { name, texts: Some(self.places.clone()) };
        let mut columns = vec![place_column("boat".into())];
        for Traveller { name, members, .. } in &self.travellers {
            match members {
                Some(members) => columns.extend(
                    (0..members.len()).map(|member| place_column(format!("{name}_{member}"))),
                ),
                None => columns.extend(
                    self.places
                        .iter()
                        .map(|place| Column { name: format!("{name}_{place}"), texts: None }),
                ),
            }
        }
        columns.extend(self.variables.columns());
        columns
    }

    fn read_codes(&self, state: &[i64], codes: &mut [i64]) {
        codes[0] = state[0];
        let mut codes = codes[1..].iter_mut();
        for (kind, traveller) in self.travellers.iter().enumerate() {
            match &traveller.members {
                Some(members) => (0..members.len())
                    .zip(&mut codes)
                    .for_each(|(member, code)| *code = state[traveller.first_input + member]),
                None => (0..self.places.len())
                    .zip(&mut codes)
                    .for_each(|(place, code)| *code = self.count_at(state, kind, 0, place)),
            }
        }
        self.variables.read_codes(state, codes.into_slice());
    }

    /// As in `MMM XX [boat] | X`, or `MMM XX [boat] | X; tired=2` with variables.
    fn write_label(&self, state: &[i64], label: &mut String) {
        for place in 0..self.places.len() {
            label.push_str(if place > 0 { " | " } else { "" });
            let before = label.len();
            (0..self.travellers.len())
                .for_each(|kind| self.write_present(state, kind, place, label));
            match (place == self.boat(state), label.len() > before) {
                (true, _) => label.push_str("[boat]"),
                (false, true) => drop(label.pop()),
                (false, false) => label.push_str("(nobody)"),
            }
        }
        if !self.variables.is_empty() {
            label.push_str("; ");
            self.variables.write_label(state, label);
        }
    }

    fn scene(&self, state: &[i64]) -> Scene {
        let present = |place: usize| {
            let kinds = (0..self.travellers.len()).filter_map(|kind| {
                let mut text = String::new();
                self.write_present(state, kind, place, &mut text);
                text.pop().map(|_| text)
            });
            kinds.collect()
        };
        let places =
            self.places.iter().enumerate().map(|(place, name)| (name.clone(), present(place)));
        let variables = self.variables.iter().map(|variable| {
            let mut value = String::new();
            variable.write_value(state, &mut value);
            (variable.name.clone(), value)
        });
        Scene::River {
            places: places.collect(),
            boat: self.boat(state),
            variables: variables.collect(),
        }
    }

    fn river(&self) -> Option<&River> {
        Some(self)
    }
}

impl River {
    /// Appends those of one kind who are at `place`, each followed by a space.
    fn write_present(&self, state: &[i64], kind: usize, place: usize, text: &mut String) {
        let traveller = &self.travellers[kind];
        for member in 0..traveller.member_count() {
            let count = self.count_at(state, kind, member, place);
            if count > 0 {
                traveller.write_short(member, count, text);
                text.push(' ');
            }
        }
    }

    /// Each symbol that labels use, with the name that it stands for.
    pub fn symbols(&self) -> Vec<(String, String)> {
        let shown = self
            .travellers
            .iter()
            .filter(|traveller| traveller.members.as_ref() != Some(&traveller.short_members));
        shown
            .filter_map(|traveller| Some((traveller.symbol.clone()?, traveller.name.clone())))
            .collect()
    }

    /// As in `monk + monster` or `monster ×2`.
    pub fn load_name(&self, load: &[Share]) -> String {
        let mut text = String::new();
        for (position, share) in load.iter().enumerate() {
            let traveller = &self.travellers[share.traveller];
            text.push_str(if position > 0 { " + " } else { "" });
            text.push_str(
                traveller
                    .members
                    .as_ref()
                    .map_or(&traveller.name, |members| &members[share.member]),
            );
            if share.count != 1 {
                text.extend([" ×", itoa::Buffer::new().format(share.count)]);
            }
        }
        text
    }

    /// As in `monk + monster to right`.
    pub fn move_name(&self, load: &[Share], to: usize) -> String {
        self.load_name(load) + " to " + &self.places[to]
    }

    /// As in `MX →`. With an island, the arrow alone would not say where to.
    pub(super) fn short_move_name(&self, load: &[Share], from: usize, to: usize) -> String {
        let all_letters = load.iter().all(|share| {
            self.travellers[share.traveller].has_letter() && share.count <= MOST_REPEATED
        });
        let mut who = String::new();
        for (position, share) in load.iter().enumerate() {
            who.push_str(if position > 0 && !all_letters { " " } else { "" });
            self.travellers[share.traveller].write_short(share.member, share.count, &mut who);
        }
        match (self.places.len() > 2, to > from) {
            (true, _) => who + " to " + &self.places[to],
            (false, true) => who + " →",
            (false, false) => format!("← {who}"),
        }
    }
}
