//! Works out `[text]` and `[params]`, with their settings, and tries the rules of `[refuse]` on them.

use super::lowering::Lowering;
use super::table::{Entry, Read, Table, as_plain_words};
use crate::expr::{
    Expr, Mistake, Name, Operand, Role, Span, Term, Text, normal_name, parse_expr, parse_template,
};
use crate::graph::About;
use crate::text::one_line;

const MOST_NUMBERS: usize = 1_000_000;

/// A replacement for one parameter.
pub(super) struct Override {
    pub name: Text,
    pub value: Text,
}

pub(super) struct Param<'a> {
    entry: Entry<'a>,
    is_text: bool,
    setting: Option<&'a Override>,
}

/// One entry of `[refuse]`.
struct Refusal {
    why: Expr,
    when: Expr,
    needs: Vec<Name>,
}

/// Each parameter, texts first, with its setting if it has one.
pub(super) fn with_settings<'a>(file: Table<'a>, settings: &'a [Override]) -> Read<Vec<Param<'a>>> {
    let mut params = Vec::new();
    for (key, is_text) in [("text", true), ("params", false)] {
        params.extend(file.named(key)?.into_iter().map(|entry| Param {
            entry,
            is_text,
            setting: None,
        }));
    }
    for setting in settings {
        let name = setting.name.text.trim();
        let Some(param) =
            params.iter_mut().find(|it| normal_name(it.entry.key) == normal_name(name))
        else {
            let mistake =
                Mistake::new(setting.name.whole(), format!("the puzzle has no parameter `{name}`"));
            return Err(mistake.suggest(name, params.iter().map(|it| it.entry.key)));
        };
        param.setting = Some(setting);
    }
    Ok(params)
}

/// Defines the parameters, each seeing the earlier ones, and enters them in `about`.
pub(super) fn define(
    lowering: &mut Lowering,
    file: Table,
    settings: &[Override],
    about: &mut About,
) -> Read<()> {
    let refusals = file.named("refuse")?.into_iter().map(|entry| Refusal::read(lowering, entry));
    let mut refusals = refusals.collect::<Read<Vec<_>>>()?.into_iter().peekable();
    let mut weight = 0;
    for param in with_settings(file, settings)? {
        // A rule that still waits for an earlier one may say why this fails.
        let (value, span, is_working) = param.value(lowering).map_err(|mistake| {
            refusals.by_ref().find_map(|rule| rule.verdict(lowering).ok()?).unwrap_or(mistake)
        })?;
        let name = param.entry.name()?;
        weight += value.weight();
        if weight > MOST_NUMBERS {
            return Err(Mistake::too_large(span, MOST_NUMBERS, "numbers in all the parameters"));
        }
        about.params.insert(param.entry.key.into(), value.to_json());
        about.working.extend(is_working.then(|| param.entry.key.into()));
        lowering.names.declare(name.clone(), param.entry.key_span, Role::Fixed("a parameter"))?;
        lowering.unroller.define(&name, value);
        // A rule is tried as early as it can be, before a later parameter trips over what it refuses.
        while let Some(rule) =
            refusals.next_if(|it| !it.needs.iter().any(|it| lowering.names.is_free(it)))
        {
            rule.verdict(lowering)?.map_or(Ok(()), Err)?;
        }
    }
    refusals.try_for_each(|rule| rule.verdict(lowering)?.map_or(Ok(()), Err))
}

/// The value of `text`, over the parameters that do not rest on any of the `unsettled` ones.
pub(super) fn evaluate(
    lowering: &mut Lowering,
    file: Table,
    settings: &[Override],
    unsettled: &[&str],
    text: &Text,
) -> Read<i64> {
    let mut unknown = Vec::new();
    for param in with_settings(file, settings)? {
        let name = param.entry.name()?;
        let is_settled = unsettled.iter().all(|it| normal_name(it) != name);
        match param.value(lowering).ok().filter(|_| is_settled) {
            Some((value, ..)) => {
                lowering.names.declare(
                    name.clone(),
                    param.entry.key_span,
                    Role::Fixed("a parameter"),
                )?;
                lowering.unroller.define(&name, value);
            }
            None => unknown.push(name.to_string()),
        }
    }
    let hint = "it has no value yet; a range can use only the parameters that are set before it";
    lowering.names.hints.extend(unknown.into_iter().map(|name| (name, hint.into())));
    let expr = lowering.checked(parse_expr(text))?;
    let value = lowering.unroller.constant(|unroller| unroller.value(&expr))?;
    value.known_number().ok_or_else(|| {
        Mistake::new(
            expr.span,
            format!("the end of a range must be a number, not {}", value.kind()),
        )
    })
}

impl Param<'_> {
    /// Its value, where that was written, and whether it is only a working value.
    fn value(&self, lowering: &mut Lowering) -> Read<(Operand, Span, bool)> {
        let setting = self.setting.map(|setting| &setting.value);
        if self.is_text {
            let text = setting.map_or_else(|| self.entry.string(), |it| Ok(&it.text))?;
            let text = text.replace("\r\n", "\n").trim_end_matches('\r').replace('\r', "\n");
            return Ok((
                Operand::text(text),
                setting.map_or(self.entry.span(), Text::whole),
                false,
            ));
        }
        let expr = match setting {
            None => lowering.operand(self.entry)?,
            Some(setting) => {
                let expr = lowering.checked(parse_expr(setting));
                let held_text = self.entry.string().is_ok_and(|it| it.starts_with(['\'', '"']));
                expr.map_err(|it| if held_text { as_plain_words(&setting.text, it) } else { it })?
            }
        };
        let value = lowering.unroller.constant(|unroller| unroller.value(&expr))?;
        let is_simple = value.depth() <= 1 && !matches!(value, Operand::Dict(_) | Operand::Set(_));
        let is_given = setting.is_some()
            || (is_simple && lowering.unroller.functions.read_by(&expr).is_empty());
        Ok((value, expr.span, !is_given))
    }
}

impl Refusal {
    fn read(lowering: &Lowering, entry: Entry) -> Read<Self> {
        if entry.is_table() {
            return Err(entry.must_be("an expression in quotes, not a table"));
        }
        let (why, when) = (parse_template(&entry.key_text())?, entry.expr()?);
        let needs = [&why, &when]
            .into_iter()
            .flat_map(|it| lowering.unroller.functions.read_by(it))
            .collect();
        Ok(Self { why, when, needs })
    }

    /// The refusal, if the rule holds.
    fn verdict(&self, Lowering { names, unroller, .. }: &mut Lowering) -> Read<Option<Mistake>> {
        names.check_expr(&self.when).and_then(|()| names.check_expr(&self.why))?;
        if unroller.constant(|unroller| unroller.condition(&self.when))? == Term::FALSE {
            return Ok(None);
        }
        let why = unroller.constant(|unroller| unroller.value(&self.why))?.to_text();
        Ok(Some(Mistake::new(self.when.span, one_line(&why[..why.floor_char_boundary(1000)]))))
    }
}
