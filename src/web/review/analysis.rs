//! The running analysis: the best few moves, with their chances and their lines.

use yew::prelude::*;

use super::{send, switch};
use crate::Player;
use crate::app::review::{Choice, ReviewAction};
use crate::play::analysis::Candidate;
use crate::text;
use crate::web::{GameApp, GameView};

pub fn running_analysis<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let is_on = model.page.reviewer.options().runs_analysis;
    let mover = model.control().mover().filter(|_| is_on);
    let running = model.page.reviewer.running_analysis(model.document());
    let candidates = running.map_or(&[][..], |(analysis, _)| &analysis.candidates);
    let is_final = running.is_some_and(|(_, is_final)| is_final);
    html! {
        <>
            { switch(app, text::running_analysis(), is_on, Choice::Analysis) }
            if let Some(mover) = mover {
                <ol class="lines" aria-busy={(!is_final).to_string()}>
                    if running.is_none() {
                        <li class="soft">{ text::analysing() }</li>
                    }
                    for (letter, candidate) in with_letters(candidates) {
                        { line(app, mover, letter, candidate) }
                    }
                </ol>
                if let Some(sentence) = model.page.reviewer.describe_lost_position(model.names()) {
                    <p class="note">{ sentence }</p>
                }
            }
        </>
    }
}

/// Those of the marks on the board, where a swap has none.
fn with_letters(candidates: &[Candidate]) -> impl Iterator<Item = (Option<char>, &Candidate)> {
    let mut letters = 'A'..;
    candidates.iter().map(move |candidate| {
        let cell = candidate.first_move().and_then(|first| first.cell());
        (cell.and_then(|_| letters.next()), candidate)
    })
}

fn line<S: GameView>(
    app: &GameApp<S>,
    mover: Player,
    letter: Option<char>,
    candidate: &Candidate,
) -> Html {
    let model = app.model();
    let evaluation = &candidate.evaluation;
    let rating = match evaluation.chance_of(mover) {
        _ if evaluation.is_proven_win_for(mover) => text::move_wins().into(),
        _ if evaluation.is_proven() => text::move_loses().into(),
        chance => chance.map(text::review::percent).unwrap_or_default(),
    };
    let moves = model.names().line(&candidate.line);
    let play = candidate
        .first_move()
        .map(|action| send(app, ReviewAction::Play(action)).reform(|_| ()));
    html! {
        <li>
            <button type="button" title={moves.clone()} onclick={play}>
                <i>{ letter }</i><b>{ rating }</b><span>{ moves }</span>
            </button>
        </li>
    }
}
