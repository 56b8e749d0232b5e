//! The symmetries that a puzzle declares, compiled for packed states.

use super::permutations::Permutation;
use crate::explore::columns::{
    BLOCK, LANES, Machine, Mask, Routine, Sink, compile, lanes_in, transpose,
};
use crate::explore::plan::Plan;
use crate::expr::{Mistake, Node, Term};
use crate::puzzle::Symmetry;
use crate::{Error, Pacer, Result};

pub(super) struct Generator<'a> {
    pub declared: &'a Symmetry,
    routine: Routine,
}

/// The working space for applying them.
#[derive(Default)]
pub(super) struct Mirror {
    machine: Machine,
    columns: Vec<Vec<u64>>,
}

impl<'a> Generator<'a> {
    /// Those that can be applied to the start. One that cannot is for another board, and gets a note.
    pub fn all(plan: &Plan<'a>, pacer: &Pacer) -> Result<Vec<Self>> {
        let (mut all, start) = (Vec::new(), plan.packing.pack(&plan.rules.start));
        for declared in &plan.rules.symmetries {
            let writes = declared
                .writes
                .value
                .iter()
                .map(|&(input, new)| (new, Sink::Field(plan.packing.fields[input])));
            let outputs: Vec<_> = writes.chain([(declared.writes.fails, Sink::Mask(0))]).collect();
            let generator = Self {
                declared,
                routine: compile(&plan.rules.program, &plan.packing, &outputs, pacer)?,
            };
            match generator.apply(plan, &start, &mut Mirror::default(), pacer) {
                Err(Error::Input(why)) => pacer.note(format!(
                    "a symmetry is left out, as it does not fit the start: {}",
                    why.problem
                )),
                outcome => all.push(outcome.map(|_| generator)?),
            }
        }
        Ok(all)
    }

    /// The image of each of `rows`.
    pub fn apply(
        &self,
        plan: &Plan,
        rows: &[u64],
        Mirror { machine, columns }: &mut Mirror,
        pacer: &Pacer,
    ) -> Result<Vec<u64>> {
        let (words, mut images, mut fails) =
            (plan.packing.words, Vec::with_capacity(rows.len()), [Mask::default()]);
        columns.resize(words, Vec::new());
        for batch in rows.chunks(LANES * words) {
            let count = batch.len() / words;
            pacer.tick(count + 64)?;
            columns.iter_mut().for_each(|column| column.resize(count.next_multiple_of(BLOCK), 0));
            transpose(batch, count, columns);
            machine.run(&self.routine, columns, 0..count, &mut fails);
            if let Some(row) =
                lanes_in(&fails[0], count).next().map(|lane| &batch[lane * words..][..words])
            {
                let place = format!(
                    "in the symmetry `{}`, at the state `{}`",
                    self.declared.name,
                    plan.label(row)
                );
                return plan.fail(&self.declared.writes.faults, row, &place, pacer);
            }
            machine.run(&plan.sorting, columns, 0..count, &mut []);
            match &columns[..] {
                [only] => images.extend_from_slice(&only[..count]),
                all => images
                    .extend((0..count).flat_map(|lane| all.iter().map(move |column| column[lane]))),
            }
        }
        Ok(images)
    }

    /// Where it takes each of the state's numbers, if all that it does is to rearrange them.
    pub fn as_permutation(&self, plan: &Plan) -> Option<Permutation> {
        let (program, writes) = (&plan.rules.program, &self.declared.writes);
        let mut places: Permutation = (0..program.inputs().len() as u16).collect();
        for &(place, new) in &writes.value {
            let Node::Input(old) = program.definition(new)? else { return None };
            places[old as usize] =
                (program.inputs()[place] == program.range(new)).then_some(place as u16)?;
        }
        let mut sorted = places.clone();
        sorted.sort_unstable();
        let is_onto = sorted.iter().copied().eq(0..places.len() as u16);
        let moved = places.iter().zip(0..).filter(|&(&place, old)| place != old).count();
        (is_onto
            && moved == writes.value.len()
            && writes.fails == Term::FALSE
            && plan.sorting.is_empty())
        .then_some(places)
    }

    pub fn error(&self, plan: &Plan, problem: String) -> Error {
        plan.rules.source.error(&Mistake::new(self.declared.span, problem))
    }
}
