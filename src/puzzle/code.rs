//! A puzzle as one word, for the set, a link and the worker. It does not hold the answer.
//!
//! `renju.15.2.5-win3-2-hhgi-hg` is the setting, the goal, the solver, and then each player's
//! stones. A stone is two letters, for its x and its y.

use std::fmt;
use std::str::FromStr;

use super::{Goal, Puzzle, Setting};
use crate::filotto::{RowRule, Variant};
use crate::hex::Hex;
use crate::{Cell, Player, Rules};

const HEX: &str = "hex";
/// It stands for no stones, since a link that ends in a dash is often cut short.
const NO_STONES: &str = "0";

/// The part of a code that is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadCode {
    Setting,
    Goal,
    Solver,
    Stones,
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hex(_) => write!(f, "{HEX}.{}", self.size()),
            Self::Rows(rules) => {
                let (rule, length) = (rules.row_rule.name(), rules.shape.win_length());
                write!(f, "{rule}.{}.{}.{length}", self.size(), self.players())
            }
        }
    }
}

fn read_setting(text: &str) -> Option<Setting> {
    let (name, numbers) = text.split_once('.')?;
    let numbers: Option<Vec<u64>> = numbers.split('.').map(|word| word.parse().ok()).collect();
    let setting = match (name, &numbers?[..]) {
        (HEX, &[size]) => Setting::Hex(Hex::new(size, false)?),
        (_, &[n, k, h]) => {
            let row_rule: RowRule = name.parse().ok()?;
            Setting::Rows(Variant::new(Rules::new(n, k, h).ok()?, row_rule, false).ok()?)
        }
        _ => return None,
    };
    setting.is_within_limits().then_some(setting)
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(moves) => write!(f, "win{moves}"),
            Self::ForceFoul(moves) => write!(f, "foul{moves}"),
            Self::Defend(moves) => write!(f, "hold{moves}"),
            Self::OnlyDefence(moves) => write!(f, "only{moves}"),
            Self::KeepWinning => f.write_str("keep"),
            Self::JoinBlocks => f.write_str("join"),
            Self::GoodCell => f.write_str("good"),
            Self::BadCell => f.write_str("bad"),
        }
    }
}

/// Every goal that a puzzle in this setting can have.
fn goals_in(setting: Setting) -> Vec<Goal> {
    let (longest_win, longest_threat) = (setting.longest_win(), setting.longest_threat());
    let mut goals = Vec::from_iter((1..=longest_win).map(Goal::Win));
    goals.extend(
        (1..=longest_threat).flat_map(|moves| [Goal::Defend(moves), Goal::OnlyDefence(moves)]),
    );
    match setting {
        Setting::Hex(_) => goals.push(Goal::KeepWinning),
        Setting::Rows(_) => goals.extend([Goal::JoinBlocks, Goal::GoodCell, Goal::BadCell]),
    }
    if matches!(setting, Setting::Rows(rules) if rules.row_rule == RowRule::Renju) {
        goals.extend((1..=longest_win).map(Goal::ForceFoul));
    }
    goals
}

/// Cells on a board of at most [`Setting::MAX_SIZE`].
pub(super) fn write_cells(cells: impl IntoIterator<Item = Cell>) -> String {
    let lines = cells.into_iter().flat_map(|cell| [cell.x, cell.y]);
    let letters: String = lines.map(|line| char::from(b'a' + line as u8)).collect();
    if letters.is_empty() {
        NO_STONES.into()
    } else {
        letters
    }
}

pub(super) fn read_cells(letters: &str) -> Option<Vec<Cell>> {
    if letters == NO_STONES {
        return Some(Vec::new());
    }
    let line = |letter: u8| {
        letter
            .is_ascii_lowercase()
            .then(|| u64::from(letter - b'a'))
    };
    let (pairs, []) = letters.as_bytes().as_chunks() else {
        return None;
    };
    let cell = |&[x, y]: &[u8; 2]| Some(Cell::new(line(x)?, line(y)?));
    pairs.iter().map(cell).collect()
}

fn read_stones<'a>(
    setting: Setting,
    groups: impl Iterator<Item = &'a str>,
) -> Option<Vec<(Player, Cell)>> {
    let groups = Vec::from_iter(groups);
    let mut stones: Vec<(Player, Cell)> = Vec::new();
    for (number, letters) in (1..).zip(&groups) {
        for cell in read_cells(letters)? {
            if !setting.has_cell(cell) || stones.iter().any(|&(_, taken)| taken == cell) {
                return None;
            }
            stones.push((Player::new(number)?, cell));
        }
    }
    (groups.len() as u64 == setting.players() && !setting.has_winner(&stones)).then_some(stones)
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}-{}", self.setting, self.goal, self.solver)?;
        for number in 1..=self.setting.players() {
            let own = self
                .stones
                .iter()
                .filter(|(player, _)| player.number() == number);
            write!(f, "-{}", write_cells(own.map(|&(_, cell)| cell)))?;
        }
        Ok(())
    }
}

impl FromStr for Puzzle {
    type Err = BadCode;

    fn from_str(code: &str) -> Result<Self, BadCode> {
        let mut parts = code.split('-');
        let setting = parts
            .next()
            .and_then(read_setting)
            .ok_or(BadCode::Setting)?;
        let name = parts.next().unwrap_or_default();
        let goal = goals_in(setting)
            .into_iter()
            .find(|goal| goal.to_string() == name);
        let goal = goal.ok_or(BadCode::Goal)?;
        let number = parts.next().and_then(|word| word.parse().ok());
        let solver = number
            .filter(|&number| number <= setting.players())
            .and_then(Player::new);
        let solver = solver.ok_or(BadCode::Solver)?;
        let stones = read_stones(setting, parts).ok_or(BadCode::Stones)?;
        Ok(Self::new(setting, stones, solver, goal))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_as_it_was_written() {
        for code in [
            "renju.15.2.5-foul3-2-gihh-hg",
            "freestyle.26.4.4-win2-4-zz-0-aa-0",
            "hex.7-keep-1-ag-ga",
            "exact.9.2.5-only10-1-0-0",
        ] {
            assert_eq!(code.parse::<Puzzle>().unwrap().to_string(), code);
        }
    }

    #[test]
    fn a_bad_code_names_its_part() {
        for (code, part) in [
            ("", BadCode::Setting),
            ("hex.21-win1-1-0-0", BadCode::Setting),
            ("freestyle.27.2.5-win1-1-0-0", BadCode::Setting),
            ("freestyle.15.5.4-win1-1-0-0-0-0-0", BadCode::Setting),
            ("renju.15.3.5-win1-1-0-0-0", BadCode::Setting),
            ("hex.7-win11-1-0-0", BadCode::Goal),
            ("hex.7-good-1-0-0", BadCode::Goal),
            ("freestyle.15.3.4-win4-1-0-0-0", BadCode::Goal),
            ("hex.7-win1-3-0-0", BadCode::Solver),
            ("hex.7-win1-1-aa", BadCode::Stones),
            ("hex.7-win1-1-aa-aa", BadCode::Stones),
            ("hex.7-win1-1-aa-b", BadCode::Stones),
            ("hex.7-win1-1-aa-hh", BadCode::Stones),
            ("hex.7-win1-1-aa-é", BadCode::Stones),
            ("freestyle.9.2.3-win1-2-aabbcc-0", BadCode::Stones),
        ] {
            assert_eq!(code.parse::<Puzzle>(), Err(part), "{code}");
        }
    }
}
