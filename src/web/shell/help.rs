//! The part of the help that lists the keys.

use yew::prelude::*;

use crate::text;

/// `own` are a page's own keys, with spaces between them, and what they mean.
pub fn key_help(own: &[(&'static str, &'static str)]) -> Html {
    let shared = [
        ("b", text::key_board()),
        ("← ↑ → ↓", text::key_cursor()),
        ("← → Home End", text::key_moves()),
        ("u r", text::key_undo()),
        ("+ - f", text::key_zoom()),
        ("n ?", text::key_dialogs()),
        ("Esc", text::key_deselect()),
    ];
    key_table(&[&shared, own].concat())
}

/// Each row has keys, with spaces between them, and what they mean.
pub fn key_table(rows: &[(&'static str, &'static str)]) -> Html {
    html! {
        <>
            <h3>{ text::keyboard() }</h3>
            <table>
                for &(keys, meaning) in rows {
                    <tr>
                        <th scope="row">
                            for key in keys.split(' ') {
                                <kbd>{ key }</kbd>
                            }
                        </th>
                        <td>{ meaning }</td>
                    </tr>
                }
            </table>
        </>
    }
}
