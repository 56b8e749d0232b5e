//! The grammar of what binds tightest: literals, brackets, calls and templates.

use super::{Parsed, Parser};
use crate::expr::lexer::Token;
use crate::expr::quoted;
use crate::expr::syntax::Call;
use crate::expr::{Expr, ExprKind, Mistake, Name, Span, Text};

impl Parser {
    pub(super) fn atom(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let too_large = |_| Mistake::new(start, "this does not fit in 64 bits");
        let kind = match self.peek().clone() {
            Token::Number(number) => ExprKind::Number(number.try_into().map_err(too_large)?),
            Token::Symbol("True") => ExprKind::Number(1),
            Token::Symbol("False") => ExprKind::Number(0),
            Token::Symbol("None") => ExprKind::None,
            Token::Quoted(_) => return self.texts(),
            Token::Name(name) if self.symbol(1) == "(" => {
                self.next += 1;
                return self.call(name, start, Vec::new()).map(|call| self.made(call, start));
            }
            Token::Name(name) => ExprKind::Name(name),
            Token::Symbol("(") => return self.bracketed(")"),
            Token::Symbol("[") => return self.bracketed("]"),
            Token::Symbol("{") => return self.braced(),
            Token::Symbol("*") => {
                let help =
                    "there is no starred unpacking; write `f(x[0], x[1])`, or join lists with `+`";
                return Err(self.unexpected("a value").help(help));
            }
            _ => return Err(self.unexpected("a value")),
        };
        self.next += 1;
        Ok(self.made(kind, start))
    }

    /// Quoted texts that stand side by side are one.
    fn texts(&mut self) -> Parsed<Expr> {
        let (start, mut pieces) = (self.span(), Vec::new());
        while let Token::Quoted(quoted) = self.peek().clone() {
            let kind = match quoted.is_template {
                true => self.template(&quoted.inside)?,
                false => ExprKind::Text(quoted.inside.text.into()),
            };
            pieces.push(Expr { kind, span: self.span() });
            self.next += 1;
        }
        Ok(if pieces.len() == 1 {
            pieces.remove(0)
        } else {
            self.made(ExprKind::Format(pieces), start)
        })
    }

    /// As in Python, `{{` and `}}` are plain braces.
    pub(super) fn template(&mut self, source: &Text) -> Parsed<ExprKind> {
        let (text, mut pieces, mut at) = (&source.text, Vec::new(), 0);
        while at < text.len() {
            let rest = &text[at..];
            let (plain, length) = match rest.find(['{', '}']).unwrap_or(rest.len()) {
                0 if rest.starts_with("{{") || rest.starts_with("}}") => (&rest[..1], 2),
                0 => {
                    let end = closing_brace(source, at)?;
                    let mut inner = Self::new(&source.slice(at + 1..end), false)?;
                    inner.depth = self.depth;
                    pieces.push(inner.whole_expr()?);
                    (self.deepest, at) = (self.deepest.max(inner.deepest), end + 1);
                    continue;
                }
                length => (&rest[..length], length),
            };
            let kind = ExprKind::Text(String::from(plain).into());
            pieces.push(Expr { kind, span: source.span(at..at + length) });
            at += length;
        }
        Ok(ExprKind::Format(pieces))
    }

    fn bracketed(&mut self, close: &str) -> Parsed<Expr> {
        let start = self.span();
        self.next += 1;
        if self.eat(close) {
            return Ok(self.made(ExprKind::List(Vec::new()), start));
        }
        let first = self.expr()?;
        let kind = match self.symbol(0) {
            "for" => self.comprehension(first, close == ")")?.kind,
            "]" => ExprKind::List(vec![first]),
            _ => self.rest_of_tuple(first, Self::expr)?.kind,
        };
        self.expect(close)?;
        Ok(self.made(kind, start))
    }

    /// A dict or a set.
    fn braced(&mut self) -> Parsed<Expr> {
        let start = self.span();
        self.next += 1;
        let (mut items, mut is_dict) = (Vec::new(), true);
        while self.symbol(0) != "}" {
            let mut item = self.expr()?;
            if items.is_empty() {
                is_dict = self.symbol(0) == ":";
            }
            if is_dict {
                let (key_span, value) = (item.span, self.expect(":").and_then(|()| self.expr())?);
                item = self.made(ExprKind::List(vec![item, value]), key_span);
            }
            items.push(item);
            if !self.eat(",") {
                break;
            }
        }
        let source = match self.symbol(0) {
            "for" if items.len() == 1 => self.comprehension(items.remove(0), false)?,
            _ => self.made(ExprKind::List(items), start),
        };
        self.expect("}")?;
        Ok(self.made(if is_dict { ExprKind::Dict } else { ExprKind::Set }(source.into()), start))
    }

    /// Takes the arguments in brackets, which follow those that are given.
    pub(super) fn call(
        &mut self,
        name: Name,
        name_span: Span,
        mut arguments: Vec<Expr>,
    ) -> Parsed<ExprKind> {
        self.expect("(")?;
        let mut keywords = Vec::new();
        while self.symbol(0) != ")" {
            if let (Token::Name(_), "=") = (self.peek(), self.symbol(1)) {
                let (keyword, span) = self.name()?;
                self.next += 1;
                keywords.push((keyword, span, self.expr()?));
            } else if keywords.is_empty() {
                let argument = self.expr()?;
                let is_loop = self.symbol(0) == "for";
                arguments.push(if is_loop {
                    self.comprehension(argument, true)?
                } else {
                    argument
                });
            } else {
                return Err(Mistake::new(self.span(), "arguments with no name must come first"));
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(")")?;
        Ok(ExprKind::Call(Call { name, name_span, arguments, keywords }.into()))
    }
}

/// Where the brace at `start` is closed.
fn closing_brace(source: &Text, start: usize) -> Parsed<usize> {
    let (mut at, mut depth) = (start, 0);
    while let Some(offset) = source.text[at..].find(['{', '}', '\'', '"']) {
        at += offset;
        depth += match source.text.as_bytes()[at] {
            b'{' => 1,
            b'}' if depth == 1 => return Ok(at),
            b'}' if depth == 0 => break,
            b'}' => -1,
            _ => 0,
        };
        at += quoted::read(source, at)?.map_or(1, |(length, _)| length);
    }
    Err(Mistake::new(source.span(start..start + 1), "this brace has no partner")
        .help("to show a brace, write it twice"))
}
