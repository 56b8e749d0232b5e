//! Reads `[state]`, and turns its variables into values for expressions and back into inputs.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::lowering::Lowering;
use super::moves::Symmetry;
use super::table::{Entry, Read, Table};
use super::variable::Variable;
use crate::expr::{
    Abort, Interval, List, Mistake, Name, Operand, Problem, Role, Span, Statement, Term, Unroller,
};
use crate::text::a_few;

const DEEPEST_SHAPE: usize = 8;
/// Every column keeps its own copy of its variable's values.
const MOST_TEXT_BYTES: usize = 10_000_000;

/// A puzzle's own variables.
#[derive(Clone, Default)]
pub(super) struct Variables {
    all: Vec<Declared>,
    positions: HashMap<Name, usize>,
}

/// A variable, with what only lowering needs.
#[derive(Clone)]
struct Declared {
    variable: Variable,
    name: Name,
    span: Span,
    /// The texts that it may hold.
    values: Option<Rc<List>>,
    /// Each set of its items that are alike.
    groups: Vec<Vec<usize>>,
}

impl Variables {
    /// Adds the variables' inputs to the program and their first values to `start`, and declares them.
    pub fn read(lowering: &mut Lowering, file: Table, start: &mut Vec<i64>) -> Read<Self> {
        let mut all = Vec::new();
        for entry in file.named("state")? {
            let table =
                entry.table().map_err(|it| it.help("as in `x = { max = 5, start = 0 }`"))?;
            let declared = Declared::read(lowering, entry, table)?;
            start.extend(declared.start(lowering, table.require("start", &owner(entry))?)?);
            all.push(declared);
        }
        for Declared { name, span, .. } in &all {
            lowering.names.declare(name.clone(), *span, Role::Variable)?;
        }
        Ok(Self {
            positions: all.iter().map(|declared| declared.name.clone()).zip(0..).collect(),
            all,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn into_notation(self) -> Vec<Variable> {
        self.all.into_iter().map(|declared| declared.variable).collect()
    }

    /// Gives each variable its value, from a term for each of the program's inputs.
    pub fn define(&self, unroller: &mut Unroller, state: &[Term]) {
        for declared in &self.all {
            unroller
                .define(&declared.name, declared.value(&state[declared.variable.inputs.clone()]));
        }
    }

    /// Runs `block`, and checks that it leaves each variable in range wherever all of `when` hold.
    pub fn writes(
        &self,
        unroller: &mut Unroller,
        inputs: &[Term],
        block: &[Statement],
        when: &[Term],
    ) -> Result<Vec<(usize, Term)>, Abort> {
        let assigned = unroller.run(block)?;
        let mut changed: Vec<_> = assigned
            .iter()
            .filter_map(|(name, last)| Some((*self.positions.get(name)?, last)))
            .collect();
        changed.sort_by_key(|&(position, _)| position);
        let mut writes = Vec::new();
        for (position, last) in changed {
            let (declared @ Declared { variable, .. }, span) = (&self.all[position], last.span);
            let terms = declared.terms(&last.value, unroller, span)?;
            unroller.spend(terms.len() / 8, span)?;
            for (input, new) in
                variable.inputs.clone().zip(terms).filter(|&(input, new)| new != inputs[input])
            {
                if !variable.range.covers(unroller.program.range_given(new, when)) {
                    let (what, range) =
                        (declared.place(input - variable.inputs.start).into(), variable.range);
                    let outside = unroller.program.outside(new, range);
                    unroller.fail_if(outside, new, span, || Problem::Outside { what, range })?;
                }
                writes.push((input, new));
            }
        }
        Ok(writes)
    }

    /// Reads `[symmetry]`, if it is wanted. The variables must be defined by the program's inputs.
    pub fn symmetries(&self, lowering: &mut Lowering, file: Table) -> Read<Vec<Symmetry>> {
        if !lowering.reads_symmetries {
            return Ok(Vec::new());
        }
        let symmetry = |entry: Entry| {
            let block = lowering.block(&entry.text()?)?;
            let Lowering { unroller, inputs, .. } = lowering;
            let writes = unroller
                .checked(Vec::new(), |unroller| self.writes(unroller, inputs, &block, &[]))?;
            Ok(Symmetry { name: entry.key.into(), span: entry.key_span, writes })
        };
        file.named("symmetry")?.into_iter().map(symmetry).collect()
    }

    /// Makes some of the program's inputs a variable: one, or a list of so many. It holds `texts` if there are any.
    pub fn adopt(
        &mut self,
        lowering: &mut Lowering,
        name: &Name,
        (first, length): (usize, Option<usize>),
        texts: Option<&[String]>,
        span: Span,
    ) -> Read<()> {
        let variable = Variable {
            name: name.to_string(),
            range: lowering.unroller.program.inputs()[first],
            shape: length.into_iter().collect(),
            inputs: first..first + length.unwrap_or(1),
            symbols: None,
            is_text: texts.is_some(),
            wrap: 1,
            is_compact: false,
        };
        let values = texts.map(|texts| List::new(texts.iter().map(Operand::text).collect()));
        self.positions.insert(name.clone(), self.all.len());
        self.all.push(Declared { variable, name: name.clone(), span, values, groups: Vec::new() });
        lowering.names.forget(name);
        lowering.names.declare(name.clone(), span, Role::Variable)
    }

    /// The writes that sort the items that are alike.
    pub fn sorting(&self, unroller: &mut Unroller, inputs: &[Term]) -> Read<Vec<(usize, Term)>> {
        let mut writes = Vec::new();
        for declared in self.all.iter().filter(|declared| !declared.groups.is_empty()) {
            let own = declared.variable.inputs.clone();
            let sorted =
                unroller.constant(|unroller| declared.sorted(&inputs[own.clone()], unroller))?;
            writes.extend(own.zip(sorted).filter(|&(input, new)| new != inputs[input]));
        }
        Ok(writes)
    }
}

fn owner(entry: Entry) -> String {
    format!("the variable `{}`", entry.key)
}

impl Declared {
    fn read(lowering: &mut Lowering, entry: Entry, table: Table) -> Read<Self> {
        table.allow(&["min", "max", "values", "start", "size", "alike", "symbols", "wrap"])?;
        let shape = table.get("size").map_or(Ok(Vec::new()), |size| shape(lowering, size))?;
        let count = shape.iter().fold(1, |count: usize, &length| count.saturating_mul(length));
        let wrap = table.get("wrap").map(|wrap| lowering.number(wrap, 1)).transpose()?;
        let values =
            table.get("values").map(|values| texts(lowering, values, count)).transpose()?;
        let (range, symbols) = match &values {
            Some(_)
                if let Some(other) =
                    ["min", "max", "symbols"].iter().find_map(|key| table.get(key)) =>
            {
                return Err(Mistake::new(
                    other.key_span,
                    format!("a variable with `values` has no `{}`", other.key),
                ));
            }
            Some(values) => {
                let range = Interval::new(0, values.items.len() as i64 - 1);
                (range, Some(values.items.iter().map(Operand::to_text).collect()))
            }
            None => {
                let low = table.get("min").map_or(Ok(0), |min| lowering.number(min, i64::MIN))?;
                let max = table
                    .require("max", &owner(entry))
                    .map_err(|it| it.help("or `values`, if it holds text"));
                let range = Interval::new(low, lowering.number(max?, low)?);
                let each = |it: Entry| {
                    it.strings(
                        u128::from(range.high.abs_diff(low)) + 1,
                        "value from `min` to `max`",
                    )
                };
                (range, table.get("symbols").map(each).transpose()?)
            }
        };
        let first = lowering.inputs.len();
        lowering.add_inputs(count.try_into().unwrap_or(i64::MAX), range, entry.span())?;
        let is_one_character = |symbol: &String| symbol.chars().count() == 1;
        let variable = Variable {
            name: entry.key.into(),
            range,
            inputs: first..lowering.inputs.len(),
            wrap: wrap.map_or(*shape.last().unwrap_or(&1), |wrap| wrap as usize).max(1),
            is_compact: symbols.as_ref().is_some_and(|it: &Vec<_>| it.iter().all(is_one_character)),
            is_text: values.is_some(),
            shape,
            symbols,
        };
        let groups =
            table.get("alike").map_or(Ok(Vec::new()), |it| groups(lowering, it, &variable))?;
        Ok(Self { variable, name: entry.name()?, span: entry.key_span, values, groups })
    }

    fn start(&self, lowering: &mut Lowering, entry: Entry) -> Read<Vec<i64>> {
        let (Variable { name, range, inputs, .. }, span) = (&self.variable, entry.span());
        let value = lowering.constant(entry)?;
        let is_one_for_all = value.term().is_some()
            || self.values.as_ref().is_some_and(|it| it.items.contains(&value));
        let terms = lowering.unroller.constant(|unroller| {
            let terms = match is_one_for_all {
                true => vec![self.term(&value, 0, unroller, span)?; inputs.len()],
                false => self.terms(&value, unroller, span)?,
            };
            self.sorted(&terms, unroller)
        })?;
        let numbers: Vec<i64> = terms.into_iter().filter_map(Term::known).collect();
        match numbers.iter().find(|&&number| !range.contains(number)) {
            None => Ok(numbers),
            Some(number) => {
                let Interval { low, high } = range;
                Err(Mistake::new(
                    span,
                    format!("`{name}` starts at {number}, outside its range of {low} to {high}"),
                ))
            }
        }
    }

    /// What expressions see, given a term for each of its inputs.
    fn value(&self, terms: &[Term]) -> Operand {
        fn nested(shape: &[usize], items: &mut dyn Iterator<Item = Operand>) -> Operand {
            match shape.split_first() {
                Some((&length, inner)) => {
                    Operand::list((0..length).map(|_| nested(inner, items)).collect())
                }
                None => items.next().expect("there is a term for each input"),
            }
        }
        let item = |&term: &Term| {
            self.values.as_ref().map_or(Operand::Number(term), |it| Operand::option_at(term, it))
        };
        nested(&self.variable.shape, &mut terms.iter().map(item))
    }

    /// Undoes [`value`](Self::value). A row of texts may be given as one text.
    fn terms(
        &self,
        value: &Operand,
        unroller: &mut Unroller,
        span: Span,
    ) -> Result<Vec<Term>, Abort> {
        let mut items = vec![value.clone()];
        for &length in &self.variable.shape {
            let mut inner = Vec::new();
            for item in &items {
                let is_row = item.term().is_none() && (self.variable.is_text || !item.is_text());
                let row = is_row.then(|| unroller.items(item, span)).transpose()?;
                match row {
                    Some(row) if row.items.len() == length => inner.extend_from_slice(&row.items),
                    Some(row) => {
                        return Err(self
                            .misshapen(&format!("{} of {}", item.kind(), row.items.len()), span));
                    }
                    None => return Err(self.misshapen(item.kind(), span)),
                }
            }
            items = inner;
        }
        items
            .iter()
            .enumerate()
            .map(|(input, item)| self.term(item, input, unroller, span))
            .collect()
    }

    fn term(
        &self,
        item: &Operand,
        input: usize,
        unroller: &mut Unroller,
        span: Span,
    ) -> Result<Term, Abort> {
        match (&self.values, item) {
            (_, Operand::List(_)) => Err(self.misshapen(item.kind(), span)),
            (None, _) if item.is_text() => {
                let mistake = Mistake::new(
                    span,
                    format!("{} holds a number, but is given text", self.place(input)),
                );
                Err(mistake.help("to hold text, give it `values` in place of `max`").into())
            }
            (None, _) => unroller.as_number(item, span),
            (Some(values), _) => unroller.position_among(item, values, span, |given| {
                let message = format!(
                    "{} would be {given}, which is not among its `values`",
                    self.place(input)
                );
                let all: Vec<_> =
                    values.items.iter().take(6).map(|it| format!("'{}'", it.to_text())).collect();
                Mistake::new(span, message).help(format!("they are {}", a_few(all)))
            }),
        }
    }

    fn misshapen(&self, found: &str, span: Span) -> Abort {
        let Variable { name, shape, is_text, .. } = &self.variable;
        let noun = if *is_text { "text" } else { "number" };
        let lengths: Vec<_> = shape.iter().map(usize::to_string).collect();
        let wanted = match shape.len() {
            0 => format!("one {noun}, since it has no `size`"),
            _ => format!("a list of {} {noun}s", lengths.join(" lists of ")),
        };
        let is_nested = found == "a list" && !shape.is_empty();
        let found =
            if is_nested { "has lists for items".into() } else { format!("here is {found}") };
        let mistake = Mistake::new(span, format!("`{name}` must be {wanted}, but {found}"));
        if is_nested {
            mistake.help("for a list of lists, give a size such as `[3, 3]`")
        } else {
            mistake
        }
        .into()
    }

    /// As in `` `cell[1][2]` ``.
    fn place(&self, input: usize) -> String {
        let is_whole = self.variable.inputs.is_empty();
        format!(
            "`{}`",
            if is_whole {
                self.variable.name.clone()
            } else {
                self.variable.place(input, |at| format!("[{at}]"))
            }
        )
    }

    fn sorted(&self, terms: &[Term], unroller: &mut Unroller) -> Result<Vec<Term>, Abort> {
        if self.groups.is_empty() {
            return Ok(terms.into());
        }
        let mut items = unroller.items(&self.value(terms), self.span)?.items.clone();
        for group in &self.groups {
            let mut alike: Vec<_> = group.iter().map(|&at| items[at].clone()).collect();
            unroller.sort(&mut alike, self.span)?;
            group.iter().zip(alike).for_each(|(&at, item)| items[at] = item);
        }
        self.terms(&Operand::list(items), unroller, self.span)
    }
}

fn shape(lowering: &mut Lowering, entry: Entry) -> Read<Vec<usize>> {
    let lengths = match lowering.constant(entry)? {
        Operand::List(list) => list.items.clone(),
        one => vec![one],
    };
    let length = |item: &Operand| match item.known_number() {
        Some(number @ ..0) => Err(entry.must_be(&format!("at least 0, but is {number}"))),
        Some(number) => Ok(number as usize),
        None => Err(entry.must_be("a number, or a list of numbers as in `[3, 3]`")),
    };
    let shape: Vec<usize> = lengths.iter().map(length).collect::<Read<_>>()?;
    if shape.len() > DEEPEST_SHAPE {
        return Err(Mistake::too_large(entry.span(), DEEPEST_SHAPE, "levels in a variable"));
    }
    // Empty lists hold no numbers, but there could still be too many of them.
    let lists = shape.iter().fold(1, |count: usize, &length| count.saturating_mul(length.max(1)));
    Lowering::check_state_size(lists, entry.span()).map(|()| shape)
}

/// The `values` of a variable that has `count` inputs.
fn texts(lowering: &mut Lowering, entry: Entry, count: usize) -> Read<Rc<List>> {
    let value = lowering.constant(entry)?;
    let values = lowering.unroller.constant(|unroller| unroller.items(&value, entry.span()))?;
    let (mut seen, mut bytes) = (HashSet::default(), 0);
    for value in &values.items {
        let text = value
            .known_text()
            .ok_or_else(|| entry.must_be("texts, as in `\"['red', 'green']\"`"))?;
        if !seen.insert(text) {
            return Err(Mistake::new(entry.span(), format!("{value} is among the `values` twice")));
        }
        bytes += count.max(1) * (text.len() + size_of::<String>());
        lowering.names.expect_text(text);
    }
    lowering.text_bytes += bytes;
    if lowering.text_bytes > MOST_TEXT_BYTES {
        return Err(Mistake::too_large(
            entry.span(),
            MOST_TEXT_BYTES,
            "bytes in all the columns' values",
        ));
    }
    lowering.unroller.variable_values.push(values.clone());
    if seen.is_empty() { Err(entry.must_be("at least one text")) } else { Ok(values) }
}

fn groups(lowering: &mut Lowering, entry: Entry, variable: &Variable) -> Read<Vec<Vec<usize>>> {
    let Some(&length) = variable.shape.first() else {
        return Err(Mistake::new(entry.key_span, "only the items of a list can be `alike`")
            .help("give it a `size`"));
    };
    let kinds = match lowering.constant(entry)? {
        Operand::Number(Term::FALSE) => return Ok(Vec::new()),
        Operand::Number(Term::TRUE) => return Ok(vec![(0..length).collect()]),
        Operand::Number(_) => None,
        other => Some(lowering.unroller.constant(|unroller| unroller.items(&other, entry.span()))?),
    };
    let kinds = kinds.filter(|kinds| kinds.items.len() == length);
    let kinds = kinds.ok_or_else(|| {
        entry.must_be(&format!("`true`, or a value for each of the {length} items"))
    })?;
    let mut groups: indexmap::IndexMap<&Operand, Vec<usize>> = Default::default();
    kinds.items.iter().zip(0..).for_each(|(kind, at)| groups.entry(kind).or_default().push(at));
    Ok(groups.into_values().filter(|group| group.len() > 1).collect())
}
