//! Tries a group on the states that a search meets, where it is not known to be right.

use super::generators::Mirror;
use super::group::{Group, states_of};
use crate::explore::candidates::Batch;
use crate::explore::columns::lanes_in;
use crate::explore::expand::Expander;
use crate::explore::plan::Plan;
use crate::{Error, Pacer, Result};

/// A successor, the cost of the move to it, and that move's position.
pub(super) type Reached<'a> = (&'a [u64], u64, u32);

/// Sets `moves` to the cheapest move to each different successor of one of a batch's states, in
/// order of those. `source` and `successors` are the batch's own, or their images.
pub(super) fn list_moves<'a>(
    plan: &Plan,
    (batch, lane): (&Batch, usize),
    source: &[u64],
    (successors, stride): (&'a [u64], usize),
    moves: &mut Vec<Reached<'a>>,
) {
    let positions =
        lane.checked_sub(1).map_or(0, |last| batch.ends[last] as usize)..batch.ends[lane] as usize;
    let reached = |at: usize| {
        (&successors[at * stride..][..source.len()], plan.cost(batch, at), batch.moves[at])
    };
    moves.clear();
    moves.extend(positions.map(reached).filter(|it| it.0 != source));
    moves.sort_unstable();
    moves.dedup_by_key(|it| it.0);
}

pub(super) struct Trial<'a> {
    pub group: &'a Group<'a>,
    pub plan: &'a Plan<'a>,
    pub pacer: &'a Pacer,
}

impl Trial<'_> {
    /// Tries at most a batch of `sources`, and their moves if they have been expanded. It gives a
    /// state that shows the group to be larger than was thought, if there is one.
    pub fn run(
        &self,
        expander: &mut Expander,
        sources: &[u64],
        expanded: Option<&Batch>,
    ) -> Result<Option<Vec<u64>>> {
        let Self { group, plan, pacer } = *self;
        if group.is_proved {
            return Ok(None);
        }
        let (images, words) = (group.images(plan, sources, pacer)?, plan.packing.words);
        for (rows, products) in images.iter().zip(&group.whole.products).filter(|_| !group.is_exact)
        {
            for (generator, &product) in group.generators.iter().zip(products) {
                let further = generator.apply(plan, rows, &mut Mirror::default(), pacer)?;
                if let Some(word) = further.iter().zip(&images[product]).position(|(a, b)| a != b) {
                    return Ok(Some(sources[word / words * words..][..words].into()));
                }
            }
        }
        group.kept[1..]
            .iter()
            .try_for_each(|&member| self.try_goals(expander, member, sources, &images[member]))?;
        let Some(batch) = expanded else { return Ok(None) };
        let successors = group.images(
            plan,
            &states_of(batch.rows(plan.successor_words), plan.successor_words, words),
            pacer,
        )?;
        let mut other = Batch::default();
        for &member in &group.kept[1..] {
            other.sources.clone_from(&images[member]);
            expander.expand(plan, &mut other, pacer);
            other.outcome()?;
            self.try_moves(member, batch, &successors[member], &other)?;
        }
        Ok(None)
    }

    fn try_goals(
        &self,
        expander: &mut Expander,
        member: usize,
        sources: &[u64],
        images: &[u64],
    ) -> Result<()> {
        let Self { plan, pacer, .. } = *self;
        let (own, theirs, words) = (
            expander.goals(plan, sources, pacer)?,
            expander.goals(plan, images, pacer)?,
            plan.packing.words,
        );
        let differing = std::array::from_fn(|block| own[block] ^ theirs[block]);
        let Some(lane) = lanes_in(&differing, sources.len() / words).next() else { return Ok(()) };
        let [state, image] =
            [sources, images].map(|rows| plan.label(&rows[lane * words..][..words]));
        let which = if lanes_in(&own, lane + 1).any(|it| it == lane) { "first" } else { "second" };
        Err(self.error(member, format!("does not carry goals to goals: it takes `{state}` to `{image}`, and only the {which} is a goal")))
    }

    /// `other` has the moves from the images of the states of `batch`, whose successors have `images`.
    fn try_moves(&self, member: usize, batch: &Batch, images: &[u64], other: &Batch) -> Result<()> {
        let (plan, words) = (self.plan, self.plan.packing.words);
        let (mut carried, mut real) = (Vec::new(), Vec::new());
        for (lane, (state, image)) in
            batch.sources.chunks(words).zip(other.sources.chunks(words)).enumerate()
        {
            list_moves(plan, (batch, lane), image, (images, words), &mut carried);
            list_moves(
                plan,
                (other, lane),
                image,
                (&other.successors, plan.successor_words),
                &mut real,
            );
            if carried.iter().map(|it| (it.0, it.1)).eq(real.iter().map(|it| (it.0, it.1))) {
                continue;
            }
            let unmatched = |own: &[Reached], others: &[Reached]| {
                let odd = own
                    .iter()
                    .find(|it| !others.iter().any(|other| (other.0, other.1) == (it.0, it.1)))?;
                Some((
                    odd.2 as usize,
                    if others.iter().any(|other| other.0 == odd.0) {
                        " of the same cost"
                    } else {
                        ""
                    },
                ))
            };
            let (from, [here, there], (position, cost)) = match unmatched(&carried, &real) {
                Some(odd) => (state, ["first", "second"], odd),
                None => {
                    (image, ["second", "first"], unmatched(&real, &carried).expect("they differ"))
                }
            };
            let (name, [state, image]) = (
                plan.move_name(position, from, self.pacer)?,
                [state, image].map(|it| plan.label(it)),
            );
            return Err(self.error(member, format!(
                "does not carry moves to moves: it takes `{state}` to `{image}`, but the move `{name}` from the {here} has no counterpart{cost} from the {there}"
            )));
        }
        Ok(())
    }

    fn error(&self, member: usize, problem: String) -> Error {
        let word: Vec<_> = self
            .group
            .whole
            .word(member)
            .into_iter()
            .map(|it| &self.group.generators[it])
            .collect();
        let names: Vec<_> = word.iter().map(|it| format!("`{}`", it.declared.name)).collect();
        word[0].error(self.plan, format!("the symmetry {} {problem}", names.join(" then ")))
    }
}
