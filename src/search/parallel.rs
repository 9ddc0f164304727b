//! Runs numbered jobs, such as games, on several threads. The order of the results does not depend
//! on the threads.

use std::sync::atomic::{AtomicU64, Ordering};

/// How many threads can run at once.
pub fn every_core() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The results of `work` for 0 up to `count`, in order.
pub fn in_parallel<T: Send>(count: u64, threads: usize, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let next_job = AtomicU64::new(0);
    let take_jobs = || {
        let mut done = Vec::new();
        loop {
            let job = next_job.fetch_add(1, Ordering::Relaxed);
            if job >= count {
                return done;
            }
            done.push((job, work(job)));
        }
    };
    let mut results = Vec::new();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(take_jobs)).collect();
        for worker in workers {
            results.extend(worker.join().expect("a job panicked"));
        }
    });
    results.sort_by_key(|&(job, _)| job);
    results.into_iter().map(|(_, result)| result).collect()
}
