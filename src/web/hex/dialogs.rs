//! Hex's part of the form for a new game, and the help.

use yew::prelude::*;

use crate::app::game::Form;
use crate::app::hex::Choice;
use crate::hex::MAX_SIZE;
use crate::text;
use crate::web::game::{card, change};
use crate::web::shell::{key_help, thumbnail};
use crate::web::widgets::{self, Field, Select, labelled_switch};

/// The usual sizes, and the fields for More.
pub fn game_fields(form: &UseStateHandle<Form<Choice>>) -> (Html, Html) {
    let choice = form.choice();
    let name = |size: u64| format!("{size} × {size}");
    let set_size = change(form, |form, size| {
        form.change_game(|choice| choice.size = size)
    });
    let size_card = |(size, about): (u8, &str)| {
        let picture = thumbnail(&Choice::picture(size));
        let size = u64::from(size);
        card(
            picture,
            name(size),
            about.into(),
            Some(choice.size == size),
            set_size.reform(move |()| size),
        )
    };
    let usual_sizes = [
        (7, text::quick_hex()),
        (11, text::classic_hex()),
        (13, text::long_hex()),
    ];
    let games = html! { <div class="cards">{ for usual_sizes.map(size_card) }</div> };

    let choices =
        Vec::from_iter((1..=MAX_SIZE as u64).map(|size| widgets::Choice::new(size, name(size))));
    let has_swap_rule = choice.has_swap_rule();
    let toggle_swap_rule = change(form, move |form, ()| {
        form.change_game(|choice| choice.swap_rule = Some(!has_swap_rule))
    });
    let more = html! {
        <>
            <Field label={text::hex_board_size()}>
                <Select {choices} value={choice.size} onchoose={set_size} />
            </Field>
            { labelled_switch(text::swap_rule(), has_swap_rule, toggle_swap_rule) }
        </>
    };
    (games, more)
}

pub fn help() -> Html {
    html! {
        <div class="help">
            <p>{ text::about_hex_rules() }</p>
            <p>{ text::about_bridges() }</p>
            <p>{ text::about_swap() }</p>
            <p>{ text::about_coordinates() }</p>
            { key_help(&[
                ("Enter", text::key_place()),
                ("Delete", text::key_erase()),
                ("h e s", text::key_hex_tools()),
                ("a v m", text::key_review()),
            ]) }
        </div>
    }
}
