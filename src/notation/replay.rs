//! Making a game from a transcript, which is also how its moves are checked.

use super::transcript::{DRAW, Event, Place, Point, RESULT};
use super::{Error, Remark, Transcript};
use crate::filotto::{self, StepKind};
use crate::hex::game::{Change, Seats};
use crate::hex::{self, Side};
use crate::play::history::record::MAX_NAME_LENGTH;
use crate::play::history::{MAX_STEPS, Notes, StepId};
use crate::play::{Contest, Exit};
use crate::review::Reviewable;
use crate::script::ScriptTarget;
use crate::{Cell, Rules};

const GOMOKU_ROW: u64 = 5;
const LONGEST_RULES_NAME: usize = 40;

/// Why an event was not played.
enum Refusal {
    OffBoard(Point),
    Occupied(Point),
    MisplacedSwap,
    GameIsOver,
    HistoryIsFull,
}

/// A game that takes a transcript's events.
trait Replayed: Reviewable + Contest {
    fn go_to(&mut self, step: StepId);
    fn notes_mut(&mut self) -> &mut Notes;
    fn play(&mut self, event: &Event) -> Result<(), Refusal>;
    /// Makes the record's result the game's, where the board does not already show it.
    fn impose_loss(&mut self, loser: Side, exit: Exit);
}

fn replay<G: Replayed>(mut game: G, transcript: &mut Transcript) -> Result<G, Error> {
    let steps = play_entries(&mut game, transcript)?;
    let main_end = transcript.main_line().count().checked_sub(1);
    game.go_to(main_end.map_or(StepId::ROOT, |index| steps[index]));
    settle_result(&mut game, transcript);
    let end = game.tree().shown();
    if end != StepId::ROOT {
        game.tree_mut().mark_as_played(end);
    }
    game.terms_mut().other_rules = transcript
        .other_rules
        .as_ref()
        .map(|name| name.chars().take(LONGEST_RULES_NAME).collect());
    if transcript
        .names
        .iter()
        .any(|name| name.chars().count() > MAX_NAME_LENGTH)
    {
        transcript.remarks.push(Remark::NameCut);
    }

    let step_count = game.tree().step_count();
    let notes = game.notes_mut();
    notes.steps_brought = step_count;
    notes.facts.clone_from(&transcript.facts);
    notes.add(StepId::ROOT, &transcript.first_note);
    for (entry, step) in transcript.entries.iter().zip(steps) {
        notes.add(step, &entry.note);
    }
    Ok(game)
}

/// Returns the step that each entry has led to.
fn play_entries(
    game: &mut impl Replayed,
    transcript: &mut Transcript,
) -> Result<Vec<StepId>, Error> {
    let mut steps: Vec<StepId> = Vec::new();
    let mut left_out = 0;
    let mut passes = 0;
    for entry in &transcript.entries {
        game.go_to(entry.parent.map_or(StepId::ROOT, |parent| steps[parent]));
        passes += usize::from(entry.event == Event::Pass);
        match game.play(&entry.event) {
            Ok(()) => {}
            Err(Refusal::GameIsOver) => {
                left_out += match &entry.event {
                    Event::Setup(_, points) => points.len(),
                    event => event.is_move().into(),
                };
            }
            Err(Refusal::OffBoard(point)) => {
                return Err(Error::OffBoard(entry.place, quoted(point, entry.place)));
            }
            Err(Refusal::Occupied(point)) => {
                return Err(Error::Occupied(entry.place, quoted(point, entry.place)));
            }
            Err(Refusal::MisplacedSwap) => return Err(Error::MisplacedSwap(entry.place)),
            Err(Refusal::HistoryIsFull) => return Err(Error::TooLong(MAX_STEPS)),
        }
        steps.push(game.tree().shown());
    }
    let remarks = &mut transcript.remarks;
    remarks.extend((left_out > 0).then_some(Remark::MovesAfterEnd(left_out)));
    remarks.extend((passes > 0).then_some(Remark::Passes(passes)));
    Ok(steps)
}

/// Gives the main line, whose end is shown, the record's result, or else remarks on that.
fn settle_result(game: &mut impl Replayed, transcript: &mut Transcript) {
    let leader_on_board = game.standings().leader();
    if let Some((loser, exit)) = transcript.loser
        && leader_on_board != Some(loser.other().player())
    {
        game.impose_loss(loser, exit);
        if game.standings().leader() != Some(loser.other().player()) {
            transcript.remarks.push(Remark::ResultIgnored);
        } else if leader_on_board.is_some() && transcript.other_rules.is_none() {
            transcript.remarks.push(Remark::BoardOverruled);
        }
    }
    let is_drawn = game.is_over() && leader_on_board.is_none();
    let unshown = transcript
        .fact(RESULT)
        .filter(|&result| !is_drawn || result != DRAW);
    let remark = unshown.map(|result| Remark::NoWinner(result.into()));
    transcript.remarks.extend(remark);
}

/// The point's name for an error. A `.psq` file has no such names, and its line is named instead.
fn quoted(point: Point, place: Place) -> String {
    point
        .name()
        .filter(|_| !matches!(place, Place::Line(_)))
        .unwrap_or_default()
}

fn name_of(transcript: &Transcript, side: Side) -> String {
    transcript.names[side as usize]
        .chars()
        .take(MAX_NAME_LENGTH)
        .collect()
}

pub fn gomoku(transcript: &mut Transcript) -> Result<filotto::Game, Error> {
    let replayed = replay_gomoku(transcript);
    let Some(guess) = &transcript.guess else {
        return replayed;
    };
    let fits = |game: &filotto::Game| {
        let history = game.history();
        let has_row = !game.board().winners().is_empty();
        let has_played_on = history.ids().any(|id| history.step(id).played_on);
        (has_row || !guess.needs_row) && (guess.may_play_on || !has_played_on)
    };
    replayed.ok().filter(fits).ok_or(guess.refusal.clone())
}

