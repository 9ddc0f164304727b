//! The frame of every page, and the components that more than one page has.

mod help;
mod history;
mod library;
mod readings;
mod share;
mod stage;
mod thumbnail;
mod top_bar;

pub use help::{key_help, key_table};
pub use history::{step_arrows, step_list, undo_buttons};
pub use library::open_file_button;
pub use share::{export_row, link_row};
pub use thumbnail::{thumbnail, thumbnail_with_grid};
pub use top_bar::bar_of_page;

use yew::prelude::*;

use super::PageView;
use super::runtime::{use_app, use_focus};
use super::widgets::{DialogContent, Modal};
use crate::app::{Dialog, Facts, FactsOf, Panel, ScreenAction};
use crate::text;
use library::library_list;
use share::share_form;
use stage::stage;
use top_bar::top_bar;

/// A page's own parts.
#[derive(Properties, PartialEq)]
pub struct ShellProps {
    pub subtitle: AttrValue,
    /// The name of the button that starts something new.
    pub new_label: &'static str,
    /// Read out for the viewport.
    pub board_label: &'static str,
    /// Says which files can be opened.
    pub file_kinds: &'static str,
    pub status: Html,
    /// Buttons beside those that zoom.
    pub tools: Html,
    /// The panels, in the order of their tabs on a phone.
    pub panels: &'static [Panel],
    /// Buttons that change the layout. A large screen has them in the top bar, and a phone in its menu.
    #[prop_or_default]
    pub layout_buttons: Html,
    /// Classes for the whole page.
    #[prop_or_default]
    pub class: Classes,
    /// The panels beside the viewport.
    pub children: Html,
    /// A panel under the viewport.
    #[prop_or_default]
    pub dock: Html,
    /// What it can be downloaded as, besides its record and a picture.
    pub exports: Html,
    /// The open dialog, if it is one of the page's own.
    pub dialog: Option<DialogContent>,
}

#[component]
pub fn Shell<P: PageView>(props: &ShellProps) -> Html {
    let app = use_app::<P>();
    use_focus(app.clone());
    let model = app.model();
    let dialog = match model.shell.screen.dialog() {
        _ if props.dialog.is_some() => props.dialog.clone(),
        Some(Dialog::Library) => {
            let list = library_list(&app, props.file_kinds);
            Some(DialogContent::new(FactsOf::<P>::list_name(), list))
        }
        Some(Dialog::Share(sharing)) => {
            let form = share_form(&app, sharing.clone(), props.exports.clone());
            Some(DialogContent::new(text::share(), form))
        }
        _ => None,
    };
    html! {
        <div class={classes!("page", props.class.clone())} data-panel={model.shell.screen.panel().map(class_of)}>
            { top_bar(&app, &props.subtitle, props.new_label, props.layout_buttons.clone()) }
            { stage(&app, props.board_label, props.status.clone(), props.tools.clone()) }
            <aside class="side" aria-label={text::panels()}>{ props.children.clone() }</aside>
            { props.dock.clone() }
            <nav class="sheet-tabs" aria-label={text::panels()}>
                for &panel in props.panels {
                    <button
                        type="button"
                        aria-expanded={(model.shell.screen.panel() == Some(panel)).to_string()}
                        onclick={app.callback(move |_| ScreenAction::TogglePanel(panel))}
                    >
                        { panel.name() }
                    </button>
                }
            </nav>
            <Modal content={dialog} onclose={app.callback(|()| ScreenAction::CloseDialog)} />
            <div class="unseen" role="status">{ model.shell.screen.announcement() }</div>
        </div>
    }
}

fn class_of(panel: Panel) -> &'static str {
    match panel {
        Panel::Players => "players",
        Panel::Highlights => "highlights",
        Panel::Inspector => "inspector",
        Panel::Moves | Panel::History => "moves",
        Panel::Review => "review",
        Panel::Console => "console",
        Panel::Answer | Panel::Map => "answer",
        Panel::City | Panel::Point => "city",
    }
}

#[derive(Properties, PartialEq)]
pub struct SectionProps {
    pub panel: Panel,
    pub children: Html,
    #[prop_or_default]
    pub is_folded: bool,
    #[prop_or_default]
    pub style: Option<AttrValue>,
}

/// A panel's element.
#[component]
pub fn Section<P: PageView>(props: &SectionProps) -> Html {
    let app = use_app::<P>();
    let is_in_sheet = app.model().shell.screen.panel() == Some(props.panel);
    html! {
        <section
            key={props.panel as u8}
            class={classes!(class_of(props.panel), props.is_folded.then_some("folded"))}
            style={props.style.clone()}
            aria-label={props.panel.name()}
            data-open={is_in_sheet.then_some("")}
        >
            { props.children.clone() }
        </section>
    }
}
