//! What one game's page has that the other's does not.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{CellNames, Control, GameAction, GameChoice, Intent, Mode, Names, PageRules};
use crate::app::review::Options;
use crate::app::storage::NamedText;
use crate::app::viewport::{Camera, Point, Tiling};
use crate::app::work::Work;
use crate::app::{Action, Event, Shell, TextFile, Travel};
use crate::play::Game;
use crate::{Cell, Player};

pub type GameShell<S> = Shell<Game<<S as Specifics>::Rules>>;
pub type GameActionOf<S> = GameAction<<S as Specifics>::Rules, <S as Specifics>::Action>;

/// What has happened in playing or reviewing the game.
pub enum PlayEvent {
    /// A tap on the board is to be a move from now on.
    Playing,
    ReviewOpened,
    /// The shown step may be about to change.
    Leaving,
    /// The stones are others, or the board is.
    BoardChanged,
    /// The shown step is a move that has just been made.
    Moved,
    StoneTapped(Cell),
    Inspected(Cell),
}

/// The type holds those parts, and routes between them and the shell's.
pub trait Specifics: Default + 'static {
    const TILING: Tiling;
    const MAX_FILE_BYTES: usize;
    /// Whether the editor replaces a stone that is in its way.
    const PAINTS_OVER_STONES: bool;

    type Rules: PageRules;
    type Choice: GameChoice<Rules = Self::Rules>;
    type Action;
    type Settings: Clone + Default + PartialEq + Serialize + DeserializeOwned;

    fn intent(action: &Self::Action) -> Intent;
    /// Returns what is left for the rest of the page to do.
    fn update(
        &mut self,
        shell: &mut GameShell<Self>,
        action: Self::Action,
        may_assist: bool,
    ) -> Option<GameActionOf<Self>>;
    /// Takes the events that are no part of playing, and those of the library after the rest of the page.
    fn on(&mut self, shell: &mut GameShell<Self>, event: Event, cells: CellNames);
    fn on_play(&mut self, shell: &mut GameShell<Self>, event: PlayEvent);
    fn refresh(&mut self, shell: &mut GameShell<Self>, cells: CellNames);

    /// What must be done before a bot or a review may start.
    fn urgent_work(&mut self, _: &mut GameShell<Self>, _: CellNames) -> Work {
        Ok(())
    }

    fn other_work(&mut self, _: &mut GameShell<Self>) -> Work {
        Ok(())
    }

    fn is_changing_game(&self) -> bool {
        false
    }

    /// Why the game has no room for so many more edits and stones, if it has none.
    fn why_full(game: &Game<Self::Rules>, edits: usize, stones: usize) -> Option<String>;

    /// Whose stones Edit mode places, or `None` if it erases.
    fn brush(&self, rules: Self::Rules) -> Option<Player>;

    fn mode(&self, shell: &GameShell<Self>) -> Mode;
    /// Whether the page is laid out for studying a position, and not for playing.
    fn is_studying(&self) -> bool {
        false
    }

    fn cell_names(&self, options: Options) -> CellNames;
    fn describe_free_cell(
        &self,
        names: Names<Self::Rules>,
        control: Control<Self::Rules>,
        cell: Cell,
    ) -> String;

    fn settings(&self) -> Self::Settings;
    fn restore(&mut self, settings: Self::Settings, texts: &[NamedText]);

    fn texts(&self) -> Vec<NamedText> {
        Vec::new()
    }

    fn claims_json(_: &str) -> bool {
        false
    }

    /// What a link asks for after its `#`, if it is one that only this page knows.
    fn action_for_fragment(_: &str) -> Option<Self::Action> {
        None
    }

    fn action_for_file(&self, shell: &GameShell<Self>, file: TextFile) -> GameActionOf<Self>;
    fn action_for_key(
        &self,
        shell: &GameShell<Self>,
        key: &str,
    ) -> Option<Action<GameActionOf<Self>>>;

    fn action_for_stepping(&self, travel: Travel) -> Action<GameActionOf<Self>> {
        travel.into()
    }

    fn takes_strokes_off_the_board() -> bool {
        false
    }

    fn zoom_target(_: &Game<Self::Rules>, _: &Camera, _: Point) -> Option<Cell> {
        None
    }
}
