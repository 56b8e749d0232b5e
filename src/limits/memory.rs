//! How much more memory the process can have.

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::container;
use crate::machine::release_freed_memory;
use crate::{Error, Limit, Result};

/// How many bytes the process may hold, beyond some that do not count.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub bytes: u64,
    pub held_before: u64,
}

/// The tightest of the bounds on memory, and what is left under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Room {
    pub bytes: u64,
    bound: u64,
    bound_name: &'static str,
}

/// What the system says of memory, in bytes. A bound that is not set or not known is `None`.
#[derive(Default)]
struct Readings {
    resident: u64,
    mapped: u64,
    available: Option<u64>,
    /// The container's limit, and how much of it is in use and cannot be reclaimed.
    container: Option<(u64, u64)>,
    mapping_limit: Option<u64>,
}

impl Room {
    pub fn measure(allowance: Option<Allowance>) -> Self {
        Self::least(&Readings::take(), allowance)
    }

    /// Fails unless the room `is_enough`, if need be once freed memory has been given back.
    pub fn check(allowance: Option<Allowance>, is_enough: impl Fn(Self) -> bool) -> Result<Self> {
        let room =
            Some(Self::measure(allowance)).filter(|&room| is_enough(room)).unwrap_or_else(|| {
                release_freed_memory();
                Self::measure(allowance)
            });
        if is_enough(room) { Ok(room) } else { Err(room.exhausted()) }
    }

    fn least(readings: &Readings, allowance: Option<Allowance>) -> Self {
        let under = |bound: u64, used: u64, bound_name| Self {
            bytes: bound.saturating_sub(used),
            bound,
            bound_name,
        };
        // The kernel kills without warning at these two, so they keep a margin.
        let shared = |bound: u64, used: u64, name| under(bound, used + bound / 25, name);
        let &Readings { resident, mapped, available, container, mapping_limit } = readings;
        let rooms = [
            allowance
                .map(|it| under(it.bytes, resident.saturating_sub(it.held_before), "the limit")),
            mapping_limit.map(|most| under(most, mapped, "the ulimit")),
            container.map(|(most, used)| shared(most, used, "the container's limit")),
            available.map(|free| shared(free + resident, resident, "this machine's free memory")),
        ];
        let least = rooms.into_iter().flatten().min_by_key(|room| room.bytes);
        least.unwrap_or(under(u64::MAX, 0, "the address space"))
    }

    /// Leaves a little for the small allocations that nobody asks about.
    pub fn for_plans(self) -> u64 {
        self.bytes.saturating_sub(self.bound / 25)
    }

    fn exhausted(self) -> Error {
        Limit::Memory(self.bound_name, self.bound).into()
    }
}

impl Readings {
    fn take() -> Self {
        let (mapping_limit, container) = (mapping_limit(), container::tightest());
        let mut readings = Self { mapping_limit, container, ..Self::default() };
        let Ok(mut system) = System::new() else { return readings };
        system.refresh_memory();
        // On macOS, what sysinfo calls available includes the pages that programs are using.
        let unused = system.total_memory().saturating_sub(system.used_memory());
        readings.available =
            (system.total_memory() > 0).then(|| system.available_memory().min(unused));
        (readings.resident, readings.mapped) = held_by(std::process::id(), &mut system);
        readings
    }
}

/// The resident and the mapped bytes of a process, or zeros if the system will not say.
fn held_by(process: u32, system: &mut System) -> (u64, u64) {
    let (id, memory) =
        (Pid::from_u32(process), ProcessRefreshKind::nothing().without_tasks().with_memory());
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory);
    system.process(id).map_or((0, 0), |process| (process.memory(), process.virtual_memory()))
}

pub(crate) fn resident_bytes(process: u32) -> u64 {
    System::new().map_or(0, |mut system| held_by(process, &mut system).0)
}

/// The lower of `ulimit -v` and `ulimit -d`, which only Linux enforces.
#[cfg(target_os = "linux")]
pub(super) fn mapping_limit() -> Option<u64> {
    let read = |resource| {
        let mut limit = libc::rlimit64 { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the call only fills in `limit`.
        let is_read = unsafe { libc::getrlimit64(resource, &mut limit) } == 0;
        (is_read && limit.rlim_cur != u64::MAX).then_some(limit.rlim_cur)
    };
    [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().filter_map(read).min()
}

#[cfg(not(target_os = "linux"))]
pub(super) fn mapping_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    const MB: u64 = 1_000_000;

    fn roomy() -> Readings {
        let available = Some(9_900 * MB);
        Readings { resident: 100 * MB, mapped: 300 * MB, available, ..Readings::default() }
    }

    #[test]
    fn the_tightest_bound_decides_and_is_named() {
        let in_container = Readings { container: Some((500 * MB, 150 * MB)), ..roomy() };
        let under_ulimit = Readings { mapping_limit: Some(400 * MB), ..roomy() };
        for (readings, most, left, words) in [
            (&roomy(), None, 9_500, "this machine's free memory is 10,000 MB"),
            (&roomy(), Some(250 * MB), 150, "the limit is 250 MB"),
            (&in_container, Some(8_000 * MB), 330, "the container's limit is 500 MB"),
            (&under_ulimit, None, 100, "the ulimit is 400 MB"),
        ] {
            let room = Room::least(readings, most.map(|bytes| Allowance { bytes, held_before: 0 }));
            assert_eq!(room.bytes, left * MB);
            assert_eq!(room.exhausted().to_string(), format!("memory would run out ({words})"));
        }
    }

    #[test]
    fn what_a_process_held_before_counts_unless_it_is_set_aside() {
        let room = |held_before| Room::measure(Some(Allowance { bytes: 1, held_before })).bytes;
        assert_eq!((room(0), room(u64::MAX)), (0, 1));
    }
}
