//! What an expression stands for while it is unrolled: a number, or a list of known length.

use std::rc::Rc;

use super::Term;

#[derive(Clone, Debug)]
pub(crate) enum Operand {
    Number(Term),
    List(Rc<List>),
}

#[derive(Debug)]
pub(crate) struct List {
    pub items: Vec<Operand>,
    /// Items at all levels, with a shared list counted each time: the cost of walking this one.
    pub weight: usize,
    pub depth: usize,
}

impl Operand {
    pub fn known(number: i64) -> Self {
        Self::Number(Term::Known(number))
    }

    pub fn of_terms(terms: &[Term]) -> Self {
        Self::list(terms.iter().copied().map(Self::Number).collect())
    }

    pub fn list(items: Vec<Self>) -> Self {
        let (mut weight, mut depth) = (items.len(), 1);
        for item in &items {
            if let Self::List(inner) = item {
                weight = weight.saturating_add(inner.weight);
                depth = depth.max(inner.depth + 1);
            }
        }
        Self::List(Rc::new(List { items, weight, depth }))
    }

    pub fn weight(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::List(list) => list.weight,
        }
    }

    pub fn term(&self) -> Option<Term> {
        match self {
            Self::Number(term) => Some(*term),
            Self::List(_) => None,
        }
    }

    pub fn known_number(&self) -> Option<i64> {
        self.term()?.known()
    }

    pub fn is_known(&self) -> bool {
        match self {
            Self::Number(term) => term.known().is_some(),
            Self::List(list) => list.items.iter().all(Self::is_known),
        }
    }

    /// The value as JSON, if it is known.
    pub fn to_json(&self) -> Option<serde_json::Value> {
        match self {
            Self::Number(term) => term.known().map(Into::into),
            Self::List(list) => list.items.iter().map(Self::to_json).collect(),
        }
    }
}
