//! The model of the Hex page.

mod document;
mod play;

use serde::{Deserialize, Serialize};

use super::bots::{BotAction, Bots};
use super::library::Arrival;
use super::live::{Intent, ListedStatus, Live, LiveAction};
use super::review::{self, ReviewAction, Reviewer};
use super::storage::{DocumentId, NamedText};
use super::viewport::Tiling;
use super::{BoardInput, Document, Page, SessionState, TextFile};
use crate::app::work::Work;
use crate::hex::game::{Game, Seats};
use crate::hex::{Board, Level, Side, Spot};
use crate::notation::has_signature;
use crate::play::TimeControl;
use crate::text;
use crate::worker::protocol::SearchResult;
use crate::{Cell, Rect};

pub type Model = super::Model<Hex>;
pub type Action = super::Action<Hex>;

#[derive(Default)]
pub struct Hex {
    pub settings: Settings,
    pub bots: Bots,
    reviewer: Reviewer<Game>,
    live: Live<Game>,
    /// Whether the stroke that is being drawn has changed anything yet.
    has_stroke_begun: bool,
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
    /// It is only stored here. The bots have the value that counts.
    paused: bool,
    /// So are these, which the reviewer has.
    #[serde(skip_serializing_if = "review::Options::is_default")]
    review: review::Options,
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
            review: review::Options::default(),
        }
    }
}

pub enum HexAction {
    Game(GameAction),
    Bots(BotAction),
    Review(ReviewAction),
    SetEditing(bool),
    SetBrush(Option<Side>),
    ToggleGroups,
    ToggleBridges,
    ToggleContestCoordinates,
    ExportPosition,
    ExportSgf,
}

impl HexAction {
    fn intent(&self) -> Intent {
        match self {
            Self::Game(GameAction::Rematch | GameAction::GiveTurn(_) | GameAction::Seat(..)) => {
                Intent::Alter
            }
            Self::Bots(_) | Self::ToggleBridges => Intent::Assist,
            Self::Review(action) => action.intent(),
            Self::SetEditing(true) => Intent::Study,
            _ => Intent::Harmless,
        }
    }
}

pub enum GameAction {
    New {
        board: Box<Board>,
        has_swap_rule: bool,
        seats: Seats,
        time_control: Option<TimeControl>,
    },
    /// The same board again, with the sides exchanged.
    Rematch,
    Swap,
    Resign,
    GiveTurn(Side),
    /// Gives a side to a bot, or else to a person.
    Seat(Side, Option<Level>),
}

impl From<HexAction> for Action {
    fn from(action: HexAction) -> Self {
        Self::Page(action)
    }
}

impl From<GameAction> for Action {
    fn from(action: GameAction) -> Self {
        Self::Page(HexAction::Game(action))
    }
}

impl Page for Hex {
    const FORMAT: &str = crate::hex::game::FORMAT;
    const TILING: Tiling = Tiling::Hexagons;
    const MAX_FILE_BYTES: usize = 5_000_000;

    type Document = Game;
    type Action = HexAction;

    fn update(model: &mut Model, action: HexAction) {
        if !model.admit(action.intent()) {
            return;
        }
        let settings = &mut model.page.settings;
        match action {
            HexAction::Game(action) => model.unless_busy(|model| model.update_game(action)),
            HexAction::Bots(action) => model.update_bots(action),
            HexAction::Review(action) => model.update_review(action),
            HexAction::ExportSgf => model.download_sgf(),
            HexAction::SetEditing(editing) => settings.editing = editing,
            HexAction::SetBrush(brush) => settings.brush = brush,
            HexAction::ToggleGroups => settings.groups = !settings.groups,
            HexAction::ToggleBridges => settings.bridges = !settings.bridges,
            HexAction::ToggleContestCoordinates => {
                settings.contest_coordinates = !settings.contest_coordinates;
            }
            HexAction::ExportPosition => {
                let rows = model.board().to_string().replace('/', "\n") + "\n";
                model.download_as("txt", "text/plain", &rows);
            }
        }
    }

    fn on_board(model: &mut Model, input: BoardInput) {
        if model.is_live() {
            model.on_board_at_table(input);
        } else if model.page.settings.editing {
            model.on_board_in_edit(input);
        } else if let BoardInput::Activate { cell, is_imprecise } = input {
            model.tap_in_play(cell, is_imprecise);
        }
    }

    /// A position as HexLib takes it, or else another program's record.
    fn on_file(model: &mut Model, file: TextFile) {
        match file.text.parse::<Board>() {
            Ok(board) => model.unless_busy(|model| {
                model.open_brought(Game::new(&board, false, model.document().seats));
                model.start_playing();
            }),
            Err(_) if has_signature(&file.text) || !is_meant_as_position(&file.text) => {
                model.open_notation(&file)
            }
            Err(error) => model.report(text::cannot_open(text::hex::bad_position(error))),
        }
    }

    fn on_size_corrected(model: &mut Model, size: u64) {
        model.correct_size(size);
    }

