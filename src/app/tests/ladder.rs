//! Climbing through the bots.

use super::{FakeTab, filotto, tap};
use crate::Cell;
use crate::app::filotto::{Choice, FilottoPage, NewGame};
use crate::app::game::{Character, Form, PlayAction, Venue};
use crate::app::{Action, Memo};
use crate::filotto::bot::Level;
use crate::worker::protocol::{Advice, SearchReply, SearchResult};

/// The person makes a row while the bot is made to play far away.
fn win(tab: &mut FakeTab<FilottoPage>) {
    for x in 0..5 {
        tab.act(tap(x, 7));
        if let Some(request) = tab.searches.pop_front() {
            let advice = Advice {
                moves: vec![Cell::new(2 * x, 0).into()],
                ..Advice::default()
            };
            tab.act(Action::Search(SearchReply::Done {
                id: request.id,
                result: SearchResult::Advice(advice),
            }));
        }
    }
}

fn level_offered(tab: &FakeTab<FilottoPage>, people: u64) -> Option<u8> {
    let mut form =
        Form::<Choice>::like(tab.model.shell.library.open(), None, tab.model.page.ladder);
    form.choose_venue(Venue::Computer);
    form.choose_people(people);
    form.line_up.first_level()
}

#[test]
fn each_win_offers_the_next_bot_and_the_climb_outlasts_a_reload() {
    let mut tab = filotto();
    assert_eq!(level_offered(&tab, 2), Some(Level::Novice.number()));
    tab.act(NewGame::against_the_computer(tab.model.page.ladder));
    let mut met = Vec::new();
    loop {
        win(&mut tab);
        let Some((character, game)) = tab.model.challenge() else {
            break;
        };
        met.push(character);
        tab.reload();
        assert_eq!(level_offered(&tab, 2), game.line_up.first_level());
        tab.act(game);
    }
    assert_eq!(
        (met.len(), met[0], met[7]),
        (8, Character::Learner, Character::Master)
    );
    assert_eq!(Memo::highest_rung(&tab.browser.memos.borrow()), 9);
}

#[test]
fn a_loss_climbs_nothing_and_a_group_keeps_the_four_levels() {
    let mut tab = filotto();
    tab.act(NewGame::against_the_computer(tab.model.page.ladder));
    tab.act(PlayAction::Resign);
    assert!(tab.model.document().is_over() && tab.model.challenge().is_none());
    assert_eq!(*tab.browser.memos.borrow(), []);
    assert_eq!(level_offered(&tab, 3), Some(Level::Casual.number()));
}
