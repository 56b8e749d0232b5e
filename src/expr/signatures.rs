//! The built-in functions and methods, and what each takes.

use super::syntax::Call;
use super::{Mistake, Span};
use crate::text::counted;

const ANY: usize = usize::MAX;

/// Names, the fewest and most arguments that they take, and the keyword that they take, if any.
/// A method has a dot before it, and its object is not counted.
const SIGNATURES: [(&str, usize, usize, &str); 15] = [
    ("abs all any bool chr int len ord reversed str", 1, 1, ""),
    ("dict list set tuple", 0, 1, ""),
    ("divmod", 2, 2, ""),
    ("enumerate sum", 1, 2, "start"),
    ("max min", 1, ANY, "default"),
    ("next", 1, 2, ""),
    ("range", 1, 3, ""),
    ("sorted", 1, 1, "reverse"),
    ("zip", 0, ANY, ""),
    (".items .keys .values .splitlines .lower .upper", 0, 0, ""),
    (".isalpha .isdigit .islower .isupper", 0, 0, ""),
    (".split .strip .lstrip .rstrip", 0, 1, ""),
    (".count .index .find .join .startswith .endswith", 1, 1, ""),
    (".center .ljust .rjust .get", 1, 2, ""),
    (".replace", 2, 2, ""),
];

/// Checks a call of what is none of the `defined` functions.
pub(super) fn check<'a>(
    call: &Call,
    span: Span,
    defined: impl Iterator<Item = &'a str>,
) -> Result<(), Mistake> {
    let Call { name, arguments, keywords, .. } = call;
    let is_named = |names: &str| names.split(' ').any(|known| known == &**name);
    let Some(&(_, fewest, most, keyword)) = SIGNATURES.iter().find(|it| is_named(it.0)) else {
        return Err(unknown(call, defined));
    };
    let count = arguments.len() - usize::from(name.starts_with('.'));
    // It would be a second value for `start`, or a default for what cannot be empty.
    let has_room = |position: usize| position == 0 && count == 1;
    if let Some((_, (given, span, _))) =
        keywords.iter().enumerate().find(|(at, it)| &*it.0 != keyword || !has_room(*at))
    {
        let mistake = Mistake::new(*span, format!("`{name}` takes no `{given}=` here"));
        return Err(match &**given {
            "key" => mistake
                .help("compare lists that start with the key, as in `min([f(x), x] for x in xs)`"),
            _ => mistake,
        });
    }
    if !(fewest..=most).contains(&count) {
        return Err(Mistake::new(
            span,
            format!("`{name}` cannot take {}", counted(count, "argument")),
        ));
    }
    Ok(())
}

fn unknown<'a>(
    Call { name, name_span, .. }: &Call,
    defined: impl Iterator<Item = &'a str>,
) -> Mistake {
    let kind = if name.starts_with('.') { "method" } else { "function" };
    let mistake =
        Mistake::new(*name_span, format!("`{name}` is not a {kind} of the expression language"));
    match &**name {
        "map" | "filter" => mistake.help("write a comprehension, as in `[f(x) for x in xs if x]`"),
        ".append" | ".extend" => mistake.help("it is a statement by itself, and gives no value"),
        ".format" => mistake.help("write `f'{x} and {y}'`"),
        ".copy" => mistake.help("leave it out: assigning a list copies it"),
        ".sort" | ".reverse" | ".insert" | ".pop" | ".remove" => {
            mistake.help("assign a new list, as in `x = sorted(x)` or `x = [new if it == old else it for it in x]`")
        }
        _ => {
            let known = SIGNATURES.iter().flat_map(|it| it.0.split(' ')).chain(defined);
            mistake.suggest(name, known.filter(|it| it.starts_with('.') == name.starts_with('.')))
        }
    }
}
