//! The memory limits of the Linux control groups that a process is in.

use std::fs::read_to_string;
use std::path::Path;

/// The names that one version of control groups gives its files.
struct Version {
    folder: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The entries of `memory.stat` that the kernel frees at need. Files in a tmpfs are in none.
    reclaimable: &'static [&'static str],
}

const VERSION_1: Version = Version {
    folder: "memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    reclaimable: &["total_active_file", "total_inactive_file"],
};

const VERSION_2: Version = Version {
    folder: "",
    limit: "memory.max",
    usage: "memory.current",
    reclaimable: &["active_file", "inactive_file", "slab_reclaimable"],
};

/// The limit with least room under it, and how much of it is in use and cannot be reclaimed.
pub(super) fn tightest() -> Option<(u64, u64)> {
    tightest_in(Path::new("/sys/fs/cgroup"), &read_to_string("/proc/self/cgroup").ok()?)
}

/// A limit on a group above is shared with its other groups, so each is set against its own usage.
fn tightest_in(root: &Path, memberships: &str) -> Option<(u64, u64)> {
    let groups = memberships.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let has_memory = controllers.split(',').any(|name| name == "memory");
        let version = if has_memory { &VERSION_1 } else { &VERSION_2 };
        (has_memory || controllers.is_empty()).then_some((version, Path::new(group)))
    });
    let bounds = groups.flat_map(|(version, group)| {
        group.ancestors().filter_map(|above| version.read(&root.join(version.folder).join(above)))
    });
    bounds.min_by_key(|&(limit, used)| limit.saturating_sub(used))
}

impl Version {
    /// `None` if the group in `folder` has no limit.
    fn read(&self, folder: &Path) -> Option<(u64, u64)> {
        /// Version 1 writes "no limit" as nearly 2^63.
        const UNLIMITED: u64 = 1 << 62;
        let number = |name| read_to_string(folder.join(name)).ok()?.trim().parse::<u64>().ok();
        let limit = number(self.limit).filter(|&limit| limit < UNLIMITED)?;
        let stat = read_to_string(folder.join("memory.stat")).unwrap_or_default();
        let entries = stat.lines().filter_map(|line| line.split_once(' '));
        let entries = entries.filter(|(name, _)| self.reclaimable.contains(name));
        let reclaimable = entries.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
        Some((limit, number(self.usage)?.saturating_sub(reclaimable)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tightest_among(files: &[(&str, &str)], memberships: &str) -> Option<(u64, u64)> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        tightest_in(root.path(), memberships)
    }

    #[test]
    fn other_groups_and_a_tmpfs_use_up_a_shared_limit_but_cached_files_do_not() {
        let files = [
            ("pod/memory.max", "1000\n"),
            ("pod/memory.current", "900\n"),
            (
                "pod/memory.stat",
                "anon 400\nfile 500\nshmem 300\nactive_file 50\ninactive_file 150\n",
            ),
            ("pod/us/memory.max", "500\n"),
            ("pod/us/memory.current", "10\n"),
        ];
        assert_eq!(tightest_among(&files, "0::/pod/us\n"), Some((1000, 700)));
    }

    #[test]
    fn version_1_is_read_where_a_container_sees_only_its_own_group() {
        let files = [
            ("memory/memory.limit_in_bytes", "1000\n"),
            ("memory/memory.usage_in_bytes", "600\n"),
            ("memory/memory.stat", "inactive_file 1\ntotal_inactive_file 100\n"),
        ];
        assert_eq!(tightest_among(&files, "5:cpu:/a\n4:memory:/docker/abc\n"), Some((1000, 500)));
    }

    #[test]
    fn a_group_with_no_limit_sets_none() {
        let files = [("memory.max", "max\n"), ("memory.current", "600\n")];
        assert_eq!(tightest_among(&files, "0::/\n"), None);
    }
}
