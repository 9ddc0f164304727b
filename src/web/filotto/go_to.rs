//! The form that goes to a cell.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::App;
use crate::app::filotto::{LookAction, typed_cell};
use crate::text;
use crate::web::runtime::use_app;
use crate::web::widgets::Field;

#[component]
pub fn GoToForm() -> Html {
    let app: App = use_app();
    let field = use_node_ref();
    let fault = use_state(|| None);
    let rules = app.model().document().shape();
    use_effect_with(
        (
            field.clone(),
            app.model().shell.screen.typed_ahead().to_owned(),
        ),
        |(field, typed)| {
            if let Some(field) = field.cast::<HtmlInputElement>() {
                field.set_value(typed);
            }
        },
    );
    let onsubmit = app.submit_callback({
        let field = field.clone();
        let set_fault = fault.setter();
        move |_| {
            let cell = typed_cell(&field.cast::<HtmlInputElement>()?.value(), rules);
            set_fault.set(cell.clone().err());
            Some(LookAction::GoTo(cell.ok()?).into())
        }
    });
    html! {
        <form {onsubmit}>
            <Field label="x y">
                <input ref={field} autocomplete="off" autofocus=true placeholder="0 0" />
            </Field>
            <p class="fault" role="alert">{ (*fault).clone() }</p>
            <footer><button class="primary">{ text::go() }</button></footer>
        </form>
    }
}
