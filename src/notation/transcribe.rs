//! Telling a game as a transcript, for the notations to write.

use std::collections::BTreeMap;

use super::transcript::{Event, Place, Point};
use super::{Error, Kind, Transcript, replay};
use crate::Cell;
use crate::filotto::{self, Edit, StepKind};
use crate::hex::game::Change;
use crate::hex::{self, Side};
use crate::play::history::{Label, Notes, StepId};
use crate::play::{Contest, Exit};
use crate::review::Reviewable;

/// No notation is offered for a game with more steps or edits.
pub const MAX_EVENTS: usize = 10_000;

/// A game that the notations may be able to hold.
pub trait Transcribable: Sized {
    const KIND: Kind;

    /// It may add remarks to the transcript.
    fn replay(transcript: &mut Transcript) -> Result<Self, Error>;
    /// `None` if it is no game that they know.
    fn to_transcript(&self) -> Option<Transcript>;
    fn notes(&self) -> &Notes;
    /// `None` if it is off the board.
    fn cell_of(&self, label: &Label) -> Option<Cell>;
    fn name_side(&mut self, side: Side, name: String);
}

/// Adds the events of every step that is not deleted, those of the main line first.
fn add_steps<G: Reviewable + Transcribable + Contest>(
    game: &G,
    mut transcript: Transcript,
    events_of: impl Fn(StepId) -> Option<Vec<Event>>,
) -> Option<Transcript> {
    let history = game.tree();
    let main_line = history.main_line();
    let mut to_add = vec![(StepId::ROOT, None)];
    while let Some((step, mut parent)) = to_add.pop() {
        for event in events_of(step)? {
            parent = Some(transcript.add(parent, event, Place::Setup));
        }
        if let Some(note) = game.notes().at(step) {
            transcript.note_after(parent).extend(note);
        }
        if let Some(proxy) = game.terms().proxy_of(step) {
            transcript.note_after(parent).add_comment(proxy.comment());
        }
        // What follows the main line's end would read back as a part of it.
        if step != history.main_end() {
            let is_main = |child: &StepId| main_line.get(history.depth(*child)) == Some(child);
            let (main, others): (Vec<StepId>, Vec<StepId>) =
                history.children(step).partition(is_main);
            to_add.extend(
                main.into_iter()
                    .chain(others)
                    .rev()
                    .map(|child| (child, parent)),
            );
        }
    }
    transcript.facts.clone_from(&game.notes().facts);
    let end = game.moment(history.main_end());
    let loser = end
        .standings
        .leader()
        .filter(|_| end.is_over)
        .and_then(Side::of_player)
        .map(Side::other);
    transcript.loser = loser.map(|loser| {
        (
            loser,
            end.standings
                .exit_of(loser.player())
                .unwrap_or(Exit::Forfeited),
        )
    });
    Some(transcript)
}

impl Transcribable for filotto::Game {
    const KIND: Kind = Kind::Gomoku;

    fn replay(transcript: &mut Transcript) -> Result<Self, Error> {
        replay::gomoku(transcript)
    }

    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn cell_of(&self, label: &Label) -> Option<Cell> {
        self.rules().cell(label.letter, label.number).ok()
    }

    fn name_side(&mut self, side: Side, name: String) {
        self.seats.seat_mut(side.player()).name = name;
    }

    fn to_transcript(&self) -> Option<Transcript> {
        let rules = self.history().step(StepId::ROOT).rules;
        if (rules.players(), rules.win_length()) != (2, 5) || self.log().len() > MAX_EVENTS {
            return None;
        }
        let mut transcript = Transcript::new(Kind::Gomoku, rules.size());
        transcript.names = Side::BOTH.map(|side| self.seats.name(side.player()).trim().into());
        transcript.other_rules.clone_from(&self.terms().other_rules);
        add_steps(self, transcript, |step| gomoku_events(self, step))
    }
}

fn gomoku_events(game: &filotto::Game, id: StepId) -> Option<Vec<Event>> {
    let step = game.history().step(id);
    if let Some((player, exit)) = step.exit() {
        return Some(vec![Event::Out(Side::of_player(player), exit)]);
    }
    let mut owners: BTreeMap<Point, Option<Side>> = BTreeMap::new();
    for index in step.edits.clone() {
        let (cell, owner) = match game.log().get(index) {
            Edit::Create(_) if index == 0 => continue,
            Edit::Create(_) => return None,
            Edit::Place(player, cell) => (cell, Side::of_player(player)),
            Edit::Erase(_, cell) => (cell, None),
        };
        let point = Point {
            letter: cell.x,
            number: cell.y,
        };
        if step.kind == StepKind::Move {
            return Some(vec![Event::Move(owner, point)]);
        }
        owners.insert(point, owner);
    }
    let setup_of = |side: Option<Side>| {
        let points: Vec<Point> = owners
            .keys()
            .copied()
            .filter(|point| owners[point] == side)
            .collect();
        (!points.is_empty()).then_some(Event::Setup(side, points))
    };
    let mut events: Vec<Event> = [None, Some(Side::First), Some(Side::Second)]
        .into_iter()
        .filter_map(setup_of)
        .collect();
    if !events.is_empty() {
        events.push(Event::Turn(Side::of_player(step.turn)?));
    }
    Some(events)
}

impl Transcribable for hex::game::Game {
    const KIND: Kind = Kind::Hex;

    fn replay(transcript: &mut Transcript) -> Result<Self, Error> {
        replay::hex(transcript)
    }

    fn notes(&self) -> &Notes {
        &self.notes
    }

    fn cell_of(&self, label: &Label) -> Option<Cell> {
        let board = &self.position().board;
        Some(board.cell_of(board.spot_at_letter_and_number(label.letter, label.number)?))
    }

    fn name_side(&mut self, side: Side, name: String) {
        self.set_name(side, name);
    }

    fn to_transcript(&self) -> Option<Transcript> {
        let board = &self.position().board;
        if self.history().step_count() > MAX_EVENTS {
            return None;
        }
        let point = |place: &hex::game::Place| {
            let (letter, number) = board.letter_and_number(place.spot(board)?);
            Some(Point {
                letter: letter as u64,
                number: number as u64,
            })
        };
        let events_of = |id| {
            let step = self.history().step(id);
            Some(vec![match &step.change {
                Change::Start => return Some(Vec::new()),
                Change::Move(place) => Event::Move(Some(step.mover), point(place)?),
                Change::Swap => Event::SwapPieces,
                Change::SwapSides => Event::SwapSides,
                Change::Edit { side, cells } => {
                    let mut points: Vec<Point> = cells.iter().map(point).collect::<Option<_>>()?;
                    points.sort_unstable();
                    points.dedup();
                    Event::Setup(*side, points)
                }
                Change::Turn(side) => Event::Turn(*side),
                Change::Out { side, why } => Event::Out(Some(*side), *why),
            }])
        };
        let mut transcript = Transcript::new(Kind::Hex, board.size() as u64);
        transcript.names = Side::BOTH.map(|side| self.name_of(side).into());
        transcript.has_swap_rule = self.has_swap_rule();
        add_steps(self, transcript, events_of)
    }
}
