//! What another program's record says besides its moves.

use yew::prelude::*;

use crate::app::Document;
use crate::notation::Transcribable;
use crate::play::history::StepId;
use crate::text;
use crate::web::GameView;
use crate::web::runtime::use_app;

/// The record's facts, and its comment on the shown position.
#[component]
pub fn RecordNotes<P: GameView>() -> Html {
    let app = use_app::<P>();
    let model = app.model();
    let game = model.document();
    let facts = text::records::facts(game.notes());
    let note = game.notes().at(game.history().shown());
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

/// For a row of the move list.
pub fn comment_sign(game: &impl Transcribable, step: StepId) -> Option<Html> {
    game.notes()
        .at(step)
        .filter(|note| !note.comment.is_empty())?;
    Some(html! { <span class="comment-sign" role="img" aria-label={text::has_comment()} /> })
}
