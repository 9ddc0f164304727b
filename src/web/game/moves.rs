//! A game's list of moves, and what another program's record says besides them.

use yew::prelude::*;

use crate::play::history::StepId;
use crate::play::{Game, Proxy, Rules};
use crate::text;
use crate::web::review::{symbol, variation_tools};
use crate::web::shell::step_list;
use crate::web::{GameApp, GameModel, GameView};

pub fn move_list<S: GameView>(app: &GameApp<S>) -> Html {
    let notes = record_notes(app.model().document());
    html! { <>{ step_list(app, row) }{ notes }{ variation_tools(app) }</> }
}

fn row<S: GameView>(model: &GameModel<S>, step: StepId) -> Html {
    let game = model.document();
    let proxy = game.terms.proxy_of(step).map(|proxy| match proxy {
        Proxy::StandIn => text::by_a_stand_in(),
        Proxy::NewLink => text::by_new_link(),
    });
    html! {
        <>
            { S::describe_step(model, step) }
            if let Some(proxy) = proxy {
                <small class="soft">{ proxy }</small>
            }
            { model.page.reviewer.mistake_at(step).map(|mistake| symbol(mistake.mark)) }
            if game.notes.at(step).is_some_and(|note| !note.comment.is_empty()) {
                <span class="comment-sign" role="img" aria-label={text::has_comment()} />
            }
        </>
    }
}

/// The record's facts, and its comment on the shown position.
fn record_notes(game: &Game<impl Rules>) -> Html {
    let facts = text::records::facts(&game.notes);
    let note = game.notes.at(game.history().shown());
    let summary = Vec::from_iter(facts.iter().map(|&(_, fact)| fact)).join(" · ");
    html! {
        <>
            <div class="comment" role="status">{ note.map(|note| note.comment.clone()) }</div>
            if !facts.is_empty() {
                <details class="facts">
                    <summary title={text::about_this_game()}>{ summary }</summary>
                    for (name, fact) in facts {
                        <p><b>{ name }</b>{ " " }{ fact }</p>
                    }
                </details>
            }
        </>
    }
}
