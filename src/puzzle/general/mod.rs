//! Lowers a puzzle that spells out its own state and moves.

mod moves;

use super::lowering::{Form, Lowering, RuleBook, flag};
use super::state::Variables;
use super::table::{Read, Table};
use crate::expr::{Mistake, Term};

pub(super) fn lower(lowering: &mut Lowering, file: Table) -> Read<Form> {
    let mut start = Vec::new();
    let variables = Variables::read(lowering, file, &mut start)?;
    if variables.is_empty() {
        return Err(Mistake::new(
            file.span,
            "a puzzle needs a `[river]`, or a `[state]` with a variable in it",
        ));
    }
    lowering.names.check_functions()?;
    let (goal, rules) = lowering.goal_and_rules(file)?;

    let Lowering { unroller, inputs, .. } = lowering;
    variables.define(unroller, &start.iter().copied().map(Term::Known).collect::<Vec<_>>());
    RuleBook::check_start(unroller, |unroller, book| book.try_rules(unroller, &rules))?;
    variables.define(unroller, inputs);
    let forbidden = RuleBook::fill(unroller, |unroller, book| book.try_rules(unroller, &rules))?;
    let goal = goal.map(|goal| flag(unroller, &goal)).transpose()?;
    let sorting = variables.sorting(unroller, inputs)?;

    let missing =
        || Mistake::new(file.span, "a puzzle with a `[state]` needs at least one `[[move]]`");
    let moves = file.get("move").ok_or_else(missing)?.items();
    for entry in
        moves.map_err(|it| it.help("head each move with `[[move]]`, in double brackets"))?
    {
        moves::lower(lowering, entry.table()?, &variables)?;
    }
    let symmetries = variables.symmetries(lowering, file)?;
    Ok(Form {
        start,
        goal,
        forbidden,
        sorting,
        symmetries,
        look: Box::new(variables.into_notation()),
    })
}
