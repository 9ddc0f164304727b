//! The two processes that stand between the grader and a confined program.

use std::collections::BTreeMap;
use std::process::{Command, ExitCode};
use std::{env, fs, io};

use nix::libc;
use nix::sched::{CloneFlags, unshare};
use rustix::process::{self, DumpableBehavior, Resource, Rlimit, Signal};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::step::step;
use super::usage::{MAX_THREADS, Watch};
use super::{Arguments, file_system};
use crate::cli::program::measure::{End, Report};
use crate::cli::terminal::exit_code;

/// What the namespaces leave open: sockets of every family, the user's keys, and memory or disk
/// that the limits would not count.
const REFUSED_CALLS: [libc::c_long; 10] = [
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    libc::SYS_add_key,
    libc::SYS_keyctl,
    libc::SYS_request_key,
    libc::SYS_fallocate,
    libc::SYS_memfd_create,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_shmget,
];
/// On x86-64 each call has a second number, with this bit.
const X32_BIT: i64 = 0x4000_0000;
/// The kernel's limit only has to hold a flood of processes until the watch sees it.
const THREADS_OF_A_FLOOD: u64 = 4 * MAX_THREADS;

pub fn run(arguments: Arguments) -> Result<ExitCode, String> {
    process::set_parent_process_death_signal(Some(Signal::KILL))
        .map_err(|error| error.to_string())?;
    if process::getpid().is_init() {
        return arguments.run.report(|| confine_and_run(&arguments));
    }
    match start_again_in_namespaces() {
        Ok(has_reported) => Ok(exit_code(has_reported)),
        Err(error) => arguments.run.report(|| Err(error)),
    }
}

fn start_again_in_namespaces() -> io::Result<bool> {
    step("close the inherited files", close_inherited_files())?;
    step("make a user namespace", enter_namespaces())?;
    let status = Command::new("/proc/self/exe")
        .args(env::args_os().skip(1))
        .status()?;
    Ok(status.success())
}

/// A shell may have handed the grader open files besides its three streams.
fn close_inherited_files() -> io::Result<()> {
    let entries = fs::read_dir("/proc/self/fd")?.flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<i32>().ok());
    for number in Vec::from_iter(numbers) {
        if number > libc::STDERR_FILENO {
            // One of them was the listing's own, and is closed already.
            let _ = nix::unistd::close(number);
        }
    }
    Ok(())
}

fn enter_namespaces() -> io::Result<()> {
    let user = process::geteuid().as_raw();
    let group = process::getegid().as_raw();
    unshare(
        CloneFlags::CLONE_NEWUSER
            | CloneFlags::CLONE_NEWPID
            | CloneFlags::CLONE_NEWNET
            | CloneFlags::CLONE_NEWIPC,
    )?;
    // Only the namespace's root keeps its privileges there when it starts a program.
    fs::write("/proc/self/uid_map", format!("0 {user} 1"))?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/gid_map", format!("0 {group} 1"))
}

fn confine_and_run(arguments: &Arguments) -> io::Result<Report> {
    // This leaves the terminal, and the group by which a signal could reach the process outside.
    process::setsid()?;
    step("set the limits", set_limits(arguments.file_bytes))?;
    step("make a mount namespace", unshare(CloneFlags::CLONE_NEWNS))?;
    file_system::enter(arguments)?;
    step("give up privileges", give_up_privileges())?;
    step(
        "filter system calls",
        refuse_calls().map_err(io::Error::other),
    )?;

    let mut watch = Watch::new(arguments.sandbox.megabytes);
    let mut report = arguments.run.run_once(|| watch.excess())?;
    // A program may pass the limit and end between two looks.
    if let Report::Ran(cost, end) = &mut report
        && let Some(excess) = watch.excess_of_memory(cost.peak_bytes)
    {
        *end = End::Exceeded(excess);
    }
    Ok(report)
}

fn set_limits(file_bytes: u64) -> io::Result<()> {
    for (resource, most) in [
        (Resource::Fsize, file_bytes),
        (Resource::Core, 0),
        (Resource::Nproc, THREADS_OF_A_FLOOD),
    ] {
        let allowed = process::getrlimit(resource).maximum.unwrap_or(u64::MAX);
        let most = Some(most.min(allowed));
        let limit = Rlimit {
            current: most,
            maximum: most,
        };
        process::setrlimit(resource, limit)?;
    }
    // In a user namespace of its own, the program could mount file systems of any size.
    fs::write("/proc/sys/user/max_user_namespaces", "0")?;
    // If the machine runs out of memory all the same, the kernel kills these processes first.
    fs::write("/proc/self/oom_score_adj", "1000")
}

fn give_up_privileges() -> io::Result<()> {
    thread::set_capabilities_secure_bits(
        CapabilitiesSecureBits::NO_ROOT | CapabilitiesSecureBits::NO_ROOT_LOCKED,
    )?;
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    thread::set_capabilities(None, none)?;
    thread::set_no_new_privs(true)?;
    // The program can then neither trace this process nor reach its report through /proc.
    process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    Ok(())
}

#[allow(
    clippy::unnecessary_cast,
    reason = "a C long has 32 bits on some machines"
)]
fn refuse_calls() -> Result<(), seccompiler::Error> {
    let numbers = REFUSED_CALLS
        .into_iter()
        .flat_map(|number| [0, X32_BIT].map(|bit| number as i64 | bit));
    let filter = SeccompFilter::new(
        BTreeMap::from_iter(numbers.map(|number| (number, Vec::new()))),
        SeccompAction::Allow,
        // Libraries take this error as a cue to manage without the call.
        SeccompAction::Errno(libc::EOPNOTSUPP.cast_unsigned()),
        env::consts::ARCH.try_into()?,
    )?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}
