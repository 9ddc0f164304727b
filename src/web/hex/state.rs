//! This page's own part of the state, and how actions change it.

use serde::{Deserialize, Serialize};

use super::{Action, State, text};
use crate::hex::game::{Change, Game, Place};
use crate::hex::{Board, Level, Side, Spot};
use crate::web::shell::bots::{BotAction, Bots, Opponents, Task};
use crate::web::shell::{Arrival, Document, Saved, Touch};
use crate::worker::{Advice, HexQuestion, Question, hex_cell};
use crate::{Cell, Rect};

#[derive(Default)]
pub struct Hex {
    pub settings: Settings,
    pub bots: Bots,
    /// Whether the stroke that is being drawn has changed anything yet.
    stroke_has_begun: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub editing: bool,
    /// Whose stones the editor places, or `None` to erase.
    pub brush: Option<Side>,
    pub contest_coordinates: bool,
    pub groups: bool,
    pub bridges: bool,
    pub paused: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            editing: false,
            brush: Some(Side::First),
            contest_coordinates: false,
            groups: true,
            bridges: true,
            paused: false,
        }
    }
}

#[derive(Clone)]
pub enum OwnAction {
    New(Box<Game>),
    /// A new game from a position, with the same players.
    SetUp(Board),
    /// The same board again, with the sides exchanged.
    Rematch,
    Swap,
    Turn(Side),
    Seat(Side, Option<Level>),
    Set(Settings),
    Bots(BotAction),
}

impl From<OwnAction> for Action {
    fn from(action: OwnAction) -> Self {
        Self::Own(action)
    }
}

impl State {
    pub fn board(&self) -> &Board {
        &self.game().position().board
    }

    pub fn spot(&self, cell: Cell) -> Option<Spot> {
        self.board().at(cell.y as i64 + 1, cell.x as i64 + 1)
    }

    pub fn name(&self, spot: Spot) -> String {
        if self.page.settings.contest_coordinates {
            format!("{:?}", self.board().row_and_column(spot))
        } else {
            self.board().name(spot)
        }
    }

    pub fn fit(&self) {
        self.view.fit(Rect::spanning(
            Cell::default(),
            hex_cell(self.board(), self.board().spots().end - 1),
        ));
    }

    pub fn apply_own(&mut self, action: OwnAction) {
        let (swap, seats) = (self.game().has_swap_rule(), self.game().seats);
        match action {
            OwnAction::Set(settings) => self.page.settings = settings,
            OwnAction::Bots(action) => self.apply_to_bots(action),
            _ if !self.is_ready() => {}
            OwnAction::New(game) => self.start(*game),
            OwnAction::SetUp(board) => self.start(Game::new(&board, false, seats)),
            OwnAction::Rematch => self.start(Game::new(
                &self.game().blank().position().board,
                swap,
                seats.exchanged(),
            )),
            OwnAction::Swap if self.game().may_swap() && !self.is_left_to_a_bot() => {
                self.make(Change::Swap, false)
            }
            OwnAction::Turn(side) if side != self.game().position().turn => {
                self.make(Change::Turn(side), false)
            }
            OwnAction::Swap | OwnAction::Turn(_) => {}
            OwnAction::Seat(side, level) => {
                self.document.game.seats.set_bot(side, level);
                self.page.bots.paused = false;
                self.document.changes += 1;
            }
        }
    }

    fn start(&mut self, game: Game) {
        self.arrive(Document::kept(game), Arrival::Fresh);
        (
            self.page.settings.editing,
            self.page.bots.paused,
            self.popup,
        ) = (false, false, None);
        self.announce();
    }

    pub fn touch(&mut self, touch: Touch) {
        let Settings { editing, brush, .. } = self.page.settings;
        match touch {
            Touch::Stroke { cells, first } if editing => self.edit(&cells, brush, first),
            Touch::Erase(cell) if editing => self.edit(&[cell], None, true),
            Touch::Activate { cell, unsure } if editing && self.confirms(cell, unsure) => {
                self.edit(&[cell], brush, true)
            }
            Touch::Activate { .. } if editing => {}
            Touch::Activate { cell, unsure } if let Some(spot) = self.spot(cell) => {
                match self.board().owner(spot) {
                    _ if self.game().position().winner.is_some() => {
                        self.remark(text::game_is_over())
                    }
                    Some(owner) => self.remark(text::occupied(self.name(spot), text::side(owner))),
                    None if self.is_left_to_a_bot() || !self.confirms(cell, unsure) => {}
                    None => self.play(spot),
                }
            }
            _ => {}
        }
    }

