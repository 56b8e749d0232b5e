//! Turns tokens into syntax, by recursive descent.

mod expressions;
mod statements;

use super::lexer::{Token, tokens};
use super::{Expr, Mistake, Span, Statement, Text};

/// Everything that walks a syntax tree recurses, so its depth is bounded here.
const DEEPEST_NESTING: usize = 100;

type Parsed<T> = Result<T, Mistake>;

/// Parses one expression, which may run over several lines.
pub(crate) fn parse_expr(text: &Text) -> Parsed<Expr> {
    let mut parser = Parser::new(text, false)?;
    let expr = parser.tuple()?;
    match parser.peek() {
        Token::End => Ok(expr),
        _ => Err(parser.unexpected("an operator or the end")),
    }
}

/// Parses assignments and `if` statements.
pub(crate) fn parse_block(text: &Text) -> Parsed<Vec<Statement>> {
    Parser::new(text, true)?.whole_block()
}

struct Parser {
    /// Ends with [`Token::End`], which is never passed.
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn new(text: &Text, by_lines: bool) -> Parsed<Self> {
        Ok(Self { tokens: tokens(text, by_lines)?, next: 0, depth: 0 })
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
                mistake.help(format!("if that is one name, write `{before}_{name}`"))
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
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
