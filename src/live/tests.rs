//! The referee's rules on time, exits, take-backs and lent seats. `tests/server` has the routes'.

use super::referee::{
    AutomaticAction, Command, Context, PlayerAction, Referee, Refusal, TokenHash,
};
use super::request::{MakeMove, TakebackVote};
use super::{EarlyEnd, Event, MAX_MOVES, MoveFields, Pace, Phase, SeatNumber, Setup};
use crate::filotto::Variant;
use crate::play::history::StepId;
use crate::play::{Ending, Exit, Move, Teams, TimeControl};

struct Sitting {
    referee: Referee<Variant>,
    context: Context,
}

fn token_of(seat: SeatNumber) -> TokenHash {
    TokenHash(seat.to_string())
}

fn stone_at(x: u64, y: u64) -> MoveFields {
    MoveFields {
        x: Some(x),
        y: Some(y),
        swap: false,
        add_two: false,
        pass: false,
    }
}

fn three_players() -> Setup {
    Setup {
        n: 1 << 40,
        k: Some(3),
        h: Some(3),
        pace: Some(Pace::Now),
        ..Setup::default()
    }
}

fn two_teams() -> Setup {
    Setup {
        k: Some(2),
        teams: Teams::dealt(4, 2),
        ..three_players()
    }
}

impl Sitting {
    fn empty(setup: Setup) -> Self {
        let first = Referee::<Variant>::create(setup, Some(token_of(0)), 0).unwrap();
        Self {
            referee: Referee::new(&first).unwrap(),
            context: Context::default(),
        }
    }

    fn full(setup: Setup) -> Self {
        let mut sitting = Self::empty(setup);
        for seat in sitting.referee.table.seat_numbers() {
            sitting.sit("Ada", seat).unwrap();
        }
        sitting
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        for entry in self.referee.decide(&command, &self.context)? {
            self.referee.apply(&entry).unwrap();
        }
        Ok(())
    }

    fn sit(&mut self, name: &str, seat: SeatNumber) -> Result<(), Refusal> {
        let name = name.into();
        let token = token_of(seat);
        self.carry_out(Command::Sit { name, token })
    }

    fn ask(&mut self, seat: SeatNumber, action: PlayerAction) -> Result<(), Refusal> {
        self.carry_out(Command::By(token_of(seat), action))
    }

    /// For whoever is to move.
    fn play(&mut self, x: u64) -> Result<(), Refusal> {
        let table = &self.referee.table;
        let wanted = stone_at(x, 0);
        let request = MakeMove::new(table.moves.len() + 1, table.takebacks(), wanted);
        self.ask(table.turn().unwrap_or(1), PlayerAction::Move(request))
    }

    fn play_all(&mut self, columns: &[u64]) {
        columns.iter().for_each(|&x| self.play(x).unwrap());
    }

    fn go_on_to_rematch(&mut self, connected: &[SeatNumber]) {
        let entries = self.referee.entries_of_rematch(false, None, connected, 0);
        self.referee = Referee::new(&entries[0]).unwrap();
        for entry in &entries[1..] {
            self.referee.apply(entry).unwrap();
        }
    }

    fn agree(&mut self, seat: SeatNumber, number: usize) -> Result<(), Refusal> {
        let vote = TakebackVote {
            number,
            takebacks: self.referee.table.takebacks(),
            agree: true,
        };
        self.ask(seat, PlayerAction::Takeback(vote))
    }
}

#[test]
fn a_name_is_trimmed_and_has_limits() {
    let mut sitting = Sitting::empty(three_players());
    for name in [" ", "two\nlines", &"è".repeat(41)] {
        assert!(matches!(sitting.sit(name, 1), Err(Refusal::Invalid(_))));
    }
    let longest = "è".repeat(40);
    sitting.sit(&format!(" {longest} "), 1).unwrap();
    assert_eq!(
        sitting.referee.table.occupant(1).unwrap().seat.name,
        longest
    );
}

#[test]
fn a_late_retry_does_not_seat_someone_who_was_removed() {
    let mut sitting = Sitting::empty(three_players());
    sitting.sit("Ada", 1).unwrap();
    sitting.ask(0, PlayerAction::Unseat(1)).unwrap();
    assert!(sitting.sit("Ada", 1).is_err());
}

#[test]
fn the_first_win_ends_the_game_unless_it_is_for_places() {
    for (for_places, turn) in [(false, None), (true, Some(2))] {
        let mut sitting = Sitting::full(Setup {
            for_places,
            ..three_players()
        });
        sitting.play_all(&[0, 10, 20, 1, 11, 21, 2]);
        assert_eq!(sitting.referee.table.winners(), [1]);
        assert_eq!(sitting.referee.table.turn(), turn);
    }
}

