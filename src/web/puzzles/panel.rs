//! What is said of the open puzzle, and what can be done next.

use crate::app::Travel;
use crate::web::widgets::{Icon, ToolButton};
use yew::prelude::*;

use super::App;
use crate::app::puzzles::{Hint, PuzzleAction, Sitting, Source, Stage};
use crate::puzzle::set::Collection;
use crate::text;

pub fn panel(app: &App, sitting: &Sitting) -> Html {
    html! {
        <section class="puzzle" data-open="">
            <p class="explanation" role="status">{ sitting.explanation() }</p>
            <div class="actions">
                if sitting.is_finished() && sitting.all_moves().len() > 1 {
                    <span>
                        <ToolButton
                            icon={Icon::Back}
                            label={text::previous_move()}
                            onclick={app.callback(|()| Travel::Back)}
                        />
                        <ToolButton
                            icon={Icon::Forward}
                            label={text::next_move()}
                            onclick={app.callback(|()| Travel::Forward)}
                        />
                    </span>
                }
                { for actions(sitting).into_iter().map(|(label, action, primary)| button(app, label, action, primary)) }
            </div>
            { ratings(app, sitting) }
        </section>
    }
}

/// Each with its label, and whether it is the thing to do next.
fn actions(sitting: &Sitting) -> Vec<(&'static str, PuzzleAction, bool)> {
    let hint_label = match sitting.next_hint() {
        Some(Hint::Cell) => text::show_cell(),
        _ if sitting.hint().is_some() => text::more_hint(),
        _ => text::hint(),
    };
    let hint = sitting
        .next_hint()
        .map(|_| (hint_label, PuzzleAction::Hint, false));
    let solution = (text::show_solution(), PuzzleAction::ShowSolution, false);
    let skip = (text::skip_puzzle(), PuzzleAction::Next, false);
    let next = (text::next_puzzle(), PuzzleAction::Next, true);
    match sitting.stage() {
        Stage::Solving | Stage::Checking => hint.into_iter().chain([solution, skip]).collect(),
        Stage::Wrong(_) | Stage::Undecided => hint
            .into_iter()
            .chain([solution, (text::retry(), PuzzleAction::Retry, true)])
            .collect(),
        Stage::Solved | Stage::GivenUp | Stage::Unsound => {
            vec![(text::study(), PuzzleAction::Study, false), next]
        }
    }
}

fn button(app: &App, label: &'static str, action: PuzzleAction, primary: bool) -> Html {
    let onclick = app.callback(move |_| action.clone());
    html! { <button type="button" class={primary.then_some("primary")} {onclick}>{ label }</button> }
}

/// The ratings, and the streak. The puzzle's own rating would be a hint until it is finished.
fn ratings(app: &App, sitting: &Sitting) -> Html {
    let model = app.model();
    let progress = &model.document().progress;
    let Some(of_puzzle) = sitting.source().rating() else {
        return html! { <p class="ratings" /> };
    };
    let own = progress.rating_or_first(Collection::of(sitting.puzzle.setting));
    let streak = progress.streak(model.shell.today()) as u64;
    html! {
        <p class="ratings">
            <span>
                { text::your_rating(own) }
                if sitting.gain() != 0 {
                    <b>{ format!(" {:+}", sitting.gain()).replace('-', "−") }</b>
                }
            </span>
            if matches!(sitting.source(), Source::Daily(..)) && streak > 0 {
                <span>{ text::streak(streak) }</span>
            } else if sitting.is_finished() {
                <span>{ text::puzzle_rating(of_puzzle) }</span>
            }
        </p>
    }
}
