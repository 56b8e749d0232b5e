//! A state variable, and how its value is written.

use std::ops::Range;

use crate::expr::Interval;
use crate::graph::Panel;

#[derive(Clone)]
pub(crate) struct Variable {
    pub name: String,
    pub range: Interval,
    /// Its length at each level of lists. It is empty for one number or text.
    pub shape: Vec<usize>,
    pub inputs: Range<usize>,
    /// A text for each number in its range.
    pub symbols: Option<Vec<String>>,
    /// Whether it holds its symbols, which are then more than a way to show it.
    pub is_text: bool,
    pub wrap: usize,
    /// Symbols of one character each need no spaces between them.
    pub is_compact: bool,
}

impl Variable {
    /// The subscripts of one of its inputs, each as `write` gives it.
    pub fn place(&self, mut input: usize, write: fn(usize) -> String) -> String {
        let mut subscripts = String::new();
        for length in self.shape.iter().rev() {
            subscripts.insert_str(0, &write(input % length));
            input /= length;
        }
        self.name.clone() + &subscripts
    }

    #[inline(always)]
    fn write_cell(&self, number: i64, text: &mut String) {
        match &self.symbols {
            Some(symbols) => text.push_str(&symbols[number.abs_diff(self.range.low) as usize]),
            None if (0..10).contains(&number) => text.push(char::from(b'0' | number as u8 & 0xf)),
            None => text.push_str(itoa::Buffer::new().format(number)),
        }
    }

    /// As in `x=3`, `cell=[0 1 2 / 3 4 5]` or `cell=[TT_FF]`.
    pub(super) fn write_label(&self, state: &[i64], label: &mut String) {
        label.push_str(&self.name);
        label.push('=');
        self.write_value(state, label);
    }

    #[inline(always)]
    pub fn write_value(&self, state: &[i64], label: &mut String) {
        let is_list = !self.shape.is_empty();
        label.push_str(if is_list { "[" } else { "" });
        for (row, cells) in state[self.inputs.clone()].chunks(self.wrap).enumerate() {
            if row > 0 {
                label.push_str(" / ");
            }
            for (column, &number) in cells.iter().enumerate() {
                if column > 0 && !self.is_compact {
                    label.push(' ');
                }
                self.write_cell(number, label);
            }
        }
        if is_list {
            label.push(']');
        }
    }

    pub(super) fn panel(&self, state: &[i64]) -> Panel {
        let cell = |&number: &i64| {
            let mut text = String::new();
            self.write_cell(number, &mut text);
            text
        };
        let rows =
            state[self.inputs.clone()].chunks(self.wrap).map(|row| row.iter().map(cell).collect());
        Panel { name: self.name.clone(), rows: rows.collect() }
    }
}
