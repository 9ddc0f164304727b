//! A room's rules on rounds, tables and members. `tests/server` has the routes'.

use std::sync::atomic::{AtomicU32, Ordering};

use super::description::Presence;
use super::request::{MemberEdit, NewRound, NewTable, NewTournament};
use super::*;
use crate::live::Setup;
use crate::live::referee::{Refusal, TokenHash};

const HOST: MemberNumber = 0;

struct Club {
    room: Room,
    context: Context,
}

fn token_of(member: MemberNumber) -> TokenHash {
    TokenHash(member.to_string())
}

impl Club {
    fn new(seats: u64, people: u32) -> Self {
        static IDS: AtomicU32 = AtomicU32::new(0);
        let setup = Setup {
            n: 9,
            k: Some(seats),
            h: Some(4),
            ..Setup::default()
        };
        let state = State::new("Club", setup, token_of(HOST)).unwrap();
        let context = Context {
            now: 0,
            present: Vec::new(),
            seed: 1,
            new_id: || IDS.fetch_add(1, Ordering::Relaxed).to_string(),
        };
        let mut club = Self {
            room: Room {
                state,
                results: Vec::new(),
            },
            context,
        };
        (0..people).for_each(|_| club.join().unwrap());
        club
    }

    fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        self.context.seed += 1;
        self.room.apply(self.room.decide(&command, &self.context)?);
        Ok(())
    }

    fn join(&mut self) -> Result<(), Refusal> {
        let member = self.room.state.last_member + 1;
        self.context.present.push(member);
        self.carry_out(Command::Join {
            name: format!("Member {member}"),
            token: token_of(member),
        })
    }

    fn ask(&mut self, member: MemberNumber, request: Request) -> Result<(), Refusal> {
        self.carry_out(Command::By(token_of(member), request))
    }

    fn start_round(&mut self, tournament: Option<NewTournament>) -> Result<(), Refusal> {
        let number = self.room.state.last_round + 1;
        self.ask(HOST, Request::StartRound(NewRound { number, tournament }))
    }

    /// The lower number beats the higher, and everyone beats a bot.
    fn finish_games(&mut self) {
        let end = |game: &RunningGame| {
            let ranks = Vec::from_iter(
                game.seating
                    .members
                    .iter()
                    .map(|member| member.unwrap_or(u32::MAX)),
            );
            let result = |own: &u32| SeatResult {
                place: 1 + ranks.iter().filter(|&other| other < own).count() as u64,
                points: ranks.iter().filter(|&other| other > own).count() as u32,
            };
            (
                game.seating.game.clone(),
                ranks.iter().map(result).collect(),
            )
        };
        let ended = self.room.state.running.iter().map(end).collect();
        self.room.apply(self.room.count(ended));
    }

    fn is_tournament_over(&self) -> bool {
        self.room
            .describe(|_| Presence::Here)
            .tournament
            .unwrap()
            .over
    }

    fn seated(&self) -> Vec<MemberNumber> {
        let games = self.room.state.running.iter();
        let mut people = Vec::from_iter(games.flat_map(|game| game.seating.people()));
        people.sort_unstable();
        people
    }

    fn meetings(&self, one: MemberNumber, other: MemberNumber) -> usize {
        self.room
            .seatings()
            .filter_map(|seating| seating.seat_of(one).and(seating.seat_of(other)))
            .count()
    }
}

const ALL_PLAY_ALL: Option<NewTournament> = Some(NewTournament {
    format: Format::AllPlayAll,
    rounds: None,
});

#[test]
fn a_round_seats_those_who_are_present_and_willing() {
    let mut club = Club::new(3, 6);
    club.context.present.retain(|&member| member != 2);
    let sit_out = MemberEdit {
        name: None,
        sits_out: Some(true),
    };
    club.ask(5, Request::EditMember(5, sit_out)).unwrap();
    club.ask(1, Request::OpenTable(NewTable::default()))
        .unwrap();
    club.start_round(None).unwrap();
    assert_eq!(club.seated(), [1, 3, 4, 6]);
    assert!(
        club.room
            .seatings()
            .all(|seating| seating.people().count() == 2)
    );
    assert_eq!(club.room.state.waiting, []);

    club.finish_games();
    club.context.present.clear();
    assert_eq!(
        club.start_round(None),
        Err(Refusal::Conflict("nobody is present".into()))
    );
}

