//! Expands one `[[move]]` table into a move for each combination of its `for` names.

use crate::expr::{Expr, Fallible, Mistake, Name, Role, Span, Statement, Target, Term, Text};
use crate::puzzle::Move;
use crate::puzzle::lowering::{Lowering, cost, flag};
use crate::puzzle::moves::Caption;
use crate::puzzle::phrase::Phrase;
use crate::puzzle::state::Variables;
use crate::puzzle::table::{Read, Table};

const MOST_FOR_NAMES: usize = 100;

struct Pattern<'a> {
    name: Expr,
    /// The name as written, for a move whose name cannot be worked out.
    plain_name: String,
    when: Option<Expr>,
    block: Vec<Statement>,
    cost: Option<Expr>,
    span: Span,
    variables: &'a Variables,
}

pub(super) fn lower(lowering: &mut Lowering, table: Table, variables: &Variables) -> Read<()> {
    table.allow(&["name", "for", "when", "do", "cost"])?;
    let (mut loops, mut names) = (Vec::new(), Vec::new());
    for entry in table.named("for")? {
        let (target, list) = (entry.target()?, lowering.operand(entry)?);
        for (name, span) in
            target.names().into_iter().filter(|it| &**it.0 != "_" || entry.key == "_")
        {
            lowering.names.declare(name.clone(), span, Role::Fixed("a `for` name"))?;
            names.push(name.clone());
        }
        loops.push((target, list));
        if names.len().max(loops.len()) > MOST_FOR_NAMES {
            return Err(Mistake::too_large(entry.key_span, MOST_FOR_NAMES, "`for` names"));
        }
    }
    let code = table.require("do", "a move")?.text()?;
    let block = lowering.block(&code)?;
    let name =
        table.get("name").map_or_else(|| Ok(default_name(&code, &names)), |name| name.text())?;
    let pattern = Pattern {
        name: lowering.template(&name)?,
        plain_name: name.text,
        when: table.get("when").map(|when| lowering.expr(when)).transpose()?,
        block,
        cost: table.get("cost").map(|cost| lowering.expr(cost)).transpose()?,
        span: table.span,
        variables,
    };
    pattern.expand(lowering, &loops)?;
    names.iter().for_each(|name| lowering.forget(name));
    Ok(())
}

/// A move with no name is called by its first line and its `for` values.
fn default_name(code: &Text, names: &[Name]) -> Text {
    // A `#` after a quote is likelier to be text than to open a comment.
    let mut lines = code.text.lines().map(|line| match line.split_once('#') {
        Some((code, _)) if code.matches(['\'', '"']).count() % 2 == 0 => code.trim(),
        _ => line.trim(),
    });
    let first: String =
        lines.find(|line| !line.is_empty()).unwrap_or("pass").chars().take(60).collect();
    let mut text = first.replace('{', "{{").replace('}', "}}");
    text.extend(names.iter().map(|name| format!(", {name}={{{name}}}")));
    Text { positions: vec![code.positions[0]; text.len() + 1], text }
}

impl Pattern<'_> {
    fn expand(&self, lowering: &mut Lowering, loops: &[(Target, Expr)]) -> Read<()> {
        let Some(((target, list), inner)) = loops.split_first() else {
            let Some(new) = self.instance(lowering)? else { return Ok(()) };
            return lowering.add_move(new, self.span);
        };
        for value in &lowering.unroller.constant(|unroller| unroller.known_items(list))?.items {
            lowering.unroller.spend(1, list.span)?;
            lowering.unroller.constant(|unroller| unroller.define_all(target, value))?;
            self.expand(lowering, inner)?;
        }
        Ok(())
    }

    /// The move for the present `for` values, unless it can never be tried.
    fn instance(&self, Lowering { unroller, inputs, .. }: &mut Lowering) -> Read<Option<Move>> {
        let when =
            self.when.as_ref().map_or(Ok(Fallible::sure(Term::TRUE)), |it| flag(unroller, it))?;
        let applies = when.value != Term::FALSE;
        if !applies && when.faults.is_empty() {
            return Ok(None);
        }
        let when = when.map(|flag| unroller.program.conjuncts(flag));
        let writes = unroller.checked(Vec::new(), |unroller| {
            if applies {
                self.variables.writes(unroller, inputs, &self.block, &when.value)
            } else {
                Ok(Vec::new())
            }
        })?;
        let mut name = None;
        let cost = unroller.checked(Term::FALSE, |unroller| {
            let text = unroller.value(&self.name)?;
            name = Some(Phrase::of(&text, "a move's name", unroller, self.name.span)?);
            cost(unroller, self.cost.as_ref().filter(|_| applies))
        })?;
        let name = name.unwrap_or_else(|| Phrase::plain(self.plain_name.clone()));
        Ok(Some(Move {
            when,
            writes,
            caption: cost.map(|cost| Caption { name, short: None, cost }),
        }))
    }
}
