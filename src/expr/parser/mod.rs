//! Turns tokens into syntax, by recursive descent.

mod atoms;
mod definitions;
mod expressions;
mod statements;

use super::lexer::{Token, tokens};
use super::syntax::{Definition, Target};
use super::{Expr, Mistake, Name, Span, Statement, Text};

/// Everything that walks a syntax tree recurses, so its depth is bounded here.
pub(super) const DEEPEST_NESTING: usize = 100;

type Parsed<T> = Result<T, Mistake>;

/// Parses one expression, which may run over several lines.
pub(crate) fn parse_expr(text: &Text) -> Parsed<Expr> {
    Parser::new(text, false)?.whole_expr()
}

/// Parses names with commas between them, as a `for` has.
pub(crate) fn parse_target(text: &Text) -> Parsed<Target> {
    expressions::loop_target(parse_expr(text)?)
}

/// Parses text in which each `{expression}` is to be filled in.
pub(crate) fn parse_template(text: &Text) -> Parsed<Expr> {
    let kind = Parser::new(&text.slice(0..0), false)?.template(text)?;
    Ok(Expr { kind, span: text.whole() })
}

/// Parses statements.
pub(crate) fn parse_block(text: &Text) -> Parsed<Vec<Statement>> {
    Parser::new(text, true)?.whole(Parser::block)
}

/// Parses `def`s.
pub(crate) fn parse_definitions(text: &Text) -> Parsed<Vec<Definition>> {
    Parser::new(text, true)?.whole(Parser::definitions)
}

struct Parser {
    /// Ends with [`Token::End`], which is never passed.
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
    deepest: usize,
    in_function: bool,
    in_loop: bool,
}

impl Parser {
    fn new(text: &Text, by_lines: bool) -> Parsed<Self> {
        let (next, depth, deepest, in_function, in_loop) = Default::default();
        Ok(Self { tokens: tokens(text, by_lines)?, next, depth, deepest, in_function, in_loop })
    }

    fn whole_expr(&mut self) -> Parsed<Expr> {
        let expr = self.tuple()?;
        match self.peek() {
            Token::End => Ok(expr),
            _ => Err(self.unexpected("an operator or the end")),
        }
    }

    fn name(&mut self) -> Parsed<(Name, Span)> {
        let Token::Name(name) = self.peek().clone() else { return Err(self.unexpected("a name")) };
        self.next += 1;
        Ok((name, self.tokens[self.next - 1].1))
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn symbol(&self, ahead: usize) -> &'static str {
        match self.tokens.get(self.next + ahead) {
            Some((Token::Symbol(symbol), _)) => symbol,
            _ => "",
        }
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    /// From `first` to the end of the last token taken.
    fn since(&self, first: Span) -> Span {
        first.to(self.tokens[self.next - 1].1)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.symbol(0) == symbol;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, symbol: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        let (found, span) = match self.peek() {
            Token::Number(number) => (format!("`{number}`"), self.span()),
            Token::Name(name) => (format!("`{name}`"), self.span()),
            Token::Quoted(_) => ("text in quotes".into(), self.span()),
            Token::Symbol(symbol) => (format!("`{symbol}`"), self.span()),
            Token::Line(_) => ("the end of the line".into(), self.tokens[self.next - 1].1),
            Token::End => ("the end".into(), self.span()),
        };
        let mistake = Mistake::new(span, format!("expected {wanted}, but found {found}"));
        match self.peek() {
            Token::Symbol("=") => mistake.help("to compare, write `==`"),
            Token::Name(name) if ["AND", "OR", "IN", "IF"].contains(&&*name.to_uppercase()) => {
                mistake.help(format!("write `{}`", name.to_lowercase()))
            }
            Token::Name(name)
                if let Some((Token::Name(before), _)) = self.tokens[..self.next].last() =>
            {
                mistake.help(format!(
                    "this is read as Python; if that is one name, write `{before}_{name}`"
                ))
            }
            _ => mistake,
        }
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST_NESTING {
            let message = format!("this is nested more than {DEEPEST_NESTING} deep");
            return Err(Mistake::new(self.span(), message));
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
