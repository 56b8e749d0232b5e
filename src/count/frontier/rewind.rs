//! Goes back over the passes. Each part is taken through its stages again, this time keeping its
//! tables, which still fit in the cache; then the flows go back through the same transfers.

use std::any::Any;
use std::mem::swap;
use std::sync::Mutex;

use foldhash::HashMap;
use num_bigint::BigUint;

use super::advance::Shared;
use super::itinerary::{Diary, Itinerary, in_words, lend};
use super::lanes::{LaneTransfers, Lanes, rank};
use super::parts::{Division, Part};
use super::passes::Hand;
use super::stage::Stage;
use super::table::Level;
use super::worksheet::{Passage, Stretch, Worksheet};
use crate::count::grade::Grade;
use crate::count::network::{NO_MOVE, Network};
use crate::count::polynomial::Polynomial;
use crate::count::record::Rule;
use crate::count::threads::{in_the_pool_if, share_out};
use crate::count::trace::{Flow, Flows, Traffic};
use crate::graph::Transfer;
use crate::{Pacer, Progress, Result};

/// What has come back to the rows of a part.
#[derive(Default)]
struct Returned<F: Flow> {
    column: F::Column,
    /// Each earlier part that gave it rows, in order, and where they begin in the column.
    sources: Vec<(u32, u32)>,
}

pub(in crate::count) fn rewind<F: Flow>(
    network: &Network,
    itinerary: &mut Itinerary,
    solutions: Flows<F>,
    pacer: &Pacer,
) -> Result<Traffic<F>> {
    let rewind = in_words!(itinerary.schedule, rewind_in_words, F);
    in_the_pool_if(itinerary.is_worth_threads, || rewind(network, itinerary, solutions, pacer))
}

fn rewind_in_words<const W: usize, F: Flow>(
    network: &Network,
    itinerary: &mut Itinerary,
    mut solutions: Flows<F>,
    pacer: &Pacer,
) -> Result<Traffic<F>> {
    let Itinerary { schedule, group, diary, .. } = itinerary;
    let diary: &mut Diary<W> =
        (&mut **diary as &mut dyn Any).downcast_mut().expect("the width is the same");
    let rule = &Rule::<W>::new(schedule.encoding);
    let job = Shared::new(network, schedule, rule, pacer)?;
    let mut hands = Hand::for_each_thread(job);
    let mut desks: Vec<Desk<W, F>> = hands.iter().map(|_| Desk::default()).collect();
    let (passes, mut later) = (&diary.passes, Vec::new());
    for (number, completed) in diary.solutions.iter().enumerate().rev() {
        let advance = |at: usize, parts: &Vec<_>| {
            Ok(passes[at].run(job, lend(parts), &passes[at + 1], &mut hands, || {})?.parts)
        };
        let parts = diary.checkpoints.restore(number, advance, pacer)?;
        let mut tasks: Vec<_> = parts
            .into_iter()
            .zip(0..)
            .map(|(part, source)| (source, part, Flows::default()))
            .collect();
        for (source, paths) in completed {
            [tasks[*source].2, _] = solutions.split(paths, &Polynomial::one(), pacer)?;
        }
        tasks.sort_by_key(|task| task.1.level.records.len());
        let earlier: Vec<Mutex<Returned<F>>> = tasks.iter().map(|_| Mutex::default()).collect();
        let (stages, next) = (passes[number].stages.clone(), passes[number + 1].division);
        share_out(
            &mut hands.iter_mut().zip(&mut desks).collect::<Vec<_>>(),
            tasks,
            |(hand, desk), (source, part, mut closing)| {
                let Part { level, deliveries, .. } = part;
                desk.work_forward(hand, level, &schedule.stages[stages.clone()])?;
                desk.gather(job, hand, stages.end - 1, source, next, &later)?;
                for (step, stage) in stages.clone().enumerate().rev() {
                    desk.pull(job, step, stage, &mut closing)?;
                }
                *earlier[source as usize].lock().expect("no worker panics") =
                    desk.hand_back(job, &deliveries)?;
                pacer.report_if_due(|| Progress::going_back(stages.start, schedule.stages.len()));
                Ok(())
            },
        )?;
        later = earlier.into_iter().map(|it| it.into_inner().expect("no worker panics")).collect();
    }
    let is_undirected = !schedule.encoding.is_directed && !schedule.holds_goal;
    let mut uses = Traffic { is_undirected, group: group.clone(), ..Traffic::default() };
    for Desk { passages, images, .. } in desks {
        uses.images.extend(images);
        for ((stage, passage, grade), flow) in passages {
            share_between_arcs(
                network,
                (stage, &schedule.stages[stage]),
                passage,
                Flows::of(grade, flow),
                &mut uses,
                pacer,
            )?;
        }
    }
    Ok(uses)
}