    fn play(&mut self, spot: Spot) {
        self.make(Change::Move(Place::of(self.board(), spot)), false);
    }

    fn edit(&mut self, cells: &[Cell], brush: Option<Side>, first: bool) {
        let changed = cells
            .iter()
            .filter_map(|&cell| self.spot(cell))
            .filter(|&spot| self.board().owner(spot) != brush);
        let mut places: Vec<_> = changed.map(|spot| Place::of(self.board(), spot)).collect();
        places.dedup();
        let continues = self.page.stroke_has_begun && !first;
        self.page.stroke_has_begun = continues || !places.is_empty();
        if !places.is_empty() {
            self.make(
                Change::Edit {
                    side: brush,
                    cells: places,
                },
                continues,
            );
        }
    }

    fn make(&mut self, change: Change, continues: bool) {
        let made = match change {
            Change::Edit { side, cells } if continues => {
                self.document.game.extend_stroke(side, cells)
            }
            change => self.document.game.make(change),
        };
        if made.is_err() {
            return self.report(text::history_is_full());
        }
        self.page.bots.paused = false;
        self.note_edit();
        self.announce();
    }

    pub fn show(&mut self, step: usize) {
        if step != self.game().shown() {
            let step = self.game().history().at_depth(step);
            self.document.game.show(step);
            self.document.changes += 1;
            self.page.bots.paused = true;
            self.game()
                .last_cell()
                .inspect(|&cell| self.view.reveal(cell));
            self.announce();
        }
    }

    fn announce(&mut self) {
        let status = self.game().position().winner.map_or(
            text::to_move(text::side(self.game().position().turn)),
            |side| text::wins(text::side(side)),
        );
        self.announcement = format!("{}. {status}.", self.describe_step(self.game().shown()));
    }

    /// Steps count from 1.
    pub fn describe_step(&self, step: usize) -> String {
        let step = self
            .game()
            .history()
            .step(self.game().history().at_depth(step));
        let mover = text::side(step.mover);
        match &step.change {
            Change::Start => text::new_game().into(),
            Change::Move(place) => format!(
                "{mover} {}",
                place
                    .spot(self.board())
                    .map(|spot| self.name(spot))
                    .unwrap_or_default()
            ),
            Change::Swap => text::swaps(mover),
            Change::Edit {
                side: Some(side),
                cells: places,
            } => text::placed(text::stones(places.len() as u64), text::side(*side)),
            Change::Edit {
                side: None,
                cells: places,
            } => text::erased(text::stones(places.len() as u64)),
            Change::Turn(side) => text::to_move(text::side(*side)),
        }
    }
}

impl Opponents for Hex {
    fn bots(&self) -> &Bots {
        &self.bots
    }

    fn bots_mut(&mut self) -> &mut Bots {
        &mut self.bots
    }

    fn wrap(action: BotAction) -> OwnAction {
        OwnAction::Bots(action)
    }

    fn is_live(state: &State) -> bool {
        !state.page.settings.editing && state.game().position().winner.is_none()
    }

    fn is_bots_turn(state: &State) -> bool {
        state
            .game()
            .seats
            .bot(state.game().position().turn)
            .is_some()
    }

    fn question(state: &mut State, task: Task, seed: u64) -> Option<String> {
        let (game, side) = (state.game(), state.game().position().turn);
        let question = HexQuestion {
            board: state.board().to_string(),
            side,
            level: game.seats.bot(side).filter(|_| task == Task::Move),
            may_be_swapped: game.may_be_swapped(),
            may_swap: game.may_swap(),
            seed,
            milliseconds: task.milliseconds(),
        };
        Some(question.to_text())
    }

    fn play(state: &mut State, advice: &Advice) {
        if advice.swaps {
            state.make(Change::Swap, false);
            state.remark(state.describe_step(state.game().shown()));
        } else if let Some(spot) = advice.moves().next().and_then(|cell| state.spot(cell)) {
            state.play(spot);
        }
        state
            .game()
            .last_cell()
            .inspect(|&cell| state.view.reveal(cell));
    }
}
