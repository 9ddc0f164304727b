//! The Rooms page's views, and the small runtime of its model.

mod chooser;
mod dialogs;
mod hall;
mod links;
mod projector;
mod runtime;
mod standings;
mod start;
mod tables;

pub use runtime::start;

use wasm_bindgen::JsCast;
use web_sys::{FormData, HtmlFormElement, HtmlInputElement};
use yew::prelude::*;

use super::browser;
use super::shell::bar_of_page;
use super::widgets::{Icon, Modal, ToolButton, small_button};
use crate::app::room::{Action, Ask, Dialog, FORMAT, RoomPage, ShownGame, Visit};
use crate::live::LONGEST_NAME;
use crate::room::description::Description;
use crate::text::{self, Language};

/// What every view gets.
#[derive(Clone, Copy)]
struct Page<'a> {
    model: &'a RoomPage,
    send: &'a Callback<Action>,
}

/// What the views of an open room get.
#[derive(Clone, Copy)]
struct Scene<'a> {
    page: Page<'a>,
    visit: &'a Visit,
    room: &'a Description,
}

impl Page<'_> {
    fn does<T: 'static>(self, action: Action) -> Callback<T> {
        self.send.reform(move |_| action.clone())
    }

    fn asks(self, ask: Ask) -> Callback<()> {
        self.does(Action::Ask(ask))
    }

    fn asks_if_sure(self, question: impl Into<String>, ask: Ask) -> Callback<()> {
        let question = question.into();
        let send = self.asks(ask);
        Callback::from(move |()| {
            if browser::confirm(&question) {
                send.emit(());
            }
        })
    }

    fn shows(self, dialog: Dialog) -> Callback<()> {
        self.does(Action::Show(Some(dialog)))
    }

    /// For a form with a field called `name`.
    fn asks_with_name(self, ask: impl Fn(String) -> Ask + 'static) -> Callback<SubmitEvent> {
        self.send.reform(move |event: SubmitEvent| {
            event.prevent_default();
            Action::Ask(ask(typed_name(&event)))
        })
    }

    fn fault(self) -> Html {
        html! { <p class="fault" role="alert">{ self.model.fault() }</p> }
    }
}

#[derive(Properties, PartialEq)]
struct NameFieldProps {
    label: &'static str,
    placeholder: &'static str,
    first_value: AttrValue,
}

/// Its value is set only once, so that no render undoes typing.
#[component]
fn NameField(props: &NameFieldProps) -> Html {
    let node = use_node_ref();
    let first_value = props.first_value.clone();
    use_effect_with(node.clone(), move |node| {
        if let Some(field) = node.cast::<HtmlInputElement>()
            && field.value().is_empty()
        {
            field.set_value(&first_value);
        }
    });
    html! {
        <input
            ref={node}
            name="name"
            autocomplete="off"
            maxlength={LONGEST_NAME.to_string()}
            aria-label={props.label}
            placeholder={props.placeholder}
        />
    }
}

fn name_field(label: &'static str, placeholder: &'static str, first_value: &str) -> Html {
    html! { <NameField {label} {placeholder} first_value={first_value.to_owned()} /> }
}

fn typed_name(event: &SubmitEvent) -> String {
    let form: HtmlFormElement = event.target_unchecked_into();
    let fields = FormData::new_with_form(&form).ok();
    fields
        .and_then(|fields| fields.get("name").as_string())
        .unwrap_or_default()
}

fn view(page: Page, choose_language: Callback<Language>) -> Html {
    let visit = page.model.visit();
    let scene = visit.and_then(|visit| {
        Some(Scene {
            page,
            visit,
            room: visit.room()?,
        })
    });
    if let Some(scene) = scene
        && let Some((shown, address)) = scene.visit.shown_game()
    {
        return game(scene, shown, address);
    }
    let projected = scene.filter(|scene| scene.visit.is_projector());
    let content = match (visit, scene) {
        (_, Some(scene)) if projected.is_some() => projector::view(scene),
        (_, Some(scene)) => hall::view(scene),
        (Some(visit), None) => start::without_room(page, visit),
        (None, None) => start::view(page),
    };
    html! {
        <div class="room-page">
            if projected.is_none() {
                { bar_of_page(FORMAT, "", Html::default(), tools(page, scene), choose_language) }
            }
            { content }
            <Modal
                content={dialogs::content(page, scene)}
                onclose={page.does(Action::Show(None))}
            />
        </div>
    }
}

fn tools(page: Page, scene: Option<Scene>) -> Html {
    let tool = |icon: Icon, label: &'static str, dialog: Dialog| {
        html! { <ToolButton {icon} {label} labelled=true onclick={page.shows(dialog)} /> }
    };
    html! {
        <>
            if let Some(scene) = scene {
                { tool(Icon::Share, text::invite(), Dialog::Invitation) }
                { tool(Icon::Download, text::downloads(), Dialog::Downloads) }
                if scene.visit.is_host() {
                    { tool(Icon::Sliders, text::room_settings(), Dialog::Settings) }
                }
            }
            { tool(Icon::Help, text::help(), Dialog::Help) }
        </>
    }
}

/// A game's own page, under a bar that leads back.
fn game(Scene { page, room, .. }: Scene, shown: &ShownGame, address: String) -> Html {
    let title = room.title_of(&shown.seating);
    let seconds_left = shown.seconds_left(page.model.now());
    let caption = match (seconds_left, shown.seating.round) {
        (Some(seconds), _) => text::back_in(seconds),
        (None, Some(round)) if round.number == room.round => {
            format!("{} · {title}", room.round_title())
        }
        (None, _) => title.clone(),
    };
    // Someone who turns to the review of a finished game means to stay.
    let stay = page.does::<()>(Action::Stay);
    let onload = Callback::from(move |event: Event| {
        let stay = stay.clone();
        let frame = event.target().unwrap_or_else(|| browser::window().into());
        if let Ok(window) = js_sys::Reflect::get(&frame, &"contentWindow".into()) {
            browser::listen(window.unchecked_ref(), "click", move |_: &Event| {
                stay.emit(())
            })
            .forget();
        }
    });
    html! {
        <div class="at-table">
            <header>
                <ToolButton
                    icon={Icon::Back}
                    label={text::back_to_room()}
                    onclick={page.does(Action::BackToRoom)}
                />
                <h1>
                    <bdi>{ &room.name }</bdi>
                </h1>
                <p>{ caption }</p>
                if seconds_left.is_some() {
                    { small_button(text::stay(), false, page.does(Action::Stay)) }
                }
            </header>
            // With the key, another game gets a new frame, and the browser's history gets no entry.
            <main>
                { for [html! { <iframe key={address.clone()} class="room-game" {title} src={address.clone()} {onload} /> }] }
            </main>
        </div>
    }
}