fn share_between_arcs<F: Flow>(
    network: &Network,
    (number, stage): (usize, &Stage),
    passage: Passage,
    mut flows: Flows<F>,
    uses: &mut Traffic<F>,
    pacer: &Pacer,
) -> Result<()> {
    let [entry, exit] = passage.map(|spoke| spoke.map(|it| &stage.spokes[it as usize]));
    let weights = [entry.and_then(|it| it.inward), exit.and_then(|it| it.outward)];
    let [first, second] = weights.map(|weight| network.weight(weight.unwrap_or(NO_MOVE)));
    let ends =
        [entry.map(|it| [it.vertex, stage.vertex]), exit.map(|it| [stage.vertex, it.vertex])];
    for (ends, flows) in ends.into_iter().zip(flows.split(first, second, pacer)?) {
        // The link of a goal that is held back is no arc.
        ends.filter(|ends| ends[0] != ends[1])
            .into_iter()
            .zip([flows])
            .for_each(|(ends, flows)| uses.add(ends, number, flows));
    }
    Ok(())
}

/// One thread's working on one part, and what it has found so far.
#[derive(Default)]
struct Desk<const W: usize, F: Flow> {
    /// The table before each stage and after the last, and each stage's working.
    tables: Vec<Level<W>>,
    sheets: Vec<Worksheet>,
    /// The flows of the table that has been reached, then room for those of the one before.
    columns: [F::Column; 2],
    /// The same for their lanes, if the goal is held back.
    lanes: [Lanes; 2],
    spread: LaneTransfers,
    transfers: Vec<Transfer>,
    passages: HashMap<(usize, Passage, Grade), F>,
    images: Vec<(usize, usize, F)>,
}

impl<const W: usize, F: Flow> Desk<W, F> {
    fn work_forward(
        &mut self,
        hand: &mut Hand<W>,
        level: Level<W>,
        stages: &[Stage],
    ) -> Result<()> {
        self.tables.resize_with(stages.len() + 1, Level::default);
        self.sheets.resize_with(stages.len(), Worksheet::default);
        self.tables[0] = level;
        for (step, (stage, sheet)) in stages.iter().zip(&mut self.sheets).enumerate() {
            let [table, next] = self.tables.get_disjoint_mut([step, step + 1]).expect("both exist");
            hand.worker.work_out(table, stage, next, sheet)?;
            sheet.transfers.iter_mut().for_each(|it| swap(&mut it.from, &mut it.to));
        }
        hand.worker.take_solutions();
        Ok(())
    }

    /// Empties the second column, and sizes it for the table at `step`.
    fn make_room(&mut self, job: Shared<W>, step: usize) -> Result<()> {
        let (records, [later, earlier]) = (&self.tables[step].records, &mut self.columns);
        if job.schedule.holds_goal {
            self.lanes[1].lay_out(records, job.rule, job.pacer)?;
        }
        F::reset(
            earlier,
            if job.schedule.holds_goal { self.lanes[1].count } else { records.len() },
            later,
            job.pacer,
        )
    }

    fn step_back(&mut self) {
        self.columns.swap(0, 1);
        self.lanes.swap(0, 1);
    }

