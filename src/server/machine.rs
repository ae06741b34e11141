//! How much of the machine is ours: a container's limits count, not the host's.

use std::path::Path;
use std::thread::available_parallelism;
use std::time::Duration;

use crate::search::TreeCache;

/// The trees get no more of a container's memory than one part in so many.
const MEMORY_DIVISOR: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Machine {
    /// Threads that search.
    pub threads: usize,
    /// The cores' worth of time that we get, where that leaves nothing beyond the threads' use.
    pub cpu_quota: Option<f64>,
    /// The most unused CPU time that the host saves up for later.
    pub cpu_burst: Option<Duration>,
    /// For the trees of all the searches together.
    pub hash_bytes: usize,
}

impl Machine {
    /// The limits given, and the control group's for the rest.
    pub fn detect(threads: Option<usize>, cpu_quota: Option<f64>) -> Self {
        let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        let own = groups.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or_default();
        let threads = threads.unwrap_or_else(|| available_parallelism().map_or(1, usize::from));
        Self::within(Path::new("/sys/fs/cgroup"), own, threads, cpu_quota)
    }

    /// The quota, where the search threads alone could overspend it.
    pub fn throttling_quota(&self) -> Option<f64> {
        self.cpu_quota.filter(|&quota| quota < self.threads as f64)
    }

    /// `own` is our group below `root`. The tightest limit of it and its ancestors holds.
    fn within(root: &Path, own: &str, threads: usize, cpu_quota: Option<f64>) -> Self {
        let groups = || Path::new(own).ancestors().map(|group| root.join(group));
        let number = |group: &Path, file: &str, word: usize| {
            let text = std::fs::read_to_string(group.join(file)).ok()?;
            text.split_whitespace().nth(word)?.parse::<f64>().ok().filter(|&number| number > 0.0)
        };
        let quota_v2 =
            |group: &Path| Some(number(group, "cpu.max", 0)? / number(group, "cpu.max", 1)?);
        let quota_v1 = || {
            Some(
                number(root, "cpu/cpu.cfs_quota_us", 0)?
                    / number(root, "cpu/cpu.cfs_period_us", 0)?,
            )
        };
        let quota =
            groups().filter_map(|group| quota_v2(&group)).chain(quota_v1()).reduce(f64::min);
        let memory = groups().filter_map(|group| number(&group, "memory.max", 0));
        let memory = memory.chain(number(root, "memory/memory.limit_in_bytes", 0)).reduce(f64::min);
        let hash_bytes = memory.map_or(usize::MAX, |bytes| (bytes / MEMORY_DIVISOR) as usize);
        Self {
            threads,
            cpu_quota: cpu_quota.or(quota).filter(|&quota| quota <= threads as f64),
            cpu_burst: None,
            hash_bytes: hash_bytes.min(TreeCache::DEFAULT_BYTES),
        }
    }
}

/// The CPU time that this process has had, on Linux.
pub(super) fn cpu_time() -> Option<Duration> {
    cpu_time_in(&std::fs::read_to_string("/proc/self/stat").ok()?)
}

/// Fields 14 and 15 are in hundredths of a second. Field 2 is a name in brackets, with any spaces.
fn cpu_time_in(stat: &str) -> Option<Duration> {
    let fields = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    let ticks: Option<u64> = fields.map(|field| field.parse::<u64>().ok()).sum();
    Some(Duration::from_millis(10 * ticks?))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_tightest_limit_of_a_group_and_its_ancestors_holds() {
        let root = tempfile::tempdir().unwrap();
        let machine = || Machine::within(root.path(), "pod", 2, None);
        let free = Machine { threads: 2, cpu_quota: None, cpu_burst: None, hash_bytes: 64 << 20 };
        assert_eq!(machine(), free);
        fs::create_dir(root.path().join("pod")).unwrap();
        for (file, text) in [
            ("cpu.max", "50000 100000"),
            ("pod/cpu.max", "max 100000"),
            ("pod/memory.max", "33554432\n"),
        ] {
            fs::write(root.path().join(file), text).unwrap();
        }
        assert_eq!(machine(), Machine { cpu_quota: Some(0.5), hash_bytes: 8 << 20, ..free });
    }

    #[test]
    fn cpu_time_is_that_of_the_process_and_of_the_system_for_it() {
        let stat = "7 (my (own) snake) S 1 7 7 0 -1 4194304 90 0 0 0 120 3 8 9 20 0 4 0 55";
        assert_eq!(cpu_time_in(stat), Some(Duration::from_millis(1230)));
    }
}