    fn on_search_result(model: &mut Model, result: SearchResult) {
        model.take_search_result(result);
    }

    fn on_live(model: &mut Model, action: LiveAction) {
        model.update_live(action);
    }

    fn has_invitation(model: &Model) -> bool {
        model.is_at_unfinished_table()
    }

    fn listed_status(&self, id: &DocumentId) -> Option<ListedStatus> {
        self.live.listed_status(id)
    }

    fn on_arrival(model: &mut Model, arrival: Arrival) {
        model.close_review();
        model.page.bots.on_arrival(arrival);
        if arrival == Arrival::Chosen || model.is_live() {
            model.page.settings.editing = false;
        }
        model.view.set_side(model.board().size() as u64);
        if !model.restore_view(arrival) {
            Self::fit(model);
        }
    }

    fn on_step_shown(model: &mut Model) {
        model.page.bots.is_paused = true;
        model.page.has_stroke_begun = false;
        model.reveal_last_move();
        model.announce_step();
    }

    fn before_undo(model: &mut Model) {
        model.unmark_game_taken_back();
    }

    fn after_update(model: &mut Model) {
        // A cell's x and y are the contest's column and row, and today's boards are its mirror image.
        model
            .view
            .set_mirrored(!model.page.settings.contest_coordinates);
        model.refresh_game_page();
    }

    fn fit(model: &mut Model) {
        let last = model.board().size() as u64 - 1;
        model
            .view
            .fit(Rect::spanning(Cell::default(), Cell::new(last, last)));
    }

    fn stop(model: &mut Model) {
        model.page.bots.stop();
        model.stop_review();
    }

    fn work(model: &mut Model) -> Work {
        model.prepare_search()?;
        model.advance_review()
    }

    fn action_for_key(model: &Model, key: &str) -> Option<Action> {
        Some(match key {
            "h" => HexAction::Bots(BotAction::ToggleHint).into(),
            "e" => HexAction::SetEditing(!model.page.settings.editing).into(),
            "s" => GameAction::Swap.into(),
            key => HexAction::Review(model.review_action_for_key(key)?).into(),
        })
    }

    fn prefers_stepping(&self) -> bool {
        self.reviewer.is_open
    }

    fn name_of_cell(model: &Model, cell: Cell) -> String {
        let spot = model.board().spot_of(cell);
        spot.map(|spot| model.name_of(spot)).unwrap_or_default()
    }

    fn contents_of_cell(model: &Model, cell: Cell) -> String {
        let board = model.board();
        let owner = board.spot_of(cell).and_then(|spot| board.owner(spot));
        owner.map_or(text::free_cell().into(), |side| model.name_of_side(side))
    }

    fn takes_strokes(model: &Model, from: Option<Cell>) -> bool {
        model.page.settings.editing && from.is_some()
    }
}

/// Whether its first line is only a size, or only stones and dots.
fn is_meant_as_position(text: &str) -> bool {
    let first_line = text.trim_start().lines().next().unwrap_or_default().trim();
    first_line.parse::<u64>().is_ok()
        || first_line
            .chars()
            .all(|symbol| "xXoO./ \t".contains(symbol))
}

impl SessionState for Hex {
    type Settings = Settings;

    fn settings(&self) -> Settings {
        Settings {
            paused: self.bots.is_paused,
            review: self.reviewer.options,
            ..self.settings
        }
    }

    fn restore(&mut self, settings: Settings, _: &[NamedText]) {
        self.settings = settings;
        self.bots.is_paused = settings.paused;
        self.reviewer.options = settings.review;
    }
}

impl Model {
    pub fn board(&self) -> &Board {
        &self.document().position().board
    }

    /// Its player's name, or else its colour.
    pub fn name_of_side(&self, side: Side) -> String {
        match self.document().name_of(side) {
            "" => text::hex::side(side).into(),
            name => name.into(),
        }
    }

    pub fn name_of(&self, spot: Spot) -> String {
        if self.page.settings.contest_coordinates {
            let (row, column) = self.board().row_and_column(spot);
            format!("({row}, {column})")
        } else {
            self.board().name(spot)
        }
    }

    /// Whether a side must join the left and right edges, as the board lies on the screen.
    pub fn goes_across(&self, side: Side) -> bool {
        let orientation = self.view.camera().orientation();
        let first_goes_across = orientation.is_mirrored == orientation.is_turned;
        (side == Side::First) == first_goes_across
    }

    pub fn describe_goal(&self, side: Side) -> &'static str {
        if self.goes_across(side) {
            text::left_to_right()
        } else {
            text::top_to_bottom()
        }
    }

    /// Whose stone a tap would place.
    pub fn next_stone(&self) -> Option<Side> {
        let position = self.document().position();
        if self.page.settings.editing {
            self.page.settings.brush
        } else if self.is_live() {
            self.is_own_turn().then_some(position.turn)
        } else {
            position.winner.is_none().then_some(position.turn)
        }
    }

    fn reveal_last_move(&mut self) {
        if let Some(cell) = self.document().last_move() {
            self.view.reveal(cell);
        }
    }
}
