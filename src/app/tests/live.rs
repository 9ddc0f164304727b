//! Playing at a table on a server.

use super::fake_server::{Client, FakeGame, Party, TABLE};
use super::{file, tap};
use crate::app::filotto::{ConsoleAction, Layout, SettingsAction, Study};
use crate::app::game::{Mode, PlayAction};
use crate::app::hex::Editor;
use crate::app::live::{ApiReply, ListedStatus, LiveAction, TableRequest};
use crate::app::review::ReviewAction;
use crate::app::storage::DocumentId;
use crate::app::{Action, Dialog, Export, FileAction, LibraryAction, Page, ScreenAction, Travel};
use crate::live::{GameKind, Setup};
use crate::play::Move;

pub fn setup(n: u64, k: u64, h: u64) -> Setup {
    Setup {
        n,
        k: Some(k),
        h: Some(h),
        ..Setup::default()
    }
}

pub fn two_players() -> Party<Study> {
    Party::seated(setup(9, 2, 3), &["Ada", "Bea"])
}

pub fn ask<A>(request: TableRequest) -> Action<A> {
    Action::Live(request.into())
}

impl Party<Study> {
    /// Two players take turns in these columns of the bottom row.
    pub fn play(&mut self, columns: &[u64]) {
        for (index, &x) in columns.iter().enumerate() {
            self.act(index % 2, tap(x, 0));
        }
    }
}

#[test]
fn an_invitation_skips_the_welcome_and_a_latecomer_watches() {
    let mut party: Party<Study> = Party::seated(setup(9, 2, 3), &["Ada"]);
    let guest = party.invite();
    assert_eq!(
        guest.tab.model.shell.screen.dialog().cloned(),
        Some(Dialog::Table)
    );
    guest.sit("Bea");
    party.exchange();
    party.invite().send(tap(0, 0));

    let statuses: Vec<String> = party.clients.iter().map(Client::status).collect();
    assert_eq!(statuses, ["Your turn", "Ada to move", "Ada to move"]);
    assert!(
        party.clients.iter().all(|client| client
            .tab
            .model
            .shell
            .screen
            .dialog()
            .cloned()
            .is_none())
    );
    assert_eq!(party.clients[2].tab.notice(), "You are watching");
}

#[test]
fn a_move_shows_at_once_and_is_sent_until_it_is_acknowledged() {
    let mut party = two_players();
    let ada = &mut party.clients[0];
    ada.send(tap(4, 0));
    assert_eq!(ada.tab.columns(), [4]);
    let lost = ada.requests.remove(0);
    ada.reply(lost, None);
    assert!(ada.status().contains("Trying again"));
    ada.wait(1500.0);
    party.exchange();
    assert_eq!(party.clients[1].tab.columns(), [4]);
}

#[test]
fn a_refused_move_leaves_the_board() {
    let mut party = two_players();
    party.clients[1].send(PlayAction::Resign);
    party.clients[1].exchange(&mut party.server);
    let ada = &mut party.clients[0];
    ada.send(tap(4, 0));
    let request = ada.requests.remove(0);
    let reply = party.server.answer(&request);
    ada.reply(request, Some(reply));
    assert_eq!(ada.tab.columns(), [0; 0]);
    assert!(ada.tab.notice().contains("not made"));
}

#[test]
fn silence_is_shown_within_five_seconds_and_mends_itself() {
    let mut party = two_players();
    party.clients[1].wait(4500.0);
    assert!(party.clients[1].status().starts_with("No connection"));
    party.act(0, tap(4, 0));
    party.clients[1].wait(2000.0);
    party.exchange();
    assert_eq!(party.clients[1].status(), "Your turn");
}

#[test]
fn a_seat_survives_a_reload_and_moves_by_a_link_but_is_in_no_export() {
    let mut party = two_players();
    party.clients[0].reload();
    party.exchange();
    party.act(0, tap(4, 0));
    party.invite().open_invitation(Some("key of Bea"));
    party.exchange();
    party.act(2, tap(5, 0));
    assert_eq!(party.clients[0].tab.columns(), [4, 5]);

    party.act(1, FileAction::Export(Export::Record));
    let record = party.clients[1].tab.last_download();
    assert!(record.contains("Bea") && !record.contains("key of"));
}

