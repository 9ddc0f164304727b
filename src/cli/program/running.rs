//! A solution's process, and the end of all that it has started.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

/// Dropping it kills the process and whatever that has started.
pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        orphans::spawn_spared(command).map(Self)
    }

    /// Its three streams, if they are all pipes.
    pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
        Some((
            self.0.stdin.take()?,
            self.0.stdout.take()?,
            self.0.stderr.take()?,
        ))
    }

    /// `None` while it runs.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.try_wait()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::KILL,
        );
        let _ = self.0.kill();
        let _ = self.0.wait();
        orphans::kill_after(&self.0);
    }
}

pub use orphans::adopt_orphans;

/// On Linux, a process that has left its group becomes this one's child once its parent is dead.
#[cfg(target_os = "linux")]
mod orphans {
    use std::process::{Child, Command};
    use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
    use std::{fs, io};

    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// The process groups of the runs under way, and those that were here before any run. A shell
    /// may hand children down, such as the `tee` of `> >(tee log)`.
    static SPARED_GROUPS: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
        let inherited = children().filter_map(group_of);
        Mutex::new(inherited.chain(group_of(process::getpid())).collect())
    });

    fn spared_groups() -> MutexGuard<'static, Vec<Pid>> {
        SPARED_GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn group_of(process: Pid) -> Option<Pid> {
        process::getpgid(Some(process)).ok()
    }

    fn children() -> impl Iterator<Item = Pid> {
        let threads = fs::read_dir("/proc/self/task")
            .into_iter()
            .flatten()
            .flatten();
        let lists =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
        lists.flat_map(|list| {
            let numbers = list.split_whitespace().filter_map(|word| word.parse().ok());
            Vec::from_iter(numbers.filter_map(Pid::from_raw))
        })
    }

    pub fn adopt_orphans() -> io::Result<()> {
        Ok(process::set_child_subreaper(Some(process::getpid()))?)
    }

    pub fn spawn_spared(command: &mut Command) -> io::Result<Child> {
        // With the lock held, no other thread can take the new child for an orphan.
        let mut spared = spared_groups();
        let child = command.spawn()?;
        spared.push(Pid::from_child(&child));
        Ok(child)
    }

    /// Kills the orphans that `ended` has left. One that has left the group of a run still under
    /// way cannot be told from those, and goes too.
    pub fn kill_after(ended: &Child) {
        let mut spared = spared_groups();
        spared.retain(|&group| group != Pid::from_child(ended));
        let is_orphan = |&child: &Pid| {
            !spared.contains(&child)
                && group_of(child).is_some_and(|group| !spared.contains(&group))
        };
        while let Some(orphan) = children().find(is_orphan) {
            let is_gone = process::kill_process(orphan, Signal::KILL).is_ok()
                && process::waitpid(Some(orphan), WaitOptions::empty()).is_ok();
            if !is_gone {
                break;
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod orphans {
    use std::io;
    use std::process::{Child, Command};

    pub fn adopt_orphans() -> io::Result<()> {
        Ok(())
    }

    pub fn spawn_spared(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn kill_after(_: &Child) {}
}
