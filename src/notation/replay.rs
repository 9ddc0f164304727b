//! Making a game from a transcript, which is also how its moves are checked.

use super::transcript::{DRAW, Entry, Event, Place, RESULT};
use super::{Error, Heading, Kind, Remark, Transcript};
use crate::hex::Side;
use crate::play::history::record::MAX_NAME_LENGTH;
use crate::play::history::{MAX_STEPS, StepId};
use crate::play::{Deed, Game, Illegal, Move, Outcome, Point, Rules, Terms};

const LONGEST_RULES_NAME: usize = 40;

/// The transcript must be of these rules' kind. It may get more remarks.
pub fn replay<R>(transcript: &mut Transcript) -> Result<Game<R>, Error>
where
    R: Rules + TryFrom<Heading, Error = Error>,
{
    let replayed = replay_as_told(transcript);
    let Some(guess) = &transcript.guess else {
        return replayed;
    };
    let fits = |game: &Game<R>| {
        let history = game.history();
        let has_row = !game.rules().winners(game.position()).is_empty();
        let has_played_on = history.ids().any(|id| history.step(id).played_on);
        (has_row || !guess.needs_row) && (guess.may_play_on || !has_played_on)
    };
    replayed.ok().filter(fits).ok_or(guess.refusal.clone())
}

fn replay_as_told<R>(transcript: &mut Transcript) -> Result<Game<R>, Error>
where
    R: Rules + TryFrom<Heading, Error = Error>,
{
    let rules = R::try_from(Heading {
        kind: transcript.kind,
        size: transcript.size,
        row_rule: transcript.row_rule,
        // The game's own rule is the mirrored swap. After an exchange of colours it has no part.
        has_swap_rule: transcript.has_swap_rule && !transcript.swaps_sides(),
    })?;
    let mut game = Game::new(rules, Terms::default());
    let steps = play_entries(&mut game, transcript)?;
    let main_end = transcript.main_line().count().checked_sub(1);
    game.go_to(main_end.map_or(StepId::ROOT, |index| steps[index]));
    settle_result(&mut game, transcript);
    let end = game.history().shown();
    if end == StepId::ROOT {
        game.history_mut().forget_played();
    } else {
        game.history_mut().mark_as_played(end);
    }
    take_names(&mut game, transcript);
    let history = game.history();
    if history.back_from(end).any(|id| history.step(id).played_on)
        && transcript.other_rules.is_none()
    {
        transcript.remarks.push(Remark::PlayedOn);
    }

    game.notes.steps_brought = history.step_count();
    game.notes.facts.clone_from(&transcript.facts);
    game.notes.add(StepId::ROOT, &transcript.first_note);
    for (entry, step) in transcript.entries.iter().zip(steps) {
        game.notes.add(step, &entry.note);
    }
    Ok(game)
}

fn take_names<R: Rules>(game: &mut Game<R>, transcript: &mut Transcript) {
    let cut = |name: &String, length| String::from_iter(name.chars().take(length));
    let other_rules = transcript.other_rules.as_ref();
    game.terms.other_rules = other_rules.map(|name| cut(name, LONGEST_RULES_NAME));
    for (side, name) in Side::BOTH.into_iter().zip(&transcript.names) {
        game.seats.seat_mut(side.player().number()).name = cut(name, MAX_NAME_LENGTH);
    }
    if transcript
        .names
        .iter()
        .any(|name| name.chars().count() > MAX_NAME_LENGTH)
    {
        transcript.remarks.push(Remark::NameCut);
    }
}

