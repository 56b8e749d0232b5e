//! A river's places and travellers, and where each is in a state.

use foldhash::HashMap;
use smallvec::SmallVec;

use crate::expr::Term;
use crate::puzzle::variable::Variable;

pub(crate) struct River {
    pub places: Vec<String>,
    /// For each place, the places that the boat can go to from it, in ascending order.
    pub routes: Vec<Vec<usize>>,
    pub seats: i64,
    pub travellers: Vec<Traveller>,
    /// The puzzle's own `[state]`.
    pub(super) variables: Vec<Variable>,
    /// By a crossing's source and name, the rules that may stop it: each one's position in
    /// `reasons`, and a flag that it does.
    pub(super) obstacles: HashMap<(usize, String), Vec<(usize, Term)>>,
    pub(super) reasons: Vec<String>,
    /// For each load that breaks a rule in the boat, its position in `reasons`.
    pub(super) forbidden_loads: HashMap<Load, usize>,
}

/// One kind of traveller.
pub(crate) struct Traveller {
    pub name: String,
    pub count: i64,
    pub symbol: Option<String>,
    /// If they are distinct, what each is called: by `names`, or else as in `wife_0`.
    pub members: Option<Vec<String>>,
    pub can_row: bool,
    /// What labels call each of `members`.
    pub short_members: Vec<String>,
    pub(super) first_input: usize,
    pub(super) start: usize,
    pub(super) goal: usize,
}

/// Part of a load: `count` of those alike, or one distinct traveller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Share {
    pub traveller: usize,
    /// 0 for those who are alike.
    pub member: usize,
    pub count: i64,
}

/// Who is aboard, in ascending order.
pub(super) type Load = SmallVec<Share, 4>;

impl River {
    pub fn boat(&self, state: &[i64]) -> usize {
        state[0] as usize
    }

    /// How many of those alike are at `place`; for a distinct `member`, 1 or 0.
    pub fn count_at(&self, state: &[i64], traveller: usize, member: usize, place: usize) -> i64 {
        let Traveller { members, first_input, count, .. } = &self.travellers[traveller];
        if members.is_some() {
            return (state[first_input + member] == place as i64).into();
        }
        let counts = &state[*first_input..][..self.places.len() - 1];
        counts.get(place).copied().unwrap_or_else(|| count - counts.iter().sum::<i64>())
    }

    /// The rules that may stop the crossing `name` from `state`, each with a flag that it does.
    pub fn obstacles(&self, state: &[i64], name: &str) -> Vec<(&str, Term)> {
        let rules = self.obstacles.get(&(self.boat(state), name.into())).into_iter().flatten();
        rules.map(|&(reason, flag)| (self.reasons[reason].as_str(), flag)).collect()
    }

    /// The rule that a load breaks in the boat. The load is sorted, fits the boat and has a rower.
    pub fn rule_broken_aboard(&self, load: &[Share]) -> Option<&str> {
        self.forbidden_loads.get(load).map(|&reason| self.reasons[reason].as_str())
    }
}

impl Traveller {
    /// The number of [`Share::member`]s.
    pub(super) fn member_count(&self) -> usize {
        self.members.as_ref().map_or(1, Vec::len)
    }
}
