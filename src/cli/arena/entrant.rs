//! A player as it is named on the command line, made ready to take a seat in any game.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::protocols::{Absent, Engine, Solution, Times};
use crate::arena::Contender;
use crate::cli::program::access::{Access, ConfinementOptions};
use crate::cli::program::dialogue::Dialogue;
use crate::cli::program::paths::from_anywhere;
use crate::cli::program::{Folder, Program, tools};
use crate::filotto::Variant;
use crate::filotto::bot::Level;
use crate::worker::{LevelBot, Thinking};

const LEVEL: &str = "level:";
const RUNG: &str = "rung:";
const GOMOCUP: &str = "gomocup:";
const SCRIPT_ENDINGS: [&str; 7] = [".py", ".js", ".mjs", ".rb", ".pl", ".lua", ".java"];

pub enum Entrant {
    Level(Level),
    Solution {
        program: Program,
        /// What its folder is made like.
        _links: TempDir,
    },
    Engine(Program),
}

impl Entrant {
    pub fn named(name: &str, rules: Variant, options: &ConfinementOptions) -> Result<Self, String> {
        let entrant = if let Some(number) = name.strip_prefix(LEVEL) {
            let level = number.parse().ok().and_then(Level::numbered);
            level
                .map(Self::Level)
                .ok_or("expected a level from 1 to 4".into())
        } else if let Some(rung) = name.strip_prefix(RUNG) {
            let level = rung.parse().ok().and_then(Level::on_rung);
            let expected = format!("expected a rung from 1 to {}", Level::LADDER.len());
            level.map(Self::Level).ok_or(expected)
        } else if let Some(command) = name.strip_prefix(GOMOCUP) {
            Self::engine(command, rules, options)
        } else if !rules.row_rule.is_freestyle() {
            Err("a command plays only freestyle, since a script's lines cannot name a rule".into())
        } else {
            Self::solution(name, options)
        };
        entrant.map_err(|why| format!("{name}: {why}"))
    }

    fn solution(command: &str, options: &ConfinementOptions) -> Result<Self, String> {
        let (_, words) = program_and_words(command)?;
        let access = Access::for_stranger(options, &words)?;
        let (temporary, folder) = folder_of_links(&access).map_err(|error| error.to_string())?;
        let mut command = Vec::from_iter(words.iter().map(|word| from_anywhere(word.as_ref())));
        if let Some(real) = access.behind_shim(&words[0]) {
            command[0] = real.into();
        }
        let mut program = Program::new(command)?;
        program.sandbox = access.sandbox_with(std::slice::from_ref(&folder));
        program.folder = Folder::NewLike(folder);
        Ok(Self::Solution {
            program,
            _links: temporary,
        })
    }

    /// It starts in a folder like its own, as a Gomocup manager would have it.
    fn engine(command: &str, rules: Variant, options: &ConfinementOptions) -> Result<Self, String> {
        if (rules.shape.players(), rules.shape.win_length()) != (2, 5) {
            return Err("a Gomocup engine plays only two players and five in a row".into());
        }
        let (program, words) = program_and_words(command)?;
        let mut access = Access::for_stranger(options, &words)?;
        let absolute = |word: &String| match Path::new(word).canonicalize() {
            Ok(path) if path.is_file() => OsString::from(path),
            _ => word.into(),
        };
        let mut command = Vec::from_iter(words.iter().map(absolute));
        command[0] = access.behind_shim(&words[0]).unwrap_or(&program).into();
        // In `python3 engine.py`, the engine is the script.
        let script = command[1..]
            .iter()
            .map(Path::new)
            .find(|path| path.is_file());
        let name = program.file_name().and_then(OsStr::to_str);
        let is_interpreter = name.and_then(tools::find).is_some();
        let file = script.filter(|_| is_interpreter).unwrap_or(&program);
        let folder = file
            .parent()
            .unwrap_or(file)
            .canonicalize()
            .map_err(|error| error.to_string())?;
        access
            .add_own_folder(&folder)
            .map_err(|error| error.to_string())?;
        let mut program = Program::new(command)?;
        program.sandbox = access.sandbox_with(&[]);
        program.folder = Folder::NewLike(folder);
        Ok(Self::Engine(program))
    }

    /// Starts it for one game. Only Filotto's own bots use `thinking` and `seed`, and only engines `info`.
    pub fn seat(
        &self,
        rules: Variant,
        times: Times,
        thinking: Thinking,
        seed: u64,
        info: &[String],
    ) -> Box<dyn Contender> {
        let started =
            |program: &Program, seat: &dyn Fn(Dialogue) -> Box<dyn Contender>| match program
                .start_dialogue()
            {
                Ok(dialogue) => seat(dialogue),
                Err(error) => Box::new(Absent(program.cannot_run(&error))),
            };
        match *self {
            Self::Level(level) => Box::new(LevelBot::new(level, thinking, seed)),
            Self::Solution { ref program, .. } => started(program, &|dialogue| {
                Box::new(Solution::new(dialogue, rules, times))
            }),
            Self::Engine(ref program) => started(program, &|dialogue| {
                Box::new(Engine::new(dialogue, rules, times, info))
            }),
        }
    }
}

/// No shell reads a command. One that is the name of a file stays whole, even with spaces in it.
fn program_and_words(command: &str) -> Result<(PathBuf, Vec<String>), String> {
    let words = if Path::new(command).is_file() {
        vec![command.into()]
    } else {
        shlex::split(command).ok_or("a quotation mark is not closed")?
    };
    let first = words.first().ok_or("expected a command")?;
    let program = tools::find(first).ok_or_else(|| why_not_found(first))?;
    // Its interpreter would start, and lose every game.
    if let Some(script) = script_in(&words).filter(|script| !Path::new(script).exists()) {
        return Err(format!("there is no file {script}"));
    }
    Ok((program, words))
}

/// The script of a program on the PATH: its first argument that is no option, if that has such an ending.
fn script_in(words: &[String]) -> Option<&String> {
    let (_, arguments) = words
        .split_first()
        .filter(|(program, _)| tools::is_on_path(program))?;
    let argument = arguments.iter().find(|word| !word.starts_with('-'))?;
    let is_script = SCRIPT_ENDINGS
        .iter()
        .any(|ending| argument.ends_with(ending));
    let is_command_line = argument.contains(char::is_whitespace);
    (is_script && !is_command_line).then_some(argument)
}

fn why_not_found(word: &str) -> String {
    if !Path::new(word).is_file() {
        "there is no such program; expected level:N, gomocup:COMMAND or a command".into()
    } else if word.ends_with(".py") {
        format!("it cannot be run by itself; try 'python3 {word}'")
    } else if word.contains('/') {
        "it is not a program that can be run".into()
    } else {
        format!("it is not on the PATH; try ./{word}")
    }
}

/// With its real path.
fn folder_of_links(access: &Access) -> io::Result<(TempDir, PathBuf)> {
    let temporary = tempfile::tempdir()?;
    let folder = temporary.path().canonicalize()?;
    access.link_into(&folder)?;
    Ok((temporary, folder))
}