    /// Fetches the flows of the last table from the parts that its rows were dealt out to.
    fn gather(
        &mut self,
        job: Shared<W>,
        hand: &mut Hand<W>,
        stage: usize,
        source: u32,
        next: Division<W>,
        later: &[Returned<F>],
    ) -> Result<()> {
        let last = self.sheets.len();
        F::reset(
            &mut self.columns[0],
            0,
            later.first().map_or(&F::Column::default(), |it| &it.column),
            job.pacer,
        )?;
        self.make_room(job, last)?;
        let Self { tables, columns: [_, column], lanes: [_, lanes], transfers, .. } = self;
        let (symmetries, mut chosen) = (job.schedule.stages[stage].symmetries.as_ref(), Vec::new());
        let images = symmetries.map(|symmetries| {
            let mut images = tables[last].records.clone();
            symmetries
                .choose_images(
                    &mut images,
                    job.rule,
                    |map| chosen.push(&symmetries.maps[map]),
                    job.pacer,
                )
                .map(|()| images)
        });
        let images = images.transpose()?;
        let dealt = images.as_ref().unwrap_or(&tables[last].records);
        hand.partitioner.distribute(job, dealt, next, |part, rows| {
            let Some(Returned { column: flows, sources }) = later.get(part) else { return Ok(()) };
            let mut first = sources[sources.partition_point(|run| run.0 < source)].1;
            transfers.clear();
            if job.schedule.holds_goal {
                for &row in rows {
                    let ends = job.rule.ends(dealt[row as usize]);
                    let image =
                        |end: u8| chosen.get(row as usize).map_or(end, |map| map.0[end as usize]);
                    transfers.extend(
                        lanes
                            .of(row)
                            .map(|(end, to)| Transfer { from: first + rank(ends, image(end)), to }),
                    );
                    first += ends.count_ones();
                }
            } else {
                transfers.extend(rows.iter().zip(first..).map(|(&to, from)| Transfer { from, to }));
            }
            F::carry(flows, column, transfers, &BigUint::ONE, job.pacer)
        })?;
        let moved = chosen
            .iter()
            .enumerate()
            .filter_map(|(row, map)| Some((stage, map.1, F::if_particular(column, row)?)));
        self.images.extend(moved);
        self.step_back();
        Ok(())
    }

    /// Takes the flows back through one stage, with those of the solutions that it completes.
    fn pull(
        &mut self,
        job: Shared<W>,
        step: usize,
        number: usize,
        closing: &mut Flows<F>,
    ) -> Result<()> {
        self.make_room(job, step)?;
        let Self { tables, sheets, columns: [later, earlier], lanes, spread, passages, .. } = self;
        let (stage, counts, pacer) =
            (&job.schedule.stages[number], &tables[step].counts, job.pacer);
        let slot = |spoke: Option<u8>| spoke.map(|it| stage.spokes[it as usize].slot).or(stage.hub);
        for (&Stretch { passage, term: (grade, ref ways), .. }, transfers, closings) in
            sheets[step].each_run()
        {
            pacer.tick(transfers.len())?;
            let is_linked = passage != [None; 2];
            let mut note =
                |passage, flow| passages.entry((number, passage, grade)).or_default().join(flow);
            if job.schedule.holds_goal {
                let joints =
                    slot(passage[0]).zip(slot(passage[1])).filter(|_| is_linked).map(Into::into);
                let sides =
                    [(&*tables[step + 1].records, &lanes[0]), (&*tables[step].records, &lanes[1])];
                spread.fill(transfers, joints, sides, job.rule);
                F::carry(later, earlier, &spread.between_lanes, ways, pacer)?;
                for (passage, pairs) in
                    [passage, [passage[1], passage[0]]].into_iter().zip(&spread.by_direction)
                {
                    if !pairs.is_empty() {
                        note(passage, F::weigh(later, counts, pairs));
                    }
                }
            } else if !transfers.is_empty() {
                let flow = F::pull([later, earlier], counts, transfers, ways, is_linked, pacer)?;
                is_linked.then(|| note(passage, flow));
            }
            for &(total, row) in closings {
                if let Some([to_paths, to_ways]) =
                    closing.split_term(total, &counts.value(row as usize), ways)
                {
                    // A goal that is held back is the head of the last piece.
                    let head = slot(passage[1]).filter(|_| job.schedule.holds_goal);
                    to_paths.put(
                        earlier,
                        head.map_or(row, |head| lanes[1].lane(row, head)) as usize,
                        pacer,
                    )?;
                    note(passage, to_ways);
                }
            }
        }
        self.step_back();
        Ok(())
    }

    fn hand_back(&mut self, job: Shared<W>, deliveries: &[(u32, u32)]) -> Result<Returned<F>> {
        let place =
            |row: u32| if job.schedule.holds_goal { self.lanes[0].lane(row, 0) } else { row };
        let sources = deliveries.iter().scan(0, |end, &(source, rows)| {
            Some((source, place(std::mem::replace(end, *end + rows))))
        });
        Ok(Returned { sources: sources.collect(), column: F::copy(&self.columns[0], job.pacer)? })
    }
}
