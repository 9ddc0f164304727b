//! A game in words: its players, cells, moves and steps, and how it stands.

use super::PageRules;
use crate::play::history::StepId;
use crate::play::{Deed, Ending, Exit, Game, Move, Outcome, Rules, SeatNumber};
use crate::text::{self, grouped};
use crate::worker::protocol::Advice;
use crate::{Cell, Player};

const WINNERS_NAMED: usize = 3;
/// On a larger board, a player counts from the first stone.
const LARGEST_COUNTED_FROM_CORNER: u64 = 1000;
/// The first stone is looked for in so many steps.
const STEPS_TO_FIRST_STONE: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellNames {
    /// As x and y.
    Numbers,
    /// Such as h8, where the board is small enough, and on a huge one from the first stone.
    Letters,
    /// From 1, as the Hex contest has it.
    RowAndColumn,
}

#[derive(Clone, Copy)]
pub struct Names<'a, R: PageRules> {
    pub game: &'a Game<R>,
    pub cells: CellNames,
    /// The seat of whoever reads, if they have one alone.
    pub own_seat: Option<SeatNumber>,
}

/// How a square board's axes are labelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axes {
    Numbers,
    Letters,
    /// This cell is (0, 0).
    From(Cell),
    /// A huge board has none until its first stone.
    None,
}

/// What is said over a board on which no move can follow.
pub struct Banner {
    /// Whose stone stands before the sentence.
    pub player: Option<Player>,
    /// Why a win has no row or chain to show for it.
    pub reason: Option<String>,
    pub sentence: String,
    /// What has come of the variation or the edited position that is shown.
    pub aside: Option<String>,
}

pub fn name_in<R: PageRules>(game: &Game<R>, player: Player) -> String {
    match game.teams() {
        Some(_) => text::team(player),
        None => name_of_seat_in(game, game.side_of(player).number()),
    }
}

pub fn name_of_seat_in<R: PageRules>(game: &Game<R>, seat: SeatNumber) -> String {
    let is_unnamed = game.seats.name(seat).trim().is_empty();
    let of_bot = name_of_bot_in(game, seat).filter(|_| is_unnamed);
    of_bot.unwrap_or_else(|| text::name_of_seat(game, seat, R::default_name))
}

/// What the button for a move without a cell says.
pub fn offer_of(action: Move, rules: impl Rules) -> &'static str {
    match action {
        Move::AddTwo => text::add_two(),
        Move::Pass => text::pass(),
        _ if rules.has_swap2() => text::take_black(),
        _ => text::swap(),
    }
}

/// Bots of one level are told apart by their seats' numbers.
fn name_of_bot_in<R: PageRules>(game: &Game<R>, seat: SeatNumber) -> Option<String> {
    let level = game.seats.bot(seat)?;
    let name = R::character(level)?.name();
    let mut others = game.seats.numbers().filter(|&other| other != seat);
    Some(
        if others.any(|other| game.seats.bot(other) == Some(level)) {
            format!("{name}\u{a0}{seat}")
        } else {
            name.into()
        },
    )
}

