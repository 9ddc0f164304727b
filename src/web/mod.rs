//! The pages in a browser. This draws the models of `app` and carries out their effects, and holds
//! no rule of its own.

mod browser;
mod filotto;
mod hex;
mod labels;
mod live;
mod review;
mod runtime;
mod shell;
mod viewport;
mod widgets;

use web_sys::HtmlCanvasElement;
use yew::Html;

use crate::Player;
use crate::app::{GamePage, Model, Page};
use viewport::Frame;

/// How a page looks.
trait PageView: Page {
    /// Its components find the model with [`runtime::use_app`].
    fn view() -> Html;
    fn paint(frame: &Frame, model: &Model<Self>);
    /// A picture of the whole document, whatever is in view.
    fn whole_picture(_: &Model<Self>) -> Option<HtmlCanvasElement> {
        None
    }
}

/// How a page with a game looks.
trait GameView: PageView + GamePage {
    /// A player's stone.
    fn chip(model: &Model<Self>, player: Player) -> Html;
    /// For CSS.
    fn colour_of(model: &Model<Self>, player: Player) -> String;
    /// What a player must do to win, if that is not the same for all.
    fn goal_of(_: &Model<Self>, _: Player) -> Option<&'static str> {
        None
    }
}

/// Opens the Filotto page in the document.
pub fn start_filotto() {
    runtime::start::<crate::app::filotto::Filotto>();
}

/// Opens the Hex page in the document.
pub fn start_hex() {
    runtime::start::<crate::app::hex::Hex>();
}

/// Opens the Labels page in the document.
pub fn start_labels() {
    labels::add_font();
    runtime::start::<crate::app::labels::Labels>();
}
