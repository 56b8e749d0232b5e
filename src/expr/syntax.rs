//! The shape of parsed expressions and statements.
//!
//! Runs such as `a + b + c` are flat lists, so a tree is only as deep as its brackets.

use std::rc::Rc;

use super::{Op, Span};

pub(crate) type Name = Rc<str>;

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum ExprKind {
    Number(i64),
    Name(Name),
    List(Vec<Expr>),
    Not(Box<Expr>),
    /// Operations applied from left to right. `-x` is `0 - x`, and `~x` is `-1 ^ x`.
    Arithmetic(Box<Expr>, Vec<(Op, Expr)>),
    Comparison(Box<Expr>, Vec<(Relation, Expr)>),
    Logic(Logic, Vec<Expr>),
    Choice {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Subscript(Box<Expr>, Vec<Subscript>),
    Call {
        function: Function,
        arguments: Vec<Expr>,
        default: Option<Box<Expr>>,
    },
    /// A generator is `lazy`: `any` and `all` leave the rest of it unevaluated.
    Comprehension {
        item: Box<Expr>,
        clauses: Vec<Clause>,
        lazy: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relation {
    Order(Op),
    Equal,
    Unequal,
    In,
    NotIn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Logic {
    And,
    Or,
}

#[derive(Clone, Debug)]
pub(crate) enum Subscript {
    Index(Expr),
    /// Start, stop and step.
    Slice(Box<[Option<Expr>; 3]>),
}

impl Subscript {
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Index(index) => vec![index],
            Self::Slice(bounds) => bounds.iter().flatten().collect(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Abs,
    All,
    Any,
    Len,
    Max,
    Min,
    Range,
    Sum,
}

impl Function {
    /// Each function's name, and the fewest and most arguments that it takes.
    pub const SIGNATURES: [(&str, Self, usize, usize); 8] = [
        ("abs", Self::Abs, 1, 1),
        ("all", Self::All, 1, 1),
        ("any", Self::Any, 1, 1),
        ("len", Self::Len, 1, 1),
        ("max", Self::Max, 1, usize::MAX),
        ("min", Self::Min, 1, usize::MAX),
        ("range", Self::Range, 1, 3),
        ("sum", Self::Sum, 1, 2),
    ];
}

#[derive(Clone, Debug)]
pub(crate) enum Clause {
    For(Target, Expr),
    If(Expr),
}

/// What stands to the left of `=`, or between `for` and `in`.
#[derive(Clone, Debug)]
pub(crate) enum Target {
    Place { name: Name, subscripts: Vec<Subscript>, span: Span },
    Unpack(Vec<Target>, Span),
}

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Assign(Vec<Target>, Expr),
    /// `target += value` and the like; `result` is `target + value`.
    Update {
        target: Target,
        result: Expr,
    },
    /// The arms of `if` and `elif`, then the body of `else`.
    If(Vec<(Expr, Vec<Statement>)>, Vec<Statement>),
}