impl<R: PageRules> Names<'_, R> {
    pub fn player(&self, player: Player) -> String {
        name_in(self.game, player)
    }

    pub fn seat(&self, seat: SeatNumber) -> String {
        name_of_seat_in(self.game, seat)
    }

    fn is_unnamed_reader(&self, seat: SeatNumber) -> bool {
        self.own_seat == Some(seat) && self.game.seats.name(seat).trim().is_empty()
    }

    /// For a list, where whoever reads need not have a name.
    pub fn listed_seat(&self, seat: SeatNumber) -> String {
        if self.is_unnamed_reader(seat) {
            return text::you_in_a_list().into();
        }
        self.seat(seat)
    }

    pub fn listed_player(&self, player: Player) -> String {
        match self.game.teams() {
            Some(_) => self.player(player),
            None => self.listed_seat(self.game.side_of(player).number()),
        }
    }

    pub fn listed_maker_of(&self, step: StepId, player: Player) -> String {
        let seat = self.game.seat_that_made(step);
        seat.map_or_else(|| self.player(player), |seat| self.listed_seat(seat))
    }

    /// For a sentence in the third person, which may be about whoever reads.
    fn told_seat(&self, seat: SeatNumber) -> String {
        if self.is_unnamed_reader(seat) {
            return text::with_you(self.seat(seat));
        }
        self.seat(seat)
    }

    pub fn told_player(&self, player: Player) -> String {
        match self.game.teams() {
            Some(_) if self.own_player() == Some(player) => text::with_you(self.player(player)),
            Some(_) => self.player(player),
            None => self.told_seat(self.game.side_of(player).number()),
        }
    }

    pub fn told_maker_of(&self, step: StepId, player: Player) -> String {
        let seat = self.game.seat_that_made(step);
        seat.map_or_else(|| self.player(player), |seat| self.told_seat(seat))
    }

    pub fn own_player(&self) -> Option<Player> {
        self.game.player_at(self.own_seat?)
    }

    pub fn whose_turn(&self) -> String {
        if self.own_seat == Some(self.game.seat_to_move()) {
            return text::your_turn().into();
        }
        text::to_move(self.mover())
    }

    pub fn who_has_won(&self, winner: Player) -> String {
        match (self.own_player() == Some(winner), self.game.teams()) {
            (true, None) => text::you_won().into(),
            (true, Some(_)) => text::your_team_won().into(),
            (false, _) => text::wins(self.player(winner)),
        }
    }

    /// The first letter of a seat's name, or else its number.
    pub fn initial(&self, seat: SeatNumber) -> String {
        let first = self.game.seats.name(seat).trim().chars().next();
        first.map_or_else(|| seat.to_string(), String::from)
    }

    /// Whoever makes the next move. A member of a team is named with it.
    pub fn mover(&self) -> String {
        let name = self.seat(self.game.seat_to_move());
        match self.game.teams() {
            Some(_) => text::member_of(name, self.player(self.game.turn())),
            None => name,
        }
    }

    /// Whoever made a step that has placed this player's stone.
    pub fn maker_of(&self, step: StepId, player: Player) -> String {
        let seat = self.game.seat_that_made(step);
        seat.map_or_else(|| self.player(player), |seat| self.seat(seat))
    }

    pub fn cell(&self, cell: Cell) -> String {
        match self.cells {
            CellNames::RowAndColumn => format!("({}, {})", cell.y + 1, cell.x + 1),
            _ if let Axes::From(origin) = self.axes() => {
                format!(
                    "({}, {})",
                    text::offset(cell.x, origin.x),
                    text::offset(cell.y, origin.y)
                )
            }
            _ => self.lettered(cell).unwrap_or_else(|| cell.to_string()),
        }
    }

    pub fn axes(&self) -> Axes {
        if self.lettered(Cell::default()).is_some() {
            return Axes::Letters;
        }
        if self.cells != CellNames::Letters
            || self.game.rules().size() <= LARGEST_COUNTED_FROM_CORNER
        {
            return Axes::Numbers;
        }
        let history = self.game.history();
        let mut first_steps = history.on_from(StepId::ROOT).take(STEPS_TO_FIRST_STONE);
        match first_steps.find_map(|id| history.step(id).stone()) {
            Some((_, first)) => Axes::From(first),
            None if self.game.is_blank() => Axes::None,
            None => Axes::Numbers,
        }
    }

    /// Such as h8, if cells are named so.
    pub fn lettered(&self, cell: Cell) -> Option<String> {
        self.game
            .rules()
            .cell_name(cell)
            .filter(|_| self.cells == CellNames::Letters)
    }

    pub fn of_move(&self, action: Move) -> String {
        let name = match action {
            Move::Stone(x, y) => self.cell(Cell::new(x, y)),
            Move::Swap if !self.game.rules().has_swap2() => text::swap_move().into(),
            _ => offer_of(action, self.game.rules()).into(),
        };
        // A line of text must not break inside it.
        name.replace(' ', "\u{a0}")
    }

    pub fn line(&self, line: &[Move]) -> String {
        Vec::from_iter(line.iter().map(|&action| self.of_move(action))).join(" ")
    }

    pub fn hint(&self, advice: &Advice) -> String {
        let name = |&action: &Move| {
            action
                .cell()
                .map_or_else(|| self.of_move(action), |cell| self.cell(cell))
        };
        let names = Vec::from_iter(advice.moves.iter().map(name));
        match names.first() {
            Some(best) if advice.is_win && advice.moves[0].cell().is_some() => {
                text::hint_wins(best)
            }
            _ => text::hint_best(names.join(" · ")),
        }
    }

    pub fn step(&self, id: StepId) -> String {
        let step = self.game.history().step(id);
        let is_own = self.own_seat.is_some() && self.own_seat == self.game.seat_that_made(id);
        match (step.deed, step.stone()) {
            (Deed::SwapSides, _) if is_own && step.rules.has_swap2() => {
                text::you_take_black().into()
            }
            (Deed::AddTwo, _) if is_own => text::you_add_two().into(),
            (Deed::Pass, _) if is_own => text::you_pass().into(),
            (Deed::Swap, Some((player, _))) => text::swaps(self.maker_of(id, player)),
            (_, Some((player, cell))) => {
                format!("{} {}", self.maker_of(id, player), self.cell(cell))
            }
            (Deed::SwapSides, _) if step.rules.has_swap2() => {
                text::takes_black(self.maker_of(id, step.turn))
            }
            (Deed::AddTwo, _) => text::adds_two(self.maker_of(id, step.turn)),
            (Deed::Pass, _) => text::passes_turn(self.maker_of(id, step.turn)),
            (Deed::SwapSides, _) => text::sides_swapped().into(),
            (Deed::Turn(player), _) => text::to_move(R::default_name(player)),
            (Deed::Exit(player, exit), _) => text::exit(&self.player(player), exit),
            (Deed::Draw, _) => text::draw().into(),
            (Deed::New, _) if id == StepId::ROOT || step.edits.len() == 1 => {
                text::new_game().into()
            }
            _ => R::describe_edit(self.game, id),
        }
    }

    /// The shown step, and whose turn it is or how the game has ended.
    pub fn announcement(&self) -> String {
        let step = self.step(self.game.history().shown());
        match self.banner() {
            Some(Banner {
                sentence,
                aside: Some(aside),
                ..
            }) => format!("{step}. {aside}. {sentence}."),
            Some(Banner { sentence, .. }) if sentence == step => format!("{step}."),
            Some(Banner { sentence, .. }) => format!("{step}. {sentence}."),
            None => format!("{step}. {}.", self.whose_turn()),
        }
    }

    /// `None` while a move can follow the shown step.
    pub fn banner(&self) -> Option<Banner> {
        if !self.game.is_over() {
            return None;
        }
        let aside = self.aside();
        Some(match (self.game.outcome(), &self.game.shown().outcome) {
            (Some(outcome), _) => Banner {
                aside,
                ..self.banner_of(outcome)
            },
            (None, Some(_)) => Banner::plain(aside.unwrap_or_default()),
            (None, None) => self.banner_of_position(),
        })
    }

    /// What the shown step has come to, where that is not the game's outcome.
    fn aside(&self) -> Option<String> {
        let Some(outcome_here) = self.game.shown().outcome.as_deref() else {
            let has_winners = self.game.standings().winner_count() > 0;
            return has_winners.then(|| text::stones_win(self.first_winners()));
        };
        (Some(outcome_here) != self.game.outcome()).then(|| match outcome_here.winner() {
            Some(winner) => text::would_win(self.player(winner)),
            None => text::would_be_drawn().into(),
        })
    }

    fn first_winners(&self) -> String {
        let named = self.game.standings().winners().iter().take(WINNERS_NAMED);
        text::listed(named.map(|&winner| self.player(winner)))
    }

    fn banner_of(&self, outcome: &Outcome) -> Banner {
        let sentence = match (outcome.winner(), outcome.ending) {
            (Some(winner), _) => self.who_has_won(winner),
            (None, Ending::FullBoard) => text::board_is_full().into(),
            (None, _) => text::draw().into(),
        };
        let reason = match outcome.ending {
            Ending::Exit(player, Exit::Fouled) if let Some(foul) = self.foul_on_show() => {
                Some(format!("{}: {foul}", text::fouls(self.player(player))))
            }
            Ending::Exit(player, exit) => Some(text::exit(&self.player(player), exit)),
            Ending::Declared if self.game.shown().deed == Deed::Pass => {
                Some(text::both_passed().into())
            }
            _ => self.final_count(),
        };
        Banner {
            player: outcome.winner(),
            reason,
            sentence,
            aside: None,
        }
    }

    fn foul_on_show(&self) -> Option<&'static str> {
        let (player, cell) = self.game.shown().stone()?;
        R::foul_at(self.game, player, cell)
    }

    /// Why the game has its outcome. `None` where the result says it all.
    pub fn why_it_ended(&self) -> Option<String> {
        let outcome = self.game.outcome()?;
        match outcome.ending {
            Ending::Stones => Some(R::what_has_won(self.game, &|cell| self.cell(cell))),
            _ => self.banner_of(outcome).reason,
        }
    }

    /// Why a game that has reached its last stone has these places.
    pub fn final_count(&self) -> Option<String> {
        let outcome = self
            .game
            .outcome()
            .filter(|outcome| outcome.ending == Ending::Points)?;
        let standings = self.game.played_standings();
        let points = outcome
            .places
            .iter()
            .filter_map(|placing| standings.points_of(placing.player));
        Some(text::rows_have_decided(
            Vec::from_iter(points.map(grouped)).join(" – "),
        ))
    }

    /// For a position that was set up, which has winners and no outcome.
    fn banner_of_position(&self) -> Banner {
        let standings = self.game.standings();
        let names = self.first_winners();
        match standings.winner_count() {
            0 => Banner::plain(text::board_is_full().into()),
            1 => Banner {
                player: standings.winners().first().copied(),
                ..Banner::plain(text::wins(names))
            },
            2..=WINNERS_NAMED => Banner::plain(text::winners(names)),
            count => Banner::plain(text::winners_and_others(
                names,
                grouped((count - WINNERS_NAMED) as u64),
            )),
        }
    }
}

impl Banner {
    fn plain(sentence: String) -> Self {
        Self {
            player: None,
            reason: None,
            sentence,
            aside: None,
        }
    }
}
