//! The ways to take a game elsewhere.

use yew::prelude::*;

use super::fields::button;
use crate::web::filotto::state::{Notice, State};
use crate::web::filotto::store::Store;
use crate::web::filotto::{text, transfer};
use crate::web::language::grouped;
use crate::web::link::MAX_LINK_LENGTH;

pub fn share(store: &Store, state: &State, link: Option<&str>) -> Html {
    let export = |label, about: &'static str, effect| html! { <li><div>{about}</div>{button("small", label, store.run(effect))}</li> };
    let link_row = link.map(|link| {
        let (store, copied) = (store.clone(), link.to_owned());
        let select = |event: FocusEvent| event.target_unchecked_into::<web_sys::HtmlInputElement>().select();
        html! {
            <div class="link">
                <input readonly=true aria-label={text::link()} value={link.to_owned()} onfocus={select} />
                <button class="primary" autofocus=true onclick={move |_| transfer::copy(&store, &copied)}>{text::copy_link()}</button>
            </div>
        }
    });
    let about = match (&state.notice, link) {
        (_, None) => text::too_long_for_link(grouped(MAX_LINK_LENGTH as u64)),
        (Some(Notice::Remark(said) | Notice::Problem(said)), _)
            if [text::copied(), text::cannot_copy()].contains(&said.as_str()) =>
        {
            said.clone()
        }
        _ => text::about_link().into(),
    };
    html! {
        <>
            {for link_row}
            <p class="soft" role="status">{about}</p>
            <ul class="games">
                {export(text::save_file(), text::about_file(), transfer::save_record as fn(&Store))}
                {export(text::export_script(), text::about_script(), transfer::save_position)}
                {export(text::export_picture(), text::about_picture(), transfer::save_picture)}
            </ul>
        </>
    }
}