#[test]
fn a_join_whose_answer_is_lost_gets_its_seat_after_a_reload() {
    let mut party: Party<Study> = Party::seated(setup(9, 3, 3), &["Ada"]);
    party.invite().sit("Bea");
    let join = party.clients[1].requests.remove(0);
    party.server.answer(&join);
    party.clients[1].reload();
    party.exchange();
    assert_eq!(party.clients[1].tab.own_seat(), Some(2));
    assert_eq!(party.clients[1].status(), "Seats still free: 1");

    party.act(0, ask(TableRequest::Unseat(2)));
    let bea = &party.clients[1].tab;
    assert_eq!(bea.own_seat(), None);
    assert!(
        bea.model
            .shell
            .screen
            .fault()
            .unwrap()
            .contains("freed your seat")
    );
}

#[test]
fn undo_asks_the_others() {
    let mut party = two_players();
    party.play(&[0, 5]);
    party.act(1, Travel::Undo);
    assert_eq!(party.clients[0].status(), "Bea asks to undo a move");
    party.act(0, ask(TableRequest::Takeback { agree: false }));
    assert_eq!(party.clients[1].tab.columns(), [0, 5]);

    party.act(1, Travel::Undo);
    party.act(0, ask(TableRequest::Takeback { agree: true }));
    party.clients[1].reload();
    assert_eq!(party.clients[1].tab.columns(), [0]);
}

#[test]
fn nothing_but_the_server_changes_a_live_game_and_study_opens_a_copy() {
    let mut party = two_players();
    party.play(&[0, 5]);
    party.act(0, SettingsAction::SetMode(Mode::Edit));
    party.act(0, ConsoleAction::Load("i 1 8 0".into()));
    party.act(0, ConsoleAction::Run);
    party.act(0, file("script.txt", "i 1 8 0\n"));
    party.act(0, SettingsAction::ToggleAssist);
    let ada = &party.clients[0].tab;
    assert_eq!(ada.columns(), [0, 5]);
    assert!(ada.model.control().is_live() && !ada.model.control().may_assist());

    party.play(&[1, 6, 2]);
    assert_eq!(party.clients[1].status(), "Ada wins");
    party.act(0, SettingsAction::SetLayout(Layout::Study));
    let ada = &mut party.clients[0].tab;
    ada.run("e 0 0");
    assert_eq!(ada.columns(), [1, 2, 5, 6]);
    ada.act(LibraryAction::Open(DocumentId::of_table(TABLE)));
    assert_eq!(ada.columns(), [0, 1, 2, 5, 6]);
}

#[test]
fn a_player_who_is_reviewing_hears_of_the_rematch_and_can_join_it() {
    let mut party = two_players();
    party.play(&[0, 5, 1, 6, 2]);
    party.act(1, ReviewAction::Start);
    let offer = |party: &Party<Study>| party.clients[1].tab.offer_to_return().unwrap();
    assert_eq!(offer(&party).label, "Back to the table");

    party.act(0, ask(TableRequest::Rematch { shuffle: false }));
    for _ in 0..2 {
        party.clients[1].wait(3000.0);
        party.exchange();
    }
    assert_eq!(offer(&party).label, "Next game");
    party.act(1, Action::Live(offer(&party).action));
    party.exchange();
    assert_eq!(party.clients[1].status(), "Your turn");
    assert!(party.clients[1].tab.offer_to_return().is_none());
}

#[test]
fn games_says_what_has_become_of_a_table() {
    fn status(party: &mut Party<Study>) -> Option<ListedStatus> {
        party.act(0, Dialog::Library);
        let status = party.clients[0]
            .tab
            .model
            .page
            .listed_status(&DocumentId::of_table(TABLE));
        party.act(0, ScreenAction::CloseDialog);
        status
    }
    let mut party = two_players();
    party.play(&[0]);

    party.clients[0].tab.send(super::against_nina());
    assert_eq!(status(&mut party), Some(ListedStatus::OthersTurn));
    party.act(1, tap(5, 0));
    assert_eq!(status(&mut party), Some(ListedStatus::YourTurn));
    party.act(1, PlayAction::Resign);
    assert_eq!(status(&mut party), Some(ListedStatus::Over));
    party.act(1, ask(TableRequest::Rematch { shuffle: false }));
    assert_eq!(status(&mut party), Some(ListedStatus::Rematch));
    party.server.games.clear();
    assert_eq!(status(&mut party), Some(ListedStatus::Expired));
}

