//! A modal dialog. The browser's own element traps the focus, closes on Escape, and gives the
//! focus back.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::{Icon, ToolButton};
use crate::text;

#[derive(Clone, PartialEq)]
pub struct DialogContent {
    title: &'static str,
    body: Html,
}

impl DialogContent {
    pub fn new(title: &'static str, body: Html) -> Self {
        Self { title, body }
    }
}

#[derive(Properties, PartialEq)]
pub struct ModalProps {
    /// `None` while it is closed.
    pub content: Option<DialogContent>,
    pub onclose: Callback<()>,
}

#[component]
pub fn Modal(props: &ModalProps) -> Html {
    let node = use_node_ref();
    // After every render: between two, Escape can close the element and a key ask for it again.
    use_effect({
        let node = node.clone();
        let should_be_open = props.content.is_some();
        move || match node.cast::<HtmlDialogElement>() {
            Some(dialog) if should_be_open && !dialog.open() => drop(dialog.show_modal()),
            Some(dialog) if !should_be_open && dialog.open() => dialog.close(),
            _ => {}
        }
    });
    let onclose = props.onclose.clone();
    // The content fills the element, so a press on the element itself is one on its backdrop.
    let onpointerdown = move |event: PointerEvent| {
        if event.target_dyn_into::<HtmlDialogElement>().is_some() {
            onclose.emit(());
        }
    };
    let oncancel = props.onclose.reform(|_| ());
    html! {
        <dialog ref={node} aria-labelledby="dialog-title" {oncancel} {onpointerdown}>
            if let Some(content) = &props.content {
                <div class="dialog">
                    <header>
                        <h2 id="dialog-title">{ content.title }</h2>
                        <ToolButton
                            icon={Icon::Close}
                            label={text::close()}
                            onclick={&props.onclose}
                        />
                    </header>
                    { content.body.clone() }
                </div>
            }
        </dialog>
    }
}
