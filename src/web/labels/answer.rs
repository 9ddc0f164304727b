//! The panel of answers: their counts, the solver's controls, and an opened answer's faults.

use yew::prelude::*;

use super::App;
use crate::app::Panel;
use crate::app::labels::{ExportKind, Labels, LabelsAction, ShownAnswer};
use crate::labels::Solution;
use crate::text::{self, grouped};
use crate::web::shell::{Section, undo_buttons};
use crate::web::widgets::{Choice, Icon, Select, ToolButton, file_button, segment, small_button};

const TIME_LIMITS: [u32; 4] = [1, 10, 60, 600];

pub fn answer_panel(app: &App) -> Html {
    let model = app.model();
    let picture = &model.page.picture;
    let solution = model.document().solution();
    let show = |fault| app.callback(move |_| LabelsAction::ShowFault(fault));
    let segment = |shown: ShownAnswer, label: &'static str| {
        let onclick = app.callback(move |()| LabelsAction::ShowAnswer(shown));
        segment(label, model.open_map().shown_answer() == shown, onclick)
    };
    html! {
        <Section<Labels> panel={Panel::Answer}>
            <div class="panel-head">
                <div class="segments" role="group" aria-label={text::answer()}>
                    { segment(ShownAnswer::Ours, text::our_answer()) }
                    { segment(ShownAnswer::Greedy, text::greedy_answer()) }
                    if model.document().opened_answer().is_some() {
                        { segment(ShownAnswer::Theirs, text::their_answer()) }
                    }
                </div>
                { undo_buttons(app) }
            </div>
            if !picture.faults().is_empty() {
                <ul class="diagnostics">
                    for &fault in picture.faults() {
                        <li>
                            <button type="button" onclick={show(fault)}>
                                { text::labels::fault(model.open_map().source, fault) }
                            </button>
                        </li>
                    }
                </ul>
            }
            if let Some(score) = model.open_map().their_score() {
                { figure(text::their_score(), format!("{}%", score.floor())) }
            }
            { count(text::our_count(), solution.map(Solution::count)) }
            { count(text::upper_bound(), solution.map(|solution| solution.bound as usize)) }
            { count(text::greedy_count(), picture.greedy_count()) }
            { solver_controls(app, true) }
            { file_controls(app) }
        </Section<Labels>>
    }
}

fn figure(label: &'static str, value: String) -> Html {
    html! {
        <p class="figure">
            <span>{ label }</span>
            <b>{ value }</b>
        </p>
    }
}

fn count(label: &'static str, count: Option<usize>) -> Html {
    figure(
        label,
        count.map_or("–".into(), |count| grouped(count as u64)),
    )
}

/// Solving again `is_primary` where it is the thing to do next.
pub fn solver_controls(app: &App, is_primary: bool) -> Html {
    let choices = TIME_LIMITS.map(|seconds| Choice::new(seconds, format!("{seconds} s")));
    html! {
        <div class="actions">
            { small_button(text::solve(), is_primary, app.callback(|()| LabelsAction::Solve)) }
            <Select
                label={text::time_limit()}
                choices={Vec::from(choices)}
                value={u64::from(app.model().page.solver.seconds())}
                onchoose={app.callback(|seconds: u64| LabelsAction::SetSeconds(seconds as u32))}
            />
        </div>
    }
}

fn file_controls(app: &App) -> Html {
    let onfile = app.file_callback(|file| LabelsAction::OpenAnswer(file).into());
    html! {
        <div class="actions">
            { export_button(app, "MAPS.OUT", ExportKind::Answer) }
            { export_button(app, "SVG", ExportKind::Svg) }
            { file_button(text::open_answer(), "tool labelled", onfile) }
        </div>
    }
}

pub fn export_button(app: &App, label: &'static str, kind: ExportKind) -> Html {
    let onclick = app.callback(move |()| LabelsAction::Export(kind));
    html! { <ToolButton icon={Icon::Download} {label} labelled=true {onclick} /> }
}
