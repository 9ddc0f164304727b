//! The pages in a browser. This draws the models of `app` and carries out their effects, and holds
//! no rule of its own.

mod browser;
mod filotto;
mod game;
mod hex;
mod labels;
mod live;
mod puzzles;
mod review;
mod room;
mod runtime;
mod shell;
mod viewport;
mod widgets;

use web_sys::HtmlCanvasElement;
use yew::{Html, UseStateHandle};

use crate::Player;
use crate::app::game::{Form, GamePage, Specifics};
use crate::app::{Model, Page};
use crate::play::history::StepId;
use runtime::App;
use viewport::Frame;

type GameApp<S> = App<GamePage<S>>;
type GameModel<S> = Model<GamePage<S>>;

/// How a page looks.
trait PageView: Page {
    /// A page that has none leaves the code for their network and their sounds out.
    const HAS_GAMES: bool = false;

    fn view(app: &App<Self>) -> Html;
    fn paint(frame: &Frame, model: &Model<Self>);

    /// Makes a file into one of plain text, if it has to be. An error is a reason to show.
    async fn convert(_: &web_sys::File, _text: &str) -> Result<Option<web_sys::File>, String> {
        Ok(None)
    }

    /// A picture of the whole document, whatever is in view.
    fn whole_picture(_: &Model<Self>) -> Option<HtmlCanvasElement> {
        None
    }
}

/// How one game's page looks.
trait GameView: Specifics {
    /// Whether its players may go on after a win.
    const OFFERS_PLAY_ON: bool = false;

    fn view(app: &GameApp<Self>) -> Html;
    fn paint(frame: &Frame, model: &GameModel<Self>);
    /// A player's stone.
    fn chip(model: &GameModel<Self>, player: Player) -> Html;
    /// For CSS.
    fn colour_of(model: &GameModel<Self>, player: Player) -> String;
    /// What a step did, for its row of the move list.
    fn describe_step(model: &GameModel<Self>, step: StepId) -> Html;
    /// How the game is won, in a picture and a few words.
    fn goal(model: &GameModel<Self>) -> Html;

    /// What an opening asks of the mover, or else, with Assist, who is about to win.
    fn prompt(_: &GameModel<Self>) -> Option<String> {
        None
    }

    /// The games to choose from in the form for a new one, and the fields that go under More.
    fn game_fields(form: &UseStateHandle<Form<Self::Choice>>) -> (Html, Html);

    /// What a player must do to win, if that is not the same for all.
    fn goal_of(_: &GameModel<Self>, _: Player) -> Option<&'static str> {
        None
    }
    /// Whether the review's options can give the cells names such as h8.
    fn may_name_cells(_: &GameModel<Self>) -> bool {
        false
    }
}

impl<S: GameView> PageView for GamePage<S> {
    const HAS_GAMES: bool = true;

    fn view(app: &App<Self>) -> Html {
        S::view(app)
    }

    fn paint(frame: &Frame, model: &Model<Self>) {
        S::paint(frame, model);
    }
}

/// Opens the Filotto page in the document.
pub fn start_filotto() {
    runtime::start::<crate::app::filotto::FilottoPage>();
}

/// Opens the Hex page in the document.
pub fn start_hex() {
    runtime::start::<crate::app::hex::HexPage>();
}

/// Opens the Labels page in the document.
pub fn start_labels() {
    labels::add_font();
    runtime::start::<crate::app::labels::Labels>();
}

/// Opens the Puzzles page in the document.
pub fn start_puzzles() {
    runtime::start::<crate::app::puzzles::Puzzles>();
}

/// Opens the Rooms page in the document.
pub fn start_room() {
    room::start();
}