#[test]
fn whoever_runs_out_of_time_is_out_and_the_others_play_on() {
    let clock = Some(TimeControl {
        seconds: 10,
        increment: 1,
    });
    let mut sitting = Sitting::full(Setup {
        clock,
        ..three_players()
    });
    sitting.context.now = 60_000;
    assert_eq!(sitting.referee.due_action(), None);
    sitting.play(0).unwrap();
    let until = 70_000;
    assert_eq!(
        sitting.referee.due_action(),
        Some(AutomaticAction::WatchClock { until })
    );

    sitting.context.now = until - 1;
    sitting.carry_out(Command::CheckClock).unwrap();
    assert_eq!(sitting.referee.table.turn(), Some(2));
    sitting.context.now = until;
    assert!(sitting.play(10).is_err());
    sitting.carry_out(Command::CheckClock).unwrap();
    sitting.context.now += 4000;
    sitting.play_all(&[20, 30]);
    let game = &sitting.referee.table.game;
    assert_eq!(game.turn().number(), 3);
    assert_eq!(game.time_left(game.turn()), Some(7000));
    let left = [1, 2, 3].map(|seat| sitting.referee.table.time_left(seat));
    assert_eq!(left, [Some(12_000), Some(0), Some(7000)]);
}

#[test]
fn a_take_back_needs_everyone_who_is_still_in() {
    let mut sitting = Sitting::full(three_players());
    sitting.play_all(&[0, 10, 20]);
    assert!(sitting.agree(2, 1).is_err());
    sitting.agree(2, 2).unwrap();
    sitting.agree(3, 2).unwrap();
    assert_eq!(sitting.referee.table.moves.len(), 3);
    sitting.agree(1, 2).unwrap();
    assert_eq!(sitting.referee.table.moves.len(), 1);

    sitting.ask(3, PlayerAction::Resign).unwrap();
    assert!(sitting.agree(1, 1).is_err());
    sitting.play(10).unwrap();
    sitting.agree(2, 2).unwrap();
    sitting.agree(1, 2).unwrap();
    sitting.play(12).unwrap();
    assert_eq!(sitting.referee.table.turn(), Some(1));
}

#[test]
fn a_seat_is_lent_only_after_the_wait_and_only_if_its_owner_is_away() {
    let mut sitting = Sitting::full(three_players());
    sitting.context.patience = 60_000;
    sitting.context.now = 59_999;
    assert!(sitting.ask(2, PlayerAction::Lend(1)).is_err());
    sitting.context.now = 60_000;
    assert!(sitting.ask(2, PlayerAction::Lend(3)).is_err());
    sitting.context.connected = vec![1];
    assert!(sitting.ask(2, PlayerAction::Lend(1)).is_err());
    sitting.context.connected = vec![2];
    sitting.ask(2, PlayerAction::Lend(1)).unwrap();
    assert!(matches!(
        sitting.referee.due_action(),
        Some(AutomaticAction::MoveForBot { .. })
    ));

    let late = Command::BotMove {
        turn: sitting.referee.table.turn_id(),
        chosen: Move::Stone(5, 5),
        spent: 0,
    };
    sitting.ask(1, PlayerAction::Return).unwrap();
    sitting.carry_out(late).unwrap();
    assert_eq!(sitting.referee.table.moves, []);
}

#[test]
fn only_a_short_clock_implies_that_a_bot_may_stand_in() {
    let pace = |clock| Pace::implied_by(clock);
    assert_eq!(pace(None), Pace::Days);
    assert_eq!(pace(Some(TimeControl::minutes(30, 20))), Pace::Now);
    assert_eq!(pace(Some(TimeControl::minutes(24 * 60, 0))), Pace::Days);
    assert_eq!(pace(Some(TimeControl::minutes(5, 24 * 3600))), Pace::Days);
}

#[test]
fn a_stand_ins_move_stays_marked_after_a_take_back() {
    let mut sitting = Sitting::full(three_players());
    sitting.ask(2, PlayerAction::Lend(1)).unwrap();
    let stand_in = Command::BotMove {
        turn: sitting.referee.table.turn_id(),
        chosen: Move::Stone(5, 5),
        spent: 0,
    };
    sitting.carry_out(stand_in).unwrap();
    sitting.play_all(&[10, 20, 30, 40]);
    for seat in [2, 3, 1] {
        sitting.agree(seat, 5).unwrap();
    }
    let table = &sitting.referee.table;
    let marks: Vec<bool> = table.moves.iter().map(|made| made.is_stand_in()).collect();
    assert_eq!(marks, [true, false, false, false]);
    assert_eq!(table.game.terms.stand_in_moves, [StepId(1)]);
}

#[test]
fn a_game_is_claimed_only_after_the_wait_and_only_by_someone_who_is_in_it() {
    let mut sitting = Sitting::full(three_players());
    sitting.context.claim_after = 1000;
    sitting.ask(3, PlayerAction::Resign).unwrap();
    sitting.context.now = 999;
    assert!(sitting.ask(2, PlayerAction::Claim(1)).is_err());
    sitting.context.now = 1000;
    assert!(sitting.ask(3, PlayerAction::Claim(1)).is_err());
    assert!(sitting.ask(1, PlayerAction::Claim(2)).is_err());
    sitting.ask(2, PlayerAction::Claim(1)).unwrap();
    assert_eq!(sitting.referee.table.winners(), [2]);
}

