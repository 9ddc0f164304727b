//! What a table tells someone who was away, offline or looking elsewhere.

use super::fake_server::{CLAIM_AFTER_MS, Client, FakeGame, PATIENCE_MS, Party, TABLE, join};
use super::live::{ask, setup, two_players};
use super::tap;
use crate::Player;
use crate::app::filotto::Study;
use crate::app::game::PlayAction;
use crate::app::live::{ListedStatus, LiveAction, TableRequest};
use crate::app::review::ReviewAction;
use crate::app::storage::DocumentId;
use crate::app::{Action, Dialog, Export, FileAction, LibraryAction, Page, ScreenAction, Travel};
use crate::live::referee::Command;
use crate::live::{Pace, Phase, Setup, Status};
use crate::play::Move;
use crate::play::TimeControl;
use crate::play::history::record::to_json;

impl Client<Study> {
    /// It hears nothing for long enough to notice, and then tries again.
    fn go_offline(&mut self) {
        self.wait(4500.0);
        self.wait(2500.0);
    }

    /// It hears that it is alone at a table of two, whose first turn has lasted so long.
    fn hear_of_wait(&mut self, thinking: u64) {
        let you = self.tab.own_seat();
        self.hear_text(to_json(&Status {
            events: 4,
            phase: Phase::Playing,
            connected: Vec::from_iter(you),
            you,
            token_refused: false,
            thinking,
        }));
    }
}

impl Party<Study> {
    fn carry_out(&mut self, command: &Command) {
        let game = self.server.games.get_mut(TABLE).unwrap();
        game.carry_out(command).unwrap();
    }
}

