//! A two-player game as a record tells it, before any rule has been checked.

use super::{Error, Remark};
use crate::filotto::RowRule;
use crate::hex::Side;
use crate::play::history::Note;
use crate::play::{Exit, Point};

/// The fact that holds a result in which nobody wins.
pub const RESULT: &str = "RE";
/// As SGF writes it.
pub const DRAW: &str = "0";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Kind {
    #[default]
    Gomoku,
    Hex,
}

impl Kind {
    /// For a record that does not say.
    pub(super) fn usual_size(self) -> u64 {
        match self {
            Self::Gomoku => 15,
            Self::Hex => 11,
        }
    }

    /// Of a board whose cells have names such as `h8`.
    pub fn largest_size(self) -> u64 {
        match self {
            Self::Gomoku => Point::LETTERS,
            Self::Hex => crate::hex::MAX_SIZE as u64,
        }
    }
}

/// Where a side is `None`, it is whoever is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Move(Option<Side>, Point),
    /// The second player takes the first stone over, mirrored.
    SwapPieces,
    /// The players exchange colours instead.
    SwapSides,
    Pass(Option<Side>),
    /// Gives points to a side, or else frees them.
    Setup(Option<Side>, Vec<Point>),
    Turn(Side),
    Out(Option<Side>, Exit),
    Draw,
}

impl Event {
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Move(..) | Self::SwapPieces | Self::SwapSides)
    }
}

/// Where something stands in a record, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Move(usize),
    Line(usize),
    Setup,
}

#[derive(Clone, Debug)]
pub struct Entry {
    /// The index of the entry before it, which is an earlier one.
    pub parent: Option<usize>,
    pub event: Event,
    pub place: Place,
    /// Of the position after it.
    pub note: Note,
}

/// That a record is gomoku, though it does not say so. Only its replay can bear that out.
#[derive(Clone, Debug)]
pub struct Guess {
    /// Whether someone must make five in a row, for lack of other evidence.
    pub needs_row: bool,
    /// Whether the moves may go on after that.
    pub may_play_on: bool,
    /// What the record is refused with if the guess is wrong.
    pub refusal: Error,
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub kind: Kind,
    pub guess: Option<Guess>,
    pub size: u64,
    /// Of the first side and the second, after any exchange of colours.
    pub names: [String; 2],
    pub has_swap_rule: bool,
    pub row_rule: RowRule,
    /// Whether the record says which rule it is under.
    pub names_rule: bool,
    /// The rules' name, if they are none that Filotto has.
    pub other_rules: Option<String>,
    /// The main line comes first.
    pub entries: Vec<Entry>,
    /// How many entries the main line has, where a variation could be taken for the rest of it.
    pub main_length: Option<usize>,
    /// Who has lost and how, if the record says so apart from the moves.
    pub loser: Option<(Side, Exit)>,
    /// Of the empty board.
    pub first_note: Note,
    /// Such as the date, each under its identifier in SGF.
    pub facts: Vec<(String, String)>,
    pub remarks: Vec<Remark>,
    pub games: GameList,
}

/// The games of the file that a record has come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameList {
    /// It is 0 for a notation that holds only one.
    pub count: usize,
    /// Each game's players, unless there are too many games to list.
    pub players: Vec<[String; 2]>,
}

impl GameList {
    pub const MOST_LISTED: usize = 500;

    pub fn new(players: impl ExactSizeIterator<Item = [String; 2]>) -> Self {
        let count = players.len();
        Self {
            count,
            players: players
                .take(if count <= Self::MOST_LISTED { count } else { 0 })
                .collect(),
        }
    }
}

impl Transcript {
    pub fn new(kind: Kind, size: u64) -> Self {
        Self {
            kind,
            size,
            ..Self::default()
        }
    }

