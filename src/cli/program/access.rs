//! Which of the machine's files the solutions and their builds may read.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;
use std::{env, fs, io};

use clap::{Args, value_parser};

use super::folder::link;
use super::tools::{Tools, is_on_path, paths_in};
use super::{Ending, Folder, Program, Sandbox};

/// The system's programs and libraries.
const SYSTEM: [&str; 9] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/sys/devices/system/cpu",
];
/// How the names start of what they need from /etc, which holds secrets too.
const SETTINGS: [&str; 9] = [
    "alternatives",
    "crypto-policies",
    "fpc",
    "java",
    "ld-musl",
    "ld.so",
    "localtime",
    "mono",
    "python",
];
/// As many as Linux follows in one path.
const MAX_LINKS: usize = 40;
const TRIAL_TIME: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(next_help_heading = "Confinement")]
pub struct ConfinementOptions {
    /// Let the programs read this file or folder too; it may be given several times
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,
    /// How much memory each program may use
    #[arg(
        long,
        value_name = "MB",
        default_value_t = 1024,
        conflicts_with = "unconfined"
    )]
    #[arg(value_parser = value_parser!(u64).range(16..=1 << 24))]
    memory: u64,
    /// Run the programs with all your rights, where this system cannot confine them
    #[arg(long)]
    unconfined: bool,
}

pub struct Access {
    /// What the commands name and the options allow, as it was typed.
    named: Vec<PathBuf>,
    allowed: Vec<PathBuf>,
    /// The home folder, the current one, the temporary one and the solutions.
    private: Vec<PathBuf>,
    tools: Tools,
    /// `None` if nothing is confined.
    megabytes: Option<u64>,
}

impl Access {
    /// `words` are those of the teacher's commands, so the files that they name are trusted.
    pub fn for_class(
        options: &ConfinementOptions,
        words: &[String],
        solutions: &[PathBuf],
    ) -> Result<Self, String> {
        let mut access = Self::new(options, solutions)?;
        for part in parts_of(words) {
            access.add_tool(part);
            access.add_named(part);
        }
        Ok(access)
    }

    /// For a command whose files are someone else's. Only a program on the PATH is trusted to say
    /// what else it needs.
    pub fn for_stranger(options: &ConfinementOptions, words: &[String]) -> Result<Self, String> {
        let mut access = Self::new(options, &[])?;
        for part in parts_of(words) {
            if is_on_path(part) {
                access.add_tool(part);
            } else if access.megabytes.is_some() && Path::new(part).is_file() {
                access.tools.add_interpreter_of(Path::new(part));
            }
            access.add_named(part);
        }
        Ok(access)
    }