#[test]
fn a_stand_ins_moves_are_told_to_their_owner_and_marked_in_the_record() {
    let now = Setup {
        pace: Some(Pace::Now),
        ..setup(9, 2, 4)
    };
    let mut party: Party<Study> = Party::seated(now, &["Ada", "Bea"]);
    party.act(1, ask(TableRequest::Lend(1)));
    for x in [0, 1] {
        let turn = party.server.games[TABLE].referee.table.turn_id();
        let chosen = Move::Stone(x, 0);
        party.carry_out(&Command::BotMove {
            turn,
            chosen,
            spent: 0,
        });
        party.exchange();
        party.act(1, tap(x + 5, 0));
    }
    party.clients[0].reload();
    party.exchange();
    let told = "A bot made your last 2 moves while you were away";
    assert_eq!(party.clients[0].note(), told);
    let session = party.clients[1].session();
    assert_eq!(session.describe_past_of(1), ["moves by a bot: 2"]);

    let mut resigned: Party<Study> = Party::seated(setup(9, 2, 4), &["Ada", "Bea"]);
    let entries = party.server.games[TABLE].entries.clone();
    resigned
        .server
        .games
        .insert(TABLE.into(), FakeGame::new(entries));
    resigned.clients.iter_mut().for_each(Client::reload);
    resigned.exchange();
    resigned.act(1, PlayAction::Resign);
    assert_eq!(resigned.clients[0].note(), format!("Bea resigns. {told}"));

    party.act(0, tap(2, 0));
    assert_eq!(party.clients[0].note(), "");
    party.act(1, FileAction::Export(Export::Record));
    let record = party.clients[1].tab.last_download();
    assert!(record.contains(r#""stand_in_moves":[1,3]"#), "{record}");
}

#[test]
fn a_stand_in_is_announced_first_and_offered_once_the_wait_is_over() {
    let now = Setup {
        pace: Some(Pace::Now),
        ..setup(9, 2, 4)
    };
    let mut party: Party<Study> = Party::seated(now, &["Ada", "Bea"]);
    let bea = &mut party.clients[1];
    bea.hear_of_wait(PATIENCE_MS - 1000);
    assert_eq!(
        bea.note(),
        "A bot can take over once the turn has lasted 60 s"
    );
    assert!(bea.offers().is_empty());
    bea.hear_of_wait(PATIENCE_MS);
    assert_eq!(bea.note(), "");
    assert_eq!(bea.offers(), ["Let a bot play"]);
}

#[test]
fn a_game_over_days_says_so_and_can_be_claimed_after_its_wait() {
    let mut party = two_players();
    let bea = &mut party.clients[1];
    let pace = bea.session().describe_pace().unwrap();
    assert!(pace.contains("over days") && pace.contains("3 days"));
    for (thinking, offers) in [(3_600_000, &[][..]), (CLAIM_AFTER_MS, &["Claim the game"])] {
        bea.hear_of_wait(thinking);
        assert_eq!(bea.status(), "Ada is away");
        assert_eq!(bea.offers(), offers);
    }
    let ada = &mut party.clients[0];
    ada.hear_of_wait(CLAIM_AFTER_MS);
    assert!(ada.note().starts_with("Move soon"));

    party.act(1, ask(TableRequest::Claim(1)));
    assert_eq!(party.clients[0].status(), "Bea wins");
    assert_eq!(party.clients[0].note(), "Ada did not move in time");
}

#[test]
fn a_clock_runs_on_unconfirmed_without_a_connection_and_the_result_gives_the_reason() {
    let timed = Setup {
        clock: Some(TimeControl::minutes(1, 0)),
        ..setup(9, 2, 3)
    };
    let mut party: Party<Study> = Party::seated(timed, &["Ada", "Bea"]);
    party.play(&[0]);
    let bea = &mut party.clients[1];
    assert!(!bea.tab.model.control().are_clocks_unconfirmed());
    bea.go_offline();
    let left = bea.tab.model.time_left(Player::new(2).unwrap()).unwrap();
    assert!((52_000..=53_250).contains(&left), "{left}");
    assert!(bea.tab.model.control().are_clocks_unconfirmed());

    let game = party.server.games.get_mut(TABLE).unwrap();
    game.carry_out_at(60_000, &Command::CheckClock).unwrap();
    party.exchange();
    assert_eq!(party.clients[1].status(), "Ada wins");
    assert_eq!(party.clients[1].note(), "Bea is out of time");
}

#[test]
fn a_move_that_is_made_offline_is_sent_after_a_reload() {
    let mut party = two_players();
    let ada = &mut party.clients[0];
    ada.send(tap(4, 0));
    ada.requests.clear();
    ada.reload();
    party.exchange();
    assert_eq!(party.clients[0].tab.columns(), [4]);
    party.clients[0].wait(500.0);
    party.exchange();
    assert_eq!(party.clients[1].tab.columns(), [4]);
    assert_eq!(party.clients[0].credentials[TABLE].moving, None);
    assert_eq!(party.clients[0].tab.listed_titles().len(), 1);
}

#[test]
fn one_that_comes_too_late_leaves_with_a_word() {
    let mut party = two_players();
    let ada = &mut party.clients[0];
    ada.send(tap(4, 0));
    ada.requests.clear();
    ada.reload();
    party.clients[1].send(PlayAction::Resign);
    party.clients[1].exchange(&mut party.server);
    party.exchange();
    assert_eq!(party.clients[0].tab.columns(), [0; 0]);
    assert!(party.clients[0].tab.notice().contains("not made"));
}

#[test]
fn whoever_looks_at_an_earlier_move_stays_there_and_hears_of_new_ones() {
    let mut party = two_players();
    party.play(&[0, 5]);
    party.act(1, Travel::Back);
    party.clients[1].go_offline();
    party.exchange();
    assert_eq!(party.clients[1].tab.columns(), [0]);
    assert_eq!(party.clients[1].note(), "");

    party.act(0, tap(1, 0));
    party.clients[1].tab.settle();
    assert_eq!(party.clients[1].tab.columns(), [0]);
    assert_eq!(party.clients[1].note(), "There is a new move");
    party.act(1, Action::Live(LiveAction::ShowLatestMove));
    assert_eq!(party.clients[1].tab.columns(), [0, 1, 5]);
    assert_eq!(party.clients[1].note(), "");
}

#[test]
fn a_seat_that_cannot_be_stored_shows_its_link_and_the_host_can_give_it_back() {
    let mut party: Party<Study> = Party::seated(setup(9, 2, 3), &["Ada"]);
    let bea = party.invite();
    bea.is_storage_full = true;
    bea.sit("Bea");
    party.exchange();
    assert_eq!(
        party.clients[1].tab.model.shell.screen.dialog().cloned(),
        Some(Dialog::Table)
    );
    assert!(party.clients[1].note().contains("private link"));

    party.act(1, ScreenAction::CloseDialog);
    party.play(&[0, 5]);
    assert_eq!(
        party.clients[1].tab.model.shell.screen.dialog().cloned(),
        None
    );

    party.clients[1].go_offline();
    party.act(0, ask(TableRequest::Reissue(2)));
    let reissued = party.clients[0].session().reissued().cloned();
    assert!(
        party.clients[1]
            .tab
            .notice()
            .contains("new link to your seat")
    );
    assert_eq!(party.clients[1].tab.own_seat(), None);
    party
        .invite()
        .open_invitation(Some(&reissued.unwrap().token));
    party.exchange();
    assert_eq!(party.clients[2].tab.own_seat(), Some(2));
}

#[test]
fn a_host_who_adds_a_bot_is_seated_first_unless_they_choose_to_watch() {
    let add_bot = |host| Action::Live(LiveAction::AddBot { level: 1, host });
    for (typed, name) in [("Ada", "Ada"), ("", "Host")] {
        let mut party: Party<Study> = Party::hosted(setup(9, 2, 3));
        party.act(0, add_bot(Some(join(typed))));
        assert_eq!(party.clients[0].status(), "Your turn");
        assert_eq!(party.clients[0].tab.name_at(1), name);
    }
    let mut party: Party<Study> = Party::hosted(setup(9, 2, 3));
    party.act(0, add_bot(None));
    party.act(0, add_bot(None));
    assert_eq!(party.clients[0].note(), "You are watching");
}

#[test]
fn a_rematch_takes_along_someone_who_was_offline() {
    let mut party = two_players();
    party.play(&[0, 5, 1, 6, 2]);
    party.clients[1].go_offline();
    party.clients[0].send(ask(TableRequest::Rematch { shuffle: false }));
    party.clients[0].exchange(&mut party.server);
    party.exchange();
    assert_eq!(party.clients[1].status(), "Your turn");
}

#[test]
fn a_request_for_a_take_back_calls_the_others_and_its_end_is_told() {
    let mut party = two_players();
    party.play(&[0]);
    party.act(0, Travel::Undo);
    let call = party.clients[1].tab.call_to_player();
    assert_eq!(call, Some("A question for you"));
    party.act(1, Dialog::Library);
    let page = &party.clients[1].tab.model.page;
    let listed = page.listed_status(&DocumentId::of_table(TABLE));
    assert_eq!(listed, Some(ListedStatus::YourAnswer));
    party.act(1, ScreenAction::CloseDialog);

    party.act(1, ask(TableRequest::Takeback { agree: false }));
    party.clients[0].reload();
    party.exchange();
    assert_eq!(party.clients[0].note(), "No take-back, says Bea");
    party.act(0, Travel::Undo);
    party.act(1, tap(5, 0));
    let lapsed = "No take-back: the game has moved on";
    assert_eq!(party.clients[0].note(), lapsed);
}

#[test]
fn allow_pressed_twice_is_one_answer() {
    let mut party = two_players();
    party.play(&[0, 5, 1]);
    party.act(0, Travel::Undo);
    let allow = || ask(TableRequest::Takeback { agree: true });
    party.clients[1].send(allow());
    party.act(1, allow());
    party.act(1, allow());
    assert!(party.clients[1].tab.notice().contains("back before move 3"));
    assert_eq!(party.clients[0].status(), "Your turn");
}

#[test]
fn reviewing_a_live_game_again_adds_no_second_copy() {
    let mut party = two_players();
    party.play(&[0, 5, 1, 6, 2]);
    for _ in 0..3 {
        party.act(1, ReviewAction::Start);
        party.clients[1].tab.settle();
        let back = party.clients[1].tab.offer_to_return().unwrap();
        party.act(1, Action::Live(back.action));
        party.act(1, Travel::Back);
    }
    assert_eq!(party.clients[1].tab.listed_titles().len(), 2);
}

#[test]
fn deleting_a_live_game_gives_its_seat_up_and_forgets_its_tokens() {
    let delete = || LibraryAction::Delete(DocumentId::of_table(TABLE));
    let mut party = two_players();
    party.act(1, delete());
    assert_eq!(party.clients[0].status(), "You won");
    assert!(party.clients[1].credentials.is_empty());

    let mut party: Party<Study> = Party::seated(setup(9, 3, 3), &["Ada", "Bea"]);
    party.clients[1].tab.send(super::against_nina());
    party.clients[1].wait(500.0);
    party.act(1, delete());
    assert_eq!(party.clients[0].status(), "Seats still free: 2");
    assert!(party.clients[1].credentials.is_empty());

    party.invite().sit("Cleo");
    party.exchange();
    party.act(0, delete());
    assert_eq!(party.clients[2].status(), "Seats still free: 3");
    assert!(party.clients[0].credentials.is_empty());
}
