//! What only the Hex page has: its editor, its highlights and its two ways to name a cell.

mod document;
mod new_game;
mod settings;

pub use new_game::{Choice, new_game};
pub use settings::{Settings, SettingsAction};

use super::game::{
    CellNames, Control, GameAction, GameActionOf, GamePage, GameShell, Intent, LineUp, Mode, Names,
    PlayAction, PlayEvent, Specifics,
};
use super::library::{Arrival, LibraryEvent};
use super::review::Options;
use super::storage::NamedText;
use super::viewport::{Camera, Tiling};
use super::{Event, TextFile};
use crate::hex::{BadPosition, Board, Game, Hex, Side};
use crate::notation::has_signature;
use crate::play::Move;
use crate::play::history::MAX_STEPS;
use crate::{Cell, Player, text};

pub type HexPage = GamePage<Editor>;
pub type Model = super::Model<HexPage>;
pub type Action = super::ActionOf<HexPage>;
type Shell = GameShell<Editor>;

#[derive(Default)]
pub struct Editor {
    pub settings: Settings,
}

pub enum HexAction {
    Set(SettingsAction),
    ExportPosition,
    /// Says why a file is no position.
    Refuse(BadPosition),
}

impl From<HexAction> for Action {
    fn from(action: HexAction) -> Self {
        Self::Page(GameAction::Own(action))
    }
}

impl From<SettingsAction> for Action {
    fn from(action: SettingsAction) -> Self {
        HexAction::Set(action).into()
    }
}

/// Whether a side must join the left and right edges, as the board lies on the screen.
pub fn goes_across(side: Side, camera: &Camera) -> bool {
    let orientation = camera.orientation();
    let first_goes_across = orientation.is_mirrored == orientation.is_turned;
    (side == Side::First) == first_goes_across
}

impl Specifics for Editor {
    const TILING: Tiling = Tiling::Hexagons;
    const MAX_FILE_BYTES: usize = 5_000_000;
    const PAINTS_OVER_STONES: bool = true;

    type Rules = Hex;
    type Choice = Choice;
    type Action = HexAction;
    type Settings = Settings;

    fn intent(action: &HexAction) -> Intent {
        match action {
            HexAction::Set(SettingsAction::ToggleBridges) => Intent::Assist,
            HexAction::Set(SettingsAction::SetEditing(true)) => Intent::Study,
            _ => Intent::Harmless,
        }
    }

    fn update(
        &mut self,
        shell: &mut Shell,
        action: HexAction,
        _: bool,
    ) -> Option<GameActionOf<Self>> {
        match action {
            HexAction::Set(action) => self.settings.update(action),
            HexAction::ExportPosition => {
                let rows = shell.document().position().to_string().replace('/', "\n") + "\n";
                shell.download_as("txt", "text/plain", &rows);
            }
            HexAction::Refuse(error) => shell
                .out
                .report(text::cannot_open(text::hex::bad_position(error))),
        }
        None
    }

    fn on(&mut self, shell: &mut Shell, event: Event, cells: CellNames) {
        match event {
            Event::Fit => shell.view.fit_board(),
            Event::Library(LibraryEvent::Arrived(arrival)) => {
                if arrival == Arrival::Chosen || shell.library.open().id.table().is_some() {
                    self.settings.update(SettingsAction::SetEditing(false));
                }
                if !arrival
                    .bookmark()
                    .view
                    .is_some_and(|saved| shell.view.restore(saved))
                {
                    shell.view.fit_board();
                }
            }
            Event::Library(LibraryEvent::StepShown { .. } | LibraryEvent::Updated) => {
                if let Some((_, cell)) = shell.document().shown().stone() {
                    shell.view.reveal(cell);
                }
                shell.announce_step(cells);
            }
            _ => {}
        }
    }

    fn on_play(&mut self, shell: &mut Shell, event: PlayEvent) {
        match event {
            PlayEvent::Playing => self.settings.update(SettingsAction::SetEditing(false)),
            PlayEvent::BoardChanged => shell.fit_parts_to_board(),
            _ => {}
        }
    }

    fn refresh(&mut self, shell: &mut Shell, _: CellNames) {
        shell.view.set_tight(true);
        // A cell's x and y are the contest's column and row, and today's boards are its mirror image.
        shell.view.set_mirrored(!self.settings.contest_coordinates);
    }

    fn why_full(game: &Game, _: usize, _: usize) -> Option<String> {
        (game.history().step_count() > MAX_STEPS).then(|| text::history_is_full().into())
    }

    fn brush(&self, _: Hex) -> Option<Player> {
        self.settings.brush.map(Side::player)
    }

    fn mode(&self, _: &Shell) -> Mode {
        if self.settings.editing {
            Mode::Edit
        } else {
            Mode::Play
        }
    }

    fn cell_names(&self, _: Options) -> CellNames {
        if self.settings.contest_coordinates {
            CellNames::RowAndColumn
        } else {
            CellNames::Letters
        }
    }

    fn describe_free_cell(&self, _: Names<Hex>, _: Control<Hex>, _: Cell) -> String {
        text::free_cell().into()
    }

    fn settings(&self) -> Settings {
        self.settings
    }

    fn restore(&mut self, settings: Settings, _: &[NamedText]) {
        self.settings = settings;
    }

    /// A position as HexLib takes it, or else another program's record.
    fn action_for_file(&self, shell: &Shell, file: TextFile) -> GameActionOf<Self> {
        match file.text.parse::<Board>() {
            Ok(board) => {
                let line_up = LineUp::of(shell.document());
                let mut game = new_game(Hex::on(&board, false), &line_up);
                game.set_up(&board);
                GameAction::StartFrom(Box::new(game))
            }
            Err(_) if has_signature(&file.text) || !is_meant_as_position(&file.text) => {
                GameAction::OpenRecord(file)
            }
            Err(error) => GameAction::Own(HexAction::Refuse(error)),
        }
    }

    fn action_for_key(&self, shell: &Shell, key: &str) -> Option<Action> {
        match key {
            "e" => Some(SettingsAction::SetEditing(!self.settings.editing).into()),
            "s" => shell
                .document()
                .check(Move::Swap)
                .ok()
                .map(|_| PlayAction::Move(Move::Swap).into()),
            _ => None,
        }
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
