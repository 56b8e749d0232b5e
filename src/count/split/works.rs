//! Gets every part counted, here or elsewhere, and says how long the rest will take.

use std::borrow::Cow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use foldhash::HashSet;

use super::journal::Journal;
use super::plan::{PartName, Split};
use super::seal::{seal, unseal};
use super::task::{Reply, Task, not_ours};
use crate::count::cost;
use crate::count::links::Links;
use crate::count::polynomial::Polynomial;
use crate::limits::PartSender;
use crate::text::{grouped, rough_size, rough_time};
use crate::{Error, Pacer, Progress, Result};

/// Once this share of the work has been timed, the forecast is worth giving again.
const TELLING_SHARE: f64 = 0.05;

/// The solutions, and the number of parts that they were counted in, from `depth` cuts on.
pub(in crate::count) fn count(
    links: &Links,
    (split, depth): (&Split, usize),
    journal: Option<Journal>,
    pacer: &Pacer,
) -> Result<(Polynomial, usize)> {
    let seconds = cost::seconds(split.prospects[depth].steps) / rayon::current_num_threads() as f64;
    let (waiting, out, total, done, share_done, share_timed) = Default::default();
    let mut works = Works {
        split,
        journal,
        waiting,
        out,
        total,
        done,
        share_done,
        share_timed,
        seconds,
        began: Instant::now(),
        most_cuts: depth + cost::MOST_HALVINGS,
    };
    works.lay_out(depth)?;
    pacer.note(works.announcement(depth));
    let mut counted = match &pacer.part_sender {
        Some(sender) => works.share_out(sender, pacer),
        None => works.count_here(links, pacer),
    };
    if let Err(Error::Limit(stopped)) = &mut counted {
        stopped.progress = Some(works.progress());
    }
    counted.map(|()| (works.total, works.done))
}

struct Works<'a> {
    split: &'a Split,
    journal: Option<Journal<'a>>,
    /// The parts that are not begun, the next one last, and those that are.
    waiting: Vec<PartName>,
    out: HashSet<PartName>,
    total: Polynomial,
    done: usize,
    /// About what share of the work is done, and how much of that was timed in this run.
    share_done: f64,
    share_timed: f64,
    /// The first forecast for all of it.
    seconds: f64,
    began: Instant,
    most_cuts: usize,
}

impl Works<'_> {
    /// Lists the parts that earlier runs have left, in an order that makes the first few a fair sample.
    fn lay_out(&mut self, depth: usize) -> Result<()> {
        let finished =
            self.journal.as_mut().map(|it| std::mem::take(&mut it.finished)).unwrap_or_default();
        let begun: HashSet<_> =
            finished.keys().flat_map(|it| (0..it.0.len()).map(|cuts| &it.0[..cuts])).collect();
        let mut names = vec![PartName::default()];
        while let Some(name) = names.pop() {
            if let Some(solutions) = finished.get(&name) {
                self.add(&name, solutions);
            } else if name.0.len() < depth || begun.contains(&name.0[..]) {
                names.extend(name.halves());
            } else {
                self.waiting.push(name);
            }
        }
        fastrand::Rng::with_seed(0).shuffle(&mut self.waiting);
        self.journal.as_mut().map_or(Ok(()), |journal| journal.begin(self.split))
    }

    fn announcement(&self, depth: usize) -> String {
        let [left, all] = [self.waiting.len(), self.waiting.len() + self.done].map(grouped);
        let (time, size) =
            (rough_time(self.seconds_left()), rough_size(self.split.prospects[depth].bytes));
        match self.done {
            0 => format!("counting in {all} parts, forecast to take {time} here, in {size}"),
            _ => format!(
                "going on with {left} of {all} parts, forecast to take {time} here, in {size}"
            ),
        }
    }

    fn count_here(&mut self, links: &Links, pacer: &Pacer) -> Result<()> {
        while let Some(name) = self.waiting.pop() {
            self.out.insert(name.clone());
            let solutions = self.split.count(
                links,
                (&name, self.most_cuts),
                &pacer.reporting(self.progress()),
            )?;
            self.take(Reply { name, solutions }, pacer)?;
        }
        Ok(())
    }

    fn share_out(&mut self, send: &PartSender, pacer: &Pacer) -> Result<()> {
        const MOST_OUT: usize = 1024;
        const BETWEEN_POLLS: Duration = Duration::from_millis(20);
        let (reply_to, replies) = mpsc::channel();
        while !(self.waiting.is_empty() && self.out.is_empty()) {
            pacer.checkpoint(self.progress())?;
            if self.out.len() < MOST_OUT
                && let Some(name) = self.waiting.pop()
            {
                self.out.insert(name.clone());
                send(
                    seal(&Task {
                        split: Cow::Borrowed(self.split),
                        name,
                        most_cuts: self.most_cuts,
                    }),
                    reply_to.clone(),
                );
                continue;
            }
            match replies.recv_timeout(BETWEEN_POLLS) {
                Ok(reply) => self.take(unseal(&reply?).ok_or_else(not_ours)?, pacer)?,
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => {}
            }
        }
        Ok(())
    }

    /// A second outcome of one part, as from a task that was retried, is ignored.
    fn take(&mut self, Reply { name, solutions }: Reply, pacer: &Pacer) -> Result<()> {
        match solutions {
            _ if !self.out.remove(&name) => {}
            None => self.waiting.extend(name.halves()),
            Some(solutions) => {
                self.journal.as_mut().map_or(Ok(()), |journal| journal.keep(&name, &solutions))?;
                let was_telling = self.share_timed >= TELLING_SHARE;
                self.share_timed += self.split.share(&name);
                self.seconds = self.began.elapsed().as_secs_f64() / self.share_timed;
                self.add(&name, &solutions);
                if !was_telling && self.share_timed >= TELLING_SHARE && self.seconds_left() > 60.0 {
                    pacer.note(format!(
                        "by the parts so far, the rest will take {}",
                        rough_time(self.seconds_left())
                    ));
                }
            }
        }
        Ok(())
    }

    fn add(&mut self, name: &PartName, solutions: &Polynomial) {
        self.total.add(solutions);
        self.done += 1;
        self.share_done += self.split.share(name);
    }

    fn seconds_left(&self) -> f64 {
        self.seconds * (1.0 - self.share_done).max(0.0)
    }

    fn progress(&self) -> Progress {
        let total = self.done + self.out.len() + self.waiting.len();
        Progress::CountingParts { done: self.done, total, seconds: self.seconds_left() }
    }
}
