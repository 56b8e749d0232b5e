//! The shape of parsed expressions and statements.
//!
//! Runs such as `a + b + c` are flat lists, so a tree is only as deep as its brackets.

use std::iter::once;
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
    None,
    Text(Rc<String>),
    /// A template: the pieces, each as `str` gives it, end to end.
    Format(Vec<Expr>),
    Name(Name),
    List(Vec<Expr>),
    /// The dict of a list of pairs, or of a loop that makes them.
    Dict(Box<Expr>),
    Set(Box<Expr>),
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
    Call(Box<Call>),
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

#[derive(Clone, Debug)]
pub(crate) struct Call {
    /// A method's has a dot before it, and its object is the first argument.
    pub name: Name,
    pub name_span: Span,
    pub arguments: Vec<Expr>,
    pub keywords: Vec<(Name, Span, Expr)>,
}

impl Expr {
    /// The names that it binds, if it is a comprehension.
    pub fn bound_names(&self) -> Vec<&Name> {
        let ExprKind::Comprehension { clauses, .. } = &self.kind else { return Vec::new() };
        let targets = clauses
            .iter()
            .filter_map(|it| if let Clause::For(target, _) = it { Some(target) } else { None });
        targets.flat_map(Target::names).map(|(name, _)| name).collect()
    }

    /// The expressions directly inside this one, as they are written.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Number(_) | ExprKind::None | ExprKind::Text(_) | ExprKind::Name(_) => {
                Vec::new()
            }
            ExprKind::Not(only) | ExprKind::Dict(only) | ExprKind::Set(only) => vec![only],
            ExprKind::Format(items) | ExprKind::List(items) | ExprKind::Logic(_, items) => {
                items.iter().collect()
            }
            ExprKind::Arithmetic(first, rest) => {
                once(&**first).chain(rest.iter().map(|it| &it.1)).collect()
            }
            ExprKind::Comparison(first, rest) => {
                once(&**first).chain(rest.iter().map(|it| &it.1)).collect()
            }
            ExprKind::Choice { condition, then, otherwise } => vec![then, condition, otherwise],
            ExprKind::Subscript(base, subscripts) => {
                once(&**base).chain(subscripts.iter().flat_map(Subscript::parts)).collect()
            }
            ExprKind::Call(call) => {
                call.arguments.iter().chain(call.keywords.iter().map(|it| &it.2)).collect()
            }
            ExprKind::Comprehension { item, clauses, .. } => {
                let inner = clauses.iter().map(|(Clause::For(_, it) | Clause::If(it))| it);
                once(&**item).chain(inner).collect()
            }
        }
    }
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

impl Target {
    /// The names that are assigned to, or assigned into.
    pub fn names(&self) -> Vec<(&Name, Span)> {
        match self {
            Self::Place { name, span, .. } => vec![(name, *span)],
            Self::Unpack(targets, _) => targets.iter().flat_map(Self::names).collect(),
        }
    }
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
    For(Target, Expr, Vec<Statement>),
    Break(Span),
    Continue(Span),
    Return(Expr),
}

/// A `def`.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: Name,
    pub span: Span,
    /// Each with its default, if it has one.
    pub parameters: Vec<(Name, Option<Expr>)>,
    pub body: Vec<Statement>,
    /// How deeply its syntax is nested.
    pub depth: usize,
}