#[test]
fn a_tournament_ends_after_its_rounds_and_the_next_has_standings_of_its_own() {
    let mut club = Club::new(2, 4);
    let two_rounds = NewTournament {
        format: Format::Swiss,
        rounds: Some(2),
    };
    for tournament in [Some(two_rounds), None] {
        club.start_round(tournament).unwrap();
        assert!(!club.is_tournament_over());
        club.finish_games();
    }
    assert!(club.is_tournament_over());
    let first = club.room.standings(Some(1));
    assert_eq!(
        (
            first[0].member,
            first[0].points,
            first[3].member,
            first[3].points
        ),
        (1, 2, 4, 0)
    );

    club.start_round(None).unwrap();
    club.finish_games();
    assert_eq!(club.room.standings(Some(1)), first);
    assert_eq!(club.room.standings(Some(2))[0].games, 1);
    assert_eq!(club.room.standings(None)[0].points, 3);
    assert_eq!(club.room.describe_tournament(1).unwrap().rounds, Some(2));
    assert!(!club.is_tournament_over());
    club.ask(HOST, Request::EndTournament(2)).unwrap();
    assert!(club.is_tournament_over());
}

#[test]
fn ties_are_broken_by_the_opposition_and_then_shared() {
    let mut club = Club::new(2, 5);
    let win = |(winner, loser)| GameResult {
        seating: Seating {
            table: 1,
            game: String::new(),
            kind: Default::default(),
            members: vec![Some(winner), Some(loser)],
            round: Some(Round {
                number: 1,
                tournament: 1,
            }),
            started_at: 0,
        },
        seats: vec![
            SeatResult {
                place: 1,
                points: 1,
            },
            SeatResult {
                place: 2,
                points: 0,
            },
        ],
    };
    club.room.results = [(2, 1), (1, 4), (3, 5)].map(win).into();
    let places = |tournament| {
        let standings = club.room.standings(tournament);
        Vec::from_iter(
            standings
                .iter()
                .map(|standing| (standing.member, standing.place)),
        )
    };
    assert_eq!(places(Some(1)), [(1, 1), (2, 1), (3, 3), (4, 4), (5, 4)]);
    assert_eq!(places(None), [(1, 1), (2, 1), (3, 1), (4, 4), (5, 4)]);
}

#[test]
fn all_play_all_takes_in_a_late_comer_and_does_without_a_leaver() {
    let mut club = Club::new(2, 6);
    club.start_round(ALL_PLAY_ALL).unwrap();
    assert_eq!(club.room.describe_tournament(1).unwrap().rounds, Some(5));
    club.finish_games();
    club.join().unwrap();
    club.ask(2, Request::Remove(2)).unwrap();
    while !club.is_tournament_over() {
        club.start_round(None).unwrap();
        club.finish_games();
    }
    assert_eq!(club.room.state.last_round, 6);
    let members = [1, 3, 4, 5, 6, 7];
    assert!(
        members
            .iter()
            .all(|&one| members.iter().all(|&other| club.meetings(one, other) > 0))
    );
}

#[test]
fn all_play_all_is_for_a_small_group_but_a_crowd_that_comes_late_is_seated() {
    let mut club = Club::new(2, 17);
    assert!(matches!(
        club.start_round(ALL_PLAY_ALL),
        Err(Refusal::Invalid(_))
    ));
    club.context.present.truncate(4);
    club.start_round(ALL_PLAY_ALL).unwrap();
    club.finish_games();
    club.context.present = (1..=17).collect();
    club.start_round(None).unwrap();
    assert_eq!(club.seated().len(), 17);
}

#[test]
fn a_members_table_starts_when_it_is_full_and_a_retry_opens_no_other() {
    let mut club = Club::new(2, 3);
    for member in [1, 1, 2] {
        club.ask(member, Request::OpenTable(NewTable::default()))
            .unwrap();
    }
    assert_eq!(club.room.state.waiting.len(), 2);
    for _ in 0..2 {
        club.ask(2, Request::Sit(1)).unwrap();
        assert_eq!(
            (club.seated(), club.room.state.waiting.len()),
            (vec![1, 2], 0)
        );
    }
    assert!(matches!(
        club.ask(3, Request::Sit(1)),
        Err(Refusal::Conflict(_))
    ));
    assert!(matches!(
        club.ask(1, Request::StandUp(1)),
        Err(Refusal::Conflict(_))
    ));

    club.finish_games();
    club.ask(1, Request::OpenTable(NewTable::default()))
        .unwrap();
    club.ask(2, Request::Sit(3)).unwrap();
    let starters = Vec::from_iter(club.room.seatings().map(|seating| seating.members[0]));
    assert_ne!(starters[0], starters[1]);
}

#[test]
fn a_room_refuses_what_is_past_its_limits() {
    let mut club = Club::new(2, MAX_MEMBERS as u32);
    assert_eq!(
        club.join(),
        Err(Refusal::Conflict(
            "the room has its limit of 500 members".into()
        ))
    );
    club.start_round(None).unwrap();
    club.finish_games();
    let result = club.room.results[0].clone();
    club.room.results.resize(MAX_GAMES - 249, result);
    assert_eq!(
        club.start_round(None),
        Err(Refusal::Invalid("a room has at most 20000 games".into()))
    );
}
