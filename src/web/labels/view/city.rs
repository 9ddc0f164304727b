//! The selected city's panel: its four places, and a form for its line of the map.

use yew::SubmitEvent;

use crate::labels::project::Change;
use crate::labels::{City, Corner, Obstacle};
use crate::web::browser;
use crate::web::labels::state::OwnAction;
use crate::web::labels::{State, Store, text};
use crate::web::shell::Notice;
use crate::web::widgets::{Icon, On, Tag, button, icon_button, tag, tagged, truth};

const OBSTACLES_NAMED: usize = 2;

pub fn city(store: &Store, state: &State) -> Tag {
    let jump = |icon, label, forward| {
        icon_button(
            icon,
            label,
            !state.map().cities.is_empty(),
            store.on(OwnAction::Jump { forward }),
        )
    };
    let remove = (state.page.selected).map(|index| {
        icon_button(
            Icon::Trash,
            text::remove(),
            true,
            store.on(OwnAction::Make(Change::Remove(index))),
        )
    });
    let head = tag("div.panel-head")
        .with(tagged(
            "h2",
            state
                .page
                .selected
                .map_or(text::city().into(), |index| text::new_city(index + 1)),
        ))
        .with(remove)
        .with(jump(Icon::Back, text::previous_city(), false))
        .with(jump(Icon::Forward, text::next_city(), true));
    let Some(index) = state.page.selected else {
        return tag("section.city")
            .with(head)
            .with(tagged("p.soft", text::no_city()));
    };
    let corners = [
        Corner::TopLeft,
        Corner::TopRight,
        Corner::BottomLeft,
        Corner::BottomRight,
    ];
    let places =
        tag("div.presets").with_all(corners.map(|corner| place(store, state, index, corner)));
    tag("section.city")
        .with(head)
        .with(places)
        .with(tag("div").with(form(store, state, index)))
}

fn place(store: &Store, state: &State, index: usize, corner: Corner) -> Tag {
    let (map, answer, is_pinned) = (
        state.map(),
        &state.page.picture.answer,
        state.game().draft().pins[index] == Some(corner),
    );
    let (city, obstacles) = (&map.cities[index], map.obstacles(index, corner, answer));
    let mut remarks: Vec<String> = obstacles
        .iter()
        .take(OBSTACLES_NAMED)
        .map(|&obstacle| text::obstacle(map, obstacle))
        .collect();
    remarks.extend(
        (obstacles.len() > OBSTACLES_NAMED)
            .then(|| format!("+{}", obstacles.len() - OBSTACLES_NAMED)),
    );
    if answer.0[index].map(|at| city.label_from(at)) == Some(city.label_at(corner)) {
        remarks.insert(
            0,
            if is_pinned {
                text::pinned()
            } else {
                text::in_use()
            }
            .into(),
        );
    }
    let is_legal = obstacles
        .iter()
        .all(|obstacle| matches!(obstacle, Obstacle::Label(_)));
    button(
        if is_legal { "button" } else { "button.barred" },
        store.on(OwnAction::Make(Change::Pin {
            city: index,
            corner: (!is_pinned).then_some(corner),
        })),
    )
    .attr("aria-pressed", truth(is_pinned))
    .attr_if(is_legal, "title", text::pin_here())
    .with(tagged("b", text::corner(corner)))
    .with(tagged(
        "span",
        if remarks.is_empty() {
            text::is_free().into()
        } else {
            remarks.join(", ")
        },
    ))
}

/// The browser keeps what is typed in it. Its key makes it a new form when the city is another, or has changed.
fn form(store: &Store, state: &State, index: usize) -> Tag {
    let (city, size) = (&state.map().cities[index], state.map().size);
    let onsubmit = store.with(move |event: SubmitEvent| {
        let typed = browser::submitted(&event);
        Some(
            match City::read(&["X", "Y", "W", "H", "name"].map(typed).join(" "), size) {
                Ok(city) => OwnAction::Make(Change::Replace {
                    city: index,
                    line: city.to_string(),
                    keeps_pin: true,
                })
                .into(),
                Err(problem) => Notice::Problem(text::problem(&problem)).into(),
            },
        )
    });
    let field = |label: &'static str, name, value: String, input: Tag| {
        tag("label.field").with(tagged("span", label)).with(
            input
                .attr("name", name)
                .attr("required", "")
                .default_value(value),
        )
    };
    let number = |(name, value): (&'static str, u32)| {
        field(
            name,
            name,
            value.to_string(),
            tag("input").attr("type", "number"),
        )
    };
    tag("form.city-form")
        .key(format!("{index} {city}"))
        .on(On::onsubmit, onsubmit)
        .with(field(
            text::name(),
            "name",
            city.name().into(),
            tag("input")
                .attr("autocomplete", "off")
                .attr("pattern", r".*\S.*"),
        ))
        .with(tagged("button", text::apply()))
        .with_all(
            [
                ("X", city.x),
                ("Y", city.y),
                ("W", city.letter_width),
                ("H", city.letter_height),
            ]
            .map(number),
        )
}
