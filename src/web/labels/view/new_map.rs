//! The dialog for another map: a built-in one, a file, or a text.

use web_sys::Element;
use yew::{Event, SubmitEvent};

use crate::labels::{MAX_SIZE, Map};
use crate::web::browser;
use crate::web::labels::state::{OwnAction, Settings};
use crate::web::labels::{State, Store, maps, text};
use crate::web::shell::transfer;
use crate::web::shell::view::{code_area, open_file};
use crate::web::widgets::{On, Tag, button, handler, tag, tagged};

pub fn new_map(store: &Store, state: &State) -> Tag {
    let settings = state.page.settings;
    let built_in = |name: &'static str, about: &'static str, open| {
        button("button", store.run(open))
            .with(tagged("b", name))
            .with(tagged("span", about))
    };
    let (typing, opening) = (store.clone(), store.clone());
    let oninput =
        handler(move |event: Event| typing.state_mut().page.typed = browser::value_of(&event));
    let onsubmit = store.with(move |event: SubmitEvent| {
        let typed = browser::submitted(&event)("map");
        let map = Map::read(
            if typed.trim().is_empty() { "0" } else { &typed },
            settings.size(),
        );
        browser::find::<Element>(".fault")?
            .set_text_content(map.as_ref().err().map(text::parse_error).as_deref());
        let map = map.ok()?;
        opening.state_mut().page.typed.clear();
        Some(OwnAction::Open(map, String::new()).into())
    });
    let resize = store.with(move |event: Event| {
        Some(
            OwnAction::Set(Settings {
                size: browser::value_of(&event).parse().ok(),
                ..settings
            })
            .into(),
        )
    });
    let size = tag("input")
        .attr("type", "number")
        .attr("min", "1")
        .attr("max", MAX_SIZE.to_string())
        .on(On::oninput, resize);
    let footer = tag("footer")
        .with(
            tag("label.field")
                .with(tagged("span", text::map_size()))
                .with(size.default_value(settings.size().to_string())),
        )
        .with(open_file(
            store,
            "label.file.button",
            text::open_file(),
            transfer::open_text,
        ))
        .with(tagged("button.primary", text::open()));
    let presets = tag("div.presets")
        .with(
            built_in(
                text::south_africa(),
                text::geonames(),
                maps::open_south_africa,
            )
            .attr("autofocus", ""),
        )
        .with(built_in(
            text::sample(),
            text::about_sample(),
            maps::open_sample,
        ));
    tag("form.new-map")
        .on(On::onsubmit, onsubmit)
        .with(presets)
        .with(tagged("p.soft", text::own_map()))
        .with(
            code_area("textarea.their-output", text::map())
                .attr("name", "map")
                .default_value(state.page.typed.clone())
                .on(On::oninput, oninput)
                .attr(
                    "placeholder",
                    "2\n500 500 8 16 Cape Town\n540 510 8 16 Paarl",
                ),
        )
        .with(tag("p.fault").attr("role", "alert"))
        .with(footer)
}
