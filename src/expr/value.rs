//! What an expression stands for while it is unrolled: a value whose shape is known.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{NodeId, Term};

/// Walking this many bytes of text is about as much work as walking one item of a list.
const BYTES_PER_ITEM: usize = 8;

/// Two that are equal here are equal in every state. If both are known, the converse holds too.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operand {
    Number(Term),
    None,
    List(Rc<List>),
    Text(Rc<String>),
    /// Text that depends on the state, as pieces end to end: texts, numbers, and [`OneOf`] texts.
    Joined(Rc<List>),
    Dict(Rc<Dict>),
    /// Its values are empty.
    Set(Rc<Dict>),
    OneOf(Rc<OneOf>),
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct List {
    pub items: Vec<Operand>,
    /// Items at all levels, with a shared list counted each time: the cost of walking this one.
    pub weight: usize,
    pub depth: usize,
    is_known: bool,
    is_all_text: bool,
}

pub(crate) type Distinct = IndexSet<Operand, RandomState>;

/// Its keys are known.
#[derive(Debug)]
pub(crate) struct Dict {
    pub keys: Rc<List>,
    pub values: Rc<List>,
    pub positions: Rc<Distinct>,
}

/// One of some known and distinct values that differ in shape, as texts do. The state says which.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct OneOf {
    /// Its range lies within the options.
    pub index: NodeId,
    pub options: Rc<List>,
}

impl List {
    pub fn new(items: Vec<Operand>) -> Rc<Self> {
        let (mut weight, mut depth, mut is_known) = (items.len(), 1, true);
        for item in &items {
            is_known &= item.is_known();
            if item.term().is_none() {
                weight = weight.saturating_add(item.weight());
                depth = depth.max(item.depth() + 1);
            }
        }
        Rc::new(Self {
            is_all_text: items.iter().all(Operand::is_text),
            items,
            weight,
            depth,
            is_known,
        })
    }
}

impl Dict {
    pub fn get(&self, key: &Operand) -> Option<&Operand> {
        self.values.items.get(self.positions.get_index_of(key)?)
    }

    pub fn with_values(&self, values: Rc<List>) -> Operand {
        Operand::Dict(Rc::new(Self {
            keys: self.keys.clone(),
            values,
            positions: self.positions.clone(),
        }))
    }
}

impl PartialEq for Dict {
    fn eq(&self, other: &Self) -> bool {
        self.positions == other.positions
            && self.positions.iter().all(|key| self.get(key) == other.get(key))
    }
}

impl Eq for Dict {}

impl Hash for Dict {
    /// The order of the keys must have no effect.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.keys.weight, self.values.weight).hash(hasher);
    }
}

impl Hash for OneOf {
    /// The options may be many, and the index all but decides them.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.index.hash(hasher);
    }
}

impl Operand {
    pub fn known(number: i64) -> Self {
        Self::Number(Term::Known(number))
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(Rc::new(text.into()))
    }

    pub fn list(items: Vec<Self>) -> Self {
        Self::List(List::new(items))
    }

    /// The item at `index`, whose range lies within the known and distinct `options`.
    pub fn option_at(index: Term, options: &Rc<List>) -> Self {
        match index {
            Term::Known(at) => options.items[at as usize].clone(),
            Term::Node(index) => Self::OneOf(Rc::new(OneOf { index, options: options.clone() })),
        }
    }

    pub fn weight(&self) -> usize {
        match self {
            Self::Number(_) | Self::None | Self::OneOf(_) => 1,
            Self::Text(text) => text.len() / BYTES_PER_ITEM,
            Self::List(list) | Self::Joined(list) => list.weight,
            Self::Dict(dict) | Self::Set(dict) => {
                dict.keys.weight.saturating_add(dict.values.weight)
            }
        }
    }

    pub fn depth(&self) -> usize {
        match self {
            Self::Number(_) | Self::None | Self::Text(_) | Self::Joined(_) => 0,
            Self::List(list) => list.depth,
            Self::Dict(dict) | Self::Set(dict) => dict.keys.depth.max(dict.values.depth),
            Self::OneOf(one) => one.options.depth - 1,
        }
    }

    pub fn term(&self) -> Option<Term> {
        if let Self::Number(term) = self { Some(*term) } else { None }
    }

    pub fn known_number(&self) -> Option<i64> {
        self.term()?.known()
    }

    pub fn known_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn is_known(&self) -> bool {
        match self {
            Self::Number(term) => term.known().is_some(),
            Self::None | Self::Text(_) | Self::Set(_) => true,
            Self::List(list) => list.is_known,
            Self::Dict(dict) => dict.values.is_known,
            Self::Joined(_) | Self::OneOf(_) => false,
        }
    }

    /// Whether it is text in every state.
    pub fn is_text(&self) -> bool {
        match self {
            Self::Text(_) | Self::Joined(_) => true,
            Self::OneOf(one) => one.options.is_all_text,
            _ => false,
        }
    }

    /// What a message calls it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::None => "`None`",
            Self::List(_) => "a list",
            Self::Dict(_) => "a dict",
            Self::Set(_) => "a set",
            Self::OneOf(one) if !self.is_text() => {
                let kinds = || one.options.items.iter().map(Self::kind);
                kinds()
                    .max()
                    .filter(|_| kinds().max() == kinds().min())
                    .unwrap_or("of more than one type")
            }
            _ => "text",
        }
    }

    /// Python's order for known values, extended to those that it does not compare.
    pub fn rank(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::List(a), Self::List(b)) => {
                let differing =
                    a.items.iter().zip(&b.items).map(|(a, b)| a.rank(b)).find(|it| it.is_ne());
                differing.unwrap_or(a.items.len().cmp(&b.items.len()))
            }
            _ => (self.kind(), self.known_number()).cmp(&(other.kind(), other.known_number())),
        }
    }
}
