//! A move's name, in which each `{expression}` is filled in.

use crate::expr::{Abort, Expr, Mistake, Names, Operand, Term, Text, Unroller, parse_expr};
use crate::puzzle::rules::Caption;
use crate::puzzle::table::Read;

const LONGEST_NAME: usize = 10_000;

pub(super) struct Template {
    /// Each expression, with the text before it.
    pieces: Vec<(String, Expr)>,
    tail: String,
}

impl Template {
    /// As in Python, `{{` and `}}` are plain braces.
    pub fn parse(source: &Text, names: &mut Names) -> Read<Self> {
        let text = &source.text;
        let (mut pieces, mut tail, mut at) = (Vec::new(), String::new(), 0);
        if text.len() > LONGEST_NAME {
            return Err(Mistake::too_large(
                source.span(0..text.len()),
                LONGEST_NAME,
                "bytes in a move's name",
            ));
        }
        while let Some(brace) = text[at..].find(['{', '}']).map(|offset| at + offset) {
            tail += &text[at..brace];
            let rest = &text[brace..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                tail += &rest[..1];
                at = brace + 2;
            } else if let Some(length) = rest.find('}').filter(|&length| length > 0) {
                let expr = parse_expr(&source.slice(brace + 1..brace + length))?;
                names.check_expr(&expr)?;
                pieces.push((std::mem::take(&mut tail), expr));
                at = brace + length + 1;
            } else {
                return Err(Mistake::new(
                    source.span(brace..brace + 1),
                    "this brace has no partner",
                )
                .help("to show a brace in a name, write it twice"));
            }
        }
        Ok(Self { pieces, tail: tail + &text[at..] })
    }

    pub fn fill(&self, unroller: &mut Unroller) -> Result<Caption, Abort> {
        let mut caption = Caption::new(String::new());
        for (before, expr) in &self.pieces {
            let value = unroller.value(expr)?;
            unroller.spend(value.weight(), expr.span)?;
            caption.text += before;
            write(&value, &mut caption);
            if caption.text.len() > LONGEST_NAME {
                return Err(
                    Mistake::too_large(expr.span, LONGEST_NAME, "bytes in a move's name").into()
                );
            }
        }
        caption.text += &self.tail;
        Ok(caption)
    }
}

fn write(value: &Operand, caption: &mut Caption) {
    match value {
        Operand::Number(Term::Known(number)) => caption.text += itoa::Buffer::new().format(*number),
        Operand::Number(term) => caption.blanks.push((caption.text.len(), *term)),
        Operand::List(list) => {
            caption.text.push('[');
            for (position, item) in list.items.iter().enumerate() {
                caption.text += if position > 0 { ", " } else { "" };
                write(item, caption);
            }
            caption.text.push(']');
        }
    }
}