#[test]
fn a_table_that_has_expired_is_shown_as_it_was_stored() {
    let mut party = two_players();
    party.play(&[0, 5]);
    party.server.games.clear();
    party.clients[0].tab.send(super::against_nina());
    party.clients[0].wait(500.0);
    party.clients[0].open_invitation(None);
    party.clients[1].reload();
    party.exchange();
    for client in &party.clients {
        assert!(client.status().contains("no such table"));
        assert_eq!(client.tab.columns(), [0, 5]);
    }
}

#[test]
fn no_link_takes_a_seat_away() {
    let mut party = two_players();
    for token in ["cut of", "key of Bea"] {
        party.clients[0].open_invitation(Some(token));
        party.exchange();
        assert_eq!(party.clients[0].tab.own_seat(), Some(1));
    }
    party.invite().open_invitation(Some("cut of"));
    party.exchange();
    assert!(party.clients[2].tab.notice().contains("has no seat"));
}

#[test]
fn a_page_follows_a_server_that_has_gone_back_to_a_backup_and_played_on() {
    let mut party = two_players();
    let backup = party.server.games[TABLE].entries.clone();
    party.play(&[0]);
    party
        .server
        .games
        .insert(TABLE.into(), FakeGame::new(backup));
    party.clients[1].socket = None;
    party.clients[0].reload();
    party.exchange();
    party.act(0, tap(7, 0));

    // Its first attempt meets the proxy's own error page.
    party.clients[1].wait(6500.0);
    let look = party.clients[1].requests.remove(0);
    let body = "Not found".into();
    party.clients[1].reply(look, Some(ApiReply { status: 404, body }));
    party.clients[1].wait(2500.0);
    party.exchange();
    let bea = &mut party.clients[1].tab;
    assert_eq!(bea.columns(), [7]);
    assert!(bea.notice().contains("no longer has"));

    // Ada's browser had the lost move only in its storage.
    for client in &mut party.clients {
        client.send(Dialog::Library);
        let listing = client.tab.model.shell.library.listing().unwrap();
        let copy = listing.iter().find(|listed| listed.id.table().is_none());
        client.send(LibraryAction::Open(copy.unwrap().id.clone()));
        assert_eq!(client.tab.columns(), [0]);
    }
}

#[test]
fn share_gives_the_invitation_until_the_game_is_over() {
    let mut party = two_players();
    party.act(0, FileAction::Share);
    assert_eq!(
        party.clients[0].tab.model.shell.screen.dialog().cloned(),
        Some(Dialog::Table)
    );
    party.act(1, PlayAction::Resign);
    party.act(1, FileAction::Share);
    assert!(party.clients[1].tab.link.is_some());
}

#[test]
fn a_static_host_says_what_online_needs() {
    for status in [404, 405, 501, 200] {
        let mut client: Client<Study> = Client::new();
        client.send(Dialog::New);
        client.send_live(LiveAction::Create(setup(9, 2, 3)));
        let request = client.requests.remove(0);
        let body = "<!doctype html>".into();
        client.reply(request, Some(ApiReply { status, body }));
        let fault = client.tab.model.shell.screen.fault().map(String::from);
        assert!(fault.unwrap().contains("needs filotto-server"));
    }
}

#[test]
fn a_rematch_of_hex_takes_everyone_along_and_exchanges_the_sides() {
    let setup = Setup {
        game: GameKind::Hex,
        n: 2,
        swap: true,
        ..Setup::default()
    };
    let mut party: Party<Editor> = Party::seated(setup, &["Ada", "Bea"]);
    party.act(0, tap(0, 0));
    party.act(1, Action::Live(LiveAction::Play(Move::Swap)));
    party.act(0, PlayAction::Resign);
    assert_eq!(party.clients[0].status(), "Bea wins");

    party.act(1, ask(TableRequest::Rematch { shuffle: false }));
    assert_eq!(party.clients[0].status(), "Bea to move");
    assert_eq!(party.clients[1].status(), "Your turn");
}

#[test]
fn everyone_is_told_who_has_taken_a_place_though_two_have_one_name() {
    let for_places = Setup {
        for_places: true,
        ..setup(9, 3, 3)
    };
    // A fake client's key is its name as typed, which the server trims.
    let mut party: Party<Study> = Party::seated(for_places, &["Ada", "Bea", "Ada "]);
    for turn in 0..7 {
        party.act(turn as usize % 3, tap(turn / 3, 2 * (turn % 3)));
    }
    for client in &party.clients {
        assert_eq!(client.tab.notice(), "Ada #1 is 1st. The others play on.");
    }
}