/// Returns the step that each entry has led to.
fn play_entries<R: Rules>(
    game: &mut Game<R>,
    transcript: &mut Transcript,
) -> Result<Vec<StepId>, Error> {
    let mut steps: Vec<StepId> = Vec::new();
    let mut left_out = 0;
    let mut passes = 0;
    for entry in &transcript.entries {
        game.go_to(entry.parent.map_or(StepId::ROOT, |parent| steps[parent]));
        passes +=
            usize::from(matches!(entry.event, Event::Pass(_)) && game.check(Move::Pass).is_err());
        if matches!(entry.event, Event::Setup(..)) || may_be_overruled(game, transcript.kind) {
            play(game, transcript.kind, entry)?;
        } else {
            left_out += usize::from(entry.event.is_move());
        }
        if transcript.kind == Kind::Hex && game.history().step_count() > MAX_STEPS {
            return Err(Error::TooLong(MAX_STEPS));
        }
        steps.push(game.history().shown());
    }
    let remarks = &mut transcript.remarks;
    remarks.extend((left_out > 0).then_some(Remark::MovesAfterEnd(left_out)));
    remarks.extend((passes > 0).then_some(Remark::Passes(passes)));
    Ok(steps)
}

/// Whether the game may have gone on, or ended otherwise. Under other rules a row may be no win,
/// but a chain always is.
fn may_be_overruled<R: Rules>(game: &Game<R>, kind: Kind) -> bool {
    let is_settled = game.standings().is_decided() || game.shown().deed == Deed::Pass;
    !game.is_over() || (kind == Kind::Gomoku && !is_settled)
}

fn play<R: Rules>(game: &mut Game<R>, kind: Kind, entry: &Entry) -> Result<(), Error> {
    let rules = game.rules();
    let place = entry.place;
    let off_board = |point| Error::OffBoard(place, quoted(point, place));
    let cell_at = |point| rules.cell_at(point).ok_or_else(|| off_board(point));
    let misplaced_swap = Err(Error::MisplacedSwap(place));
    match entry.event {
        Event::Setup(side, ref points) => {
            for &point in points {
                game.set_owner(cell_at(point)?, side.map(Side::player));
            }
            game.end_step();
        }
        Event::Move(side, point) => {
            let cell = cell_at(point)?;
            game.give_turn(side.map_or(game.turn(), Side::player));
            if game.is_over() {
                game.play_on();
            }
            match game.try_out(cell.into()) {
                Ok(()) => {}
                Err(Illegal::Foul) => game.commit_foul(cell),
                Err(_) => return Err(Error::Occupied(place, quoted(point, place))),
            }
        }
        Event::SwapPieces => game.try_out(Move::Swap).or(misplaced_swap)?,
        Event::SwapSides if kind == Kind::Hex && game.situation().steps_made == 1 => {
            game.declare(Deed::SwapSides);
        }
        Event::SwapSides => return misplaced_swap,
        Event::Draw => game.declare(Deed::Draw),
        Event::Turn(side) => game.give_turn(side.player()),
        Event::Pass(_) if game.try_out(Move::Pass).is_ok() => {}
        Event::Pass(_) => game.give_turn(rules.after(game.turn())),
        Event::Out(side, exit) => _ = game.put_out(side.map_or(game.turn(), Side::player), exit),
    }
    Ok(())
}

/// Gives the main line, whose end is shown, the record's result, or else remarks on that.
fn settle_result<R: Rules>(game: &mut Game<R>, transcript: &mut Transcript) {
    let (deed, winner) = match (transcript.loser, transcript.fact(RESULT)) {
        (Some((loser, exit)), _) => (
            Deed::Exit(loser.player(), exit),
            Some(loser.other().player()),
        ),
        (None, Some(DRAW)) => (Deed::Draw, None),
        (None, Some(other)) => return transcript.remarks.push(Remark::NoWinner(other.into())),
        (None, None) => return,
    };
    transcript.remove_fact(RESULT);
    let on_board = game.shown().outcome.as_deref().map(Outcome::winner);
    if on_board == Some(winner) {
        return;
    }
    let is_borne_out = game.standings().winners().first().copied() == winner && winner.is_some();
    if !is_borne_out && !may_be_overruled(game, transcript.kind) {
        return transcript.remarks.push(Remark::ResultIgnored);
    }
    game.declare(deed);
    if on_board.flatten().is_some() && transcript.other_rules.is_none() {
        transcript.remarks.push(Remark::BoardOverruled);
    }
}

/// The point's name for an error. A `.psq` file has no such names, and its line is named instead.
fn quoted(point: Point, place: Place) -> String {
    point
        .name()
        .filter(|_| !matches!(place, Place::Line(_)))
        .unwrap_or_default()
}
