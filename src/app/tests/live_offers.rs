//! Draws, abandoning, reactions and a change of game, at a table.

use super::fake_server::{Client, Party, TABLE};
use super::live::{ask, setup};
use super::tap;
use crate::app::Cue;
use crate::app::filotto::{Choice, Study};
use crate::app::game::Form;
use crate::app::live::{LiveAction, TableRequest};
use crate::filotto::Preset;
use crate::live::{EarlyEnd, Phase, Phrase, Table};
use crate::play::history::record::to_json;

fn table_of_three() -> Party<Study> {
    Party::seated(setup(9, 3, 3), &["Ada", "Bea", "Cy"])
}

fn vote(party: &mut Party<Study>, index: usize, end: EarlyEnd, agree: bool) {
    party.act(index, ask(TableRequest::End { end, agree }));
}

fn table(party: &Party<Study>) -> &Table<crate::filotto::Variant> {
    &party.server.games[TABLE].referee.table
}

fn statuses(party: &Party<Study>) -> Vec<String> {
    party.clients.iter().map(Client::status).collect()
}

#[test]
fn a_draw_needs_everyone_and_calls_those_who_have_not_answered() {
    let mut party = table_of_three();
    vote(&mut party, 1, EarlyEnd::Draw, true);
    vote(&mut party, 0, EarlyEnd::Draw, true);
    assert_eq!(
        statuses(&party),
        [
            "The others decide",
            "The others decide",
            "Bea offers a draw"
        ]
    );
    assert_eq!(party.clients[0].note(), "Your turn");
    assert_eq!(party.clients[2].tab.call, Some("A question for you"));
    assert_eq!(party.clients[2].tab.cues, [Cue::Call]);
    // The offer outlasts a move of someone who has agreed.
    party.act(0, tap(0, 0));
    vote(&mut party, 2, EarlyEnd::Draw, true);
    assert_eq!(statuses(&party), ["Draw"; 3]);
    assert_eq!(party.clients[2].tab.call, None);
    assert_eq!(party.clients[2].tab.cues.last(), Some(&Cue::End));
    assert_eq!(party.invite().tab.cues, []);
    assert_eq!(party.clients[0].tab.model.document().score().games, 1);
}

#[test]
fn an_offer_ends_with_a_refusal_or_a_move_and_cannot_be_repeated_at_once() {
    let mut party = table_of_three();
    vote(&mut party, 1, EarlyEnd::Draw, true);
    vote(&mut party, 2, EarlyEnd::Draw, false);
    assert_eq!(party.clients[1].tab.notice(), "Cy wants to play on");
    vote(&mut party, 1, EarlyEnd::Draw, true);
    assert_eq!(table(&party).end_offer, None);

    // An answer that comes after the offer was withdrawn is no new offer.
    vote(&mut party, 0, EarlyEnd::Draw, true);
    party.clients[2].send(ask(TableRequest::End {
        end: EarlyEnd::Draw,
        agree: true,
    }));
    vote(&mut party, 0, EarlyEnd::Draw, false);
    assert_eq!(table(&party).end_offer, None);

    vote(&mut party, 2, EarlyEnd::Abandon, true);
    party.act(0, tap(0, 0));
    assert_eq!(table(&party).end_offer, None);
    assert!(table(&party).may_offer(2, EarlyEnd::Draw));
}

#[test]
fn a_bot_is_offered_no_draw_and_an_abandoned_game_counts_for_nothing() {
    let mut party = Party::<Study>::seated(setup(9, 2, 3), &["Ada"]);
    party.act(
        0,
        LiveAction::AddBot {
            level: 1,
            host: None,
        },
    );
    vote(&mut party, 0, EarlyEnd::Draw, true);
    assert_eq!(table(&party).phase(), Phase::Playing);
    vote(&mut party, 0, EarlyEnd::Abandon, true);
    party.clients[0].reload();
    party.exchange();
    assert_eq!(statuses(&party), ["Abandoned, with no result"]);
    party.act(0, tap(0, 0));
    assert_eq!(table(&party).moves, []);
    party.act(0, ask(TableRequest::Rematch { shuffle: false }));
    party.exchange();
    assert_eq!(statuses(&party), ["Pip is thinking"]);
    assert!(party.clients[0].tab.model.document().score().is_empty());
}

#[test]
fn a_reaction_is_shown_under_its_senders_name() {
    let mut party = table_of_three();
    party.act(1, ask(TableRequest::React(Phrase::Oops)));
    let signal = party.server.games[TABLE].signals[0];
    let ada = &mut party.clients[0];
    ada.hear_text(to_json(&signal));
    assert_eq!(ada.tab.notice(), "Bea: “Oops!”");
}

#[test]
fn a_rematch_can_change_the_game_but_not_the_number_of_people() {
    let mut party = Party::<Study>::seated(setup(9, 2, 3), &["Ada", "Bea"]);
    party.act(0, ask(TableRequest::Resign));
    party.act(1, LiveAction::ChooseGame);
    party.act(1, LiveAction::ChangeGame(setup(9, 3, 3)));
    assert_eq!(table(&party).rematch, None);

    let open = party.clients[1].tab.model.shell.library.open();
    let mut form = Form::<Choice>::like(open, Some(&table(&party).setup), Default::default())
        .continuing(&open.document);
    form.change_game(|choice| choice.choose(Preset::Gomoku));
    party.act(1, form.action().unwrap());
    party.exchange();
    assert_eq!(statuses(&party), ["Bea to move", "Your turn"]);
    let model = &party.clients[1].tab.model;
    assert_eq!(model.document().rules(), Preset::Gomoku.rules());
    assert_eq!(
        (
            model.document().score().points_of(2),
            model.shell.screen.dialog()
        ),
        (1, None)
    );
}