#[test]
fn the_host_cannot_take_the_seat_of_someone_who_is_there() {
    let mut sitting = Sitting::full(three_players());
    let reissue = || PlayerAction::Reissue(2, token_of(9));
    sitting.context.connected = vec![2];
    assert!(sitting.ask(0, reissue()).is_err());
    sitting.context.connected.clear();
    sitting.ask(0, reissue()).unwrap();
    assert_eq!(sitting.referee.seat_of(&token_of(9)), Some(2));
    assert_eq!(sitting.referee.seat_of(&token_of(2)), None);

    sitting.play(0).unwrap();
    let second = MakeMove::new(2, 0, stone_at(5, 5));
    sitting.ask(9, PlayerAction::Move(second)).unwrap();
    let terms = &sitting.referee.table.game.terms;
    assert_eq!(terms.new_link_moves, [StepId(2)]);
}

#[test]
fn a_take_back_needs_someone_who_is_away_but_not_someone_who_has_retired() {
    let mut sitting = Sitting::full(Setup {
        for_places: true,
        ..three_players()
    });
    sitting.play_all(&[0, 10, 20, 1, 11, 21, 2, 15]);
    sitting.ask(2, PlayerAction::Lend(3)).unwrap();
    sitting.agree(2, 8).unwrap();
    assert_eq!(sitting.referee.table.takebacks(), 0);
    sitting.agree(3, 8).unwrap();
    assert_eq!(sitting.referee.table.takebacks(), 1);
    assert_eq!(Vec::from_iter(sitting.referee.table.voters(6)), [1, 2, 3]);
}

#[test]
fn in_a_rematch_nobody_loses_time_before_their_first_move() {
    let clock = Some(TimeControl {
        seconds: 10,
        increment: 0,
    });
    let mut sitting = Sitting::full(Setup {
        clock,
        ..three_players()
    });
    sitting.play_all(&[0, 10, 20, 1, 11, 21, 2]);
    sitting.go_on_to_rematch(&[]);
    sitting.ask(1, PlayerAction::Lend(2)).unwrap();
    let by_stand_in = Command::BotMove {
        turn: sitting.referee.table.turn_id(),
        chosen: Move::Stone(30, 0),
        spent: 0,
    };
    sitting.carry_out(by_stand_in).unwrap();
    sitting.ask(2, PlayerAction::Return).unwrap();
    for x in [0, 10, 20] {
        assert_eq!(sitting.referee.due_action(), None);
        sitting.play(x).unwrap();
    }
    assert!(sitting.referee.due_action().is_some());
}

#[test]
fn someone_who_has_left_stays_out_of_rematches_until_they_return() {
    let mut sitting = Sitting::full(two_teams());
    let voters = |sitting: &Sitting| Vec::from_iter(sitting.referee.table.end_voters());
    for seat in [1, 2, 3] {
        sitting.ask(seat, PlayerAction::Resign).unwrap();
    }
    sitting.go_on_to_rematch(&[2, 4]);
    assert_eq!(voters(&sitting), [2, 3, 4]);
    assert!(sitting.referee.table.is_lent(1));

    sitting.ask(3, PlayerAction::Resign).unwrap();
    assert_eq!(sitting.referee.table.phase(), Phase::Over);
    sitting.go_on_to_rematch(&[]);
    assert_eq!(voters(&sitting), [2, 3, 4]);
    sitting.ask(1, PlayerAction::Return).unwrap();
    assert_eq!(voters(&sitting), [1, 2, 3, 4]);

    sitting.ask(1, PlayerAction::Resign).unwrap();
    sitting.ask(1, PlayerAction::Return).unwrap();
    assert_eq!(voters(&sitting), [2, 3, 4]);
}

#[test]
fn a_team_that_all_its_people_have_left_is_offered_no_draw() {
    let mut table = Sitting::full(two_teams()).referee.table;
    for player in [2, 4] {
        assert!(table.may_offer(1, EarlyEnd::Draw));
        let why = Exit::Resigned;
        table.apply(&Event::Left { player, why }).unwrap();
    }
    assert!(!table.may_offer(1, EarlyEnd::Draw));
    assert!(table.may_offer(1, EarlyEnd::Abandon));
}

#[test]
fn who_has_left_is_old_news_after_a_move_that_replaces_a_withdrawn_one() {
    let mut sitting = Sitting::full(two_teams());
    sitting.play(0).unwrap();
    sitting.ask(4, PlayerAction::Resign).unwrap();
    for seat in [1, 2, 3] {
        sitting.agree(seat, 1).unwrap();
    }
    assert_eq!(sitting.referee.table.leavers_new_to(1), [4]);
    sitting.play(5).unwrap();
    assert_eq!(sitting.referee.table.leavers_new_to(1), [0; 0]);
}

#[test]
fn a_game_ends_at_its_limit_of_moves() {
    let mut sitting = Sitting::full(three_players());
    (0..MAX_MOVES as u64).for_each(|x| sitting.play(x).unwrap());
    assert_eq!(sitting.referee.table.phase(), Phase::Over);
    assert_eq!(sitting.referee.table.winners(), [0; 0]);
    let outcome = sitting.referee.table.game.outcome().unwrap();
    assert_eq!((outcome.ending, outcome.winner()), (Ending::Declared, None));
}
