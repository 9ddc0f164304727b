//! The end of the form for a new game, which starts it on this screen or online.

use yew::prelude::*;

use crate::app::game::GamePage;
use crate::live::{Pace, Setup};
use crate::play::TimeControl;
use crate::text;
use crate::web::GameView;
use crate::web::runtime::use_app;
use crate::web::widgets::labelled_switch;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct OnlineOptions {
    assist: bool,
    /// `None` waits only where the host has teams to choose.
    wait_for_host: Option<bool>,
    /// `None` leaves it to the clock.
    pace: Option<Pace>,
}

impl OnlineOptions {
    pub fn added_to(self, setup: Setup) -> Setup {
        Setup {
            assist: self.assist,
            wait_for_host: self.wait_for_host.unwrap_or(setup.teams.is_some()),
            pace: self.pace,
            ..setup
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct OnlineFooterProps {
    /// What is wrong with the form, if anything.
    pub fault: String,
    pub clock: Option<TimeControl>,
    pub has_teams: bool,
    pub ononline: Callback<OnlineOptions>,
}

#[component]
pub fn OnlineFooter<S: GameView>(props: &OnlineFooterProps) -> Html {
    let app = use_app::<GamePage<S>>();
    let model = app.model();
    let options = use_state(OnlineOptions::default);
    let chosen = *options;
    let switch = |label: &'static str, is_on: bool, toggled: OnlineOptions| {
        let ontoggle = Callback::from(options.setter()).reform(move |()| toggled);
        labelled_switch(label, is_on, ontoggle)
    };
    let assist = OnlineOptions {
        assist: !chosen.assist,
        ..chosen
    };
    let waits = chosen.wait_for_host.unwrap_or(props.has_teams);
    let wait = OnlineOptions {
        wait_for_host: Some(!waits),
        ..chosen
    };
    let is_now = chosen.pace.unwrap_or(Pace::implied_by(props.clock)) == Pace::Now;
    let other_pace = OnlineOptions {
        pace: Some(if is_now { Pace::Days } else { Pace::Now }),
        ..chosen
    };
    let fault = match model.shell.screen.fault() {
        Some(of_server) if props.fault.is_empty() => of_server.into(),
        _ => props.fault.clone(),
    };
    html! {
        <>
            <details>
                <summary>{ text::online_options() }</summary>
                { switch(text::in_one_sitting(), is_now, other_pace) }
                { switch(text::allow_assist(), chosen.assist, assist) }
                { switch(text::host_starts(), waits, wait) }
            </details>
            <footer>
                <p class="fault" role="alert">{ fault }</p>
                <button
                    type="button"
                    aria-busy={model.page.live.is_creating().to_string()}
                    onclick={props.ononline.reform(move |_| chosen)}
                >
                    { text::online() }
                </button>
                <button class="primary" autofocus=true>{ text::start() }</button>
            </footer>
        </>
    }
}
