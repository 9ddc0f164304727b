//! The choice of puzzles, the progress, the link and the help.

use crate::app::storage::DocumentId;
use yew::prelude::*;

use super::App;
use crate::app::game::{Ladder, PageRules};
use crate::app::puzzles::{LINK_PREFIX, PuzzleAction, Sitting, Source, Track};
use crate::app::{Dialog, Export, FileAction, LibraryAction};
use crate::filotto::Variant;
use crate::puzzle::lessons::Lesson;
use crate::puzzle::progress::{Difficulty, Progress, PuzzleId};
use crate::puzzle::set::Collection;
use crate::text;
use crate::web::browser;
use crate::web::game::face;
use crate::web::shell::{export_row, key_table, link_row, open_file_button};
use crate::web::widgets::{DialogContent, Icon, ToolButton, segment, small_button};

pub fn open_dialog(app: &App) -> Option<DialogContent> {
    Some(match app.model().shell.screen.dialog()? {
        Dialog::New | Dialog::Welcome => DialogContent::new(text::what_to_solve(), choice(app)),
        Dialog::Library => DialogContent::new(text::your_progress(), progress(app)),
        Dialog::Share(_) => DialogContent::new(text::share(), link(app)),
        Dialog::Help => DialogContent::new(text::help(), help()),
        _ => return None,
    })
}

fn choice(app: &App) -> Html {
    let model = app.model();
    let (progress, today) = (&model.document().progress, model.shell.today());
    let is_new = progress.lessons().len() < Lesson::ALL.len()
        && Collection::ALL
            .iter()
            .all(|&tried| progress.rating(tried).is_none());
    let has_own_to_solve = progress
        .own_puzzles()
        .iter()
        .any(|code| !progress.has_solved(PuzzleId::of(code)));
    let suggested = if has_own_to_solve {
        Some(Track::Own)
    } else if is_new {
        Some(Track::FirstSteps)
    } else {
        (!progress.has_day(today)).then_some(Track::Daily)
    };
    let offer = |icon: Html, name: &'static str, about: String, track: Track| {
        let is_suggested = suggested == Some(track);
        html! {
            <button
                type="button"
                class={is_suggested.then_some("primary")}
                autofocus={is_suggested}
                onclick={app.callback(move |_| PuzzleAction::Choose(track))}
            >
                { icon }
                <b>{ name }</b>
                <span>{ about }</span>
            </button>
        }
    };
    let of_collection = |collection: Collection| {
        let rating = progress
            .rating(collection)
            .map_or(text::unrated().into(), text::rated);
        offer(
            Html::default(),
            text::puzzles::collection(collection),
            rating,
            Track::Collection(collection),
        )
    };
    let mut about_daily = String::from(if progress.has_day(today) {
        text::daily_done()
    } else {
        text::about_daily()
    });
    if let streak @ 1.. = progress.streak(today) {
        about_daily = format!("{about_daily} {}", text::streak(streak as u64));
    }
    let difficulty = |label, offered: Difficulty| {
        segment(
            label,
            model.page.difficulty == offered,
            app.callback(move |()| PuzzleAction::SetDifficulty(offered)),
        )
    };
    let about_lessons = text::about_first_steps(progress.lessons().len(), Lesson::ALL.len());
    let own_count = progress.own_puzzles().len() as u64;
    html! {
        <div class="stack tracks">
            <div class="cards rows">
                { offer(Icon::Bulb.svg(), text::first_steps(), about_lessons, Track::FirstSteps) }
                { offer(Icon::Clock.svg(), text::daily_puzzle(), about_daily, Track::Daily) }
                if own_count > 0 {
                    { offer(Icon::Undo.svg(), text::your_mistakes(), text::own_count(own_count), Track::Own) }
                }
            </div>
            <div class="cards">{ for Collection::ALL.map(of_collection) }</div>
            <div class="segments" role="group" aria-label={text::difficulty()}>
                { difficulty(text::easier(), Difficulty::Easier) }
                { difficulty(text::fitting(), Difficulty::Fitting) }
                { difficulty(text::harder(), Difficulty::Harder) }
            </div>
        </div>
    }
}

