//! Confining a program that nobody has vouched for.
//!
//! This program starts itself again to enter new Linux namespaces, and once more to be the first
//! process in them. That process builds a file system of only what the program may see, gives up
//! its privileges, and starts and watches the program. When it ends, the kernel kills whatever is
//! left.

#[cfg(target_os = "linux")]
mod file_system;
#[cfg(target_os = "linux")]
mod process;
#[cfg(target_os = "linux")]
mod step;
#[cfg(target_os = "linux")]
mod usage;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

use clap::Args;

use super::{Folder, measure};
#[cfg(target_os = "linux")]
pub use process::run;

pub const SUBCOMMAND: &str = "confine-one-run";
pub const MEGABYTE: u64 = 1 << 20;
/// For each file, and for all the files of a run together.
const MAX_FILE_BYTES: u64 = 256 * MEGABYTE;
/// Java would size its heap by the machine's memory. It needs the rest of the limit for itself.
const JAVA_HEAP_PERCENT: u64 = 70;

/// What a confined program may see and use.
#[derive(Args, Clone, Default)]
pub struct Sandbox {
    /// What it can read, each by its real path.
    #[arg(long)]
    pub shown: Vec<PathBuf>,
    /// The symbolic links that lead there.
    #[arg(long)]
    pub links: Vec<PathBuf>,
    /// What it cannot read, even within a folder that is shown.
    #[arg(long)]
    pub hidden: Vec<PathBuf>,
    /// The folders that it can change.
    #[arg(long)]
    pub writable: Vec<PathBuf>,
    /// Its PATH.
    #[arg(long)]
    pub search_path: OsString,
    #[arg(long)]
    pub megabytes: u64,
}

#[derive(Args)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub struct Arguments {
    #[command(flatten)]
    sandbox: Sandbox,
    #[arg(long)]
    folder: PathBuf,
    /// Whether it runs in a new folder like that one.
    #[arg(long)]
    in_new_folder: bool,
    #[arg(long)]
    file_bytes: u64,
    #[command(flatten)]
    run: measure::Arguments,
}

impl Sandbox {
    /// It still lacks the words of [`measure::Arguments`].
    pub(super) fn command(
        &self,
        folder: &Folder,
        max_output_bytes: u64,
    ) -> std::io::Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(SUBCOMMAND);
        let mut option = |name: &str, value: &OsStr| {
            command.arg([OsStr::new(name), value].join(OsStr::new("=")));
        };
        for (name, paths) in [
            ("--shown", &self.shown),
            ("--links", &self.links),
            ("--hidden", &self.hidden),
            ("--writable", &self.writable),
        ] {
            paths.iter().for_each(|path| option(name, path.as_ref()));
        }
        option("--search-path", &self.search_path);
        option("--megabytes", self.megabytes.to_string().as_ref());
        // Its output is a file too, which must be able to pass its own limit.
        let file_bytes = MAX_FILE_BYTES.max(max_output_bytes + 1);
        option("--file-bytes", file_bytes.to_string().as_ref());
        let (Folder::Kept(path) | Folder::NewLike(path)) = folder;
        option("--folder", path.as_ref());
        if matches!(folder, Folder::NewLike(_)) {
            command.arg("--in-new-folder");
        }
        let java_heap = self.megabytes * JAVA_HEAP_PERCENT / 100;
        command
            .env_clear()
            .env("PATH", &self.search_path)
            .env("HOME", "/tmp")
            .env("USER", "student")
            .env("LANG", "C.UTF-8")
            .env("JAVA_TOOL_OPTIONS", format!("-Xmx{java_heap}m"));
        Ok(command)
    }
}

#[cfg(not(target_os = "linux"))]
pub fn run(arguments: Arguments) -> Result<std::process::ExitCode, String> {
    let error = std::io::Error::other("that needs Linux");
    arguments.run.report(|| Err(error))
}