    /// Shows a program's own folder. Of one that holds the home folder, it shows only the plain files.
    pub fn add_own_folder(&mut self, folder: &Path) -> io::Result<()> {
        let home = env::home_dir().and_then(|home| home.canonicalize().ok());
        if !home.is_some_and(|home| home.starts_with(folder)) {
            self.named.push(folder.into());
            return Ok(());
        }
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            if entry.file_type()?.is_file() && !is_hidden {
                self.named.push(entry.path());
            }
        }
        Ok(())
    }

    fn new(options: &ConfinementOptions, solutions: &[PathBuf]) -> Result<Self, String> {
        for path in solutions.iter().chain(&options.allow) {
            path.metadata()
                .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        }
        let folders = [
            env::current_dir().ok(),
            env::home_dir(),
            Some(env::temp_dir()),
        ];
        let private = folders.iter().flatten().chain(solutions);
        let access = Self {
            named: Vec::new(),
            allowed: options.allow.clone(),
            private: private
                .filter_map(|path| path.canonicalize().ok())
                .collect(),
            tools: Tools::default(),
            megabytes: (!options.unconfined).then_some(options.memory),
        };

        if access.megabytes.is_some() {
            access.try_confining()?;
        }
        Ok(access)
    }

    fn add_tool(&mut self, word: &str) {
        if self.megabytes.is_some() {
            self.tools.add(word);
        }
    }

    fn add_named(&mut self, word: &str) {
        let path = Path::new(word);
        let is_of_kernel = ["/dev", "/proc"].iter().any(|own| path.starts_with(own));
        let is_harmless_folder = path.is_dir() && !self.is_private(path);
        if !is_of_kernel && (path.is_file() || is_harmless_folder) {
            self.named.push(path.into());
        }
    }

    /// Whether a folder holds more than a tool's own files.
    fn is_private(&self, folder: &Path) -> bool {
        folder.canonicalize().is_ok_and(|folder| {
            let holds_private = self.private.iter().any(|path| path.starts_with(&folder));
            holds_private || folder.ends_with(".local")
        })
    }

    fn try_confining(&self) -> Result<(), String> {
        let mut tools = Tools::default();
        tools.add("true");
        let mut program = Program::new(vec!["true".into()])?;
        program.folder = Folder::Kept("/".into());
        program.sandbox = self.sandbox(&tools, &[]);
        let cause = match program.attempt("", 0, TRIAL_TIME) {
            Ok(attempt) if attempt.ending == Ending::Normal => return Ok(()),
            Ok(attempt) => format!("a trial run failed: {}", attempt.stderr.trim()),
            Err(error) => error.to_string(),
        };
        Err(format!(
            "this system cannot confine the solutions: {cause}.\n\
             Confining needs Linux with user namespaces, which Ubuntu and containers often \
             restrict. With --unconfined the solutions run with all your rights, so use it only \
             in a container or a virtual machine that holds nothing else"
        ))
    }

    /// What to run in place of the first word of a command.
    pub fn behind_shim(&self, word: &str) -> Option<&Path> {
        self.tools.behind_shim(word)
    }

    /// Fills a program's folder with the links that make the relative paths in the commands work.
    pub fn link_into(&self, folder: &Path) -> io::Result<()> {
        for path in self.linked() {
            let place = folder.join(path.file_name().unwrap_or_default());
            if place.symlink_metadata().is_err() {
                link(&std::path::absolute(path)?, &place)?;
            }
        }
        Ok(())
    }

    fn linked(&self) -> impl Iterator<Item = &Path> {
        let paths = self.named.iter().chain(&self.allowed);
        let first_parts = paths.filter_map(|path| {
            match path.components().find(|part| *part != Component::CurDir)? {
                Component::Normal(name) => Some(Path::new(name)),
                _ => None,
            }
        });
        first_parts.chain(self.allowed.iter().map(PathBuf::as_path))
    }

    /// For the commands alone, which may read `own` too.
    pub fn sandbox_with(&self, own: &[PathBuf]) -> Option<Sandbox> {
        self.sandbox(&self.tools, own)
    }

    /// For one solution, whose files have been copied into `folder`.
    pub fn sandbox_for(&self, solution: &Path, folder: &Path) -> Option<Sandbox> {
        self.megabytes?;
        let mut tools = self.tools.clone();
        tools.add_interpreter_of(solution);
        self.sandbox(&tools, &[folder.into()])
    }

    fn sandbox(&self, tools: &Tools, own: &[PathBuf]) -> Option<Sandbox> {
        let mut links = BTreeSet::new();
        let mut real_paths = |paths: &[PathBuf]| {
            let real = paths.iter().filter_map(|path| follow(path, &mut links));
            BTreeSet::from_iter(real)
        };
        let mut shown = real_paths(&system_files());
        shown.extend(real_paths(&tools.files(|folder| self.is_private(folder))));
        for paths in [&self.named[..], &self.allowed, own] {
            shown.extend(real_paths(paths));
        }
        let is_inside_shown = |path: &&PathBuf| {
            let mut folders = path.ancestors().skip(1);
            folders.any(|folder| shown.contains(folder))
        };
        let hidden = Vec::from_iter(self.private.iter().filter(is_inside_shown).cloned());
        Some(Sandbox {
            shown: shown.into_iter().collect(),
            links: links.into_iter().collect(),
            hidden,
            writable: Vec::new(),
            search_path: tools.search_path(),
            megabytes: self.megabytes?,
        })
    }
}

/// Each word, and each part of one that could be a path.
fn parts_of(words: &[String]) -> impl Iterator<Item = &str> {
    words
        .iter()
        .flat_map(|word| paths_in(word).chain([word.as_str()]))
}

fn system_files() -> Vec<PathBuf> {
    let is_needed = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        let mut starts = SETTINGS.iter();
        starts.any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
    };
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten();
    let settings = settings.filter(is_needed).map(|entry| entry.path());
    settings.chain(SYSTEM.map(PathBuf::from)).collect()
}

/// The real path of what exists. The symbolic links on the way there are added to `links`.
fn follow(path: &Path, links: &mut BTreeSet<PathBuf>) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    let mut path = std::path::absolute(path).ok()?;
    for _ in 0..MAX_LINKS {
        let Some(link) = path.ancestors().filter(|part| part.is_symlink()).last() else {
            break;
        };
        let folder = link.parent()?.canonicalize().ok()?;
        links.insert(folder.join(link.file_name()?));
        let target = folder.join(link.read_link().ok()?);
        let rest = path.strip_prefix(link).ok()?;
        path = target.components().chain(rest.components()).collect();
    }
    Some(real)
}
