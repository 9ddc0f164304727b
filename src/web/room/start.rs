//! The page while it has no room open.

use yew::prelude::*;

use super::chooser::Chooser;
use super::{Page, name_field, typed_name};
use crate::app::room::{Action, Address, Ask, Visit, usual_setup};
use crate::live::Setup;
use crate::text;
use crate::web::widgets::{Field, small_button};

pub fn view(page: Page) -> Html {
    let onsubmit =
        page.send.reform(
            |(event, setup): (SubmitEvent, Result<Setup, String>)| match setup {
                Ok(setup) => Action::Ask(Ask::Create(typed_name(&event), setup)),
                Err(why) => Action::Fail(why),
            },
        );
    let mut known = Vec::from_iter(page.model.known_rooms());
    known.sort_by_key(|(_, keys)| &keys.name);
    html! {
        <main class="room-start">
            if !known.is_empty() {
                <section>
                    <h2>{ text::your_rooms() }</h2>
                    <ul class="known-rooms">
                        for (id, keys) in known {
                            <li>
                                <a class="button" href={Address::of(id).to_string()}><bdi>{ &keys.name }</bdi></a>
                            </li>
                        }
                    </ul>
                </section>
            }
            <section>
                <h2>{ text::new_room() }</h2>
                <p class="sentence soft">{ text::about_rooms() }</p>
                <Chooser
                    setup={usual_setup()}
                    submit_label={text::make_room()}
                    fault={page.model.fault().map(|fault| AttrValue::from(fault.to_owned()))}
                    {onsubmit}
                >
                    <Field label={text::room_name()}>{ name_field(text::room_name(), text::room_name_example(), "") }</Field>
                </Chooser>
            </section>
        </main>
    }
}

/// The room has yet to come, or never will.
pub fn without_room(page: Page, visit: &Visit) -> Html {
    html! {
        <main class="room-start">
            <section>
                <p class="sentence" role="status">
                    { visit.problem().unwrap_or(text::connecting()) }
                </p>
                if visit.may_be_forgotten() {
                    { small_button(text::forget_room(), false, page.does(Action::ForgetRoom)) }
                }
                if visit.problem().is_some() {
                    <a href="#">{ text::new_room() }</a>
                }
            </section>
        </main>
    }
}