fn progress(app: &App) -> Html {
    let model = app.model();
    let progress = &model.document().progress;
    let row = |collection: Collection| {
        html! {
            <tr>
                <th scope="row">{ text::puzzles::collection(collection) }</th>
                <td>{ progress.rating(collection).map_or(text::unrated().into(), text::rated) }</td>
                <td>{ text::solved_count(progress.solved_count(collection) as u64) }</td>
            </tr>
        }
    };
    let own = progress.own_puzzles();
    let library = &model.shell.library;
    let unreadable = library
        .listing()
        .into_iter()
        .flatten()
        .filter(|listed| listed.id != library.open().id);
    let save = app.callback(|()| FileAction::Export(Export::Record));
    html! {
        <div class="stack progress">
            <table>{ for Collection::ALL.map(row) }</table>
            <p>{ text::streak(progress.streak(model.shell.today()) as u64) }</p>
            <h3>{ text::the_ladder() }</h3>
            { ladder(progress) }
            <h3>{ text::your_mistakes() }</h3>
            if own.is_empty() {
                <p class="soft">{ text::about_own_puzzles() }</p>
            }
            <ul
                class="games"
            >
                { for own.into_iter().filter_map(|code| own_row(app, progress, code)) }
                { for unreadable.map(|listed| rescue_row(app, &listed.id)) }
                { export_row(text::save_file(), text::about_progress_file(), save) }
                <li>
                    <div>{ text::about_loading_progress() }</div>
                    { open_file_button(app, text::open_file(), "button small") }
                </li>
            </ul>
        </div>
    }
}

fn ladder(progress: &Progress) -> Html {
    let ladder = Ladder::climbed_to(progress.rung());
    let is_beaten = |level: u8| ladder.has_beaten::<Variant>(level);
    let name_of = |&level: &u8| Some(Variant::character(level)?.name());
    let beaten = Variant::LADDER
        .iter()
        .rfind(|&&level| is_beaten(level))
        .and_then(name_of);
    let next = Variant::LADDER
        .iter()
        .find(|&&level| !is_beaten(level))
        .and_then(name_of);

    html! {
        <>
            <p class="rungs">
                for &level in Variant::LADDER {
                    <span class={is_beaten(level).then_some("beaten")}>{ Variant::character(level).map(face) }</span>
                }
            </p>
            <p>{ beaten.map(text::ladder_beaten) }{ " " } if let Some(name) = next { <a href={format!("./{}{}", Ladder::LINK_PREFIX, progress.rung())}>{ text::ladder_next(name) }</a> } </p>
        </>
    }
}

fn own_row(app: &App, progress: &Progress, code: &str) -> Option<Html> {
    let sitting = Sitting::new(code.parse().ok()?, Source::Own);
    let collection = text::puzzles::collection(Collection::of(sitting.puzzle.setting));
    let sign = if progress.has_solved(PuzzleId::of(code)) {
        "✓ "
    } else {
        ""
    };
    let send = |action: PuzzleAction| app.callback(move |()| action.clone());
    Some(html! {
        <li>
            <div>{ format!("{sign}{collection} · {}", sitting.headline()) }</div>
            { small_button(text::solve_puzzle(), false, send(PuzzleAction::OpenOwn(code.into()))) }
            <ToolButton
                icon={Icon::Trash}
                label={text::remove()}
                onclick={send(PuzzleAction::RemoveOwn(code.into()))}
            />
        </li>
    })
}

/// For a save that could not be read, and was left as it is.
fn rescue_row(app: &App, id: &DocumentId) -> Html {
    let id = id.clone();
    let rescue = app.callback(move |()| LibraryAction::Rescue(id.clone()));
    export_row(text::rescue(), text::unreadable_entry(), rescue)
}

fn link(app: &App) -> Html {
    let model = app.model();
    let link = model
        .page
        .sitting()
        .map(|sitting| format!("{}{LINK_PREFIX}{}", browser::page_url(), sitting.code()));
    html! {
        <div class="stack">
            { link_row(app, link.unwrap_or_default()) }
            <p class="soft" role="status">
                { model.shell.screen.copy_outcome().unwrap_or(text::about_puzzle_link()) }
            </p>
        </div>
    }
}

fn help() -> Html {
    let keys = [
        ("b", text::key_board()),
        ("← ↑ → ↓", text::key_cursor()),
        ("h", text::key_puzzle_hint()),
        ("u", text::key_retry()),
        (".", text::key_next_puzzle()),
        ("+ - f", text::key_zoom()),
    ];
    html! {
        <div class="help">
            <p>{ text::help_puzzles() }</p>
            <p>{ text::terms_of_threats() }</p>
            <p>{ text::help_ratings() }</p>
            <p>{ format!("{}: {}", text::renju(), text::about_renju()) }</p>
            { key_table(&keys) }
        </div>
    }
}
