//! The preview of a spreadsheet, with the questions that reading it raises.

use yew::prelude::*;

use super::App;
use crate::app::labels::{Choice, ENCODINGS, LabelsAction, Outcome, TablePreview};
use crate::labels::table::{Assumption, DecimalMark, Role, Suspicion};
use crate::text;
use crate::web::widgets::{self, Field, LongList, Select, labelled_switch, segment, small_button};

const FAULT_HEIGHT: f64 = 22.0;
/// Beyond these, the table shows only the columns that have a role.
const COLUMNS_SHOWN: usize = 12;
/// The values of a select that stand for no index.
const UNCHOSEN: u64 = u64::MAX;
const NO_COLUMN: u64 = u64::MAX - 1;

pub fn columns_form(app: &App) -> Html {
    let model = app.model();
    let Some(preview) = &model.page.preview else {
        return Html::default();
    };
    let options = preview.options();
    let choose = |choice: Choice| app.callback(move |()| LabelsAction::Choose(choice));
    let toggle_order = choose(Choice::LowestFirst(!options.lowest_first));
    let is_question = !matches!(preview.outcome(), Outcome::Ready(_));
    let asks_for_mark = matches!(preview.outcome(), Outcome::NeedsDecimalMark(_));
    let (faults, assumptions, suspicions) = match preview.outcome() {
        Outcome::Ready(import) => (
            &import.faults[..],
            &import.assumptions[..],
            &import.suspicions[..],
        ),
        _ => Default::default(),
    };
    let assumes_mark = assumptions
        .iter()
        .any(|told| matches!(told, Assumption::Number { .. }));
    let has_strays = options.skips_strays
        || suspicions
            .iter()
            .any(|own| matches!(own, Suspicion::Strays { .. }));
    let lowest_first = preview
        .import()
        .map_or(options.lowest_first, |import| import.chart.lowest_first);
    let submit_label = if preview.is_of_open_map() {
        text::apply()
    } else {
        text::make_map()
    };
    let onsubmit = app.submit_callback(|_| Some(LabelsAction::OpenPreviewed.into()));
    html! {
        <form class="columns" {onsubmit}>
            <p class={classes!(is_question.then_some("question"))} role="status">
                { preview.outcome().message() }
            </p>
            if !faults.is_empty() {
                { fault_list(app, faults.len()) }
            }
            for suspicion in suspicions {
                <p class="question suspicion">
                    { text::chart::sentences(&[text::chart::suspicion(suspicion)]) }
                    if *suspicion == Suspicion::Swapped {
                        { small_button(text::swap_them(), true, choose(Choice::SwapCoordinates)) }
                    }
                </p>
            }
            if has_strays {
                { labelled_switch(text::skip_strays(), options.skips_strays, choose(Choice::SkipStrays(!options.skips_strays))) }
            }
            if !assumptions.is_empty() {
                <p class="note">{ text::chart::sentences(&Vec::from_iter(assumptions.iter().map(text::chart::assumption))) }</p>
            }
            <div class="segments" role="group" aria-label={text::kind_of_chart()}>
                { segment(text::map(), options.is_map, choose(Choice::IsMap(true))) }
                { segment(text::scatter_plot(), !options.is_map, choose(Choice::IsMap(false))) }
            </div>
            <div class="roles">
                if preview.is_damaged() {
                    { encoding_field(app, preview) }
                }
                { for preview.roles().map(|role| column_field(app, preview, role)) }
                if asks_for_mark || assumes_mark || options.decimal_mark.is_some() {
                    { decimal_mark_field(app, preview) }
                }
            </div>
            if preview.column(Role::Priority).is_some() {
                { labelled_switch(text::lowest_first(), lowest_first, toggle_order) }
            }
            { rows(preview) }
            <footer>
                <button class="primary" disabled={preview.import().is_none()}>{ submit_label }</button>
            </footer>
        </form>
    }
}

