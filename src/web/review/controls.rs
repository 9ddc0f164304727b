//! What the rest of a page has of the review, the variations and other programs' notations.

use yew::prelude::*;

use super::send;
use crate::app::review::{ReviewAction, THINKING_TIMES};
use crate::app::{Action, Document, FileAction};
use crate::notation::Notation;
use crate::play::history::StepId;
use crate::review::Mark;
use crate::text;
use crate::web::runtime::{App, use_app};
use crate::web::shell::ExportRow;
use crate::web::widgets::{Choice, Field, Icon, Select, SmallButton, ToolButton};
use crate::web::{GameView, browser};

/// It also names the mark's colour.
pub(super) fn class_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Inaccuracy => "inaccuracy",
        Mark::Blunder => "blunder",
        Mark::MissedWin => "missed-win",
    }
}

pub(super) fn symbol(mark: Mark) -> Html {
    html! {
        <span class={classes!("symbol", class_of(mark))} role="img" aria-label={text::review::mark(mark)}>
            { text::review::symbol(mark) }
        </span>
    }
}

#[derive(Properties, PartialEq)]
pub struct MoveMarkProps {
    pub step: StepId,
}

/// For a row of the move list.
#[component]
pub fn MoveMark<P: GameView>(props: &MoveMarkProps) -> Html {
    let app = use_app::<P>();
    let mark = app
        .model()
        .mistake_at(props.step)
        .map(|mistake| mistake.mark);
    mark.map(symbol).unwrap_or_default()
}

/// There is none while the review is open.
#[component]
pub fn ReviewButton<P: GameView>() -> Html {
    let app = use_app::<P>();
    html! {
        if !app.model().reviewer().is_open {
            <SmallButton label={text::review()} onclick={send(&app, ReviewAction::Start)} />
        }
    }
}

/// Under the move list.
#[component]
pub fn VariationTools<P: GameView>() -> Html {
    let app = use_app::<P>();
    let model = app.model();
    let is_in_variation = !model.is_on_main_line();
    let delete = app.filter_callback(|()| {
        let is_sure = browser::confirm(text::really_delete_variation());
        is_sure.then(|| Action::Page(P::review_action(ReviewAction::DeleteVariation)))
    });
    // While it is offered over the board, and during a live game, it is not offered here.
    let offers_review =
        !model.document().is_blank() && !model.is_live() && P::mover(&model).is_some();
    html! {
        <div class="button-row variation-tools">
            if offers_review {
                <ReviewButton<P> />
            }
            if is_in_variation {
                <SmallButton label={text::main_line()} onclick={send(&app, ReviewAction::ToMainLine)} />
                <SmallButton label={text::promote()} onclick={send(&app, ReviewAction::Promote)} />
            }
            if model.may_delete_variation() {
                <ToolButton icon={Icon::Trash} label={text::delete_variation()} onclick={delete} />
            }
        </div>
    }
}

pub(super) fn thinking_time<P: GameView>(app: &App<P>) -> Html {
    let choices = THINKING_TIMES.map(|time| Choice::new(time, text::review::seconds(time)));
    let value = u64::from(app.model().reviewer().options.thinking_ms());
    let onchoose = app.callback(|time: u64| {
        Action::Page(P::review_action(ReviewAction::SetThinkingTime(time as u32)))
    });
    html! { <Select choices={Vec::from(choices)} {value} {onchoose} /> }
}

/// For the form of a new game, since it is the bots' time too.
#[component]
pub fn ThinkingTimeField<P: GameView>() -> Html {
    let app = use_app::<P>();
    html! { <Field label={text::thinking_time()}>{ thinking_time(&app) }</Field> }
}

/// Share's rows for the notations that can hold the game.
#[component]
pub fn NotationRows<P: GameView>() -> Html {
    let app = use_app::<P>();
    let row = |(notation, written): (Notation, String)| {
        let copy = app.callback(move |()| FileAction::Copy(written.clone()));
        let (label, about, onclick) = match notation {
            Notation::Sgf => (
                text::export_sgf(),
                text::about_sgf(),
                app.callback(|()| Action::Page(P::export_sgf_action())),
            ),
            Notation::MoveList => (text::copy_moves(), text::about_copied_moves(), copy),
            Notation::HexWorld => (text::copy_hexworld(), text::about_hexworld(), copy),
        };
        html! { <ExportRow {label} {about} {onclick} /> }
    };
    let notations = app.model().notations();
    notations.into_iter().map(row).collect()
}
