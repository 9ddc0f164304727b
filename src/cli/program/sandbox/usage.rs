//! Watching the memory and the threads of all a sandbox's processes together.
//!
//! The kernel's own limits on memory count address space, of which Java and the sanitizers reserve
//! far more than they use, and count it for each process apart.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::MEGABYTE;
use crate::cli::program::Excess;

pub const MAX_THREADS: u64 = 1024;
const INTERVAL: Duration = Duration::from_millis(10);
/// The lines of a process's status that give, in kilobytes, the memory that no file backs.
const KINDS_OF_MEMORY: [&str; 4] = ["RssAnon", "RssShmem", "VmSwap", "VmPTE"];

pub struct Watch {
    megabytes: u64,
    last_look: Instant,
}

impl Watch {
    pub fn new(megabytes: u64) -> Self {
        Self {
            megabytes,
            last_look: Instant::now(),
        }
    }

    pub fn excess(&mut self) -> Option<Excess> {
        if self.last_look.elapsed() < INTERVAL {
            return None;
        }
        self.last_look = Instant::now();
        let mut thread_count = 0;
        let mut bytes = 0;
        for process in numbered_in(Path::new("/proc")) {
            let threads = numbered_in(&process.join("task"));
            thread_count += threads.len() as u64;
            if thread_count > MAX_THREADS {
                return Some(Excess::Threads(MAX_THREADS));
            }
            // Threads share their memory, but one that has ended shows none.
            let memory = threads.iter().find_map(|thread| memory_of(thread));
            bytes += memory.unwrap_or(0);
        }
        self.excess_of_memory(bytes)
    }

    pub fn excess_of_memory(&self, bytes: u64) -> Option<Excess> {
        (bytes > self.megabytes * MEGABYTE).then_some(Excess::Megabytes(self.megabytes))
    }
}

fn numbered_in(folder: &Path) -> Vec<PathBuf> {
    let is_numbered =
        |entry: &fs::DirEntry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit();
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let numbered = entries.filter(is_numbered);
    numbered.map(|entry| entry.path()).collect()
}

fn memory_of(thread: &Path) -> Option<u64> {
    // A program chooses its own name, which need not be UTF-8.
    let status = fs::read(thread.join("status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let kilobytes = status.lines().filter_map(|line| {
        let (kind, amount) = line.split_once(':')?;
        let amount: u64 = amount.split_whitespace().next()?.parse().ok()?;
        KINDS_OF_MEMORY.contains(&kind).then_some(amount)
    });
    let total = kilobytes.reduce(|sum, amount| sum + amount)?;
    Some(total * 1024)
}
