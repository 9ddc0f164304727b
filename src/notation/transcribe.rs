//! Telling a game as a transcript, for the notations to write.

use super::transcript::{DRAW, Event, Place, RESULT};
use super::{Error, Kind, Transcript};
use crate::Player;
use crate::filotto::row_rule::LARGEST_FOR_RENJU;
use crate::filotto::{RowRule, Variant};
use crate::hex::{self, Hex, Side};
use crate::play::history::StepId;
use crate::play::{Deed, Edit, Ending, Exit, Game, Outcome, Point, Rules};
use crate::sorting::distinct;

/// No notation is offered for a game with more steps or edits.
pub const MAX_EVENTS: usize = 10_000;
const GOMOKU_ROW: u64 = 5;

/// A game's rules, as far as the notations can name them.
#[derive(Clone, Copy)]
pub struct Heading {
    pub(super) kind: Kind,
    pub(super) size: u64,
    pub(super) has_swap_rule: bool,
    pub(super) row_rule: RowRule,
}

impl TryFrom<Heading> for Variant {
    type Error = Error;

    fn try_from(Heading { size, row_rule, .. }: Heading) -> Result<Self, Error> {
        let shape = crate::Rules::new(size, 2, GOMOKU_ROW).ok();
        let rules = shape.and_then(|shape| Self::new(shape, row_rule, false).ok());
        rules.ok_or(Error::Size {
            size,
            most: LARGEST_FOR_RENJU,
        })
    }
}

impl TryFrom<Variant> for Heading {
    type Error = Error;

    fn try_from(
        Variant {
            shape, row_rule, ..
        }: Variant,
    ) -> Result<Self, Error> {
        if (shape.players(), shape.win_length()) != (2, GOMOKU_ROW) {
            return Err(Error::NoGame);
        }
        Ok(Self {
            kind: Kind::Gomoku,
            size: shape.size(),
            has_swap_rule: false,
            row_rule,
        })
    }
}

impl TryFrom<Heading> for Hex {
    type Error = Error;

    fn try_from(
        Heading {
            size,
            has_swap_rule,
            ..
        }: Heading,
    ) -> Result<Self, Error> {
        let most = hex::MAX_SIZE as u64;
        Self::new(size, has_swap_rule).ok_or(Error::Size { size, most })
    }
}

impl From<Hex> for Heading {
    fn from(rules: Hex) -> Self {
        Self {
            kind: Kind::Hex,
            size: rules.size(),
            has_swap_rule: rules.has_swap_rule,
            row_rule: RowRule::Freestyle,
        }
    }
}

/// It has every step that is not deleted, and first those that lead to `end`. `None` if it is no
/// game that the notations know.
pub(super) fn transcribe<R: Rules + TryInto<Heading>>(
    game: &Game<R>,
    end: StepId,
) -> Option<Transcript> {
    let history = game.history();
    if history.step_count().max(game.log().edit_count()) > MAX_EVENTS {
        return None;
    }
    let heading: Heading = history.step(StepId::ROOT).rules.try_into().ok()?;
    let mut transcript = Transcript::new(heading.kind, heading.size);
    transcript.has_swap_rule = heading.has_swap_rule;
    transcript.row_rule = heading.row_rule;
    transcript.names = Side::BOTH.map(|side| names_of(game, side.player()));
    transcript.other_rules.clone_from(&game.terms.other_rules);
    transcript.facts.clone_from(&game.notes.facts);
    if let Some(outcome) = game.outcome() {
        add_result(outcome, &mut transcript);
    }

    let first_line = history.line_to(end);
    let mut to_add = vec![(StepId::ROOT, None)];
    while let Some((step, mut parent)) = to_add.pop() {
        for event in events_of(game, step)? {
            parent = Some(transcript.add(parent, event, Place::Setup));
        }
        if let Some(note) = game.notes.at(step) {
            transcript.note_after(parent).extend(note);
        }
        if let Some(proxy) = game.terms.proxy_of(step) {
            transcript.note_after(parent).add_comment(proxy.comment());
        }
        // What follows the first line's end would read back as a part of it.
        if step != end {
            let is_first = |child: &StepId| first_line.get(history.depth(*child)) == Some(child);
            let (first, others): (Vec<StepId>, Vec<StepId>) =
                history.children(step).partition(is_first);
            let children = first.into_iter().chain(others);
            to_add.extend(children.rev().map(|child| (child, parent)));
        }
    }
    Some(transcript)
}

/// The notations have one name for each side, so a team's are joined.
fn names_of(game: &Game<impl Rules>, player: Player) -> String {
    let names = game
        .seats_of(player)
        .into_iter()
        .map(|seat| game.seats.name(seat).trim());
    Vec::from_iter(names.filter(|name| !name.is_empty())).join(" & ")
}

fn add_result(outcome: &Outcome, transcript: &mut Transcript) {
    transcript.remove_fact(RESULT);
    let exit = match outcome.ending {
        Ending::Exit(_, exit) => exit,
        _ => Exit::Forfeited,
    };
    match outcome.winner() {
        Some(winner) => transcript.loser = Some((Side::of(winner).other(), exit)),
        None => transcript.add_fact(RESULT, DRAW),
    }
}

/// `None` if the step starts another board.
fn events_of<R: Rules>(game: &Game<R>, id: StepId) -> Option<Vec<Event>> {
    let step = game.history().step(id);
    let event = match step.deed {
        Deed::Move => {
            let (player, cell) = step.stone()?;
            Event::Move(Some(Side::of(player)), step.rules.point_of(cell))
        }
        Deed::Swap => Event::SwapPieces,
        // A record of swap2 has only the stones, and who has ended with which colour.
        Deed::SwapSides | Deed::AddTwo if step.rules.has_swap2() => return Some(Vec::new()),
        Deed::SwapSides | Deed::AddTwo => Event::SwapSides,
        Deed::Pass => Event::Pass(Some(Side::of(step.made()?.0))),
        Deed::Turn(player) => Event::Turn(Side::of(player)),
        Deed::Exit(player, exit) => Event::Out(Some(Side::of(player)), exit),
        Deed::Draw => Event::Draw,
        Deed::New | Deed::Edit | Deed::Script => return setup_events_of(game, id),
    };
    Some(vec![event])
}

fn setup_events_of<R: Rules>(game: &Game<R>, id: StepId) -> Option<Vec<Event>> {
    let step = game.history().step(id);
    let mut owners: Vec<(Point, Option<Side>)> = Vec::new();
    for edit in game.edits_of(id).skip(usize::from(id == StepId::ROOT)) {
        let (cell, owner) = match edit {
            Edit::Create(_) => return None,
            Edit::Place(player, cell) => (cell, Some(Side::of(player))),
            Edit::Erase(_, cell) => (cell, None),
        };
        owners.push((step.rules.point_of(cell), owner));
    }
    let edited = distinct(owners.iter().map(|&(point, _)| point));
    let mut last_owners = vec![None; edited.len()];
    for (point, owner) in owners {
        last_owners[edited.partition_point(|&earlier| earlier < point)] = owner;
    }
    let setup_of = |side: Option<Side>| {
        let of_side = edited
            .iter()
            .zip(&last_owners)
            .filter(|&(_, &owner)| owner == side);
        let points = Vec::from_iter(of_side.map(|(&point, _)| point));
        (!points.is_empty()).then_some(Event::Setup(side, points))
    };
    let sides = [None, Some(Side::First), Some(Side::Second)];
    let mut events = Vec::from_iter(sides.into_iter().filter_map(setup_of));
    if !events.is_empty() {
        events.push(Event::Turn(Side::of(step.turn)));
    }
    Some(events)
}
