//! What is shared holds what is shown, and the history goes only on request.

use crate::app::labels::LabelsAction;
use crate::labels::chart::Style;
use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Browser, FakeTab, file, filotto};
use crate::app::document::load_at_once;
use crate::app::game::{GameAction, PlayAction};
use crate::app::labels::Labels;
use crate::app::review::ReviewAction;
use crate::app::{Dialog, Document, Export, FileAction, Form, Page, Sharing, Travel};
use crate::filotto::Game;
use crate::hex::Side;
use crate::labels::project::{Change, Project};
use crate::play::history::{Scope, StepId};
use crate::play::{Deed, Position};
use crate::play::{Exit, Terms, TimeControl};
use crate::{Cell, Player, Rules};

impl<P: Page> FakeTab<P> {
    /// The link's record and the file.
    fn shared(&mut self, scope: Scope) -> [String; 2] {
        self.act(FileAction::Share);
        if scope == Scope::History {
            self.act(FileAction::SetScope(scope));
        }
        self.act(FileAction::Export(Export::SharedRecord));
        [self.link.take().unwrap(), self.last_download()]
    }
}

fn received<D: Document>(document: &D, scope: Scope) -> D {
    let record = document.to_json(Form::File(scope));
    let loaded = D::load(&record, Vec::new()).and_then(|mut loader| load_at_once(&mut *loader));
    loaded.unwrap_or_else(|why| panic!("{why}: {record} from {}", document.to_json(Form::Whole)))
}

#[test]
fn a_removed_point_is_shared_only_with_the_history() {
    let chart = "name,lat,lon\nSecret,45,9\nMilan,46,10\nRome,41,12\n";
    let contest = "3\n10 10 1 1 Secret\n30 30 1 1 Milan\n50 50 1 1 Rome\n";
    for text in [chart, contest] {
        let mut tab: FakeTab<Labels> = Browser::default().open();
        tab.act(file("towns", text));
        let project = tab.model.shell.library.document_mut();
        let position = serde_json::from_str("\"top-right\"").unwrap();
        let pin = Change::Pin {
            city: 2,
            position,
            releases: Vec::new(),
        };
        project.make(pin).unwrap();
        project.make(Change::Remove(0)).unwrap();
        let mut draft = project.draft().clone();
        if let crate::labels::project::Source::Chart(chart) = &mut draft.source {
            chart.forget_table();
        }
        for record in tab.shared(Scope::Shown) {
            assert!(!record.contains("Secret"), "{record}");
            assert_eq!(*Project::from_json(&record).unwrap().draft(), draft);
        }
        assert!(
            tab.shared(Scope::History)
                .iter()
                .all(|record| record.contains("Secret"))
        );
    }
}

#[test]
fn a_shared_map_keeps_its_labels_and_its_opened_answer() {
    for record in [
        include_str!("../../../tests/formats/labels-2.json"),
        include_str!("../../../tests/formats/labels-3.json"),
    ] {
        let project = Project::from_json(record).unwrap();
        let copy = received(&project, Scope::Shown);
        assert!(project.solution().is_some());
        assert_eq!(copy.draft(), project.draft());
        assert_eq!(copy.solution(), project.solution());
        assert_eq!(copy.opened_answer(), project.opened_answer());
    }
}

#[test]
fn an_undone_move_goes_only_with_the_history_and_a_deleted_one_never() {
    let mut tab = filotto();
    tab.act(PlayAction::Rename(3, "Unseated".into()));
    tab.play(&[1, 7]);
    tab.act(Travel::Undo);
    tab.play(&[8]);
    tab.act(ReviewAction::DeleteVariation);
    tab.play(&[2, 9]);
    tab.act(Travel::Undo);
    let mut columns_in = |scope| {
        let [link, saved] = tab.shared(scope);
        assert!(link == saved && !link.contains("Unseated"));
        tab.act(GameAction::ExportSgf);
        let sgf = tab.last_download();
        let is_shared = |&x: &u8| {
            let is_in_sgf = sgf.contains(&format!("[{}o]", char::from(b'a' + x)));
            assert_eq!(link.contains(&format!(" {x} 0")), is_in_sgf, "{link} {sgf}");
            is_in_sgf
        };
        Vec::from_iter((0..15).filter(is_shared))
    };
    assert_eq!(columns_in(Scope::Shown), [1, 2]);
    assert_eq!(columns_in(Scope::History), [1, 2, 7, 9]);
}

#[test]
fn a_finished_game_is_shared_whole_from_any_of_its_moves() {
    let mut tab = filotto();
    tab.act(file("", "h8 h9 i8 i9 j8 a1 g8 f8 k8"));
    tab.act(Travel::To(StepId(2)));
    tab.play(&[5]);
    tab.act(Travel::To(StepId(3)));
    let copy = received(tab.model.document(), Scope::Shown);
    let history = copy.history();
    assert_eq!((history.step_count(), history.shown()), (10, StepId(3)));
    assert_eq!(history.played_end(), Some(StepId(9)));
}

#[test]
fn a_stand_ins_move_stays_marked_in_a_shared_record_and_in_sgf() {
    let mut tab = filotto();
    tab.play(&[1, 7]);
    tab.act(Travel::Undo);
    tab.play(&[2, 3]);
    tab.model.shell.library.document_mut().terms.stand_in_moves = vec![StepId(2), StepId(3)];
    let copy = received(tab.model.document(), Scope::Shown);
    assert_eq!(copy.terms.stand_in_moves, [StepId(2)]);
    tab.act(GameAction::ExportSgf);
    assert!(tab.last_download().contains(";B[bo];W[co]C[A bot made"));
}

