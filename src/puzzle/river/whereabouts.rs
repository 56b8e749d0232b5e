//! Where everyone is, as expressions see it.

use super::cast::{River, Traveller};
use crate::expr::{List, Op, Operand, Program, Term};

/// Something that an expression can ask of a river's state.
#[derive(Clone, Copy)]
pub(super) enum Whereabouts<'a> {
    Boat,
    /// How many are at a place. For distinct travellers, a list of 0s and 1s.
    Count(&'a Traveller, usize),
    /// The place of one distinct traveller.
    Member(&'a Traveller, usize),
}

impl River {
    pub(super) fn last_place(&self) -> usize {
        self.places.len() - 1
    }

    pub(super) fn start(&self) -> Vec<i64> {
        let mut start = vec![0];
        for Traveller { members, start: place, count, .. } in &self.travellers {
            match members {
                Some(members) => start.extend(members.iter().map(|_| *place as i64)),
                None => {
                    start.extend((0..self.last_place()).map(|it| count * i64::from(it == *place)))
                }
            }
        }
        start
    }

    /// [`count_at`](Self::count_at), over terms.
    pub(super) fn term_at(
        &self,
        program: &mut Program,
        state: &[Term],
        traveller: &Traveller,
        member: usize,
        place: usize,
    ) -> Term {
        let own = &state[traveller.first_input..];
        if traveller.members.is_some() {
            program.apply(Op::Eq, own[member], Term::Known(place as i64))
        } else if place < self.last_place() {
            own[place]
        } else {
            own[..place].iter().fold(Term::Known(traveller.count), |rest, &count| {
                program.apply(Op::Sub, rest, count)
            })
        }
    }

    /// The state columns, and a list at each place for distinct travellers.
    pub(super) fn whereabouts(&self) -> impl Iterator<Item = Whereabouts<'_>> {
        let each = self.travellers.iter().flat_map(|traveller| {
            let members = (0..traveller.members.as_ref().map_or(0, Vec::len))
                .map(move |it| Whereabouts::Member(traveller, it));
            members.chain(
                (0..self.places.len()).map(move |place| Whereabouts::Count(traveller, place)),
            )
        });
        [Whereabouts::Boat].into_iter().chain(each)
    }

    pub(super) fn name_of(&self, whereabouts: Whereabouts) -> String {
        match whereabouts {
            Whereabouts::Boat => "boat".into(),
            Whereabouts::Count(traveller, place) => {
                format!("{}_{}", traveller.name, self.places[place])
            }
            Whereabouts::Member(traveller, member) => format!("{}_{member}", traveller.name),
        }
    }

    /// The value of each of the [`whereabouts`](Self::whereabouts).
    pub(super) fn values<'a>(
        &'a self,
        program: &'a mut Program,
        state: &'a [Term],
    ) -> impl Iterator<Item = Operand> {
        let places = List::new(self.places.iter().map(Operand::text).collect());
        self.whereabouts().map(move |whereabouts| match whereabouts {
            Whereabouts::Boat => Operand::option_at(state[0], &places),
            Whereabouts::Member(traveller, member) => {
                Operand::option_at(state[traveller.first_input + member], &places)
            }
            Whereabouts::Count(traveller, place) => {
                traveller.in_group(|member| self.term_at(program, state, traveller, member, place))
            }
        })
    }
}

impl Traveller {
    /// What this traveller's name means in a group, given the count of each member.
    pub(super) fn in_group(&self, mut count: impl FnMut(usize) -> Term) -> Operand {
        match &self.members {
            Some(members) => {
                Operand::list((0..members.len()).map(count).map(Operand::Number).collect())
            }
            None => Operand::Number(count(0)),
        }
    }
}