    /// `None` for freestyle, which needs no name.
    pub(super) fn name_of_row_rule(&self) -> Option<&'static str> {
        match self.row_rule {
            RowRule::Freestyle => None,
            RowRule::Exact => Some("Standard"),
            RowRule::Renju => Some("Renju"),
        }
    }

    /// From a name such as `Renju`, `Standard` or Gomocup's `Freestyle15`, or Gomocup's number.
    pub fn take_rules_named(&mut self, name: &str) {
        let numbered = name.parse().ok().and_then(RowRule::with_gomocup_number);
        let row_rule = numbered.or_else(|| row_rule_named(name));
        self.names_rule = true;
        self.row_rule = row_rule.unwrap_or_default();
        self.other_rules = row_rule.is_none().then(|| name.into());
    }

    /// Adds an entry after `parent`, and returns its index.
    pub fn add(&mut self, parent: Option<usize>, event: Event, place: Place) -> usize {
        self.has_swap_rule |= event == Event::SwapPieces;
        self.entries.push(Entry {
            parent,
            event,
            place,
            note: Note::default(),
        });
        self.entries.len() - 1
    }

    /// Adds to a record that has no variations.
    pub fn append(&mut self, event: Event, place: Place) {
        self.add(self.entries.len().checked_sub(1), event, place);
    }

    /// The note on the position after an entry, or else on the empty board.
    pub fn note_after(&mut self, entry: Option<usize>) -> &mut Note {
        entry.map_or(&mut self.first_note, |index| &mut self.entries[index].note)
    }

    pub fn fact(&self, identifier: &str) -> Option<&str> {
        let (_, text) = self.facts.iter().find(|(own, _)| own == identifier)?;
        Some(text)
    }

    pub fn add_fact(&mut self, identifier: &str, text: &str) {
        self.facts.push((identifier.into(), text.into()));
    }

    pub fn remove_fact(&mut self, identifier: &str) {
        self.facts.retain(|(own, _)| own != identifier);
    }

    /// The side of the smallest board that has all its moves.
    pub fn smallest_size(&self) -> u64 {
        let side_needed = |entry: &Entry| match entry.event {
            Event::Move(_, point) => point.letter.max(point.number).saturating_add(1),
            _ => 1,
        };
        self.entries.iter().map(side_needed).fold(1, u64::max)
    }

    pub fn has_assumed_size(&self) -> bool {
        self.remarks.contains(&Remark::AssumedSize(self.size))
    }

    pub fn main_line(&self) -> impl Iterator<Item = &Event> {
        let numbered = self
            .entries
            .iter()
            .enumerate()
            .take(self.main_length.unwrap_or(usize::MAX));
        let in_a_row = numbered.take_while(|(index, entry)| entry.parent == index.checked_sub(1));
        in_a_row.map(|(_, entry)| &entry.event)
    }

    /// Whether the players exchange colours, so that each ends with the other's name.
    pub(super) fn swaps_sides(&self) -> bool {
        self.main_line().any(|event| *event == Event::SwapSides)
    }

    /// A record gives the names and the result by the colours with which the players began, and a
    /// transcript by those with which they ended. This turns either into the other.
    pub(super) fn follow_swap_of_sides(&mut self) {
        if self.swaps_sides() {
            self.names.reverse();
            self.loser = self.loser.map(|(side, exit)| (side.other(), exit));
        }
    }

    /// With those of the variations.
    pub fn move_count(&self) -> usize {
        self.entries
            .iter()
            .filter(|entry| entry.event.is_move())
            .count()
    }

    /// Whether the board, the rules and the main line's stones are the same.
    pub(super) fn is_same_game_as(&self, other: &Self) -> bool {
        let changes_board = |event: &&Event| event.is_move() || matches!(event, Event::Setup(..));
        // Once the time to swap has passed, that rule makes no difference.
        let may_yet_swap =
            |game: &Self| game.has_swap_rule && game.main_line().filter(changes_board).count() < 2;
        (self.kind, self.size, self.row_rule, &self.other_rules)
            == (other.kind, other.size, other.row_rule, &other.other_rules)
            && may_yet_swap(self) == may_yet_swap(other)
            && self
                .main_line()
                .filter(changes_board)
                .eq(other.main_line().filter(changes_board))
    }
}

/// A word that tells a rule, in the order in which they count. Renju's openings have names of their own.
const RULE_WORDS: [(&str, RowRule); 13] = [
    ("renju", RowRule::Renju),
    ("free", RowRule::Freestyle),
    ("fastgame", RowRule::Freestyle),
    ("rif", RowRule::Renju),
    ("yamaguchi", RowRule::Renju),
    ("soosyrv", RowRule::Renju),
    ("taraguchi", RowRule::Renju),
    ("tarannikov", RowRule::Renju),
    ("sakata", RowRule::Renju),
    ("standard", RowRule::Exact),
    ("exact", RowRule::Exact),
    ("swap", RowRule::Exact),
    ("gomoku", RowRule::Freestyle),
];

fn row_rule_named(name: &str) -> Option<RowRule> {
    let name = name.to_ascii_lowercase();
    let has_word = |start: &str| {
        name.split(|sign: char| !sign.is_ascii_alphabetic())
            .any(|word| word.starts_with(start))
    };
    RULE_WORDS
        .into_iter()
        .find(|(word, _)| has_word(word))
        .map(|(_, row_rule)| row_rule)
}
