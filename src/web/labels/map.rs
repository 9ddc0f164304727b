//! A chart's panel: its style, its downloads, and the points that are left unnamed.

use std::ops::{Range, RangeInclusive};

use yew::prelude::*;

use super::App;
use super::answer::{export_button, solver_controls};
use crate::app::Panel;
use crate::app::labels::{ExportKind, Labels, LabelsAction};
use crate::labels::Solution;
use crate::labels::chart::{Chart, Scale, Style};
use crate::text::{self, grouped};
use crate::web::browser;
use crate::web::shell::{Section, open_file_button, undo_buttons};
use crate::web::widgets::{
    Choice, Field, Icon, LongList, Select, ToolButton, labelled_switch, small_button,
};

/// The sliders cover the usual values, and the command line has more.
const WIDTHS: RangeInclusive<f64> = 400.0..=4000.0;
const WIDTH_STEP: f64 = 50.0;
const TYPE_SIZES: RangeInclusive<f64> = 6.0..=24.0;
const TYPE_SIZE_STEP: f64 = 0.5;
const ROW_HEIGHT: f64 = 28.0;

pub fn map_panel(app: &App) -> Html {
    let model = app.model();
    let Some(chart) = model.open_map().source.chart() else {
        return Html::default();
    };
    let style = chart.style;
    let restyle = |change: fn(&mut Style, f64)| {
        app.callback(move |value| {
            let mut style = style;
            change(&mut style, value);
            LabelsAction::Restyle(style)
        })
    };
    let set_width = restyle(|style, width| style.width = width as u32);
    let set_type_size = restyle(|style, size| style.type_size = size);
    let toggle = |style: Style| app.callback(move |()| LabelsAction::Restyle(style));
    let toggle_outlines = toggle(Style {
        outlines: !style.outlines,
        ..style
    });
    let toggle_over_dots = toggle(Style {
        over_dots: !style.over_dots,
        ..style
    });
    let toggle_leaders = toggle(Style {
        leaders: !style.leaders,
        ..style
    });
    let toggle_one_scale = toggle(Style {
        one_scale: !style.one_scale,
        ..style
    });
    html! {
        <Section<Labels> panel={Panel::Map}>
            <div class="panel-head">
                { open_file_button(app, text::open_spreadsheet(), "button primary") }
                { undo_buttons(app) }
            </div>
            { slider(text::width(), style.width.into(), WIDTHS, WIDTH_STEP, set_width) }
            { slider(text::type_size(), style.type_size, TYPE_SIZES, TYPE_SIZE_STEP, set_type_size) }
            <div class="style-fields">
                { top_field(app, style) }
                if !chart.is_map() {
                    { scale_field(app, style, 0, text::x_axis()) }
                    { scale_field(app, style, 1, text::y_axis()) }
                }
            </div>
            if chart.is_map() {
                { labelled_switch(text::outlines(), style.outlines, toggle_outlines) }
            } else {
                { labelled_switch(text::grid_and_axes(), style.outlines, toggle_outlines) }
                { labelled_switch(text::one_scale(), style.one_scale, toggle_one_scale) }
            }
            { labelled_switch(text::leaders(), style.leaders, toggle_leaders) }
            { labelled_switch(text::over_dots(), style.over_dots, toggle_over_dots) }
            { table_controls(app, chart) }
            if !model.document().solution().is_some_and(Solution::is_optimal) {
                { solver_controls(app, false) }
            }
            <div
                class="actions"
            >
                { export_button(app, "SVG", ExportKind::Svg) }
                { export_button(app, "PNG", ExportKind::Png) }
                { export_button(app, "CSV", ExportKind::Csv) }
                { export_button(app, "GeoJSON", ExportKind::GeoJson) }
            </div>
            { unnamed_list(app) }
        </Section<Labels>>
    }
}

fn top_field(app: &App, style: Style) -> Html {
    let onchange = app.callback(move |event: Event| {
        LabelsAction::Restyle(Style {
            top: browser::value_of(&event).parse().ok(),
            ..style
        })
    });
    let value = style.top.map(|top| top.to_string()).unwrap_or_default();
    // The browser keeps what is typed. The key makes it a new field when Undo changes the number.
    let field = html! {
        <input key={value.clone()} type="number" min="0" placeholder={text::all_points()} ~defaultValue={value.clone()} {onchange} />
    };
    html! { <Field label={text::name_the_top()}>{ for [field] }</Field> }
}

fn scale_field(app: &App, style: Style, axis: usize, label: &'static str) -> Html {
    let choices =
        Vec::from(Scale::ALL.map(|scale| Choice::new(scale as u64, text::chart::scale(scale))));
    let onchoose = app.callback(move |index: u64| {
        let mut style = style;
        style.scales[axis] = Scale::ALL[index as usize];
        LabelsAction::Restyle(style)
    });
    html! {
        <Field {label}>
            <Select {choices} value={style.scales[axis] as u64} {onchoose} />
        </Field>
    }
}

fn table_controls(app: &App, chart: &Chart) -> Html {
    let rows_left_out = chart
        .provenance
        .map_or(0, |provenance| provenance.rows_left_out);
    html! {
        <>
            if app.model().document().table.is_some() {
                { small_button(text::choose_columns(), false, app.callback(|()| LabelsAction::ChooseColumns)) }
            }
            if rows_left_out > 0 {
                <p class="soft">
                    { text::rows_were_left_out(text::counted_rows(rows_left_out as u64)) }
                </p>
            }
        </>
    }
}

fn slider(
    label: &'static str,
    value: f64,
    range: RangeInclusive<f64>,
    step: f64,
    onslide: Callback<f64>,
) -> Html {
    let oninput = move |event: InputEvent| {
        if let Ok(value) = browser::value_of(&event).parse() {
            onslide.emit(value);
        }
    };
    html! {
        <label class="slider">
            <span>{ label }</span>
            <input
                type="range"
                min={range.start().to_string()}
                max={range.end().to_string()}
                step={step.to_string()}
                value={value.to_string()}
                {oninput}
            />
            <b aria-hidden="true">{ text::chart::pixels(value) }</b>
        </label>
    }
}

fn unnamed_list(app: &App) -> Html {
    let count = app.model().page.picture.unnamed().len();
    if count == 0 {
        return html! { <p class="soft">{ text::all_named() }</p> };
    }
    let download = app.callback(|()| LabelsAction::Export(ExportKind::Unnamed));

    html! {
        <>
            <div class="panel-head">
                <h2>{ format!("{} ({})", text::unnamed(), grouped(count as u64)) }</h2>
                <ToolButton
                    icon={Icon::Download}
                    label={text::download_unnamed()}
                    onclick={download}
                />
            </div>
            { name_list(app, text::unnamed(), |page| page.picture.unnamed()) }
        </>
    }
}

/// A click on one of its names goes to that city.
pub fn name_list(app: &App, label: &'static str, cities_of: fn(&Labels) -> &[usize]) -> Html {
    let count = cities_of(&app.model().page).len();
    let app = app.clone();
    let rows = move |rows: Range<usize>| {
        let model = app.model();
        let cities = cities_of(&model.page).get(rows).unwrap_or_default();
        html! {
            for &city in cities {
                <button type="button" onclick={app.callback(move |_| LabelsAction::Select(city))}>
                    { model.open_map().source.name_of(city) }
                </button>
            }
        }
    };
    html! {
        <LongList class="unnamed" {label} {count} row_height={ROW_HEIGHT} {rows} reveal={None} />
    }
}
