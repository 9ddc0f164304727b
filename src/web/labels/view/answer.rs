//! The panel of answers: their counts, the solver's controls, and an opened answer's faults.

use yew::Event;

use crate::labels::check::{self, Fault};
use crate::labels::{Answer, Solution};
use crate::web::browser;
use crate::web::labels::state::{OwnAction, Settings, Shown};
use crate::web::labels::{State, Store, maps, text};
use crate::web::language::grouped;
use crate::web::shell::view::{open_file, option, segment, with_undo};
use crate::web::widgets::{Icon, On, Tag, button, labelled_button, tag, tagged};

const SECONDS: [u32; 4] = [1, 10, 60, 600];

pub fn answer(store: &Store, state: &State) -> Tag {
    let (settings, solution, picture) = (
        state.page.settings,
        state.game().solution(),
        &state.page.picture,
    );
    let choice = |label, shown| {
        segment(
            label,
            state.shown() == shown,
            store.on(OwnAction::Set(Settings { shown, ..settings })),
        )
    };
    let choices = tag("div.segments")
        .attr("role", "group")
        .label(text::answer())
        .with(choice(text::ours(), Shown::Ours))
        .with(choice(text::greedy(), Shown::Greedy))
        .with(
            state
                .game()
                .opened_answer()
                .map(|_| choice(text::theirs(), Shown::Theirs)),
        );
    let figure = |label: &'static str, value: String| {
        tag("p.figure")
            .with(tagged("span", label))
            .with(tagged("b", value))
    };
    let count = |label, count: Option<usize>| {
        figure(
            label,
            count.map_or("–".into(), |count| grouped(count as u64)),
        )
    };
    let score = (state.shown() == Shown::Theirs).then(|| {
        let score = check::score(
            picture.answer.count(),
            solution.map_or(0, Solution::count),
            picture.faults.is_empty(),
        );
        figure(text::their_score(), format!("{}%", score.floor()))
    });
    let onchange = store.with(move |event: Event| {
        Some(
            OwnAction::Set(Settings {
                seconds: browser::value_of(&event).parse().ok()?,
                ..settings
            })
            .into(),
        )
    });
    let times = SECONDS.map(|seconds| {
        option(
            seconds.into(),
            seconds == settings.seconds.max(1),
            format!("{seconds} s"),
        )
    });
    let solver = tag("div.actions")
        .with(button("button.small.primary", store.on(OwnAction::Solve)).with(text::solve()))
        .with(
            tag("select")
                .label(text::time_limit())
                .attr("title", text::time_limit())
                .on(On::onchange, onchange)
                .with_all(times),
        );
    let files = tag("div.actions")
        .with(labelled_button(
            Icon::Download,
            "MAPS.OUT",
            true,
            store.run(maps::save_answer),
        ))
        .with(labelled_button(
            Icon::Download,
            "SVG",
            true,
            store.run(maps::save_svg),
        ))
        .with(open_file(
            store,
            "label.file.tool.labelled",
            text::open_answer(),
            maps::open_answer,
        ));
    let fault = |&fault: &Fault| {
        tag("li").with(
            button("button", store.on(OwnAction::Select(fault.labels()[0])))
                .with(text::fault(state.map(), fault)),
        )
    };
    tag("section.answer")
        .with(with_undo(tag("div.panel-head").with(choices), store, state))
        .with(
            (!picture.faults.is_empty())
                .then(|| tag("ul.diagnostics").with_all(picture.faults.iter().map(fault))),
        )
        .with(score)
        .with(count(text::our_count(), solution.map(Solution::count)))
        .with(count(
            text::upper_bound(),
            solution.map(|solution| solution.bound),
        ))
        .with(count(
            text::greedy_count(),
            picture.greedy.as_ref().map(Answer::count),
        ))
        .with(solver)
        .with(files)
}