fn replay_gomoku(transcript: &mut Transcript) -> Result<filotto::Game, Error> {
    let size = transcript.size;
    let rules = Rules::new(size, 2, GOMOKU_ROW).or(Err(Error::Size {
        size,
        most: u64::MAX,
    }))?;
    let mut game = filotto::Game::new(rules);
    for side in Side::BOTH {
        game.seats.seat_mut(side.player()).name = name_of(transcript, side);
    }
    let game = replay(game, transcript)?;
    let has_played_on = game
        .history()
        .main_line()
        .iter()
        .any(|&step| game.history().step(step).played_on);
    if has_played_on && transcript.other_rules.is_none() {
        transcript.remarks.push(Remark::PlayedOn);
    }
    Ok(game)
}

pub fn hex(transcript: &mut Transcript) -> Result<hex::game::Game, Error> {
    let size = transcript.size;
    let board = usize::try_from(size).ok().and_then(hex::Board::new);
    let board = board.ok_or(Error::Size {
        size,
        most: hex::MAX_SIZE as u64,
    })?;
    // The game's own rule is the mirrored swap. After an exchange of colours it has no part.
    let has_swap_rule = transcript.has_swap_rule && !transcript.swaps_sides();
    let mut game = hex::game::Game::new(&board, has_swap_rule, Seats::default());
    for side in Side::BOTH {
        game.set_name(side, name_of(transcript, side));
    }
    replay(game, transcript)
}

impl Replayed for filotto::Game {
    fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    fn go_to(&mut self, step: StepId) {
        if step != self.history().shown() {
            self.show(step);
            self.settle(usize::MAX);
        }
    }

    fn play(&mut self, event: &Event) -> Result<(), Refusal> {
        let rules = self.rules();
        let cell_at = |point: Point| {
            rules
                .cell(point.letter, point.number)
                .or(Err(Refusal::OffBoard(point)))
        };
        if self.standings().is_settled() {
            return Err(Refusal::GameIsOver);
        }
        match *event {
            Event::Move(side, point) => {
                let cell = cell_at(point)?;
                if let Some(side) = side {
                    self.set_turn(side.player());
                }
                // Under other rules, a game goes on after what is a win here.
                if self.is_over() {
                    self.play_on();
                }
                filotto::Game::play(self, cell).or(Err(Refusal::Occupied(point)))?;
            }
            Event::Setup(side, ref points) => {
                let cells: Vec<Cell> = points
                    .iter()
                    .map(|&point| cell_at(point))
                    .collect::<Result<_, _>>()?;
                self.begin(StepKind::Edit);
                for cell in cells {
                    self.erase(cell);
                    if let Some(side) = side {
                        let _ = self.place(side.player(), cell);
                    }
                }
                self.end_step();
            }
            Event::Turn(side) => self.set_turn(side.player()),
            Event::Pass => self.set_turn(rules.after(self.turn())),
            Event::Out(side, exit) => {
                _ = self.put_out(side.map_or(self.turn(), Side::player), exit)
            }
            Event::SwapPieces | Event::SwapSides => return Err(Refusal::MisplacedSwap),
        }
        Ok(())
    }

    fn impose_loss(&mut self, loser: Side, exit: Exit) {
        self.push_exit(loser.player(), exit);
        self.begin(StepKind::Edit);
    }
}

impl Replayed for hex::game::Game {
    fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    fn go_to(&mut self, step: StepId) {
        self.show(step);
    }

    fn play(&mut self, event: &Event) -> Result<(), Refusal> {
        let position = self.position().clone();
        let board = &position.board;
        let spot_at = |point: Point| {
            board
                .spot_at_letter_and_number(point.letter, point.number)
                .ok_or(Refusal::OffBoard(point))
        };
        let place_at = |point| Ok(hex::game::Place::of(board, spot_at(point)?));
        if position.winner.is_some() && !matches!(event, Event::Setup(..)) {
            return Err(Refusal::GameIsOver);
        }
        let mut changes = Vec::new();
        match *event {
            Event::Move(_, point) if board.owner(spot_at(point)?).is_some() => {
                return Err(Refusal::Occupied(point));
            }
            Event::Move(side, point) => {
                changes.extend(side.filter(|&side| side != position.turn).map(Change::Turn));
                changes.push(Change::Move(place_at(point)?));
            }
            Event::SwapSides if self.history().depth(self.history().shown()) != 1 => {
                return Err(Refusal::MisplacedSwap);
            }
            Event::SwapSides => changes.push(Change::SwapSides),
            Event::SwapPieces => changes.push(Change::Swap),
            Event::Setup(side, ref points) => {
                let cells = points
                    .iter()
                    .map(|&point| place_at(point))
                    .collect::<Result<_, _>>()?;
                changes.push(Change::Edit { side, cells });
            }
            Event::Turn(side) => {
                changes.extend((side != position.turn).then_some(Change::Turn(side)))
            }
            Event::Pass => changes.push(Change::Turn(position.turn.other())),
            Event::Out(side, why) => changes.push(Change::Out {
                side: side.unwrap_or(position.turn),
                why,
            }),
        }
        // All else has been checked.
        changes
            .into_iter()
            .try_for_each(|change| self.make(change))
            .map_err(|refusal| match refusal {
                hex::game::Refusal::Illegal => Refusal::MisplacedSwap,
                hex::game::Refusal::HistoryIsFull => Refusal::HistoryIsFull,
            })
    }

    /// A chain on the board is not overruled.
    fn impose_loss(&mut self, loser: Side, exit: Exit) {
        self.put_out(loser.player(), exit);
    }
}
