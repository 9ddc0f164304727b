//! Links to a room, as text and as QR codes. A code is made here, since it may hold a token.

use qrcode::{Color, EcLevel, QrCode};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Scene;
use crate::app::room::{Action, Address, FORMAT};
use crate::text::{self, Site};
use crate::web::browser;
use crate::web::live::is_loopback;
use crate::web::widgets::small_button;

/// The light margin that a reader needs, in modules.
const QUIET_ZONE: usize = 4;

impl Scene<'_> {
    /// At the address where other people find this page.
    pub(super) fn link_to(self, address: &Address) -> String {
        match (&self.room.public_url, Site::with_format(FORMAT)) {
            (Some(folder), Some(site)) => format!("{folder}{}{address}", site.address),
            _ => format!("{}{address}", browser::page_url()),
        }
    }

    pub(super) fn invitation(self) -> String {
        self.link_to(&Address::of(self.visit.id()))
    }
}

#[derive(Properties, PartialEq)]
pub struct CodeProps {
    pub link: AttrValue,
}

/// As a component, it is made again only when its link changes.
#[component]
pub fn Code(props: &CodeProps) -> Html {
    let Ok(code) = QrCode::with_error_correction_level(props.link.as_bytes(), EcLevel::L) else {
        return Html::default();
    };
    let width = code.width();
    let colours = code.into_colors().into_iter().enumerate();
    let dark = colours.filter(|&(_, colour)| colour == Color::Dark);
    let square = |(index, _)| {
        format!(
            "M{} {}h1v1h-1z",
            index % width + QUIET_ZONE,
            index / width + QUIET_ZONE
        )
    };
    let side = width + 2 * QUIET_ZONE;
    html! {
        <svg
            class="qr-code"
            viewBox={format!("0 0 {side} {side}")}
            role="img"
            aria-label={text::link_as_code()}
        >
            <path d={dark.map(square).collect::<String>()} />
        </svg>
    }
}

/// A link to scan or to copy, with a sentence about it.
pub fn shared_link(scene: Scene, link: String, about: String) -> Html {
    let select_all = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! {
        <div class="invitation">
            <Code link={link.clone()} />
            <div class="stack">
                <div class="link">
                    <input
                        readonly=true
                        aria-label={text::link()}
                        value={link.clone()}
                        onfocus={select_all}
                    />
                    { small_button(text::copy_link(), false, scene.page.does(Action::Copy(link.clone()))) }
                </div>
                <p class="soft" role="status">
                    { scene.page.model.remark().map_or(about, String::from) }
                </p>
                if is_loopback(&link) && scene.visit.is_host() {
                    <p>{ text::only_this_computer() }</p>
                }
            </div>
        </div>
    }
}

pub fn invitation(scene: Scene) -> Html {
    let about = if scene.room.closed {
        text::about_closed_invitation()
    } else {
        text::about_room_invitation()
    };
    shared_link(scene, scene.invitation(), about.into())
}

pub fn private_link(scene: Scene) -> Html {
    let link = scene.link_to(&scene.visit.private_address());
    shared_link(scene, link, text::about_private_link().into())
}

pub fn projector_button(scene: Scene) -> Html {
    let address = Address {
        is_projector: true,
        ..Address::of(scene.visit.id())
    };
    html! {
        <a class="button small" href={address.to_string()} target="_blank">{ text::projector() }</a>
    }
}