fn fault_list(app: &App, count: usize) -> Html {
    let app = app.clone();
    let rows = move |rows: std::ops::Range<usize>| {
        let model = app.model();
        let Some(Outcome::Ready(import)) = model.page.preview.as_ref().map(TablePreview::outcome)
        else {
            return Html::default();
        };
        let faults = import.faults.get(rows).unwrap_or_default();
        html! {
            for fault in faults.iter().map(text::chart::row_fault) {
                <p title={fault.clone()}>{ fault }</p>
            }
        }
    };
    html! { <LongList class="left-out" label={text::rows_left_out()} {count} row_height={FAULT_HEIGHT} {rows} reveal={None} /> }
}

/// A select among some names, by their indices. It says so while nothing has been chosen.
fn select_field(
    label: &'static str,
    mut choices: Vec<widgets::Choice>,
    chosen: Option<u64>,
    onchoose: Callback<u64>,
) -> Html {
    if chosen.is_none() {
        choices.insert(0, widgets::Choice::new(UNCHOSEN, text::unchosen()));
    }
    html! { <Field {label}><Select {choices} value={chosen.unwrap_or(UNCHOSEN)} {onchoose} /></Field> }
}

fn numbered<Name: Into<AttrValue>>(names: impl IntoIterator<Item = Name>) -> Vec<widgets::Choice> {
    let numbered = (0_u64..).zip(names);
    numbered
        .map(|(index, name)| widgets::Choice::new(index, name))
        .collect()
}

fn column_field(app: &App, preview: &TablePreview, role: Role) -> Html {
    let table = preview.table();
    let mut choices = numbered((0..table.headings.len()).map(|column| table.short_heading(column)));
    if role.is_optional() {
        choices.insert(0, widgets::Choice::new(NO_COLUMN, text::no_column()));
    }
    let value = preview
        .column(role)
        .map_or(NO_COLUMN, |column| column as u64);
    let onchoose = app.callback(move |value: u64| {
        let column = (value < NO_COLUMN).then_some(value as usize);
        LabelsAction::Choose(Choice::Column(role, column))
    });
    select_field(
        text::chart::role(role),
        choices,
        preview.is_settled(role).then_some(value),
        onchoose,
    )
}

fn encoding_field(app: &App, preview: &TablePreview) -> Html {
    let app = app.clone();
    let onchoose = Callback::from(move |index: u64| {
        if let Some(encoding) = ENCODINGS.get(index as usize) {
            app.dispatch(LabelsAction::Choose(Choice::Encoding(index as usize)).into());
            app.read_last_file_as(encoding, |file| LabelsAction::Reread(file).into());
        }
    });
    let chosen = preview.options().encoding.map(|index| index as u64);
    select_field(
        text::encoding(),
        numbered(ENCODINGS.map(text::chart::describe_encoding)),
        chosen,
        onchoose,
    )
}

fn decimal_mark_field(app: &App, preview: &TablePreview) -> Html {
    let onchoose = app.filter_callback(|index: u64| {
        let mark = *DecimalMark::BOTH.get(index as usize)?;
        Some(LabelsAction::Choose(Choice::DecimalMark(mark)).into())
    });
    let choices = numbered([text::decimal_point(), text::decimal_comma()]);
    let chosen = preview.options().decimal_mark.map(|mark| mark as u64);
    select_field(text::decimal_mark(), choices, chosen, onchoose)
}

fn rows(preview: &TablePreview) -> Html {
    let table = preview.table();
    let in_use = preview.roles().map(|role| preview.column(role));
    let is_in_use = |column: usize| in_use.contains(&Some(column));
    let is_shown = |&column: &usize| column < COLUMNS_SHOWN || is_in_use(column);
    let columns = Vec::from_iter((0..table.headings.len()).filter(is_shown));
    let class = |column| classes!(is_in_use(column).then_some("in-use"));
    html! {
        <div class="rows" role="region" aria-label={text::first_rows()} tabindex="0">
            <table>
                <tr>
                    for &column in &columns {
                        <th class={class(column)}>{ table.short_heading(column) }</th>
                    }
                </tr>
                for row in preview.rows_shown() {
                    <tr>
                        for &column in &columns {
                            <td class={class(column)}>{ row.short_cell(column) }</td>
                        }
                    </tr>
                }
            </table>
        </div>
    }
}
