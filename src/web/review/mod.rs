//! The review's panel, and its controls elsewhere on the page.

mod analysis;
mod controls;
mod graph;
mod paint;

pub use controls::{notation_rows, review_button, symbol, thinking_time_field, variation_tools};
pub use paint::cell_to_preview;

use yew::prelude::*;

use super::shell::{Section, step_arrows};
use super::widgets::{Icon, ToolButton, labelled_switch, small_button};
use super::{GameApp, GameView};
use crate::Player;
use crate::app::game::GamePage;
use crate::app::review::{Attempt, Choice, PracticeAction, ReviewAction};
use crate::app::{Action, Panel, Travel};
use crate::review::{Mark, Mistake};
use crate::text;

/// The graph and its legend have room for this many.
const MAX_PLAYERS_SHOWN: usize = 8;
/// The last so many of a group's mistakes are told in full.
const MAX_SLIPS_SHOWN: usize = 4;

fn send<S: GameView>(app: &GameApp<S>, action: ReviewAction) -> Callback<()> {
    app.callback(move |()| action)
}

fn switch<S: GameView>(
    app: &GameApp<S>,
    label: &'static str,
    is_on: bool,
    choice: fn(bool) -> Choice,
) -> Html {
    labelled_switch(label, is_on, send(app, ReviewAction::Set(choice(!is_on))))
}

pub fn review_panel<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let close = send(app, ReviewAction::Close);
    html! {
        <Section<GamePage<S>> panel={Panel::Review}>
            <div class="panel-head">
                <h2>{ text::review() }</h2>
                <span class="phone-arrows">{ step_arrows(app) }</span>
                <ToolButton icon={Icon::Close} label={text::close_review()} onclick={close} />
            </div>
            if let Some((mistake, attempt)) = model.page.reviewer.practised_mistake().zip(model.page.reviewer.attempt(model.document())) {
                { practice(app, mistake, attempt) }
            } else {
                if model.page.reviewer.review().entries.is_empty() {
                    <p class="soft">{ text::no_moves_to_review() }</p>
                } else {
                    { graph::graph(app) }
                    { shown_mistake(app) }
                    { players(app) }
                    { findings(app) }
                }
                { analysis::running_analysis(app) }
                { options(app) }
            }
        </Section<GamePage<S>>>
    }
}

fn shown_mistake<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let mistake = model
        .page
        .reviewer
        .mistake_at(model.document().history().shown());
    html! {
        <div class="announced" role="status">
            if let Some(mistake) = mistake {
                <p class="note">{ model.names().mistake(mistake) }</p>
                { puzzle_offer(app) }
            }
        </div>
    }
}

fn puzzle_offer<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    match model.page.reviewer.is_puzzle_added(model.document()) {
        None => Html::default(),
        Some(false) => small_button(
            text::add_to_puzzles(),
            false,
            send(app, ReviewAction::AddPuzzle),
        ),
        Some(true) => {
            html! {
                <p class="soft">
                    <a href="puzzles.html">{ text::added_to_puzzles() }</a>
                </p>
            }
        }
    }
}

/// The progress, or the moves that have lost.
fn findings<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let reviewer = &model.page.reviewer;
    let left = model.page.reviewer.review().searches_left();
    let losing_moves = reviewer.review().losing_moves_so_far();

    let mut slips = Vec::from_iter(
        reviewer
            .review()
            .mistakes()
            .filter(|mistake| mistake.slip.is_some()),
    );
    slips.reverse();
    let in_words = |losing| match model.names().losing_move(losing) {
        sentence if left > 0 => text::so_far(sentence),
        sentence => sentence,
    };
    let go_to = |step| app.callback(move |_| Travel::To(step));
    html! {
        <>
            for slip in slips.iter().take(MAX_SLIPS_SHOWN) {
                <button type="button" class="losing slip" onclick={go_to(slip.played.step)}>
                    { model.names().mistake(*slip) }
                </button>
            }
            for &losing in losing_moves.iter().rev().take(MAX_PLAYERS_SHOWN) {
                <button type="button" class="losing" onclick={go_to(losing.played.step)}>
                    { in_words(losing) }
                </button>
            }
            if left > 0 {
                <p class="progress-row">
                    <span class="soft">{ text::positions_left(left) }</span>
                    if reviewer.is_running() {
                        { small_button(text::stop(), false, app.callback(|()| Action::Stop)) }
                    } else {
                        { small_button(text::go_on(), false, send(app, ReviewAction::Start)) }
                    }
                </p>
            } else if losing_moves.is_empty() {
                <p class="losing">{ reviewer.describe_findings(model.names()) }</p>
            }

        </>
    }
}

