//! The part of the help that lists the keys.

use yew::prelude::*;

use crate::text;

#[derive(Properties, PartialEq)]
pub struct KeyHelpProps {
    /// The rows of a page's own keys.
    pub children: Html,
}

#[component]
pub fn KeyHelp(props: &KeyHelpProps) -> Html {
    html! {
        <>
            <h3>{ text::keyboard() }</h3>
            <table>
                <KeyRow keys="b" meaning={text::key_board()} />
                <KeyRow keys="← ↑ → ↓" meaning={text::key_cursor()} />
                <KeyRow keys="← → Home End" meaning={text::key_moves()} />
                <KeyRow keys="u r" meaning={text::key_undo()} />
                <KeyRow keys="+ - f" meaning={text::key_zoom()} />
                <KeyRow keys="n ?" meaning={text::key_dialogs()} />
                <KeyRow keys="Esc" meaning={text::key_deselect()} />
                { props.children.clone() }
            </table>
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct KeyRowProps {
    /// With spaces between them.
    pub keys: &'static str,
    pub meaning: &'static str,
}

#[component]
pub fn KeyRow(props: &KeyRowProps) -> Html {
    html! {
        <tr>
            <th scope="row">
                for key in props.keys.split(' ') {
                    <kbd>{ key }</kbd>
                }
            </th>
            <td>{ props.meaning }</td>
        </tr>
    }
}
