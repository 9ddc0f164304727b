//! How the Puzzles page looks.

mod dialogs;
mod paint;
mod panel;

use yew::prelude::*;

use super::PageView;
use super::filotto::{row_goal, stone_chip};
use super::game::sentence;
use super::hex::{direction_of, side_chip};
use super::shell::Shell;
use super::viewport::Frame;
use crate::app::Panel;
use crate::app::puzzles::{Model, Puzzles, Sitting, Stage};
use crate::hex::Side;
use crate::puzzle::Setting;
use crate::text;

type App = super::runtime::App<Puzzles>;

/// Its one panel is always in view.
const NO_TABS: &[Panel] = &[];

impl PageView for Puzzles {
    fn view(app: &App) -> Html {
        let model = app.model();
        let sitting = model.page.sitting();
        let is_black_and_white = sitting.is_some_and(Sitting::is_black_and_white);
        let status = match sitting.filter(|_| !model.page.is_loading()) {
            Some(sitting) => status(&model, sitting),
            None => {
                html! { <div class="headline">{ sentence(text::loading_puzzles().into()) }</div> }
            }
        };
        html! {
            <Shell<Puzzles>
                subtitle={text::puzzles_subtitle()}
                new_label={text::choose_puzzles()}
                board_label={text::about_board()}
                file_kinds=""
                {status}
                tools={Html::default()}
                class={classes!("play", "puzzles", "small-board", is_black_and_white.then_some("black-and-white"))}
                panels={NO_TABS}
                exports={Html::default()}
                dialog={dialogs::open_dialog(app)}
            >
                { sitting.map(|sitting| panel::panel(app, sitting)) }
            </Shell<Puzzles>>
        }
    }

    fn paint(frame: &Frame, model: &Model) {
        match model.page.sitting() {
            Some(sitting) => paint::paint(frame, model, sitting),
            None => frame.clear(),
        }
    }
}

fn status(model: &Model, sitting: &Sitting) -> Html {
    let (solver, camera) = (sitting.puzzle.solver, model.shell.view.camera());
    let (chip, goal) = match sitting.puzzle.setting {
        Setting::Rows(rules) => (stone_chip(sitting, solver), row_goal(rules)),
        Setting::Hex(_) => {
            let side = Side::of(solver);
            (
                side_chip(side, &camera),
                text::join_edges(direction_of(side, &camera)).into(),
            )
        }
    };
    let (mood, sign) = match sitting.stage() {
        Stage::Solving | Stage::Checking => ("", chip),
        Stage::Solved => ("solved", html! { <span aria-hidden="true">{ "✓" }</span> }),
        Stage::Wrong(_) => ("wrong", html! { <span aria-hidden="true">{ "✕" }</span> }),
        Stage::Undecided | Stage::GivenUp | Stage::Unsound => ("", Html::default()),
    };
    html! {
        <>
            <div class={classes!("headline", mood)} role="status">
                { sign }
                { sentence(sitting.headline()) }
            </div>
            <p class="goal">{ goal }</p>
            <p class="news">
                { if sitting.wrong_move().is_some() { sitting.task() } else { sitting.heading() } }
            </p>
        </>
    }
}