/// The graph's legend: each player's chance or place in the shown position, and their mistakes.
fn players<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let reviewer = &model.page.reviewer;
    let entry = reviewer.shown_entry(model.document());
    let is_finished = reviewer.review().searches_left() == 0;
    let row = |player: Player| {
        let name = model.names().listed_player(player);
        let standing = entry.and_then(|entry| text::review::standing(entry, player));
        let count = |mark| {
            reviewer
                .mistakes_of(player)
                .filter(|mistake| mistake.mark == mark)
                .count()
        };
        let counts =
            [Mark::Inaccuracy, Mark::Blunder, Mark::MissedWin].map(|mark| (mark, count(mark)));
        let has_mistakes = counts.iter().any(|&(_, count)| count > 0);
        html! {
            <li>
                { S::chip(&model, player) }
                <b>{ standing }</b>
                <span class="name">{ name.clone() }</span>
                <span class="counts">
                    for (mark, count) in counts.into_iter().filter(|&(_, count)| count > 0) {
                        <span title={text::review::mark(mark)}>{ count }{ symbol(mark) }</span>
                    }
                </span>
                if is_finished && has_mistakes {
                    <button
                        type="button"
                        class="small"
                        aria-label={text::try_again_as(name)}
                        onclick={send(app, ReviewAction::Practise(PracticeAction::Begin(player))).reform(|_| ())}
                    >
                        { text::try_again() }
                    </button>
                }
            </li>
        }
    };
    let shown = reviewer
        .review()
        .players()
        .into_iter()
        .take(MAX_PLAYERS_SHOWN);
    let contested = entry.and_then(|entry| entry.contested_place());
    html! {
        <>
            if let Some(place) = contested {
                <p class="soft">{ text::chances_of_place(text::place(place)) }</p>
            }
            <ul
                class="chances"
            >
                { for shown.map(row) }
            </ul>
        </>
    }
}

fn practice<S: GameView>(app: &GameApp<S>, mistake: Mistake, attempt: Attempt) -> Html {
    let model = app.model();
    let all = || model.page.reviewer.mistakes_of(mistake.entry.mover);
    let earlier = all().filter(|other| other.played.number < mistake.played.number);
    let is_solved = matches!(
        attempt,
        Attempt::Best | Attempt::Good(_) | Attempt::SolutionShown
    );
    let button = |label, action, primary| {
        html! { { small_button(label, primary, send(app, ReviewAction::Practise(action))) } }
    };
    html! {
        <div class="practice">
            <p class="soft">{ text::mistake_of(earlier.count() + 1, all().count()) }</p>
            <p role="status" class={is_solved.then_some("solved")}>
                { model.names().attempt(mistake, attempt) }
            </p>
            <div class="button-row">
                if attempt != Attempt::Awaited {
                    { button(text::retry(), PracticeAction::Retry, !is_solved) }
                }
                if !is_solved {
                    { button(text::show_solution(), PracticeAction::ShowSolution, false) }
                }
                { button(text::next_mistake(), PracticeAction::NextMistake, is_solved) }
                { button(text::end_practice(), PracticeAction::End, false) }
            </div>
        </div>
    }
}

fn options<S: GameView>(app: &GameApp<S>) -> Html {
    let model = app.model();
    let options = model.page.reviewer.options();
    html! {
        <details>
            <summary>{ text::options() }</summary>
            { switch(app, text::move_numbers(), options.numbers_moves, Choice::MoveNumbers) }
            if S::may_name_cells(&model) {
                { switch(app, text::cell_names(), options.names_cells, Choice::CellNames) }
            }
            <label
                class="choice"
            >
                <span>{ text::thinking_time() }</span>
                { controls::thinking_time(app) }
            </label>
            { small_button(text::review_again(), false, send(app, ReviewAction::Redo)) }
        </details>
    }
}
