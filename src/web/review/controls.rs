//! What the rest of a page has of the review, the variations and other programs' notations.

use yew::prelude::*;

use super::send;
use crate::app::game::{GameAction, notations};
use crate::app::review::{self, ReviewAction, THINKING_TIMES};
use crate::app::{Action, FileAction};
use crate::notation::Notation;
use crate::review::Mark;
use crate::text;
use crate::web::shell::export_row;
use crate::web::widgets::{Choice, Field, Icon, Select, ToolButton, small_button};
use crate::web::{GameApp, GameView, browser};

/// It also names the mark's colour.
pub(super) fn class_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Inaccuracy => "inaccuracy",
        Mark::Blunder => "blunder",
        Mark::MissedWin => "missed-win",
    }
}

pub fn symbol(mark: Mark) -> Html {
    html! {
        <span
            class={classes!("symbol", class_of(mark))}
            role="img"
            aria-label={text::review::mark(mark)}
        >
            { text::review::symbol(mark) }
        </span>
    }
}

/// There is none while the review is open.
pub fn review_button<S: GameView>(app: &GameApp<S>) -> Html {
    html! {
        if !app.model().page.reviewer.is_open() {
            { small_button(text::review(), false, send(app, ReviewAction::Start)) }
        }
    }
}

/// Under the move list.
pub fn variation_tools<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let history = model.document().history();
    let is_in_variation = !history.is_on_main_line();
    let delete = app.filter_callback(|()| {
        let is_sure = browser::confirm(text::really_delete_variation());
        is_sure.then(|| ReviewAction::DeleteVariation.into())
    });
    // While it is offered over the board, and during a live game, it is not offered here.
    let offers_review = !model.document().is_blank()
        && !model.control().is_live()
        && model.control().mover().is_some();
    html! {
        <div class="button-row variation-tools">
            if offers_review {
                { review_button(app) }
            }
            if is_in_variation {
                { small_button(text::main_line(), false, send(app, ReviewAction::ToMainLine)) }
                { small_button(text::promote(), false, send(app, ReviewAction::Promote)) }
            }
            if history.shows_variation() {
                <ToolButton icon={Icon::Trash} label={text::delete_variation()} onclick={delete} />
            }
        </div>
    }
}

pub(super) fn thinking_time<S: GameView>(app: &GameApp<S>) -> Html {
    let choices = THINKING_TIMES.map(|time| Choice::new(time, text::review::seconds(time)));
    let value = u64::from(app.model().page.reviewer.options().thinking_ms());
    let onchoose =
        app.callback(|time: u64| ReviewAction::Set(review::Choice::ThinkingTime(time as u32)));
    html! { <Select choices={Vec::from(choices)} {value} {onchoose} /> }
}

/// For the form of a new game, since it is the bots' time too.
pub fn thinking_time_field<S: GameView>(app: &GameApp<S>) -> Html {
    html! { <Field label={text::thinking_time()}>{ thinking_time(app) }</Field> }
}

/// Share's rows for the notations that can hold the game.
pub fn notation_rows<S: GameView>(app: &GameApp<S>) -> Html {
    let row = |(notation, written): (Notation, String)| {
        let copy = app.callback(move |()| FileAction::Copy(written.clone()));
        let (label, about, onclick) = match notation {
            Notation::Sgf => (
                text::export_sgf(),
                text::about_sgf(),
                app.callback(|()| Action::Page(GameAction::ExportSgf)),
            ),
            Notation::MoveList => (text::copy_moves(), text::about_copied_moves(), copy),
            Notation::HexWorld => (text::copy_hexworld(), text::about_hexworld(), copy),
        };
        export_row(label, about, onclick)
    };
    let written = notations(&app.model().shell);
    written.into_iter().map(row).collect()
}