#[test]
fn a_link_with_the_history_is_dropped_if_it_comes_after_the_switch_is_off() {
    let mut tab = filotto();
    let made = |scope, link: &str| Sharing {
        scope,
        link: Some(link.into()),
    };
    tab.act(FileAction::SetScope(Scope::History));
    tab.act(FileAction::SetScope(Scope::Shown));
    tab.act(FileAction::LinkMade(made(Scope::Shown, "plain")));
    tab.act(FileAction::LinkMade(made(Scope::History, "all")));
    assert_eq!(
        tab.model.shell.screen.dialog().cloned(),
        Some(Dialog::Share(made(Scope::Shown, "plain")))
    );
}

fn some_step(random: &mut Rng, document: &impl Document) -> StepId {
    StepId(random.usize(..document.history().step_count()))
}

#[test]
fn a_shared_game_has_the_same_position_and_no_stone_besides() {
    let mut random = Rng::with_seed(1);
    for _ in 0..500 {
        let rules = Rules::new(4, random.u64(2..5), 3).unwrap();
        let terms = Terms::new(random.bool(), Some(TimeControl::minutes(1, 0)));
        let mut game = Game::new(rules.into(), terms);
        let is_edited = random.bool();
        for _ in 0..random.u8(..25) {
            let cell = Cell::new(random.u64(..4), random.u64(..4));
            let player = Player::new(random.u64(1..=rules.players())).unwrap();
            match random.u8(..20) {
                0 => game.show(some_step(&mut random, &game)),
                1 => _ = game.put_out(player, Exit::Resigned),
                2 => game.give_turn(player),
                3 => game.play_on(),
                choice @ 4..10 if is_edited => {
                    game.begin(Deed::Script);
                    match choice {
                        4 => game.create(rules.into()),
                        5 => _ = game.place(player, cell),
                        _ => game.erase(cell),
                    }
                    game.end_step();
                }
                _ if game.play(cell.into()).is_ok() => game.charge_move(random.u64(..999)),
                _ => {}
            }
            game.settle(usize::MAX);
        }
        for scope in [Scope::Shown, Scope::History] {
            let mut copy = received(&game, scope);
            copy.settle(usize::MAX);
            let state = |game: &Game| {
                let stones = BTreeMap::from_iter(game.board().stones_in(rules.area()));
                (stones, game.turn(), game.is_over())
            };
            assert_eq!(state(&copy), state(&game), "{}", game.to_json(Form::Whole));
            if !is_edited {
                assert_eq!(copy.time_left(Player::FIRST), game.time_left(Player::FIRST));
            }
        }
        // A game that has ended goes whole, whichever step is shown.
        if game.played_end() == game.history().shown() {
            let edits = received(&game, Scope::Shown).log().edit_count() as u64;
            assert_eq!(edits, 1 + game.board().stone_count());
        }
    }
}

#[test]
fn a_shared_game_of_hex_has_the_same_position_and_no_stone_besides() {
    let mut random = Rng::with_seed(1);
    let rules = crate::hex::Hex::new(4, false).unwrap();
    for _ in 0..500 {
        let mut game = crate::hex::Game::new(rules, Terms::default());
        for _ in 0..random.u8(..20) {
            let cell = Cell::new(random.u64(..4), random.u64(..4));
            let player = random.choice(Side::BOTH).unwrap().player();
            match random.u8(..20) {
                0..4 => {
                    game.set_owner(cell, Some(player).filter(|_| random.bool()));
                    game.end_step();
                }
                4 => game.give_turn(player),
                5 => _ = game.put_out(player, Exit::Resigned),
                _ => _ = game.play(cell.into()),
            }
            if random.u8(..12) == 0 {
                game.go_to(some_step(&mut random, &game));
            }
        }
        let copy = received(&game, Scope::Shown);
        let state =
            |game: &crate::hex::Game| (game.position().clone(), game.turn(), game.is_over());
        assert_eq!(state(&copy), state(&game), "{}", game.to_json(Form::Whole));
        for edit in copy
            .history()
            .back_from(copy.history().shown())
            .flat_map(|id| copy.edits_of(id))
        {
            if let crate::play::Edit::Place(player, cell) = edit {
                assert_eq!(Position::owner(game.position(), cell), Some(player));
            }
        }
        assert_eq!(
            received(&game, Scope::History).to_json(Form::Whole),
            game.to_json(Form::Whole)
        );
    }
}

#[test]
fn a_table_is_never_shared_and_a_hidden_name_only_with_the_history() {
    let mut tab: FakeTab<Labels> = Browser::default().open();
    tab.act(file(
        "t.csv",
        "name,lat,lon,pop,note\nMilan,46,10,9,Private\nSecret,41,12,1,Private\n",
    ));
    let style = Style {
        top: Some(1),
        ..Style::DEFAULT
    };
    tab.act(LabelsAction::Restyle(style));
    for (scope, has_hidden_name) in [(Scope::Shown, false), (Scope::History, true)] {
        for record in tab.shared(scope) {
            assert!(record.contains("Milan") && !record.contains("Private"));
            assert_eq!(record.contains("Secret"), has_hidden_name);
        }
    }
}
