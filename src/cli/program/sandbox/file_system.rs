//! The file system that a confined program sees: an empty one in memory, with what it may read
//! mounted at the usual places.

use std::ffi::{CString, OsString};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::fs::{StatVfsMountFlags, statvfs};
use rustix::io::Errno;
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};

use super::step::step;
use super::{Arguments, MAX_FILE_BYTES, Sandbox};
use crate::cli::program::folder::fill_like;

/// Where the machine's own file system is while the new one is built.
const OUTSIDE: &str = "/.outside";
const NEW_FOLDER: &str = "/sandbox";
const MAX_FILES: u64 = 10_000;
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];
const STREAMS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "fd/0"),
    ("/dev/stdout", "fd/1"),
    ("/dev/stderr", "fd/2"),
];

pub fn enter(arguments: &Arguments) -> io::Result<()> {
    let sandbox = &arguments.sandbox;
    step("mount a new root", enter_empty_root())?;
    step("mount the devices and /proc", add_basics())?;
    add_files(sandbox)?;
    step("leave the old root", leave_outside())?;
    step(
        "make the files read-only",
        protect_all_but(&sandbox.writable),
    )?;
    if !arguments.in_new_folder {
        return std::env::set_current_dir(&arguments.folder);
    }
    fs::create_dir_all(NEW_FOLDER)?;
    fill_like(&arguments.folder, Path::new(NEW_FOLDER), |_| false)?;
    std::env::set_current_dir(NEW_FOLDER)
}

fn outside(path: &Path) -> PathBuf {
    Path::new(OUTSIDE).join(path.strip_prefix("/").unwrap_or(path))
}

fn mount_empty(place: &Path) -> io::Result<()> {
    let options = CString::new(format!("size={MAX_FILE_BYTES},nr_inodes={MAX_FILES}"))?;
    let flags = MountFlags::NOSUID | MountFlags::NODEV;
    Ok(mount::mount("tmpfs", place, "tmpfs", flags, &*options)?)
}

/// Any folder will do to mount it on, since that is uncovered again when the root moves.
fn enter_empty_root() -> io::Result<()> {
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount::mount_change("/", private)?;
    mount_empty(Path::new("/tmp"))?;
    let old_root = format!("/tmp{OUTSIDE}");
    fs::create_dir(&old_root)?;
    rustix::process::pivot_root("/tmp", old_root)?;
    std::env::set_current_dir("/")
}

fn add_basics() -> io::Result<()> {
    for folder in ["/dev/shm", "/proc", "/tmp"] {
        fs::create_dir_all(folder)?;
    }
    for device in DEVICES {
        show(Path::new(device))?;
    }
    for (place, target) in STREAMS {
        symlink(target, place)?;
    }
    let flags = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
    Ok(mount::mount("proc", "/proc", "proc", flags, None)?)
}

fn add_files(sandbox: &Sandbox) -> io::Result<()> {
    let shown = Vec::from_iter(sandbox.shown.iter().chain(&sandbox.writable));
    let mut paths = Vec::from_iter(shown.iter().copied().chain(&sandbox.hidden));
    // A folder comes before what is in it, which can then be an exception to it.
    paths.sort();
    paths.dedup();
    for path in paths {
        let result = if shown.contains(&path) {
            show(path)
        } else {
            hide(path)
        };
        step(&format!("mount {}", path.display()), result)?;
    }
    for link in sandbox.links.iter().filter(|link| !link.is_symlink()) {
        make_parents(link)?;
        symlink(fs::read_link(outside(link))?, link)?;
    }
    Ok(())
}

fn make_parents(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
}

fn show(path: &Path) -> io::Result<()> {
    let source = outside(path);
    if source.is_dir() {
        fs::create_dir_all(path)?;
    } else if !path.exists() {
        make_parents(path)?;
        File::create_new(path)?;
    }
    Ok(mount::mount_bind_recursive(source, path)?)
}

fn hide(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(metadata) if metadata.is_dir() => mount_empty(path),
        Ok(_) => Ok(mount::mount_bind("/dev/null", path)?),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error) => Err(error),
    }
}

fn leave_outside() -> io::Result<()> {
    mount::unmount(OUTSIDE, UnmountFlags::DETACH)?;
    fs::remove_dir(OUTSIDE)
}

/// A folder may have brought other mounts along, and each has flags of its own.
fn protect_all_but(writable: &[PathBuf]) -> io::Result<()> {
    let table = fs::read("/proc/self/mounts")?;
    let lines = table.split(|&byte| byte == b'\n');
    let places = lines.filter_map(|line| line.split(|&byte| byte == b' ').nth(1));
    for place in places.map(unescaped) {
        if place == Path::new("/") || writable.contains(&place) {
            continue;
        }
        match make_read_only(&place) {
            // It lies under another mount or in a closed folder, where nothing can reach it.
            Ok(()) | Err(Errno::NOENT | Errno::INVAL | Errno::ACCESS) => {}
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}

fn make_read_only(place: &Path) -> rustix::io::Result<()> {
    let present = statvfs(place)?.f_flag;
    let mut flags = MountFlags::BIND | MountFlags::RDONLY | MountFlags::NOSUID;
    // The kernel refuses a change that would lift one of these.
    flags.set(
        MountFlags::NODEV,
        present.contains(StatVfsMountFlags::NODEV),
    );
    flags.set(
        MountFlags::NOEXEC,
        present.contains(StatVfsMountFlags::NOEXEC),
    );
    mount::mount_remount(place, flags, "")
}

/// The table of mounts writes white space and backslashes as three octal digits, such as `\040`.
fn unescaped(field: &[u8]) -> PathBuf {
    let mut parts = field.split(|&byte| byte == b'\\');
    let mut bytes = parts.next().unwrap_or_default().to_vec();
    for (digits, rest) in parts.filter_map(|part| part.split_at_checked(3)) {
        let add_digit = |byte: u8, digit: &u8| 8 * byte + (digit - b'0');
        bytes.push(digits.iter().fold(0, add_digit));
        bytes.extend(rest);
    }
    OsString::from_vec(bytes).into()
}
