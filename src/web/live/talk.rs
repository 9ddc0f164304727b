//! What a player can say or offer to the table, and how the table may reach them.

use yew::prelude::*;

use super::send;
use crate::app::Action;
use crate::app::live::{TableRequest, words_of};
use crate::live::{EarlyEnd, Phrase};
use crate::text;
use crate::web::runtime::{choose_notifications, wants_notifications};
use crate::web::widgets::{DialogContent, labelled_switch, small_button};
use crate::web::{GameApp, GameView};

pub fn talk<S: GameView>(app: &GameApp<S>) -> DialogContent {
    let model = app.model();
    let say = |phrase| {
        small_button(
            words_of(phrase),
            false,
            send(app, TableRequest::React(phrase)),
        )
    };
    let seat = model.names().own_seat;
    let may_offer = |end| {
        model
            .page
            .live
            .table()
            .zip(seat)
            .is_some_and(|(table, seat)| table.may_offer(seat, end))
    };
    let ends = [
        (EarlyEnd::Draw, text::offer_draw()),
        (EarlyEnd::Abandon, text::offer_to_abandon()),
    ];
    let offers = ends.into_iter().filter(|&(end, _)| may_offer(end));
    let offer = |(end, label)| {
        small_button(
            label,
            false,
            send(app, TableRequest::End { end, agree: true }),
        )
    };
    let body = html! {
        <div class="stack talk">
            <div class="numbers">{ for Phrase::ALL.map(say) }</div>
            { for offers.map(offer) }
        </div>
    };
    DialogContent::new(text::talk(), body)
}

/// There is none where the browser would show no notification.
pub fn notification_switch<S: GameView>(app: &GameApp<S>) -> Html {
    let Some(are_wanted) = wants_notifications() else {
        return Html::default();
    };
    let app = app.clone();
    let ontoggle = Callback::from(move |()| {
        app.dispatch_later(async move {
            choose_notifications(!are_wanted).await;
            Action::Render
        });
    });
    labelled_switch(text::notify_me(), are_wanted, ontoggle)
}
