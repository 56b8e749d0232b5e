//! A state variable: reading its entry, and showing its value.

use std::ops::Range;

use crate::expr::{Interval, Mistake, Operand, Term};
use crate::graph::{Column, Panel, Scene};
use crate::puzzle::lowering::Lowering;
use crate::puzzle::notation::Notation;
use crate::puzzle::table::{Entry, Read};

pub(super) struct Variable {
    pub name: String,
    pub range: Interval,
    pub is_list: bool,
    /// One for each of its inputs.
    pub terms: Vec<Term>,
    first_input: usize,
    symbols: Option<Vec<String>>,
    wrap: usize,
    /// Symbols of one character each need no spaces between them.
    is_compact: bool,
}

impl Variable {
    /// Adds the variable's inputs to the program, and their first values to `start`.
    pub fn read(lowering: &mut Lowering, entry: Entry, start: &mut Vec<i64>) -> Read<Self> {
        let table =
            entry.table().map_err(|mistake| mistake.help("as in `x = { max = 5, start = 0 }`"))?;
        table.allow(&["min", "max", "start", "size", "symbols", "wrap"])?;
        let owner = format!("the variable `{}`", entry.key);
        let mut optional = |key: &str, least: i64| {
            table.get(key).map(|entry| lowering.number(entry, least)).transpose()
        };
        let (low, size, wrap) =
            (optional("min", i64::MIN)?.unwrap_or(0), optional("size", 0)?, optional("wrap", 1)?);
        let range = Interval::new(low, lowering.number(table.require("max", &owner)?, low)?);
        let terms = lowering.inputs(size.unwrap_or(1), range, entry.span())?;
        let values = u128::from(range.high.abs_diff(low)) + 1;
        let symbols = table
            .get("symbols")
            .map(|symbols| symbols.strings(values, "value from `min` to `max`"))
            .transpose()?;
        let variable = Self {
            name: entry.key.into(),
            range,
            is_list: size.is_some(),
            first_input: start.len(),
            wrap: wrap.map_or(terms.len().max(1), |wrap| wrap as usize),
            terms,
            is_compact: symbols
                .as_ref()
                .is_some_and(|symbols| symbols.iter().all(|symbol| symbol.chars().count() == 1)),
            symbols,
        };
        let start_entry = table.require("start", &owner)?;
        let value = match lowering.constant(start_entry)? {
            Operand::Number(one_for_all) => {
                variable.value(&vec![one_for_all; variable.terms.len()])
            }
            list => list,
        };
        let numbers = variable.split(&value).map_err(|shape| start_entry.must_be(&shape))?;
        for number in numbers.into_iter().filter_map(Term::known) {
            if !range.contains(number) {
                let message = format!(
                    "`{}` starts at {number}, outside its range of {low} to {}",
                    entry.key, range.high
                );
                return Err(Mistake::new(start_entry.span(), message));
            }
            start.push(number);
        }
        Ok(variable)
    }

    pub fn inputs(&self) -> Range<usize> {
        self.first_input..self.first_input + self.terms.len()
    }

    /// What expressions see, given a term for each of its inputs.
    pub fn value(&self, terms: &[Term]) -> Operand {
        if self.is_list { Operand::of_terms(terms) } else { Operand::Number(terms[0]) }
    }

    /// A term for each of its inputs, or else the shape that `value` should have had.
    pub fn split(&self, value: &Operand) -> Result<Vec<Term>, String> {
        let size = self.terms.len();
        match value {
            Operand::Number(term) if !self.is_list => Ok(vec![*term]),
            Operand::List(_) if !self.is_list => {
                Err(format!("one number, since `{}` has no `size`", self.name))
            }
            Operand::Number(_) => Err(format!("a list of {size} numbers, not one number")),
            Operand::List(list) if list.items.len() != size => {
                Err(format!("a list of {size} numbers, not of {}", list.items.len()))
            }
            Operand::List(list) => {
                list.items.iter().map(Operand::term).collect::<Option<_>>().ok_or_else(|| {
                    format!("a flat list of {size} numbers; `wrap` shows one as a board")
                })
            }
        }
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
    fn write_label(&self, state: &[i64], label: &mut String) {
        label.push_str(&self.name);
        label.push_str(if self.is_list { "=[" } else { "=" });
        for (row, cells) in state[self.inputs()].chunks(self.wrap).enumerate() {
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
        if self.is_list {
            label.push(']');
        }
    }

    fn panel(&self, state: &[i64]) -> Panel {
        let cell = |&number: &i64| {
            let mut text = String::new();
            self.write_cell(number, &mut text);
            text
        };
        let rows = state[self.inputs()].chunks(self.wrap).map(|row| row.iter().map(cell).collect());
        Panel { name: self.name.clone(), rows: rows.collect() }
    }
}

impl Notation for Vec<Variable> {
    fn columns(&self) -> Vec<Column> {
        let names = self.iter().flat_map(|Variable { name, is_list, terms, .. }| {
            (0..terms.len())
                .map(move |item| if *is_list { format!("{name}_{item}") } else { name.clone() })
        });
        names.map(|name| Column { name, texts: None }).collect()
    }

    fn read_codes(&self, state: &[i64], codes: &mut [i64]) {
        codes.copy_from_slice(state);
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
