//! Finding the compilers and interpreters that a command uses, and what each needs to run.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::paths::{divides_paths, split_option};

/// Of a script that starts another program.
const SCRIPT_BYTES_READ: u64 = 16_000;
/// What a program needs of a folder such as `~/.local`, which holds much else.
const PARTS_OF_INSTALLATION: [&str; 5] = ["lib", "lib64", "libexec", "include", "pyvenv.cfg"];
/// How the names start of the programs that a solution's `#!` line may ask for.
const INTERPRETERS: [&str; 7] = ["python", "pypy", "node", "ruby", "perl", "lua", "java"];
const SYSTEM_PROGRAMS: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];

/// The programs that some commands use.
#[derive(Clone, Default)]
pub struct Tools {
    /// Each as it was found, and the program that it stands for.
    programs: BTreeSet<(PathBuf, PathBuf)>,
}

impl Tools {
    /// Adds the program of this name or path, if there is one, and those that it starts.
    pub fn add(&mut self, name: &str) {
        let Some(found) = find(name).filter(|found| self.real(found).is_none()) else {
            return;
        };
        let real = behind_version_manager(&found).unwrap_or_else(|| found.clone());
        self.programs.insert((found, real.clone()));
        if !real.parent().is_some_and(is_of_system) {
            for word in paths_in(&start_of_script(&real)) {
                self.add(word);
            }
        }
        if let Some(base) = base_of_environment(&real) {
            self.add(&base.to_string_lossy());
        }
    }

    /// A student wrote the `#!` line, so it gets only an interpreter, and one that is on the PATH.
    pub fn add_interpreter_of(&mut self, solution: &Path) {
        let script = start_of_script(solution);
        let first_line = script.lines().next().unwrap_or_default();
        for word in paths_in(first_line) {
            let name = word.rsplit('/').next().unwrap_or(word);
            let is_interpreter = INTERPRETERS.iter().any(|start| name.starts_with(start));
            if is_interpreter && is_on_path(word) {
                self.add(word);
            }
        }
    }

    fn real(&self, found: &Path) -> Option<&Path> {
        let (_, real) = self.programs.iter().find(|(known, _)| known == found)?;
        Some(real)
    }

    /// What to run in place of a word that names a version manager's shim.
    pub fn behind_shim(&self, word: &str) -> Option<&Path> {
        let found = find(word)?;
        self.real(&found).filter(|&real| real != found)
    }

    /// The user's PATH in its own order, with only the folders that are needed.
    pub fn search_path(&self) -> OsString {
        let mut folders = Vec::new();
        for folder in path_folders() {
            let is_here = |(found, _): &&(PathBuf, PathBuf)| found.parent() == Some(&folder);
            let programs = self.programs.iter().filter(is_here);
            folders.extend(programs.filter_map(|(_, real)| real.parent().map(PathBuf::from)));
        }
        folders.extend(SYSTEM_PROGRAMS.map(PathBuf::from));
        folders.dedup();
        std::env::join_paths(folders).unwrap_or_default()
    }

    /// The programs, and their installations. A folder that `is_private` is never given whole.
    pub fn files(&self, is_private: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for (_, program) in &self.programs {
            files.push(program.clone());
            let spellings = [Some(program.clone()), program.canonicalize().ok()];
            for prefix in spellings
                .iter()
                .flatten()
                .filter_map(|path| prefix_of(path))
            {
                let is_installation = ["lib", "libexec", "versions"]
                    .iter()
                    .any(|part| prefix.join(part).is_dir());
                if is_installation && !is_private(prefix) {
                    files.push(prefix.into());
                } else {
                    files.extend(PARTS_OF_INSTALLATION.map(|part| prefix.join(part)));
                }
            }
        }
        files
    }
}

/// The parts of a command or a script that could be paths, as in `-cp a.jar:b.jar` or `-Iinclude`.
pub fn paths_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(divides_paths).map(|part| split_option(part).1);
    let quoted = text.split(['"', '\'']).skip(1).step_by(2);
    words.chain(quoted).filter(|word| !word.is_empty())
}

fn path_folders() -> Vec<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::env::split_paths(&path);
    folders
        .filter_map(|folder| std::path::absolute(folder).ok())
        .collect()
}

/// Whether a word can only name a program on the PATH.
pub fn is_on_path(word: &str) -> bool {
    let is_its_folder = |folder: &PathBuf| Path::new(word).parent() == Some(folder);
    !word.contains('/') || path_folders().iter().any(is_its_folder)
}

fn is_of_system(folder: &Path) -> bool {
    SYSTEM_PROGRAMS.map(Path::new).contains(&folder)
}

/// The program that a command's first word names.
pub fn find(name: &str) -> Option<PathBuf> {
    let candidates = if name.contains('/') {
        vec![std::path::absolute(name).ok()?]
    } else {
        Vec::from_iter(path_folders().iter().map(|folder| folder.join(name)))
    };
    candidates.into_iter().find(|path| is_program(path))
}

fn is_program(path: &Path) -> bool {
    #[cfg(unix)]
    if rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_err() {
        return false;
    }
    path.is_file()
}

/// It is empty unless the file starts with `#!`.
fn start_of_script(path: &Path) -> String {
    let mut start = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(SCRIPT_BYTES_READ).read_to_end(&mut start));
    if read.is_ok() && start.starts_with(b"#!") {
        String::from_utf8_lossy(&start).into_owned()
    } else {
        String::new()
    }
}

/// The folder above a program's `bin`.
fn prefix_of(program: &Path) -> Option<&Path> {
    let folder = program.parent()?;
    let is_bin = folder.ends_with("bin") || folder.ends_with("shims");
    folder.parent().filter(|_| is_bin)
}

/// The Python that a virtual environment was made from.
fn base_of_environment(program: &Path) -> Option<PathBuf> {
    let settings = fs::read_to_string(prefix_of(program)?.join("pyvenv.cfg")).ok()?;
    let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
    let (_, folder) = pairs.find(|(key, _)| key.trim() == "home")?;
    Some(Path::new(folder.trim()).join("python3"))
}

/// A shim of pyenv, asdf, mise or rustup picks a version by the environment and the current
/// folder. A confined program has neither, so the manager is asked beforehand.
fn behind_version_manager(program: &Path) -> Option<PathBuf> {
    let answer = Command::new(manager_of(program)?)
        .arg("which")
        .arg(program.file_name()?)
        .stderr(Stdio::null())
        .output()
        .ok()?;
    let real = PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim_end());
    (answer.status.success() && is_program(&real)).then_some(real)
}

fn manager_of(program: &Path) -> Option<PathBuf> {
    let folder = program.parent()?;
    if !folder.ends_with("shims") {
        // Its proxies are links to it, of either kind.
        let rustup = folder.join("rustup");
        let is_proxy = rustup.metadata().ok()?.len() == program.metadata().ok()?.len();
        return is_proxy.then_some(rustup);
    }
    let root = folder.parent()?;
    let name = root.file_name()?.to_str()?.trim_start_matches('.');
    let own = Some(root.join("bin").join(name)).filter(|own| is_program(own));
    own.or_else(|| find(name))
}
