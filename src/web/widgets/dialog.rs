//! A modal dialog. The browser's own element traps the focus, closes on Escape and gives the focus back.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Icon, icon_button};
use crate::web::language::messages;

messages! { close: "Close", "Chiudi"; }

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The title and the contents, or `None` while it is closed.
    pub shows: Option<(&'static str, Html)>,
    pub onclose: Callback<()>,
}

#[component]
pub fn Dialog(props: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), props.shows.is_some()), |(node, open)| match node.cast::<HtmlDialogElement>() {
        Some(dialog) if *open => _ = dialog.show_modal(),
        Some(dialog) => dialog.close(),
        None => {}
    });
    // The contents fill the element, so a press on the element itself is one on its backdrop.
    let onclose = props.onclose.clone();
    let on_backdrop = move |event: PointerEvent| {
        if event.target_dyn_into::<HtmlDialogElement>().is_some() {
            onclose.emit(());
        }
    };
    html! {
        <dialog ref={node} aria-labelledby="dialog-title" oncancel={props.onclose.reform(drop)} onpointerdown={on_backdrop}>
            if let Some((title, contents)) = &props.shows {
                <div class="dialog">
                    <header>
                        <h2 id="dialog-title">{*title}</h2>
                        {icon_button(Icon::Close, close(), true, props.onclose.reform(drop))}
                    </header>
                    {contents.clone()}
                </div>
            }
        </dialog>
    }
}
