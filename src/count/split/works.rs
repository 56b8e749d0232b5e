//! Gets every part counted, here or elsewhere, and says how long the rest will take.

use std::borrow::Cow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};

use super::journal::Journal;
use super::plan::{Depths, PartName, Split};
use super::seal::{seal, unseal};
use super::task::{Reply, Task, not_ours};
use crate::count::cost;
use crate::count::crossings::{Crossings, PathPieces};
use crate::count::links::Links;
use crate::count::polynomial::Polynomial;
use crate::limits::PartSender;
use crate::text::{grouped, rough_size, rough_time};
use crate::{Error, Pacer, Progress, Result};

/// Once this share of the work has been timed, the forecast is worth giving again.
const TELLING_SHARE: f64 = 0.05;

/// The solutions, and the number of parts that they were counted in.
pub(in crate::count) fn count(
    links: &Links,
    (split, depths): (&Split, &Depths),
    journal: Option<Journal>,
    pacer: &Pacer,
) -> Result<(Polynomial, usize)> {
    let seconds = cost::seconds(split.prospect(depths).steps) / rayon::current_num_threads() as f64;
    let ((waiting, out, done, share_done, share_timed), began) =
        (Default::default(), Instant::now());
    let found = vec![HashMap::default(); depths.len()];
    let mut works = Works {
        split,
        depths,
        journal,
        waiting,
        out,
        found,
        done,
        share_done,
        share_timed,
        seconds,
        began,
    };
    works.lay_out()?;
    pacer.note(works.announcement());
    let mut counted = match &pacer.part_sender {
        Some(sender) => works.share_out(sender, pacer),
        None => works.count_here(links, pacer),
    };
    if let Err(Error::Limit(stopped)) = &mut counted {
        stopped.progress = Some(works.progress());
    }
    counted?;
    let found: Vec<_> = works.found.into_iter().map(Crossings::from_iter).collect();
    Ok((split.solutions(links, &found, pacer)?, works.done))
}

struct Works<'a> {
    split: &'a Split,
    depths: &'a Depths,
    journal: Option<Journal<'a>>,
    /// The parts that are not begun, the next one last, and those that are.
    waiting: Vec<PartName>,
    out: HashSet<PartName>,
    /// For each side, the sum of its finished parts.
    found: Vec<HashMap<PathPieces, Polynomial>>,
    done: usize,
    /// About what share of the work is done, and how much of that was timed in this run.
    share_done: f64,
    share_timed: f64,
    /// The first forecast for all of it.
    seconds: f64,
    began: Instant,
}

impl Works<'_> {
    /// Lists the parts that earlier runs have left, in an order that makes the first few a fair sample.
    fn lay_out(&mut self) -> Result<()> {
        let finished =
            self.journal.as_mut().map(|it| std::mem::take(&mut it.finished)).unwrap_or_default();
        let beginnings = |name: &PartName| {
            (0..name.outcomes.len())
                .map(|cuts| (name.side, name.outcomes[..cuts].to_owned()))
                .collect::<Vec<_>>()
        };
        let begun: HashSet<_> = finished.keys().flat_map(beginnings).collect();
        let mut names: Vec<_> =
            (0..self.depths.len()).map(|side| PartName { side, outcomes: String::new() }).collect();
        while let Some(name) = names.pop() {
            if let Some(found) = finished.get(&name) {
                self.add(&name, found);
            } else if name.outcomes.len() < self.depths[name.side]
                || begun.contains(&(name.side, name.outcomes.clone()))
            {
                names.extend(name.halves());
            } else {
                self.waiting.push(name);
            }
        }
        fastrand::Rng::with_seed(0).shuffle(&mut self.waiting);
        self.journal.as_mut().map_or(Ok(()), |journal| journal.begin(self.split))
    }

    fn announcement(&self) -> String {
        let [left, all] = [self.waiting.len(), self.waiting.len() + self.done].map(grouped);
        let (time, size) =
            (rough_time(self.seconds_left()), rough_size(self.split.prospect(self.depths).bytes));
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
            let found = self.split.count(
                links,
                (&name, self.most_cuts(&name)),
                &pacer.reporting(self.progress()),
            )?;
            self.take(Reply { name, found }, pacer)?;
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
                        most_cuts: self.most_cuts(&name),
                        name,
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
    fn take(&mut self, Reply { name, found }: Reply, pacer: &Pacer) -> Result<()> {
        match found {
            _ if !self.out.remove(&name) => {}
            None => self.waiting.extend(name.halves()),
            Some(found) => {
                self.journal.as_mut().map_or(Ok(()), |journal| journal.keep(&name, &found))?;
                let was_telling = self.share_timed >= TELLING_SHARE;
                self.share_timed += self.split.share(&name, self.depths);
                self.seconds = self.began.elapsed().as_secs_f64() / self.share_timed;
                self.add(&name, &found);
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

    fn most_cuts(&self, name: &PartName) -> usize {
        self.depths[name.side] + cost::MOST_HALVINGS
    }

    fn add(&mut self, name: &PartName, found: &Crossings) {
        for (pieces, paths) in found {
            self.found[name.side].entry(pieces.clone()).or_default().add(paths);
        }
        self.done += 1;
        self.share_done += self.split.share(name, self.depths);
    }

    fn seconds_left(&self) -> f64 {
        self.seconds * (1.0 - self.share_done).max(0.0)
    }

    fn progress(&self) -> Progress {
        let total = self.done + self.out.len() + self.waiting.len();
        Progress::CountingParts { done: self.done, total, seconds: self.seconds_left() }
    }
}
