//! This page's own part of the state, and how actions change it.

use serde::{Deserialize, Serialize};

use super::{Action, State, text};
use crate::hex::game::{Game, Step};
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
        let (swap, [first, second]) = (self.game().record.swap, self.game().record.bots);
        match action {
            OwnAction::Set(settings) => self.page.settings = settings,
            OwnAction::Bots(action) => self.apply_to_bots(action),
            _ if !self.is_ready() => {}
            OwnAction::New(game) => self.start(*game),
            OwnAction::SetUp(board) => self.start(Game::new(&board, false, [first, second])),
            OwnAction::Rematch => self.start(Game::new(
                &self.game().blank().position().board,
                swap,
                [second, first],
            )),
            OwnAction::Swap if self.game().may_swap() && !self.is_left_to_a_bot() => {
                self.make(Step::Swap, false)
            }
            OwnAction::Turn(side) if side != self.game().position().turn => {
                self.make(Step::Turn(side), false)
            }
            OwnAction::Swap | OwnAction::Turn(_) => {}
            OwnAction::Seat(side, level) => {
                (
                    self.document.game.record.bots[side as usize],
                    self.page.bots.paused,
                ) = (level, false);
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
                    _ if self.game().winner().is_some() => self.remark(text::game_is_over()),
                    Some(owner) => self.remark(text::occupied(self.name(spot), text::side(owner))),
                    None if self.is_left_to_a_bot() || !self.confirms(cell, unsure) => {}
                    None => self.play(spot),
                }
            }
            _ => {}
        }
    }

    fn play(&mut self, spot: Spot) {
        self.make(Step::Move(self.game().position().place(spot)), false);
    }

    fn edit(&mut self, cells: &[Cell], brush: Option<Side>, first: bool) {
        let changed = cells
            .iter()
            .filter_map(|&cell| self.spot(cell))
            .filter(|&spot| self.board().owner(spot) != brush);
        let mut places: Vec<_> = changed
            .map(|spot| self.game().position().place(spot))
            .collect();
        places.dedup();
        let continues = self.page.stroke_has_begun && !first;
        self.page.stroke_has_begun = continues || !places.is_empty();
        if !places.is_empty() {
            self.make(Step::Edit(brush, places), continues);
        }
    }

    fn make(&mut self, step: Step, continues: bool) {
        let cut_off = self.game().long_future(Game::show);
        if !self.document.game.make(step, continues) {
            return self.report(text::history_is_full());
        }
        self.page.bots.paused = false;
        self.note_edit(cut_off);
        self.announce();
    }

    pub fn show(&mut self, step: usize) {
        if step != self.game().shown() {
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
        let status = self.game().winner().map_or(
            text::to_move(text::side(self.game().position().turn)),
            |side| text::wins(text::side(side)),
        );
        self.announcement = format!("{}. {status}.", self.describe_step(self.game().shown()));
    }

    /// Steps count from 1.
    pub fn describe_step(&self, step: usize) -> String {
        let Some(index) = step.checked_sub(1) else {
            return text::new_game().into();
        };
        let mover = text::side(self.game().mover_of(index));
        match &self.game().history().steps()[index] {
            Step::Move(place) => format!(
                "{mover} {}",
                self.game()
                    .position()
                    .spot(*place)
                    .map(|spot| self.name(spot))
                    .unwrap_or_default()
            ),
            Step::Swap => text::swaps(mover),
            Step::Edit(Some(side), places) => {
                text::placed(text::stones(places.len() as u64), text::side(*side))
            }
            Step::Edit(None, places) => text::erased(text::stones(places.len() as u64)),
            Step::Turn(side) => text::to_move(text::side(*side)),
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
        !state.page.settings.editing && state.game().winner().is_none()
    }

    fn is_bots_turn(state: &State) -> bool {
        state.game().record.bots[state.game().position().turn as usize].is_some()
    }

    fn question(state: &mut State, task: Task, seed: u64) -> Option<String> {
        let (game, side) = (state.game(), state.game().position().turn);
        let question = HexQuestion {
            board: state.board().to_string(),
            side,
            level: game.record.bots[side as usize].filter(|_| task == Task::Move),
            may_be_swapped: game.record.swap && game.shown() == 0,
            may_swap: game.may_swap(),
            seed,
            milliseconds: task.milliseconds(),
        };
        Some(question.to_text())
    }

    fn play(state: &mut State, advice: &Advice) {
        if advice.swaps {
            state.make(Step::Swap, false);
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
