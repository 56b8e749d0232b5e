//! A solution as a table, a row a state.

use super::cells::{Cell, ColumnNames, whole_number};
use super::from_text::holds_a_move;
use super::referee::Referee;
use super::step::{Here, Step};
use super::verdict::{Halt, Outcome};
use super::walk::Walk;
use crate::files::sheet::{DELIMITERS, Row, Sheet};
use crate::text::{a_few, fold, nearest, quoted};
use crate::{Error, Result};

/// Headings, beside the state columns, that say what happens in a row.
const TELLING: [&str; 2] = ["move", "label"];
/// Headings that our own tables have and that need no checking.
const IDLE: [&str; 9] =
    ["", "solution", "step", "cost", "id", "status", "depth", "to_goal", "on_shortest"];

/// The table in `text`, if it has one. A file that `is_csv` by its name must have.
pub(super) fn find<'a>(
    text: &'a str,
    origin: &'a str,
    rules: &Referee,
    is_csv: bool,
) -> Result<Option<Sheet<'a>>> {
    let names = ColumnNames::new(rules.columns);
    let with_at_least = |least: usize| {
        Sheet::find(text, origin, &DELIMITERS, |headings| {
            let columns = names.assign(headings);
            let tells =
                |n: &usize| columns[*n].is_some() || TELLING.contains(&&*fold(&headings[*n]));
            headings.len() >= least && (0..headings.len()).filter(tells).count() >= least
        })
    };
    // `wife_0, wife_1` is a crossing as well as a header, so the next line decides.
    if !is_csv && !with_at_least(2).is_some_and(|table| opens_with_a_state(table, &names, rules)) {
        return Ok(None);
    }
    // One known word could be a title, so two are looked for first.
    match with_at_least(2) {
        None => with_at_least(1).map(Some).ok_or_else(|| {
            let names = rules.columns.iter().map(|column| &*column.name).chain(TELLING);
            Error::input(format!("{origin} has no header with a column such as {}", a_few(names)))
        }),
        found => Ok(found),
    }
}

fn opens_with_a_state(mut table: Sheet, names: &ColumnNames, rules: &Referee) -> bool {
    let columns = names.assign(table.headings());
    let holds = |table: &Sheet, (position, column): (usize, Option<usize>)| {
        column.is_none_or(|column| Cell::read(table.cell(position), column, rules).is_ok())
    };
    next_step(&mut table, rules).unwrap_or(false)
        && columns.into_iter().enumerate().all(|c| holds(&table, c))
}

/// Moves to the next row, past comments and repeats of the header, unless those name something.
fn next_step(table: &mut Sheet, rules: &Referee) -> Result<bool> {
    while let Some(row) = table.next_row()? {
        let may_be_a_step = row == Row::Hashed || table.headings().len() == 1;
        if row == Row::Data || (may_be_a_step && rules.has_name(table.cell(0))) {
            return table.check_width().map(|()| true);
        }
    }
    Ok(false)
}

pub(super) fn read(mut table: Sheet, walk: &mut Walk) -> Outcome {
    let layout = Headings::new(&table, walk).map_err(|stop| stop.locate(|p| table.error(p)))?;
    let (mut has_begun, mut current) = (false, None);
    for (position, line) in table.titles() {
        if walk.here(|here| holds_a_move(line, here))? {
            let problem =
                "this reads as a move, but stands above the header; put `# ` before a title";
            return Err(table.error_at(position, problem).into());
        }
        walk.skip(format!("{}, above the header, was taken as a title", quoted(line)));
    }
    while next_step(&mut table, walk.rules)? {
        let mut is_first = !std::mem::replace(&mut has_begun, true);
        if let Some(cell) = layout.solution.map(|n| table.cell(n)).filter(|cell| !cell.is_empty()) {
            let problem = || format!("solution is {}, not a whole number", quoted(cell));
            let number = whole_number(cell).ok_or_else(|| table.error(problem()))?;
            if current.replace(number).is_some_and(|last| last != number) {
                walk.end_solution()?;
                is_first = true;
            }
        }
        layout.follow(&table, is_first, walk).map_err(|stop| stop.locate(|p| table.error(p)))?;
    }
    if has_begun { Ok(()) } else { Err(Halt::Unclear("there are no rows below the header".into())) }
}

/// Which column of the table holds what.
struct Headings {
    /// Pairs of a table's column and a state column.
    cells: Vec<(usize, usize)>,
    solution: Option<usize>,
    name: Option<usize>,
    label: Option<usize>,
}

impl Headings {
    fn new(table: &Sheet, walk: &mut Walk) -> Outcome<Self> {
        let columns = walk.rules.columns;
        let names = ColumnNames::new(columns);
        let matched = names.assign(table.headings());
        let mut layout = Self { cells: Vec::new(), solution: None, name: None, label: None };
        let mut ignored = Vec::new();
        for (position, heading) in table.headings().iter().enumerate() {
            match (matched[position], &*fold(heading)) {
                (Some(column), _) => layout.cells.push((position, column)),
                (None, "solution") => layout.solution = Some(position),
                (None, "move") => layout.name = Some(position),
                (None, "label") => layout.label = Some(position),
                (None, idle) if IDLE.contains(&idle) => {}
                _ => ignored.push(&**heading),
            }
        }
        let mut missing: Vec<_> = columns.iter().map(|column| Some(&*column.name)).collect();
        matched.iter().flatten().for_each(|&column| missing[column] = None);
        // A misspelt column would go unchecked, and a wrong solution might pass.
        for heading in &ignored {
            if names.find(heading).is_some() {
                return Err(Halt::Unclear(format!("there are two {} columns", quoted(heading))));
            }

            if let Some(near) = nearest(heading, missing.iter().flatten().copied()) {
                let heading = quoted(heading);
                return Err(Halt::Unclear(format!(
                    "{heading} is not a state column; did you mean `{near}`?"
                )));
            }
        }
        if !ignored.is_empty() {
            walk.note(format!("these columns were not checked: {}", a_few(ignored.into_iter())));
        }
        Ok(layout)
    }

    fn follow(&self, table: &Sheet, is_first: bool, walk: &mut Walk) -> Outcome {
        let given = |column: usize| Some(table.cell(column)).filter(|cell| !cell.is_empty());
        let cells = self.cells.iter().filter_map(|&(position, column)| {
            Some(Cell::read(given(position)?, column, walk.rules))
        });
        let step = Step {
            text: self.name.and_then(given).unwrap_or_default(),
            label: self.label.and_then(given),
            cells: cells.collect::<Outcome<_>>()?,
        };
        // A table with moves in it may leave the start out.
        let is_start = |here: &Here| {
            step.text.is_empty()
                || (step.gives_a_state()
                    && here.fits(&step, here.state)
                    && here.choose(&step).is_err())
        };
        if is_first && walk.here(is_start)? { walk.begin(&step) } else { walk.advance(&step) }
    }
}
